package graph

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Doubt is one reason why a symbol may have a use that is not among its Uses.
type Doubt struct {
	Reason answer.Reason
	// Rule is the id of the blind spot or text rule that fired, if any.
	Rule string
	// Text says it in a phrase, and Evidence says where to look.
	Text     string
	Evidence answer.Evidence
	// Call marks an open site that is a call, and IsEntry a symbol that is an entry point.
	Call, IsEntry bool

	// from is the code that has to run for the doubt to matter to a test, if traced is set.
	from   Symbol
	traced bool
	// likely marks a traced doubt that is worth naming the tests behind it.
	likely bool
	wakes  lang.Trigger
}

func (g *Graph) place(file int32, line int) string {
	return fmt.Sprintf("%s:%d", path.Base(g.tree.Files[file].Path), line)
}

func (g *Graph) siteDoubt(reason answer.Reason, from Symbol, line int, note, text string) Doubt {
	return Doubt{
		Reason: reason, Text: text, Evidence: answer.Evidence{Path: g.Path(from), Line: line, Note: note},
		from: from, traced: true,
	}
}

// OpenCalls counts the unresolved calls that could be calls of s.
func (g *Graph) OpenCalls(s Symbol) (count int) {
	g.openMentions(s, func(m mention) {
		if use, _ := effectiveUse(g.Decl(s), m.use); use == facts.UseCall {
			count++
		}
	})
	return count
}

// ComputedLookups counts the lookups by a computed name that could find s. It loads every file that has one.
func (g *Graph) ComputedLookups(s Symbol) int { return len(g.dynamicsReaching(s)) }

// Doubts lists everything that keeps the Uses of s from being known as complete.
func (g *Graph) Doubts(s Symbol) []Doubt {
	if s.Decl == 0 {
		return g.fileDoubts(s.File)
	}
	doubts := g.unreadDoubts(s)
	g.openMentions(s, func(m mention) { doubts = append(doubts, g.mentionDoubt(m)) })
	doubts = append(doubts, g.unlinkedUses(s)...)
	return append(doubts, g.implicitUses(s, func(lang.BlindSpot, []Doubt) bool { return true })...)
}

// unlinkedUses lists the code that may use s and is not among the mentions of its name:
// by a computed name, from another language, or in another letter case.
func (g *Graph) unlinkedUses(s Symbol) []Doubt {
	return slices.Concat(g.dynamicsReaching(s), g.foreignCalls(s), g.otherCaseCalls(s))
}

func (g *Graph) mentionDoubt(m mention) Doubt {
	word, at := g.file(m.from.File).Name(m.site.Name), g.place(m.from.File, m.line())
	note, text := "receiver of unknown type", fmt.Sprintf(".%s at %s has a receiver of unknown type and may reach it", strings.TrimPrefix(word, "."), at)
	f := g.file(m.from.File)
	id, _ := f.mentioned(m.site)
	switch {
	case m.use == facts.UseText:
		note, text = "named in a string", fmt.Sprintf("a string at %s names it", at)
	case m.use == facts.UseType && len(g.bind(f, id).targets) > 0:
		note, text = "used as a type", fmt.Sprintf("%s is used as a type at %s, where a value of it may arise", word, at)
	case f.family.Accepts != nil && g.bind(f, id).gaps == 0:
		note, text = "arguments of unknown type", fmt.Sprintf("the call of %s at %s has arguments of unknown type and may mean this overload", word, at)
	case f.Exprs[id].Op != facts.OpMember || g.bind(f, id).gaps&gapUnbound != 0:
		note, text = "name not resolved", fmt.Sprintf("%s at %s could not be resolved and may mean it", word, at)
	}
	doubt := g.siteDoubt(answer.PossibleUse, m.from, m.line(), note, text)
	doubt.Call = m.use == facts.UseCall
	return doubt
}

