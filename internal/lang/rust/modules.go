package rust

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

// Import specifiers are paths as `use` writes them, or one of these.
const (
	// externPrelude is the module whose children are the crates that a file can name.
	externPrelude = "::"
	// modPrefix starts "mod a/b" for `mod a { mod b; }`, and "mod b at file.rs" with a path attribute.
	modPrefix, modAt = "mod ", " at "
	// callSite is the module where a macro is called, which could be any.
	callSite    = "$"
	includeSpec = "include "
)

func modSpec(name, written string) string {
	if written == "" {
		return modPrefix + name
	}
	return modPrefix + name + modAt + written
}

// modules is the module tree of every crate, as the `mod` declarations build it. A file is a module of its own.
type modules struct {
	tree     lang.Tree
	packages packages
	// children maps a file and a name to the files of that module. parents is the reverse.
	children map[childKey][]string
	parents  map[string][]parent
	// ownsFolder marks the files whose child modules lie beside them.
	ownsFolder map[string]bool
	// compiled marks the roots, and the files that their `mod` lines lead to.
	compiled map[string]bool
}

type childKey struct{ file, name string }

type parent struct {
	file string
	// inline is set if the declaration stands in an inline module, which no file can stand for.
	inline bool
}

func newModules(tree lang.Tree) lang.Modules {
	m := &modules{
		tree: tree, packages: readPackages(tree),
		children: map[childKey][]string{}, parents: map[string][]parent{}, ownsFolder: map[string]bool{},
	}
	var sources []string
	for _, file := range tree.Paths() {
		if strings.HasSuffix(file, ".rs") {
			sources = append(sources, file)
		}
	}
	// A file's place decides where its children lie, so each is linked after its parent: known roots first.
	linked := map[string]bool{}
	for _, file := range sources {
		if m.packages.isRoot(file) {
			m.ownsFolder[file] = true
			m.link(file, linked)
		}
	}
	m.compiled = maps.Clone(linked)
	for _, file := range sources {
		m.link(file, linked)
	}
	m.adopt(slices.DeleteFunc(sources, func(file string) bool { return len(m.parents[file]) > 0 || m.packages.isRoot(file) }))
	return m
}

// itemMacro matches a line that calls a macro outside any function.
var itemMacro = lazy.Compile(`(?m)^[\w:]+! *[({[]`)

// adopt puts each file that no `mod` line leads to where its path says that it belongs, if a macro there may write that line.
func (m *modules) adopt(orphans []string) {
	var parents, children []string
	for _, file := range orphans {
		folder := path.Dir(moduleStem(file))
		places := []string{folder + ".rs", path.Join(folder, "mod.rs"), path.Join(folder, "lib.rs"), path.Join(folder, "main.rs")}
		for _, above := range places {
			if above != file && m.tree.Has(above) {
				parents, children = append(parents, above), append(children, file)
			}
		}
	}
	for i, text := range m.tree.Read(parents...) {
		key := childKey{parents[i], path.Base(moduleStem(children[i]))}
		if m.children[key] == nil && (text == nil || itemMacro.Match(text)) {
			m.children[key], m.parents[children[i]] = []string{children[i]}, append(m.parents[children[i]], parent{file: key.file})
		}
	}
}

func moduleStem(file string) string {
	return strings.TrimSuffix(strings.TrimSuffix(file, "/mod.rs"), ".rs")
}

func (m *modules) link(file string, linked map[string]bool) {
	if linked[file] {
		return
	}
	linked[file] = true
	for _, imported := range m.tree.Imports(file) {
		declared, ok := strings.CutPrefix(imported.Spec, modPrefix)
		if !ok {
			continue
		}
		name, written, _ := strings.Cut(declared, modAt)
		if child, found := m.locate(file, name, written); found {
			key := childKey{file, name}
			m.children[key] = append(m.children[key], child)
			m.parents[child] = append(m.parents[child], parent{file, strings.Contains(name, "/")})
			m.ownsFolder[child] = m.ownsFolder[child] || written != ""
			m.link(child, linked)
		}
	}
}

