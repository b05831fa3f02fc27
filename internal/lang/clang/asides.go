package clang

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lang/clang/preprocess"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// tokens is a run of code that no grammar has seen.
type tokens []preprocess.Token

func (t tokens) at(i int) preprocess.Token {
	if i < 0 || i >= len(t) {
		return preprocess.Token{}
	}
	return t[i]
}

func (t tokens) extent() build.Range { return build.Range{Start: t[0].Start, End: t[len(t)-1].End()} }

func (t tokens) inside() tokens { return t[min(1, len(t)):max(min(1, len(t)), len(t)-1)] }

func (t tokens) text() string {
	var text strings.Builder
	for _, token := range t {
		text.WriteString(token.Text)
	}
	return text.String()
}

// written returns the tokens of n, with those that were masked.
func (x *extractor) written(n syntax.Node) tokens { return x.source.Between(n.Start(), n.End()) }

// catchUp reads the masked runs before an offset, in the scope that the walk is in. It reports whether any held code.
func (x *extractor) catchUp(offset int) bool {
	heldCode := false
	for len(x.asides) > 0 && x.asides[0].Tokens[0].Start < offset {
		aside := x.asides[0]
		x.asides = x.asides[1:]
		switch run := tokens(aside.Tokens); {
		case aside.Directive:
			x.directive(run)
		case aside.Broken:
			x.Unread(run.extent())
		default:
			x.mentions(run)
			heldCode = true
		}
	}
	return heldCode
}

// bracket is an open one in a run of tokens.
type bracket struct {
	// call is the call whose arguments it holds, if any.
	call      facts.ExprID
	arguments int
	// uncounted is set if its commas do not tell the number of arguments.
	uncounted bool
}

func (b *bracket) count(token string) {
	switch {
	case token == ")":
	case token == ",":
		b.arguments++
	case token == "<" || token == "..." || token == "#" || preprocess.IsMacroName(token):
		b.uncounted = true
	case b.arguments == 0:
		b.arguments = 1
	}
}

// mentions gives each name in a run a site, following qualifiers and members as far as the tokens show them.
// It returns the value of a run that is a single name.
func (x *extractor) mentions(run tokens) facts.ExprID {
	var value facts.ExprID
	var open []bracket
	for i, token := range run {
		previous := run.at(i - 1).Text
		if len(open) > 0 {
			open[len(open)-1].count(token.Text)
		}
		switch {
		case token.Text == "(" || token.Text == "[" || token.Text == "{":
			if token.Text != "(" || run.at(i-1).Kind != preprocess.Word {
				value = 0
			}
			open, value = append(open, bracket{call: value}), 0
		case (token.Text == ")" || token.Text == "]" || token.Text == "}") && len(open) > 0:
			closed := open[len(open)-1]
			open, value = open[:len(open)-1], closed.call
			if closed.call != 0 && !closed.uncounted {
				x.SetArgs(closed.call, make([]facts.Operand, closed.arguments)...)
			}
		case token.Text == "." || token.Text == "::":
		case token.Text == "->":
			value = x.pointee(value)
		case token.Kind == preprocess.String:
			x.symbolNames(run.at(i-2).Text, token.Text, x.LineAt(token.Start))
			value = 0
		case token.Kind != preprocess.Word || previous == "##" || run.at(i+1).Text == "##":
			value = 0
		default:
			value = x.mention(run, i, value)
		}
	}
	if len(run) > 1 {
		return 0
	}
	return value
}

func (x *extractor) mention(run tokens, i int, receiver facts.ExprID) facts.ExprID {
	name, line := run[i].Text, x.LineAt(run[i].Start)
	var value facts.ExprID
	switch previous := run.at(i - 1).Text; {
	case previous == "." || previous == "->" || previous == "::" && (receiver != 0 || run.at(i-2).Text == ">"):
		value = x.Member(receiver, name)
		if next := run.at(i + 1).Text; previous == "::" && (next == "," || next == ")") {
			x.memberPointer(receiver, name, line)
		}
	case name == "std" && run.at(i+1).Text == "::":
		return x.standard()
	case run.at(i-1).Kind == preprocess.Word && x.IsLocal(name) && run.at(i+1).Text == "=":
		x.TypedLocal(name, 0) // It is declared anew, with a type that is not read.
		return 0
	default:
		value = x.Name(name)
	}
	switch run.at(i + 1).Text {
	case "(":
		return x.Call(value, line, facts.Operand{Flags: facts.Spread})
	case ".", "->", "::":
		return x.Use(value, line, facts.UseQualifier)
	}
	return x.Use(value, line, facts.UseValue)
}
