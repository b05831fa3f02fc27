package weakening

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/lexer"
)

// test is a test on one side of the change.
type test struct {
	name   string
	symbol *diff.Symbol
	tokens lexer.Tokens
	// parent is set for a subtest, which has no symbol of its own.
	parent   *test
	subtests []*test
	// lines is the answer of body, once known.
	lines []string
}

// testsOf lists a file's tests, skipped or not, with their subtests. A script that declares none is one test.
func (c *Change) testsOf(side *diff.Side) []*test {
	tests, known := c.tests[side]
	if known || !mayHoldTests(side) {
		return tests
	}
	for _, s := range side.Symbols()[1:] {
		if side.Graph.IsDeclaredTest(s.Ref) && !s.Decl.Testing.Has(facts.GlobalHook) && !strings.HasPrefix(s.Name, "Benchmark") {
			tests = append(tests, &test{name: s.Name, symbol: s, tokens: c.tokensOf(side).Within(s.Decl.Span)})
		}
	}
	if file := side.Symbols()[0]; len(tests) == 0 && side.File.Test && c.isScriptOfChecks(side) {
		tests = append(tests, &test{symbol: file, tokens: c.tokensOf(side)})
	}
	for _, t := range tests {
		t.subtests = subtestsOf(t)
		tests = append(tests, t.subtests...)
	}
	c.tests[side] = tests
	return tests
}

func mayHoldTests(side *diff.Side) bool {
	return len(side.Symbols()) > 0 && (side.File.Test || side.File.Summary.Has&facts.HasTests != 0)
}

func (c *Change) isScriptOfChecks(side *diff.Side) bool {
	return countAssertions(c.tokensOf(side)) > 0 && side.Graph.HoldsTests(int32(side.Index))
}

// subtestsOf finds t.Run("title", func...) and Ginkgo's It("title", func...).
func subtestsOf(t *test) (subtests []*test) {
	for i, token := range t.tokens {
		title := t.tokens.At(i + 2)
		if token.Is("Run", "It", "FIt", "XIt", "PIt") && title.Kind == lexer.String && t.tokens.Spells(i+3, ",", "func") {
			subtests = append(subtests, &test{name: title.Text, symbol: t.symbol, tokens: t.tokens[i:t.tokens.Next(i+1)], parent: t})
		}
	}
	return subtests
}

// partnerOf returns the same test on the other side, or nil.
func (c *Change) partnerOf(t *test) *test {
	other := t.symbol.Partner
	if other == nil {
		return nil
	}
	tests := c.testsOf(other.Side)
	at := slices.IndexFunc(tests, func(candidate *test) bool { return candidate.symbol == other })
	if at < 0 {
		return nil
	}
	if t.parent == nil {
		return tests[at]
	}
	namesakes := func(parent *test) []*test {
		return slices.DeleteFunc(slices.Clone(parent.subtests), func(sub *test) bool { return sub.name != t.name })
	}
	if nth, candidates := slices.Index(namesakes(t.parent), t), namesakes(tests[at]); nth < len(candidates) {
		return candidates[nth]
	}
	return nil
}

func (t *test) runs() bool {
	return !t.symbol.Side.Graph.IsSkipped(t.symbol.Ref) && !t.isSwitchedOff()
}

// lineIn returns where to point in the latest version of a file: at the test, or at the gap that it left.
func (t *test) lineIn(f *diff.File) int {
	if t.symbol.Side == f.Latest() {
		return t.line()
	}
	_, atHead := t.keptLineAbove()
	return max(atHead, 1)
}

func (t *test) line() int {
	if t.parent != nil {
		return t.tokens[0].Line
	}
	return max(int(t.symbol.Decl.Line), 1)
}

// keptLineAbove returns the nearest line, from the test's name upward, that both sides have: its number here, and there.
func (t *test) keptLineAbove() (here, there int) {
	for here = t.line(); here > 0; here-- {
		if there, kept := t.symbol.Side.Counterpart(here); kept {
			return here, there
		}
	}
	return 0, 0
}

// standsInPlaceOf reports whether a new test was written over an old one of its file.
func (t *test) standsInPlaceOf(old *test) bool {
	here, _ := t.keptLineAbove()
	_, there := old.keptLineAbove()
	return here == there
}

// becameHelper reports whether a function that is no longer a test is still called.
func (c *Change) becameHelper(t *test) bool {
	after := t.symbol.Partner
	return t.parent == nil && after != nil && !after.IsFile() && len(c.head.Uses(after.Ref)) > 0
}
