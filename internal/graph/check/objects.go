package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/doubt"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// lineage is what the classes of a receiver inherit from.
type lineage struct {
	// ours are the repository's classes, and libraries the well-known ones above them.
	ours      []*resolve.Type
	libraries []*lang.LibraryBase
	// isOpen says that one of them may have any member: it is unknown, decorated, unparsed or has a catch-all.
	isOpen bool
}

func (g *Graph) lineageOf(fam *resolve.Family, types []*resolve.Type) lineage {
	l := lineage{ours: types}
	for _, t := range types {
		l.isOpen = l.isOpen || g.answersToAnyName(fam, t)
		for _, base := range g.Bases(t) {
			if base.Type != nil {
				l.isOpen = l.isOpen || !slices.Contains(types, base.Type)
			} else if known := fam.Objects.Base(base.Path); known != nil {
				l.libraries = append(l.libraries, known)
			} else {
				l.isOpen = true
			}
		}
	}
	return l
}

func (g *Graph) answersToAnyName(fam *resolve.Family, t *resolve.Type) bool {
	declares := func(name string) bool { return len(g.TypeMember(t, fam.Intern(name), facts.WantAny).Members) > 0 }
	return slices.ContainsFunc(fam.Objects.CatchAlls, declares) || slices.ContainsFunc(t.Parts, func(part Symbol) bool {
		f := g.File(part.File)
		return len(f.Errors) > 0 || f.IsPrelude()
	})
}

// isDecorated reports whether something that is not known was handed one of the classes, and may have added to it.
func (g *Graph) isDecorated(fam *resolve.Family, types []*resolve.Type) bool {
	return slices.ContainsFunc(types, func(t *resolve.Type) bool {
		f := g.File(t.Symbol.File)
		return fam.Objects.AddsNoMembers != nil && slices.ContainsFunc(f.Operands(g.Decl(t.Symbol).Marks), func(mark facts.Operand) bool {
			return !fam.Objects.AddsNoMembers(f.Name(mark.Name))
		})
	})
}

func (l lineage) hasLibrary(is func(*lang.LibraryBase) bool) bool {
	return slices.ContainsFunc(l.libraries, is)
}

func holdsData(base *lang.LibraryBase) bool    { return base.HoldsData }
func takesPlugins(base *lang.LibraryBase) bool { return base.TakesPlugins }
func mayGrow(base *lang.LibraryBase) bool      { return !base.IsFixed }

// absentMember is a member that the repository's classes were asked for in vain.
type absentMember struct {
	f    *resolve.File
	site *facts.Site
	name *resolve.Name
	// receivers are the alternatives of what was asked. own covers their classes, and kin the subclasses too.
	receivers []*resolve.Value
	own, kin  lineage
}

// absentMemberAt returns nil unless all that a site may ask is a class of the repository, or an instance of one.
func (g *Graph) absentMemberAt(f *resolve.File, site *facts.Site, b *resolve.Binding) *absentMember {
	id, _ := f.Mentioned(site)
	m := &absentMember{f: f, site: site, name: f.Interned(site.Name)}
	switch e := &f.Exprs[id]; {
	case f.Family.Objects == nil || len(b.Lacking) == 0:
		return nil
	case e.Op == facts.OpMember:
		m.receivers = g.Eval(f, e.X).Parts()
	case e.Op == facts.OpName && e.Want != facts.WantValue:
		m.receivers = b.Lacking[:1] // A bare name is asked of self.
	}
	var own, kin []*resolve.Type
	for _, receiver := range m.receivers {
		if receiver.Type == nil || g.Decl(receiver.Type.Symbol).Kind == facts.KindType {
			return nil
		}
		own = append(own, g.Ancestry(receiver.Type)...)
		if isOfItsOwnClass(receiver) {
			kin = append(kin, g.Ancestry(receiver.Type)...)
		} else {
			kin = append(kin, g.Relatives(receiver.Type)...)
		}
	}
	if own == nil {
		return nil
	}
	m.own, m.kin = g.lineageOf(f.Family, own), g.lineageOf(f.Family, kin)
	return m
}

