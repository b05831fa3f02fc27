package doubt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// dynamicTable holds a family's lookups by computed name, by what they search.
type dynamicTable struct {
	// anywhere are those whose receiver is unknown.
	anywhere   []dynamicSite
	inType     map[*resolve.Type][]dynamicSite
	inModule   []dynamicSite
	byTypeName []dynamicSite
	layouts    layoutTable
	makers     []makerSite
	// makersSpelling holds the makers that write out a whole name.
	makersSpelling map[string][]makerSite
	searchedAs     map[*resolve.Type][]*resolve.Type
}

type dynamicSite struct {
	*facts.Dynamic
	from   Symbol
	module *resolve.Module
	// isBlind says that nothing is known of what it searches.
	isBlind bool
	// onSelf says that it searches the object whose method it is in.
	onSelf bool
}

// spells reports whether a word starts and ends as the names that the site builds do.
func (site dynamicSite) spells(word string) bool {
	return strings.HasPrefix(word, site.Prefix) && strings.HasSuffix(word, site.Suffix)
}

func (g *Graph) dynamicTable(fam *resolve.Family) *dynamicTable {
	if t := g.dynamics[fam]; t != nil {
		return t
	}
	t := &dynamicTable{inType: map[*resolve.Type][]dynamicSite{}, searchedAs: map[*resolve.Type][]*resolve.Type{}}
	g.dynamics[fam], t.makersSpelling = t, map[string][]makerSite{}
	for _, f := range g.Having(fam, facts.HasDynamics) {
		for i := range f.Dynamics {
			site := dynamicSite{Dynamic: &f.Dynamics[i], from: f.Visible(f.Dynamics[i].Owner)}
			if site.Flags.Defines() {
				t.makers = append(t.makers, makerSite{site.Dynamic, f})
				if site.Prefix == site.Suffix {
					t.makersSpelling[site.Prefix] = append(t.makersSpelling[site.Prefix], makerSite{site.Dynamic, f})
				}
				continue
			}
			if site.Flags&facts.ByLayout != 0 {
				t.layouts.sites = append(t.layouts.sites, site)
				continue
			}
			if site.Flags&facts.ByTypeName != 0 {
				t.byTypeName = append(t.byTypeName, site)
			}
			for _, receiver := range g.Eval(f, site.Receiver).Parts() {
				switch holder := g.MemberHolder(receiver); {
				case holder != nil:
					site.onSelf = receiver.Self
					t.inType[holder] = append(t.inType[holder], site)
					if receiver.Annotated && !receiver.Self && site.Prefix+site.Suffix != "" {
						t.anywhere = append(t.anywhere, site) // A value of another class may stand in.
					}
				case receiver.Kind == resolve.KindModule:
					site.module = receiver.Module
					t.inModule = append(t.inModule, site)
				case site.Flags&facts.IfTyped != 0:
				case receiver.Kind == resolve.KindUnknown, receiver.Kind == resolve.KindTypeParam,
					receiver.Kind == resolve.KindVague && site.Prefix+site.Suffix != "":
					t.anywhere = append(t.anywhere, dynamicSite{Dynamic: site.Dynamic, from: site.from, isBlind: true})
				}
			}
		}
	}
	return t
}

// dynamicsReaching lists the lookups by computed name that could find s, and have the given flags.
func (g *Graph) dynamicsReaching(s Symbol, flags facts.DynamicFlags) []Doubt {
	f, d, own := g.File(s.File), g.Decl(s), g.Name(s)
	if s.Decl == 0 || d.Kind == facts.KindTest || f.Family.Has(lang.Outline) {
		return nil
	}
	t := g.dynamicTable(f.Family)
	var doubts []Doubt
	isWanted := func(site dynamicSite) bool { return site.Flags&flags == flags && findsKind(site.Flags, d.Kind) }
	consider := func(sites []dynamicSite, word string) {
		for _, site := range sites {
			keepsPrivacy := site.Flags&(facts.KeepsPrivacy|facts.HandsOver) != 0
			if isWanted(site) && site.spells(word) && (!keepsPrivacy || g.CanSee(site.from.File, s)) {
				text := fmt.Sprintf("%s at %s builds %s*%s names", site.What, g.place(site.from.File, int(site.Line)), site.Prefix, site.Suffix)
				if site.Flags&facts.HandsOver != 0 {
					text = fmt.Sprintf("%s at %s hands it to outside code", site.What, g.place(site.from.File, int(site.Line)))
				} else if site.Prefix != "" && site.Prefix == f.Family.Constructor {
					text = fmt.Sprintf("%s at %s finds subclasses without naming them", site.What, g.place(site.from.File, int(site.Line)))
				} else if site.Prefix+site.Suffix == "" {
					text = fmt.Sprintf("%s at %s looks up a computed name", site.What, g.place(site.from.File, int(site.Line)))
				}
				doubts = append(doubts, g.SiteDoubt(answer.LanguageGap, site.from, int(site.Line), site.What, text).weighing(g.weighLookup(site, s)))
			}
		}
	}
	if g.IsMember(s) && (!f.Family.Has(lang.CasePrivacy) || d.Flags.Has(facts.Exported)) {
		for _, related := range g.relatives(g.OwnerType(s), t) {
			consider(t.inType[related], own)
		}
		if d.Kind != facts.KindConstructor {
			consider(t.anywhere, own)
		}
	}
	if !g.IsMember(s) && f.Decls[d.Parent].Kind == facts.KindModule {
		consider(t.inType[g.TypeAt(f.Symbol(d.Parent))], own)
	}
	if owner := g.OwnerType(s); d.Kind == facts.KindConstructor && owner != nil {
		// Whatever finds a type may call it.
		for _, made := range g.LineOfDescent(owner) {
			if g.Decl(made.Symbol).Kind.IsType() && slices.Contains(g.Constructors(made), s) {
				doubts = append(doubts, g.dynamicsReaching(made.Symbol, flags)...)
			}
		}
	}
	if constructor := f.Family.Constructor; d.Kind.IsType() && constructor != "" {
		// A lookup of a constructor is code that collects subtypes.
		for _, related := range g.relatives(g.TypeAt(s), t) {
			isOther := func(site dynamicSite) bool { return site.Prefix != constructor }
			consider(slices.DeleteFunc(slices.Clone(t.inType[related]), isOther), constructor)
		}
	}
	for _, site := range t.inModule {
		if !isWanted(site) {
			continue
		}
		if site.module.Status == lang.Unsure && site.Prefix+site.Suffix != "" && d.Parent == 0 && len(g.ComputedImporters(s.File)) > 0 {
			consider([]dynamicSite{site}, own)
		}
		for _, n := range g.IncomingOf(s).Names {
			isGlobal := site.module.Shared && site.module.Key == "" && !g.IsMember(s)
			if site.spells(n.Text) && (isGlobal && g.CanSee(site.from.File, s) || g.exposes(site.module, n, s)) {
				consider([]dynamicSite{site}, n.Text)
			}
		}
	}
	if flags != 0 {
		return doubts
	}
	return append(doubts, g.holderEscapes(s)...)
}

