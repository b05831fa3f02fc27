package python

import (
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/zeroproof/zeroproof/internal/lang"
)

type pyproject struct {
	Project struct {
		Dependencies []string
		Optional     map[string][]string `toml:"optional-dependencies"`
	}
	Tool struct {
		Poetry struct{ Dependencies map[string]any }
	}
}

// readLibraries returns the names under which a tree's dependencies are probably imported.
func readLibraries(tree lang.Tree) map[string]bool {
	manifests := slices.DeleteFunc(slices.Clone(tree.Paths()), func(file string) bool {
		return path.Base(file) != "pyproject.toml" && (path.Ext(file) != ".txt" || !strings.Contains(file, "requirements"))
	})
	names := map[string]bool{}
	for i, text := range tree.Read(manifests...) {
		for _, requirement := range requirements(manifests[i], text) {
			requirement = strings.ToLower(strings.TrimSpace(requirement))
			if end := strings.IndexAny(requirement, " <>=!~[;@(#"); end >= 0 {
				requirement = requirement[:end]
			}
			name := strings.ReplaceAll(requirement, "-", "_")
			names[name], names[strings.TrimPrefix(name, "py")], names[strings.TrimPrefix(name, "python_")] = true, true, true
		}
	}
	return names
}

func requirements(file string, text []byte) []string {
	if path.Ext(file) == ".txt" {
		return strings.Split(string(text), "\n")
	}
	var manifest pyproject
	if toml.Unmarshal(text, &manifest) != nil {
		return nil // Without it, more imports are taken to be the repository's own, which hides no use.
	}
	all := manifest.Project.Dependencies
	for _, group := range manifest.Project.Optional {
		all = append(all, group...)
	}
	for name := range manifest.Tool.Poetry.Dependencies {
		all = append(all, name)
	}
	return all
}