// isOfItsOwnClass reports whether the code names a receiver's class or calls it, so that no other class can stand in.
func isOfItsOwnClass(receiver *resolve.Value) bool { return !receiver.Self && !receiver.Annotated }

// checkAbsentMember judges it by all that its class can have: what is declared, inherited from a library, assigned or made.
func (g *Graph) checkAbsentMember(ref *Reference, m *absentMember, b *resolve.Binding) {
	if m.own.isOpen {
		return
	}
	if ref.HasCatchAll = g.isGivenByName(m); ref.HasCatchAll || g.mayHave(m) {
		return
	}
	id, _ := m.f.Mentioned(m.site)
	lacking := m.own.ours
	if !m.kin.isOpen && !m.receivers[0].Super && m.site.Excuse == 0 && !g.isSetOrQuoted(m.name) {
		lacking = m.kin.ours // The code may have counted on a subclass.
	}
	for _, t := range lacking {
		ref.Containers = append(ref.Containers, g.AsContainer(t.Symbol))
	}
	ref.Makers, ref.MayBeStandard = g.MakersOf(m.f, id, b, m.name), isStandardName(m.name) && g.seesLibrary(m.f, id)
	ref.HasLibraryBase, ref.TakesPlugins = m.kin.hasLibrary(mayGrow), m.kin.hasLibrary(takesPlugins)
	problem := fmt.Sprintf("uses %s, which %s does not have", m.name.Text, m.receivers[0].Type.Name)
	if m.receivers[0].Super {
		problem = fmt.Sprintf("uses %s, which no base of %s has", m.name.Text, m.receivers[0].Type.Name)
	}
	ref.fail(Unbound, answer.Undefined, problem)
	if !ref.MayBeStandard && len(m.f.Errors) == 0 {
		ref.Standing = g.standingAlone(m, ref.Makers)
	}
}

// isGivenByName reports whether a library's class has the member, or a macro, a column or a relation makes it.
func (g *Graph) isGivenByName(m *absentMember) bool {
	fam, name, isData := m.f.Family, m.name.Text, m.kin.hasLibrary(holdsData)
	stems := []string{name}
	if fam.Objects.Stems != nil {
		stems = append(stems, fam.Objects.Stems(name)...)
	}
	// A record leads to that of a subclass by the subclass's name.
	namesSubclass := isData && slices.ContainsFunc(m.kin.ours, func(t *resolve.Type) bool { return strings.ToLower(t.Name) == name })
	return namesSubclass || m.kin.hasLibrary(func(base *lang.LibraryBase) bool { return base.Has(name) }) ||
		slices.ContainsFunc(stems, func(stem string) bool { return g.IsMadeByName(fam, stem, m.kin.ours, isData) })
}

func (g *Graph) mayHave(m *absentMember) bool {
	isOfSubclass := func(receiver *resolve.Value) bool {
		return len(g.Implementations(resolve.VirtualKey{Type: receiver.Type, Super: receiver.Super}, m.name)) > 0
	}
	return m.f.Family.Objects.HasAlways(m.name.Text) || slices.ContainsFunc(m.receivers, isOfSubclass) ||
		g.isAssignedOnAnyObject(m.name) || g.IsInSkippedCode(m.name)
}

func (g *Graph) isAssignedOnAnyObject(n *resolve.Name) bool {
	links := g.LinksOf(n)
	return hasUse(facts.UseWrite, links.Untyped, links.Unlikely)
}

func hasUse(use facts.Use, groups ...link.Mentions) bool {
	return slices.ContainsFunc(groups, func(group link.Mentions) bool {
		return slices.ContainsFunc(group.List, func(m link.Mention) bool { return m.Use == use })
	})
}

