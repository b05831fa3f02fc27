package check

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/doubt"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

var standingAt = [...]Standing{lang.Excused: Unbound, lang.Unexplained: Unbound, lang.Probable: Suspect, lang.Certain: Broken}

// weighSite is confirmSite for a witness that has more than two answers.
func (g *Graph) weighSite(witness lang.WaryWitness, ref *Reference, f *resolve.File, site *facts.Site, b *resolve.Binding) {
	id, _ := f.Mentioned(site)
	isBare := len(ref.Bound) == 0 && f.Exprs[id].Op == facts.OpName
	makers := slices.DeleteFunc(slices.Clone(ref.Makers), func(m doubt.Maker) bool {
		return g.IsTestCode(Symbol{File: m.File}) && !g.IsTestCode(ref.From)
	})
	// Code that makes names from computed keys, as window[id] = callback does, hardly makes just this one.
	onlyMakersExcuse := len(ref.Makers) > 0 && site.Excuse == 0 && !ref.MayBeStandard && g.isClosedLookup(f, id, b, f.Interned(site.Name)) &&
		!slices.ContainsFunc(makers, func(m doubt.Maker) bool { return !m.Incidental })
	if ref.Standing != Broken && !onlyMakersExcuse {
		return
	}
	certainty := lang.Excused
	if miss, _ := g.missAt(ref, f, site, b); miss != nil {
		if certainty = witness.Weigh(miss); len(makers) > 0 && certainty > lang.Unexplained && !miss.IsSlip() {
			certainty--
		}
	}
	ref.Standing, ref.IsOutOfScope, ref.IsExcused = standingAt[certainty], isBare && certainty > lang.Excused, certainty == lang.Excused
	if ref.IsExcused && len(ref.Bound) > 0 {
		// Nothing makes such a call fail, so neither can a change to its callee.
		ref.fail(Unchecked, "", "is called with arguments that nothing checks")
	}
}

// OutOfScopeIn lists the bare names of an indexed file that nothing is known to supply.
func (g *Graph) OutOfScopeIn(file int32) (refs []Reference) {
	f := g.File(file)
	g.Home(f) // It sets up the resolver.
	if _, isWary := f.Family.Resolver.(lang.WaryWitness); !isWary {
		return nil
	}
	for i := range f.Sites {
		site := &f.Sites[i]
		if id, _ := f.Mentioned(site); site.Name != 0 && f.Exprs[id].Op == facts.OpName {
			if b := g.Bind(f, id); len(b.Containers) > 0 || g.isUnimported(f, site, b) {
				refs = append(refs, g.checkSite(f, site))
			}
		}
	}
	return slices.DeleteFunc(refs, func(ref Reference) bool { return !ref.IsOutOfScope })
}
