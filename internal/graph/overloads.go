package graph

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// overload is a function that can take a call's arguments.
type overload struct {
	target
	// params and fits hold the type of the parameter that each argument goes to, and how well it does.
	params []*value
	fits   []fitness
	// spreads is true if arguments are surely gathered into a variadic parameter, and maySpread if they may be.
	spreads, maySpread bool
	defaults           int
	// converted is true if an argument needs a conversion that is tried last.
	converted bool
}

// chooseOverloads drops the functions that surely are not the one called. It never drops them all.
func (g *Graph) chooseOverloads(all []target, args arguments) []target {
	if len(all) < 2 || !args.file.family.Has(lang.Overloads) {
		return all
	}
	var candidates []overload
	var chosen, values, macros []target
	for _, t := range all {
		if d := g.Decl(t.symbol); d.Flags.Has(facts.Wrapped) && args.file.family.Has(lang.Preprocessed) {
			macros = append(macros, t) // Some builds have it in place of the functions, so it is no rival of theirs.
		} else if isMethod(d) {
			if o, ok := g.applicable(t, args); ok && (args.file.family.Accepts == nil || g.canSee(args.file.index, t.symbol)) {
				candidates = append(candidates, o)
			}
		} else if hidden := len(values) > 0 && values[0].rank < t.rank && !values[0].weak; d.Kind.HasMembers() && !hidden || !d.Kind.HasMembers() && g.mayBeCalled(t) {
			values = append(values, t)
		}
	}
	for i := range candidates {
		if !slices.ContainsFunc(candidates, func(other overload) bool { return g.beats(args.file.family, &other, &candidates[i]) }) {
			chosen = append(chosen, candidates[i].target)
		}
	}
	// A definition may leave out the defaults of its prototype.
	for _, t := range all {
		twin := func(c target) bool {
			return g.Decl(c.symbol).Flags.Has(facts.Abstract) && g.sameParameters(c.symbol, t.symbol)
		}
		isChosen := func(c target) bool { return c.symbol == t.symbol }
		if args.file.family.Has(lang.Preprocessed) && !slices.ContainsFunc(chosen, isChosen) && slices.ContainsFunc(chosen, twin) {
			chosen = append(chosen, t)
		}
	}
	if chosen = append(chosen, values...); chosen == nil {
		return all
	}
	return append(chosen, macros...)
}

// mayTake is false if a mention is a call with the wrong number of arguments for the function.
func (g *Graph) mayTake(m mention, s Symbol) bool {
	from := g.file(m.from.File)
	id, call := from.mentioned(m.site)
	if d := g.Decl(s); call == nil || from.family.Accepts == nil || !isMethod(d) || d.Receiver != 0 || crosses(from.Exprs[id].Want, d) {
		return true
	}
	// Types are no guide: an override may narrow a type parameter of what the call names.
	return g.declared(s).takes(from.arguments(call))
}

// declared is a function's own signature. An override has the defaults of what it overrides.
func (g *Graph) declared(s Symbol) signature {
	f, d, n := g.file(s.File), g.Decl(s), g.node(s)
	if n.params == nil {
		n.params = f.Operands(d.Params)
		if owner := g.ownerType(s); len(n.params) > 0 && isMethod(d) && !d.Flags.Has(facts.Static|facts.Extension) && d.Kind != facts.KindConstructor && owner != nil && f.family.Has(lang.Overloads) {
			n.params = g.withInheritedDefaults(s, owner, slices.Clone(n.params))
		}
	}
	return signature{file: f, params: n.params}
}

func (g *Graph) withInheritedDefaults(s Symbol, owner *typeInfo, params []facts.Operand) []facts.Operand {
	for _, m := range g.withInherited(nil, owner, g.nameOf(s), facts.WantFunction) {
		if g.sameParameters(s, m.symbol) {
			for i, inherited := range g.declared(m.symbol).params {
				params[i].Flags |= inherited.Flags & facts.HasDefault
			}
		}
	}
	return params
}

// leavesToLibrary reports whether a call has the wrong number of arguments for t, and may mean an overload in an outside base.
func (g *Graph) leavesToLibrary(t target, args arguments) bool {
	f, d := g.file(t.symbol.File), g.Decl(t.symbol)
	return f.family.Accepts != nil && t.receiver != nil && t.receiver.typ != nil && d.Kind == facts.KindMethod && isMethod(d) && !t.crossed &&
		!g.declared(t.symbol).takes(args) && d.Flags.Has(facts.Overrides) && len(g.outsideBases(t.receiver.typ)) > 0
}

