package golang

import (
	"path"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// embedPrefix starts the specifier of a //go:embed pattern.
const embedPrefix = "go:embed "

// embeds records each pattern as an import that runs nothing. Quoted ones may hold spaces, and are left out.
func (x *extractor) embeds(patterns []string, line int) {
	if strings.ContainsAny(strings.Join(patterns, ""), "\"`\\") {
		return
	}
	for _, pattern := range patterns {
		x.Import(embedPrefix+strings.TrimPrefix(pattern, "all:"), line, facts.TypesOnly)
	}
}

// embedded finds the first file that a pattern takes. One is all that the compiler asks for.
func (m *modules) embedded(dir, pattern string) lang.Module {
	target := path.Join(dir, pattern)
	for _, file := range lang.Below(m.paths, dir) {
		for below := strings.TrimPrefix(file, dir+"/"); below != "."; below = path.Dir(below) {
			if matches, _ := path.Match(pattern, below); matches {
				return lang.Module{Status: lang.Found, Key: target, Files: []string{file}}
			}
		}
	}
	return lang.Module{Status: lang.Outside, Key: target, IsMissingAsset: true}
}
