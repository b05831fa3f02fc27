// Package groovyparser finds the declarations, statements and calls of Groovy, which is all that an outline needs.
// The tree-sitter grammar rejects most real files. This parser rejects only brackets and strings that are not closed.
package groovyparser

import (
	"unicode"

	"github.com/zeroproof/zeroproof/internal/syntax"
)

var selectors = []string{".", "?.", "*.", ".&", ".@", "::"}

type parser struct {
	*syntax.Writer
	lexer
	at int
	// inBrackets counts the brackets and commands around at, up to the nearest brace. No command starts inside one.
	inBrackets int
}

// Parse returns the tree of a file.
func Parse(source []byte) (*syntax.Tree, error) {
	p := &parser{lexer: lexer{source: string(source)}}
	if err := p.run(); err != nil {
		return nil, err
	}
	p.Writer = syntax.NewWriter(p.source)
	for _, comment := range p.comments {
		p.Comment(comment.start, comment.start+len(comment.text))
	}
	p.statements(len(p.tokens), "")
	return p.Finish("file")
}

func (p *parser) token(at int) token {
	if at < 0 || at >= len(p.tokens) {
		return token{}
	}
	return p.tokens[at]
}

// after returns the position that follows a token, or the brackets that it opens.
func (p *parser) after(at int) int { return max(at, p.token(at).closer) + 1 }

func (p *parser) opens(at int, bracket string) bool {
	return p.token(at).closer > 0 && p.token(at).is(bracket)
}

func (p *parser) take() { p.takeAs(p.tokens[p.at].kind) }

func (p *parser) takeAs(kind string) {
	if t := p.tokens[p.at]; kind == "ERROR" {
		p.Error(t.start, t.start+len(t.text))
	} else {
		p.Leaf(kind, t.start, t.start+len(t.text))
	}
	p.at++
}

// endOfStatement returns the position after the statement that starts at from.
func (p *parser) endOfStatement(from, limit int) int {
	at := p.after(from)
	for ; at < limit; at = p.after(at) {
		last, next := p.token(at-1), p.token(at)
		goesOn := last.is(",", "=", "+", "-", "&&", "||", "?", ".", "extends", "implements") ||
			next.is(selectors...) || next.is("?", ":", "&&", "||", "{", "extends", "implements", "throws")
		if last.is(";") || next.startsLine && !goesOn {
			break
		}
	}
	return at
}

// statements reads up to limit. class is the name of the type whose body this is, if it is one.
func (p *parser) statements(limit int, class string) {
	for p.at < limit {
		if p.token(p.at).is(";") {
			p.take()
			continue
		}
		start := p.Mark()
		p.modifiers(limit)
		if p.at == limit {
			return
		}
		p.Group(start, p.statement(p.endOfStatement(p.at, limit), class))
	}
}

// modifiers reads annotations, and words such as static.
func (p *parser) modifiers(limit int) {
	all := p.Mark()
	for p.at < limit {
		switch t, start := p.token(p.at), p.Mark(); {
		case t.is("@") && p.token(p.at+1).kind == "identifier":
			p.take()
			p.chain(limit, false)
			p.Group(start, "annotation")
		case t.is("public", "protected", "private", "static", "abstract", "final", "native", "transient", "volatile"),
			t.is("synchronized", "default") && !p.token(p.at+1).is("(", ":", "->"):
			p.take()
		default:
			limit = p.at
		}
	}
	p.Group(all, "modifiers")
}

// statement reads some or all of the tokens up to end, and returns the kind of node that they make.
func (p *parser) statement(end int, class string) string {
	first, second := p.token(p.at), p.token(p.at+1)
	switch {
	case first.is("import", "package"):
		for p.at < end && p.token(p.at).closer == 0 {
			p.take()
		}
		return first.text
	case first.is("@") && second.is("interface") && p.token(p.at+2).kind == "identifier":
		p.take()
		return p.typeDeclaration(end)
	case first.is("class", "interface", "enum", "trait", "record") && second.kind == "identifier" && p.at+1 < end:
		return p.typeDeclaration(end)
	}
	name := p.declaredName(end)
	isMethod := name >= 0 && name+1 < end && p.opens(name+1, "(")
	switch hasType := name > p.at || p.followsModifier(); {
	case isMethod && class != "" && p.token(name).text == class:
		return p.method(name, end, "constructor")
	case isMethod && hasType && (class != "" || p.hasBody(name, end)):
		return p.method(name, end, "method")
	case name >= 0 && !isMethod && hasType && p.token(name).kind == "identifier":
		p.expressions(name)
		p.takeAs("variable")
		p.Label("name")
		p.expressions(end)
		return "field"
	}
	p.expressions(end)
	return "statement"
}

func (p *parser) followsModifier() bool {
	before := p.token(p.at - 1)
	return before.kind == "keyword" && !p.token(p.at).startsLine
}

// declaredName returns the position of the name that follows a type, or -1 if the statement does not start so.
func (p *parser) declaredName(end int) int {
	at, angles, isType := p.at, 0, true
	for ; at < end; at = p.after(at) {
		t, next := p.token(at), p.token(at+1)
		isLast := at+1 == end || next.is("(", ";", ",") || next.kind == "sign" && next.text[0] == '='
		switch {
		case t.is("<"):
			angles++
		case t.is(">") && angles > 0:
			angles--
		case angles > 0, t.is("."), p.opens(at, "[") && t.closer == at+1:
		case isLast && (t.kind == "identifier" || t.kind == "string") && isType && !p.token(at-1).is("."):
			return at
		case t.kind == "identifier" || isTypeWord(t):
			isType = isTypeWord(t)
		default:
			return -1
		}
	}
	return -1
}

// isTypeWord follows Groovy's own rule, by which `Order total` declares and `order total` calls.
func isTypeWord(t token) bool {
	return t.kind == "identifier" && unicode.IsUpper(rune(t.text[0])) ||
		t.is("def", "var", "void", "boolean", "byte", "char", "short", "int", "long", "float", "double")
}

func (p *parser) hasBody(name, end int) bool {
	next := p.after(name + 1)
	return next < end && p.token(next).is("{", "throws")
}

func (p *parser) method(name, end int, kind string) string {
	p.expressions(name)
	p.take()
	p.Label("name")
	p.brackets("parameters")
	p.body(end, "")
	return kind
}

func (p *parser) typeDeclaration(end int) string {
	kind := "class"
	if p.token(p.at).is("interface", "trait") {
		kind = "interface"
	}
	p.takeAs("keyword")
	name := p.token(p.at).text
	p.take()
	p.Label("name")
	p.body(end, name)
	return kind
}

// body reads the rest of a header, and the braces after it.
func (p *parser) body(end int, class string) {
	for angles := 0; p.at < end && !p.opens(p.at, "{"); {
		if t := p.token(p.at); t.is("<") {
			angles++
		} else if t.is(">") {
			angles--
		}
		isBase := class != "" && angles == 0 && p.token(p.at-1).is("extends", "implements", ",")
		if p.chain(end, false); isBase {
			p.Label("base")
		}
	}
	if p.at < end {
		p.braces("body", class)
		p.Label("body")
	}
}