// crowdedClass is the number of members past which a lookup on the object itself points at none in particular.
const crowdedClass = 30

// weighLookup takes a lookup as pointed if it spells part of the name, or is known to search the place where s is declared.
func (g *Graph) weighLookup(site dynamicSite, s Symbol) Weight {
	switch {
	case site.Flags&facts.HandsOver != 0:
		return g.weighMember(s)
	case site.Prefix+site.Suffix != "":
		return Pointed
	case site.isBlind, site.Flags&facts.SkipsFunctions != 0 && site.from.File != s.File, g.isMethodOfClass(s) && !site.onSelf:
		return Remote
	case site.onSelf && g.isMethodOfClass(s) && len(g.Members(g.OwnerType(s).Symbol)) > crowdedClass:
		return Remote
	}
	return Pointed
}

// isMethodOfClass leaves out the functions in a table, which is there to be looked into.
func (g *Graph) isMethodOfClass(s Symbol) bool {
	owner := g.OwnerType(s)
	return owner != nil && g.Decl(s).Kind.IsFunction() && g.Decl(owner.Symbol).Kind != facts.KindObject
}

// weighMember weighs a doubt that holds for every member of a class that a framework is given.
func (g *Graph) weighMember(s Symbol) Weight {
	if !g.IsMember(s) {
		return Pointed
	}
	return weighAnyHook(subject{g, s})
}

var weighAnyHook = lang.ByHookName("")

// findsKind reports whether a lookup can find declarations of a kind.
func findsKind(flags facts.DynamicFlags, kind facts.Kind) bool {
	switch {
	case flags&facts.FindsValues != 0:
		return kind.HoldsValue()
	case flags&facts.FindsFunctions != 0:
		return kind.IsFunction()
	}
	return flags&facts.SkipsFunctions == 0 || !kind.IsFunction()
}

// visitorDispatches lists the lookups by a type's name that could find s. It costs nothing where none fits.
func (g *Graph) visitorDispatches(s Symbol) []Doubt {
	fits := func(site dynamicSite) bool { return site.spells(g.Name(s)) }
	if !g.IsMember(s) || !slices.ContainsFunc(g.dynamicTable(g.File(s.File).Family).byTypeName, fits) {
		return nil
	}
	return g.dynamicsReaching(s, facts.ByTypeName)
}

// lookupDoubts lists every lookup by a computed name that could find s.
func (g *Graph) lookupDoubts(s Symbol) []Doubt { return g.dynamicsReaching(s, 0) }

// relatives lists the searched types whose instances may have t's members.
func (g *Graph) relatives(t *resolve.Type, table *dynamicTable) []*resolve.Type {
	if t == nil || len(table.inType) == 0 {
		return nil
	}
	searched, known := table.searchedAs[t]
	if !known {
		searched = slices.DeleteFunc(slices.Clone(g.Relatives(t)), func(other *resolve.Type) bool { return table.inType[other] == nil })
		table.searchedAs[t] = searched
	}
	return searched
}

// exposes reports whether a module has s under a name.
func (g *Graph) exposes(m *resolve.Module, n *resolve.Name, s Symbol) bool {
	for _, t := range g.ModuleMember(m, n, facts.WantAny).Targets {
		if t.Symbol == s {
			return true
		}
	}
	return false
}

// ComputedLookups counts the lookups by a computed name that could find s. It loads every file that has one.
func (g *Graph) ComputedLookups(s Symbol) int { return len(g.lookupDoubts(s)) }
