package graph

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// arguments are those of one call. They are evaluated only if a result depends on them.
type arguments struct {
	file *file
	list []facts.Operand
}

func (f *file) arguments(call *facts.Expr) arguments { return arguments{f, f.Operands(call.List)} }

// signature is what a callable value takes and returns.
type signature struct {
	file   *file
	params []facts.Operand
	result facts.ExprID
	// typeParams are inferred from the arguments.
	typeParams []Symbol
	env        *env
}

func (g *Graph) callResult(f *file, call *facts.Expr) *value {
	args := f.arguments(call)
	if f.family.Has(lang.ReadsCall) {
		if b := g.bind(f, call.X); slices.ContainsFunc(b.targets, func(t target) bool { return g.Decl(t.symbol).Kind.IsFunction() }) {
			return g.eval(f, call.X).each(func(v *value) *value { return functionIf(v.kind != kindFunction, v) })
		}
	}
	result := nothing
	for _, callee := range g.callees(f, call) {
		result = union(result, g.invoke(f.family, callee, args))
	}
	return result
}

// callees returns the alternatives that a call may run, its overloads narrowed.
func (g *Graph) callees(f *file, call *facts.Expr) []*value {
	parts := g.eval(f, call.X).parts()
	if len(parts) == 0 {
		return unknown.parts()
	}
	return chooseOverloads(g, parts, f.arguments(call), func(v *value) (Symbol, bool) { return v.symbol, v.kind == kindFunction })
}

func (g *Graph) invoke(fam *family, callee *value, args arguments) *value {
	if g.exhausted() {
		return unknown
	}
	switch callee.kind {
	case kindType:
		return g.construct(fam, callee, args)
	case kindTypeParam:
		if callee.exact {
			return g.declValue(callee.symbol)
		}
	case kindOutside:
		if g.typeBehind(callee) != nil || fam.Has(lang.Untyped) && startsUpper(callee.name) && callee.depth < maxOutsideDepth {
			return g.construct(fam, callee, args)
		}
		return g.outsideResult(fam, callee, args)
	case kindVague:
		return vague
	case kindModule:
		if callee.module.hasMainExport {
			return nothing
		}
	case kindFunction:
		if g.Decl(callee.symbol).Kind == facts.KindConstructor {
			if owner := g.ownerType(callee.symbol); owner != nil {
				return owner.instance
			}
		}
	default:
	}
	s, ok := g.signatureOf(fam, callee, len(args.list))
	if !ok && callee.isOutside() {
		return g.outsideResult(fam, callee, args)
	} else if !ok {
		return unknown
	}
	result := g.substitute(g.eval(s.file, s.result), s.env)
	if result.generic && s.typeParams != nil {
		result = g.substitute(result, g.infer(s, args, -1))
	}
	return result
}

func startsUpper(n *name) bool {
	if n == nil {
		return false
	}
	first, _ := utf8.DecodeRuneInString(n.text)
	return unicode.IsUpper(first)
}

// outsideResult is closed only where outside code cannot hand back something of ours.
func (g *Graph) outsideResult(fam *family, callee *value, args arguments) *value {
	if fam.Has(lang.Untyped|lang.Forwarding) || callee.mayHoldOurs() {
		return vague
	}
	if !fam.Has(lang.PassesOutside) || callee.thirdParty {
		for _, arg := range args.list {
			if g.eval(args.file, arg.Expr).mayHoldOurs() {
				return vague
			}
		}
	}
	if callee.thirdParty {
		return foreign.with(func(c *value) { c.thirdParty = true })
	}
	return foreign
}

func (g *Graph) construct(fam *family, typ *value, args arguments) *value {
	return g.instanceOf(fam, typ).each(func(instance *value) *value {
		t := g.typeBehind(instance)
		if t == nil || len(instance.args) > 0 || len(args.list) == 0 {
			return instance
		}
		s, ok := g.signatureOf(fam, typ, len(args.list))
		if !ok || s.typeParams == nil {
			return instance
		}
		return instance.withArgs(g.infer(s, args, -1).args)
	})
}

