package java

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

func roleOf(n syntax.Node) build.Role {
	switch n.Kind() {
	case "string_literal", "character_literal":
		return build.Atom
	case "comment":
		if isCode(n.Text()) {
			return build.Atom
		}
	case "if_statement", "for_statement", "enhanced_for_statement", "while_statement", "do_statement",
		"catch_clause", "ternary_expression", "switch_label", "&&", "||":
		return build.Branch
	}
	return build.Plain
}

// isCode recognises JBang's directives, and an escape that may end the comment, since escapes are read first.
func isCode(comment string) bool {
	return jbangDirective().MatchString(comment) || strings.Contains(comment, `\u`) && closingEscape().MatchString(comment)
}

var (
	jbangDirective = lazy.Compile(`^//(DEPS|JAVA|JAVA_OPTIONS|SOURCES|FILES|REPOS) `)
	closingEscape  = lazy.Compile(`\\u+00(0[aAdD]|2[aAfF])`)
)
