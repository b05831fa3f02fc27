package doubt

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// outlineDoubt says what cannot be seen in a family that is read in outline.
func (g *Graph) outlineDoubt(s Symbol, unseen string) Doubt {
	text := fmt.Sprintf("%s is read in outline, which does not show %s", g.FamilyOf[s.File].Name, unseen)
	return Doubt{Reason: answer.Unverified, Text: text, Weight: Remote}
}

func (g *Graph) outlineLoadingDoubts(s Symbol) []Doubt {
	if !g.FamilyOf[s.File].Has(lang.Outline) {
		return nil
	}
	return []Doubt{g.outlineDoubt(s, "every way to load a file")}
}

// outlineLookupDoubts covers the lookups by a computed name. With no types, each may search anything that is not local.
func (g *Graph) outlineLookupDoubts(s Symbol) (doubts []Doubt) {
	fam, d := g.FamilyOf[s.File], g.Decl(s)
	if !fam.Has(lang.Outline) || d.Kind == facts.KindTest || d.Flags.Has(facts.Local|facts.FileLocal) {
		return nil
	}
	var sites []dynamicSite
	for _, other := range g.Families {
		if other == fam || slices.Contains(fam.Peers, other.Name) {
			sites = append(sites, g.dynamicTable(other).anywhere...)
		}
	}
	for _, site := range sites {
		isBlind := site.Prefix+site.Suffix == ""
		isOtherKind := site.Flags&facts.SkipsFunctions != 0 && d.Kind.IsFunction()
		if len(doubts) >= answer.MaxEvidence && isBlind || isOtherKind || !site.spells(g.Name(s)) {
			continue
		}
		text := fmt.Sprintf("%s at %s may lead to it by a computed name", site.What, g.place(site.from.File, int(site.Line)))
		doubt := g.SiteDoubt(answer.LanguageGap, site.from, int(site.Line), site.What, text)
		if isBlind {
			doubt.Weight = Remote
		}
		doubts = append(doubts, doubt)
	}
	return doubts
}

// passedModuleDoubts covers a module that is used as a value, since a library may call any of its functions: Enum.sort(days, Day).
func (g *Graph) passedModuleDoubts(s Symbol) []Doubt {
	fam, owner := g.FamilyOf[s.File], g.OwnerType(s)
	if !fam.Has(lang.Outline) || !fam.Has(lang.Untyped) || owner == nil || !g.Decl(s).Flags.Has(facts.Exported) {
		return nil
	}
	if d := g.Decl(owner.Symbol); d.Kind != facts.KindObject || d.Flags.Has(facts.Hidden) {
		return nil
	}
	if g.passings[owner.Symbol] == nil {
		g.passings[owner.Symbol] = new(g.passingsOf(owner.Symbol))
	}
	return *g.passings[owner.Symbol]
}

func (g *Graph) passingsOf(module Symbol) (doubts []Doubt) {
	add := func(from Symbol, line int, use facts.Use) {
		if use != facts.UseQualifier && use != facts.UseType && len(doubts) < answer.MaxEvidence {
			text := fmt.Sprintf("its module is passed on at %s, and a library may call any of its functions", g.place(from.File, line))
			doubts = append(doubts, g.SiteDoubt(answer.LanguageGap, from, line, "its module is passed on", text).weighing(Remote))
		}
	}
	for use := range g.EachUse(module) {
		add(use.From, use.Line, use.Use)
	}
	g.OpenMentions(module, func(m link.Mention) { add(m.From, m.Line(), m.Use) })
	for _, d := range slices.Concat(g.unparsedDoubts(module), g.textDoubts(module)) {
		d.Text = "its module may be passed on: " + d.Text
		doubts = append(doubts, d.weighing(Remote))
	}
	return doubts
}

// appendAnyHit counts any line but a comment. It is remote if the name is a plain word, in a text that knows nothing else of s.
func (g *Graph) appendAnyHit(doubts []Doubt, t *text, s Symbol, name string) []Doubt {
	line := t.find(name, func(line string) bool { return !isComment(line) })
	if line == 0 {
		return doubts
	}
	doubt := g.unlistedDoubt(t, line)
	isTelling := isDistinctive(name) || strings.ContainsAny(name, "-:") || g.Decl(s).Kind.HasMembers()
	if !isTelling && !g.namesHomeOf(t, s) {
		doubt.Weight = Remote
	}
	return append(doubts, doubt)
}
