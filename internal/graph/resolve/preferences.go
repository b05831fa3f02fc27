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
	isAlone := len(chosen) == 1 && !g.IsScopedExtension(chosen[0].Symbol) && !g.mayHideLibrarys(chosen[0])
	if !fam.Has(lang.ScopedExtensions) || len(chosen) == 0 || isAlone {
		return chosen, nil
	}
	var rivals []Overload
	for _, t := range chosen {
		if !IsMethod(g.Decl(t.Symbol)) {
			preferred = append(preferred, t)
		} else if o, fits := g.Applicable(t, args); fits {
			rivals = append(rivals, o)
		} else if g.mayBeLibrarys(t, args) || g.mayHideLibrarys(t) {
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
	if fam.Widens != nil {
		worse := g.outranked(rivals, args)
		rivals = slices.DeleteFunc(rivals, func(o Overload) bool {
			if slices.Contains(worse, o.Target) {
				passedOver = append(passedOver, o.Target)
			}
			return slices.Contains(worse, o.Target)
		})
	} else if len(rivals) > 1 {
		passOver(func(o *Overload) bool { return o.Weak && g.IsScopedExtension(o.Symbol) })
		for _, least := range []fitness{fitLoosely, fitPerhaps} {
			passOver(func(o *Overload) bool {
				fit, _ := g.inferred(o, g.given(o, args))
				return fit < least
			})
		}
		passOver(func(o *Overload) bool { return g.refusesNull(o, args) || o.scatters })
		passOver(func(o *Overload) bool {
			return g.Decl(o.Symbol).Flags.Has(facts.LastResort) && g.hasSureRival(rivals, args)
		})
		passOver(func(o *Overload) bool {
			return slices.ContainsFunc(rivals, func(other Overload) bool { return g.isLikelier(fam, &other, o) })
		})
	}
	for _, o := range rivals {
		preferred = append(preferred, o.Target)
	}
	return preferred, passedOver
}

// hasSureRival reports whether an overload that is no last resort surely takes the arguments.
func (g *Graph) hasSureRival(rivals []Overload, args Arguments) bool {
	return slices.ContainsFunc(rivals, func(o Overload) bool {
		fit, _ := g.inferred(&o, g.given(&o, args))
		return fit > fitPerhaps && !g.Decl(o.Symbol).Flags.Has(facts.LastResort)
	})
}

// mayBeLibrarys reports whether a call that an extension cannot take may well be of a library's function instead.
func (g *Graph) mayBeLibrarys(t Target, args Arguments) bool {
	if !g.IsScopedExtension(t.Symbol) || t.Receiver == nil {
		return false
	}
	if args.File.Family.Has(lang.StaticExtensions) {
		return t.Weak || t.Receiver.Type == nil
	}
	var imported Binding
	g.bindTopLevel(&imported, args.File, nil, g.NameOf(t.Symbol), facts.WantCallable)
	return t.Weak || imported.Rest != nil || t.Receiver.IsOutside() && g.Declared(t.Symbol).Takes(args)
}

// refusesNull reports whether a literal null goes to a parameter that is not declared to take it.
func (g *Graph) refusesNull(o *Overload, args Arguments) bool {
	for i, arg := range args.List[:min(len(args.List), len(o.nulls))] {
		if args.File.Exprs[arg.Expr].Op == facts.OpNothing && !o.nulls[i].taken && !g.mayStandForNull(o.declared[i]) {
			return true
		}
	}
	return false
}

// mayStandForNull reports whether a type is a type parameter with no bound that rules null out.
func (g *Graph) mayStandForNull(v *Value) bool {
	if v.Kind != KindTypeParam {
		return false
	}
	bound := g.Decl(v.Symbol).Value
	return bound == 0 || isNullable(g.File(v.Symbol.File), bound)
}

// mayClash reports whether type arguments may rule out an overload that fits without them: Column<Int> for Column<String>.
func (g *Graph) mayClash(o *Overload, args Arguments) bool {
	if !args.File.Family.Has(lang.ScopedExtensions) {
		return false
	}
	_, inner := g.inferred(o, g.given(o, args))
	return inner < fitConverted || args.File.Family.Has(lang.ExactGenerics) && g.mayBeRefused(o, args)
}

// isMoreSpecific reports whether b could be called with a's parameters more surely than a with b's.
func (g *Graph) isMoreSpecific(a, b *Overload) bool {
	forward, _ := g.inferred(b, a.declared)
	backward, _ := g.inferred(a, b.declared)
	return forward > backward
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
	isPlainer := !a.maySpread && (b.spreads || a.defaults < b.defaults && !g.isMoreSpecific(b, a))
	return a.isTriedBefore(b) || !wider && (narrower || isPlainer || g.isMoreSpecific(a, b))
}

func isAlike(a, b *Value) bool { return a.Kind == b.Kind && a.Type == b.Type && a.Name == b.Name }
