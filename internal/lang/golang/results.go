package golang

import "go/ast"

// anyCount is taken by a statement, which drops all results, and by a call that passes them on: f(g()).
const anyCount = 0

// takes notes that a list gives count values, which a call that stands alone in it must return. Any other call must return one.
func (x *extractor) takes(count int, list ...ast.Expr) {
	if len(list) != 1 {
		return
	}
	if call, ok := ast.Unparen(list[0]).(*ast.CallExpr); ok {
		x.taken[call] = count
	}
}

func (x *extractor) takenFrom(call *ast.CallExpr) int {
	count, isNoted := x.taken[call]
	if !isNoted {
		return 1
	}
	delete(x.taken, call)
	return count
}
