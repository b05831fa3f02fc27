package resolve

import (
	"cmp"
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Env replaces type parameters and the receiver. It is applied first, then next.
type Env struct {
	params []Symbol
	args   []*Value
	self   *Value
	next   *Env
}

func (e *Env) then(after *Env) *Env {
	if e == nil {
		return after
	}
	if after == nil {
		return e
	}
	chained := *e
	chained.next = e.next.then(after)
	return &chained
}

func (e *Env) length() (n int) {
	for ; e != nil; e = e.next {
		n++
	}
	return n
}

const maxEnvLength = 32

func (g *Graph) typeParams(s Symbol) []Symbol {
	var params []Symbol
	f := g.File(s.File)
	for id, d := range f.Children(s.Decl) {
		if d.Kind == facts.KindTypeParam {
			params = append(params, f.Symbol(id))
		}
	}
	return params
}

// typeEnv binds the parameters of v's type to its arguments.
func (g *Graph) typeEnv(v *Value, self *Value) *Env {
	var params []Symbol
	if t := g.TypeBehind(v); t != nil && len(v.Args) > 0 {
		params = g.typeParams(t.Symbol)
	}
	if params == nil && self == nil {
		return nil
	}
	return &Env{params: params, args: v.Args, self: self}
}

// memberEnv is what a receiver says about the types in one of its members.
func (g *Graph) memberEnv(t Target) *Env {
	e := t.inherited.then(g.typeEnv(t.Receiver, t.Receiver))
	f, holder := g.File(t.Symbol.File), t.Symbol
	if g.Decl(holder).Receiver == 0 {
		holder.Decl = g.Decl(holder).Parent
	}
	if receiver := g.Decl(holder).Receiver; receiver != 0 {
		if params := g.typeParams(holder); params != nil {
			own := &Env{params: params, args: make([]*Value, len(params)), next: e}
			pattern := g.Eval(f, receiver).each(func(v *Value) *Value { return g.instanceOf(f.Family, v) })
			g.unify(own, pattern, t.Receiver, 0)
			g.inferFromBounds(own)
			return own
		}
	}
	return e
}

func (g *Graph) substitute(v *Value, e *Env) *Value {
	for ; e != nil && v.generic; e = e.next {
		v = g.substituteOnce(v, e)
	}
	return v
}

func (g *Graph) substituteOnce(v *Value, e *Env) *Value {
	switch {
	case !v.generic:
		return v
	case g.exhausted():
		return unknown
	case v.Kind == kindUnion:
		return v.each(func(part *Value) *Value { return g.substituteOnce(part, e) })
	case v.Kind == KindTypeParam:
		i := slices.Index(e.params, v.Symbol)
		if i < 0 || i >= len(e.args) || e.args[i] == nil {
			return v
		}
		if v.exact {
			return e.args[i].each(g.typeOf)
		}
		return e.args[i]
	case v.Kind == KindFunction || v.Kind == kindClosure:
		if v.Env.length() > maxEnvLength {
			return v
		}
		step := *e
		step.next = nil
		return v.with(func(c *Value) { c.Env = v.Env.then(&step) })
	case v.Self && e.self != nil && e.self.Type != nil && g.Inherits(e.self.Type, v.Type):
		return e.self.with(func(c *Value) { c.Kind, c.Super = v.Kind, false })
	}
	args := make([]*Value, len(v.Args))
	for i, arg := range v.Args {
		args[i] = g.substituteOnce(arg, e)
	}
	return v.withArgs(args)
}

// unify fills in e's parameters so that pattern fits actual.
func (g *Graph) unify(e *Env, pattern, actual *Value, depth int) {
	if !pattern.generic || depth > maxNesting || g.exhausted() {
		return
	}
	for _, p := range pattern.Parts() {
		if i := slices.Index(e.params, p.Symbol); p.Kind == KindTypeParam && i >= 0 {
			found := actual
			if p.exact {
				found = actual.each(func(v *Value) *Value { return g.instanceOf(g.File(p.Symbol.File).Family, v) })
			}
			if e.args[i] == nil || e.args[i] == unknown {
				e.args[i] = found
			} else if g.File(p.Symbol.File).Family.Has(lang.Overloads) {
				e.args[i] = union(e.args[i], found)
			}
			continue
		}
		for _, a := range actual.Parts() {
			g.unifyParts(e, p, a, depth)
		}
	}
}

// inferFromBounds fills in the parameters that only another's bound shows: the E of <E, T : Table<E>>.
func (g *Graph) inferFromBounds(e *Env) {
	if len(e.params) < 2 || !slices.Contains(e.args, nil) || !g.File(e.params[0].File).Family.Has(lang.TypedOverloads) {
		return
	}
	found := &Env{params: e.params, args: make([]*Value, len(e.params))}
	for i, arg := range e.args {
		if arg != nil {
			g.unify(found, g.bound(g.DeclValue(e.params[i])), arg.each(g.withinBound), 0)
		}
	}
	for i, arg := range e.args {
		e.args[i] = cmp.Or(arg, found.args[i])
	}
}

func (g *Graph) unifyParts(e *Env, p, a *Value, depth int) {
	if !p.generic {
		return
	}
	if p.Kind == kindClosure {
		if a.Kind == kindClosure || a.Kind == KindFunction || a.Kind == KindType {
			fam := g.File(p.Symbol.File).Family
			g.unify(e, g.invoke(fam, p, Arguments{}), g.invoke(fam, a, Arguments{}), depth+1)
		}
		return
	}
	if fam := g.File(e.params[0].File).Family; a.Kind == kindClosure || a.Kind == KindFunction {
		if signature, ok := g.signatureOf(fam, p, 0); ok {
			g.unify(e, g.substitute(g.Eval(signature.file, signature.result), signature.env), g.invoke(fam, a, Arguments{}), depth+1)
		}
		return
	} else if a.Kind == KindType && p.IsOutside() && len(p.Args) == 1 {
		// Class<T> and its kin.
		g.unify(e, p.Args[0], g.instanceOf(fam, a), depth+1)
		return
	}
	if seen := g.asAncestor(a, p); seen != nil {
		a = seen
	} else if a.Kind == kindTuple && p.Kind != kindTuple && len(p.Args) == 1 {
		a = a.withArgs([]*Value{anyOf(a.Args)})
	} else if !a.IsOutside() && a.Kind != kindTuple || p.Type != nil {
		return
	}
	for i, arg := range p.Args[:min(len(p.Args), len(a.Args))] {
		g.unify(e, arg, a.Args[i], depth+1)
	}
}

// asAncestor returns v as the type of ancestor, with that type's arguments, or nil if it is none.
func (g *Graph) asAncestor(v, ancestor *Value) *Value {
	return g.climb(v, ancestor, new([]*Type))
}

func (g *Graph) climb(v, ancestor *Value, tried *[]*Type) *Value {
	if v.Type != nil && v.Type == ancestor.Type || v.IsOutside() && v.Name != nil && v.Name == ancestor.Name {
		return v
	}
	t := g.TypeBehind(v)
	if t == nil || slices.Contains(*tried, t) || ancestor.Type != nil && !g.Inherits(t, ancestor.Type) {
		return nil
	}
	*tried = append(*tried, t)
	for _, base := range g.Bases(t) {
		if seen := g.climb(base, ancestor, tried); seen != nil {
			return g.substitute(seen, g.typeEnv(v, nil))
		}
	}
	return nil
}

// Receiver returns the value that a method was taken from, or nil.
func (e *Env) Receiver() *Value {
	for ; e != nil; e = e.next {
		if e.self != nil {
			return e.self
		}
	}
	return nil
}
