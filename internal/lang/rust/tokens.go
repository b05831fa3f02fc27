package rust

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/words"
)

// tokens reads a macro's tokens as far as they look like expressions, and returns the value of each
// run between commas. What it cannot follow still gets a site, with a receiver of unknown type.
func (x *extractor) tokens(group syntax.Node) []facts.ExprID {
	if !group.Exists() {
		return nil
	}
	x.Push()
	defer x.Leave()
	if group.Prev().Kind() == "#" {
		defer x.Excuse(facts.Probing)()
	}
	x.bindTokenPatterns(group)
	var values []facts.ExprID
	var value facts.ExprID
	operands := 0
	for token := group.FirstChild().Next(); token.Exists(); token = token.Next() {
		switch {
		case token.IsExtra() || token.Kind() == "&" || token.Kind() == "mutable_specifier":
		case token.Kind() == "," || token.Kind() == ";" || !token.Next().Exists():
			if operands > 1 {
				value = 0
			}
			if operands > 0 {
				values = append(values, value)
			}
			value, operands = 0, 0
		default:
			value, token = x.tokenChain(token)
			operands++
		}
	}
	return values
}

// bindTokenPatterns hides the type of any variable that the tokens may bind anew, in a let, a for, a closure or an arm.
func (x *extractor) bindTokenPatterns(group syntax.Node) {
	var sinceSeparator []syntax.Node
	closer := ""
	for token := range group.Children() {
		switch text := token.Text(); {
		case closer != "" && (text == closer || text == ":" && closer == "="):
			closer = ""
		case closer != "":
			x.bindTokens(token)
		case text == "let":
			closer = "="
		case text == "for" && token.Prev().Kind() != "identifier" && token.Prev().Kind() != ">":
			closer = "in"
		case text == "|" && (!token.Prev().IsNamed() || token.Prev().Text() == "move"):
			closer = "|"
		case text == "=>" || text == "if" && len(sinceSeparator) > 0:
			for _, pattern := range sinceSeparator {
				if pattern.Kind() == "token_tree" && words.IsCapitalised(pattern.Prev().Text()) || pattern.Next().Kind() == "=" {
					x.bindTokens(pattern)
				}
			}
			sinceSeparator = nil
		case text == "," || text == ";":
			sinceSeparator = nil
		default:
			sinceSeparator = append(sinceSeparator, token)
		}
	}
}

func (x *extractor) bindTokens(pattern syntax.Node) {
	for _, token := range append(slices.Collect(pattern.Descendants()), pattern) {
		isLone := token.Prev().Kind() != "::" && token.Prev().Kind() != "." && token.Next().Kind() != "::" && !isGroup(token.Next(), "(")
		if token.Kind() == "identifier" && isLone && !words.IsCapitalised(token.Text()) {
			x.variableNamed(nameOf(token), x.annotated(token))
		}
	}
}

// annotated returns the type in `name: &Type`, unless the same tokens bind the name twice.
func (x *extractor) annotated(name syntax.Node) facts.ExprID {
	written := name.Next().Next()
	for written.Kind() == "&" || written.Kind() == "mutable_specifier" {
		written = written.Next()
	}
	isWhole := written.Next().Kind() == "," || written.Next().Kind() == "|" || written.Next().Kind() == "="
	if name.Next().Kind() != ":" || written.Kind() != "identifier" || !isWhole || x.inTemplate || x.IsInScope(nameOf(name)) {
		return 0
	}
	return x.Of(facts.OpInstance, x.firstSegment(nameOf(written), facts.WantType))
}

// isGroup reports whether n is a macro's tokens in the given kind of bracket.
func isGroup(n syntax.Node, bracket string) bool {
	return n.Kind() == "token_tree" && n.FirstChild().Kind() == bracket
}

func isNameToken(token syntax.Node) bool {
	switch token.Kind() {
	case "identifier", "self", "super", "crate", "metavariable", "primitive_type", "default", "union", "gen":
		return true
	}
	return false
}

