package doubt

import (
	"fmt"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
)

// textHits are the doubts of textDoubts, sorted by how a walk takes them.
type textHits struct {
	known bool
	// sure and unsure lead to a template. The others are in no template, or in one that nothing is known to render.
	sure, unsure, others []Doubt
}

func (g *Graph) textHitsOf(s Symbol) *textHits {
	hits := g.hits.At(s)
	if hits.known {
		return hits
	}
	hits.known = true
	for _, doubt := range g.textDoubts(s) {
		index, _ := g.Tree().Index(doubt.Evidence.Path)
		doubt.from = Symbol{File: int32(index)}
		switch {
		case len(g.Renderers(doubt.from.File)) == 0:
			hits.others = append(hits.others, doubt)
		case doubt.Rule != "" && doubt.Weight != Remote && g.IsMember(s) && len(g.Named(g.Name(s))) == 1:
			hits.sure = append(hits.sure, doubt)
		default:
			hits.unsure = append(hits.unsure, doubt)
		}
	}
	return hits
}

// templateUses lists the templates that select a member which nothing else is called: {{ order.total_due }}.
func (g *Graph) templateUses(s Symbol) []Doubt { return slices.Clone(g.textHitsOf(s).sure) }

// IsNamedInTemplate reports whether a template with a known renderer points at s.
func (g *Graph) IsNamedInTemplate(s Symbol) bool {
	if s.Decl == 0 {
		return false
	}
	hits := g.textHitsOf(s)
	return len(hits.sure) > 0 || slices.ContainsFunc(hits.unsure, func(d Doubt) bool { return d.Weight != Remote })
}

func (g *Graph) templateDoubts(s Symbol) []Doubt { return slices.Clone(g.textHitsOf(s).unsure) }

func (g *Graph) otherTextDoubts(s Symbol) []Doubt { return slices.Clone(g.textHitsOf(s).others) }

// renderings leads from a template to what renders it.
func (g *Graph) renderings(s Symbol) (doubts []Doubt) {
	for _, use := range g.Renderers(s.File) {
		text, weight := fmt.Sprintf("it is rendered at %s", g.place(use.From.File, use.Line)), Expected
		if use.Link != answer.Direct {
			text, weight = fmt.Sprintf("it may be rendered at %s", g.place(use.From.File, use.Line)), Pointed
		}
		doubts = append(doubts, g.SiteDoubt(answer.PossibleUse, use.From, use.Line, "renders it", text).weighing(weight))
	}
	return doubts
}

// unknownRendererDoubts keeps every template from a proof, since a library or a setting can render one by a name that no code spells.
func (g *Graph) unknownRendererDoubts(s Symbol) []Doubt {
	if len(g.Renderers(s.File)) == 0 {
		return []Doubt{g.SiteDoubt(answer.LanguageGap, s, 1, "a template", "it is a template, and what renders it is not known")}
	}
	return []Doubt{g.SiteDoubt(answer.LanguageGap, s, 1, "a template", "a library may also render it, by a computed name").weighing(Remote)}
}

// hookRuns leads from a hook to the code for which a framework runs it.
func (g *Graph) hookRuns(s Symbol) (doubts []Doubt) {
	for _, hook := range g.HooksOf(s) {
		text := fmt.Sprintf("it is run for other code, as %s (%s)", hook.What, g.place(hook.File, hook.Line))
		doubt := g.SiteDoubt(answer.LanguageGap, Symbol{File: hook.File}, hook.Line, hook.What, text).weighing(Expected)
		for _, doubt.from = range hook.For {
			doubts = append(doubts, doubt)
		}
	}
	return doubts
}
