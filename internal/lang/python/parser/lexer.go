package parser

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zeroproof/zeroproof/internal/syntax/descent"
)

// scan moves to the next lexeme. A line break is one only after code and outside brackets. Of a string it takes only the
// prefix and the opening quotes.
func (p *parser) scan() {
	breakCounts := p.Nesting == 0 && p.Class != descent.EndOfLine && p.Class != descent.EndOfText
	at := p.skipSpace(p.End, breakCounts)
	p.Start, p.End, p.Class, p.Text = at, at, descent.EndOfText, ""
	switch c := p.ByteAt(at); {
	case at == len(p.Source) || c == '\n':
		if breakCounts {
			p.Class = descent.EndOfLine
		}
		return
	case isDigit(c) || c == '.' && isDigit(p.ByteAt(at+1)):
		p.Class, p.End = descent.Number, p.numberEnd(at)
	case c == '"' || c == '\'':
		p.Class, p.End = descent.Quoted, p.quotesEnd(at)
	case c == '(' || c == '[' || c == '{':
		p.Class, p.End, p.Nesting = descent.Punctuation, at+1, p.Nesting+1
	case c == ')' || c == ']' || c == '}':
		p.Class, p.End, p.Nesting = descent.Punctuation, at+1, max(p.Nesting-1, 0)
	default:
		p.Class, p.End = p.wordOrOperator(at)
	}
	p.Text = p.Source[at:p.End]
}

func (p *parser) skipSpace(at int, stopAtBreak bool) int {
	for source := p.Source; at < len(source); {
		switch c := source[at]; {
		case c == ' ' || c == '\n' && !stopAtBreak || c == '\t' || c == '\r' || c == '\f':
			at++
		case c == '#':
			end := p.LineEnd(at)
			p.Comment(at, end)
			at = end
		case c == '\\' && p.ByteAt(at+1) == '\n':
			at += 2
		default:
			return at
		}
	}
	return at
}

func (p *parser) wordOrOperator(at int) (class descent.Class, end int) {
	end = p.wordEnd(at)
	switch word, after := p.Source[at:end], p.ByteAt(end); {
	case word == "":
		return descent.Punctuation, p.operatorEnd(at)
	case (after == '"' || after == '\'') && isStringPrefix(word):
		return descent.Quoted, p.quotesEnd(end)
	case isKeyword(word):
		return descent.Keyword, end
	}
	return descent.Word, end
}

// isKeyword leaves out the words that are names in some version or place: async, await, print, exec, match, case and type.
func isKeyword(word string) bool {
	switch word {
	case "False", "None", "True", "and", "as", "assert", "break", "class", "continue", "def", "del", "elif", "else", "except",
		"finally", "for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal", "not", "or", "pass", "raise",
		"return", "try", "while", "with", "yield":
		return true
	}
	return false
}

func isStringPrefix(word string) bool {
	switch strings.ToLower(word) {
	case "r", "u", "b", "f", "t", "ur", "br", "rb", "fr", "rf", "tr", "rt":
		return true
	}
	return false
}

func isDigit(c byte) bool { return c-'0' <= 9 }

var nameRunes = []*unicode.RangeTable{
	unicode.L, unicode.Nl, unicode.Nd, unicode.Mn, unicode.Mc, unicode.Pc, unicode.Other_ID_Start, unicode.Other_ID_Continue,
}

func (p *parser) wordEnd(at int) int {
	for source := p.Source; at < len(source); {
		switch c := source[at]; {
		case (c|0x20)-'a' < 26 || c == '_' || isDigit(c):
			at++
		case c < utf8.RuneSelf:
			return at
		default:
			r, size := utf8.DecodeRuneInString(source[at:])
			if !unicode.In(r, nameRunes...) {
				return at
			}
			at += size
		}
	}
	return at
}

func (p *parser) quotesEnd(at int) int {
	if quote := p.Source[at]; p.ByteAt(at+1) == quote && p.ByteAt(at+2) == quote {
		return at + 3
	}
	return at + 1
}

// numberEnd stops before a keyword that touches the number, as in `1if a else 2`.
func (p *parser) numberEnd(at int) int {
	const decimal = "0123456789_"
	skip := func(set string) { at = len(p.Source) - len(strings.TrimLeft(p.Source[at:], set)) }
	if base := p.ByteAt(at+1) | 0x20; p.Source[at] == '0' && (base == 'x' || base == 'o' || base == 'b') {
		at += 2
		skip(decimal + "abcdefABCDEF")
	} else if skip(decimal); p.ByteAt(at) == '.' {
		at++
		skip(decimal)
	}
	if sign := p.ByteAt(at + 1); p.ByteAt(at)|0x20 == 'e' && (isDigit(sign) || (sign == '+' || sign == '-') && isDigit(p.ByteAt(at+2))) {
		at += 2
		skip(decimal)
	}
	if suffix := p.ByteAt(at) | 0x20; suffix == 'j' || suffix == 'l' {
		at++
	}
	return at
}

func (p *parser) operatorEnd(at int) int {
	c, second := p.Source[at], p.ByteAt(at+1)
	switch c {
	case '.':
		if second == '.' && p.ByteAt(at+2) == '.' {
			return at + 3
		}
	case '*', '/', '<', '>', '-', '+', '%', '&', '|', '^', '@', '=', '!', ':':
		if second == '>' && (c == '-' || c == '<') {
			return at + 2
		}
		if second == c && strings.IndexByte("*/<>", c) >= 0 {
			at++
		}
		if p.ByteAt(at+1) == '=' {
			at++
		}
	}
	return at + 1
}
