package lang

import (
	"path"
	"slices"
	"strings"
	"sync"
)

// Objects says what the classes of an Untyped family have beside the members that they declare.
type Objects struct {
	// HasAlways says whether every object, class or module may have a member.
	HasAlways func(name string) bool
	// CatchAlls are the members with which a class or a module answers to names that it does not declare.
	CatchAlls []string
	// AddsNoMembers says whether a decorator leaves a class as it is written. It may be nil where there are no decorators.
	AddsNoMembers func(mark string) bool
	// Stems lists the names from which a framework may derive a member: title, for title_changed?. It may be nil.
	Stems func(name string) []string
	// Base finds a library's class by its dotted path, or returns nil.
	Base func(path string) *LibraryBase
}

// LibraryBase is what a well-known class of a library gives to those that inherit from it.
type LibraryBase struct {
	// IsFixed marks one that no new version gives members of the sort that a program would name.
	IsFixed bool
	// HoldsData marks one whose instances also gain members from columns, relations and queries.
	HoldsData bool
	// TakesPlugins marks one to which further libraries often add members.
	TakesPlugins bool

	members  map[string]bool
	patterns []string
	parents  []*LibraryBase
}

// Has reports whether the class has a member.
func (b *LibraryBase) Has(name string) bool {
	fits := func(pattern string) bool {
		matched, _ := path.Match(pattern, name)
		return matched
	}
	return b.members[name] || slices.ContainsFunc(b.patterns, fits) ||
		slices.ContainsFunc(b.parents, func(parent *LibraryBase) bool { return parent.Has(name) })
}

// LibraryBases returns an Objects.Base that reads a table on first use. A class is known by its library and its last name,
// whichever module it is imported from. Its line gives those, an earlier class that it extends, and its qualities.
// Its members follow on indented lines, where * stands for any text.
//
//	django.Model <object +data
//		save delete get_*_display
func LibraryBases(table string) func(path string) *LibraryBase {
	bases := sync.OnceValue(func() map[string]*LibraryBase { return readBases(table) })
	return func(dotted string) *LibraryBase {
		if library, _, isDotted := strings.Cut(dotted, "."); isDotted {
			dotted = library + path.Ext(dotted)
		}
		return bases()[dotted]
	}
}

func readBases(table string) map[string]*LibraryBase {
	bases := map[string]*LibraryBase{}
	var base *LibraryBase
	for line := range strings.Lines(table) {
		isHeading := line[0] != '\t'
		if line[0] == '#' {
			continue
		} else if isHeading {
			base = &LibraryBase{members: map[string]bool{}}
		}
		for word := range strings.FieldsSeq(line) {
			switch {
			case !isHeading && strings.Contains(word, "*"):
				base.patterns = append(base.patterns, word)
			case !isHeading:
				base.members[word] = true
			case word[0] == '<':
				base.parents = append(base.parents, bases[word[1:]])
			case word == "+fixed":
				base.IsFixed = true
			case word == "+data":
				base.HoldsData = true
			case word == "+plugins":
				base.TakesPlugins = true
			default:
				bases[word] = base
			}
		}
	}
	return bases
}
