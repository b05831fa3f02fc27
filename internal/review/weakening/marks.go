package weakening

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lexer"
	"github.com/zeroproof/zeroproof/internal/review/diff"
)

var (
	testBlocks    = lang.WordSet("it test specify describe context suite example scenario feature serial parallel concurrent")
	focusedBlocks = lang.WordSet("fit fdescribe fcontext fspecify fexample fscenario ffeature FIt FDescribe " +
		"FContext FWhen FEntry FSpecify FDescribeTable")
	skipCalls = lang.WordSet("Skip Skipf SkipNow skip pending skipTest xfail markTestSkipped " +
		"markTestIncomplete GTEST_SKIP Ignore Inconclusive")
	skipReceivers = lang.WordSet("t s T self this pytest Assert test ctx")
)

// newFocus lists the marks that a change adds to make a runner leave out every other test.
func (c *Change) newFocus(f *diff.File) (losses []Loss) {
	if !mayHoldTests(f.Head) || !slices.ContainsFunc(f.Head.ChangedText(), mayFocus) {
		return nil
	}
	marks := focusMarks(c.sourceOf(f.Head).All())
	if len(marks) == 0 || len(marks) <= len(focusMarks(c.sourceOf(f.Base).All())) {
		return nil
	}
	return slices.DeleteFunc(marks, func(mark Loss) bool {
		_, kept := f.Head.Counterpart(mark.Line)
		return kept
	})
}

// mayFocus reports whether a line holds a word that focusAt looks for.
func mayFocus(line string) bool {
	for _, word := range lang.Words(line) {
		if word == "only" || word == "focus" || focusedBlocks()[word] {
			return true
		}
	}
	return strings.Contains(line, `"f:`)
}

func focusMarks(tokens lexer.Tokens) (marks []Loss) {
	start := 0
	for i, t := range tokens {
		if t.StartsLine {
			start = i
		}
		if mark := focusAt(tokens, i, start); mark != "" {
			marks = append(marks, Loss{Focused, mark, t.Line})
		}
	}
	return marks
}

// focusAt reads the token at i, whose line begins at start.
func focusAt(tokens lexer.Tokens, i, start int) string {
	t, next := tokens[i], tokens.At(i+1)
	opensTest := testBlocks()[tokens[start].Text] || tokens[start].Is("RSpec")
	switch {
	case t.Kind == lexer.String:
		// Kotest: test("f:adds") { }
		if len(t.Text) > 2 && t.Text[:2] == "f:" && (next.Is("{") || tokens.Spells(i+1, ")", "{")) {
			return "f:"
		}
	case t.Is("only") && tokens.At(i-1).Is(".") && testBlocks()[tokens.At(i-2).Text] && opensTest && next.Is("(", "."):
		return tokens[i-2].Text + ".only"
	case tokens.Spells(i-3, "}", ")", "->", "only", "(", ")"):
		return "->only()"
	case t.StartsLine && focusedBlocks()[t.Text] && opensBlockWithTitle(tokens.Line(i)):
		return t.Text
	case t.Is("focus", "only") && tokens.Spells(i+1, ":", "true") && opensTest && isOption(tokens[start:i]):
		return t.Text + ": true"
	case tokens.Spells(i-2, ",", ":", "focus") && opensTest && isOption(tokens[start:i]):
		return ":focus"
	case t.Is("focus") && t.StartsLine && next.Is("def", "it", "test"):
		return "focus"
	}
	return ""
}

// opensBlockWithTitle tells fit("adds", () => {...}) and fit "adds" do from a call of a project's own fit.
func opensBlockWithTitle(line lexer.Tokens) bool {
	hasTitle := line.At(1).Kind == lexer.String || line.At(2).Kind == lexer.String
	return line.Has("do") || line.At(1).Is("{") || hasTitle && (line.Has("=>", "function", "func") || line[0].Is("FEntry"))
}

// isOption reports whether what follows these tokens is given to a test's block, and is not yet in its body.
func isOption(before lexer.Tokens) bool {
	return before.Has(",") && !before.Has("=>", "function", "do")
}

// isSwitchedOff finds the ways to stop a test that the graph does not take for a skip, since some of its code may still run.
func (t *test) isSwitchedOff() bool {
	if t.tokens().At(0).Is("XIt", "PIt") {
		return true
	}
	indent := -1
	for i, token := range t.tokens() {
		if !token.StartsLine {
			continue
		}
		if token.Is("@") && expectsFailure(t.tokens().Line(i)) {
			return true
		}
		if indent < 0 && token.Line > t.headerLine() && token.Indent > t.tokens()[0].Indent {
			indent = token.Indent
		}
		if token.Indent == indent && stops(t.tokens(), i) {
			return true
		}
	}
	return false
}

func (t *test) headerLine() int {
	if t.parent != nil || t.symbol.Decl.Kind == facts.KindTest {
		return t.tokens()[0].Line
	}
	return t.symbol.HeaderEnd()
}

// expectsFailure recognises @pytest.mark.xfail with no condition, and @expectedFailure.
func expectsFailure(decorator lexer.Tokens) bool {
	name, arguments, _ := decorator.Cut("(")
	isConditional := len(arguments) > 1 && (!arguments.At(1).Is("=") || arguments.Has("condition"))
	return name.Has("xfail", "expectedFailure") && !isConditional
}

// stops reports whether the statement at i ends a test whatever happens, with its assertions still to come.
func stops(tokens lexer.Tokens, i int) bool {
	line := tokens.Line(i)
	if line.Has("if", "unless", "=") {
		return false
	}
	isBareReturn := line[0].Is("return") && (len(line) == 1 || line[1].Is(";"))
	return (isBareReturn && countAssertions(tokens[:i]) == 0 || isSkipCall(line)) && countAssertions(tokens[i+len(line):]) > 0
}

func isSkipCall(line lexer.Tokens) bool {
	for i, t := range line {
		switch {
		case t.Kind == lexer.Sign || t.Kind == lexer.Word && skipReceivers()[t.Text]:
		case t.Is("assumeTrue", "assumeFalse", "Assumptions", "Assume"):
			return line.Has("assumeTrue") && line.Has("false") || line.Has("assumeFalse") && line.Has("true")
		default:
			// An argument that is no reason is a condition: test.skip(isMobile, "why").
			first := line.At(i + 1)
			if first.Is("(") {
				first = line.At(i + 2)
			}
			return t.Kind == lexer.Word && skipCalls()[t.Text] && (first.Kind == 0 || first.Kind == lexer.String || first.Is(")"))
		}
	}
	return false
}
