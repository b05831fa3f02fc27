package review

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/query"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// testSeeds are what else makes a test worth running: changed test code, code that is broken, the tests of a route that went,
// the members of a changed type, a type that lost a member and so may inherit another,
// and the importers of a library whose version changed.
func (a *analysis) testSeeds() []graph.Symbol {
	seeds := a.formerRequesters()
	for _, c := range a.changes {
		switch {
		case c.Head != nil && c.Head.Decl.Kind.HasMembers():
			seeds = append(append(seeds, c.Head.Ref), a.head.Members(c.Head.Ref)...)
		case c.Head != nil && c.out.Role == result.TestCode:
			seeds = append(seeds, c.Head.Ref)
		case c.Head == nil && !c.Base.IsFile() && c.Base.Parent.Partner != nil && c.Base.Parent.Decl.Kind.HasMembers():
			seeds = append(seeds, c.Base.Parent.Partner.Ref)
		}
	}
	seeds = append(seeds, a.templateSeeds()...)
	for _, b := range slices.Concat(a.checked.Breaks, a.checked.Suspects) {
		seeds = append(seeds, b.User)
	}
	for _, dependency := range a.out.Dependencies.Results() {
		for _, importer := range dependency.Importers.Results() {
			file, _ := a.head.Tree().Index(importer.Path)
			seeds = append(append(seeds, graph.Symbol{File: int32(file)}), a.head.Symbols(file)...)
		}
	}
	return seeds
}

// formerlyServed finds the tests that relied at base on what the change took away. Nothing at head need lead to them.
// The reach is the walk that found them in the base, or nil.
func (a *analysis) formerlyServed() (tests []graph.Symbol, reach *query.Reach) {
	lost := a.stoppedServing()
	if len(lost) == 0 {
		return nil, nil
	}
	reach = query.New(a.base).ReachExactly(lost)
	for _, before := range reach.Served() {
		if now, exists := a.diff.SymbolAtHead(before); exists {
			tests = append(tests, now)
		}
	}
	return tests, reach
}

func (a *analysis) stoppedServing() (lost []graph.Symbol) {
	for _, c := range a.changes {
		if c.Base != nil && a.mayStopServing(c) {
			lost = append(lost, c.Base.Ref)
		}
	}
	return lost
}

// whyOthersRelied says why tests beyond those of formerlyServed may have relied on what is gone.
func (a *analysis) whyOthersRelied(reachAtBase *query.Reach) answer.Why {
	if reachAtBase != nil {
		if _, why := reachAtBase.Selection(); why.Reason() != answer.Absent {
			return why
		}
	}
	return a.ask.Absent("no test relied on what the change took away")
}

// mayStopServing reports whether a change can keep code from running for tests that never named it.
func (a *analysis) mayStopServing(c *change) bool {
	before, isGone := c.Base.Ref, c.Head == nil || c.Relocated() || c.Kind == result.Renamed
	switch {
	case c.Base.Decl.Flags.Has(facts.Initializer):
		return isGone
	case !a.base.IsTestCode(before):
		return isGone && len(a.base.Preloads(before.File)) > 0
	case a.base.IsDeclaredTest(before):
		return false
	}
	// An edit can be enough: autouse=True is dropped, a base is replaced, or a plug-in is no longer loaded.
	return isGone || !c.Base.Decl.Kind.IsFunction() || c.Base.Decl.Flags.Has(facts.Test|facts.Injectable)
}

func (a *analysis) listAffectedTests() {
	reach, files := a.reach, &a.out.AffectedTestFiles
	served, reachAtBase := a.formerlyServed()
	if extra := append(a.testSeeds(), served...); len(extra) > 0 {
		reach = a.ask.ReachExactly(append(a.productSeeds(), extra...))
	}
	tests := answer.Empty[answer.Result](a.ask.Absent("head has no changed code for a test to reach"))
	var selected []string
	var atBase, atHead answer.Why
	awaitBase := graph.Meanwhile(func() { atBase = a.whyOthersRelied(reachAtBase) })
	if reach != nil {
		tests = reach.Tests(a.limit)
		selected, atHead = reach.Selection()
	}
	awaitBase()
	files.Paths = append([]string{}, selected...)
	doubt := answer.First(a.whyUnbroken(a.removals()), atBase, a.doubtFromOtherFiles())
	if reach != nil {
		doubt = answer.First(atHead, doubt)
	}
	if doubt = a.unlessUnread(doubt); doubt.Reason() != answer.Absent {
		files.Incomplete, files.LikelyComplete = doubt.Confidence(), doubt.SaysNone()
	}
	if why, empty := tests.Why(); empty {
		why = a.unlessUnread(answer.First(why, doubt))
		if files.LikelyComplete && len(files.Paths) == 0 {
			why = why.Leaning(answer.LikelyNone)
		}
		tests = answer.Empty[answer.Result](why)
	}
	a.out.AffectedTests = tests
}
