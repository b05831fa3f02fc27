package resolve

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Overload is a function that can take a call's arguments.
type Overload struct {
	Target
	// params and fits hold the type of the parameter that each argument goes to, and how well it does.
	params []*Value
	fits   []fitness
	// declared are the params before the receiver of an extension has said what their type parameters are.
	declared []*Value
	// spreads is true if arguments are surely gathered into a variadic parameter, and maySpread if they may be.
	spreads, maySpread bool
	// scatters is true if a spread argument goes to a parameter that is not variadic.
	scatters bool
	defaults int
	// converted is true if an argument surely needs a conversion that is tried last, and mayConvert if one may.
	converted, mayConvert bool
	// nulls says, for each argument, what is written about null.
	nulls []nullability
}

// nullability is kept beside the values, which take no notice of null.
type nullability struct {
	// taken is true if the parameter is declared to take null, given if the argument is declared to be nullable,
	// and excluded if the argument is a literal or a new object.
	taken, given, excluded bool
}

// ChooseOverloads drops the functions that surely are not the one called. It never drops them all.
func (g *Graph) ChooseOverloads(all []Target, args Arguments) []Target {
	if len(all) < 2 {
		return all
	}
	if !args.File.Family.Has(lang.Overloads) {
		return g.chooseImplementations(all, args)
	}
	var candidates []Overload
	var chosen, values, macros []Target
	for _, t := range all {
		if d := g.Decl(t.Symbol); d.Flags.Has(facts.Wrapped) && args.File.Family.Has(lang.Macros) {
			macros = append(macros, t) // Some builds have it in place of the functions, so it is no rival of theirs.
		} else if IsMethod(d) {
			if o, ok := g.Applicable(t, args); ok && (!args.File.Family.Has(lang.TypedOverloads) || g.CanSee(args.File.Index, t.Symbol)) {
				candidates = append(candidates, o)
			}
		} else if hidden := len(values) > 0 && values[0].Rank < t.Rank && !values[0].Weak; d.Kind.HasMembers() && !hidden || !d.Kind.HasMembers() && g.mayBeCalled(t) {
			values = append(values, t)
		}
	}
	for i := range candidates {
		wins := func(other Overload) bool {
			return g.beats(args.File.Family, &other, &candidates[i]) && !g.mayClash(&other, args)
		}
		if !slices.ContainsFunc(candidates, wins) {
			chosen = append(chosen, candidates[i].Target)
		}
	}
	// A definition may leave out the defaults of its prototype.
	for _, t := range all {
		twin := func(c Target) bool {
			return g.Decl(c.Symbol).Flags.Has(facts.Abstract) && g.SameParameters(c.Symbol, t.Symbol)
		}
		isChosen := func(c Target) bool { return c.Symbol == t.Symbol }
		if args.File.Family.Has(lang.Prototypes) && !slices.ContainsFunc(chosen, isChosen) && slices.ContainsFunc(chosen, twin) {
			chosen = append(chosen, t)
		}
	}
	if chosen = append(chosen, values...); chosen == nil {
		return all
	}
	return append(chosen, macros...)
}

// Declared is a function's own signature. An override has the defaults of what it overrides.
func (g *Graph) Declared(s Symbol) Signature {
	f, d, n := g.File(s.File), g.Decl(s), g.node(s)
	if n.params == nil {
		n.params = f.Operands(d.Params)
		if owner := g.OwnerType(s); len(n.params) > 0 && IsMethod(d) && !d.Flags.Has(facts.Static|facts.Extension) && d.Kind != facts.KindConstructor && owner != nil && f.Family.Has(lang.Overloads) {
			n.params = g.withInheritedDefaults(s, owner, slices.Clone(n.params))
		}
	}
	return Signature{file: f, params: n.params}
}

func (g *Graph) withInheritedDefaults(s Symbol, owner *Type, params []facts.Operand) []facts.Operand {
	for _, m := range g.withInherited(nil, owner, g.NameOf(s), facts.WantFunction) {
		if g.SameParameters(s, m.Symbol) {
			for i, inherited := range g.Declared(m.Symbol).params {
				params[i].Flags |= inherited.Flags & facts.HasDefault
			}
		}
	}
	return params
}

