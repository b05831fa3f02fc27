package resolve

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/words"
)

// Arguments are those of one call. They are evaluated only if a result depends on them.
type Arguments struct {
	File *File
	List []facts.Operand
	// types are the type arguments that are written after the callee.
	types facts.List
	// isSplit says that the first argument was taken out of List, to be the receiver of an extension.
	isSplit  bool
	receiver facts.ExprID
}

// Arguments returns those of a call, as they are written.
func (f *File) Arguments(call *facts.Expr) Arguments {
	args := Arguments{File: f, List: f.Operands(call.List)}
	if callee := &f.Exprs[call.X]; callee.Op == facts.OpApply {
		args.types = callee.List
	}
	return args
}

// Signature is what a callable value takes and returns.
type Signature struct {
	file   *File
	params []facts.Operand
	result facts.ExprID
	// typeParams are inferred from the arguments.
	typeParams []Symbol
	env        *Env
	// receiver is the `this` of a function type that has one.
	receiver facts.ExprID
}

// ArgumentsOf leaves out the receiver of an extension method that is called as a static one.
func (g *Graph) ArgumentsOf(f *File, call *facts.Expr) Arguments {
	args := f.Arguments(call)
	if len(args.List) > 0 && f.Family.Has(lang.StaticExtensions) {
		targets := g.Bind(f, call.X).Targets
		isOrdinary := func(t Target) bool { return t.Receiver != nil || !g.Decl(t.Symbol).Flags.Has(facts.Extension) }
		if len(targets) > 0 && !slices.ContainsFunc(targets, isOrdinary) {
			return args.asStaticCall()
		}
	}
	return args
}

func (g *Graph) callResult(f *File, call *facts.Expr) *Value {
	args := g.ArgumentsOf(f, call)
	if f.Family.Has(lang.CrossNames) && slices.ContainsFunc(g.Bind(f, call.X).Targets, func(t Target) bool { return t.Crossed }) {
		return g.Eval(f, call.X)
	}
	result := Nothing
	for _, callee := range g.callees(f, call) {
		result = union(result, g.invoke(f.Family, callee, args))
	}
	return result
}

// callees returns the alternatives that a call may run, its overloads narrowed.
func (g *Graph) callees(f *File, call *facts.Expr) []*Value {
	callee := g.Eval(f, call.X)
	if f.Family.Has(lang.Overloads) {
		if b, args := g.Bind(f, call.X), g.ArgumentsOf(f, call); len(b.Targets) > 1 || args.isSplit {
			chosen := g.ChooseOverloads(b.Targets, args)
			if args.isSplit {
				chosen = slices.Clone(chosen)
				for i := range chosen {
					chosen[i], _ = g.withReceiver(chosen[i], args)
				}
			}
			callee = g.BoundValue(&Binding{Targets: chosen, Rest: b.Rest}, false)
			if e := &f.Exprs[call.X]; e.Op == facts.OpApply {
				callee = callee.each(func(v *Value) *Value { return g.applied(v, g.EvalAll(f, e.List)) })
			}
		}
	}
	if callee == Nothing {
		return unknown.Parts()
	}
	return callee.Parts()
}

func (g *Graph) invoke(fam *Family, callee *Value, args Arguments) *Value {
	if g.exhausted() {
		return unknown
	}
	switch callee.Kind {
	case KindType:
		return union(g.construct(fam, callee, args), g.companionResult(fam, callee, args))
	case KindTypeParam:
		if callee.exact {
			return g.DeclValue(callee.Symbol)
		}
	case KindOutside:
		if g.TypeBehind(callee) != nil || fam.Has(lang.Untyped|lang.GeneratedTypes) && startsUpper(callee.Name) && callee.depth < maxOutsideDepth {
			return g.construct(fam, callee, args)
		}
		return g.outsideResult(fam, callee, args)
	case KindVague:
		return vague
	case KindModule:
		if callee.Module.hasMainExport {
			return Nothing
		}
	case KindFunction:
		if g.Decl(callee.Symbol).Kind == facts.KindConstructor {
			if owner := g.OwnerType(callee.Symbol); owner != nil {
				return owner.Instance
			}
		}
	default:
	}
	s, ok := g.signatureOf(fam, callee, len(args.List))
	if !ok && callee.IsOutside() {
		return g.outsideResult(fam, callee, args)
	} else if !ok {
		return unknown
	}
	result := g.substitute(g.Eval(s.file, s.result), s.env)
	if result.generic && s.typeParams != nil {
		result = g.substitute(result, g.infer(s, args, -1))
	}
	return result
}

