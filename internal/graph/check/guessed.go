package check

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// GuessedMisfitsOf lists the calls on values of unknown type that can mean no other method of the repository than s, and do not fit it.
func (g *Graph) GuessedMisfitsOf(s Symbol) (refs []Reference) {
	d, n := g.Decl(s), g.NameOf(s)
	fam := n.Family
	isOnlyOne := len(g.Declarations(fam, n)) == 1 && (fam.IsCommonMember == nil || !fam.IsCommonMember(n.Text))
	isPlain := d.Kind == facts.KindMethod && !d.Flags.Has(facts.Wrapped|facts.Getter|facts.Setter)
	if !fam.Has(lang.Untyped) || !fam.Has(lang.StrictArity) || !isPlain || !isOnlyOne {
		return nil
	}
	links := g.LinksOf(n)
	for _, m := range slices.Concat(links.Untyped.List, links.Unlikely.List) {
		f := g.File(m.From.File)
		_, call := f.Mentioned(m.Site)
		if call == nil || m.Site.Excuse != 0 || g.Declared(s).Takes(f.Arguments(call)) {
			continue
		}
		if ref := g.checkSite(f, m.Site); ref.OnUnknown {
			ref.Bound, ref.IsGuess = []Symbol{s}, true
			ref.fail(Suspect, answer.CallMisfit, g.wordMisfit(s, f.Arguments(call)))
			refs = append(refs, ref)
		}
	}
	return refs
}