// tokenPath reads a path that starts at token, and returns its last token too. That one has no site yet.
func (x *extractor) tokenPath(token syntax.Node) (facts.ExprID, syntax.Node) {
	var value facts.ExprID
	switch name, qualifies := nameOf(token), token.Next().Kind() == "::"; {
	case token.Kind() == "self" && !qualifies:
		value = x.selfValue
	case token.Kind() == "metavariable" && name != "$crate", token.Prev().Kind() == "#":
	case token.Prev().Kind() == "::":
		value = x.MemberAs(x.Module(callSite), name, wantOf(token))
	case x.inTemplate && token.Kind() == "identifier" && !x.IsLocal(name) && name != "Self" && !isBuiltin(name):
		// The name is looked up where the macro is called.
		x.Use(x.MemberAs(x.Module(callSite), name, wantOf(token)), token.Line(), facts.UseValue)
		fallthrough
	default:
		value = x.firstSegment(name, wantOf(token))
	}
	for token.Next().Kind() == "::" {
		next := token.Next().Next()
		if next.Kind() == "<" {
			next = x.skipTypeTokens(next)
			if next.Next().Kind() != "::" {
				return value, next
			}
			next = next.Next().Next()
		}
		if !isNameToken(next) {
			break
		}
		x.Use(value, token.Line(), facts.UseQualifier)
		if x.inTemplate && token.Kind() == "identifier" && !isBuiltin(token.Text()) && token.Prev().Kind() != "::" {
			value = x.Union(value, x.Module(callSite))
		}
		if token = next; token.Kind() == "metavariable" || token.Kind() == "super" {
			value = 0
		} else {
			value = x.MemberAs(cmp.Or(value, x.Module(callSite)), nameOf(token), wantOf(token))
		}
	}
	return value, token
}

// wantOf tells by what follows a name whether it is a module or type, a function or a field.
func wantOf(name syntax.Node) facts.Want {
	switch next := name.Next(); {
	case next.Kind() == "::" && next.Next().Kind() != "<":
		return facts.WantType
	case isGroup(next, "(") && !words.IsCapitalised(name.Text()):
		return facts.WantFunction
	}
	return facts.WantAny
}

// skipTypeTokens records the names between angle brackets, and returns the closing one.
func (x *extractor) skipTypeTokens(token syntax.Node) syntax.Node {
	for depth := 0; token.Next().Next().Exists(); token = token.Next() {
		switch kind := token.Kind(); {
		case isNameToken(token) && token.Next().Next().Kind() != "<":
			var value facts.ExprID
			value, token = x.tokenPath(token)
			x.Use(value, token.Line(), facts.UseType)
		case kind == "identifier":
			x.Use(x.firstSegment(nameOf(token), facts.WantType), token.Line(), facts.UseType)
		case kind == "token_tree":
			x.tokens(token)
		case kind != "->":
			if depth += strings.Count(kind, "<") - strings.Count(kind, ">"); depth <= 0 {
				return token
			}
		}
	}
	return token
}