func startsUpper(n *Name) bool { return n != nil && words.IsCapitalised(n.Text) }

// outsideResult is closed only where outside code cannot hand back something of ours.
func (g *Graph) outsideResult(fam *Family, callee *Value, args Arguments) *Value {
	if fam.Has(lang.Untyped|lang.InferredResults) || callee.mayHoldOurs() {
		return vague
	}
	if !fam.Has(lang.PassesOutside) || callee.ThirdParty {
		for _, arg := range args.List {
			if g.Eval(args.File, arg.Expr).mayHoldOurs() {
				return vague
			}
		}
	}
	if callee.ThirdParty {
		return foreign.with(func(c *Value) { c.ThirdParty = true })
	}
	return foreign
}

func (g *Graph) construct(fam *Family, typ *Value, args Arguments) *Value {
	return g.instanceOf(fam, typ).each(func(instance *Value) *Value {
		t := g.TypeBehind(instance)
		holdsOurs := func(arg facts.Operand) bool { return g.Eval(args.File, arg.Expr).mayHoldOurs() }
		if t == nil && instance.IsOutside() && instance.Args == nil && fam.Has(lang.GeneratedTypes) && slices.ContainsFunc(args.List, holdsOurs) {
			// Its type arguments may be inferred from these.
			return instance.withArgs(vague.Parts())
		}
		if t == nil && instance.Kind == kindOutsideInstance && typ.Kind == KindOutside && fam.Has(lang.Untyped) {
			return instance.with(func(c *Value) { c.exact = true })
		}
		if t == nil || len(instance.Args) > 0 || len(args.List) == 0 {
			return instance
		}
		s, ok := g.signatureFor(fam, typ, args)
		if !ok || s.typeParams == nil {
			return instance
		}
		return instance.withArgs(g.infer(s, args, -1).args)
	})
}

// companionResult is what calling a type gives if that runs its companion's call operator, which may return anything.
func (g *Graph) companionResult(fam *Family, typ *Value, args Arguments) *Value {
	result := Nothing
	if fam.CallMember == "" || args.File == nil || g.asValue(typ) == typ {
		return result
	}
	for _, t := range g.ChosenConstructors(typ.Type, args) {
		if g.Decl(t.Symbol).Kind == facts.KindMethod {
			result = union(result, g.invoke(fam, g.DeclValue(t.Symbol), args))
		}
	}
	return result
}

// signatureOf finds how a value is called with count arguments.
func (g *Graph) signatureOf(fam *Family, v *Value, count int) (Signature, bool) {
	for range maxNesting {
		switch t := g.TypeBehind(v); {
		case v.Kind == kindClosure:
			f := g.File(v.Symbol.File)
			e := &f.Exprs[v.closure]
			s := Signature{file: f, params: f.Operands(e.List), result: e.X, env: v.Env}
			if last := len(s.params) - 1; last >= 0 && s.params[last].Flags.Has(facts.Receiver) {
				s.params, s.receiver = s.params[:last], s.params[last].Expr
			}
			return s, true
		case v.Kind == KindFunction:
			f, d := g.File(v.Symbol.File), g.Decl(v.Symbol)
			return Signature{file: f, params: f.Operands(d.Params), result: d.Value, typeParams: g.typeParams(v.Symbol), env: v.Env}, true
		case v.Kind == KindTypeParam:
			v = g.bound(v)
		case v.Kind == kindUnion:
			i := slices.IndexFunc(v.Args, func(part *Value) bool { return part.Kind == kindClosure || g.TypeBehind(part) != nil })
			if i < 0 {
				return Signature{}, false
			}
			v = v.Args[i]
		case t == nil:
			return Signature{}, false
		case v.Kind == KindType || v.Kind == KindOutside:
			constructors := g.takers(g.Constructors(t), count)
			if len(constructors) == 0 {
				return Signature{}, false
			}
			return g.constructorSignature(v, constructors[0]), true
		case v.Kind == KindInstance && g.Decl(t.Symbol).Kind == facts.KindType && g.Decl(t.Symbol).Value != 0:
			v = g.underlying(v)
		default:
			callable, ok := g.callMember(fam, v, count)
			if !ok {
				return Signature{}, false
			}
			v = g.targetValue(callable)
		}
	}
	return Signature{}, false
}

