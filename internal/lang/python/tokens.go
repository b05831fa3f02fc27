package python

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

func roleOf(n syntax.Node) build.Role {
	switch n.Kind() {
	case "block":
		return build.Block
	case "string":
		return build.Quoted
	case "expression_statement":
		if isProse(n) {
			return build.Ignored
		}
	case "line_continuation", ";":
		return build.Ignored
	case "comment":
		if n.Start() == 0 && strings.HasPrefix(n.Text(), "#!") {
			return build.Atom
		}
	case "(", ")":
		if hasOptionalParentheses(n.Parent()) {
			return build.Ignored
		}
	case ",":
		return commaRole(n)
	case "if_statement", "elif_clause", "for_statement", "while_statement", "except_clause", "except_group_clause",
		"conditional_expression", "boolean_operator", "case_clause", "for_in_clause", "if_clause":
		return build.Branch
	}
	return build.Plain
}

// hasOptionalParentheses recognises the parentheses that a formatter adds to wrap a line.
func hasOptionalParentheses(n syntax.Node) bool {
	switch n.Kind() {
	case "import_from_statement", "with_clause":
		return true
	case "parenthesized_expression":
		switch n.Parent().Kind() {
		case "assignment", "augmented_assignment", "return_statement", "if_statement", "elif_clause", "while_statement",
			"assert_statement", "for_statement", "keyword_argument", "pair", "argument_list", "type":
			return true
		}
	}
	return false
}

// commaRole drops a trailing comma whose closing parenthesis is dropped.
func commaRole(n syntax.Node) build.Role {
	if nextCode(n).Kind() == ")" && hasOptionalParentheses(n.Parent()) {
		return build.Ignored
	}
	return build.Plain
}