// mayBeCalled rules out a property that only shares its name with a function.
func (g *Graph) mayBeCalled(t target) bool {
	fam := g.file(t.symbol.File).family
	return fam.Accepts == nil || slices.ContainsFunc(g.boundValue(&binding{targets: []target{t}}, false).parts(), func(v *value) bool {
		if v.typ == nil {
			return !v.isOutside() && !v.isTop()
		}
		return fam.CallMember != "" && len(g.typeMember(v.typ, fam.name(fam.CallMember), facts.WantAny).members) > 0 || g.Decl(v.typ.symbol).Kind == facts.KindType
	})
}

// applicable reports false if the function surely cannot take the arguments.
func (g *Graph) applicable(t target, args arguments) (overload, bool) {
	f, d, o := g.file(t.symbol.File), g.Decl(t.symbol), overload{target: t}
	if d.Flags.Has(facts.Extension) && t.receiver == nil && len(args.list) > 0 {
		args.list = args.list[1:]
	}
	sig := g.declared(t.symbol)
	if !sig.takes(args) {
		return o, false
	}
	if f.family.Has(lang.Preprocessed) {
		o.converted = g.mayConvert(sig, args)
		return o, true
	}
	if t.receiver != nil {
		sig.env = g.memberEnv(t)
	}
	o.maySpread = slices.ContainsFunc(sig.params, func(p facts.Operand) bool { return p.Flags.Has(facts.Spread) })
	o.spreads, o.defaults = o.maySpread, len(sig.params)-len(args.list)
	for i, arg := range args.list {
		param, _ := sig.parameterFor(args, i)
		wanted, given := g.eval(f, param.Expr), g.eval(args.file, arg.Expr)
		fit := g.fit(f.family, wanted, given)
		// What the receiver makes of a type parameter is only inferred, so it can confirm a fit but not refute it.
		if known := g.substitute(wanted, sig.env); known != wanted && fit != fitNever && (known.typ != nil || known.name != nil || known.kind == kindTypeParam) {
			wanted, fit = known, max(g.fit(f.family, known, given), fitLoosely)
		}
		whole := param.Flags.Has(facts.Spread) && (o.defaults == 0 || arg.Name != 0) && f.family.mayBeArray(given)
		if whole || arg.Flags.Has(facts.Spread) {
			o.spreads, fit = false, fitPerhaps
			if whole && given.isOutside() && len(given.args) == 1 && g.fit(f.family, wanted, given.args[0]) == fitNever && g.fit(f.family, wanted, given) == fitNever {
				fit = fitNever
			}
		}
		if fit == fitNever {
			return o, false
		}
		o.params, o.fits, o.converted = append(o.params, wanted), append(o.fits, fit), o.converted || fit == fitConverted
	}
	if d.Flags.Has(facts.Extension) && t.receiver != nil {
		wanted := g.extended(t.symbol)
		o.params, o.fits = append(o.params, wanted), append(o.fits, g.fit(f.family, wanted, t.receiver))
	}
	return o, true
}

func (fam *family) mayBeArray(v *value) bool {
	return v == nothing || slices.ContainsFunc(v.parts(), func(part *value) bool {
		if part.kind == kindOutsideInstance && part.name != nil && fam.IsArray != nil {
			return fam.IsArray(part.name.text)
		}
		return part.typ == nil && part.kind != kindClosure && !part.isTop()
	})
}

// sameType reports whether two declared types surely take the same arguments.
func (g *Graph) sameType(fam *family, a, b *value) bool {
	if a.kind != kindClosure || b.kind != kindClosure {
		return a.equal(b) && (a.typ != nil || a.name != nil || a.kind == kindTypeParam)
	}
	x, _ := g.signatureOf(fam, a, 0)
	y, _ := g.signatureOf(fam, b, 0)
	same := func(p, q facts.ExprID) bool { return g.eval(x.file, p).equal(g.eval(y.file, q)) }
	return same(x.receiver, y.receiver) && same(x.result, y.result) &&
		slices.EqualFunc(x.params, y.params, func(p, q facts.Operand) bool { return same(p.Expr, q.Expr) })
}

// isNarrower reports whether a parameter that surely takes an argument is nearer to it than another.
func (g *Graph) isNarrower(fam *family, param, other *value) bool {
	if other.kind == kindTypeParam {
		other = g.bound(other)
		return other == unknown && !param.isTop() && param.kind != kindTypeParam || other != unknown && g.isNarrower(fam, param, other)
	}
	return g.fit(fam, other, param) > fitPerhaps && g.fit(fam, param, other) <= fitPerhaps
}

