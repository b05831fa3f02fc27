package check

import (
	"fmt"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// checkResults finds a call that gives another number of values than the code around it takes.
func (g *Graph) checkResults(ref *Reference, f *resolve.File, site *facts.Site, r *link.Resolved) {
	_, call := f.Mentioned(site)
	if call == nil || call.N == 0 || r.Gaps != 0 || !g.isPlainCall(r, f.Family) {
		return
	}
	standing := Broken
	var counts []int
	if f.Family.Closed&lang.ClosedResults != 0 {
		counts = g.declaredResults(r.Binding)
	} else {
		standing, counts = Suspect, tupleSizes(g.Eval(f, site.Expr))
	}
	if len(counts) > 0 && !slices.Contains(counts, int(call.N)) {
		callee := g.QualifiedName(r.Binding.Targets[0].Symbol)
		problem := fmt.Sprintf("takes %s from %s, which returns %s", values(int(call.N)), callee, values(counts[0]))
		ref.fail(standing, answer.ResultMisfit, problem)
	}
}

// declaredResults counts the results of each function that a name may mean. It is empty if the name may mean anything else.
func (g *Graph) declaredResults(b *resolve.Binding) (counts []int) {
	for _, t := range b.Targets {
		if !g.Decl(t.Symbol).Kind.IsFunction() || g.File(t.Symbol.File).IsPrelude() || b.Rest != nil {
			return nil
		}
		counts = append(counts, g.resultCount(t.Symbol))
	}
	return counts
}

func (g *Graph) resultCount(function Symbol) int {
	switch result := &g.File(function.File).Exprs[g.Decl(function).Value]; result.Op {
	case facts.OpNothing:
		return 0
	case facts.OpTuple:
		return int(result.List.Len)
	}
	return 1
}

// tupleSizes is empty unless the value is always a tuple.
func tupleSizes(v *resolve.Value) (sizes []int) {
	for _, part := range v.Parts() {
		if part.TupleSize() == 0 {
			return nil
		}
		sizes = append(sizes, part.TupleSize())
	}
	return sizes
}

// checkPassedResults covers a call whose arguments are all the results of another: report(measure()).
func (g *Graph) checkPassedResults(ref *Reference, f *resolve.File, site *facts.Site, r *link.Resolved) {
	_, call := f.Mentioned(site)
	if call == nil || call.List.Len != 1 || f.Family.Closed&lang.ClosedResults == 0 {
		return
	}
	inner := &f.Exprs[f.Operands(call.List)[0].Expr]
	if inner.Op != facts.OpCall || inner.N != 0 || r.Gaps != 0 || len(g.declaredResults(r.Binding)) == 0 || !g.isPlainCall(r, f.Family) {
		return
	}
	counts := g.declaredResults(g.Bind(f, inner.X))
	callee := r.Binding.Targets[0].Symbol
	fits := func(count int) bool {
		return count > 0 && g.anyTakes(r, resolve.Arguments{File: f, List: make([]facts.Operand, count)}, g.NameOf(callee))
	}
	if len(counts) > 0 && !slices.ContainsFunc(counts, fits) {
		ref.fail(Broken, answer.CallMisfit, g.wordMisfit(callee, resolve.Arguments{}))
	}
}

func values(count int) string {
	switch count {
	case 0:
		return "no value"
	case 1:
		return "one value"
	}
	return fmt.Sprintf("%d values", count)
}
