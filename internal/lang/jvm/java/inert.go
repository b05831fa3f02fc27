package java

import "github.com/zeroproof/zeroproof/internal/syntax"

// namesNothing picks the nodes whose words cannot mean a symbol.
func namesNothing(n syntax.Node) bool {
	switch n.Kind() {
	case "string_literal", "character_literal", "this", "super", "true", "false", "null_literal",
		"package_declaration", "module_import_declaration", "requires_module_directive", "exports_module_directive", "opens_module_directive":
		return true
	case "type_identifier":
		return n.Text() == "var"
	case "identifier":
		parent := n.Parent().Kind()
		return parent == "labeled_statement" || parent == "break_statement" || parent == "continue_statement"
	}
	return false
}
