package parser

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zeroproof/zeroproof/internal/syntax"
)

type class uint8

const (
	endOfText class = iota
	word
	privateName
	number
	quoted
	punctuation
)

// token is the next one to be read. What depends on its place, such as a regular expression,
// a template or an operator that starts with an angle bracket, is here only its first character.
type token struct {
	text       string
	start, end int
	class      class
	startsLine bool
}

func (p *parser) next() {
	if p.failed {
		return
	}
	from := p.end
	p.token = p.scan(from, true)
	if p.work -= p.end - from; p.work < 0 {
		p.giveUp(syntax.ErrTooComplex)
	}
}

// peek returns the token after this one.
func (p *parser) peek() token { return p.scan(p.end, false) }

// stretch makes the token end at an offset.
func (p *parser) stretch(end int) {
	p.work -= end - p.end
	p.end, p.text = end, p.source[p.start:end]
}

func (p *parser) byteAt(at int) byte {
	if at < len(p.source) {
		return p.source[at]
	}
	return 0
}

func (p *parser) scan(at int, keepComments bool) token {
	t := token{startsLine: at == 0}
	at = p.skipSpace(at, keepComments, &t.startsLine)
	t.start, t.end = at, at
	if at == len(p.source) {
		return t
	}
	switch c := p.source[at]; {
	case isDigit(c) || c == '.' && isDigit(p.byteAt(at+1)):
		t.class, t.end = number, p.numberEnd(at)
	case isWordByte(c):
		t.class, t.end = word, p.wordEnd(at)
	case c == '#' && isWordByte(p.byteAt(at+1)):
		t.class, t.end = privateName, p.wordEnd(at+1)
	case c == '"' || c == '\'':
		if t.class, t.end = quoted, p.stringEnd(at); t.end == at+1 {
			t.class = punctuation
		}
	default:
		t.class, t.end = punctuation, p.punctuationEnd(at)
	}
	t.text = p.source[at:t.end]
	return t
}

func (p *parser) skipSpace(at int, keepComments bool, startsLine *bool) int {
	for at < len(p.source) {
		switch c := p.source[at]; {
		case c <= ' ':
			*startsLine = *startsLine || c == '\n'
			at++
		case c == '/' && (p.byteAt(at+1) == '/' || p.byteAt(at+1) == '*'):
			end := p.commentEnd(at)
			if end == at {
				return at
			}
			if keepComments {
				p.Comment(at, end)
			}
			*startsLine = *startsLine || strings.Contains(p.source[at:end], "\n")
			at = end
		case c >= utf8.RuneSelf && p.spaceSize(at) > 0:
			at += p.spaceSize(at)
		default:
			return at
		}
	}
	return at
}

// commentEnd returns start for a comment that is never closed.
func (p *parser) commentEnd(start int) int {
	if p.source[start+1] == '/' {
		return p.lineEnd(start)
	}
	length := strings.Index(p.source[start+2:], "*/")
	if length < 0 {
		p.work -= len(p.source) - start
		return start
	}
	return start + length + len("/**/")
}

// spaceSize returns the size of a space that is not ASCII, or 0.
func (p *parser) spaceSize(at int) int {
	if r, size := utf8.DecodeRuneInString(p.source[at:]); unicode.IsSpace(r) || r == '\uFEFF' {
		return size
	}
	return 0
}

func isDigit(c byte) bool { return c-'0' <= 9 }

func isWordByte(c byte) bool {
	return (c|0x20)-'a' < 26 || isDigit(c) || c == '_' || c == '$' || c == '\\' || c >= utf8.RuneSelf
}

func (p *parser) wordEnd(at int) int {
	for at < len(p.source) && isWordByte(p.source[at]) && (p.source[at] < utf8.RuneSelf || p.spaceSize(at) == 0) {
		at++
	}
	return at
}

func (p *parser) numberEnd(start int) int {
	at := start
	for isDigit(p.byteAt(at)) || p.byteAt(at) == '_' {
		at++
	}
	if p.byteAt(at) == '.' {
		at++
	}
	at = p.wordEnd(at)
	if sign := p.byteAt(at); (sign == '+' || sign == '-') && p.source[at-1]|0x20 == 'e' && p.source[start+1]|0x20 != 'x' {
		at = p.wordEnd(at + 1)
	}
	return at
}

// stringEnd returns the offset after the opening quote for a string that its line does not close.
func (p *parser) stringEnd(start int) int {
	at := start + 1
	for ; at < len(p.source) && p.source[at] != '\n'; at++ {
		switch p.source[at] {
		case '\\':
			at++
		case p.source[start]:
			return at + 1
		}
	}
	p.work -= at - start
	return start + 1
}

func (p *parser) punctuationEnd(at int) int {
	c, second := p.source[at], p.byteAt(at+1)
	end := at + 1
	switch c {
	case '.':
		if second == '.' && p.byteAt(at+2) == '.' {
			return at + 3
		}
		return end
	case '=', '!':
		if c == '=' && second == '>' {
			return at + 2
		}
		if second == '=' {
			end++
		}
	case '+', '-':
		if second == c {
			return at + 2
		}
	case '?':
		if second == '.' && !isDigit(p.byteAt(at+2)) {
			return at + 2
		}
		if second != '?' {
			return end
		}
		end++
	case '&', '|', '*':
		if second == c {
			end++
		}
	case '/', '%', '^':
	default:
		return end
	}
	if p.byteAt(end) == '=' {
		end++
	}
	return end
}

// joinAngles makes one token of <=, >>, >>>= and the like, where an operator is due.
func (p *parser) joinAngles() {
	if p.text != "<" && p.text != ">" {
		return
	}
	end := p.end
	for end < p.start+3 && p.byteAt(end) == p.text[0] {
		end++
	}
	if p.byteAt(end) == '=' {
		end++
	}
	p.stretch(end)
}

func (p *parser) regex() {
	inClass := false
	for at := p.start + 1; at < len(p.source) && p.source[at] != '\n'; at++ {
		switch c := p.source[at]; {
		case c == '\\':
			at++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			p.stretch(p.wordEnd(at + 1))
			p.takeAs("regex")
			return
		}
	}
	p.work -= p.lineEnd(p.start) - p.start
	p.fail()
}

// template reads a template literal, with inner reading what each substitution holds.
func (p *parser) template(kind, substitution string, inner func(*parser)) {
	m := p.Mark()
	p.Token(p.start, p.end)
	for from, at := p.end, p.end; at < len(p.source); at++ {
		c := p.source[at]
		p.work--
		if c == '\\' {
			at++
		}
		if c != '`' && (c != '$' || p.byteAt(at+1) != '{') {
			continue
		}
		if at > from {
			p.Leaf("string_fragment", from, at)
		}
		if p.start, p.end = at, at+1; c == '`' {
			p.take()
			p.Group(m, kind)
			return
		}
		part := p.Mark()
		p.end++
		p.take()
		if inner(p); p.text != "}" {
			break
		}
		p.Token(p.start, p.end)
		p.Group(part, substitution)
		from, at = p.end, p.start
	}
	p.fail()
}
