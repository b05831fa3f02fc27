package graph

import (
	"slices"
	"strconv"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

func (g *Graph) eval(f *file, id facts.ExprID) *value {
	m := &f.memos[id]
	if m.valueDepth != 0 {
		g.meetCycle(m.valueDepth)
	}
	switch {
	case m.value != nil:
		return m.value
	case id == 0 || g.depth > maxDepth:
		return unknown
	}
	depth, outer := g.enter()
	m.value, m.valueDepth = nothing, depth
	m.value = g.compute(f, id)
	m.valueDepth = 0
	if !g.leave(depth, outer) {
		m.valueDepth = g.cycleHead
		g.provisional = append(g.provisional, func() { m.value, m.valueDepth = nil, 0 })
	}
	return m.value
}

func (g *Graph) compute(f *file, id facts.ExprID) *value {
	switch e := &f.Exprs[id]; e.Op {
	case facts.OpName, facts.OpMember, facts.OpDecl, facts.OpModule, facts.OpInjected:
		return g.boundValue(g.bind(f, id), e.Op == facts.OpInjected)
	case facts.OpLocal:
		return g.eval(f, e.X)
	case facts.OpCall:
		return g.callResult(f, e)
	case facts.OpSpace:
		return g.spaceValue(f.family, f.Name(e.Name))
	case facts.OpBuiltin:
		return f.family.normalized(builtin(f.name(e.Name)).withArgs(g.evalAll(f, e.List)))
	case facts.OpApply:
		args := g.evalAll(f, e.List)
		return g.eval(f, e.X).each(func(v *value) *value { return g.applied(v, args) })
	case facts.OpUnion:
		// A later alternative may be defined by an earlier one: node = node.next.
		m := &f.memos[id]
		for _, part := range f.Operands(e.List) {
			next := g.eval(f, part.Expr)
			m.value = union(m.value, next)
		}
		return m.value
	case facts.OpTuple:
		return single(&value{kind: kindTuple}).withArgs(g.evalAll(f, e.List))
	case facts.OpFunc:
		return single(&value{kind: kindClosure, symbol: f.symbol(0), closure: id})
	case facts.OpArgument:
		return g.expectedArgument(f, e.X, int(e.N))
	case facts.OpNothing:
		return nothing
	case facts.OpUnknown:
		return unknown
	default:
		return g.eval(f, e.X).each(func(v *value) *value { return g.derive(f.family, e, v) })
	}
}

func (g *Graph) evalAll(f *file, list facts.List) []*value {
	var values []*value
	for _, operand := range f.Operands(list) {
		values = append(values, g.eval(f, operand.Expr))
	}
	return values
}

// derive applies an operation with one operand to one alternative.
func (g *Graph) derive(fam *family, e *facts.Expr, v *value) *value {
	switch e.Op {
	case facts.OpInstance:
		return g.instanceOf(fam, v)
	case facts.OpSelf, facts.OpSuper:
		return g.instanceOf(fam, v).each(func(instance *value) *value {
			return g.receiverIn(instance, e.Op == facts.OpSuper)
		})
	case facts.OpTypeOf:
		return g.typeOf(v)
	case facts.OpUnwrap:
		if v.isOutside() && v.isNamed(fam.Wrappers) {
			return v.arg(0)
		}
		return v
	case facts.OpParam:
		return g.parameterOf(fam, v, int(e.N))
	default:
		return g.element(fam, e, v, 0)
	}
}

func (g *Graph) receiverIn(instance *value, super bool) *value {
	if instance.kind != kindInstance {
		return instance
	}
	return instance.with(func(c *value) {
		c.self, c.super, c.exact = true, super, false
		if len(c.args) == 0 {
			for _, param := range g.typeParams(c.typ.symbol) {
				c.args = append(c.args, g.declValue(param))
			}
		}
	})
}

func (g *Graph) typeOf(v *value) *value {
	switch v.kind {
	case kindInstance:
		return v.with(func(c *value) { c.kind = kindType })
	case kindOutsideInstance:
		return v.with(func(c *value) { c.kind = kindOutside })
	case kindTypeParam:
		return v.with(func(c *value) { c.exact = true })
	default:
		return unknown
	}
}

// instanceOf turns a type into a value of that type.
func (g *Graph) instanceOf(fam *family, v *value) *value {
	switch v.kind {
	case kindType:
		if d := g.Decl(v.typ.symbol); d.Flags.Has(facts.Transparent) {
			return g.underlying(v)
		}
		if len(v.args) == 0 && !v.self {
			return v.typ.instance
		}
		return v.with(func(c *value) { c.kind = kindInstance })
	case kindFunction:
		return g.typeInfo(v.symbol).instance
	case kindOutside:
		return fam.normalized(v.with(func(c *value) { c.kind = kindOutsideInstance }))
	case kindTypeParam:
		return g.declValue(v.symbol)
	case kindModule:
		if v.module.hasMainExport {
			return nothing
		}
		return unknown
	case kindMissing:
		return unknown
	default:
		return v
	}
}

// normalized sees through the outside types that say nothing about a value.
func (fam *family) normalized(v *value) *value {
	switch {
	case v.isNamed(fam.Tops) && fam.Accepts != nil:
		// Its name still tells overloads apart.
		return single(&value{kind: kindUnknown, name: v.name})
	case v.isNamed(fam.Tops):
		return unknown
	case v.isNamed(fam.Transparent):
		return v.arg(0)
	}
	return v
}

// underlying returns what a named type is made of, such as the slice in `type Nodes []Node`.
func (g *Graph) underlying(v *value) *value {
	s := v.typ.symbol
	return g.substitute(g.eval(g.file(s.File), g.Decl(s).Value), g.typeEnv(v, nil))
}

func (g *Graph) applied(v *value, args []*value) *value {
	switch v.kind {
	case kindOutsideInstance, kindInstance:
		// It was an index, which looks alike.
		if len(v.args) > 0 && v.kind == kindOutsideInstance && v.name != nil && v.name.family.Has(lang.LocalMethods) {
			return v.args[len(v.args)-1]
		}
		return v.withArgs(args)
	case kindType, kindOutside:
		return v.withArgs(args)
	case kindFunction:
		return v.with(func(c *value) { c.env = &env{params: g.typeParams(v.symbol), args: args, next: v.env} })
	default:
		return v
	}
}

// element takes a part out of a container: OpPart, OpIndex, OpIter and OpTypeArg.
func (g *Graph) element(fam *family, e *facts.Expr, v *value, hops int) *value {
	again := func(inner *value) *value {
		return inner.each(func(part *value) *value { return g.element(fam, e, part, hops+1) })
	}
	protocol := fam.IterMember
	if e.Op == facts.OpIndex {
		protocol = fam.IndexMember
	}
	switch {
	case hops > maxNesting || g.exhausted():
		return unknown
	case v.kind == kindTuple && (e.Op == facts.OpPart || e.Op == facts.OpTypeArg):
		return v.arg(int(e.N))
	case v.kind == kindTuple:
		return anyOf(v.args)
	case v.kind == kindTypeParam:
		return again(g.bound(v))
	case v.kind == kindInstance && g.Decl(v.typ.symbol).Kind == facts.KindType && g.Decl(v.typ.symbol).Value != 0:
		return again(g.underlying(v))
	case e.Op == facts.OpTypeArg && len(v.args) > 0:
		return v.arg(int(e.N))
	case v.kind == kindInstance && e.Op != facts.OpIndex && e.Op != facts.OpIter && fam.Has(lang.Forwarding):
		// Only a field named by its position is a part of one of our types.
		var b binding
		g.bindMember(&b, fam, v, fam.name(strconv.Itoa(int(e.N))), facts.WantValue)
		if e.Op == facts.OpPart {
			return g.boundValue(&b, false)
		}
		return unknown
	case v.kind == kindInstance || v.kind == kindOutsideInstance && hops == 0:
		if result := g.protocolResult(fam, v, protocol); result != nil && e.Op == facts.OpIndex {
			return result
		} else if result != nil {
			return again(result)
		}
	}
	switch {
	case v.kind == kindOutsideInstance && len(v.args) == 2 && e.Op != facts.OpIndex && fam.Has(lang.IterKeys):
		return v.args[0]
	case v.kind == kindOutsideInstance && len(v.args) > 0:
		return v.args[len(v.args)-1]
	case v.isOutside() && !fam.Has(lang.Untyped) && fam.Has(lang.PassesOutside):
		return foreign
	case v.isOutside() || v.kind == kindVague:
		return vague
	case v.kind == kindInstance && !fam.Has(lang.Forwarding):
		if i := slices.IndexFunc(g.bases(v.typ), func(base *value) bool { return base.isOutside() && len(base.args) > 0 }); i >= 0 {
			return again(g.instanceOf(fam, g.substitute(g.bases(v.typ)[i], g.typeEnv(v, nil))))
		}
	}
	return unknown
}

// protocolResult calls the method behind an operator, or returns nil if the value has none.
func (g *Graph) protocolResult(fam *family, v *value, method string) *value {
	if method == "" {
		return nil
	}
	var b binding
	g.bindMember(&b, fam, v, fam.name(method), facts.WantAny)
	if len(b.targets) == 0 {
		return nil
	}
	return g.boundValue(&binding{targets: b.targets}, false).each(func(callee *value) *value {
		return g.invoke(fam, callee, arguments{})
	})
}

// boundValue is the value of a name. With called, it is what the functions return.
func (g *Graph) boundValue(b *binding, called bool) *value {
	result := b.rest
	if result == nil {
		result = nothing
	}
	declaresType := func(t target) bool { return g.Decl(t.symbol).Flags.Has(facts.Typed) }
	typed := len(b.targets) > 1 && slices.ContainsFunc(b.targets, declaresType)
	for _, t := range g.withOverrides(b.targets) {
		d, fam := g.Decl(t.symbol), g.file(t.symbol.File).family
		if d.Flags&(facts.Getter|facts.Setter) == facts.Setter || t.crossed && isMethod(d) && d.Params.Len > 0 || typed && d.Kind.HoldsValue() && !declaresType(t) {
			continue
		}
		v := g.targetValue(t)
		if d.Kind.IsFunction() && (called || t.crossed || d.Flags.Has(facts.Getter)) {
			v = g.invoke(fam, v, arguments{})
		}
		result = union(result, v)
	}
	return result
}

// targetValue is a declaration's value as seen through its receiver.
func (g *Graph) targetValue(t target) *value {
	v := g.declValue(t.symbol)
	if t.receiver == nil || !v.generic {
		return v
	}
	return g.substitute(v, g.memberEnv(t))
}

func (g *Graph) declValue(s Symbol) *value {
	f, d := g.file(s.File), g.Decl(s)
	if d.Kind.HoldsValue() || d.Kind == facts.KindAlias {
		return g.eval(f, d.Value)
	}
	n := g.node(s)
	if n.value != nil {
		return n.value
	}
	switch {
	case d.Kind == facts.KindTypeParam:
		n.value = single(&value{kind: kindTypeParam, symbol: s})
	case d.Kind == facts.KindObject:
		n.value = g.typeInfo(s).instance
	case d.Kind.HasMembers() && f.isPrelude() && d.Name != 0 && !d.Flags.Has(facts.Transparent):
		n.value = builtin(f.name(d.Name)).with(func(c *value) { c.kind = kindOutside })
	case d.Kind.HasMembers() && d.Receiver != 0 && d.Flags.Has(facts.Hidden):
		return g.eval(f, d.Receiver)
	case d.Kind.HasMembers():
		n.value = single(&value{kind: kindType, typ: g.typeInfo(s)})
	default:
		n.value = single(&value{kind: kindFunction, symbol: s})
	}
	return n.value
}

// bound returns what is known of any value of a type parameter.
func (g *Graph) bound(param *value) *value {
	return g.eval(g.file(param.symbol.File), g.Decl(param.symbol).Value).each(func(v *value) *value {
		if v.kind == kindTypeParam || v.isTop() {
			return unknown
		}
		return v
	})
}
