package parser

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/words"
)

// Token is a token that is not a comment.
type Token struct {
	Text  string
	Start int
	// Branches says that it is a decision point.
	Branches bool
	// StartsStatement says that a statement or a member of a block starts with it.
	StartsStatement bool

	kind tokenKind
	// namesNothing says that the parser last took it for a keyword, a label or a package.
	namesNothing bool
	// newline says that a line break stands before it, where one can end a statement.
	newline bool
	// partner is the index of the token that closes this bracket, or 0.
	partner int32
	// docStart is where the comments right above it start, if it is the first on its line; docEnd is 0 if there are none.
	docStart, docEnd int32
}

// IsSemicolon reports whether the token ends a statement, as a line break would.
func (t *Token) IsSemicolon() bool { return t.Text == ";" && t.kind == symbol }

// IsName reports whether the token is an identifier that may mean a symbol.
func (t *Token) IsName() bool { return t.kind == identifier && !t.namesNothing }

func (t *Token) end() int { return t.Start + len(t.Text) }

type tokenKind uint8

const (
	endOfFile tokenKind = iota
	identifier
	// symbol is punctuation or a hard keyword.
	symbol
	number
	character
	stringOpen
	stringText
	stringClose
	invalid
)

func isHardKeyword(word string) bool {
	switch word {
	case "as", "break", "class", "continue", "do", "else", "false", "for", "fun", "if", "in", "interface", "is", "null",
		"object", "package", "return", "super", "this", "throw", "true", "try", "typealias", "val", "var", "when", "while":
		return true
	}
	return false
}

type lexer struct {
	source string
	at     int
	tokens []Token
	open   []bracket
	// next holds what white space and comments say about the coming token.
	next Token
}

type bracket struct {
	token int
	// quote is set for the ${ of a template, whose string goes on after it.
	quote quote
}

// quote is how a string ends, and how many dollar signs start a template in it.
type quote struct {
	close   string
	dollars int
}

func lex(source string) []Token {
	l := &lexer{source: source, tokens: make([]Token, 0, len(source)/6+1)}
	if strings.HasPrefix(source, "#!") {
		l.skipLine()
	}
	for l.skipSpace(); l.at < len(source); l.skipSpace() {
		l.token()
	}
	l.next.newline = true
	l.emit(endOfFile, 0)
	return l.tokens
}

func (l *lexer) rest() string { return l.source[l.at:] }

func (l *lexer) peek(ahead int) byte {
	if l.at+ahead >= len(l.source) {
		return 0
	}
	return l.source[l.at+ahead]
}

func (l *lexer) emit(kind tokenKind, length int) {
	t := l.next
	t.kind, t.Start, t.Text = kind, l.at, l.rest()[:length]
	l.tokens, l.next = append(l.tokens, t), Token{}
	l.at += length
}

func (l *lexer) skipLine() {
	line, _, _ := strings.Cut(l.rest(), "\n")
	l.at += len(line)
}

func (l *lexer) skipSpace() {
	startsLine, breaks := len(l.tokens) == 0, 0
	for l.at < len(l.source) {
		switch c, start := l.peek(0), l.at; {
		case c == '\n':
			l.at++
			l.next.newline = len(l.open) == 0 || l.tokens[l.open[len(l.open)-1].token].Text == "{"
			if startsLine, breaks = true, breaks+1; breaks > 1 {
				l.next.docEnd = 0
			}
		case c == ' ' || c == '\t' || c == '\r' || c == '\f':
			l.at++
		case c == '/' && l.skipComment():
			if l.next.docEnd == 0 {
				l.next.docStart = int32(start)
			}
			if breaks = 0; startsLine {
				l.next.docEnd = int32(l.at)
			}
		default:
			return
		}
	}
}

