package doubt

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// subject shows a symbol to a language's rules.
type subject struct {
	g *Graph
	s Symbol
}

func (s subject) Path() string { return s.g.Path(s.s) }

func (s subject) Name() string { return s.g.Name(s.s) }

func (s subject) File() *facts.File { return s.g.File(s.s.File).File }

func (s subject) Decl() *facts.Decl { return s.g.Decl(s.s) }

func (s subject) Used() bool { return len(s.g.IncomingOf(s.s).Bound) > 0 }

func (s subject) CallsItsOwnName() bool {
	f := s.g.File(s.s.File)
	return slices.ContainsFunc(f.SitesOf(s.g.NameOf(s.s)), func(site facts.Site) bool {
		id, _ := f.Mentioned(&site)
		return site.Owner == s.s.Decl && site.Use == facts.UseCall && len(s.g.Bind(f, id).Targets) == 0
	})
}

func (s subject) Namesakes() (fields []lang.Subject) {
	for _, other := range s.g.fieldsNamed(s.g.NameOf(s.s)) {
		if owner := s.g.OwnerType(other); owner != nil && owner != s.typ() {
			fields = append(fields, subject{s.g, other})
		}
	}
	return fields
}

// fieldsNamed is worked out once for a name, since a thousand methods may have it.
func (g *Graph) fieldsNamed(n *resolve.Name) []Symbol {
	fields, known := g.fields[n]
	if !known {
		fields = slices.DeleteFunc(g.Declarations(n.Family, n), func(s Symbol) bool { return g.Decl(s).Kind != facts.KindField })
		g.fields[n] = fields
	}
	return fields
}

func (s subject) Imported() bool { return len(s.g.Importers(int(s.s.File))) > 0 }

func (s subject) FamilyImports(prefix string) bool {
	return s.g.FamilyImports(s.g.File(s.s.File).Family, prefix)
}

func (s subject) Marks() []string {
	var marks []string
	for _, mark := range s.File().Operands(s.Decl().Marks) {
		marks = append(marks, s.File().Name(mark.Name))
	}
	return marks
}

func (s subject) Owner() lang.Subject {
	if owner := s.g.OwnerType(s.s); owner != nil {
		return subject{s.g, owner.Symbol}
	}
	return nil
}

// typ is the subject if it is a type, or else the type that it is a member of.
func (s subject) typ() *resolve.Type {
	if s.Decl().Kind.HasMembers() {
		return s.g.TypeAt(s.s)
	}
	return s.g.OwnerType(s.s)
}

func (s subject) OutsideBases() []string {
	if f := s.g.File(s.s.File); f.InImplementation(s.s.Decl) {
		return s.g.outsideNames(f, f.Decls[s.Decl().Parent].Bases)
	}
	t := s.typ()
	if t == nil {
		return nil
	}
	if s.g.outsideNamesOf[t] == nil {
		s.g.outsideNamesOf[t] = []string{}
		for _, sub := range s.g.LineOfDescent(t) {
			for _, base := range s.g.OutsideBases(sub) {
				text := "?"
				if base.Name != nil {
					text = base.Name.Text
				}
				s.g.outsideNamesOf[t] = resolve.AppendNew(s.g.outsideNamesOf[t], text)
			}
		}
	}
	return s.g.outsideNamesOf[t]
}

func (g *Graph) outsideNames(f *resolve.File, bases facts.List) (names []string) {
	for _, base := range g.EvalAll(f, bases) {
		for _, part := range base.Parts() {
			if part.Name != nil {
				names = append(names, part.Name.Text)
			} else if part.Type == nil {
				names = append(names, "?")
			}
		}
	}
	return names
}

func (s subject) HasMember(text string) bool {
	t := s.typ()
	if t == nil {
		return false
	}
	n := s.g.FamilyOfType(t).Intern(text)
	return slices.ContainsFunc(s.g.LineOfDescent(t), func(sub *resolve.Type) bool {
		return len(s.g.TypeMember(sub, n, facts.WantAny).Members) > 0 || len(s.g.OutsideBases(sub)) > 0
	})
}

func (s subject) HandedOut() bool {
	t := s.typ()
	return t != nil && s.g.isHandedOut(t)
}
