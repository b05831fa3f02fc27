package python

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/zeroproof/zeroproof/internal/lang"
)

// Specifiers that no import statement can spell.
const (
	ownModule = "__name__"
	// anyModule is a module that is loaded by a computed name.
	anyModule = "?"
)

// modules resolves imports without knowing sys.path: it tries the folders that are usually on it, nearest first.
type modules struct {
	tree lang.Tree
	// files holds the source files of each module, by its path without extension. A package's is its folder.
	files map[string][]string
	// folders says, for each folder with Python in or below it, whether it is a regular package.
	folders map[string]bool
	// homes lists, by top-level name, the folders outside any package that hold it.
	homes map[string][]string
	// portions lists the folders that make up a namespace package.
	portions map[string][]string
	// names holds the last part of every module's path.
	names map[string]bool
	// byKey holds the modules that have been found.
	byKey map[string]lang.Module
	// libraries tells whether a name is a dependency's. A distant file that is named like one is not what an import means.
	libraries     func() func(top string) bool
	hasNativeCode func() bool
}

func newModules(tree lang.Tree) lang.Modules {
	m := &modules{
		tree: tree, files: map[string][]string{}, folders: map[string]bool{".": false},
		homes: map[string][]string{}, portions: map[string][]string{}, names: map[string]bool{}, byKey: map[string]lang.Module{},
	}
	m.libraries = sync.OnceValue(func() func(string) bool { return readLibraries(tree) })
	m.hasNativeCode = sync.OnceValue(func() bool { return hasNativeCode(tree) })
	var keys []string
	for _, file := range tree.Paths() {
		if ext := path.Ext(file); ext != ".py" && ext != ".pyi" && ext != ".pyw" && ext != ".pyx" {
			continue
		}
		for dir := range lang.Ancestors(file) {
			if _, seen := m.folders[dir]; seen {
				break
			}
			m.folders[dir], keys = false, append(keys, dir)
		}
		key := moduleKey(file)
		if key == path.Dir(file) {
			m.folders[key] = true
		} else if m.files[key] == nil {
			keys = append(keys, key)
		}
		m.files[key] = append(m.files[key], file)
	}
	for _, key := range keys {
		m.names[path.Base(key)] = true
		if dir := path.Dir(key); !m.folders[dir] || dir == "." {
			m.homes[path.Base(key)] = append(m.homes[path.Base(key)], dir)
		}
	}
	return m
}

func moduleKey(file string) string {
	key := strings.TrimSuffix(file, path.Ext(file))
	if path.Base(key) == "__init__" {
		return path.Dir(key)
	}
	return key
}

func (m *modules) Space(string, string) (string, bool) { return "", false }

func (m *modules) Resolve(file, spec string) lang.Module {
	if spec == ownModule {
		return lang.Module{Status: lang.Found, Key: moduleKey(file), Files: []string{file}}
	}
	if spec == anyModule {
		return lang.Module{Status: lang.Unsure, Key: spec}
	}
	dotted := strings.TrimLeft(spec, ".")
	relative := strings.ReplaceAll(dotted, ".", "/")
	if dots := len(spec) - len(dotted); dots > 0 {
		return m.below(path.Join(path.Dir(file), strings.Repeat("../", dots-1), relative))
	}
	top, _, _ := strings.Cut(dotted, ".")
	homes := m.homesFor(file, top)
	if len(homes) == 0 {
		return lang.Module{Key: spec}
	}
	var portions []string
	for _, home := range homes {
		key := path.Join(home, relative)
		if m.files[key] != nil {
			return m.found(key)
		}
		if _, ok := m.folders[key]; ok {
			portions = append(portions, key)
		}
	}
	if portions != nil {
		m.portions[portions[0]] = portions
		return m.found(portions[0])
	}
	if first := path.Join(homes[0], top); !m.folders[first] && !strings.HasPrefix(file, first+"/") {
		return lang.Module{Status: lang.Unsure, Key: spec} // A library may supply the rest of a namespace.
	}
	return m.below(path.Join(homes[0], relative))
}

// below resolves a path that lies inside one of the repository's packages.
func (m *modules) below(key string) lang.Module {
	if m.exists(key) {
		return m.found(key)
	}
	return lang.Module{Status: lang.Missing, Key: key}
}

func (m *modules) exists(key string) bool {
	_, isFolder := m.folders[key]
	return isFolder || m.files[key] != nil
}

func (m *modules) found(key string) lang.Module {
	module, known := m.byKey[key]
	if known {
		return module
	}
	module = lang.Module{Status: lang.Found, Key: key, Files: m.files[key]}
	for dir := range lang.Ancestors(key) {
		if m.folders[dir] && dir != key {
			module.Runs = append(module.Runs, m.files[dir]...)
		}
	}
	m.byKey[key] = module
	return module
}

// homesFor lists the folders from which a file may import a top-level name, the likeliest first.
func (m *modules) homesFor(file, top string) []string {
	var near, far []string
	standard := isStandard(top)
	for _, home := range m.homes[top] {
		key := path.Join(home, top)
		_, isFolder := m.folders[key]
		isNamespace := isFolder && m.files[key] == nil
		switch {
		case !isFolder && key == moduleKey(file), standard && isNamespace:
		case standard:
			if home == path.Dir(file) || home == "." {
				near = append(near, home)
			}
		case closeness(home, file) >= 0:
			near = append(near, home)
		case m.folders[key] && (isSourceFolder(home) || m.isProject(home)),
			!m.isInPackage(home) && !m.libraries()(top):
			far = append(far, home)
		}
	}
	slices.SortStableFunc(near, func(a, b string) int { return closeness(b, file) - closeness(a, file) })
	slices.SortStableFunc(far, func(a, b string) int { return sharedPrefix(b, file) - sharedPrefix(a, file) })
	// A folder inside a package is on the path only for a script that is run from there.
	if own := path.Dir(file); len(near)+len(far) == 0 && !standard && m.folders[own] {
		if key := path.Join(own, top); key != moduleKey(file) && m.exists(key) && !m.libraries()(top) {
			return []string{own}
		}
	}
	return append(near, far...)
}

func isSourceFolder(dir string) bool {
	base := path.Base(dir)
	return base == "src" || base == "lib" || base == "python"
}

func (m *modules) isProject(dir string) bool {
	return m.tree.Has(path.Join(dir, "pyproject.toml")) || m.tree.Has(path.Join(dir, "setup.py")) || m.tree.Has(path.Join(dir, "setup.cfg"))
}

func (m *modules) isInPackage(dir string) bool {
	for outer := range lang.Ancestors(dir) {
		if m.folders[outer] && outer != "." && !testPaths.Match(outer+"/") {
			return true
		}
	}
	return false
}

// closeness ranks a folder that is above a file, or is the source folder of one that is. For any other it is -1.
func closeness(home, file string) int {
	switch {
	case home == ".":
		return 1
	case strings.HasPrefix(file, home+"/"):
		return 2*len(home) + 1
	case isSourceFolder(home):
		return max(closeness(path.Dir(home), file)-1, -1)
	}
	return -1
}

func sharedPrefix(a, b string) int {
	length := 0
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

func (m *modules) Child(parent lang.Module, name string) (lang.Module, bool) {
	if parent.Status != lang.Found || !m.names[name] {
		return lang.Module{}, false
	}
	for _, folder := range append([]string{parent.Key}, m.portions[parent.Key]...) {
		if key := path.Join(folder, name); m.exists(key) {
			return m.found(key), true
		}
	}
	return lang.Module{}, false
}