func (g *Graph) constructorSignature(typ *Value, constructor Symbol) Signature {
	f := g.File(constructor.File)
	return Signature{file: f, params: f.Operands(g.Decl(constructor).Params), typeParams: g.typeParams(g.TypeBehind(typ).Symbol), env: g.typeEnv(typ, nil)}
}

// signatureFor is signatureOf where the arguments can choose among constructors.
func (g *Graph) signatureFor(fam *Family, v *Value, args Arguments) (Signature, bool) {
	if t := g.TypeBehind(v); t != nil && (v.Kind == KindType || v.Kind == KindOutside) && fam.Has(lang.Overloads) {
		if chosen := g.ChosenConstructors(t, args); len(chosen) > 0 {
			return g.constructorSignature(v, chosen[0].Symbol), len(chosen) == 1
		}
	}
	return g.signatureOf(fam, v, len(args.List))
}

// ChosenConstructors lists those that a call may run, or without one all of them.
func (g *Graph) ChosenConstructors(t *Type, args Arguments) []Target {
	var all []Target
	for _, s := range g.Constructors(t) {
		all = append(all, Target{Symbol: s})
	}
	if args.File == nil {
		return all
	}
	// Calling a type that no constructor suits calls its companion.
	if companion := g.asValue(g.typeOf(t.Instance)); companion.Type != t && args.File.Family.CallMember != "" {
		for _, m := range g.TypeMember(companion.Type, args.File.Family.Intern(args.File.Family.CallMember), facts.WantFunction).Members {
			if g.Declared(m.Symbol).Takes(args) {
				all = append(all, Target{Symbol: m.Symbol, Rank: 1})
			}
		}
	}
	return g.ChooseOverloads(all, args)
}

// callMember finds what runs when an instance is called: its call operator, or the one method of its interface.
func (g *Graph) callMember(fam *Family, v *Value, count int) (Target, bool) {
	var b Binding
	if fam.CallMember != "" {
		g.bindMember(&b, fam, v, fam.Intern(fam.CallMember), facts.WantAny)
		b.Targets = slices.DeleteFunc(b.Targets, func(t Target) bool {
			return t.Weak || v.Type != nil && !g.HasFlag(v.Type, facts.Companion) && g.Decl(g.Parent(t.Symbol)).Flags.Has(facts.Companion)
		})
	}
	if len(b.Targets) == 0 && fam.Has(lang.Overloads) {
		if abstract := g.Requirements(g.TypeBehind(v)); len(abstract) == 1 {
			g.bindMember(&b, fam, v, g.NameOf(abstract[0]), facts.WantFunction)
		}
	}
	if len(b.Targets) == 0 {
		return Target{}, false
	}
	takes := func(t Target) bool { return len(g.takers([]Symbol{t.Symbol}, count)) > 0 }
	return b.Targets[max(slices.IndexFunc(b.Targets, takes), 0)], true
}

