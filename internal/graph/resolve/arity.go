package resolve

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
)

// Arity counts the type parameters of a declaration.
func (g *Graph) Arity(s Symbol) int { return len(g.typeParams(s)) }

// keepArity narrows a binding to what takes the number of type arguments that is written: Box<int> is never Box.
func (g *Graph) keepArity(b *Binding, n *Name, written int) {
	isFunction := func(t Target) bool { return IsMethod(g.Decl(t.Symbol)) }
	suits := func(t Target) bool {
		isAliased, infers := g.NameOf(t.Symbol) != n, written == 0 && !g.Decl(t.Symbol).Kind.IsType()
		// A prelude has one declaration for both Task and Task<T>.
		return isAliased || infers || g.File(t.Symbol.File).IsPrelude() && !isFunction(t) || g.Arity(t.Symbol) == written
	}
	switch {
	case slices.ContainsFunc(b.Targets, suits):
		b.Targets = slices.DeleteFunc(b.Targets, func(t Target) bool { return !suits(t) })
	case len(b.Targets) > 0 && b.Rest == nil && !slices.ContainsFunc(b.Targets, isFunction):
		// The lookup stopped too soon, at a namesake. What it would have found is further out, or a library's.
		b.Targets = nil
		for _, s := range g.Declarations(n.Family, n) {
			if d := g.Decl(s); d.Kind.IsType() && !d.Flags.Has(facts.Local) && g.Arity(s) == written {
				b.add(Target{Symbol: s})
			}
		}
		b.addRest(g.typeOf(builtin(n)))
	}
}

// differExactly knows what else tells two declared types apart, where an override keeps its type parameters and function types.
func (g *Graph) differExactly(fam *Family, a, b *Value, depth int) bool {
	isOwn := func(v *Value) bool {
		return v.Kind == KindTypeParam && g.File(v.Symbol.File).Decls[g.Decl(v.Symbol).Parent].Kind.IsFunction()
	}
	isNamed := func(v *Value) bool {
		return v.Kind == KindInstance || v.Kind == kindOutsideInstance && v.Name != nil || v.isTop()
	}
	if b.Kind == kindClosure || a.Kind != kindClosure && isOwn(b) {
		a, b = b, a
	}
	switch {
	case depth > maxNesting:
		return false
	case a.Kind == kindClosure && b.Kind == kindClosure:
		x, _ := g.signatureOf(fam, a, 0)
		y, _ := g.signatureOf(fam, b, 0)
		p, q := g.Eval(x.file, x.result), g.Eval(y.file, y.result)
		return len(x.params) != len(y.params) || (p == Nothing) != (q == Nothing) || differ(p, q) || g.differExactly(fam, p, q, depth+1)
	case a.Kind == kindClosure:
		// An outside name may be an alias of a function type.
		return isOwn(b) || b.Kind == KindInstance || b.Name != nil && !fam.Accepts(b.Name.Text, "Function")
	}
	return isOwn(a) && isNamed(b)
}
