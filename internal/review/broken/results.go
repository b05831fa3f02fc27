package broken

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/review/diff"
)

// disturbedByResults lists the calls of a function that returns another number of values than it did, with or without a new
// signature, and the calls beside them that may be passed those values.
func (c *Checker) disturbedByResults(change *diff.Change) (refs []graph.Reference) {
	base, head := change.Base, change.Head
	if base == nil || head == nil || !head.Decl.Kind.IsFunction() {
		return nil
	}
	if slices.Equal(tupleSizes(c.base.Facts(base.Side.Index), base.Decl.Value), tupleSizes(c.head.Facts(head.Side.Index), head.Decl.Value)) {
		return nil
	}
	c.alterations[head.Ref] = change
	for _, call := range c.head.NamesBoundTo(head.Ref) {
		refs = append(refs, c.head.NamesIn(call.From.File, func(line int) bool { return line == call.Line })...)
	}
	return slices.DeleteFunc(refs, func(ref graph.Reference) bool {
		return ref.Cause != answer.ResultMisfit && ref.Cause != answer.CallMisfit
	})
}

// tupleSizes gives the size of each tuple that a result is written as.
func tupleSizes(f *facts.File, result facts.ExprID) (sizes []uint32) {
	alternatives := []facts.Operand{{Expr: result}}
	if e := &f.Exprs[result]; e.Op == facts.OpUnion {
		alternatives = f.Operands(e.List)
	}
	for _, alternative := range alternatives {
		if e := &f.Exprs[alternative.Expr]; e.Op == facts.OpTuple {
			sizes = append(sizes, e.List.Len)
		}
	}
	return sizes
}
