package parser

import (
	"strings"
	"unicode/utf8"

	"github.com/zeroproof/zeroproof/internal/syntax/descent"
	"github.com/zeroproof/zeroproof/internal/words"
)

// scan moves to the next lexeme. A > is always one of its own, since it may close type arguments. A comment or a literal that
// is not closed is punctuation, which no rule takes.
func (p *parser) scan() {
	at, startsLine := p.skipSpace(p.End)
	p.Start, p.End, p.Class, p.StartsLine = at, at+1, descent.Punctuation, startsLine
	switch c := p.ByteAt(at); {
	case at == len(p.Source):
		p.Class, p.End = descent.EndOfText, at
	case isDigit(c) || c == '.' && isDigit(p.ByteAt(at+1)):
		p.Class, p.End = descent.Number, p.numberEnd(at)
	case c >= utf8.RuneSelf && words.SpaceSize(p.Source, at) > 0: // Java forbids it, so it is punctuation too.
		p.End = at + words.SpaceSize(p.Source, at)
	case isWordByte(c):
		if p.Class, p.End = descent.Word, p.wordEnd(at); isKeyword(p.Source[at:p.End]) {
			p.Class = descent.Keyword
		}
	case c == '"' || c == '\'':
		p.Class, p.End = p.literalEnd(at)
	case c == '(' || c == '[' || c == '{':
		p.Nesting++
	case c == ')' || c == ']' || c == '}':
		p.Nesting = max(p.Nesting-1, 0)
	default:
		p.End = p.operatorEnd(at)
	}
	p.Text = p.Source[at:p.End]
}

func (p *parser) skipSpace(at int) (end int, hasBreak bool) {
	for source := p.Source; at < len(source); {
		switch c := source[at]; {
		case c <= ' ':
			hasBreak = hasBreak || c == '\n'
			at++
		case c == '/' && p.ByteAt(at+1) == '/':
			end = p.LineEnd(at)
			p.Comment(at, end)
			at = end
		case c == '/' && p.ByteAt(at+1) == '*':
			length := strings.Index(source[at+2:], "*/")
			if length < 0 {
				return at, hasBreak
			}
			end = at + length + len("/**/")
			p.Comment(at, end)
			at = end
		default:
			return at, hasBreak
		}
	}
	return at, hasBreak
}

func isKeyword(word string) bool {
	switch word {
	case "abstract", "assert", "boolean", "break", "byte", "case", "catch", "char", "class", "continue", "default", "do", "double",
		"else", "enum", "extends", "false", "final", "finally", "float", "for", "if", "implements", "import", "instanceof", "int",
		"interface", "long", "native", "new", "null", "package", "private", "protected", "public", "return", "short", "static",
		"strictfp", "super", "switch", "synchronized", "this", "throw", "throws", "transient", "true", "try", "void", "volatile", "while":
		return true
	}
	return false
}

func isDigit(c byte) bool { return c-'0' <= 9 }

func isWordByte(c byte) bool {
	return (c|0x20)-'a' < 26 || isDigit(c) || c == '_' || c == '$' || c >= utf8.RuneSelf
}

func (p *parser) wordEnd(at int) int {
	for source := p.Source; at < len(source) && isWordByte(source[at]); {
		if source[at] >= utf8.RuneSelf && words.SpaceSize(source, at) > 0 {
			break
		}
		at++
	}
	return at
}

func isHex(number string) bool { return len(number) > 1 && number[0] == '0' && number[1]|0x20 == 'x' }

func (p *parser) numberEnd(start int) int {
	at, exponent := p.wordEnd(start), byte('e')
	if isHex(p.Source[start:]) {
		exponent = 'p'
	}
	if p.ByteAt(at) == '.' {
		at = p.wordEnd(at + 1)
	}
	if sign := p.ByteAt(at); (sign == '+' || sign == '-') && p.Source[at-1]|0x20 == exponent {
		at = p.wordEnd(at + 1)
	}
	return at
}

// literalEnd passes a character, a string or a text block.
func (p *parser) literalEnd(start int) (class descent.Class, end int) {
	source, quotes := p.Source, p.Source[start:start+1]
	if strings.HasPrefix(source[start:], `"""`) {
		quotes = `"""`
	}
	for at := start + len(quotes); at < len(source); at++ {
		switch c := source[at]; {
		case c == '\\':
			at++
		case c == '\n' && len(quotes) == 1:
			return descent.Punctuation, at
		case c == quotes[0] && strings.HasPrefix(source[at:], quotes):
			return descent.Quoted, at + len(quotes)
		}
	}
	return descent.Punctuation, p.lastLineEnd
}

func (p *parser) operatorEnd(at int) int {
	switch c, second := p.Source[at], p.ByteAt(at+1); {
	case c == '/' && second == '*':
		return p.lastLineEnd
	case c == '.' && second == '.' && p.ByteAt(at+2) == '.', c == '<' && second == '<' && p.ByteAt(at+2) == '=':
		return at + 3
	case c == '-' && second == '>',
		second == c && strings.IndexByte("+-&|<:", c) >= 0,
		second == '=' && strings.IndexByte("+-*/%&|^<=!", c) >= 0:
		return at + 2
	}
	return at + 1
}

// joinAngles makes one lexeme of >=, >>, >>>= and the like, where an operator is due.
func (p *parser) joinAngles() {
	if p.Text != ">" {
		return
	}
	end := p.End
	for end < p.Start+len(">>>") && p.ByteAt(end) == '>' {
		end++
	}
	if p.ByteAt(end) == '=' {
		end++
	}
	p.Respan(p.Start, end)
}
