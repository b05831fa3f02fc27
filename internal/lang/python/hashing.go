package python

import (
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

func roleOf(n syntax.Node) build.Role {
	switch n.Kind() {
	case "parenthesized_expression":
		return build.Grouping
	case "tuple", "expression_list", "tuple_pattern", "pattern_list":
		if isOnlyParenthesized(n) {
			return build.Grouping
		}
		return build.Tuple
	case "string", "concatenated_string", "integer", "float", "comment":
		return build.Spelled
	case "expression_statement":
		if isProse(n) {
			return build.Spelled
		}
	case "argument_list":
		if isEmptyBases(n) {
			return build.Ignored
		}
	case ";":
		return build.Ignored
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

func isOnlyParenthesized(tuple syntax.Node) bool {
	return tuple.NamedChild(0).Exists() && !tuple.Has(",")
}

func isEmptyBases(arguments syntax.Node) bool {
	return arguments.Parent().Kind() == "class_definition" && !arguments.NamedChild(0).Exists()
}

// hasOptionalParentheses recognises the parentheses that say nothing beyond the shape of the tree.
// The parser does without some that Python needs, so those count.
func hasOptionalParentheses(n syntax.Node) bool {
	switch parent := n.Parent().Kind(); n.Kind() {
	case "import_from_statement", "future_import_statement", "with_clause":
		return true
	case "parenthesized_expression":
		switch n.NamedChild(0).Kind() {
		case "named_expression":
			return parent == "if_statement" || parent == "elif_clause" || parent == "while_statement"
		case "yield":
			return parent == "assignment" || parent == "expression_statement"
		case "lambda", "conditional_expression", "boolean_operator", "not_operator", "comparison_operator":
			return parent != "list_splat" && parent != "dictionary_splat" // The parser takes [*a or b].
		case "list_splat":
			return false
		case "integer":
			return parent != "attribute"
		}
		return true
	case "tuple_pattern":
		isNested := parent == "parameters" || parent == "pattern_list" || parent == "tuple_pattern" || parent == "list_pattern"
		return n.Has(",") && !isNested || parent == "for_statement" && n.NamedChild(0).Exists()
	case "tuple":
		return n.NamedChild(0).Exists() && parent != "except_clause"
	}
	return false
}

// commaRole drops a trailing comma, unless it is what makes a tuple: table[key,] or `only, = items`.
func commaRole(n syntax.Node) build.Role {
	next, parent := nextCode(n), n.Parent()
	isLast := !next.Exists() || next.Kind() == ")" || next.Kind() == "]"
	switch {
	case isLast && (parent.Kind() == "subscript" || roleOf(parent) == build.Tuple) && parent.ChildOfKind(",") == n:
		return build.Mark
	case !next.Exists() && roleOf(parent) != build.Tuple:
		return build.Mark // The comma in `lambda a,: 0` is rare enough to count.
	case !next.Exists() || next.Kind() == ")" && hasOptionalParentheses(parent):
		return build.Ignored
	}
	return build.Plain
}