// LeavesToLibrary reports whether a call has the wrong number of arguments for t, and may mean an overload in an outside base.
func (g *Graph) LeavesToLibrary(t Target, args Arguments) bool {
	f, d := g.File(t.Symbol.File), g.Decl(t.Symbol)
	return f.Family.Has(lang.TypedOverloads) && t.Receiver != nil && t.Receiver.Type != nil && d.Kind == facts.KindMethod && IsMethod(d) && !t.Crossed &&
		!g.Declared(t.Symbol).Takes(args) && d.Flags.Has(facts.Overrides) && len(g.OutsideBases(t.Receiver.Type)) > 0
}

// mayBeCalled rules out a property that only shares its name with a function.
func (g *Graph) mayBeCalled(t Target) bool {
	fam := g.File(t.Symbol.File).Family
	return !fam.Has(lang.TypedOverloads) || slices.ContainsFunc(g.BoundValue(&Binding{Targets: []Target{t}}, false).Parts(), func(v *Value) bool {
		if v.Type == nil {
			return !v.IsOutside() && !v.isTop()
		}
		return fam.CallMember != "" && len(g.TypeMember(v.Type, fam.Intern(fam.CallMember), facts.WantAny).Members) > 0 || g.Decl(v.Type.Symbol).Kind == facts.KindType
	})
}

// Applicable reports false if the function surely cannot take the arguments.
func (g *Graph) Applicable(t Target, args Arguments) (Overload, bool) {
	f, d, o := g.File(t.Symbol.File), g.Decl(t.Symbol), Overload{Target: t}
	t, args = g.withReceiver(t, args)
	sig := g.Declared(t.Symbol)
	if !sig.Takes(args) {
		return o, false
	}
	if f.Family.Has(lang.FreeConversions) {
		o.converted = g.mayConvert(sig, args)
		return o, true
	}
	if t.Receiver != nil {
		sig.env = g.memberEnv(t)
	}
	o.maySpread = slices.ContainsFunc(sig.params, func(p facts.Operand) bool { return p.Flags.Has(facts.Spread) })
	o.spreads, o.defaults = o.maySpread, len(sig.params)-len(args.List)
	for i, arg := range args.List {
		param, _ := sig.parameterFor(args, i)
		wanted, given := g.Eval(f, param.Expr), g.Eval(args.File, arg.Expr)
		fit, declared := g.fit(f.Family, wanted, given), wanted
		// What the receiver makes of a type parameter is only inferred, so it can confirm a fit but not refute it.
		if known := g.substitute(wanted, sig.env); known != wanted && fit != fitNever && (known.Type != nil || known.Name != nil || known.Kind == KindTypeParam) {
			wanted, fit = known, max(g.fit(f.Family, known, given), fitLoosely)
		}
		whole := param.Flags.Has(facts.Spread) && (o.defaults == 0 || arg.Name != 0) && f.Family.mayBeArray(given)
		if whole || arg.Flags.Has(facts.Spread) {
			o.spreads, fit = false, fitPerhaps
			if whole && given.IsOutside() && len(given.Args) == 1 && g.fit(f.Family, wanted, given.Args[0]) == fitNever && g.fit(f.Family, wanted, given) == fitNever {
				fit = fitNever
			}
		}
		if fit == fitNever {
			return o, false
		}
		if refuses := f.Family.MayRefuse; refuses != nil && given.Name != nil &&
			refuses(g.Path(args.File.Symbol(0)), wanted.typeName(), given.Name.Text) {
			fit = min(fit, fitPerhaps)
		}
		// The alternatives of a conditional are promoted to one primitive, so any of them may be converted: ok ? anInteger : aLong.
		if f.Family.mixesBoxes(given) {
			o.mayConvert = true
		} else if fit == fitConverted {
			o.converted = true
		}
		if !d.Flags.Has(facts.Extension) {
			declared = wanted
		}
		o.params, o.declared, o.fits = append(o.params, wanted), append(o.declared, declared), append(o.fits, fit)
		o.scatters = o.scatters || arg.Flags.Has(facts.Spread) && !param.Flags.Has(facts.Spread)
		o.nulls = append(o.nulls, nullability{
			taken: isNullable(f, param.Expr), given: g.mayBeNull(args.File, arg.Expr), excluded: g.isNeverNull(args.File, arg.Expr),
		})
	}
	if d.Flags.Has(facts.Extension) && t.Receiver != nil {
		wanted := g.extended(t.Symbol)
		o.params, o.declared, o.fits = append(o.params, wanted), append(o.declared, wanted), append(o.fits, g.fit(f.Family, wanted, t.Receiver))
		return o, !args.isSplit || o.fits[len(o.fits)-1] != fitNever
	}
	return o, true
}

