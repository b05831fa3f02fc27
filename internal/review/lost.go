package review

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/query"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// lostTests finds the functions that tests called at base, directly or not, and that none
// can reach at head. Only a name that some changed symbol stopped mentioning can start that.
func (a *analysis) lostTests() []result.LostTest {
	var lost []result.LostTest
	askBase := query.New(a.base)
	names, queued := a.droppedNames(), map[string]bool{}
	for next := 0; next < len(names); next++ {
		if queued[names[next]] {
			continue
		}
		queued[names[next]] = true
		for _, s := range a.functionsNamed(names[next]) {
			before, existed := a.diff.SymbolAtBase(s)
			if !existed || !a.ask.Tests(s, 1).IsAbsent() {
				continue
			}
			tests := askBase.Tests(before, 1)
			if status := result.TestStatus(query.TestStatus(tests)); status == result.Direct || status == result.Indirect {
				lost = append(lost, result.LostTest{Symbol: a.head.Describe(s), PreviousTest: tests.Results()[0].ID})
				names = append(names, a.namesCalledBy(s)...)
			}
		}
	}
	return lost
}

// functionsNamed returns the product functions that a call of the name may run.
func (a *analysis) functionsNamed(name string) []graph.Symbol {
	var functions []graph.Symbol
	for _, s := range a.head.Named(name) {
		if a.head.IsTestCode(s) || a.head.Tree().Files[s.File].Generated {
			continue
		}
		switch decl := a.head.Decl(s); {
		case decl.Kind.IsFunction() && !decl.Flags.Has(facts.Abstract):
			functions = append(functions, s)
		case decl.Kind.IsType():
			functions = append(functions, slices.DeleteFunc(slices.Clone(a.head.Members(s)), func(member graph.Symbol) bool {
				return a.head.Decl(member).Kind != facts.KindConstructor
			})...)
		}
	}
	return functions
}

// droppedNames returns the names that a changed symbol calls less often than it did.
func (a *analysis) droppedNames() []string {
	type call struct {
		caller *change
		name   string
	}
	changes := map[*diff.Symbol]*change{}
	for _, c := range a.changes {
		if c.Base != nil {
			changes[c.Base], changes[c.Head] = c, c
		}
	}
	balance := map[call]int{}
	count := func(side *diff.Side, step int) {
		if len(side.Symbols()) == 0 {
			return
		}
		file := side.Graph.Facts(side.Index)
		for _, site := range file.Sites {
			if c := changes[side.Holder(site.Owner)]; c != nil && site.Use == facts.UseCall {
				balance[call{c, file.Name(site.Name)}] += step
			}
		}
	}
	for _, f := range a.files {
		count(f.Base, 1)
		count(f.Head, -1)
	}
	var names []string
	for call, surplus := range balance {
		// A test that is renamed to a helper still makes its calls, and nothing runs them.
		stoppedRunning := call.caller.Head != nil && a.base.IsTest(call.caller.Base.Ref) && !a.head.IsTest(call.caller.Head.Ref)
		if surplus > 0 || stoppedRunning {
			names = append(names, call.name)
		}
	}
	slices.Sort(names)
	return names
}

func (a *analysis) namesCalledBy(s graph.Symbol) []string {
	var names []string
	file := a.head.Facts(int(s.File))
	span := a.head.Decl(s).Span
	for _, site := range file.Sites {
		if site.Use == facts.UseCall && site.Line >= span.Line && site.Line <= span.EndLine {
			names = append(names, file.Name(site.Name))
		}
	}
	return names
}
