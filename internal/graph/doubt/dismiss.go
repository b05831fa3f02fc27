package doubt

import (
	"slices"
	"strings"
	"sync"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/source/tree"
	"github.com/zeroproof/zeroproof/internal/words"
)

// isSearchedFor leaves out the source of a language that is read: its names are that language's.
// An outline does not tell whose names they are, so its files are searched for the other families, and theirs for it.
func isSearchedFor(fam *resolve.Family, f *tree.File) bool {
	isForeign := f.Language == nil || f.Language.Family != fam.Family && (fam.Has(lang.Outline) || f.Has(lang.Outline))
	return isForeign && !f.IsInert()
}

// appendUndismissedHit adds the first line of an unread file that names s, and that nothing below dismisses.
func (g *Graph) appendUndismissedHit(doubts []Doubt, t *text, s Symbol, name string) []Doubt {
	file := &g.Tree().Files[t.index]
	if !isSearchedFor(g.FamilyOf[s.File], file) || g.isHiddenFromText(s) || t.isPlainPage(file.Path) {
		return doubts
	}
	if g.FamilyOf[s.File].Has(lang.Outline) {
		return g.appendAnyHit(doubts, t, s, name)
	}
	namesHome := sync.OnceValue(func() bool { return g.namesHomeOf(t, s) })
	isLinkable := g.isLinkable(s)
	line := t.find(name, func(line string) bool {
		if isComment(line) {
			return false
		}
		form := formsOf(line, name)
		if file.Class == tree.Source {
			// Another language has names of its own, and must say whose it means, unless the linker joins the two.
			return isLinkable || namesHome() || looksLikeTest(file.Path) && form&called != 0
		}
		switch {
		case form == inExpression && formsOf(lang.WithoutSentences(line), name) == 0:
			return false
		case catalogues.Match(file.Path) && lang.HasExtension(file.Path, ".json", ".po", ".pot", ".xlf", ".properties"):
			return form&inExpression != 0
		case form&(called|qualified|inExpression) != 0:
			return true
		case form&selected != 0:
			return g.IsMember(s) || namesHome()
		}
		return form&asValue != 0 && (isLinkable || namesHome())
	})
	if line == 0 {
		return doubts
	}
	return append(doubts, g.unlistedDoubt(t, line))
}

func (g *Graph) unlistedDoubt(t *text, line int) Doubt {
	switch file := &g.Tree().Files[t.index]; {
	case file.Class == tree.Source && file.Language != nil:
		return g.textDoubt(t, line, answer.UnreadCode, "", "code in another language", "names it")
	case file.Class == tree.Source:
		return g.textDoubt(t, line, answer.UnreadCode, "", "code in a language that is not read", "names it")
	case file.Language != nil:
		return g.textDoubt(t, line, answer.PossibleUse, "", "a script", "names it")
	}
	return g.textDoubt(t, line, answer.PossibleUse, "", "a file that is not read as code", "names it")
}

// isHiddenFromText reports whether the language gives no other kind of file a way to reach s by its name.
func (g *Graph) isHiddenFromText(s Symbol) bool {
	fam, d := g.File(s.File).Family, g.Decl(s)
	switch {
	case d.Flags.Has(facts.Local | facts.FileLocal | facts.Private), g.IsTestCode(s) && !fam.Has(lang.Outline):
		return true
	case fam.Has(lang.CasePrivacy) && !d.Flags.Has(facts.Exported):
		return true
	}
	return fam.Has(lang.MembersOnlyByName) && !g.IsMember(s)
}

// namesHomeOf reports whether a text names the type or the file that s belongs to.
func (g *Graph) namesHomeOf(t *text, s Symbol) bool {
	if owner := g.OwnerType(s); owner != nil && g.Decl(s).Kind != facts.KindConstructor {
		// A type's name may be a plain word, so it too has to be written as code.
		return t.find(owner.Name, func(line string) bool { return formsOf(line, owner.Name) != 0 }) > 0
	}
	return g.File(s.File).Family.Has(lang.Untyped) && g.lineNamingFile(t, s.File) > 0
}

// catalogues hold messages for people, where "URL(optional)" is no call.
var catalogues = lang.Paths{Folders: []string{"locale", "locales", "translations", "i18n", "lang"}}

// notes may quote a template's marks, and are still prose.
var notes = lang.Paths{
	Folders: []string{"doc", "docs"},
	Names:   []string{`[Cc]hange[_\-s]*.txt`, "*[Hh]istory.txt", "[Rr]elease*[Nn]otes*.txt"},
}

// isPlainPage reports whether a file is a page or a note, and no template for one.
func (t *text) isPlainPage(file string) bool {
	if !lang.HasExtension(file, ".txt", ".html", ".htm", ".svg") || strings.HasSuffix(file, "CMakeLists.txt") {
		return false
	}
	if t.isTemplate == nil {
		t.isTemplate = new(!notes.Match(file) && slices.ContainsFunc(expressionMarks, func(marks [2]string) bool {
			return strings.Contains(t.content, marks[0])
		}))
	}
	return !*t.isTemplate
}

func isComment(line string) bool {
	line = strings.TrimLeft(line, " \t")
	return slices.ContainsFunc([]string{"# ", "// ", "-- ", "<!-- "}, func(opening string) bool { return strings.HasPrefix(line, opening) })
}

// forms are the ways in which a line writes a name. With none, the name is only a word that is spelt alike.
type forms uint8

const (
	called       forms = 1 << iota // run()
	selected                       // job.run, job->run
	qualified                      // jobs:run, Job#run, App\run, Job::new, import run
	inExpression                   // {{ run }}
	asValue                        // method: run, "run"
)

var expressionMarks = [][2]string{{"{{", "}}"}, {"{%", "%}"}, {"<%", "%>"}, {"<?", "?>"}}

func formsOf(line, name string) (found forms) {
	const reach = 80 // Of a long line, only what stands near the name tells.
	for at := range wholeWords(line, name) {
		before, after := line[max(at-reach, 0):at], line[at+len(name):]
		isOpen := func(marks [2]string) bool {
			return strings.LastIndex(before, marks[0]) > strings.LastIndex(before, marks[1])
		}
		endsValue := strings.TrimSpace(after) == "" || strings.ContainsAny(after[:1], `"',;]<`) && !strings.HasPrefix(after[1:], ":")
		switch {
		case strings.HasPrefix(after, "("):
			found |= called
		case slices.ContainsFunc(expressionMarks, isOpen):
			found |= inExpression
		case isHyphenated(before, after), words.HasSuffix(before, `"#`, `'#`):
		case words.HasSuffix(before, ".", "->"):
			found |= selected
		case words.HasSuffix(before, ":", "#", "@", `\`, "import ") || strings.HasPrefix(after, "::"):
			found |= qualified
		case endsValue && (strings.TrimSpace(before) == "" || words.HasSuffix(strings.TrimRight(before, " "), `"`, "'", ":", "=", "-", ",", "[", ">")):
			found |= asValue
		}
	}
	return found
}

// isHyphenated reports whether a name is one word of a longer one, as in pause-check.
func isHyphenated(before, after string) bool {
	isLetter := func(c byte) bool { return c >= 'a' && c <= 'z' }
	return len(after) > 1 && after[0] == '-' && isLetter(after[1]) ||
		len(before) > 1 && before[len(before)-1] == '-' && isLetter(before[len(before)-2])
}
