package review

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/config"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// productSeeds are the changed symbols that the shipped program can run.
func (a *analysis) productSeeds() []graph.Symbol {
	var seeds []graph.Symbol
	for _, c := range a.changes {
		if c.Head != nil && c.out.Role != result.TestCode {
			seeds = append(seeds, c.Head.Ref)
		}
	}
	return seeds
}

func (a *analysis) addConfiguredEntries() {
	for i, file := range a.head.Tree().Files {
		if !slices.ContainsFunc(a.settings.EntryPoints, func(s config.Selector) bool { return s.Files.Match(file.Path) }) {
			continue
		}
		for _, s := range a.head.Symbols(i) {
			name, decl := a.head.QualifiedName(s), a.head.Decl(s)
			if decl.Kind.IsFunction() && !decl.Flags.Has(facts.Local) && a.settings.EntryPoints.Match(file.Path, name) {
				a.head.AddEntry(s, name)
			}
		}
	}
}

func (a *analysis) findFlows() {
	if seeds := a.productSeeds(); len(seeds) > 0 {
		a.reach = a.ask.ReachExactly(seeds)
		a.reach.Edited = map[graph.Symbol][]int{}
		for _, c := range a.changes {
			if c.Head != nil && a.head.HasInlineHandlers(c.Head.Ref) {
				a.reach.Edited[c.Head.Ref] = editedLines(c.Head)
			}
		}
		a.flows = a.reach.Flows(0)
	}
}

func editedLines(s *diff.Symbol) (lines []int) {
	for _, span := range s.ChangedLines() {
		for line := span.Start; line <= span.End; line++ {
			lines = append(lines, line)
		}
	}
	return lines
}

// endOf returns the id of the changed symbol that a path leads to.
func endOf(r answer.Result) string {
	if len(r.Via) == 0 {
		return r.ID
	}
	return r.Via[len(r.Via)-1]
}

// listFlows needs the changes to be ranked.
func (a *analysis) listFlows() answer.Answer[answer.Result] {
	rank := make(map[string]int, len(a.changes))
	for i, c := range slices.Backward(a.changes) {
		rank[c.out.ID] = i
	}
	flows := slices.Clone(a.flows.Results())
	slices.SortStableFunc(flows, func(x, y answer.Result) int { return rank[endOf(x)] - rank[endOf(y)] })
	return answer.Of(flows, func() answer.Why {
		why, _ := a.flows.Why()
		if a.reach == nil {
			why = a.ask.Absent("head has no changed product code for an entry point to reach")
		}
		return a.unlessUnread(answer.First(why, a.whyUnbroken(a.removals())))
	})
}

func (a *analysis) removals() []*change {
	return slices.DeleteFunc(a.scored(), func(c *change) bool { return c.Head != nil })
}
