package csharp

import "github.com/zeroproof/zeroproof/internal/syntax"

// namesNothing picks the nodes whose words cannot mean a symbol.
func namesNothing(n syntax.Node) bool {
	switch n.Kind() {
	case "string_literal", "verbatim_string_literal", "raw_string_literal", "character_literal", "string_content",
		"escape_sequence", "interpolation_format_clause", "predefined_type", "implicit_type", "null_literal", "modifier",
		"preproc_region", "preproc_endregion", "preproc_pragma", "preproc_nullable", "preproc_define",
		"preproc_undef", "preproc_error", "preproc_warning":
		return true
	case "identifier":
		return isLabel(n) || n.Text() == "nameof"
	}
	return false
}

// isLabel reports whether an identifier labels a statement or an argument.
func isLabel(n syntax.Node) bool {
	parent := n.Parent().Kind()
	isJump := parent == "goto_statement" && !n.Parent().Has("case")
	return isJump || parent == "labeled_statement" || parent == "argument" && n.FieldName() == "name"
}
