package graph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// dynamicTable holds a family's lookups by computed name, by what they search.
type dynamicTable struct {
	// anywhere are those whose receiver is unknown.
	anywhere   []dynamicSite
	inType     map[*typeInfo][]dynamicSite
	inModule   []dynamicSite
	byTypeName []*facts.Dynamic
}

type dynamicSite struct {
	*facts.Dynamic
	from   Symbol
	module *module
}

func (g *Graph) dynamicTable(fam *family) *dynamicTable {
	if fam.dynamics != nil {
		return fam.dynamics
	}
	t := &dynamicTable{inType: map[*typeInfo][]dynamicSite{}}
	fam.dynamics = t
	for _, f := range g.having(fam, facts.HasDynamics) {
		for i := range f.Dynamics {
			site := dynamicSite{Dynamic: &f.Dynamics[i], from: f.visible(f.Dynamics[i].Owner)}
			if site.Flags&facts.ByTypeName != 0 {
				t.byTypeName = append(t.byTypeName, site.Dynamic)
			}
			for _, receiver := range g.eval(f, site.Receiver).parts() {
				switch holder := g.memberHolder(receiver); {
				case holder != nil:
					t.inType[holder] = append(t.inType[holder], site)
				case receiver.kind == kindModule:
					site.module = receiver.module
					t.inModule = append(t.inModule, site)
				case site.Flags&facts.IfTyped != 0:
				case receiver.kind == kindUnknown || receiver.kind == kindTypeParam || receiver.kind == kindVague && site.Prefix+site.Suffix != "":
					t.anywhere = append(t.anywhere, site)
				}
			}
		}
	}
	return t
}

// dynamicsReaching lists the lookups by computed name that could find s.
func (g *Graph) dynamicsReaching(s Symbol) []Doubt {
	f, d, own := g.file(s.File), g.Decl(s), g.Name(s)
	if s.Decl == 0 || d.Kind == facts.KindTest {
		return nil
	}
	t := g.dynamicTable(f.family)
	var doubts []Doubt
	consider := func(sites []dynamicSite, word string) {
		for _, site := range sites {
			if site.Flags&facts.KeepsPrivacy != 0 && !g.canSee(site.from.File, s) || site.Flags&facts.FindsValues != 0 && !d.Kind.HoldsValue() {
				continue
			}
			if strings.HasPrefix(word, site.Prefix) && strings.HasSuffix(word, site.Suffix) {
				text := fmt.Sprintf("%s at %s builds %s*%s names", site.What, g.place(site.from.File, int(site.Line)), site.Prefix, site.Suffix)
				if site.Prefix != "" && site.Prefix == f.family.Constructor {
					text = fmt.Sprintf("%s at %s finds subclasses without naming them", site.What, g.place(site.from.File, int(site.Line)))
				} else if site.Prefix+site.Suffix == "" {
					text = fmt.Sprintf("%s at %s looks up a computed name", site.What, g.place(site.from.File, int(site.Line)))
				}
				doubt := g.siteDoubt(answer.LanguageGap, site.from, int(site.Line), site.What, text)
				doubt.likely = site.Flags&facts.ByTypeName != 0
				doubts = append(doubts, doubt)
			}
		}
	}
	if g.isMember(s) && (!f.family.Has(lang.CasePrivacy) || d.Flags.Has(facts.Exported)) {
		for _, related := range g.relatives(g.ownerType(s), t) {
			consider(t.inType[related], own)
		}
		if d.Kind != facts.KindConstructor {
			consider(t.anywhere, own)
		}
	}
	if owner := g.ownerType(s); d.Kind == facts.KindConstructor && owner != nil {
		// Whatever finds a type may call it.
		for _, made := range g.lineOfDescent(owner) {
			if g.Decl(made.symbol).Kind.IsType() && slices.Contains(g.constructors(made), s) {
				doubts = append(doubts, g.dynamicsReaching(made.symbol)...)
			}
		}
	}
	if constructor := f.family.Constructor; d.Kind.IsType() && constructor != "" {
		// A lookup of a constructor is code that collects subtypes.
		for _, related := range g.relatives(g.typeInfo(s), t) {
			consider(slices.DeleteFunc(slices.Clone(t.inType[related]), func(site dynamicSite) bool { return site.Prefix != constructor }), constructor)
		}
	}
	for _, site := range t.inModule {
		if site.module.Status == lang.Unsure && site.Prefix+site.Suffix != "" && d.Parent == 0 && len(g.computedImporters(s.File)) > 0 {
			consider([]dynamicSite{site}, own)
		}
		for _, n := range g.incomingOf(s).names {
			if site.module.Shared && site.module.Key == "" && !g.isMember(s) && g.canSee(site.from.File, s) || g.exposes(site.module, n, s) {
				consider([]dynamicSite{site}, n.text)
			}
		}
	}
	return append(doubts, g.holderEscapes(s)...)
}

// visitorDispatches is dynamicsReaching, at no cost where no lookup by a type's name fits.
func (g *Graph) visitorDispatches(s Symbol) []Doubt {
	if !g.isMember(s) || !slices.ContainsFunc(g.dynamicTable(g.file(s.File).family).byTypeName, func(d *facts.Dynamic) bool {
		return strings.HasPrefix(g.Name(s), d.Prefix) && strings.HasSuffix(g.Name(s), d.Suffix)
	}) {
		return nil
	}
	return g.dynamicsReaching(s)
}

// relatives lists the searched types whose instances may have t's members.
func (g *Graph) relatives(t *typeInfo, table *dynamicTable) []*typeInfo {
	if t == nil || len(table.inType) == 0 {
		return nil
	}
	if t.searchedAs == nil {
		t.searchedAs = []*typeInfo{}
		for _, sub := range g.lineOfDescent(t) {
			for _, a := range g.ancestry(sub) {
				if table.inType[a] != nil {
					t.searchedAs = appendNew(t.searchedAs, a)
				}
			}
		}
	}
	return t.searchedAs
}

// exposes reports whether a module has s under a name.
func (g *Graph) exposes(m *module, n *name, s Symbol) bool {
	for _, t := range g.moduleMember(m, n, facts.WantAny).targets {
		if t.symbol == s {
			return true
		}
	}
	return false
}
