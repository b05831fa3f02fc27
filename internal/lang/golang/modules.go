package golang

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/zeroproof/zeroproof/internal/lang"
)

// modules maps import paths to folders.
type modules struct {
	tree lang.Tree
	// roots maps a module path to the folders that hold it, by go.mod or by a replace line.
	roots map[string][]string
	// required holds the modules that some go.mod takes from elsewhere.
	required map[string]bool
	packages map[string][]string
	paths    []string
	resolved map[string]lang.Module
	// whole remembers, by folder, that the build adds no code to it.
	whole map[string]bool
}

func newModules(tree lang.Tree) lang.Modules {
	m := &modules{
		tree: tree, paths: tree.Paths(), roots: map[string][]string{}, required: map[string]bool{},
		packages: map[string][]string{}, resolved: map[string]lang.Module{}, whole: map[string]bool{},
	}
	var manifests []string
	for _, file := range m.paths {
		switch base := path.Base(file); {
		case strings.HasPrefix(file, "vendor/") || strings.Contains(file, "/vendor/"):
		case base == "go.mod" || base == "go.work":
			manifests = append(manifests, file)
		case strings.HasSuffix(base, ".go") && !strings.HasSuffix(base, "_test.go"):
			m.packages[path.Dir(file)] = append(m.packages[path.Dir(file)], file)
		}
	}
	for i, text := range tree.Read(manifests...) {
		m.readManifest(manifests[i], text)
	}
	return m
}

// readManifest reads go.work as it does go.mod: both hold replace lines, and every module in the tree counts as used.
func (m *modules) readManifest(file string, text []byte) {
	dir := path.Dir(file)
	if name := modfile.ModulePath(text); name != "" {
		m.roots[name] = append(m.roots[name], dir)
	}
	parsed, err := modfile.ParseLax(file, text, nil)
	if err != nil {
		return
	}
	for _, required := range parsed.Require {
		m.required[required.Mod.Path] = true
	}
	// ParseLax keeps replace lines only as syntax.
	for _, statement := range parsed.Syntax.Stmt {
		switch s := statement.(type) {
		case *modfile.Line:
			if s.Token[0] == "replace" {
				m.replace(dir, s.Token[1:])
			}
		case *modfile.LineBlock:
			for _, line := range s.Line {
				if s.Token[0] == "replace" {
					m.replace(dir, line.Token)
				}
			}
		}
	}
}

func (m *modules) replace(dir string, words []string) {
	if len(words) < 3 {
		return
	}
	name, target := strings.Trim(words[0], `"`), strings.Trim(words[len(words)-1], `"`)
	if folder := path.Join(dir, target); modfile.IsDirectoryPath(target) && !strings.HasPrefix(folder, "..") && !slices.Contains(m.roots[name], folder) {
		m.roots[name] = append(m.roots[name], folder)
	}
}

func spaceOf(dir string) string { return "./" + dir }

// Space keeps apart the packages that cannot be imported, and so may share a folder with one that can.
func (*modules) Space(file, declared string) (string, bool) {
	if declared == "main" || strings.HasSuffix(declared, "_test") {
		return spaceOf(path.Dir(file)) + ":" + declared, true
	}
	return spaceOf(path.Dir(file)), true
}

func (*modules) Child(lang.Module, string) (lang.Module, bool) { return lang.Module{}, false }

func (m *modules) Resolve(file, spec string) lang.Module {
	if pattern, isEmbed := strings.CutPrefix(spec, embedPrefix); isEmbed {
		return m.embedded(path.Dir(file), pattern)
	}
	if strings.HasPrefix(spec, ".") {
		return m.packageAt(path.Join(path.Dir(file), spec))
	}
	if known, ok := m.resolved[spec]; ok {
		return known
	}
	found, dependsOnFile := m.find(file, spec)
	if !dependsOnFile {
		m.resolved[spec] = found
	}
	return found
}

func (m *modules) find(file, spec string) (found lang.Module, dependsOnFile bool) {
	for prefix := spec; prefix != "." && prefix != "/"; prefix = path.Dir(prefix) {
		if roots := m.roots[prefix]; roots != nil {
			return m.packageAt(path.Join(nearest(roots, file), spec[len(prefix):])), len(roots) > 1
		}
		if m.required[prefix] {
			return lang.Module{Key: spec}, false
		}
	}
	// The standard library's own module leaves its name out of its import paths.
	for _, root := range m.roots["std"] {
		if dir := path.Join(root, spec); m.packages[dir] != nil {
			return m.packageAt(dir), false
		}
	}
	// With no go.mod, as under GOPATH, the end of an import path is all that ties it to a folder.
	for rest := spec; len(m.roots) == 0 && !isStandard(spec) && rest != ""; {
		if _, rest, _ = strings.Cut(rest, "/"); m.packages[rest] != nil {
			return m.packageAt(rest), false
		}
	}
	if len(m.roots) == 0 && !isStandard(spec) {
		return lang.Module{Status: lang.Unsure, Key: spec}, false
	}
	return lang.Module{Key: spec}, false
}

// nearest picks, among modules of one name, the innermost that holds the file.
func nearest(roots []string, file string) string {
	best := roots[0]
	for _, root := range roots {
		holds := root == "." || strings.HasPrefix(file, root+"/")
		if holds && (len(root) > len(best) || best != "." && !strings.HasPrefix(file, best+"/")) {
			best = root
		}
	}
	return best
}

func (m *modules) packageAt(dir string) lang.Module {
	if m.packages[dir] == nil {
		return lang.Module{Status: lang.Missing, Key: spaceOf(dir), Shared: true}
	}
	return lang.Module{Status: lang.Found, Key: spaceOf(dir), Shared: true, Files: m.packages[dir]}
}
