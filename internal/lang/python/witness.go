package python

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Confirms is false where a build may supply a module, or the one at fault may be only a namesake of the one that is imported.
func (m *modules) Confirms(miss *lang.Miss) bool {
	from := miss.From
	if miss.Expr == nil {
		isExcused := func(site facts.Site) bool { return int(site.Line) == miss.Line && site.Excuse != 0 }
		return m.isSure(from.Path, miss.Name) && !m.mayBeBuilt(miss.Module.Key) && !slices.ContainsFunc(from.File.Sites, isExcused)
	}
	var atFault []string
	for _, place := range slices.Concat(miss.Types, miss.Callees) {
		atFault = append(atFault, place.Path)
	}
	if miss.Module != nil {
		atFault = miss.Module.Files
		// A stub may describe only a part of its module.
		if m.mayBeBuilt(path.Join(miss.Module.Key, miss.Name)) || slices.ContainsFunc(atFault, lang.WithExtension(".pyi")) {
			return false
		}
	}
	isAtFault := func(file string) bool { return slices.Contains(atFault, file) }
	return !slices.ContainsFunc(from.File.Imports, func(imported facts.Import) bool {
		return slices.ContainsFunc(m.Resolve(from.Path, imported.Spec).Files, isAtFault) && !m.isSure(from.Path, imported.Spec)
	})
}

// isSure is false where a library, or a second folder of the repository, has the top-level name of a specifier.
func (m *modules) isSure(file, spec string) bool {
	top, _, _ := strings.Cut(spec, ".")
	if top == "" || spec == ownModule {
		return true
	}
	homes := m.homesFor(file, top)
	if len(homes) == 0 || isStandard(top) || len(homes) > 1 && homes[0] != path.Dir(file) {
		return false
	}
	home := homes[0]
	isShipped := m.folders[path.Join(home, top)] && (isSourceFolder(home) || m.isProject(home))
	isOnPath := home == "." || home == path.Dir(file) || isSourceFolder(home) || m.isProject(home) ||
		m.tree.Has(path.Join(home, "manage.py")) || m.tree.Has(path.Join(home, "requirements.txt"))
	return isShipped || isOnPath && !m.libraries()(top)
}

// builtWords are in the names of modules that a tool writes, or that each installation writes for itself.
var builtWords = lang.WordSet("version local secrets ui rc parsetab lextab")

// mayBeBuilt reports whether a module that the repository lacks may be compiled, written by a tool, or another part of a namespace.
func (m *modules) mayBeBuilt(key string) bool {
	parent := path.Dir(key)
	for !m.exists(parent) && parent != path.Dir(parent) {
		key, parent = parent, path.Dir(parent)
	}
	isPackage, isFolder := m.folders[parent]
	name := path.Base(key)
	isNamedSo := name[0] == '_' || slices.ContainsFunc(strings.Split(name, "_"), func(word string) bool { return builtWords()[word] })
	return isFolder && (!isPackage || isNamedSo || m.hasNativeCode())
}

func hasNativeCode(tree lang.Tree) bool {
	return slices.ContainsFunc(tree.Paths(), lang.WithExtension(".c", ".cc", ".cpp", ".cu", ".rs", ".pyx", ".f90", ".so", ".pyd"))
}
