package parser

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zeroproof/zeroproof/internal/syntax/descent"
)

// scan returns the lexeme at or after an offset. What depends on its place, such as a regular expression,
// a template or an operator that starts with an angle bracket, is here only its first character.
func (p *parser) scan(at int, keepComments bool) descent.Lexeme {
	t := descent.Lexeme{StartsLine: at == 0}
	at = p.skipSpace(at, keepComments, &t.StartsLine)
	t.Start, t.End = at, at
	if at == len(p.Source) {
		return t
	}
	switch c := p.Source[at]; {
	case isDigit(c) || c == '.' && isDigit(p.ByteAt(at+1)):
		t.Class, t.End = descent.Number, p.numberEnd(at)
	case isWordByte(c):
		t.Class, t.End = descent.Word, p.wordEnd(at)
	case c == '#' && isWordByte(p.ByteAt(at+1)):
		t.Class, t.End = descent.PrivateName, p.wordEnd(at+1)
	case c == '"' || c == '\'':
		if t.Class, t.End = descent.Quoted, p.stringEnd(at); t.End == at+1 {
			t.Class = descent.Punctuation
		}
	default:
		t.Class, t.End = descent.Punctuation, p.punctuationEnd(at)
	}
	t.Text = p.Source[at:t.End]
	return t
}

func (p *parser) skipSpace(at int, keepComments bool, startsLine *bool) int {
	for at < len(p.Source) {
		switch c := p.Source[at]; {
		case c <= ' ':
			*startsLine = *startsLine || c == '\n'
			at++
		case c == '/' && (p.ByteAt(at+1) == '/' || p.ByteAt(at+1) == '*'):
			end := p.commentEnd(at)
			if end == at {
				return at
			}
			if keepComments {
				p.Comment(at, end)
			}
			*startsLine = *startsLine || strings.Contains(p.Source[at:end], "\n")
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
	if p.Source[start+1] == '/' {
		return p.LineEnd(start)
	}
	length := strings.Index(p.Source[start+2:], "*/")
	if length < 0 {
		p.Spend(len(p.Source) - start)
		return start
	}
	return start + length + len("/**/")
}

// spaceSize returns the size of a space that is not ASCII, or 0.
func (p *parser) spaceSize(at int) int {
	if r, size := utf8.DecodeRuneInString(p.Source[at:]); unicode.IsSpace(r) || r == '\uFEFF' {
		return size
	}
	return 0
}

func isDigit(c byte) bool { return c-'0' <= 9 }

func isWordByte(c byte) bool {
	return (c|0x20)-'a' < 26 || isDigit(c) || c == '_' || c == '$' || c == '\\' || c >= utf8.RuneSelf
}

func (p *parser) wordEnd(at int) int {
	for at < len(p.Source) && isWordByte(p.Source[at]) && (p.Source[at] < utf8.RuneSelf || p.spaceSize(at) == 0) {
		at++
	}
	return at
}

func (p *parser) numberEnd(start int) int {
	at := start
	for isDigit(p.ByteAt(at)) || p.ByteAt(at) == '_' {
		at++
	}
	if p.ByteAt(at) == '.' {
		at++
	}
	at = p.wordEnd(at)
	if sign := p.ByteAt(at); (sign == '+' || sign == '-') && p.Source[at-1]|0x20 == 'e' && p.Source[start+1]|0x20 != 'x' {
		at = p.wordEnd(at + 1)
	}
	return at
}

// stringEnd returns the offset after the opening quote for a string that its line does not close.
func (p *parser) stringEnd(start int) int {
	at := start + 1
	for ; at < len(p.Source) && p.Source[at] != '\n'; at++ {
		switch p.Source[at] {
		case '\\':
			at++
		case p.Source[start]:
			return at + 1
		}
	}
	p.Spend(at - start)
	return start + 1
}

func (p *parser) punctuationEnd(at int) int {
	c, second := p.Source[at], p.ByteAt(at+1)
	end := at + 1
	switch c {
	case '.':
		if second == '.' && p.ByteAt(at+2) == '.' {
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
		if second == '.' && !isDigit(p.ByteAt(at+2)) {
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
	if p.ByteAt(end) == '=' {
		end++
	}
	return end
}

// joinAngles makes one token of <=, >>, >>>= and the like, where an operator is due.
func (p *parser) joinAngles() {
	if p.Text != "<" && p.Text != ">" {
		return
	}
	end := p.End
	for end < p.Start+3 && p.ByteAt(end) == p.Text[0] {
		end++
	}
	if p.ByteAt(end) == '=' {
		end++
	}
	p.Respan(p.Start, end)
}

func (p *parser) regex() {
	inClass := false
	for at := p.Start + 1; at < len(p.Source) && p.Source[at] != '\n'; at++ {
		switch c := p.Source[at]; {
		case c == '\\':
			at++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			p.Respan(p.Start, p.wordEnd(at+1))
			p.TakeAs("regex")
			return
		}
	}
	p.Spend(p.LineEnd(p.Start) - p.Start)
	p.Fail()
}

// template reads a template literal, with inner reading what each substitution holds.
func (p *parser) template(kind, substitution string, inner func()) {
	m := p.Mark()
	p.Token(p.Start, p.End)
	for from, at := p.End, p.End; at < len(p.Source) && !p.Failed(); at++ {
		c := p.Source[at]
		p.Spend(1)
		if c == '\\' {
			at++
		}
		if c != '`' && (c != '$' || p.ByteAt(at+1) != '{') {
			continue
		}
		if at > from {
			p.Leaf("string_fragment", from, at)
		}
		if p.Respan(at, at+1); c == '`' {
			p.Take()
			p.Group(m, kind)
			return
		}
		part := p.Mark()
		p.Respan(at, at+len("${"))
		p.Take()
		if inner(); p.Text != "}" {
			break
		}
		p.Token(p.Start, p.End)
		p.Group(part, substitution)
		from, at = p.End, p.Start
	}
	p.Fail()
}