// mixesBoxes reports whether a value has several alternatives, and a boxed primitive among them.
func (fam *Family) mixesBoxes(v *Value) bool {
	isBox := func(part *Value) bool { return fam.IsBox(part.typeName()) }
	return fam.IsBox != nil && len(v.Parts()) > 1 && slices.ContainsFunc(v.Parts(), isBox)
}

// isNullable reports whether null is written among the alternatives of a type or a value: String?, ok ? 1 : null.
func isNullable(f *File, id facts.ExprID) bool {
	e := &f.Exprs[id]
	isNull := func(o facts.Operand) bool { return f.Exprs[o.Expr].Op == facts.OpNothing }
	return e.Op == facts.OpUnion && slices.ContainsFunc(f.Operands(e.List), isNull)
}

// mayBeNull also looks at the declaration of a name or a callee.
func (g *Graph) mayBeNull(f *File, id facts.ExprID) bool {
	if op := f.Exprs[id].Op; op == facts.OpCall || op == facts.OpLocal {
		id = f.Exprs[id].X
	}
	if op := f.Exprs[id].Op; op != facts.OpName && op != facts.OpMember {
		return isNullable(f, id)
	}
	return slices.ContainsFunc(g.Bind(f, id).Targets, func(t Target) bool {
		return isNullable(g.File(t.Symbol.File), g.Decl(t.Symbol).Value)
	})
}

// isNeverNull knows literals, new objects and locals that are declared with a type that has no null.
func (g *Graph) isNeverNull(f *File, id facts.ExprID) bool {
	switch e := &f.Exprs[id]; e.Op {
	case facts.OpBuiltin, facts.OpInstance, facts.OpSelf, facts.OpFunc:
		return true
	case facts.OpUnion:
		return !slices.ContainsFunc(f.Operands(e.List), func(o facts.Operand) bool { return f.Exprs[o.Expr].Op != facts.OpBuiltin })
	case facts.OpCall:
		return g.Eval(f, e.X).Kind == KindType
	default:
		return false
	}
}

// mayRefuseNull reports whether argument i may be a null that rules a out and leaves b.
func (a *Overload) mayRefuseNull(b *Overload, i int) bool {
	if i >= min(len(a.nulls), len(b.nulls)) || a.nulls[i].taken || a.nulls[i].excluded {
		return false
	}
	return a.nulls[i].given || b.nulls[i].taken
}

// hides reports whether a is tried before b because it is declared in a subtype, however well b fits.
func (g *Graph) hides(a, b *Overload) bool {
	sub, above := g.OwnerType(a.Symbol), g.OwnerType(b.Symbol)
	// An override counts as declared where the method that it overrides is.
	isAbove := sub != above || g.Decl(b.Symbol).Flags.Has(facts.Overrides)
	return sub != nil && above != nil && isAbove && g.Inherits(sub, above) && !g.Decl(a.Symbol).Flags.Has(facts.Overrides|facts.Extension)
}

func (fam *Family) mayBeArray(v *Value) bool {
	return v == Nothing || slices.ContainsFunc(v.Parts(), func(part *Value) bool {
		if part.Kind == kindOutsideInstance && part.Name != nil && fam.IsArray != nil {
			return fam.IsArray(part.Name.Text)
		}
		return part.Type == nil && part.Kind != kindClosure && !part.isTop()
	})
}

