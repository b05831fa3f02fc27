package weakening

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lexer"
	"github.com/zeroproof/zeroproof/internal/words"
)

var (
	// assertingVerbs start the name of an assertion, in any case: assertEqual, EXPECT_EQ, must_equal, shouldBe.
	assertingVerbs = lang.WordSet("assert assertions asserts refute expect expects should must wont verify")
	assertingNames = lang.WordSet(`raises warns fail Fail flunk panic unreachable Fatal Fatalf FailNow is_expected debug_assert debug_assert_eq
		andExpect andExpectAll ExpectedException Received DidNotReceive Throws Eventually Consistently Ω coVerify
		REQUIRE CHECK REQUIRE_FALSE CHECK_FALSE REQUIRE_THAT CHECK_THAT REQUIRE_THROWS CHECK_THROWS CHECK_EQ REQUIRE_EQ FAIL`)
	// Whatever is called on assertingReceivers asserts: require.NoError. So do testerAssertions on a runner's own object: t.Errorf.
	assertingReceivers = lang.WordSet("require is qt")
	testerAssertions   = lang.WordSet("Error Errorf Equal NoError True False Nil NotNil Len Contains Require " +
		"is not ok equal deepEqual same true false truthy falsy snapshot")
	// harmlessCalls are what is left in the place of an assertion that was taken out.
	harmlessCalls = lang.WordSet("print println printf Print Println Printf Log Logf log info debug puts " +
		"dump var_dump WriteLine dbg if for func function")
	constantWords = lang.WordSet("true True TRUE 1 self this t to be eq toBe toEqual toBeTruthy be_truthy IsTrue isTrue")
)

// assertsAt reports whether the token at i names an assertion.
func assertsAt(tokens lexer.Tokens, i int) bool {
	t, before, next := tokens[i], tokens.At(i-1), tokens.At(i+1)
	switch {
	case t.Kind != lexer.Word || before.Is("def", "func", "function", "fn", "fun", "void", "Task", "$") || next.Is(":=", ",", ")"):
		return false
	case t.Is("throws", "rejects"):
		return before.Is(".")
	case next.Is("="):
		return t.Is("expected", "expectedExceptions") && before.Is("(") && tokens.At(i-2).Is("Test")
	case assertingNames()[t.Text] || assertingReceivers()[t.Text] && next.Is(".") && !before.Is("."):
		return true
	case testerAssertions()[t.Text] && before.Is(".") && tokens.At(i-2).Is("t", "tb", "s", "suite", "f"):
		return true
	case isBareQuery(tokens, i):
		return true
	case strings.HasPrefix(t.Text, "Must") || t.Is("expectNotToPerformAssertions"):
		return false
	}
	isMacro := strings.Contains(t.Text, "_ASSERT") || strings.Contains(t.Text, "_assert") || strings.HasPrefix(t.Text, "BOOST_")
	return isMacro || assertingVerbs()[words.First(t.Text)]
}

// isBareQuery recognises a query of Testing Library whose result is dropped. It is there to throw if nothing matches:
//
//	screen.getByText("Saved")
func isBareQuery(tokens lexer.Tokens, i int) bool {
	isQuery := func(prefix string) bool { return strings.HasPrefix(tokens[i].Text, prefix) }
	if !slices.ContainsFunc([]string{"getBy", "getAllBy", "findBy", "findAllBy"}, isQuery) || !tokens.Spells(i-2, "screen", ".") {
		return false
	}
	startsStatement := tokens.At(i-2).StartsLine || tokens.Is(i-3, "await") && tokens.At(i-3).StartsLine
	return startsStatement && !tokens[i].InList() && !tokens.Is(tokens.Next(i+1), ".")
}

// assertionsIn returns the statement of each assertion that can fail, from its name on.
func assertionsIn(tokens lexer.Tokens) (statements []lexer.Tokens) {
	for i := 0; i < len(tokens); i++ {
		if assertsAt(tokens, i) {
			statement := tokens.Line(i)
			if !isTautology(statement) {
				statements = append(statements, statement)
			}
			i += len(statement) - 1
		}
	}
	return statements
}

func countAssertions(tokens lexer.Tokens) int { return len(assertionsIn(tokens)) }

