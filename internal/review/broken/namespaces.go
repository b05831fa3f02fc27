package broken

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/check"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/review/diff"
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

// doubtImportsOfEmptied covers a line that only opens a namespace, and so names no symbol that went: using Shop.Pots;
func (c *Checker) doubtImportsOfEmptied() {
	isSearched := map[string]bool{"": true}
	for _, change := range c.scope.Changes {
		if !withdrawsName(change) {
			continue
		}
		w := withdrawal{Blame: Blame{Change: change}, symbol: change.Base.Ref}
		space, family := w.namespace(), c.familyOf(w)
		if isSearched[space] || isPlatforms(space) || family.Has(lang.Untyped) {
			continue
		}
		isSearched[space] = true
		if c.declaresNamespace(family, func(other string) bool { return strings.HasPrefix(other+".", space+".") }) {
			continue
		}
		for i, file := range c.head.Tree().Files {
			if file.Summary == nil || file.Language.Family != family {
				continue
			}
			if at := slices.IndexFunc(file.Summary.Imports, func(opened facts.Import) bool { return opened.Spec == space }); at >= 0 {
				place := diff.Place{File: int32(i), Line: int(file.Summary.Imports[at].Line)}
				c.addDoubt(change, c.doubtAt(place, answer.PossibleUse, space+" is still opened, and nothing in the repository declares it"))
			}
		}
	}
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
