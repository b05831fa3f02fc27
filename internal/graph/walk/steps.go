package walk

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/doubt"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Tier says how sure a step is. A path is as sure as its weakest step.
type Tier uint8

// The tiers, surest first.
const (
	// TierDirect is a call bound by scope, import or type.
	TierDirect Tier = iota
	// TierDispatch is a call through an interface or an override.
	TierDispatch
	// TierGuess is a call whose target was guessed, by its name or among overloads.
	TierGuess
	// TierReference is a use as a value, a variable's initialiser, or a request for a route.
	TierReference
	// TierImplicit is the loading of a file, or a use that the language makes unasked.
	TierImplicit
	// TierDoubt is an open site, which may mean something else altogether.
	TierDoubt
	tierCount
)

// stop is what the walks have worked out about one symbol.
type stop struct {
	steps    [tierCount][]*stepList
	stepsSet [tierCount]bool
	// walk is the stamp of the last walk that visited it.
	walk uint32
}

// stepList is the code that can lead to a symbol. One list may serve many symbols.
type stepList struct {
	from []Step
	// explain says why for each of from, in TierDoubt.
	explain func(i int) doubt.Doubt
	// crossed is the walk and tier that last took the list.
	crossed uint32
}

func (l *stepList) add(from ...Symbol) *stepList { return l.addBy(ByRunning, from...) }

// addMention adds the code whose running evaluates a mention, and returns how many steps that made.
// A class's body runs with the code around it.
func (g *Graph) addMention(l *stepList, m link.Mention) int {
	before := len(l.from)
	if owner := (Symbol{File: m.From.File, Decl: m.Site.Owner}); g.IsProgram(owner) {
		m.From = owner
	}
	step := Step{From: m.From, Line: m.Site.Line, Guard: m.Site.Guard, Way: ByMention, Use: m.Use}
	if before == 0 || !l.from[before-1].isLike(step) {
		l.from = append(l.from, step)
		if g.Decl(m.From).Kind.HasMembers() && m.Use != facts.UseInherit && m.Use != facts.UseType {
			step.From = g.RunsAround(m.From)
			l.from = append(l.from, step)
		}
	}
	return len(l.from) - before
}

// stepsTo returns the code one step before s, in one tier.
func (g *Graph) stepsTo(s Symbol, tier Tier) []*stepList {
	n := g.stops.At(s)
	if !n.stepsSet[tier] {
		n.stepsSet[tier] = true
		if g.FamilyOf[s.File] == nil {
			n.steps[tier] = g.unreadSteps(s, tier)
			return n.steps[tier]
		}
		var lists []*stepList
		if program, found := g.programAround(s); g.IsDeclaredTest(s) {
			lists = g.testSteps(s, tier)
		} else if found {
			lists = g.programSteps(s, program, tier)
		} else {
			lists = g.findSteps(s, tier)
		}
		lists = append(lists, g.servedSteps(s, tier)...)
		n.steps[tier] = slices.DeleteFunc(lists, func(l *stepList) bool { return len(l.from) == 0 })
	}
	return n.steps[tier]
}

func (g *Graph) findSteps(s Symbol, tier Tier) []*stepList {
	if s.Decl == 0 {
		return g.fileSteps(s.File, tier)
	}
	if g.IsProgram(s) {
		return nil // Importing its file does not run it.
	}
	d := g.Decl(s)
	if d.Kind.HoldsValue() && d.Kind != facts.KindField && g.File(s.File).Family.Has(lang.ImportsRun) || d.Kind == facts.KindField {
		// Only its initialiser runs, and not because of who reads it.
		loading := TierReference
		if d.Parent == 0 && g.IsTestCode(s) {
			loading = TierDirect
		}
		if tier != loading {
			return nil
		}
		return []*stepList{new(stepList).add(g.loaders(s)...)}
	}
	return g.useSteps(s, tier)
}

// loaders lists the code whose running evaluates a variable's or a field's initialiser.
func (g *Graph) loaders(s Symbol) []Symbol {
	return resolve.AppendNew([]Symbol{g.RunsAround(s)}, g.Parent(s))
}

func (g *Graph) useSteps(s Symbol, tier Tier) []*stepList {
	var lists []*stepList
	take := func(groups []*link.Mentions, dispatched bool) {
		for _, group := range groups {
			lists = append(lists, g.sharedSteps(group, tier, dispatched))
		}
	}
	if tier == TierDirect {
		take(g.IncomingOf(s).Bound, false)
		return lists
	}
	in := g.AllIncoming(s)
	take(in.Bound, false)
	take(in.Dispatched, true)
	own := &stepList{}
	switch tier {
	case TierGuess:
		for group := range g.GuessedCalls(s) {
			lists = append(lists, g.openSteps(group, tier))
		}
	case TierReference:
		g.addRequests(own, s)
		if g.Decl(s).Flags.Has(facts.Escapes) {
			own.addBy(ByEscape, g.RunsAround(s))
		}
	case TierImplicit:
		g.Leads(s, doubt.AsPath, own.addLead)
		if d := g.Decl(s); d.Kind.HoldsValue() {
			own.add(g.loaders(s)...)
		}
	case TierDoubt:
		return append(lists, g.doubtSteps(s)...)
	default:
	}
	return append(lists, own)
}

