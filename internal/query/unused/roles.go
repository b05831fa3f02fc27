package unused

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/query/projects"
)

// file holds what is known of one file's declarations, by their ids.
type file struct {
	nodes []node
	// calls holds the lines of their calls, once needed.
	calls [][]uint32
	// isOffered says, once known, whether other repositories may import the file.
	isOffered *bool
	// loading is nil until it is needed.
	loading *loading
}

func (f *Finder) file(index int32) *file {
	if f.files[index] == nil {
		f.files[index] = &file{nodes: make([]node, len(f.g.Facts(int(index)).Decls))}
	}
	return f.files[index]
}

// isProduct leaves out a file that is named like a test even if the product imports it, and a stub, which describes other code.
func (f *Finder) isProduct(index int32) bool {
	entry := &f.g.Tree().Files[index]
	return entry.Summary != nil && !entry.Test && !entry.Generated && !lang.HasExtension(entry.Path, ".pyi")
}

// runsAnyway reports whether s is where a chain of uses may start: a file's top level, a test or generated code.
func (f *Finder) runsAnyway(s graph.Symbol) bool {
	return s.Decl == 0 || !f.isProduct(s.File) || f.g.IsTestCode(s)
}

// standsAlone reports whether s could be deleted apart from what holds it. Any other symbol is in use as long as its holder is.
func (f *Finder) standsAlone(s graph.Symbol) bool {
	d, holder := f.g.Decl(s), f.g.Decl(f.g.Parent(s))
	const fillsAPlace = facts.Abstract | facts.Overrides | facts.Escapes | facts.Setter | facts.Companion
	switch {
	case d.Name == 0 || f.g.Name(s) == "_" || d.Flags.Has(facts.Hidden):
		return false
	case d.Kind.IsType():
		return !d.Flags.Has(fillsAPlace &^ facts.Abstract)
	case d.Flags.Has(fillsAPlace):
		return false
	case d.Kind == facts.KindFunction || d.Kind == facts.KindMethod:
		isSetter := strings.HasSuffix(f.g.Name(s), "=") // Frameworks call it for the keys of a form.
		return holder.Kind != facts.KindInterface && !d.Flags.Has(facts.Initializer) && !isSetter
	case d.Kind == facts.KindConstant && holder.Kind == facts.KindClass:
		return true
	case d.Kind == facts.KindConstant || d.Kind == facts.KindVariable || d.Kind == facts.KindObject:
		return d.Receiver == 0 && !d.Flags.Has(facts.Local) && (holder.Kind == facts.KindFile || holder.Kind == facts.KindModule)
	}
	return false
}

// holder is the type of a member, wherever that is declared, and otherwise the code around s.
func (f *Finder) holder(s graph.Symbol) graph.Symbol {
	if f.g.Decl(s).Receiver != 0 {
		if owner, isOurs := f.g.TypeOfMember(s); isOurs && owner != s {
			return owner
		}
	}
	return f.g.Parent(s)
}

// isPublicAPI reports whether a library offers s to other repositories.
func (f *Finder) isPublicAPI(s graph.Symbol) bool { return f.g.IsPublic(s) && f.isOffered(s.File) }

// mayBeHandedOut reports whether a library's users can call s on a value, though they cannot name its class.
func (f *Finder) mayBeHandedOut(s graph.Symbol) bool {
	flags, family := f.g.Decl(s).Flags, f.g.Tree().Files[s.File].Language.Family
	isOpen := flags.Has(facts.Exported) || family.Has(lang.Untyped) && !flags.Has(facts.Private)
	return isOpen && f.g.IsMember(s) && (flags.Has(facts.Exported) || !f.g.IsPublic(f.g.Parent(s))) && f.isOffered(s.File)
}

func (f *Finder) isOffered(index int32) bool {
	known := f.file(index)
	if known.isOffered == nil {
		if f.projects == nil {
			f.projects = projects.New(f.g)
		}
		known.isOffered = new(f.projects.IsOffered(&f.g.Tree().Files[index]))
	}
	return *known.isOffered
}

