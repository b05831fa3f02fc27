package resolve

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Prefer splits what ChooseOverloads has left into what is probably called and what is passed over.
// It goes by signs that are no proof, so the call must stay a doubt about what is passed over.
func (g *Graph) Prefer(chosen []Target, args Arguments) (preferred, passedOver []Target) {
	fam := args.File.Family
	if !fam.Has(lang.ScopedExtensions) || len(chosen) == 0 || len(chosen) == 1 && !g.IsScopedExtension(chosen[0].Symbol) {
		return chosen, nil
	}
	var rivals []Overload
	for _, t := range chosen {
		if !IsMethod(g.Decl(t.Symbol)) {
			preferred = append(preferred, t)
		} else if o, fits := g.Applicable(t, args); fits {
			rivals = append(rivals, o)
		} else if g.mayBeLibrarys(t, args) {
			passedOver = append(passedOver, t)
		} else {
			preferred = append(preferred, t) // It stays, as the call may be broken.
		}
	}
	passOver := func(isWorse func(o *Overload) bool) {
		var better []Overload
		var worse []Target
		for i := range rivals {
			if isWorse(&rivals[i]) {
				worse = append(worse, rivals[i].Target)
			} else {
				better = append(better, rivals[i])
			}
		}
		if better != nil {
			rivals, passedOver = better, append(passedOver, worse...)
		}
	}
	if len(rivals) > 1 {
		passOver(func(o *Overload) bool { return o.Weak && g.IsScopedExtension(o.Symbol) })
		passOver(func(o *Overload) bool { return o.refusesNull(args) })
		passOver(func(o *Overload) bool { return g.clashes(o, args, g.isUnlikely) })
		passOver(func(o *Overload) bool {
			return slices.ContainsFunc(rivals, func(other Overload) bool { return g.isLikelier(fam, &other, o) })
		})
	}
	for _, o := range rivals {
		preferred = append(preferred, o.Target)
	}
	return preferred, passedOver
}

// mayBeLibrarys reports whether a call that an extension cannot take may well be of a library's function instead.
func (g *Graph) mayBeLibrarys(t Target, args Arguments) bool {
	return g.IsScopedExtension(t.Symbol) && t.Receiver != nil && (t.Weak || t.Receiver.IsOutside() && g.Declared(t.Symbol).Takes(args))
}

// refusesNull reports whether a literal null goes to a parameter that is not declared to take it.
func (o *Overload) refusesNull(args Arguments) bool {
	for i, arg := range args.List[:min(len(args.List), len(o.nulls))] {
		if args.File.Exprs[arg.Expr].Op == facts.OpNothing && !o.nulls[i].taken {
			return true
		}
	}
	return false
}

// clashes reports whether the receiver or an argument is at odds with the type that an overload wants of it.
func (g *Graph) clashes(o *Overload, args Arguments, atOdds func(fam *Family, wanted, given *Value) bool) bool {
	if !args.File.Family.Has(lang.ScopedExtensions) {
		return false
	}
	for i, param := range o.params {
		given := o.Receiver
		if i < len(args.List) {
			given = g.Eval(args.File, args.List[i].Expr)
		}
		if given != nil && atOdds(args.File.Family, param, given) {
			return true
		}
	}
	return false
}

// isUnlikely knows the misfits that fit does not, since they are not certain.
func (g *Graph) isUnlikely(fam *Family, wanted, given *Value) bool {
	if wanted.Kind == kindClosure && given.Kind == kindClosure {
		result := g.invoke(fam, wanted, Arguments{})
		return result.Type != nil && g.fit(fam, result, g.invoke(fam, given, Arguments{})) == fitNever
	}
	return wanted.Type != nil && given.IsOutside() || g.typeArgumentsDiffer(fam, wanted, given)
}

// typeArgumentsDiffer tells Column<Int> from Column<String>. Variance is not known, so two agree if either fits the other.
func (g *Graph) typeArgumentsDiffer(fam *Family, wanted, given *Value) bool {
	if wanted = g.withinBound(wanted); len(wanted.Args) == 0 || wanted.Kind == kindUnion {
		return false
	}
	seen := g.asAncestor(g.withinBound(given), wanted)
	if seen == nil {
		return false
	}
	for i, part := range wanted.Args[:min(len(wanted.Args), len(seen.Args))] {
		if part.generic || part.Kind == KindUnknown {
			continue
		}
		other := seen.Args[i]
		isUnrelated := g.fit(fam, part, other) == fitNever && g.fit(fam, other, part) == fitNever
		if isUnrelated || other.Kind == KindTypeParam && g.bound(other) == unknown || g.typeArgumentsDiffer(fam, part, other) {
			return true
		}
	}
	return false
}

// isLikelier is beats for types that are compared without their arguments: Column<A> and Column<B> count as one.
func (g *Graph) isLikelier(fam *Family, a, b *Overload) bool {
	sameScope := a.Rank == b.Rank && len(a.params) == len(b.params) && a.Receiver.equalTo(b.Receiver)
	if !sameScope || b.isTriedBefore(a) || a.spreads && !b.maySpread || g.File(a.Symbol.File).IsPrelude() {
		return false
	}
	narrower, wider := false, false
	for i, param := range a.params {
		switch other := b.params[i]; {
		case i < len(a.nulls) && a.nulls[i].given && !a.nulls[i].taken:
			return false
		case a.fits[i] == b.fits[i] && isAlike(param, other):
		case a.fits[i] < fitConverted:
			return false
		case g.isNarrower(fam, param, other):
			narrower = true
		default:
			wider = true
		}
	}
	return a.isTriedBefore(b) || !wider && (narrower || b.spreads && !a.maySpread)
}

func isAlike(a, b *Value) bool { return a.Kind == b.Kind && a.Type == b.Type && a.Name == b.Name }