// skipComment passes the comment that starts here, if any. Block comments nest.
func (l *lexer) skipComment() bool {
	if l.peek(1) == '/' {
		l.skipLine()
		return true
	}
	if l.peek(1) != '*' {
		return false
	}
	for at, depth := l.at, 0; at+1 < len(l.source); at++ {
		switch l.source[at : at+2] {
		case "/*":
			depth, at = depth+1, at+1
		case "*/":
			if depth, at = depth-1, at+1; depth == 0 {
				l.at = at + 1
				return true
			}
		}
	}
	l.emit(invalid, len(l.rest()))
	return true
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// run counts the bytes from offset on that pass the test.
func (l *lexer) run(offset int, test func(byte) bool) int {
	n := 0
	for test(l.peek(offset + n)) {
		n++
	}
	return n
}

func isDollar(c byte) bool { return c == '$' }

func (l *lexer) token() {
	dollars := l.run(0, isDollar)
	switch c := l.peek(0); {
	case l.peek(dollars) == '"':
		q := quote{close: `"`, dollars: max(dollars, 1)}
		if strings.HasPrefix(l.rest()[dollars:], `"""`) {
			q.close = `"""`
		}
		l.emit(stringOpen, dollars+len(q.close))
		l.stringBody(q)
	case isDigit(c) || c == '.' && isDigit(l.peek(1)):
		l.number()
	case lang.IsWordByte(c) || c == '$':
		l.word(l.run(0, func(c byte) bool { return lang.IsWordByte(c) || c == '$' }))
	case c == '`':
		l.quoted(identifier, 1)
	case c == '\'' && l.peek(1) == '\\':
		l.quoted(character, 3)
	case c == '\'':
		l.quoted(character, 2)
	case c == '(' || c == '[' || c == '{':
		l.open = append(l.open, bracket{token: len(l.tokens)})
		l.emit(symbol, 1)
	case c == ')' || c == ']' || c == '}':
		l.closeBracket()
	default:
		l.emit(symbol, l.operatorLength())
	}
}

func (l *lexer) word(length int) {
	switch word := l.rest()[:length]; {
	case word == "as" && l.peek(length) == '?':
		l.emit(symbol, length+1)
	case isHardKeyword(word):
		l.emit(symbol, length)
	case words.HasOddSpace(word):
		l.emit(invalid, length)
	default:
		l.emit(identifier, length)
	}
}

// quoted emits up to the next quote like the opening one, looking from offset on.
func (l *lexer) quoted(kind tokenKind, offset int) {
	mark := l.peek(0)
	length := offset + l.run(offset, func(c byte) bool { return c != mark && c != '\n' && c != 0 })
	if l.peek(length) != mark {
		l.emit(invalid, 1)
		return
	}
	l.emit(kind, length+1)
}

func (l *lexer) number() {
	length := l.run(0, lang.IsWordByte)
	if l.peek(length) == '.' && isDigit(l.peek(length+1)) {
		length += 1 + l.run(length+1, lang.IsWordByte)
	}
	if sign := l.peek(length); (sign == '+' || sign == '-') && l.peek(length-1)|0x20 == 'e' && l.peek(1)|0x20 != 'x' {
		length += 1 + l.run(length+1, lang.IsWordByte)
	}
	l.emit(number, length)
}

// operatorLength leaves ">=" in two, since ">" may end type arguments.
func (l *lexer) operatorLength() int {
	rest := l.rest()
	switch three := rest[:min(3, len(rest))]; three {
	case "===", "!==", "..<":
		return 3
	case "!in", "!is":
		if !lang.IsWordByte(l.peek(3)) {
			return 3
		}
	case "?::":
		return 1
	}
	switch rest[:min(2, len(rest))] {
	case "==", "!=", "<=", "&&", "||", "++", "--", "+=", "-=", "*=", "/=", "%=", "->", "::", "..", "?.", "?:", "!!":
		return 2
	}
	return 1
}

// closeBracket lets a brace end any parentheses left open inside it, so that their error stays there.
func (l *lexer) closeBracket() {
	c := l.peek(0)
	l.emit(symbol, 1)
	for len(l.open) > 0 {
		top := l.open[len(l.open)-1]
		opener := &l.tokens[top.token]
		isBrace := strings.HasSuffix(opener.Text, "{")
		if isBrace && c != '}' {
			return
		}
		l.open = l.open[:len(l.open)-1]
		if isBrace || c != '}' {
			opener.partner = int32(len(l.tokens) - 1)
			if top.quote.close != "" {
				l.stringBody(top.quote)
			}
			return
		}
	}
}

// stringBody reads up to the end of the string or into its next ${.
func (l *lexer) stringBody(q quote) {
	raw, length := len(q.close) > 1, 0
	flush := func() {
		if length > 0 {
			l.emit(stringText, length)
		}
		length = 0
	}
	for l.at+length < len(l.source) {
		switch c := l.peek(length); {
		case c == '\\' && !raw && l.peek(length+1) > '\n':
			length += 2
		case c == '\n' && !raw:
			flush()
			return
		case c == '"' && strings.HasPrefix(l.rest()[length:], q.close) && (!raw || l.peek(length+3) != '"'):
			flush()
			l.emit(stringClose, len(q.close))
			return
		case c == '$':
			dollars := l.run(length, isDollar)
			after := l.peek(length + dollars)
			if dollars < q.dollars || after != '{' && (nameLength(l.rest()[length+dollars:]) == 0 || isDigit(after)) {
				length += dollars
				continue
			}
			length += dollars - q.dollars
			flush()
			l.at += q.dollars - 1
			if after == '{' {
				l.open = append(l.open, bracket{token: len(l.tokens), quote: q})
				l.emit(symbol, len("${"))
				return
			}
			l.emit(symbol, 1)
			l.word(nameLength(l.rest()))
		default:
			length++
		}
	}
	flush()
}

// nameLength measures a name in a string, where any sign may follow it: "$count€".
func nameLength(text string) int {
	return len(text) - len(strings.TrimLeftFunc(text, words.IsWordRune))
}
