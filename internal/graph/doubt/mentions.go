package doubt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// MentionDoubt words an open mention for any symbol of its name. About fits it to one.
func (g *Graph) MentionDoubt(m link.Mention) Doubt {
	word, at := g.File(m.From.File).Name(m.Site.Name), g.place(m.From.File, m.Line())
	note := "receiver of unknown type"
	text := fmt.Sprintf(".%s at %s has a receiver of unknown type and may reach it", strings.TrimPrefix(word, "."), at)
	f := g.File(m.From.File)
	id, _ := f.Mentioned(m.Site)
	isOnlyType := m.Use == facts.UseType && len(g.Bind(f, id).Targets) > 0
	seemsSettled := f.Family.Has(lang.Outline) && len(g.Bind(f, id).Targets) == 1 && g.Bind(f, id).Gaps == 0
	switch {
	case m.Use == facts.UseUnclaimed:
		note, text = "use not understood", fmt.Sprintf("%s at %s is written in a form that is not followed and may mean it", word, at)
	case m.Use == facts.UseText && g.IsRenderable(m.From.File):
		note, text = "named in a template", fmt.Sprintf("the template at %s names it", at)
	case m.Use == facts.UseText:
		note, text = "named in a string", fmt.Sprintf("a string at %s names it", at)
	case seemsSettled:
		note = "same name, probably another"
		text = fmt.Sprintf("%s at %s seems to mean another of that name, but its types are not read", word, at)
	case isOnlyType:
		note, text = "used as a type", fmt.Sprintf("%s is used as a type at %s, where a value of it may arise", word, at)
	case f.Family.Has(lang.TypedOverloads|lang.Outline) && g.Bind(f, id).Gaps == 0:
		note = "arguments of unknown type"
		text = fmt.Sprintf("the call of %s at %s has arguments of unknown type and may mean this overload", word, at)
	case f.Exprs[id].Op != facts.OpMember || g.Bind(f, id).Gaps&resolve.GapUnbound != 0:
		note, text = "name not resolved", fmt.Sprintf("%s at %s could not be resolved and may mean it", word, at)
	}
	doubt := g.SiteDoubt(answer.PossibleUse, m.From, m.Line(), note, text)
	doubt.Call, doubt.mention = m.Use == facts.UseCall, m.Site
	if word == f.Family.Constructor && !doubt.Call {
		doubt.Text = fmt.Sprintf("%s takes the .%s of a value of unknown type, which could be that of any class", at, word)
		doubt.Weight = Remote
	} else if isOnlyType || seemsSettled {
		doubt.Weight = Remote
	}
	return doubt
}

// mentionDoubts lists the open mentions of s, those that are likeliest to mean it first.
func (g *Graph) mentionDoubts(s Symbol) []Doubt {
	var byRank [4][]Doubt
	knows := g.knowersOf(s)
	g.OpenMentions(s, func(m link.Mention) {
		rank := 0
		if !knows(m.From.File) {
			rank += 2
		}
		if m.Use != facts.UseCall && g.Decl(s).Kind.IsFunction() {
			rank++
		}
		byRank[rank] = append(byRank[rank], g.weighMention(g.MentionDoubt(m), s, knows))
	})
	return slices.Concat(byRank[:]...)
}

// OpenCalls counts the unresolved calls that could be calls of s.
func (g *Graph) OpenCalls(s Symbol) (count int) {
	g.OpenMentions(s, func(m link.Mention) {
		if use, _ := link.EffectiveUse(g.Decl(s), m.Use); use == facts.UseCall {
			count++
		}
	})
	return count
}

// standInDoubts covers a value of the class of s that is passed where another class is declared.
func (g *Graph) standInDoubts(s Symbol) (doubts []Doubt) {
	knows := g.knowersOf(s)
	g.StandIns(s, func(m link.Mention, declared string) {
		text := ".%s at %s is used on a declared %s, for which a value of its class may stand in"
		text = fmt.Sprintf(text, g.Name(s), g.place(m.From.File, m.Line()), cmp.Or(declared, "type"))
		doubt := g.SiteDoubt(answer.PossibleUse, m.From, m.Line(), "receiver declared as another class", text)
		doubt.Call = m.Use == facts.UseCall
		if !isDistinctive(g.Name(s)) && declared == link.OutsideClass && !knows(m.From.File) {
			text = "only the name matches: %s at %s is used on what is declared as a library's class"
			doubt.Text, doubt.Weight = fmt.Sprintf(text, g.Name(s), g.place(m.From.File, m.Line())), Remote
		}
		doubts = append(doubts, doubt)
	})
	return doubts
}
