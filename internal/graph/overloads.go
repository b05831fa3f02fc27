package graph

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// How well an argument suits a parameter.
const (
	fitNever = iota
	fitLoosely
	fitPerhaps
	fitSubtype = fitExactly - 1
	fitExactly = 24
)

// chooseOverloads keeps the functions that suit a call best, and everything that is no function.
// It never drops them all.
func chooseOverloads[T any](g *Graph, all []T, args arguments, function func(T) (Symbol, bool)) []T {
	if len(all) < 2 {
		return all
	}
	var candidates []Symbol
	for _, item := range all {
		if s, ok := function(item); ok {
			candidates = append(candidates, s)
		}
	}
	if len(candidates) < 2 {
		return all
	}
	best := g.bestOverloads(candidates, args)
	if len(best) == 0 || len(best) == len(candidates) {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool {
		s, ok := function(item)
		return ok && !slices.Contains(best, s)
	})
}

func (g *Graph) bestOverloads(candidates []Symbol, args arguments) []Symbol {
	if !args.file.family.Has(lang.Overloads) {
		return nil
	}
	var best []Symbol
	bestScore := 0
	for _, s := range candidates {
		score := g.overloadScore(s, args)
		if score > bestScore {
			best, bestScore = best[:0], score
		}
		if score == bestScore && score > 0 {
			best = append(best, s)
		}
	}
	// A definition may leave out the defaults of its prototype.
	for _, s := range candidates {
		twin := func(b Symbol) bool { return g.Decl(b).Flags.Has(facts.Abstract) && g.sameParameters(b, s) }
		if !slices.Contains(best, s) && slices.ContainsFunc(best, twin) {
			best = append(best, s)
		}
	}
	return best
}

// overloadScore is 0 if the function cannot take the arguments.
func (g *Graph) overloadScore(s Symbol, args arguments) int {
	f := g.file(s.File)
	sig := signature{file: f, params: f.Operands(g.Decl(s).Params)}
	if !sig.takes(args) {
		return 0
	}
	if f.family.Has(lang.Preprocessed) {
		return g.conversionScore(sig, args)
	}
	score := 2
	if slices.ContainsFunc(sig.params, func(p facts.Operand) bool { return p.Flags.Has(facts.Spread) }) {
		score--
	}
	for i, arg := range args.list {
		param, ok := sig.parameterFor(args, i)
		if !ok {
			continue
		}
		actual := g.eval(args.file, arg.Expr)
		fit := g.fit(f.family, g.eval(f, param.Expr), actual)
		if fit == fitNever && param.Flags.Has(facts.Spread) && len(actual.args) > 0 {
			fit = g.fit(f.family, g.eval(f, param.Expr), actual.args[0])
		}
		if fit == fitNever {
			return 0
		}
		score += 2 * fit
	}
	return score
}

func (g *Graph) fit(fam *family, param, arg *value) int {
	if arg == nothing || param == nothing {
		return fitPerhaps
	}
	best := fitNever
	for _, p := range param.parts() {
		for _, a := range arg.parts() {
			best = max(best, g.fitOne(fam, p, a))
		}
	}
	return best
}

func (g *Graph) fitOne(fam *family, p, a *value) int {
	if a.kind == kindTypeParam && p.kind != kindTypeParam {
		if bound := g.bound(a); bound != unknown {
			return g.fit(fam, p, bound)
		}
		return fitLoosely
	}
	switch {
	case a.kind == kindUnknown || a.kind == kindVague || a.kind == kindMissing || a.kind == kindOutside && p.kind != kindInstance:
		return fitPerhaps
	case p.kind == kindUnknown || p.kind == kindTypeParam:
		return fitPerhaps
	case a.kind == kindClosure || a.kind == kindFunction:
		return g.fitFunction(fam, p, a)
	case p.kind == kindInstance && a.kind == kindInstance:
		if steps := g.inheritanceSteps(a.typ, p.typ); steps >= 0 {
			return max(fitExactly-steps, fitPerhaps+1)
		}
		return fitNever
	case p.kind == kindInstance:
		return fitNever
	case p.isOutside() && a.isOutside():
		return g.fitOutside(fam, p, a)
	case p.isOutside() && a.typ != nil && g.asAncestor(a, p) != nil:
		return fitPerhaps + 1
	}
	return fitLoosely
}

func (g *Graph) fitFunction(fam *family, p, a *value) int {
	given, _ := g.signatureOf(fam, a, 0)
	if wanted, ok := g.signatureOf(fam, p, len(given.params)); ok && len(wanted.params) == len(given.params) {
		return fitSubtype
	} else if !ok && p.isOutside() {
		return fitPerhaps
	}
	return fitLoosely
}

func (g *Graph) fitOutside(fam *family, p, a *value) int {
	switch {
	case p.name == nil || a.name == nil:
		return fitPerhaps
	case p.name == a.name:
		if len(p.args) == 1 && len(a.args) == 1 && g.fit(fam, p.args[0], a.args[0]) < fitExactly {
			return fitSubtype
		}
		return fitExactly
	case g.asAncestor(a, p) != nil:
		return fitSubtype
	case fam.Accepts == nil:
		return fitLoosely
	case fam.Accepts(p.name.text, a.name.text):
		return fitPerhaps + 1
	}
	return fitNever
}

// takes reports whether the arguments could fill the parameters, by count and keyword.
func (s signature) takes(args arguments) bool {
	var spread, keywordSpread bool
	positional := 0
	for _, arg := range args.list {
		switch {
		case arg.Flags.Has(facts.Spread | facts.KeywordSpread):
			return true
		case arg.Name == 0:
			positional++
		}
	}
	matched := 0
	for _, p := range s.params {
		byKeyword := !p.Flags.Has(facts.PositionOnly) && slices.ContainsFunc(args.list, func(arg facts.Operand) bool {
			return arg.Name != 0 && args.file.Name(arg.Name) == s.file.Name(p.Name)
		})
		switch {
		case p.Flags.Has(facts.Spread):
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
	case !isConcrete(a) || !isConcrete(b):
		return false
	case a.kind != b.kind || a.name != b.name:
		// Of two imported names, one may be an alias of the other.
		return a.depth == 0 || b.depth == 0
	case a.typ != b.typ:
		return a.typ.name != b.typ.name
	}
	return len(a.args) == len(b.args) && !slices.EqualFunc(a.args, b.args, func(x, y *value) bool { return !differ(x, y) }) ||
		a.kind == kindTuple && len(a.args) != len(b.args)
}
