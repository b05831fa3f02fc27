package graph

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// subject shows a symbol to a language's rules.
type subject struct {
	g *Graph
	s Symbol
}

func (s subject) Path() string      { return s.g.Path(s.s) }
func (s subject) Name() string      { return s.g.Name(s.s) }
func (s subject) File() *facts.File { return s.g.file(s.s.File).File }
func (s subject) Decl() *facts.Decl { return s.g.Decl(s.s) }
func (s subject) Imported() bool    { return len(s.g.Importers(int(s.s.File))) > 0 }

func (s subject) FamilyImports(prefix string) bool {
	return s.g.familyImports(s.g.file(s.s.File).family, prefix)
}

func (s subject) Marks() []string {
	var marks []string
	for _, mark := range s.File().Operands(s.Decl().Marks) {
		marks = append(marks, s.File().Name(mark.Name))
	}
	return marks
}

func (s subject) Owner() lang.Subject {
	if owner := s.g.ownerType(s.s); owner != nil {
		return subject{s.g, owner.symbol}
	}
	return nil
}

// typ is the subject if it is a type, or else the type that it is a member of.
func (s subject) typ() *typeInfo {
	if s.Decl().Kind.HasMembers() {
		return s.g.typeInfo(s.s)
	}
	return s.g.ownerType(s.s)
}

func (s subject) OutsideBases() []string {
	if f := s.g.file(s.s.File); f.inImplementation(s.s.Decl) {
		return s.g.outsideNames(f, f.Decls[s.Decl().Parent].Bases)
	}
	t := s.typ()
	if t == nil {
		return nil
	}
	if t.outsideNames == nil {
		t.outsideNames = []string{}
		for _, sub := range s.g.lineOfDescent(t) {
			for _, base := range s.g.outsideBases(sub) {
				text := "?"
				if base.name != nil {
					text = base.name.text
				}
				t.outsideNames = appendNew(t.outsideNames, text)
			}
		}
	}
	return t.outsideNames
}

func (g *Graph) outsideNames(f *file, bases facts.List) (names []string) {
	for _, base := range g.evalAll(f, bases) {
		for _, part := range base.parts() {
			if part.name != nil {
				names = append(names, part.name.text)
			} else if part.typ == nil {
				names = append(names, "?")
			}
		}
	}
	return names
}

func (g *Graph) isImplementation(s Symbol) bool { return g.file(s.File).inImplementation(s.Decl) }

// inImplementation reports whether a declaration stands in a block that adds bases to a type.
func (f *file) inImplementation(id facts.DeclID) bool {
	block := &f.Decls[f.Decls[id].Parent]
	return block.Flags.Has(facts.Hidden) && block.Receiver != 0 && block.Bases.Len > 0
}

func (s subject) HasMember(text string) bool {
	t := s.typ()
	if t == nil {
		return false
	}
	n := s.g.familyOfType(t).name(text)
	return slices.ContainsFunc(s.g.lineOfDescent(t), func(sub *typeInfo) bool {
		return len(s.g.typeMember(sub, n, facts.WantAny).members) > 0 || len(s.g.outsideBases(sub)) > 0
	})
}

func (s subject) HandedOut() bool {
	t := s.typ()
	return t != nil && s.g.isHandedOut(t, s.s)
}
