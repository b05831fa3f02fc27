package doubt

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// SkippedMention returns the first source file that was left out and holds a word, with the line.
func (g *Graph) SkippedMention(word string) (*tree.File, int) {
	skipped := g.newCorpus(func(f *tree.File) bool { return f.Summary == nil && f.Skip != nil && f.Skip.Cause != tree.Symlink })
	for _, t := range skipped.texts {
		if line := t.find(word, nil); line > 0 {
			return &g.Tree().Files[t.index], line
		}
	}
	return nil, 0
}

// mayHoldCode is false for what is not ours, and for a link, whose target speaks for itself.
func mayHoldCode(f *tree.File) bool {
	return f.Skip == nil || f.Skip.Cause != tree.ThirdParty && f.Skip.Cause != tree.Symlink && f.Skip.Cause != tree.Submodule
}

// unparsedDoubts lists the mentions of s in its own family's code that was skipped or has a syntax error.
func (g *Graph) unparsedDoubts(s Symbol) (doubts []Doubt) {
	f, d := g.File(s.File), g.Decl(s)
	for _, region := range f.Errors {
		// Its place in the file, and so what can reach it, may have been misread.
		if region.Line <= d.Line && d.Line <= region.EndLine {
			place := answer.Evidence{Path: g.Path(s), Line: int(region.Line), Note: "syntax error"}
			doubts = append(doubts, Doubt{Reason: answer.UnreadCode, Text: "it is declared in code that could not be parsed", Evidence: place})
		}
	}
	for i, n := range g.IncomingOf(s).Names {
		if g.isCommonToConstructors(s, n) {
			continue
		}
		sees := func(from int32) bool { return i > 0 || g.CanSee(from, s) }
		for _, m := range g.LinksOf(n).Unread {
			if sees(m.From.File) && (m.From.File != s.File || m.Site.Line != d.Line) {
				doubts = append(doubts, g.syntaxErrorDoubt(m))
			}
		}
		doubts = append(doubts, g.skippedDoubts(f.Family, n.Text, sees)...)
	}
	return doubts
}

// isCommonToConstructors reports whether s is a constructor and n a name that every constructor goes by, such as __init__.
func (g *Graph) isCommonToConstructors(s Symbol, n *resolve.Name) bool {
	return g.Decl(s).Kind == facts.KindConstructor && (n.Text == n.Family.Constructor || slices.Contains(n.Family.TypeAliases, n.Text))
}

func (g *Graph) syntaxErrorDoubt(m link.Mention) Doubt {
	text := fmt.Sprintf("code that could not be parsed at %s names it", g.place(m.From.File, m.Line()))
	return g.SiteDoubt(answer.UnreadCode, m.From, m.Line(), "syntax error", text)
}

// skippedDoubts searches the family's own source that was left out.
func (g *Graph) skippedDoubts(fam *resolve.Family, word string, sees func(int32) bool) (doubts []Doubt) {
	if g.skipped[fam] == nil {
		g.skipped[fam] = g.newCorpus(func(f *tree.File) bool {
			return f.Summary == nil && f.Language != nil && f.Language.Family == fam.Family && mayHoldCode(f)
		})
	}
	add := func(t *text, line int, verb string) {
		if sees(t.index) {
			doubts = append(doubts, g.textDoubt(t, line, answer.UnreadCode, "", "not read: "+g.Tree().Files[t.index].Skip.Why, verb))
		}
	}
	for _, t := range g.skipped[fam].mayHold(word) {
		if line := t.find(word, nil); line > 0 {
			add(t, line, "names it")
		}
	}
	for _, t := range g.skipped[fam].unreadable {
		add(t, 0, "may use it")
	}
	return doubts
}

// IsInSkippedCode reports whether source of a name's family that was left out may define or use it.
func (g *Graph) IsInSkippedCode(n *resolve.Name) bool {
	return len(g.skippedDoubts(n.Family, n.Text, seenEverywhere)) > 0
}

func seenEverywhere(int32) bool { return true }

// isSelfContained recognises the output of generators that read a schema or a tag, and import none of the code around them.
func isSelfContained(spec string) bool {
	words := strings.FieldsFunc(spec, func(r rune) bool { return r == '/' || r == '.' })
	return slices.ContainsFunc(words, func(word string) bool {
		isPrisma := word == "prisma" && (slices.Contains(words, "generated") || slices.Contains(words, "client"))
		return isPrisma || word == "_version" || strings.HasSuffix(word, "_pb2") || strings.HasSuffix(word, "_pb2_grpc")
	})
}

// missingImportDoubts covers generated or ignored code: it can use what is exported around it.
func (g *Graph) missingImportDoubts(s Symbol) []Doubt {
	unresolved := g.ImportTable(g.File(s.File).Family).Unresolved
	if len(unresolved) == 0 || s.Decl != 0 && (!g.Decl(s).Flags.Has(facts.Exported) && !g.IsPublic(s) || g.Decl(s).Flags.Has(facts.Local)) {
		return nil
	}
	var doubts []Doubt
	for _, site := range unresolved {
		from := Symbol{File: int32(site.File)}
		around := path.Dir(path.Dir(g.Path(from)))
		if isSelfContained(site.Spec) || g.IsTestCode(from) || around != "." && !strings.HasPrefix(g.Path(s), around+"/") {
			continue
		}
		text := fmt.Sprintf("%s imports %s, which is not in the repository and may use it", g.place(from.File, site.Line), site.Spec)
		doubts = append(doubts, g.SiteDoubt(answer.UnreadCode, from, site.Line, "import of a file that is not tracked", text).weighing(Remote))
	}
	return doubts
}