// infer works out a signature's type parameters from all arguments but the one at skip and later lambdas.
func (g *Graph) infer(s Signature, args Arguments, skip int) *Env {
	e := &Env{params: s.typeParams, args: make([]*Value, len(s.typeParams))}
	for i, arg := range args.List {
		if skip >= 0 && i >= skip && args.File.Exprs[arg.Expr].Op == facts.OpFunc || i == skip {
			continue
		}
		if param, ok := s.parameterFor(args, i); ok && (arg.Flags&^(facts.Trailing|facts.ByReference) == 0 || args.File.Exprs[arg.Expr].Op == facts.OpCall && !param.Flags.Has(facts.Spread)) {
			if pattern := g.substitute(g.Eval(s.file, param.Expr), s.env); pattern.generic {
				actual, isArray := g.Eval(args.File, arg.Expr), args.File.Family.IsArray
				if param.Flags.Has(facts.Spread) && isArray != nil && actual.Name != nil && isArray(actual.Name.Text) && len(args.List) == len(s.params) {
					// An array of primitives is the one element, since a type parameter cannot stand for a primitive.
					if fam := args.File.Family; len(fam.Tops) == 0 || fam.byConversion(fam.Intern(fam.Tops[0]), actual.arg(0).Name) != fitConverted {
						actual = actual.arg(0)
					}
				}
				g.unify(e, pattern, actual, 0)
			}
		}
	}
	g.inferFromBounds(e)
	for i, arg := range e.args {
		if arg == nil || arg == Nothing {
			e.args[i] = g.bound(g.DeclValue(e.params[i]))
		} else {
			e.args[i] = s.file.Family.boxed(arg)
		}
	}
	return e
}

// parameterFor matches argument i by keyword or by position.
func (s Signature) parameterFor(args Arguments, i int) (facts.Operand, bool) {
	if args.List[i].Flags.Has(facts.Trailing) && len(s.params) > 0 {
		return s.params[len(s.params)-1], true
	}
	if keyword := args.List[i].Name; keyword != 0 {
		at := slices.IndexFunc(s.params, func(p facts.Operand) bool { return s.file.Name(p.Name) == args.File.Name(keyword) })
		if at < 0 {
			return facts.Operand{}, false
		}
		return s.params[at], true
	}
	return s.parameterAt(i)
}

func (s Signature) parameterAt(i int) (facts.Operand, bool) {
	for at, param := range s.params {
		if at == i || param.Flags.Has(facts.Spread) {
			return param, true
		}
	}
	return facts.Operand{}, false
}

// ExpectedArgument is the declared type of what a call takes at position i.
func (g *Graph) ExpectedArgument(f *File, id facts.ExprID, i int) *Value {
	call := &f.Exprs[id]
	if call.Op != facts.OpCall || i >= int(call.List.Len) {
		return unknown
	}
	args, result := g.ArgumentsOf(f, call), Nothing
	if i -= int(call.List.Len) - len(args.List); i < 0 {
		return unknown
	}
	for _, callee := range g.callees(f, call) {
		s, ok := g.signatureFor(f.Family, callee, args)
		param, takes := s.parameterFor(args, i)
		switch t := g.TypeBehind(callee); {
		case t != nil && g.IsInterface(t) && (callee.Kind == KindType || callee.Kind == KindOutside) && len(args.List) == 1 && len(g.Requirements(t)) == 1:
			// Calling an interface makes one from a lambda.
			result = union(result, g.instanceOf(f.Family, callee))
		case ok && takes:
			expected := g.substitute(g.Eval(s.file, param.Expr), s.env)
			if expected.generic && s.typeParams != nil {
				expected = g.substitute(expected, g.infer(s, args, i))
			}
			result = union(result, expected)
		case callee.IsOutside() || callee.Kind == KindVague:
			result = union(result, vague)
		default:
			result = union(result, unknown)
		}
	}
	return result
}

func (g *Graph) parameterOf(fam *Family, function *Value, i int) *Value {
	if s, ok := g.signatureOf(fam, function, i%facts.ReceiverParam+1); ok {
		switch param, takes := s.parameterAt(i); {
		case i == facts.ReceiverParam && s.receiver != 0:
			return g.substitute(g.Eval(s.file, s.receiver), s.env)
		case takes && i != facts.ReceiverParam:
			return g.substitute(g.Eval(s.file, param.Expr), s.env)
		case fam.Has(lang.Overloads):
			return Nothing
		}
	}
	if function.IsOutside() || function.Kind == KindVague || function.isTop() {
		return vague
	}
	return unknown
}
