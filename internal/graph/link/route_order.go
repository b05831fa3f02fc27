package link

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// turn says when a route is tried, in a framework that takes the first one that fits.
type turn struct {
	// root is the outermost router. steps are the mounts that lead from there to the route, and last its own registration.
	root  *router
	steps []step
	// isConstrained says that it may refuse a request that fits its path.
	isConstrained bool
}

// step is one call that adds to a router.
type step struct {
	call resolve.Origin
	// Of two steps within the same code, that with the lower rank is taken first.
	within Symbol
	rank   int
	// needsList says that the call has no effect but through the list that holds its result: path("pots/", view).
	needsList bool
}

// turnOf returns the turn that one call adds. A regular expression is read too loosely to tell what it refuses.
func (r *routing) turnOf(fw *framework.Framework, row framework.Call, c tableCall, isRegex bool) turn {
	if !fw.Order.TakesFirst {
		return turn{isConstrained: true}
	}
	own := step{call: c.Origin, within: c.owner, rank: c.line, needsList: row.Form == framework.Function}
	if c.isMark {
		own.within = r.Parent(c.owner)
	}
	return turn{steps: []step{own}, isConstrained: isRegex || r.hasConstraint(fw, row, c)}
}

func (r *routing) hasConstraint(fw *framework.Framework, row framework.Call, c tableCall) bool {
	names := fw.Order.Constraints
	if names == "" {
		return false
	}
	for range r.callsOf(r.family, fw, framework.Call{Form: row.Form, Names: fw.Order.GlobalConstraints}, nil) {
		return true
	}
	first, _ := operandOf(c.Origin, 1, "")
	option, isGiven := r.argument(c, framework.Arg{At: 1, Field: names})
	return isGiven && option != first || relatedCall(c, names).File != nil
}

func (t turn) then(inner turn) turn {
	return turn{t.root, slices.Concat(t.steps, inner.steps), t.isConstrained || inner.isConstrained}
}

// precedes reports whether one turn is known to come before another.
func (t turn) precedes(other turn) bool {
	for i := 0; t.root == other.root && i < min(len(t.steps), len(other.steps)); i++ {
		if x, y := t.steps[i], other.steps[i]; x != y {
			return x.within == y.within && x.rank < y.rank && (!x.needsList || shareList(x.call, y.call))
		}
	}
	return false
}

func shareList(a, b resolve.Origin) bool {
	for id, e := range a.File.Exprs {
		if e.Op != facts.OpItems && e.Op != facts.OpTuple {
			continue
		}
		items := resolve.Origin{File: a.File, Expr: facts.ExprID(id)}.Operands()
		holds := func(call resolve.Origin) bool {
			return slices.ContainsFunc(items, func(item facts.Operand) bool { return item.Expr == call.Expr })
		}
		if holds(a) && holds(b) {
			return true
		}
	}
	return false
}

// mayPassOn reports whether a handler can leave a request to the routes after it, as with Express's next().
func (r *routing) mayPassOn(reg registration) bool {
	next := reg.framework.Order.NextParameter
	takesNext := func(handler Symbol) bool { return r.hasParameter(handler, next) }
	isPlain := reg.handlers != nil && !reg.isFactory && !reg.isInline && reg.class == nil
	return next > 0 && (!isPlain || slices.ContainsFunc(reg.handlers, takesNext))
}

// hasParameter counts from 1. It leaves out the nameless rest that ends the list of a function which takes any number of arguments.
func (g *Graph) hasParameter(function Symbol, position int) bool {
	params := g.File(function.File).Operands(g.Decl(function).Params)
	return len(params) > position || len(params) == position && params[position-1].Name != 0
}

// getsBefore reports whether a route is sure to get a request before another does.
func (first routeFit) getsBefore(other routeFit, r request) bool {
	takesMethod := first.Method == "" || first.Method == r.method
	// The same path twice is most likely the two arms of a condition.
	isTwin := first.Pattern.Text == other.Pattern.Text
	return takesMethod && first.fit.Sure() && !first.turn.isConstrained && !isTwin && first.turn.precedes(other.turn)
}

// inTurn drops the routes that a request never gets to, since an earlier one answers it.
func inTurn(r request, routes []routeFit) []routeFit {
	return slices.DeleteFunc(slices.Clone(routes), func(route routeFit) bool {
		return slices.ContainsFunc(routes, func(first routeFit) bool { return !first.mayPassOn && first.getsBefore(route, r) })
	})
}