// mayMeetContract reports whether another declaration may need the method to compile, though nothing calls it.
func (f *Finder) mayMeetContract(s graph.Symbol) bool {
	return f.g.IsMember(s) && slices.ContainsFunc(f.g.Named(f.g.Name(s)), func(other graph.Symbol) bool {
		isSameKind := f.g.Tree().Files[other.File].Language.Family == f.g.Tree().Files[s.File].Language.Family && f.g.IsMember(other)
		switch flags := f.g.Decl(other).Flags; {
		case other == s || !isSameKind:
			return false
		case flags.Has(facts.Overrides):
			return f.isOverriddenBy(s, other)
		default:
			return (flags.Has(facts.Abstract) || f.g.Decl(f.g.Parent(other)).Kind == facts.KindInterface) && f.isOverriddenBy(other, s)
		}
	})
}

// looksLikeHook reports whether a library that is given a method's object probably asks for it: many types have one of its
// name, or its type seems to meet an outside interface, since nothing here calls another of its methods either.
func (f *Finder) looksLikeHook(s graph.Symbol) bool {
	const many = 3
	isMethod := func(m graph.Symbol) bool { return f.g.Decl(m).Kind == facts.KindMethod && f.isProduct(m.File) }
	if !isMethod(s) {
		return false
	}
	if len(slices.DeleteFunc(f.g.Named(f.g.Name(s)), func(m graph.Symbol) bool { return !isMethod(m) })) >= many {
		return true
	}
	return !f.g.Tree().Files[s.File].Has(lang.Untyped) && slices.ContainsFunc(f.g.Members(f.holder(s)), func(m graph.Symbol) bool {
		return m != s && isMethod(m) && f.g.Decl(m).Flags.Has(facts.Exported) && len(f.g.Uses(m)) == 0
	})
}

func (f *Finder) isOverriddenBy(base, heir graph.Symbol) bool {
	for _, inheritor := range f.g.Inheritors(base) {
		if inheritor.Symbol == heir {
			return true
		}
	}
	return false
}

// isMadeByCall reports whether s is a value whose declaration runs code, whether or not anything reads it.
func (f *Finder) isMadeByCall(s graph.Symbol) bool {
	if f.runsAnyway(s) {
		return false
	}
	d := f.g.Decl(s)
	if d.Kind != facts.KindVariable && d.Kind != facts.KindConstant && d.Kind != facts.KindObject {
		return false
	}
	// Some languages count the call as the code around the value.
	return d.Flags.Has(facts.Initializer) || len(f.callsBy(s)) > 0 ||
		slices.ContainsFunc(f.callsBy(f.g.Parent(s)), func(line uint32) bool { return d.Span.Holds(int(line)) })
}

// callsBy lists the lines of the calls in a symbol's own code.
func (f *Finder) callsBy(s graph.Symbol) []uint32 {
	known := f.file(s.File)
	if known.calls == nil {
		content := f.g.Facts(int(s.File))
		known.calls = make([][]uint32, len(content.Decls))
		for i := range content.Sites {
			if site := &content.Sites[i]; site.Use == facts.UseCall {
				owner := site.Owner
				for owner != 0 && content.Decls[owner].Flags.Has(facts.Hidden) {
					owner = content.Decls[owner].Parent
				}
				known.calls[owner] = append(known.calls[owner], site.Line)
			}
		}
	}
	return known.calls[s.Decl]
}

// runner returns what has to be in use for the code of s to run. For server = listen(onReady), that is the code around it.
func (f *Finder) runner(s graph.Symbol) graph.Symbol {
	if f.isMadeByCall(s) {
		return f.g.Parent(s)
	}
	return s
}

// isInside reports whether s is outer, or is written in it.
func (f *Finder) isInside(s, outer graph.Symbol) bool {
	for s.File == outer.File && s != outer && s.Decl != 0 {
		s = f.g.Parent(s)
	}
	return s == outer
}

// functionAround returns the function that has to run for s to exist, or else its file.
func (f *Finder) functionAround(s graph.Symbol) graph.Symbol {
	for s = f.g.Parent(s); s.Decl != 0 && !f.g.Decl(s).Kind.IsFunction(); {
		s = f.g.Parent(s)
	}
	return s
}

// contents lists the members of a type, and the extensions of other types that are written in it.
func (f *Finder) contents(s graph.Symbol) []graph.Symbol {
	isElsewhere := func(other graph.Symbol) bool { return f.g.Decl(other).Receiver == 0 || f.g.Parent(other) != s }
	return append(f.g.Members(s), slices.DeleteFunc(f.g.Symbols(int(s.File)), isElsewhere)...)
}