// sameType reports whether two declared types surely take the same arguments.
func (g *Graph) sameType(fam *Family, a, b *Value) bool {
	if a.Kind != kindClosure || b.Kind != kindClosure {
		return a.equal(b) && (a.Type != nil || a.Name != nil || a.Kind == KindTypeParam)
	}
	x, _ := g.signatureOf(fam, a, 0)
	y, _ := g.signatureOf(fam, b, 0)
	same := func(p, q facts.ExprID) bool { return g.Eval(x.file, p).equal(g.Eval(y.file, q)) }
	return same(x.receiver, y.receiver) && same(x.result, y.result) &&
		slices.EqualFunc(x.params, y.params, func(p, q facts.Operand) bool { return same(p.Expr, q.Expr) })
}

// isNarrower reports whether a parameter that surely takes an argument is nearer to it than another.
func (g *Graph) isNarrower(fam *Family, param, other *Value) bool {
	if other.Kind == KindTypeParam {
		if fam.Has(lang.ExactGenerics) {
			return false
		}
		other = g.bound(other)
		return other == unknown && !param.isTop() && param.Kind != KindTypeParam || other != unknown && g.isNarrower(fam, param, other)
	}
	return g.fit(fam, other, param) > fitPerhaps && g.fit(fam, param, other) <= fitPerhaps
}

// beats reports whether a is called in place of b whatever the arguments that we cannot type turn out to be.
func (g *Graph) beats(fam *Family, a, b *Overload) bool {
	sameScope := a.Rank == b.Rank && len(a.params) == len(b.params)
	if b.isTriedBefore(a) || g.Decl(a.Symbol).Flags.Has(facts.LastResort) || g.mayLackDefaults(a) || g.areVariants(a.Symbol, b.Symbol) {
		return false
	}
	if a.Weak || a.Rank > b.Rank || a.Rank == b.Rank && !a.Receiver.equalTo(b.Receiver) || g.File(a.Symbol.File).IsPrelude() && !g.File(b.Symbol.File).IsPrelude() {
		return false
	}
	if fam.Has(lang.DerivedOverloadsFirst) && g.hides(b, a) || g.areInOtherSpaces(a.Symbol, b.Symbol) {
		return false
	}
	narrower, wider := false, false
	for i, param := range a.params[:min(len(a.params), len(b.params))] {
		if a.mayRefuseNull(b, i) {
			return false
		}
		if a.fits[i] == b.fits[i] && g.sameType(fam, param, b.params[i]) {
			continue
		}
		if a.fits[i] < fitConverted {
			return false
		}
		if a.fits[i] == fitExactly && b.fits[i] != fitExactly || b.fits[i] == fitNever || g.isNarrower(fam, param, b.params[i]) {
			narrower = true
		} else {
			wider = true
		}
	}
	switch {
	case !sameScope:
		// A nearer scope wins, and a member wins over an extension.
		return a.Rank < b.Rank || len(a.params) < len(b.params)
	case a.maySpread != b.maySpread:
		return b.spreads && !wider
	case a.mayConvert && !b.converted:
		return false
	case a.converted != b.converted:
		return b.converted
	}
	return !wider && (narrower || !b.maySpread && a.defaults < b.defaults)
}

// Takes reports whether the arguments could fill the parameters, by count and keyword.
func (s Signature) Takes(args Arguments) bool {
	var spread, keywordSpread bool
	positional := 0
	for _, arg := range args.List {
		switch {
		case arg.Flags.Has(facts.Spread | facts.KeywordSpread):
			return true
		case arg.Flags.Has(facts.Trailing):
			if len(s.params) == 0 {
				return false
			}
			s.params, args.List = s.params[:len(s.params)-1], args.List[:len(args.List)-1]
		case arg.Name == 0:
			positional++
		}
	}
	if s.gathersKeywords() && positional < len(args.List) {
		return s.Takes(Arguments{File: args.File, List: make([]facts.Operand, positional+1)})
	}
	matched := 0
	for _, p := range requiredFirst(s.params) {
		byKeyword := !p.Flags.Has(facts.PositionOnly) && slices.ContainsFunc(args.List, func(arg facts.Operand) bool {
			return arg.Name != 0 && args.File.Name(arg.Name) == s.file.Name(p.Name)
		})
		switch {
		case p.Flags.Has(facts.Spread) && (!byKeyword || !s.file.Family.Has(lang.Overloads)):
			spread = true
		case p.Flags.Has(facts.KeywordSpread):
			keywordSpread = true
		case byKeyword:
			matched++
		case positional > 0 && !spread && !p.Flags.Has(facts.KeywordOnly):
			positional--
			matched++
		case !p.Flags.Has(facts.HasDefault):
			return false
		}
	}
	if spread {
		matched += positional
	} else if positional > 0 {
		return false
	}
	return keywordSpread || matched == len(args.List)
}

