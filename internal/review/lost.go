package review

import (
	"cmp"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/query"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// lostTests finds the functions that tests reached through direct calls at base, and that
// none can reach at head. It starts from the calls that the change took out.
func (a *analysis) lostTests() []result.LostTest {
	var lost []result.LostTest
	askBase := query.New(a.base)
	suspects, seen := a.droppedCallees(), map[graph.Symbol]bool{}
	testOf := map[graph.Symbol]string{}
	for next := 0; next < len(suspects); next++ {
		before := suspects[next]
		now, exists := a.diff.SymbolAtHead(before)
		if seen[before] || !exists {
			continue
		}
		seen[before] = true
		if a.head.Tree().Files[now.File].Generated ||
			!a.head.IsTestCode(now) && !result.TestStatus(a.ask.Reach([]graph.Symbol{now}).Status()).IsGap() {
			continue
		}
		if !a.head.IsTestCode(now) {
			if testOf[before] == "" {
				reach := askBase.Reach([]graph.Symbol{before})
				if status := result.TestStatus(reach.Status()); status != result.Direct && status != result.Indirect {
					continue
				}
				testOf[before] = reach.FirstTests(1).Results()[0].ID
			}
			lost = append(lost, result.LostTest{Symbol: a.head.Describe(now), PreviousTest: testOf[before]})
		}
		for _, callee := range a.calledAtBase(before) {
			// What tested the caller tested this too, which saves a walk for each link of a chain.
			suspects, testOf[callee] = append(suspects, callee), cmp.Or(testOf[callee], testOf[before])
		}
	}
	return lost
}

func (a *analysis) calledAtBase(caller graph.Symbol) []graph.Symbol {
	var functions []graph.Symbol
	for _, callee := range a.base.Outgoing(caller).Callees {
		if decl := a.base.Decl(callee.To); callee.Link == answer.Direct && decl.Kind.IsFunction() && !decl.Flags.Has(facts.Abstract) {
			functions = append(functions, callee.To)
		}
	}
	return functions
}

// droppedCallees returns the functions of the base that a changed symbol calls less often than it did.
func (a *analysis) droppedCallees() []graph.Symbol {
	calls := map[*diff.Symbol]map[string]int{}
	for _, f := range a.files {
		for _, side := range f.Sides() {
			countCalls(side, calls)
		}
	}
	var dropped []graph.Symbol
	for _, c := range a.changes {
		// A test that is renamed to a helper still makes its calls, and nothing runs them.
		stillRuns := c.Head != nil && (c.Base == nil || !a.base.IsTest(c.Base.Ref) || a.head.IsTest(c.Head.Ref))
		isDropped := func(name string) bool { return !stillRuns || calls[c.Base][name] > calls[c.Head][name] }
		for name := range calls[c.Base] {
			if isDropped(name) {
				dropped = append(dropped, slices.DeleteFunc(a.calledAtBase(c.Base.Ref), func(callee graph.Symbol) bool {
					// A constructor, or a function under an alias, is not called by its own name.
					name := a.base.Name(callee)
					return calls[c.Base][name] > 0 && !isDropped(name)
				})...)
				break
			}
		}
	}
	return dropped
}

// countCalls records how often each symbol of a file calls each name.
func countCalls(side *diff.Side, calls map[*diff.Symbol]map[string]int) {
	if len(side.Symbols()) == 0 {
		return
	}
	file := side.Graph.Facts(side.Index)
	for _, site := range file.Sites {
		if caller := side.Holder(site.Owner); site.Use == facts.UseCall && !caller.Unchanged() {
			if calls[caller] == nil {
				calls[caller] = map[string]int{}
			}
			calls[caller][file.Name(site.Name)]++
		}
	}
}
