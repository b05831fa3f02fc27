package query

import (
	"fmt"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// searchOn is how many more symbols are visited for a doubt that tells more, once a remote one has been found.
const searchOn = 300

// doubtSearch keeps the first doubts that are not remote, or else the first remote ones.
type doubtSearch struct {
	doubts []graph.Doubt
	// spent counts the visits since some were found.
	spent int
}

func (s *doubtSearch) offer(doubts []graph.Doubt) {
	if len(doubts) > 0 && (s.doubts == nil || AllRemote(s.doubts) && !AllRemote(doubts)) {
		s.doubts = doubts
	}
}

// goesOn counts a visit, and says whether another is worth it.
func (s *doubtSearch) goesOn() bool {
	if s.doubts == nil {
		return true
	}
	s.spent++
	return s.spent < searchOn && AllRemote(s.doubts)
}

// testDoubts finds a test that only open sites lead to, or else a use that cannot be traced at all. It prefers what tells most.
// With forSelection, any one doubt will do, and only the files of the tests matter.
func (r *Reach) testDoubts(forSelection bool) []graph.Doubt {
	g := r.e.g
	var found doubtSearch
	var helper *graph.Visit
	selected := map[int32]bool{}
	isEnough := func() bool { return forSelection && found.doubts != nil || !found.goesOn() }
	r.each(graph.TierDoubt, func(v graph.Visit) bool {
		if forSelection && v.Tier < graph.TierDoubt && g.IsTestCode(v.Symbol) {
			selected[v.Symbol.File] = true
		}
		if v.Tier == graph.TierDoubt && !selected[v.Symbol.File] && g.IsTest(v.Symbol) {
			found.offer(r.weighedByPath(v, r.doubtOn(v)))
		} else if helper == nil && v.Distance > 0 && g.IsTestCode(v.Symbol) {
			helper = &v
		}
		return !isEnough()
	})
	spawns := g.TestsSpawn()
	found.spent = 0
	r.each(graph.TierDoubt, func(v graph.Visit) bool {
		if (forSelection || v.Distance > 0) && isEnough() {
			return false
		}
		doubts := r.untraced(v.Symbol, spawns)
		if len(doubts) == 0 && forSelection && g.IsStray(v.Symbol) {
			found.offer([]graph.Doubt{r.testCodeDoubt(v.Symbol, "no known test uses %s, so a runner may find it in another way")})
		} else if v.Distance == 0 {
			found.doubts = append(found.doubts, r.about(v, doubts)...)
		} else if len(doubts) > 0 {
			found.offer(r.weighedByPath(v, r.about(v, doubts)))
		}
		return true
	})
	switch {
	case found.doubts != nil && !forSelection && (r.startsAtRoute() || !slices.ContainsFunc(found.doubts, pointsSomewhere)):
		return append(r.unrequestedRoute(), found.doubts...)
	case found.doubts != nil || helper == nil || forSelection:
		return found.doubts
	case g.IsSkipped(helper.Symbol):
		return []graph.Doubt{r.testCodeDoubt(helper.Symbol, "only a test that is always skipped (%s) was found to reach it")}
	}
	return []graph.Doubt{r.testCodeDoubt(helper.Symbol, "test code (%s) may reach it, though no test was found that runs that code")}
}

func (r *Reach) startsAtRoute() bool {
	return len(r.starts) == 1 && slices.ContainsFunc(r.e.g.EntriesOf(r.starts[0]), isRoute)
}

func isRoute(entry graph.Entry) bool { return entry.Kind == facts.EntryRoute }

func pointsSomewhere(d graph.Doubt) bool { return d.Weight != graph.Remote && d.Evidence.Path != "" }

// weighedByPath makes doubts remote if the way to them is.
func (r *Reach) weighedByPath(v graph.Visit, doubts []graph.Doubt) []graph.Doubt {
	if r.walk.IsRemote(v) {
		for i := range doubts {
			doubts[i].Weight = graph.Remote
		}
	}
	return doubts
}

// unrequestedRoute names the nearest route that leads to the symbols.
// Where no doubt points anywhere, a test would come that way.
func (r *Reach) unrequestedRoute() (doubts []graph.Doubt) {
	g := r.e.g
	r.each(graph.TierReference, func(v graph.Visit) bool {
		for _, entry := range g.EntriesOf(v.Symbol) {
			if isRoute(entry) && doubts == nil {
				text := fmt.Sprintf("it serves %s; no test was found to request that, but one may build the address", entry.Label())
				place := answer.Evidence{Path: g.Path(entry.DeclaredAt), Line: int(entry.Line), Note: "its route"}
				doubts = r.about(v, []graph.Doubt{{Reason: answer.LanguageGap, Text: text, Evidence: place, Weight: graph.Expected, IsEntry: true}})
			}
		}
		return doubts == nil
	})
	return doubts
}

// untraced lists the ways in which tests that the walk cannot name may run s.
func (r *Reach) untraced(s graph.Symbol, spawns bool) []graph.Doubt {
	g := r.e.g
	switch {
	case g.Decl(s).Testing.Has(facts.GlobalHook) && g.IsTestCode(s):
		return []graph.Doubt{r.testCodeDoubt(s, "a runner calls %s for tests that do not name it")}
	case g.IsTest(s) || g.IsDeclaredTest(s):
		return nil
	}
	doubts := g.UntracedDoubts(s, spawns)
	if len(doubts) == 0 || !g.IsServing(s) {
		return doubts
	}
	// The framework that finds it is the runner, and the walk has followed that.
	return slices.DeleteFunc(doubts, func(d graph.Doubt) bool {
		isItsSetting := func(p lang.Preload) bool { return p.Settings != "" && p.Settings == d.Evidence.Path }
		return d.Reason == answer.LanguageGap || s.Decl == 0 && slices.ContainsFunc(g.Preloads(s.File), isItsSetting)
	})
}

func (r *Reach) testCodeDoubt(s graph.Symbol, format string) graph.Doubt {
	described := r.e.g.Describe(s)
	return graph.Doubt{
		Reason: answer.PossibleUse, Text: fmt.Sprintf(format, answer.Clip(described.Name, shownLength)),
		Evidence: answer.Evidence{Path: described.Path, Line: described.Line, Note: "test code"},
	}
}
