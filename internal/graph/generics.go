package graph

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// env replaces type parameters and the receiver. It is applied first, then next.
type env struct {
	params []Symbol
	args   []*value
	self   *value
	next   *env
}

func (e *env) then(after *env) *env {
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

func (e *env) length() (n int) {
	for ; e != nil; e = e.next {
		n++
	}
	return n
}

const maxEnvLength = 32

func (g *Graph) typeParams(s Symbol) []Symbol {
	var params []Symbol
	f := g.file(s.File)
	for id, d := range f.children(s.Decl) {
		if d.Kind == facts.KindTypeParam {
			params = append(params, f.symbol(id))
		}
	}
	return params
}

// typeEnv binds the parameters of v's type to its arguments.
func (g *Graph) typeEnv(v *value, self *value) *env {
	var params []Symbol
	if t := g.typeBehind(v); t != nil && len(v.args) > 0 {
		params = g.typeParams(t.symbol)
	}
	if params == nil && self == nil {
		return nil
	}
	return &env{params: params, args: v.args, self: self}
}

// memberEnv is what a receiver says about the types in one of its members.
func (g *Graph) memberEnv(t target) *env {
	e := t.inherited.then(g.typeEnv(t.receiver, t.receiver))
	f, holder := g.file(t.symbol.File), t.symbol
	if g.Decl(holder).Receiver == 0 {
		holder.Decl = g.Decl(holder).Parent
	}
	if receiver := g.Decl(holder).Receiver; receiver != 0 {
		if params := g.typeParams(holder); params != nil {
			own := &env{params: params, args: make([]*value, len(params)), next: e}
			pattern := g.eval(f, receiver).each(func(v *value) *value { return g.instanceOf(f.family, v) })
			g.unify(own, pattern, t.receiver, 0)
			return own
		}
	}
	return e
}

func (g *Graph) substitute(v *value, e *env) *value {
	for ; e != nil && v.generic; e = e.next {
		v = g.substituteOnce(v, e)
	}
	return v
}

func (g *Graph) substituteOnce(v *value, e *env) *value {
	switch {
	case !v.generic:
		return v
	case g.exhausted():
		return unknown
	case v.kind == kindUnion:
		return v.each(func(part *value) *value { return g.substituteOnce(part, e) })
	case v.kind == kindTypeParam:
		i := slices.Index(e.params, v.symbol)
		if i < 0 || i >= len(e.args) || e.args[i] == nil {
			return v
		}
		if v.exact {
			return e.args[i].each(g.typeOf)
		}
		return e.args[i]
	case v.kind == kindFunction || v.kind == kindClosure:
		if v.env.length() > maxEnvLength {
			return v
		}
		step := *e
		step.next = nil
		return v.with(func(c *value) { c.env = v.env.then(&step) })
	case v.self && e.self != nil && e.self.typ != nil && g.inherits(e.self.typ, v.typ):
		return e.self.with(func(c *value) { c.kind, c.super = v.kind, false })
	}
	args := make([]*value, len(v.args))
	for i, arg := range v.args {
		args[i] = g.substituteOnce(arg, e)
	}
	return v.withArgs(args)
}

// unify fills in e's parameters so that pattern fits actual.
func (g *Graph) unify(e *env, pattern, actual *value, depth int) {
	if !pattern.generic || depth > maxNesting || g.exhausted() {
		return
	}
	for _, p := range pattern.parts() {
		if i := slices.Index(e.params, p.symbol); p.kind == kindTypeParam && i >= 0 {
			found := actual
			if p.exact {
				found = actual.each(func(v *value) *value { return g.instanceOf(g.file(p.symbol.File).family, v) })
			}
			if e.args[i] == nil || e.args[i] == unknown {
				e.args[i] = found
			} else if g.file(p.symbol.File).family.Has(lang.Overloads) {
				e.args[i] = union(e.args[i], found)
			}
			continue
		}
		for _, a := range actual.parts() {
			g.unifyParts(e, p, a, depth)
		}
	}
}

func (g *Graph) unifyParts(e *env, p, a *value, depth int) {
	if !p.generic {
		return
	}
	if p.kind == kindClosure {
		if a.kind == kindClosure || a.kind == kindFunction || a.kind == kindType {
			fam := g.file(p.symbol.File).family
			g.unify(e, g.invoke(fam, p, arguments{}), g.invoke(fam, a, arguments{}), depth+1)
		}
		return
	}
	if fam := g.file(e.params[0].File).family; a.kind == kindClosure || a.kind == kindFunction {
		if signature, ok := g.signatureOf(fam, p, 0); ok {
			g.unify(e, g.substitute(g.eval(signature.file, signature.result), signature.env), g.invoke(fam, a, arguments{}), depth+1)
		}
		return
	} else if a.kind == kindType && p.isOutside() && len(p.args) == 1 {
		// Class<T> and its kin.
		g.unify(e, p.args[0], g.instanceOf(fam, a), depth+1)
		return
	}
	if seen := g.asAncestor(a, p); seen != nil {
		a = seen
	} else if a.kind == kindTuple && p.kind != kindTuple && len(p.args) == 1 {
		a = a.withArgs([]*value{anyOf(a.args)})
	} else if !a.isOutside() && a.kind != kindTuple || p.typ != nil {
		return
	}
	for i, arg := range p.args[:min(len(p.args), len(a.args))] {
		g.unify(e, arg, a.args[i], depth+1)
	}
}

// asAncestor returns v as the type of ancestor, with that type's arguments, or nil if it is none.
func (g *Graph) asAncestor(v, ancestor *value) *value {
	return g.climb(v, ancestor, new([]*typeInfo))
}

func (g *Graph) climb(v, ancestor *value, tried *[]*typeInfo) *value {
	if v.typ != nil && v.typ == ancestor.typ || v.isOutside() && v.name != nil && v.name == ancestor.name {
		return v
	}
	t := g.typeBehind(v)
	if t == nil || slices.Contains(*tried, t) || ancestor.typ != nil && !g.inherits(t, ancestor.typ) {
		return nil
	}
	*tried = append(*tried, t)
	for _, base := range g.bases(t) {
		if seen := g.climb(base, ancestor, tried); seen != nil {
			return g.substitute(seen, g.typeEnv(v, nil))
		}
	}
	return nil
}

func (e *env) receiver() *value {
	for ; e != nil; e = e.next {
		if e.self != nil {
			return e.self
		}
	}
	return nil
}
