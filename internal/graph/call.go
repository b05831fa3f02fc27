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
	// receiver is the `this` of a function type that has one.
	receiver facts.ExprID
}

// argumentsOf leaves out the receiver of an extension method that is called as a static one.
func (g *Graph) argumentsOf(f *file, call *facts.Expr) arguments {
	args := f.arguments(call)
	if len(args.list) > 0 && f.family.Has(lang.StaticExtensions) {
		targets := g.bind(f, call.X).targets
		isOrdinary := func(t target) bool { return t.receiver != nil || !g.Decl(t.symbol).Flags.Has(facts.Extension) }
		if len(targets) > 0 && !slices.ContainsFunc(targets, isOrdinary) {
			args.list = args.list[1:]
		}
	}
	return args
}

func (g *Graph) callResult(f *file, call *facts.Expr) *value {
	args := g.argumentsOf(f, call)
	if f.family.OtherNames != nil && slices.ContainsFunc(g.bind(f, call.X).targets, func(t target) bool { return t.crossed }) {
		return g.eval(f, call.X)
	}
	result := nothing
	for _, callee := range g.callees(f, call) {
		result = union(result, g.invoke(f.family, callee, args))
	}
	return result
}

// callees returns the alternatives that a call may run, its overloads narrowed.
func (g *Graph) callees(f *file, call *facts.Expr) []*value {
	callee := g.eval(f, call.X)
	if f.family.Has(lang.Overloads) {
		if b := g.bind(f, call.X); len(b.targets) > 1 {
			callee = g.boundValue(&binding{targets: g.chooseOverloads(b.targets, g.argumentsOf(f, call)), rest: b.rest}, false)
			if e := &f.Exprs[call.X]; e.Op == facts.OpApply {
				callee = callee.each(func(v *value) *value { return g.applied(v, g.evalAll(f, e.List)) })
			}
		}
	}
	if callee == nothing {
		return unknown.parts()
	}
	return callee.parts()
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
		if g.typeBehind(callee) != nil || fam.Has(lang.Untyped|lang.GeneratedTypes) && startsUpper(callee.name) && callee.depth < maxOutsideDepth {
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
		holdsOurs := func(arg facts.Operand) bool { return g.eval(args.file, arg.Expr).mayHoldOurs() }
		if t == nil && instance.isOutside() && instance.args == nil && fam.Has(lang.GeneratedTypes) && slices.ContainsFunc(args.list, holdsOurs) {
			// Its type arguments may be inferred from these.
			return instance.withArgs(vague.parts())
		}
		if t == nil && instance.kind == kindOutsideInstance && typ.kind == kindOutside && fam.Has(lang.Untyped) {
			return instance.with(func(c *value) { c.exact = true })
		}
		if t == nil || len(instance.args) > 0 || len(args.list) == 0 {
			return instance
		}
		s, ok := g.signatureFor(fam, typ, args)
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
			s := signature{file: f, params: f.Operands(e.List), result: e.X, env: v.env}
			if last := len(s.params) - 1; last >= 0 && s.params[last].Flags.Has(facts.Receiver) {
				s.params, s.receiver = s.params[:last], s.params[last].Expr
			}
			return s, true
		case v.kind == kindFunction:
			f, d := g.file(v.symbol.File), g.Decl(v.symbol)
			return signature{file: f, params: f.Operands(d.Params), result: d.Value, typeParams: g.typeParams(v.symbol), env: v.env}, true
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
			return g.constructorSignature(v, constructors[0]), true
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

func (g *Graph) constructorSignature(typ *value, constructor Symbol) signature {
	f := g.file(constructor.File)
	return signature{file: f, params: f.Operands(g.Decl(constructor).Params), typeParams: g.typeParams(g.typeBehind(typ).symbol), env: g.typeEnv(typ, nil)}
}

// signatureFor is signatureOf where the arguments can choose among constructors.
func (g *Graph) signatureFor(fam *family, v *value, args arguments) (signature, bool) {
	if t := g.typeBehind(v); t != nil && (v.kind == kindType || v.kind == kindOutside) && fam.Has(lang.Overloads) {
		if chosen := g.chosenConstructors(t, args); len(chosen) > 0 {
			return g.constructorSignature(v, chosen[0].symbol), len(chosen) == 1
		}
	}
	return g.signatureOf(fam, v, len(args.list))
}

// chosenConstructors lists those that a call may run, or without one all of them.
func (g *Graph) chosenConstructors(t *typeInfo, args arguments) []target {
	var all []target
	for _, s := range g.constructors(t) {
		all = append(all, target{symbol: s})
	}
	if args.file == nil {
		return all
	}
	// Calling a type that no constructor suits calls its companion.
	if companion := g.asValue(g.typeOf(t.instance)); companion.typ != t && args.file.family.CallMember != "" {
		for _, m := range g.typeMember(companion.typ, args.file.family.name(args.file.family.CallMember), facts.WantFunction).members {
			if g.declared(m.symbol).takes(args) {
				all = append(all, target{symbol: m.symbol, rank: 1})
			}
		}
	}
	return g.chooseOverloads(all, args)
}

// callMember finds what runs when an instance is called: its call operator, or the one method of its interface.
func (g *Graph) callMember(fam *family, v *value, count int) (target, bool) {
	var b binding
	if fam.CallMember != "" {
		g.bindMember(&b, fam, v, fam.name(fam.CallMember), facts.WantAny)
		b.targets = slices.DeleteFunc(b.targets, func(t target) bool {
			return t.weak || v.typ != nil && !g.hasFlag(v.typ, facts.Companion) && g.Decl(g.Parent(t.symbol)).Flags.Has(facts.Companion)
		})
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
		if param, ok := s.parameterFor(args, i); ok && (arg.Flags&^facts.Trailing == 0 || args.file.Exprs[arg.Expr].Op == facts.OpCall && !param.Flags.Has(facts.Spread)) {
			if pattern := g.substitute(g.eval(s.file, param.Expr), s.env); pattern.generic {
				actual, isArray := g.eval(args.file, arg.Expr), args.file.family.IsArray
				if param.Flags.Has(facts.Spread) && isArray != nil && actual.name != nil && isArray(actual.name.text) && len(args.list) == len(s.params) {
					// An array of primitives is the one element, since a type parameter cannot stand for a primitive.
					if fam := args.file.family; len(fam.Tops) == 0 || fam.byConversion(fam.name(fam.Tops[0]), actual.arg(0).name) != fitConverted {
						actual = actual.arg(0)
					}
				}
				g.unify(e, pattern, actual, 0)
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
	if args.list[i].Flags.Has(facts.Trailing) && len(s.params) > 0 {
		return s.params[len(s.params)-1], true
	}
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
	args, result := g.argumentsOf(f, call), nothing
	if i -= int(call.List.Len) - len(args.list); i < 0 {
		return unknown
	}
	for _, callee := range g.callees(f, call) {
		s, ok := g.signatureFor(f.family, callee, args)
		param, takes := s.parameterFor(args, i)
		switch t := g.typeBehind(callee); {
		case t != nil && g.isInterface(t) && (callee.kind == kindType || callee.kind == kindOutside) && len(args.list) == 1 && len(g.requirements(t)) == 1:
			// Calling an interface makes one from a lambda.
			result = union(result, g.instanceOf(f.family, callee))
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
	if s, ok := g.signatureOf(fam, function, i%facts.ReceiverParam+1); ok {
		switch param, takes := s.parameterAt(i); {
		case i == facts.ReceiverParam && s.receiver != 0:
			return g.substitute(g.eval(s.file, s.receiver), s.env)
		case takes && i != facts.ReceiverParam:
			return g.substitute(g.eval(s.file, param.Expr), s.env)
		case fam.Has(lang.Overloads):
			return nothing
		}
	}
	if function.isOutside() || function.kind == kindVague || function.isTop() {
		return vague
	}
	return unknown
}
