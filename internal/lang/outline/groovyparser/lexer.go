package groovyparser

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// maxNesting bounds brackets, and strings in strings, so that hostile input cannot exhaust the stack.
const maxNesting = 1000

// token has the kind of the leaf that it becomes.
type token struct {
	kind, text string
	start      int
	startsLine bool
	// closer is the position of the bracket that closes this one.
	closer int
}

func (t token) is(texts ...string) bool { return t.kind != "string" && slices.Contains(texts, t.text) }

var keywords = lang.WordSet(`abstract as assert break case catch class continue def default do else enum extends false final finally for if
	implements import in instanceof interface native new null package private protected public return static strictfp switch synchronized
	throw throws transient true try volatile while void boolean byte char short int long float double`)

type lexer struct {
	source           string
	tokens, comments []token
	isTooDeep        bool
}

func (l *lexer) run() error {
	var open []int
	startsLine := true
	for at := 0; at < len(l.source); {
		if c := l.source[at]; c <= ' ' || strings.HasPrefix(l.source[at:], "\\\n") {
			startsLine = startsLine || c == '\n' && (at == 0 || l.source[at-1] != '\\')
			at++
			continue
		}
		kind, end := l.scan(at)
		t := token{kind: kind, text: l.source[at:end], start: at, startsLine: startsLine}
		if at = end; kind == "comment" {
			l.comments = append(l.comments, t)
			continue
		}
		switch last := len(open) - 1; {
		case t.is("(", "[", "{"):
			t.kind, open = "ERROR", append(open, len(l.tokens)) // Until it is closed.
		case t.is(")", "]", "}") && last >= 0 && strings.Contains("()[]{}", l.tokens[open[last]].text+t.text):
			l.tokens[open[last]].kind, l.tokens[open[last]].closer, open = "sign", len(l.tokens), open[:last]
		case t.is(")", "]", "}"):
			t.kind = "ERROR"
		}
		if len(open) > maxNesting || l.isTooDeep {
			return syntax.ErrTooDeep
		}
		l.tokens, startsLine = append(l.tokens, t), false
	}
	return nil
}

func (l *lexer) scan(at int) (kind string, end int) {
	switch rest := l.source[at:]; {
	case strings.HasPrefix(rest, "//"), at == 0 && strings.HasPrefix(rest, "#!"):
		line, _, _ := strings.Cut(rest, "\n")
		return "comment", at + len(line)
	case strings.HasPrefix(rest, "/*"):
		return l.upTo("comment", at+2, "*/")
	case strings.HasPrefix(rest, "$/"):
		return l.upTo("string", at+2, "/$")
	case rest[0] == '"', rest[0] == '\'', rest[0] == '/' && l.expectsValue():
		return l.scanString(at, 0)
	case isNameByte(rest[0]):
		return l.scanWord(at)
	}
	for _, sign := range [...]string{"?.", "*.", ".&", ".@", "::", "..", "->"} {
		if strings.HasPrefix(l.source[at:], sign) {
			return "sign", at + len(sign)
		}
	}
	const joining = "+-*%&|^=!~?"
	return "sign", max(at+1, len(l.source)-len(strings.TrimLeft(l.source[at:], joining)))
}

func isNameByte(c byte) bool { return c == '$' || lang.IsWordByte(c) }

func (l *lexer) scanWord(at int) (kind string, end int) {
	for end = at; end < len(l.source) && isNameByte(l.source[end]); {
		end++
	}
	switch {
	case l.source[at] >= '0' && l.source[at] <= '9':
		return "number", end
	case keywords()[l.source[at:end]] && !l.last().is(selectors...):
		return "keyword", end
	}
	return "identifier", end
}

func (l *lexer) last() token {
	if len(l.tokens) == 0 {
		return token{}
	}
	return l.tokens[len(l.tokens)-1]
}

// expectsValue tells the slash that starts a string from one that divides.
func (l *lexer) expectsValue() bool {
	last := l.last()
	return last.is("return", "case", "assert", "in", "(", "[", "{") || last.kind == "sign" && !last.is(")", "]", "}", "++", "--")
}

func (l *lexer) upTo(kind string, from int, closing string) (string, int) {
	if length := strings.Index(l.source[from:], closing); length >= 0 {
		return kind, from + length + len(closing)
	}
	return "ERROR", len(l.source)
}

// scanString passes over the code in ${...} too, whose words the reader then leaves open.
func (l *lexer) scanString(at, depth int) (kind string, end int) {
	quote := l.source[at : at+1]
	if triple := strings.Repeat(quote, 3); quote != "/" && strings.HasPrefix(l.source[at:], triple) {
		quote = triple
	}
	for at += len(quote); at < len(l.source); at++ {
		switch rest := l.source[at:]; {
		case strings.HasPrefix(rest, quote):
			return "string", at + len(quote)
		case rest[0] == '\n' && (quote == `"` || quote == "'"):
			return "ERROR", at
		case rest[0] == '\\' && (quote != "/" || strings.HasPrefix(rest, `\/`)):
			at++
		case quote[0] == '"' && strings.HasPrefix(rest, "${"):
			at = l.endOfCode(at+2, depth+1)
		}
	}
	return "ERROR", len(l.source)
}

// endOfCode returns the offset of the brace that closes an interpolation.
func (l *lexer) endOfCode(at, depth int) int {
	l.isTooDeep = l.isTooDeep || depth > maxNesting
	for open := 1; at < len(l.source) && !l.isTooDeep; at++ {
		switch l.source[at] {
		case '{':
			open++
		case '}':
			if open--; open == 0 {
				return at
			}
		case '"', '\'':
			if kind, end := l.scanString(at, depth); kind == "string" || end == len(l.source) {
				at = end - 1
			} else {
				return end - 1
			}
		}
	}
	return len(l.source)
}