// beats reports whether a is called in place of b whatever the arguments that we cannot type turn out to be.
func (g *Graph) beats(fam *family, a, b *overload) bool {
	sameScope := a.rank == b.rank && len(a.params) == len(b.params)
	if a.weak || a.rank > b.rank || a.rank == b.rank && !a.receiver.equalTo(b.receiver) || g.file(a.symbol.File).isPrelude() && !g.file(b.symbol.File).isPrelude() {
		return false
	}
	narrower, wider := false, false
	for i, param := range a.params[:min(len(a.params), len(b.params))] {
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
		return a.rank < b.rank || len(a.params) < len(b.params)
	case a.maySpread != b.maySpread:
		return b.spreads && (!wider || !fam.Has(lang.ScopedExtensions))
	case a.converted != b.converted:
		return b.converted
	}
	return !wider && (narrower || !b.maySpread && a.defaults < b.defaults)
}

// takes reports whether the arguments could fill the parameters, by count and keyword.
func (s signature) takes(args arguments) bool {
	var spread, keywordSpread bool
	positional := 0
	for _, arg := range args.list {
		switch {
		case arg.Flags.Has(facts.Spread | facts.KeywordSpread):
			return true
		case arg.Flags.Has(facts.Trailing):
			if len(s.params) == 0 {
				return false
			}
			s.params, args.list = s.params[:len(s.params)-1], args.list[:len(args.list)-1]
		case arg.Name == 0:
			positional++
		}
	}
	if s.gathersKeywords() && positional < len(args.list) {
		return s.takes(arguments{args.file, make([]facts.Operand, positional+1)})
	}
	matched := 0
	for _, p := range s.params {
		byKeyword := !p.Flags.Has(facts.PositionOnly) && slices.ContainsFunc(args.list, func(arg facts.Operand) bool {
			return arg.Name != 0 && args.file.Name(arg.Name) == s.file.Name(p.Name)
		})
		switch {
		case p.Flags.Has(facts.Spread) && (!byKeyword || !s.file.family.Has(lang.Overloads)):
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
	return keywordSpread || matched == len(args.list)
}

// takers keeps the functions that take count arguments.
func (g *Graph) takers(functions []Symbol, count int) []Symbol {
	args := arguments{list: make([]facts.Operand, count)}
	var takers []Symbol
	for _, s := range functions {
		f := g.file(s.File)
		if (signature{file: f, params: f.Operands(g.Decl(s).Params)}).takes(args) {
			takers = append(takers, s)
		}
	}
	return takers
}

// sameParameters reports whether one function could override or implement the other.
func (g *Graph) sameParameters(a, b Symbol) bool {
	fa, fb := g.file(a.File), g.file(b.File)
	return slices.EqualFunc(fa.Operands(g.Decl(a).Params), fb.Operands(g.Decl(b).Params), func(x, y facts.Operand) bool {
		return x.Flags&facts.Spread == y.Flags&facts.Spread && !differ(g.eval(fa, x.Expr), g.eval(fb, y.Expr))
	})
}

// differ reports whether two declared types are certainly not the same.
func differ(a, b *value) bool {
	isConcrete := func(v *value) bool {
		return v.kind == kindInstance && !v.self || v.kind == kindTuple || v.kind == kindOutsideInstance && v.name != nil
	}
	switch {
	case (a == nothing) != (b == nothing):
		return isConcrete(a) || isConcrete(b)
	case a.isTop() != b.isTop():
		return isConcrete(a) || isConcrete(b)
	case !isConcrete(a) || !isConcrete(b):
		return false
	case a.name != b.name && a.name != nil && b.name != nil && a.name.family.Accepts != nil:
		fam := a.name.family
		known := !fam.Accepts(unheardOf, a.name.text)
		return !known || !fam.Accepts(a.name.text, b.name.text) || !fam.Accepts(b.name.text, a.name.text) || fam.byConversion(a.name, b.name) == fitConverted
	case a.kind != b.kind || a.name != b.name:
		// Of two imported names, one may be an alias of the other.
		return a.depth == 0 || b.depth == 0
	case a.typ != b.typ:
		return a.typ.name != b.typ.name
	}
	return len(a.args) == len(b.args) && !slices.EqualFunc(a.args, b.args, func(x, y *value) bool { return !differ(x, y) }) ||
		a.kind == kindTuple && len(a.args) != len(b.args)
}

// gathersKeywords reports whether keywords arrive as one last argument, because no parameter can be named.
func (s signature) gathersKeywords() bool {
	return s.file.family.Has(lang.Untyped) && len(s.params) > 0 && !slices.ContainsFunc(s.params, func(p facts.Operand) bool {
		return !p.Flags.Has(facts.PositionOnly | facts.Spread)
	})
}