// tokenChain reads an operand with the calls and members that follow it, and returns its last token too.
func (x *extractor) tokenChain(token syntax.Node) (facts.ExprID, syntax.Node) {
	var value facts.ExprID
	switch kind := token.Kind(); {
	case kind == "." && isNameToken(token.Next()):
		token = token.Prev()
	case isNameToken(token) && token.Next().Kind() == "!" && token.Next().Next().Kind() == "token_tree":
		value, token = x.macroCall(token, token.Next().Next()), token.Next().Next()
	case kind == "identifier" && token.Next().Kind() == ":" && !words.IsCapitalised(token.Text()):
		x.Use(x.field(0, token), token.Line(), facts.UseWrite)
	case isNameToken(token) && token.Prev().Kind() != "fn":
		value, token = x.tokenOperand(token)
	case kind == "identifier" && token.Prev().Kind() == "fn", kind == "*" && token.Prev().Kind() == "::":
		x.unread = append(x.unread, facts.Operand{Name: x.Intern(unreadMark + nameOf(token))})
	case kind == "token_tree" || kind == "token_repetition":
		if values := x.tokens(token); len(values) == 1 && isGroup(token, "(") {
			value = values[0]
		}
	case kind == "string_literal" || kind == "raw_string_literal":
		x.formatCaptures(token)
		value = x.stringLiteral(token)
	}
	for {
		switch next := token.Next(); {
		case next.Kind() == "?" || next.Kind() == "." && next.Next().Text() == "await":
			if value, token = x.Of(facts.OpUnwrap, value), next; next.Kind() == "." {
				token = next.Next()
			}
		case isGroup(next, "[") && token.IsNamed():
			if x.tokens(next); !next.Has("..") && !next.Has("..=") {
				value = x.Of(facts.OpIndex, value)
			}
			token = next
		case next.Kind() == "." && isNameToken(next.Next()):
			value, token = x.tokenMember(value, next.Next())
		default:
			return value, token
		}
	}
}

func (x *extractor) tokenOperand(first syntax.Node) (facts.ExprID, syntax.Node) {
	value, last := x.tokenPath(first)
	next := last.Next()
	switch {
	case next.Kind() == "!" && next.Next().Kind() == "token_tree":
		return x.macroCall(last, next.Next()), next.Next()
	case isGroup(next, "("):
		value, last = x.tokenCall(value, last.Line(), next), next
	default:
		if first == last {
			defer x.Excuse(facts.Probing)() // It may be a keyword, a pattern or the name of an argument.
		}
		x.Use(value, last.Line(), facts.UseValue)
		if first == last && first.Kind() == "identifier" && !x.IsLocal(nameOf(first)) && !words.IsCapitalised(first.Text()) {
			value = 0 // The macro may have bound it.
		}
	}
	if x.inTemplate {
		return 0, last
	}
	return value, last
}

func (x *extractor) tokenMember(receiver facts.ExprID, name syntax.Node) (facts.ExprID, syntax.Node) {
	last := name
	if name.Next().Kind() == "::" && name.Next().Next().Kind() == "<" {
		last = x.skipTypeTokens(name.Next().Next())
	}
	switch {
	case name.Kind() == "metavariable":
		return 0, last
	case isGroup(last.Next(), "("):
		return x.tokenCall(x.MemberAs(receiver, nameOf(name), facts.WantFunction), name.Line(), last.Next()), last.Next()
	}
	return x.Use(x.field(receiver, name), name.Line(), facts.UseValue), last
}

// tokenCall leaves the number of arguments open, since a comma among tokens need not separate two.
func (x *extractor) tokenCall(callee facts.ExprID, line int, arguments syntax.Node) facts.ExprID {
	values := x.tokens(arguments)
	operands := make([]facts.Operand, len(values))
	for i, value := range values {
		operands[i].Expr = value
	}
	for token := range arguments.Children() {
		if kind := token.Kind(); kind == "|" || kind == "<" || kind == "token_repetition" || kind == "metavariable" || kind == "#" {
			operands = []facts.Operand{{Flags: facts.Spread}}
		}
	}
	return x.Call(callee, line, operands...)
}

// formatCaptures records the names that a format string reads, as in "{LIMIT}" or "{:WIDTH$}".
func (x *extractor) formatCaptures(literal syntax.Node) {
	text := literal.Text()
	if !strings.Contains(text, "{") {
		return
	}
	defer x.Excuse(facts.Probing)()
	for at, word := range lang.Words(text) {
		after := text[at+len(word):]
		if at > 0 && text[at-1] == '{' && strings.IndexAny(after, "}:") == 0 || strings.HasPrefix(after, "$") {
			x.Use(x.NameAs(word, facts.WantValue), x.LineAt(literal.Start()+at), facts.UseValue)
		}
	}
}
