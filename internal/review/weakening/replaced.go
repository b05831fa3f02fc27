package weakening

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/lexer"
	"github.com/zeroproof/zeroproof/internal/review/diff"
)

// sharedExamples brings in tests that are written elsewhere.
var sharedExamples = lazy.Compile(`\b(include_examples|it_behaves_like|it_should_behave_like|itBehavesLike)\b`)

// The shares of a test's words that other code must hold to be taken for its heir: near it, and anywhere.
const nearShare, farShare = 0.5, 0.7

// additions is the test code that a change writes.
type additions struct {
	// heirs are the tests that are new and run.
	heirs []heir
	// byFile has the words on the new lines of each file with tests or their data.
	byFile map[*diff.File]wordSet
}

type heir struct {
	*test
	file        *diff.File
	title, body wordSet
}

func (c *Change) added() *additions {
	if c.additions != nil {
		return c.additions
	}
	c.additions = &additions{byFile: map[*diff.File]wordSet{}}
	for _, f := range c.diff.Files {
		if f.Head == nil || !f.Head.File.Test && len(c.declaredTests(f.Head)) == 0 {
			continue
		}
		c.additions.byFile[f] = c.newWords(f.Head)
		for _, t := range c.editedTests(f.Head) {
			if t.runs() && c.partnerOf(t) == nil {
				c.additions.heirs = append(c.additions.heirs, heir{t, f, titleWords(t.name), t.bodyWords(t.tokens())})
			}
		}
	}
	return c.additions
}

// newWords leaves out comments, what is skipped, and what only stopped being a test.
func (c *Change) newWords(side *diff.Side) wordSet {
	w := wordSet{}
	if len(side.Symbols()) == 0 {
		for _, line := range side.ChangedText() {
			w.addText(line)
		}
		return w
	}
	isIdle := map[int]bool{}
	for _, s := range side.Symbols()[1:] {
		wasTest := s.Partner != nil && c.base.IsDeclaredTest(s.Partner.Ref) && !c.head.IsDeclaredTest(s.Ref)
		if wasTest || c.head.IsSkipped(s.Ref) || s.Decl.Kind.IsFunction() && !c.head.IsTestCode(s.Ref) {
			for line := s.Decl.Span.Line; line <= s.Decl.Span.EndLine; line++ {
				isIdle[int(line)] = true
			}
		}
	}
	return w.add(slices.DeleteFunc(c.touchedIn(side), func(t lexer.Token) bool { return isIdle[t.Line] }))
}

// isReplaced reports whether new test code stands in for a test: one that was renamed, reworded, merged or made a row of a table.
func (c *Change) isReplaced(t *test) bool {
	file, title, body := c.diff.AtBase(t.symbol.Side.Index), titleWords(t.name), t.bodyWords(t.tokens())
	subjects := c.subjectsOf(t)
	callsSubject := func(h heir) bool {
		return slices.ContainsFunc(subjects, func(name string) bool { return h.body[name] })
	}
	takesInShared := file.Head != nil && slices.ContainsFunc(file.Head.ChangedText(), sharedExamples.MatchString)
	return takesInShared || c.wasTakenOver(t, t.tokens()) || slices.ContainsFunc(c.added().heirs, func(h heir) bool {
		if h.file == file {
			return h.standsInPlaceOf(t) || title.shareIn(h.title) >= nearShare || body.shareIn(h.body) >= nearShare || callsSubject(h)
		}
		hasTitle := title.shareIn(h.title) == 1 && (len(title) > 2 || h.title.shareIn(title) == 1)
		share := body.shareIn(h.body)
		// A file that goes while another comes may have been rewritten under a new name.
		mayBeRewrite := file.Head == nil && h.file.Base == nil
		return hasTitle || share >= farShare || share >= nearShare && (mayBeRewrite || callsSubject(h)) || file.Head == nil && callsSubject(h)
	})
}

// subjectsOf names the product's functions that a test calls, but for those that most of its neighbours call too.
func (c *Change) subjectsOf(t *test) (names []string) {
	own := c.ownWords(t, t.tokens())
	for _, callee := range c.base.Outgoing(t.symbol.Ref).Callees {
		if name := c.base.Name(callee.To); own[name] && !c.base.IsTestCode(callee.To) {
			names = append(names, name)
		}
	}
	return names
}

// wasTakenOver reports whether the new lines of some test file hold what was particular to the lost code of a test.
func (c *Change) wasTakenOver(t *test, lost lexer.Tokens) bool {
	own, home := c.ownWords(t, lost), c.diff.AtBase(t.symbol.Side.Index)
	if len(own) == 0 {
		own = t.bodyWords(lost)
	}
	for file, written := range c.added().byFile {
		if file == home && t.symbol.Partner != nil && t.parent == nil {
			written = c.newWordsOutside(t.symbol.Partner)
		}
		if share := own.shareIn(written); share >= farShare || share >= nearShare && file == home {
			return true
		}
	}
	return false
}

// newWordsOutside leaves out what is left of an emptied test, which may still make the calls that its assertions held.
func (c *Change) newWordsOutside(s *diff.Symbol) wordSet {
	return wordSet{}.add(slices.DeleteFunc(c.touchedIn(s.Side), func(t lexer.Token) bool { return s.Decl.Span.Holds(t.Line) }))
}

// wasJoined reports whether a test lost only its header, so that its assertions now belong to the test above it.
func (c *Change) wasJoined(t *test) bool {
	assertions := assertionsIn(t.tokens())
	if len(assertions) == 0 {
		return false
	}
	line, kept := t.symbol.Side.Counterpart(assertions[len(assertions)-1][0].Line)
	return kept && slices.ContainsFunc(c.editedTests(c.diff.AtBase(t.symbol.Side.Index).Head), func(host *test) bool {
		if !host.tokens().Span().Holds(line) || !host.runs() {
			return false
		}
		before := c.partnerOf(host)
		return before == nil || countAssertions(host.tokens()) > countAssertions(before.tokens())
	})
}

// isRedundant reports whether a test that stays in the file says all that this one did, in the same order.
func (c *Change) isRedundant(t *test) bool {
	body := t.body()
	return len(body) > 0 && slices.ContainsFunc(c.declaredTests(c.diff.AtBase(t.symbol.Side.Index).Head), func(other *test) bool {
		// Tests in blocks take their set-up from their group, so equal bodies may check different things.
		isBeside := other.symbol.Parent != nil && other.symbol.Parent.Partner == t.symbol.Parent &&
			other.tokens().At(0).Indent == t.tokens()[0].Indent
		return isBeside && holdsLines(other.body(), body) && other.runs()
	})
}

// body returns the text of each line under a test's header.
func (t *test) body() (lines []string) {
	if t.lines != nil {
		return t.lines
	}
	header := t.headerLine()
	for _, token := range t.tokens() {
		if token.Line <= header {
			continue
		}
		if token.StartsLine || len(lines) == 0 {
			lines = append(lines, "")
		}
		lines[len(lines)-1] += token.Text + " "
	}
	t.lines = lines
	return lines
}

// holdsLines allows for further lines only after the wanted ones, or for further assertions between them.
func holdsLines(lines, wanted []string) bool {
	for _, line := range lines {
		if len(wanted) > 0 && line == wanted[0] {
			wanted = wanted[1:]
		} else if len(wanted) > 1 && !strings.Contains(line, "assert") && !strings.Contains(line, "expect") {
			return false
		}
	}
	return len(wanted) == 0
}
