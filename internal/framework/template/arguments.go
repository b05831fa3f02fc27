package template

import (
	"slices"
	"strings"
)

// Arg is one argument of a tag, a function or a filter.
type Arg struct {
	// Key is its keyword, if it has one.
	Key string
	// Text is the string that it is, with a Hole for each computed part. Any other value is one Hole.
	Text string
	// Word is the bare word that it is, if it is no more than that.
	Word string
	// Items are the strings of a literal list.
	Items []string
}

// IsLiteral reports whether the argument is a string that is known whole.
func (a Arg) IsLiteral() bool { return !strings.Contains(a.Text, Hole) }

// maxArgumentTokens keeps nested calls from costing the square of their length.
const maxArgumentTokens = 200

// Args returns what follows a name: in parentheses, between commas as in Ruby, or between spaces as in {% url "pots" pot.id %}.
func (n Name) Args() (args []Arg) {
	tokens := n.after[:min(len(n.after), maxArgumentTokens)]
	isSpaced := n.dialect == Go || n.dialect == Handlebars || n.dialect.HasFilters() && n.Role == Tag
	switch first := tokenAt(tokens, 0); {
	case n.IsCalled && (!isSpaced || !first.isSpaced):
		tokens, isSpaced = tokens[1:], false
	case !isSpaced && (!n.dialect.IsRuby() || first.kind == mark):
		return nil
	}
	start, depth := 0, 0
	flush := func(end, next int) {
		if end > start {
			args = append(args, argumentOf(tokens[start:end]))
		}
		start = next
	}
	for i, t := range tokens {
		switch {
		case depth > 0:
		case isCloser(t) || n.endsArguments(t) || t.is("-") && i == len(tokens)-1:
			flush(i, i)
			return args
		case t.is(","):
			flush(i, i+1)
		case isSpaced && t.isSpaced && i > 0 && n.standsApart(tokens[i-1], t):
			flush(i, i)
		}
		if t.is("(") || t.is("[") || t.is("{") {
			depth++
		} else if isCloser(t) {
			depth--
		}
	}
	flush(len(tokens), 0)
	return args
}

// Assigned returns the string that a name is given, as in Layout = "_Shop", or a Hole.
func (n Name) Assigned() string {
	if value := tokenAt(n.after, 1); tokenAt(n.after, 0).is("=") && value.kind == quoted && !tokenAt(n.after, 2).is("+") {
		return value.text
	}
	return Hole
}

// FirstWord returns the word that follows a name, or "": field in {% macro field(name) %}.
func (n Name) FirstWord() string {
	if first := tokenAt(n.after, 0); first.kind == word {
		return first.text
	}
	return ""
}

func isCloser(t token) bool { return t.is(")") || t.is("]") || t.is("}") }

func (n Name) endsArguments(t token) bool {
	isModifier := n.dialect.IsRuby() && slices.ContainsFunc([]string{"do", "if", "unless", "end"}, t.is)
	return isModifier || t.is(";") || n.dialect == Go && t.is("|")
}

// standsApart reports whether no operator joins two tokens that have a space between them.
func (n Name) standsApart(before, t token) bool {
	return n.dialect == Go || (before.kind != mark || isCloser(before)) && (t.kind != mark || t.is("[") || t.is("{"))
}

func argumentOf(tokens []token) (arg Arg) {
	if len(tokens) > 2 && tokens[0].kind != mark && slices.ContainsFunc([]string{":", "=", "=>"}, tokens[1].is) {
		arg.Key, tokens = tokens[0].text, tokens[2:]
	}
	if len(tokens) == 1 && tokens[0].kind == word {
		arg.Word = tokens[0].text
	}
	for _, t := range tokens {
		if t.kind == quoted && tokens[0].is("[") {
			arg.Items = append(arg.Items, t.text)
		}
	}
	arg.Text = joined(tokens)
	return arg
}

// joined reads "posts/" ~ kind ~ ".html". Any operator that does not join strings makes the whole a Hole.
func joined(tokens []token) string {
	var text string
	start, depth := 0, 0
	for i := 0; i <= len(tokens); i++ {
		switch t := tokenAt(tokens, i); {
		case t.is("(") || t.is("[") || t.is("{"):
			depth++
		case isCloser(t):
			depth--
		case i < len(tokens) && depth > 0:
		case t.is("?") || t.is("||") || t.is("|"):
			return Hole
		case i == len(tokens) || t.is("~") || t.is("+") || t.is(".") && (t.isSpaced || joinsText(tokens, i)):
			if i == start+1 && tokens[start].kind == quoted {
				text += tokens[start].text
			} else {
				text = strings.TrimSuffix(text, Hole) + Hole
			}
			start = i + 1
		}
	}
	if start == 0 {
		return Hole
	}
	return text
}

// joinsText tells PHP's 'posts.'.$kind from a method of a string.
func joinsText(tokens []token, dot int) bool {
	next := tokenAt(tokens, dot+1)
	return next.kind == quoted || strings.HasPrefix(next.text, "$")
}