// locate finds the file of a module that is declared in file, or says where it would be.
func (m *modules) locate(file, name, written string) (string, bool) {
	beside, below := path.Dir(file), strings.TrimSuffix(file, ".rs")
	// Whether a file is a root is not always known, so the other folder is tried too unless it surely is none.
	folders := []string{below, beside}
	switch {
	case m.ownsFolder[file] || path.Base(file) == "mod.rs" || written != "" && !strings.Contains(name, "/"):
		slices.Reverse(folders)
	case len(m.parents[file]) > 0:
		folders = folders[:1]
	}
	var candidates []string
	for _, folder := range folders {
		if written != "" {
			candidates = append(candidates, path.Join(folder, path.Dir(name), written))
		} else {
			candidates = append(candidates, path.Join(folder, name+".rs"), path.Join(folder, name, "mod.rs"))
		}
	}
	if i := slices.IndexFunc(candidates, m.tree.Has); i >= 0 {
		return candidates[i], true
	}
	return candidates[0], false
}

func (m *modules) Space(_, declared string) (string, bool) { return declared, declared == macroSpace }

func (m *modules) Resolve(file, spec string) lang.Module {
	if declared, ok := strings.CutPrefix(spec, modPrefix); ok {
		name, written, _ := strings.Cut(declared, modAt)
		return moduleAt(m.locate(file, name, written))
	}
	if included, ok := strings.CutPrefix(spec, includeSpec); ok {
		folder := path.Dir(file)
		if strings.HasPrefix(included, "/") {
			folder = m.packages.holding(file).folder // It follows env!("CARGO_MANIFEST_DIR").
		}
		included = path.Join(folder, included)
		return moduleAt(included, m.tree.Has(included))
	}
	if spec == callSite {
		return lang.Module{Status: lang.Unsure, Key: spec}
	}
	if spec == externPrelude {
		return lang.Module{Status: lang.Found, Key: externPrelude + m.packages.holding(file).folder}
	}
	segments := strings.Split(spec, "::")
	files := m.start(file, segments[0])
	if files == nil {
		return lang.Module{Status: lang.Outside, Key: spec}
	}
	for _, name := range segments[1:] {
		next := m.step(files, name)
		if len(next) == 0 && name != "super" {
			break // The rest names items.
		}
		files = next
	}
	return moduleOf(files, spec)
}

// start returns the files of a path's first name: none if they are not known, and nil if it is an outside crate.
func (m *modules) start(file, name string) []string {
	switch name {
	case "self":
		return []string{file}
	case "super":
		return m.step([]string{file}, name)
	case "crate":
		return m.roots(file)
	}
	if children := m.children[childKey{file, name}]; children != nil {
		return children
	}
	return m.packages.library(m.packages.holding(file), name)
}

func (m *modules) step(files []string, name string) []string {
	next := []string{}
	for _, file := range files {
		if name != "super" {
			next = append(next, m.children[childKey{file, name}]...)
			continue
		}
		for _, p := range m.parents[file] {
			if p.inline {
				return []string{}
			}
			next = append(next, p.file)
		}
	}
	return next
}

// roots returns the root of each crate that holds a file. Tests often share a helper module.
func (m *modules) roots(file string) []string {
	roots, seen := []string{}, map[string]bool{file: true}
	for queue := []string{file}; len(queue) > 0; queue = queue[1:] {
		current := queue[0]
		switch {
		case m.packages.isRoot(current):
			roots = append(roots, current)
		case len(m.parents[current]) == 0:
			// No declaration that could be read leads here; a macro may write it.
			roots = append(roots, m.packages.holding(current).mainRoots()...)
		}
		for _, p := range m.parents[current] {
			if !seen[p.file] {
				seen[p.file] = true
				queue = append(queue, p.file)
			}
		}
	}
	return roots
}

func (m *modules) Child(parent lang.Module, name string) (lang.Module, bool) {
	folder, ok := strings.CutPrefix(parent.Key, externPrelude)
	if !ok {
		files := m.step(parent.Files, name)
		return moduleOf(files, name), len(files) > 0
	}
	files := m.packages.library(m.packages.byFolder[folder], name)
	return moduleOf(files, name), files != nil
}

func moduleAt(file string, found bool) lang.Module {
	if !found {
		return lang.Module{Status: lang.Missing, Key: file}
	}
	return lang.Module{Status: lang.Found, Key: file, Files: []string{file}}
}

func moduleOf(files []string, spec string) lang.Module {
	if len(files) == 0 {
		return lang.Module{Status: lang.Unsure, Key: spec}
	}
	files = slices.Compact(slices.Sorted(slices.Values(files)))
	return lang.Module{Status: lang.Found, Key: strings.Join(files, " "), Files: files}
}