// signatureOf finds how a value is called with count arguments.
func (g *Graph) signatureOf(fam *family, v *value, count int) (signature, bool) {
	for range maxNesting {
		switch t := g.typeBehind(v); {
		case v.kind == kindClosure:
			f := g.file(v.symbol.File)
			e := &f.Exprs[v.closure]
			return signature{file: f, params: f.Operands(e.List), result: e.X, env: v.env}, true
		case v.kind == kindFunction:
			f, d := g.file(v.symbol.File), g.Decl(v.symbol)
			return signature{f, f.Operands(d.Params), d.Value, g.typeParams(v.symbol), v.env}, true
		case v.kind == kindTypeParam:
			v = g.bound(v)
		case v.kind == kindUnion:
			i := slices.IndexFunc(v.args, func(part *value) bool { return part.kind == kindClosure || g.typeBehind(part) != nil })
			if i < 0 {
				return signature{}, false
			}
			v = v.args[i]
		case t == nil:
			return signature{}, false
		case v.kind == kindType || v.kind == kindOutside:
			constructors := g.takers(g.constructors(t), count)
			if len(constructors) == 0 {
				return signature{}, false
			}
			f, d := g.file(constructors[0].File), g.Decl(constructors[0])
			return signature{f, f.Operands(d.Params), 0, g.typeParams(t.symbol), g.typeEnv(v, nil)}, true
		case v.kind == kindInstance && g.Decl(t.symbol).Kind == facts.KindType && g.Decl(t.symbol).Value != 0:
			v = g.underlying(v)
		default:
			callable, ok := g.callMember(fam, v, count)
			if !ok {
				return signature{}, false
			}
			v = g.targetValue(callable)
		}
	}
	return signature{}, false
}

// callMember finds what runs when an instance is called: its call operator, or the one method of its interface.
func (g *Graph) callMember(fam *family, v *value, count int) (target, bool) {
	var b binding
	if fam.CallMember != "" {
		g.bindMember(&b, fam, v, fam.name(fam.CallMember), facts.WantAny)
	}
	if len(b.targets) == 0 && fam.Has(lang.Overloads) {
		if abstract := g.requirements(g.typeBehind(v)); len(abstract) == 1 {
			g.bindMember(&b, fam, v, g.nameOf(abstract[0]), facts.WantFunction)
		}
	}
	if len(b.targets) == 0 {
		return target{}, false
	}
	takes := func(t target) bool { return len(g.takers([]Symbol{t.symbol}, count)) > 0 }
	return b.targets[max(slices.IndexFunc(b.targets, takes), 0)], true
}

// infer works out a signature's type parameters from all arguments but the one at skip and later lambdas.
func (g *Graph) infer(s signature, args arguments, skip int) *env {
	e := &env{params: s.typeParams, args: make([]*value, len(s.typeParams))}
	for i, arg := range args.list {
		if skip >= 0 && i >= skip && args.file.Exprs[arg.Expr].Op == facts.OpFunc || i == skip {
			continue
		}
		if param, ok := s.parameterFor(args, i); ok && (arg.Flags == 0 || args.file.Exprs[arg.Expr].Op == facts.OpCall && !param.Flags.Has(facts.Spread)) {
			if pattern := g.substitute(g.eval(s.file, param.Expr), s.env); pattern.generic {
				g.unify(e, pattern, g.eval(args.file, arg.Expr), 0)
			}
		}
	}
	for i, arg := range e.args {
		if arg == nil || arg == nothing {
			e.args[i] = g.bound(g.declValue(e.params[i]))
		}
	}
	return e
}

// parameterFor matches argument i by keyword or by position.
func (s signature) parameterFor(args arguments, i int) (facts.Operand, bool) {
	if keyword := args.list[i].Name; keyword != 0 {
		at := slices.IndexFunc(s.params, func(p facts.Operand) bool { return s.file.Name(p.Name) == args.file.Name(keyword) })
		if at < 0 {
			return facts.Operand{}, false
		}
		return s.params[at], true
	}
	return s.parameterAt(i)
}

func (s signature) parameterAt(i int) (facts.Operand, bool) {
	for at, param := range s.params {
		if at == i || param.Flags.Has(facts.Spread) {
			return param, true
		}
	}
	return facts.Operand{}, false
}

// expectedArgument is the declared type of what a call takes at position i.
func (g *Graph) expectedArgument(f *file, id facts.ExprID, i int) *value {
	call := &f.Exprs[id]
	if call.Op != facts.OpCall || i >= int(call.List.Len) {
		return unknown
	}
	args, result := f.arguments(call), nothing
	for _, callee := range g.callees(f, call) {
		s, ok := g.signatureOf(f.family, callee, len(args.list))
		param, takes := s.parameterFor(args, i)
		switch {
		case ok && takes:
			expected := g.substitute(g.eval(s.file, param.Expr), s.env)
			if expected.generic && s.typeParams != nil {
				expected = g.substitute(expected, g.infer(s, args, i))
			}
			result = union(result, expected)
		case callee.isOutside() || callee.kind == kindVague:
			result = union(result, vague)
		default:
			result = union(result, unknown)
		}
	}
	return result
}

func (g *Graph) parameterOf(fam *family, function *value, i int) *value {
	if s, ok := g.signatureOf(fam, function, i+1); ok {
		if param, takes := s.parameterAt(i); takes {
			return g.substitute(g.eval(s.file, param.Expr), s.env)
		}
	}
	if function.isOutside() || function.kind == kindVague {
		return vague
	}
	return unknown
}
