package script

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/words"
)

// mockFlags marks `jest.mock("./db")`. With a factory, the file in __mocks__ is not used.
func mockFlags(c *callSite) facts.ImportFlags {
	if (c.name == "mock" || c.name == "doMock") && !slices.ContainsFunc(c.args, isFunction) {
		return facts.Mocked
	}
	return 0
}

// noteFakes records the classes and objects that a mock supplies. Code that names the real one then calls their methods:
//
//	vi.mock("./db", () => ({ Store: FakeStore }))
func (r *reader) noteFakes(c *callSite) {
	switch c.name {
	case "mock", "doMock", "unstable_mockModule", "mockImplementation", "mockImplementationOnce", "mockReturnValue", "mockReturnValueOnce",
		"mockResolvedValue", "mockResolvedValueOnce", "stubGlobal":
		r.noteFake(c.args[len(c.args)-1])
	}
}

func (r *reader) noteFake(n syntax.Node) {
	switch n = bare(n); n.Kind() {
	case "arrow_function", "function_expression":
		r.noteFake(n.Field("body"))
	case "pair":
		r.noteFake(n.Field("value"))
	case "new_expression":
		r.noteFake(n.Field("constructor"))
	case "object", "statement_block", "return_statement":
		for part := range n.Named() {
			r.noteFake(part)
		}
	case "identifier", "shorthand_property_identifier", "member_expression":
		fake := r.dottedName(n)
		if fake != 0 && (words.IsCapitalised(lastName(n)) || words.IsCapitalised(n.Text())) {
			r.searched("a mock", r.b.Of(facts.OpInstance, fake), "", "", n.Line())
		}
		r.searched("a mock", fake, "", "", n.Line())
	}
}

// dottedName evaluates a.b.c without recording its mentions, or returns 0 for any other expression.
func (r *reader) dottedName(n syntax.Node) facts.ExprID {
	switch n.Kind() {
	case "identifier", "shorthand_property_identifier":
		return r.b.Name(n.Text())
	case "member_expression":
		if object := r.dottedName(n.Field("object")); object != 0 {
			return r.b.Member(object, lastName(n))
		}
	}
	return 0
}
