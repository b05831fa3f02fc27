// Package lexer splits source into tokens and pairs its brackets, for the findings that need the layout of code, which facts
// do not keep. It goes by the look of the text, so it serves warnings and never a proof.
package lexer

import (
	"regexp"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
)

// Kind is the sort of a token.
type Kind uint8

// The sorts of token. A number is a Word.
const (
	Sign Kind = iota + 1
	Word
	String
)

// Token is a word, a string without its quotes, or a sign.
type Token struct {
	Text string
	Kind Kind
	// Indent is that of its line, and StartsLine marks the first token there.
	Line, Indent int
	StartsLine   bool
	// Width counts the tokens from an opening bracket to the one that closes it. It is 0 for any other token.
	Width int
}

// dialect says how a language writes comments and strings.
type dialect struct {
	slashComments, hashComments, dashComments bool
	// longQuotes may span lines. rawQuotes know no escapes.
	longQuotes, rawQuotes string
	tripleQuotes, regexes bool
	// characters says that an apostrophe quotes one character or nothing: 'a', but &'a str.
	characters   bool
	hereDocument string
	// rawString matches the start of a string that knows no escapes. Its group follows the quote that ends it.
	rawString *regexp.Regexp
}

var dialects = map[string]dialect{
	"Go":              {slashComments: true, longQuotes: "`", rawQuotes: "`"},
	"Python":          {hashComments: true, tripleQuotes: true},
	"script":          {slashComments: true, longQuotes: "`", regexes: true},
	"Java and Kotlin": {slashComments: true, tripleQuotes: true},
	"C#":              {slashComments: true, hashComments: true, tripleQuotes: true, rawString: regexp.MustCompile(`^@\$?()"`)},
	"PHP":             {slashComments: true, hashComments: true, longQuotes: `"'`, hereDocument: "<<<"},
	"Rust":            {slashComments: true, longQuotes: `"`, characters: true, rawString: regexp.MustCompile(`^b?r(#*)"`)},
	"Ruby":            {hashComments: true, regexes: true, hereDocument: "<<~"},
	"Swift":           {slashComments: true, tripleQuotes: true},
	"Scala":           {slashComments: true, tripleQuotes: true, characters: true},
	"Groovy":          {slashComments: true, tripleQuotes: true},
	"Elixir":          {hashComments: true, tripleQuotes: true},
	"Lua":             {dashComments: true},
	"Shell":           {hashComments: true, longQuotes: `"'`, rawQuotes: "'"},
	"C and C++":       {slashComments: true, hashComments: true, characters: true},
}

// longSigns are in the order in which they are tried.
var longSigns = []string{"===", "!==", "==", "!=", "=>", "->", "::", ":=", "&&", "||", "??", "<=", ">="}

// maxShortString keeps a long line of stray quotes from being searched again and again.
const maxShortString = 2000

// Read returns the tokens of a text in a family's syntax, without its comments.
func Read(family *lang.Family, text []byte) Tokens {
	s := scanner{dialect: dialects[family.Name], rest: string(text), line: 1, startsLine: true}
	for s.rest != "" {
		s.step()
	}
	return s.tokens
}

type scanner struct {
	dialect
	rest         string
	line, indent int
	startsLine   bool
	tokens       Tokens
	open         []int
	// documentEnd is the word that ends a here-document which starts on the next line.
	documentEnd string
}

func (s *scanner) step() {
	switch c := s.rest[0]; {
	case c == '\n':
		s.skip(1)
		s.readDocument()
		s.indent, s.startsLine = len(s.rest)-len(strings.TrimLeft(s.rest, " \t")), true
	case c <= ' ':
		s.rest = s.rest[1:]
	case s.slashComments && strings.HasPrefix(s.rest, "/*"):
		s.skip(s.after(2, "*/"))
	case s.dashComments && strings.HasPrefix(s.rest, "--[["):
		s.skip(s.after(2, "]]"))
	case s.startsLineComment():
		line, _, _ := strings.Cut(s.rest, "\n")
		s.skip(len(line))
	case s.readRawString():
	case lang.IsWordByte(c):
		word := leadingWord(s.rest)
		s.emit(Word, word, len(word))
	case !s.readString():
		s.readSign()
	}
}