// isTautology recognises assert True and expect(true).toBe(true).
func isTautology(statement lexer.Tokens) bool {
	varies := func(t lexer.Token) bool { return t.Kind == lexer.Word && !constantWords()[t.Text] }
	return statement.Has("true", "True", "TRUE", "1") && !slices.ContainsFunc(statement[1:], varies)
}

// isEmptied reports whether a test lost all its assertions, and nothing took them over.
func (c *Change) isEmptied(before, after *test) bool {
	if before.symbol.Unchanged() || countAssertions(after.tokens()) > 0 {
		return false
	}
	if before.parent != nil && countAssertions(c.partnerOf(before.parent).tokens()) == 0 {
		return false // The test around it speaks for it.
	}
	lost := touched(before.symbol.Side, before.tokens())
	return c.assertedBefore(before, after) && !c.mayAssertAnew(before, after) &&
		!c.wasTakenOver(before, lost) && !c.lostItsSubject(before, lost)
}

// assertedBefore also counts the helpers that a test called for their assertions, and no longer calls.
func (c *Change) assertedBefore(before, after *test) bool {
	checks := func(t *test, isChecker func(string) bool) bool {
		return slices.ContainsFunc(helpersOf(t), func(helper graph.Symbol) bool {
			g := t.symbol.Side.Graph
			return isChecker(g.Name(helper)) && c.helperAsserts(g, helper, maxHelperDepth)
		})
	}
	if countAssertions(before.tokens()) > 0 {
		return !checks(after, func(name string) bool { return checkingVerbs()[words.First(name)] })
	}
	anyName := func(string) bool { return true }
	return checks(before, anyName) && !checks(after, anyName)
}

// checkingVerbs tell a helper that checks the result from one that asserts only that its set-up worked.
var checkingVerbs = lang.WordSet("check validate ensure compare confirm test run")

const maxHelperDepth = 3

func helpersOf(t *test) (helpers []graph.Symbol) {
	g, span := t.symbol.Side.Graph, t.tokens().Span()
	for _, callee := range g.Outgoing(t.symbol.Ref).Callees {
		if g.IsTestCode(callee.To) && span.Holds(callee.Line) {
			helpers = append(helpers, callee.To)
		}
	}
	return helpers
}

func (c *Change) helperAsserts(g *graph.Graph, helper graph.Symbol, depth int) bool {
	if countAssertions(c.files.Of(g.Tree(), int(helper.File)).Within(g.Decl(helper).Span)) > 0 {
		return true
	}
	return depth > 1 && slices.ContainsFunc(g.Outgoing(helper).Callees, func(callee graph.Callee) bool {
		return g.IsTestCode(callee.To) && c.helperAsserts(g, callee.To, depth-1)
	})
}

// mayAssertAnew reports whether a test calls something new that may be an assertion which no table knows.
func (c *Change) mayAssertAnew(before, after *test) bool {
	isProduct := map[string]bool{}
	for _, callee := range c.head.Outgoing(after.symbol.Ref).Callees {
		isProduct[c.head.Name(callee.To)] = !c.head.IsTestCode(callee.To)
	}
	for i, t := range after.tokens() {
		next := after.tokens().At(i + 1)
		isCall := t.Kind == lexer.Word && t.Text != after.name && (next.Is("(", "!", "{") || t.StartsLine && next.Kind != lexer.Sign)
		isPlainWord := harmlessCalls()[t.Text] || commonWords()[t.Text] || constantWords()[t.Text]
		isKnown := isPlainWord || isProduct[t.Text] || assertsAt(after.tokens(), i)
		if isCall && !isKnown && !t.Is("expectNotToPerformAssertions") && !before.tokens().Has(t.Text) {
			return true
		}
	}
	return false
}

// maxPlaceholderWords is how much a test may say, with no assertion and no call of ours, and still only keep a place.
const maxPlaceholderWords = 5

// checksSomething leaves out a placeholder.
func (c *Change) checksSomething(t *test) bool {
	return countAssertions(t.tokens()) > 0 || len(t.bodyWords(t.tokens())) > maxPlaceholderWords ||
		len(c.base.Outgoing(t.symbol.Ref).Callees) > 0
}
