package doubt

import (
	"fmt"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// InheritanceDoubts lists what keeps the Inheritors of s from being known as complete.
func (g *Graph) InheritanceDoubts(s Symbol) []Doubt {
	t, fam := g.OwnerType(s), g.File(s.File).Family
	if g.Decl(s).Kind.HasMembers() || t == nil && fam.Has(lang.Untyped) {
		t = g.TypeAt(s)
	}
	if t == nil {
		return nil
	}
	doubts := slices.DeleteFunc(g.Doubts(t.Symbol), func(d Doubt) bool { return d.Reason != answer.UnreadCode })
	g.OpenMentions(t.Symbol, func(m link.Mention) {
		if m.Use == facts.UseInherit {
			doubts = append(doubts, g.MentionDoubt(m))
		}
	})
	if fam.Has(lang.Outline) && len(g.Uses(t.Symbol))+len(g.Doubts(t.Symbol)) > 0 {
		doubts = append(doubts, g.outlineDoubt(s, "every way to extend a type"))
	}
	unnamed := func(text string) {
		doubts = append(doubts, Doubt{Reason: answer.LanguageGap, Text: text})
	}
	switch required := g.Requirements(t); {
	case g.HasFlag(t, facts.Structural) && (fam.Has(lang.Untyped) || len(required) == 0):
		unnamed("any value of the right shape satisfies it without naming it")
	case g.HasFlag(t, facts.Structural):
		doubts = append(doubts, g.skippedDoubts(fam, g.Name(required[0]), seenEverywhere)...)
	case g.IsInterface(t) && len(required) == 1 && fam.Has(lang.Overloads):
		unnamed("a lambda can implement it without naming it")
	}
	for _, use := range g.Uses(t.Symbol) {
		if use.Use == facts.UseValue && fam.Has(lang.Untyped) {
			text := fmt.Sprintf("it is passed as a value at %s, and may be extended from there", g.place(use.From.File, use.Line))
			doubts = append(doubts, g.SiteDoubt(answer.PossibleUse, use.From, use.Line, "used as a value", text))
		}
	}
	return doubts
}