// takers keeps the functions that take count arguments.
func (g *Graph) takers(functions []Symbol, count int) []Symbol {
	args := Arguments{List: make([]facts.Operand, count)}
	var takers []Symbol
	for _, s := range functions {
		f := g.File(s.File)
		if (Signature{file: f, params: f.Operands(g.Decl(s).Params)}).Takes(args) {
			takers = append(takers, s)
		}
	}
	return takers
}

// SameParameters reports whether one function could override or implement the other.
func (g *Graph) SameParameters(a, b Symbol) bool {
	fa, fb := g.File(a.File), g.File(b.File)
	isExact := fa.Family.Has(lang.ExactGenerics)
	return slices.EqualFunc(fa.Operands(g.Decl(a).Params), fb.Operands(g.Decl(b).Params), func(x, y facts.Operand) bool {
		p, q := g.Eval(fa, x.Expr), g.Eval(fb, y.Expr)
		differs := differ(p, q) || g.differAsFunctions(fa.Family, p, q) ||
			isExact && (g.differExactly(fa.Family, p, q, 0) || g.differInNull(fa, fb, x.Expr, y.Expr))
		return (x.Flags^y.Flags)&(facts.Spread|facts.ByReference) == 0 && !differs
	}) && (!isExact || g.Arity(a) == g.Arity(b))
}

// differ reports whether two declared types are certainly not the same.
func differ(a, b *Value) bool {
	isConcrete := func(v *Value) bool {
		return v.Kind == KindInstance && !v.Self || v.Kind == kindTuple || v.Kind == kindOutsideInstance && v.Name != nil
	}
	switch {
	case (a == Nothing) != (b == Nothing):
		return isConcrete(a) || isConcrete(b)
	case a.isTop() != b.isTop():
		return isConcrete(a) || isConcrete(b)
	case !isConcrete(a) || !isConcrete(b):
		return false
	case a.Name != b.Name && a.Name != nil && b.Name != nil && a.Name.Family.Has(lang.TypedOverloads):
		fam := a.Name.Family
		known := !fam.Accepts(unheardOf, a.Name.Text)
		return !known || !fam.Accepts(a.Name.Text, b.Name.Text) || !fam.Accepts(b.Name.Text, a.Name.Text) || fam.byConversion(a.Name, b.Name) == fitConverted
	case a.Kind != b.Kind || a.Name != b.Name:
		// Of two imported names, one may be an alias of the other.
		return a.depth == 0 || b.depth == 0
	case a.Type != b.Type:
		return a.Type.Name != b.Type.Name
	}
	return len(a.Args) == len(b.Args) && !slices.EqualFunc(a.Args, b.Args, func(x, y *Value) bool { return !differ(x, y) }) ||
		a.Kind == kindTuple && len(a.Args) != len(b.Args)
}

// requiredFirst moves up the parameters that are served before the optional ones in front of them: def post(url, tries = 1, body).
func requiredFirst(params []facts.Operand) []facts.Operand {
	isOptional := func(p facts.Operand) bool { return p.Flags != facts.PositionOnly }
	first := slices.IndexFunc(params, isOptional)
	if first < 0 || !slices.ContainsFunc(params[first:], func(p facts.Operand) bool { return !isOptional(p) }) {
		return params
	}
	required := slices.DeleteFunc(slices.Clone(params), isOptional)
	return append(required, slices.DeleteFunc(slices.Clone(params), func(p facts.Operand) bool { return !isOptional(p) })...)
}

// gathersKeywords reports whether keywords arrive as one last argument, because no parameter can be named.
func (s Signature) gathersKeywords() bool {
	return s.file.Family.Has(lang.Untyped) && len(s.params) > 0 && !slices.ContainsFunc(s.params, func(p facts.Operand) bool {
		return !p.Flags.Has(facts.PositionOnly | facts.Spread)
	})
}