// implicitUses lists the ways in which s is reached with no mention of its name.
// Rules can be costly, so only those are tested that are wanted, given what has been found so far.
func (g *Graph) implicitUses(s Symbol, wanted func(spot lang.BlindSpot, found []Doubt) bool) []Doubt {
	f, d := g.file(s.File), g.Decl(s)
	var doubts []Doubt
	add := func(rule, note string, wakes lang.Trigger) {
		doubt := Doubt{
			Reason: answer.LanguageGap, Rule: rule, Text: note, wakes: wakes, likely: true,
			Evidence: answer.Evidence{Path: g.Path(s), Line: int(d.Line), Note: note},
		}
		switch owner := g.ownerType(s); {
		case wakes == lang.WithType && owner != nil:
			doubt.from, doubt.traced = g.file(owner.symbol.File).visible(owner.symbol.Decl), true
		case wakes == lang.WithType || wakes == lang.WithScope:
			doubt.from, doubt.traced = g.runsAround(s), true
		}
		doubts = append(doubts, doubt)
	}
	for _, spot := range f.family.BlindSpots {
		if (d.Kind.IsFunction() || d.Kind.HasMembers() || spot.Values && d.Kind.HoldsValue()) && wanted(spot, doubts) && spot.Fires(subject{g, s}) {
			add(spot.ID, spot.Note, spot.Wakes)
			doubts[len(doubts)-1].likely = !spot.Unlikely
		}
	}
	switch holder := &f.Decls[d.Parent]; {
	case d.Flags.Has(facts.Test) && g.IsTestCode(s):
		add("", "the test runner calls it", lang.WithAnything)
	case d.Flags.Has(facts.Initializer) && g.isMember(s):
		add("", "it runs when its type is loaded", lang.WithType)
	case d.Flags.Has(facts.Initializer):
		add("", "it runs when its file is loaded", lang.WithScope)
	case d.Flags.Has(facts.Escapes) || holder.Flags.Has(facts.Escapes) && holder.Kind.HasMembers():
		add("", "it is handed to other code where it is written", lang.WithScope)
	}
	return append(doubts, g.entryDoubts(s)...)
}

// opensPath wants a rule that makes a step of a path, unless another has made the same step.
func opensPath(spot lang.BlindSpot, found []Doubt) bool {
	return isTraced(spot) && !spot.Unlikely && !slices.ContainsFunc(found, func(d Doubt) bool { return d.wakes == spot.Wakes })
}

func opensDoubt(spot lang.BlindSpot, _ []Doubt) bool { return isTraced(spot) && spot.Unlikely }

func isUntraced(spot lang.BlindSpot, _ []Doubt) bool { return !isTraced(spot) }

func isTraced(spot lang.BlindSpot) bool {
	return spot.Wakes == lang.WithType || spot.Wakes == lang.WithScope
}

// entryDoubts says that outside code calls s: once it is registered, or when the program starts.
func (g *Graph) entryDoubts(s Symbol) []Doubt {
	var doubts []Doubt
	for _, entry := range g.EntriesOf(s) {
		doubt := g.siteDoubt(answer.LanguageGap, entry.at, int(entry.Line), "entry point", "it is the entry point "+entry.Label())
		doubt.IsEntry, doubt.traced, doubt.wakes = true, false, lang.WithAnything
		// A handler that is registered by name is traced through that mention.
		if entry.Kind == facts.EntryMain || entry.at != s && len(g.incomingOf(s).bound) > 0 {
			doubt.wakes = lang.WithProcess
		}
		doubts = append(doubts, doubt)
	}
	return doubts
}

// runsAround returns the code whose running declares s: the function around it, or its file.
func (g *Graph) runsAround(s Symbol) Symbol {
	around := g.Parent(s)
	for around.Decl != 0 && g.Decl(around).Kind.HasMembers() && g.file(s.File).family.Has(lang.ImportsRun) {
		around = g.Parent(around)
	}
	return around
}

// fileDoubts lists the ways in which a file may be loaded that are not among its Importers.
func (g *Graph) fileDoubts(index int32) []Doubt {
	fam, s := g.familyOf[index], Symbol{File: index}
	if fam == nil {
		return nil
	}
	doubts := append(g.unreadFileDoubts(index), g.computedImportDoubts(index)...)
	if fam.LoadedByName != nil {
		if why := fam.LoadedByName(g.Path(s)); why != "" {
			doubts = append(doubts, Doubt{Reason: answer.LanguageGap, Text: why, wakes: lang.WithAnything})
		}
	}
	return doubts
}

func (g *Graph) computedImportDoubts(index int32) []Doubt {
	var doubts []Doubt
	for _, site := range g.computedImporters(index) {
		from := Symbol{File: int32(site.File)}
		text := fmt.Sprintf("the import at %s has a computed name and may load it", g.place(from.File, site.Line))
		doubts = append(doubts, g.siteDoubt(answer.PossibleUse, from, site.Line, "computed import", text))
	}
	return doubts
}