func (s *scanner) startsLineComment() bool {
	if s.slashComments {
		return strings.HasPrefix(s.rest, "//") || s.hashComments && s.rest[0] == '#' && !strings.HasPrefix(s.rest, "#[")
	}
	return s.hashComments && s.rest[0] == '#' || s.dashComments && strings.HasPrefix(s.rest, "--")
}

func leadingWord(text string) string {
	end := 0
	for end < len(text) && lang.IsWordByte(text[end]) {
		end++
	}
	return text[:end]
}

// after returns the offset that follows the next mark, or the end of the text.
func (s *scanner) after(from int, mark string) int {
	if at := strings.Index(s.rest[from:], mark); at >= 0 {
		return from + at + len(mark)
	}
	return len(s.rest)
}

func (s *scanner) skip(length int) {
	s.line += strings.Count(s.rest[:length], "\n")
	s.rest = s.rest[length:]
}

func (s *scanner) emit(kind Kind, text string, length int) {
	s.tokens = append(s.tokens, Token{Text: text, Kind: kind, Line: s.line, Indent: s.indent, StartsLine: s.startsLine})
	s.startsLine = false
	s.skip(length)
}

func (s *scanner) readDocument() {
	if s.documentEnd == "" {
		return
	}
	length := 0
	for line := range strings.Lines(s.rest) {
		if leadingWord(strings.TrimSpace(line)) == s.documentEnd {
			break
		}
		length += len(line)
	}
	s.documentEnd = ""
	s.emit(String, s.rest[:length], length)
}

func (s *scanner) readRawString() bool {
	if s.rawString == nil || !strings.Contains("br@", s.rest[:1]) {
		return false
	}
	opening := s.rawString.FindStringSubmatch(s.rest)
	if opening == nil {
		return false
	}
	closing := `"` + opening[1]
	end := s.after(len(opening[0]), closing)
	s.emit(String, strings.TrimSuffix(s.rest[len(opening[0]):end], closing), end)
	return true
}

func (s *scanner) readString() bool {
	quote := s.rest[0]
	isRegex := quote == '/' && s.regexes && s.expectsValue()
	if quote != '"' && quote != '\'' && quote != '`' && !isRegex {
		return false
	}
	if triple := strings.Repeat(s.rest[:1], 3); s.tripleQuotes && strings.HasPrefix(s.rest, triple) {
		end := s.after(len(triple), triple)
		s.emit(String, strings.Trim(s.rest[:end], triple), end)
		return true
	}
	isLong, limit := strings.IndexByte(s.longQuotes, quote) >= 0, maxShortString
	if isLong {
		limit = len(s.rest)
	} else if quote == '\'' && s.characters && !strings.HasPrefix(s.rest, `'\`) {
		limit = len("'a'")
	}
	for at := 1; at < min(limit, len(s.rest)) && (isLong || s.rest[at] != '\n'); at++ {
		if s.rest[at] == quote {
			s.emit(String, s.rest[1:at], at+1)
			return true
		}
		if s.rest[at] == '\\' && strings.IndexByte(s.rawQuotes, quote) < 0 {
			at++
		}
	}
	if isLong {
		s.emit(String, s.rest[1:], len(s.rest))
	}
	return isLong
}

// expectsValue tells the slash that starts a regular expression from one that divides.
func (s *scanner) expectsValue() bool {
	return s.tokens.At(len(s.tokens)-1).Is("(", ",", "=", ":", "[", "!", "&&", "||", "~", "=>", "return", "match")
}

func (s *scanner) readSign() {
	sign := s.rest[:1]
	for _, long := range longSigns {
		if strings.HasPrefix(s.rest, long) {
			sign = long
			break
		}
	}
	if s.hereDocument != "" && strings.HasPrefix(s.rest, s.hereDocument) {
		sign = s.hereDocument
		s.documentEnd = leadingWord(strings.TrimLeft(s.rest[len(sign):], `"' `))
	}
	switch sign {
	case "(", "[", "{":
		s.open = append(s.open, len(s.tokens))
	case ")", "]", "}":
		if last := len(s.open) - 1; last >= 0 && s.tokens[s.open[last]].Text == openerOf[sign] {
			s.tokens[s.open[last]].Width = len(s.tokens) - s.open[last]
			s.open = s.open[:last]
		}
	}
	s.emit(Sign, sign, len(sign))
}

var openerOf = map[string]string{")": "(", "]": "[", "}": "{"}
