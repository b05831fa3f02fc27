package weakening

import (
	"slices"
	"strings"
	"sync"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lexer"
	"github.com/zeroproof/zeroproof/internal/review/diff"
)

// test is a test on one side of the change.
type test struct {
	name   string
	symbol *diff.Symbol
	// parent is set for a subtest, which has no symbol of its own.
	parent *test
	// A test is read only when these are called.
	tokens   func() lexer.Tokens
	subtests func() []*test
	// lines is the answer of body, once known.
	lines []string
}

func newTest(name string, s *diff.Symbol, read func() lexer.Tokens) *test {
	t := &test{name: name, symbol: s, tokens: sync.OnceValue(read)}
	t.subtests = sync.OnceValue(t.findSubtests)
	return t
}

// declaredTests lists a file's tests, skipped or not. A script that declares none is one test.
func (c *Change) declaredTests(side *diff.Side) []*test {
	tests, known := c.tests[side]
	if known || !mayHoldTests(side) {
		return tests
	}
	source := c.sourceOf(side)
	for _, s := range side.Symbols()[1:] {
		if side.Graph.IsDeclaredTest(s.Ref) && !s.Decl.Testing.Has(facts.GlobalHook) && !strings.HasPrefix(s.Name, "Benchmark") {
			tests = append(tests, newTest(s.Name, s, func() lexer.Tokens { return source.Within(s.Decl.Span) }))
		}
	}
	if len(tests) == 0 && side.File.Test && c.isScriptOfChecks(side) {
		tests = append(tests, newTest("", side.Symbols()[0], source.All))
	}
	c.tests[side] = tests
	for _, t := range tests {
		c.bySymbol[t.symbol] = t
	}
	return tests
}

// testsOf lists a file's tests with their subtests.
func (c *Change) testsOf(side *diff.Side) []*test { return withSubtests(c.declaredTests(side)) }

// editedTests is the part of testsOf that may differ on the other side.
func (c *Change) editedTests(side *diff.Side) []*test {
	return withSubtests(slices.DeleteFunc(slices.Clone(c.declaredTests(side)), c.isUntouched))
}

func withSubtests(tests []*test) []*test {
	all := slices.Clone(tests)
	for _, t := range tests {
		all = append(all, t.subtests()...)
	}
	return all
}

func (c *Change) isUntouched(t *test) bool {
	text := func(t *test) string { return t.symbol.Side.TextOf(t.symbol.Decl.Span) }
	other := c.partnerOf(t)
	return other != nil && !t.symbol.IsFile() && text(t) == text(other) && t.isLeftOut() == other.isLeftOut()
}

func mayHoldTests(side *diff.Side) bool {
	return len(side.Symbols()) > 0 && (side.File.Test || side.File.Summary.Has&facts.HasTests != 0)
}

func (c *Change) isScriptOfChecks(side *diff.Side) bool {
	asserts := func(side *diff.Side) bool { return countAssertions(c.sourceOf(side).All()) > 0 }
	if !asserts(side) {
		return false
	}
	// Asking the base would resolve all its imports, so a file that is much as it was goes by the head, which has them already.
	if other := side.Symbols()[0].Partner; side.Graph == c.base && other != nil && other.Side.File.Path == side.File.Path {
		if now := other.Side; now.File.Summary.Has&facts.HasTests == 0 && asserts(now) {
			side = now
		}
	}
	return side.Graph.HoldsTests(int32(side.Index))
}

// findSubtests finds t.Run("title", func...) and Ginkgo's It("title", func...), at any depth.
func (t *test) findSubtests() (subtests []*test) {
	if t.parent != nil {
		return nil
	}
	tokens := t.tokens()
	for i, token := range tokens {
		title := tokens.At(i + 2)
		if token.Is("Run", "It", "FIt", "XIt", "PIt") && title.Kind == lexer.String && tokens.Spells(i+3, ",", "func") {
			subtest := newTest(title.Text, t.symbol, func() lexer.Tokens { return tokens[i:tokens.Next(i+1)] })
			subtest.parent, subtests = t, append(subtests, subtest)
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
	partner := c.testAt(other)
	if partner == nil || t.parent == nil {
		return partner
	}
	namesakes := func(parent *test) []*test {
		return slices.DeleteFunc(slices.Clone(parent.subtests()), func(sub *test) bool { return sub.name != t.name })
	}
	if nth, candidates := slices.Index(namesakes(t.parent), t), namesakes(partner); nth < len(candidates) {
		return candidates[nth]
	}
	return nil
}

func (c *Change) testAt(s *diff.Symbol) *test {
	c.declaredTests(s.Side)
	return c.bySymbol[s]
}

func (t *test) runs() bool { return !t.isLeftOut() && !t.isSwitchedOff() }

// isLeftOut reports whether a test is skipped by a mark, or its file is never built.
func (t *test) isLeftOut() bool {
	side := t.symbol.Side
	return side.Graph.IsSkipped(t.symbol.Ref) || side.File.Summary.Flags&facts.Unbuilt != 0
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
		return t.tokens()[0].Line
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
