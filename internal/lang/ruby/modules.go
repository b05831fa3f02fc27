package ruby

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
)

// modules finds required files. Every constant lives in one namespace, whatever file declares it.
type modules struct {
	tree lang.Tree
	// onLoadPath lists the files that a plain require can mean.
	onLoadPath map[string][]string
}

func newModules(tree lang.Tree) lang.Modules {
	m := &modules{tree: tree, onLoadPath: map[string][]string{}}
	for _, file := range tree.Paths() {
		if feature, ok := strings.CutSuffix(file, ".rb"); ok {
			for _, folder := range [...]string{"/lib/", "/test/", "/spec/"} {
				if _, name, found := strings.Cut("/"+feature, folder); found {
					m.onLoadPath[name] = append(m.onLoadPath[name], file)
				}
			}
		}
	}
	return m
}

func (m *modules) Space(string, string) (string, bool) { return "", true }

func (m *modules) Child(lang.Module, string) (lang.Module, bool) { return lang.Module{}, false }

func (m *modules) Resolve(file, spec string) lang.Module {
	feature := strings.TrimSuffix(spec, ".rb")
	if strings.HasPrefix(spec, ".") {
		// A plain require of "./x" starts at the working directory, which is usually the root.
		beside := path.Join(path.Dir(file), feature)
		for _, target := range [...]string{beside + ".rb", beside, path.Clean(feature) + ".rb"} {
			if m.tree.Has(target) {
				return found(target)
			}
		}
		return lang.Module{Status: lang.Missing, Key: beside + ".rb"}
	}
	best := ""
	for _, candidate := range m.onLoadPath[feature] {
		project := path.Dir(strings.TrimSuffix(candidate, "/"+feature+".rb"))
		if best == "" || strings.HasPrefix(file, project+"/") {
			best = candidate
		}
	}
	if best == "" && m.tree.Has(feature+".rb") {
		best = feature + ".rb"
	}
	if best == "" {
		return lang.Module{Key: spec}
	}
	return found(best)
}

func found(file string) lang.Module {
	return lang.Module{Status: lang.Found, Key: file, Files: []string{file}}
}

// Confirms is false for a file that is required and missing, where the repository compiles an extension that may be meant.
func (m *modules) Confirms(miss *lang.Miss) bool {
	buildsExtension := func(file string) bool { return path.Base(file) == "extconf.rb" }
	return miss.Expr != nil || !slices.ContainsFunc(m.tree.Paths(), buildsExtension)
}
