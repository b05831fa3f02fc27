package golang

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

// meantForCode matches the last part of an ignored path that can stand for Go files: *_gen.go, zz_generated.*, *.
var meantForCode = lazy.Compile(`\.go$|^\*+$|(gen|\.pb|mock).*\*$`)

// mayHoldIgnoredCode reports whether a .gitignore lets the build write Go files into a folder.
func (m *modules) mayHoldIgnoredCode(dir string) bool {
	var files []string
	for above := range lang.Ancestors(path.Join(dir, ".gitignore")) {
		files = append(files, path.Join(above, ".gitignore"))
	}
	for i, text := range m.tree.Read(files...) {
		for line := range strings.Lines(string(text)) {
			if ignoresCodeIn(dir, path.Dir(files[i]), strings.TrimSuffix(strings.TrimSpace(line), "/")) {
				return true
			}
		}
	}
	return false
}

func ignoresCodeIn(dir, root, pattern string) bool {
	if pattern == "" || pattern[0] == '#' || pattern[0] == '!' {
		return false
	}
	if !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	pattern = path.Join(root, pattern)
	return doublestar.MatchUnvalidated(pattern+"/**", dir+"/") ||
		meantForCode.MatchString(path.Base(pattern)) && doublestar.MatchUnvalidated(path.Dir(pattern), dir)
}
