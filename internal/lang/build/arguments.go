package build

import "github.com/zeroproof/zeroproof/internal/facts"

// ArgumentOf returns an argument of a call that has been read, or 0 if it has none at that position.
func (b *Builder) ArgumentOf(call facts.ExprID, position int) facts.ExprID {
	if e := &b.exprs[call]; e.Op == facts.OpCall && position < int(e.List.Len) {
		return b.operands[int(e.List.Start)+position].Expr
	}
	return 0
}

// Takes records how many values the code around a call takes from it: two in `a, b = f()`. It ignores anything but a call.
func (b *Builder) Takes(call facts.ExprID, count int) {
	if e := &b.exprs[call]; e.Op == facts.OpCall {
		e.N = uint32(count)
	}
}
