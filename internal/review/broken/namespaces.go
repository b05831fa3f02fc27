package broken

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/graph/check"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// emptiesNamespace reports whether a withdrawn symbol stood in a namespace that no file declares any more.
// What still names it then looks like a use of a library.
func (c *Checker) emptiesNamespace(w withdrawal) bool {
	space := w.namespace()
	return space != "" && !c.declaresNamespace(c.familyOf(w), func(other string) bool { return other == space })
}

// standingInEmptied is certain only beside the project's other namespaces. Elsewhere the code may have been a copy of a library's.
func (c *Checker) standingInEmptied(w withdrawal) check.Standing {
	parent := w.namespace()[:strings.LastIndexByte(w.namespace(), '.')+1]
	isSibling := func(other string) bool { return strings.HasPrefix(other+".", parent) }
	switch {
	case c.scope.EditsLibraries(), c.familyOf(w).Has(lang.Prototypes), isPlatforms(w.namespace()):
		return check.Unchecked
	case parent != "" && c.declaresNamespace(c.familyOf(w), isSibling):
		return check.Broken
	}
	return check.Suspect
}

// isPlatforms recognises the namespace of a polyfill, which a newer platform may replace.
func isPlatforms(space string) bool {
	root, _, _ := strings.Cut(space, ".")
	return slices.Contains([]string{"System", "Microsoft", "java", "javax", "jakarta", "kotlin", "android"}, root)
}

func (c *Checker) declaresNamespace(family *lang.Family, isWanted func(string) bool) bool {
	if c.namespaces[family] == nil {
		c.namespaces[family] = namespacesOf(c.head.Tree(), family)
	}
	return slices.ContainsFunc(c.namespaces[family], isWanted)
}

func namespacesOf(t *tree.Tree, family *lang.Family) []string {
	spaces := []string{}
	for i := range t.Files {
		if file := &t.Files[i]; file.Summary != nil && file.Language.Family == family {
			spaces = append(append(spaces, file.Summary.Package), file.Summary.Spaces...)
		}
	}
	slices.Sort(spaces)
	return slices.Compact(spaces)
}

// namespace is empty in a language whose modules are files or folders.
func (w withdrawal) namespace() string {
	if w.Change == nil || w.Change.Base == nil || !w.Change.Base.Side.File.Has(lang.RootSpace) {
		return ""
	}
	return w.Change.Base.Namespace()
}
