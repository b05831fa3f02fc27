package ruby

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

var magicComment = lazy.Compile(`(?i)^#\s*(-\*-.*)?(frozen[_-]string[_-]literal|shareable[_-]constant[_-]value)\s*:`)

func (w *walker) hashTokens(root syntax.Node) {
	w.Tokens(root, build.Hashing{RoleOf: roleOf, Spell: new(speller).spell})
}

// speller remembers, for each heredoc whose body is still to come, whether it is written with <<~.
type speller struct{ squiggly []bool }

func (s *speller) spell(n syntax.Node) string {
	switch text := n.Text(); n.Kind() {
	case "comment":
		return build.DeclaredEncoding(text)
	case "heredoc_beginning":
		s.squiggly = append(s.squiggly, strings.HasPrefix(text, "<<~"))
		return text
	case "heredoc_body":
		dedents := len(s.squiggly) > 0 && s.squiggly[0]
		s.squiggly = s.squiggly[min(1, len(s.squiggly)):]
		// The last line only ends it.
		if text = text[:strings.LastIndexByte(text, '\n')+1]; dedents {
			return dedented(text)
		}
		return text
	default:
		return build.DoubleQuoted(text)
	}
}

// dedented removes the spaces that all lines start with.
func dedented(text string) string {
	margin := len(text)
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) != "" {
			margin = min(margin, len(line)-len(strings.TrimLeft(line, " ")))
		}
	}
	return strings.ReplaceAll(text, "\n"+strings.Repeat(" ", margin), "\n")
}

func roleOf(n syntax.Node) build.Role {
	switch n.Kind() {
	case "string":
		if strings.Contains(n.Text(), "#") {
			return build.Atom // Only double quotes interpolate.
		}
		return build.Spelled
	case ";", "empty_statement":
		return build.Ignored
	case "(", ")":
		if parent := n.Parent().Kind(); parent == "method_parameters" {
			return build.Ignored
		}
	case ",":
		if n.Parent().Kind() == "array_pattern" {
			return build.Mark // in [a,] matches longer arrays too.
		}
	case "regex", "uninterpreted", "subshell", "delimited_symbol":
		return build.Atom
	case "heredoc_beginning", "heredoc_body":
		return build.Spelled
	case "comment":
		if n.Start() == 0 && strings.HasPrefix(n.Text(), "#!") || magicComment.MatchString(n.Text()) {
			return build.Atom
		}
		if n.Line() <= 2 {
			return build.Spelled
		}
	case "if", "unless", "elsif", "while", "until", "for", "when", "in_clause", "rescue", "conditional",
		"if_modifier", "unless_modifier", "while_modifier", "until_modifier", "rescue_modifier":
		if n.IsNamed() {
			return build.Branch
		}
	case "&&", "||", "and", "or":
		return build.Branch
	}
	return build.Plain
}
