package clang

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

var (
	fixtureHooks = lang.WordSet("SetUp TearDown SetUpTestSuite TearDownTestSuite SetUpTestCase TearDownTestCase")
	skipMacros   = lang.WordSet("GTEST_SKIP SKIP TEST_IGNORE TEST_IGNORE_MESSAGE")
)

// testingOf says how a runner treats a function that has the flag Test.
func testingOf(name string, body syntax.Node) facts.Testing {
	switch {
	case fixtureHooks()[name] || name == "setUp" || name == "tearDown":
		return facts.Hook
	case startsBySkipping(body):
		return facts.Skipped
	}
	return 0
}

// isDisabled recognises GoogleTest's prefix, on a suite or on a test.
func isDisabled(title string) bool { return strings.Contains("."+title, ".DISABLED_") }

func startsBySkipping(body syntax.Node) bool {
	statement := body.NamedChild(0)
	macro, _, _ := strings.Cut(statement.Text(), "(")
	return skipMacros()[macro]
}
