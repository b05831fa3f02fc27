// Package lexer splits code and SQL into words, strings and signs, and pairs their brackets, for the findings that need what
// facts do not keep. It goes by the look of the text, so it serves warnings and never a proof.
package lexer

import (
	"strings"
	"unicode/utf8"

	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/words"
)

// Read returns the tokens of a text that starts on the given line, as they are written and without its comments.
func (d *Dialect) Read(text string, line int) Tokens { return d.scan(text, line, false) }

type scanner struct {
	*Dialect
	// forValues is set by ReadValues.
	forValues        bool
	text             string
	at, line, indent int
	startsLine       bool
	// unclosed holds the quotes that this line is known not to close.
	unclosed string
	// heredocEnd is where the heredocs that this line has opened end.
	heredocEnd int
	tokens     Tokens
}

// bytesPerToken is on the low side for most code, so that a list of tokens seldom has to grow.
const bytesPerToken = 4

func (d *Dialect) scan(text string, line int, forValues bool) Tokens {
	s := &scanner{Dialect: d, forValues: forValues, text: text, line: line, tokens: make(Tokens, 0, len(text)/bytesPerToken)}
	for s.startLine(); s.at < len(text); {
		s.step(text[s.at:])
	}
	return s.tokens.Linked()
}

func (s *scanner) startLine() {
	start := s.at
	for s.at < len(s.text) && (s.text[s.at] == ' ' || s.text[s.at] == '\t') {
		s.at++
	}
	s.startsLine, s.indent, s.unclosed = true, s.at-start, ""
}

func (s *scanner) step(rest string) {
	switch c := rest[0]; {
	case c == '\n':
		s.skip(max(1, s.heredocEnd-s.at))
		s.startLine()
	case c <= ' ':
		s.at++
	case c >= utf8.RuneSelf && words.SpaceSize(rest, 0) > 0:
		s.at += words.SpaceSize(rest, 0)
	case lang.IsWordByte(c):
		if !s.readRawString(rest) {
			s.readWord(rest)
		}
	case strings.IndexByte("(),.;", c) >= 0: // These open nothing longer, in any dialect.
		s.emit(Sign, rest[:1], 1)
	case s.skipComment(rest), s.readString(rest), s.forValues && s.readRubyValue(rest):
	case s.isLetter(c):
		s.readWord(rest)
	default:
		s.readSign(rest)
	}
}

func (s *scanner) skip(length int) {
	end := min(s.at+length, len(s.text))
	s.line, s.at = s.line+strings.Count(s.text[s.at:end], "\n"), end
}

func (s *scanner) emit(kind Kind, text string, length int) {
	s.tokens = append(s.tokens, Token{Kind: kind, Text: text, Line: s.line, Indent: s.indent, StartsLine: s.startsLine})
	s.startsLine = false
	s.skip(length)
}

func (s *scanner) isLetter(c byte) bool {
	return lang.IsWordByte(c) || s.forValues && strings.IndexByte(s.letters, c) >= 0
}

func (s *scanner) wordLength(text string) (length int) {
	for length < len(text) && s.isLetter(text[length]) && (text[length] < utf8.RuneSelf || words.SpaceSize(text, length) == 0) {
		length++
	}
	return length
}

func (s *scanner) readWord(rest string) {
	length := s.wordLength(rest)
	if s.forValues && length < len(rest) {
		if s.isStringPrefix(rest[:length], rest[length]) {
			s.at += length
			return
		}
		if s.Dialect == Ruby && (rest[length] == '?' || rest[length] == '!') {
			length++
		}
	}
	s.emit(Word, rest[:length], length)
}

// longSigns are in the order in which they are tried.
var longSigns = []string{"===", "!==", "==", "!=", "=>", "->", "::", ":=", "&&", "||", "??", "<=", ">="}

func (s *scanner) readSign(rest string) {
	if s.forValues {
		s.readPlainSign(rest)
		return
	}
	sign := rest[:1]
	for _, long := range longSigns {
		if long[0] == rest[0] && strings.HasPrefix(rest, long) {
			sign = long
			break
		}
	}
	s.emit(Sign, sign, len(sign))
}

func (s *scanner) skipComment(rest string) bool {
	opener, closer := s.blockComment[0], s.blockComment[1]
	if opener != "" && strings.HasPrefix(rest, opener) && (s.Dialect != Ruby || s.startsLine) {
		body, _, _ := strings.Cut(rest[len(opener):], closer)
		if s.forValues {
			s.readAnnotations(body)
		}
		s.skip(len(opener) + len(body) + len(closer))
		return true
	}
	isAttribute := s.Dialect == PHP && strings.HasPrefix(rest, "#[")
	for _, opener := range s.lineComments {
		if strings.HasPrefix(rest, opener) && !isAttribute {
			line, _, _ := strings.Cut(rest, "\n")
			s.at += len(line)
			return true
		}
	}
	return false
}