// sharedSteps picks the mentions of one tier out of a group that is bound or dispatched.
func (g *Graph) sharedSteps(group *link.Mentions, tier Tier, dispatched bool) *stepList {
	return g.groupSteps(group, tier, func(m link.Mention) bool {
		own, runs := g.tierOf(m, dispatched)
		return runs && own == tier
	})
}

// openSteps takes a whole group of open mentions, as guesses or as doubts.
func (g *Graph) openSteps(group *link.Mentions, tier Tier) *stepList {
	return g.groupSteps(group, tier, func(link.Mention) bool { return true })
}

// groupSteps makes one list for all the symbols that share a group.
func (g *Graph) groupSteps(group *link.Mentions, tier Tier, takes func(link.Mention) bool) *stepList {
	key := groupKey{group, tier}
	if list := g.shared[key]; list != nil {
		return list
	}
	list := &stepList{}
	var behind []link.Mention
	for _, m := range group.List {
		if takes(m) {
			for range g.addMention(list, m) {
				if tier == TierDoubt {
					behind = append(behind, m)
				}
			}
		}
	}
	if tier == TierDoubt {
		list.explain = func(i int) doubt.Doubt { return g.MentionDoubt(behind[i]) }
	}
	g.shared[key] = list
	return list
}

type groupKey struct {
	group *link.Mentions
	tier  Tier
}

func (g *Graph) tierOf(m link.Mention, dispatched bool) (tier Tier, runs bool) {
	switch m.Use {
	case facts.UseCall:
		switch {
		case m.Weak:
			return TierGuess, true
		case dispatched:
			return TierDispatch, true
		case m.From.Decl != 0 && g.Decl(m.From).Kind.HasMembers():
			return TierReference, true
		}
		return TierDirect, true
	case facts.UseText:
		return TierDoubt, true
	case facts.UseImport, facts.UseUnread:
		return 0, false
	case facts.UseType:
		// A value brings the types of its fields to life. A signature seldom does, but can: by converting a constant, or by injection.
		kind := g.Decl(m.From).Kind
		if kind == facts.KindField || kind.IsType() || kind.HoldsValue() && !g.File(m.From.File).Family.Has(lang.Untyped) {
			return TierReference, true
		}
		return TierDoubt, true
	default:
		return TierReference, true
	}
}

func (g *Graph) doubtSteps(s Symbol) (lists []*stepList) {
	var doubts []*doubt.Doubt
	own := &stepList{explain: func(i int) doubt.Doubt { return *doubts[i] }}
	g.Leads(s, doubt.AsDoubt, func(lead doubt.Lead) {
		if lead.Open != nil {
			lists = append(lists, g.openSteps(lead.Open, TierDoubt))
		} else {
			doubts = append(doubts, lead.Doubt)
			own.addLead(lead)
		}
	})
	return append(lists, own)
}

// unreadSteps lists what leads to a file that is not read as code, such as the code that renders a template.
func (g *Graph) unreadSteps(s Symbol, tier Tier) []*stepList {
	if tier != TierImplicit {
		return nil
	}
	list := &stepList{}
	g.Leads(s, doubt.AsPath, list.addLead)
	return []*stepList{list}
}

// fileSteps lists what makes a file's top level run.
func (g *Graph) fileSteps(index int32, tier Tier) []*stepList {
	list, fam := &stepList{}, g.FamilyOf[index]
	if tier == TierImplicit {
		g.Leads(Symbol{File: index}, doubt.AsPath, list.addLead)
	}
	switch {
	case tier == TierDoubt:
		return g.doubtSteps(Symbol{File: index})
	case tier == TierDirect && g.Summary(index).Has&facts.HasEntries != 0:
		for _, entry := range g.File(index).Entries {
			if program := (Symbol{File: index, Decl: entry.Owner}); g.IsProgram(program) {
				list.add(program)
			}
		}
	case tier != TierImplicit:
	case !fam.Has(lang.ImportsRun):
		list.add(g.Symbols(int(index))...)
	default:
		if fam.Has(lang.UsesAreImports) {
			list.add(g.Symbols(int(index))...)
		}
		g.addRequests(list, Symbol{File: index})
		for _, site := range g.Importers(int(index)) {
			if site.Runs {
				list.from = append(list.from, Step{From: Symbol{File: int32(site.File)}, Line: uint32(site.Line)})
			}
		}
		if home := fam.SpaceOf[index]; home != nil && home.Key != "" && !fam.Has(lang.UsesAreImports) {
			for _, mate := range home.Indexed {
				list.add(Symbol{File: mate})
			}
		}
	}
	return []*stepList{list}
}