// isSetOrQuoted reports whether any code assigns to a name or has it as a string, as setattr, hasattr and a mock do.
func (g *Graph) isSetOrQuoted(n *resolve.Name) bool {
	return slices.ContainsFunc(g.LoadAll(g.Mentioning(n.Family, n)), func(f *resolve.File) bool {
		return slices.ContainsFunc(f.SitesOf(n), func(site facts.Site) bool { return site.Use == facts.UseWrite || site.Use == facts.UseText })
	})
}

// standingAlone says how sure it is that the member is missing, with no earlier commit to show that it was ever there.
func (g *Graph) standingAlone(m *absentMember, makers []doubt.Maker) Standing {
	fam := m.f.Family
	isNameless := m.receivers[0].Type.Name == "" // Whoever runs the block around it decides what it inherits.
	if isNameless || g.isSetOrQuoted(m.name) {
		return Unbound
	}
	isDeclaredElsewhere := len(g.Declarations(fam, m.name)) > 0
	if !isDeclaredElsewhere && g.isSlipOfMember(m) {
		mayBeHosts := m.kin.isOpen && g.mayBeCompleted(m.receivers[0]) || g.isLoneMixin(m)
		mayBeMade := slices.ContainsFunc(makers, func(maker doubt.Maker) bool { return !maker.Incidental })
		if mayBeHosts || mayBeMade || m.kin.hasLibrary(takesPlugins) {
			return Suspect
		}
		return Broken
	}
	mayBeAdded := len(makers) > 0 || m.kin.isOpen || m.kin.hasLibrary(takesPlugins) || g.isDecorated(fam, m.kin.ours)
	isOwnClass := !slices.ContainsFunc(m.receivers, func(receiver *resolve.Value) bool { return !isOfItsOwnClass(receiver) })
	isOnClass := isOwnClass && m.receivers[0].Kind == resolve.KindType
	isCall := m.site.Use == facts.UseCall
	switch {
	case mayBeAdded || fam.Closed&lang.ClosedTypes == 0:
		return Unbound
	case g.Decl(m.receivers[0].Type.Symbol).Flags.Has(facts.Local):
		return Unbound // Such a class is mostly made to be handed to a library.
	case !isOwnClass && (isDeclaredElsewhere || !m.own.hasLibrary(mayGrow) && slices.ContainsFunc(m.receivers, g.mayBeCompleted)):
		return Unbound // The value may have been narrowed to another class.
	case !isCall && m.kin.hasLibrary(holdsData):
		return Unbound
	case m.kin.hasLibrary(mayGrow) || !isOwnClass || !isCall && !isOnClass:
		return Suspect // Data can be put on an instance by code that never spells its name.
	}
	return Broken
}

// mayBeCompleted reports whether a receiver's class is never called, so that it may be a mixin or a base for code elsewhere.
func (g *Graph) mayBeCompleted(receiver *resolve.Value) bool {
	isCall := func(m link.Mention) bool { return m.Use == facts.UseCall }
	mentions := g.LinksOf(g.NameOf(receiver.Type.Symbol)).Bound[receiver.Type.Symbol]
	return mentions == nil || !slices.ContainsFunc(mentions.List, isCall)
}

// isLoneMixin reports whether self is in a mixin that nothing here mixes in, so that its host is unknown.
func (g *Graph) isLoneMixin(m *absentMember) bool {
	self := m.receivers[0]
	isMixin := g.IsInterface(self.Type) || strings.Contains(self.Type.Name, "Mixin")
	return isMixin && self.Self && self.Kind == resolve.KindInstance && len(g.SubtypesOf(self.Type)) == 0
}

func (g *Graph) isSlipOfMember(m *absentMember) bool {
	return slices.ContainsFunc(m.kin.ours, func(t *resolve.Type) bool {
		return slices.ContainsFunc(t.Parts, func(part Symbol) bool {
			f := g.File(part.File)
			for _, d := range f.Children(part.Decl) {
				if IsSlip(m.name.Text, f.Name(d.Name)) {
					return true
				}
			}
			return false
		})
	})
}
