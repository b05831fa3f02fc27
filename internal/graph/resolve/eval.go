package resolve

import (
	"slices"
	"strconv"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Eval returns what an expression may be. Past a bound, that is unknown.
func (g *Graph) Eval(f *File, id facts.ExprID) *Value {
	m := f.memo(id)
	if m.valueDepth != 0 {
		g.meetCycle(m.valueDepth)
	}
	switch {
	case m.value != nil:
		return m.value
	case id == 0 || g.depth > MaxDepth:
		return unknown
	}
	depth, outer := g.enter()
	m.value, m.valueDepth = Nothing, depth
	m.value = g.compute(f, id)
	m.valueDepth = 0
	if !g.leave(depth, outer) {
		m.valueDepth = g.cycleHead
		g.provisional = append(g.provisional, func() { m.value, m.valueDepth = nil, 0 })
	}
	return m.value
}

func (g *Graph) compute(f *File, id facts.ExprID) *Value {
	switch e := &f.Exprs[id]; e.Op {
	case facts.OpName, facts.OpMember, facts.OpDecl, facts.OpModule, facts.OpInjected:
		return g.BoundValue(g.Bind(f, id), e.Op == facts.OpInjected)
	case facts.OpLocal:
		return g.Eval(f, e.X)
	case facts.OpCall:
		return g.callResult(f, e)
	case facts.OpSpace:
		return g.spaceValue(f.Family, f.Name(e.Name))
	case facts.OpBuiltin:
		instance := builtin(f.Interned(e.Name)).withArgs(g.EvalAll(f, e.List))
		if e.N == facts.Exact {
			instance = instance.with(func(c *Value) { c.exact = true })
		}
		return f.Family.normalized(instance)
	case facts.OpApply:
		args := g.EvalAll(f, e.List)
		return g.Eval(f, e.X).each(func(v *Value) *Value { return g.applied(v, args) })
	case facts.OpUnion:
		// A later alternative may be defined by an earlier one: node = node.next.
		m := f.memo(id)
		for _, part := range f.Operands(e.List) {
			next := g.Eval(f, part.Expr)
			m.value = union(m.value, next)
		}
		return m.value
	case facts.OpTuple:
		return single(&Value{Kind: kindTuple}).withArgs(g.EvalAll(f, e.List))
	case facts.OpFunc:
		return single(&Value{Kind: kindClosure, Symbol: f.Symbol(0), closure: id})
	case facts.OpArgument:
		return g.ExpectedArgument(f, e.X, int(e.N))
	case facts.OpNothing:
		return Nothing
	case facts.OpUnknown, facts.OpText, facts.OpJoin, facts.OpFormat, facts.OpItems, facts.OpParameter:
		return unknown
	default:
		return g.Eval(f, e.X).each(func(v *Value) *Value { return g.derive(f.Family, e, v) })
	}
}

// EvalAll evaluates each operand of a list.
func (g *Graph) EvalAll(f *File, list facts.List) []*Value {
	var values []*Value
	for _, operand := range f.Operands(list) {
		values = append(values, g.Eval(f, operand.Expr))
	}
	return values
}

// derive applies an operation with one operand to one alternative.
func (g *Graph) derive(fam *Family, e *facts.Expr, v *Value) *Value {
	switch e.Op {
	case facts.OpInstance:
		if fam.Has(lang.LooseAnnotations) {
			return g.instanceOf(fam, v).each(annotated)
		}
		return g.instanceOf(fam, v)
	case facts.OpSelf, facts.OpSuper:
		return g.instanceOf(fam, v).each(func(instance *Value) *Value {
			return g.receiverIn(instance, e.Op == facts.OpSuper)
		})
	case facts.OpTypeOf:
		return g.typeOf(v)
	case facts.OpUnwrap:
		if v.IsOutside() && v.isNamed(fam.Wrappers) {
			return v.arg(0)
		}
		return v
	case facts.OpParam:
		return g.parameterOf(fam, v, int(e.N))
	default:
		return g.element(fam, e, v, 0)
	}
}

func annotated(v *Value) *Value {
	switch {
	case v.Kind != KindInstance && v.Kind != kindOutsideInstance || v.Annotated:
		return v
	case v.Type == nil || v != v.Type.Instance:
		return v.with(func(c *Value) { c.Annotated = true })
	case v.Type.annotated == nil:
		v.Type.annotated = v.with(func(c *Value) { c.Annotated = true })
	}
	return v.Type.annotated
}

func (g *Graph) receiverIn(instance *Value, super bool) *Value {
	if instance.Kind != KindInstance {
		return instance
	}
	return instance.with(func(c *Value) {
		c.Self, c.Super, c.exact = true, super, false
		if len(c.Args) == 0 {
			for _, param := range g.typeParams(c.Type.Symbol) {
				c.Args = append(c.Args, g.DeclValue(param))
			}
		}
	})
}

func (g *Graph) typeOf(v *Value) *Value {
	switch v.Kind {
	case KindInstance:
		return v.with(func(c *Value) { c.Kind = KindType })
	case kindOutsideInstance:
		return v.with(func(c *Value) { c.Kind = KindOutside })
	case KindTypeParam:
		return v.with(func(c *Value) { c.exact = true })
	default:
		return unknown
	}
}

// instanceOf turns a type into a value of that type.
func (g *Graph) instanceOf(fam *Family, v *Value) *Value {
	switch v.Kind {
	case KindType:
		if d := g.Decl(v.Type.Symbol); d.Flags.Has(facts.Transparent) {
			return g.underlying(v)
		}
		if len(v.Args) == 0 && !v.Self {
			return v.Type.Instance
		}
		return v.with(func(c *Value) { c.Kind = KindInstance })
	case KindFunction:
		return g.TypeAt(v.Symbol).Instance
	case KindOutside:
		return fam.normalized(v.with(func(c *Value) { c.Kind = kindOutsideInstance }))
	case KindTypeParam:
		return g.DeclValue(v.Symbol)
	case KindModule:
		if v.Module.hasMainExport {
			return Nothing
		}
		return unknown
	case kindMissing:
		return unknown
	default:
		return v
	}
}

// normalized sees through the outside types that say nothing about a value.
func (fam *Family) normalized(v *Value) *Value {
	switch {
	case v.isNamed(fam.Tops) && fam.Has(lang.TypedOverloads):
		// Its name still tells overloads apart.
		return single(&Value{Kind: KindUnknown, Name: v.Name})
	case v.isNamed(fam.Tops):
		return unknown
	case v.isNamed(fam.Transparent):
		return v.arg(0)
	}
	return v
}

// underlying returns what a named type is made of, such as the slice in `type Nodes []Node`.
func (g *Graph) underlying(v *Value) *Value {
	s := v.Type.Symbol
	return g.substitute(g.Eval(g.File(s.File), g.Decl(s).Value), g.typeEnv(v, nil))
}

func (g *Graph) applied(v *Value, args []*Value) *Value {
	switch v.Kind {
	case kindOutsideInstance, KindInstance:
		// It was an index, which looks alike.
		if len(v.Args) > 0 && v.Kind == kindOutsideInstance && v.Name != nil && v.Name.Family.Has(lang.LocalMethods) {
			return v.Args[len(v.Args)-1]
		}
		return v.withArgs(args)
	case KindType, KindOutside:
		return v.withArgs(args)
	case KindFunction:
		return v.with(func(c *Value) { c.Env = &Env{params: g.typeParams(v.Symbol), args: args, next: v.Env} })
	default:
		return v
	}
}

// element takes a part out of a container: OpPart, OpIndex, OpIter and OpTypeArg.
func (g *Graph) element(fam *Family, e *facts.Expr, v *Value, hops int) *Value {
	again := func(inner *Value) *Value {
		return inner.each(func(part *Value) *Value { return g.element(fam, e, part, hops+1) })
	}
	protocol := fam.IterMember
	if e.Op == facts.OpIndex {
		protocol = fam.IndexMember
	}
	switch {
	case hops > maxNesting || g.exhausted():
		return unknown
	case v.Kind == kindTuple && (e.Op == facts.OpPart || e.Op == facts.OpTypeArg):
		return v.arg(int(e.N))
	case v.Kind == kindTuple:
		return anyOf(v.Args)
	case v.Kind == KindTypeParam:
		return again(g.bound(v))
	case v.Kind == KindInstance && g.Decl(v.Type.Symbol).Kind == facts.KindType && g.Decl(v.Type.Symbol).Value != 0:
		return again(g.underlying(v))
	case e.Op == facts.OpTypeArg && len(v.Args) > 0:
		return v.arg(int(e.N))
	case v.Kind == KindInstance && e.Op != facts.OpIndex && e.Op != facts.OpIter && fam.Has(lang.PositionalFields):
		// Only a field named by its position is a part of one of our types.
		var b Binding
		g.bindMember(&b, fam, v, fam.Intern(strconv.Itoa(int(e.N))), facts.WantValue)
		if e.Op == facts.OpPart {
			return g.BoundValue(&b, false)
		}
		return unknown
	case v.Kind == KindInstance || v.Kind == kindOutsideInstance && hops == 0:
		if result := g.protocolResult(fam, v, protocol); result != nil && e.Op == facts.OpIndex {
			return result
		} else if result != nil {
			return again(result)
		}
	}
	switch {
	case v.Kind == kindOutsideInstance && len(v.Args) == 2 && e.Op != facts.OpIndex && fam.Has(lang.IterKeys):
		return v.Args[0]
	case v.Kind == kindOutsideInstance && len(v.Args) > 0:
		return v.Args[len(v.Args)-1]
	case v.IsOutside() && !fam.Has(lang.Untyped) && fam.Has(lang.PassesOutside):
		return foreign
	case v.IsOutside() || v.Kind == KindVague:
		return vague
	case v.Kind == KindInstance && !fam.Has(lang.PositionalFields):
		if i := slices.IndexFunc(g.Bases(v.Type), func(base *Value) bool { return base.IsOutside() && len(base.Args) > 0 }); i >= 0 {
			return again(g.instanceOf(fam, g.substitute(g.Bases(v.Type)[i], g.typeEnv(v, nil))))
		}
	}
	return unknown
}

// protocolResult calls the method behind an operator, or returns nil if the value has none.
func (g *Graph) protocolResult(fam *Family, v *Value, method string) *Value {
	if method == "" {
		return nil
	}
	var b Binding
	g.bindMember(&b, fam, v, fam.Intern(method), facts.WantAny)
	if len(b.Targets) == 0 {
		return nil
	}
	return g.BoundValue(&Binding{Targets: b.Targets}, false).each(func(callee *Value) *Value {
		return g.invoke(fam, callee, Arguments{})
	})
}

// BoundValue is the value of a name. With called, it is what the functions return.
func (g *Graph) BoundValue(b *Binding, called bool) *Value {
	result := b.Rest
	if result == nil {
		result = Nothing
	}
	declaresType := func(t Target) bool { return g.Decl(t.Symbol).Flags.Has(facts.Typed) }
	typed := len(b.Targets) > 1 && slices.ContainsFunc(b.Targets, declaresType)
	for _, t := range g.withOverrides(b.Targets) {
		d, fam := g.Decl(t.Symbol), g.File(t.Symbol.File).Family
		if d.Flags&(facts.Getter|facts.Setter) == facts.Setter || t.Crossed && IsMethod(d) && d.Params.Len > 0 || typed && d.Kind.HoldsValue() && !declaresType(t) {
			continue
		}
		v := g.targetValue(t)
		if d.Kind.IsFunction() && (called || t.Crossed || d.Flags.Has(facts.Getter)) {
			v = g.invoke(fam, v, Arguments{})
		}
		result = union(result, v)
	}
	return result
}

// targetValue is a declaration's value as seen through its receiver.
func (g *Graph) targetValue(t Target) *Value {
	v := g.DeclValue(t.Symbol)
	if t.Receiver == nil || !v.generic {
		return v
	}
	return g.substitute(v, g.memberEnv(t))
}

// DeclValue returns what naming a declaration gives.
func (g *Graph) DeclValue(s Symbol) *Value {
	f, d := g.File(s.File), g.Decl(s)
	if d.Kind.HoldsValue() || d.Kind == facts.KindAlias {
		return g.Eval(f, d.Value)
	}
	n := g.node(s)
	if n.value != nil {
		return n.value
	}
	switch {
	case d.Kind == facts.KindTypeParam:
		n.value = single(&Value{Kind: KindTypeParam, Symbol: s})
	case d.Kind == facts.KindObject:
		n.value = g.TypeAt(s).Instance
	case d.Kind.HasMembers() && f.IsPrelude() && d.Name != 0 && !d.Flags.Has(facts.Transparent):
		n.value = builtin(f.Interned(d.Name)).with(func(c *Value) { c.Kind = KindOutside })
	case d.Kind.HasMembers() && d.Receiver != 0 && d.Flags.Has(facts.Hidden):
		return g.Eval(f, d.Receiver)
	case d.Kind.HasMembers():
		n.value = single(&Value{Kind: KindType, Type: g.TypeAt(s)})
	default:
		n.value = single(&Value{Kind: KindFunction, Symbol: s})
	}
	return n.value
}

// bound returns what is known of any value of a type parameter.
func (g *Graph) bound(param *Value) *Value {
	return g.Eval(g.File(param.Symbol.File), g.Decl(param.Symbol).Value).each(func(v *Value) *Value {
		if v.Kind == KindTypeParam || v.isTop() {
			return unknown
		}
		return v
	})
}
