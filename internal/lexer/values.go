package lexer

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lazy"
)

// ReadValues is Read for code whose meaning lies in its literals, such as a migration. It evens out how languages write them:
// a string loses its prefix and escapes, and is joined to its other pieces; a Ruby symbol is a string; a name keeps its sigil;
// and every way to select a member is ".".
func (d *Dialect) ReadValues(text string, line int) Tokens {
	return d.joinStrings(d.scan(text, line, true)).Linked()
}

var stringPrefixes = []string{"r", "b", "u", "f", "rb", "br", "rf", "fr"}

func (s *scanner) isStringPrefix(word string, next byte) bool {
	return s.Dialect == Python && (next == '"' || next == '\'') && slices.Contains(stringPrefixes, word)
}

var unescaper = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\'`, `'`, "\\`", "`", `\n`, " ", `\r`, " ", `\t`, " ")

func (s *scanner) unescaped(body string) string {
	if !s.forValues || !strings.Contains(body, `\`) {
		return body
	}
	return unescaper.Replace(body)
}

func (s *scanner) readPlainSign(rest string) {
	pair := rest[:min(2, len(rest))]
	selectsMember := s.Dialect != SQL && (pair == "::" || pair == "?." || pair == "&.") || s.Dialect == PHP && pair == "->"
	switch {
	case selectsMember:
		s.emit(Sign, ".", 2)
	case s.Dialect == PHP && rest[0] == '\\':
		s.emit(Sign, ".", 1)
	case pair == "=>" || pair == "==" || pair == "->" || pair == "::":
		s.emit(Sign, pair, 2)
	default:
		s.emit(Sign, rest[:1], 1)
	}
}

func (s *scanner) readAnnotations(comment string) {
	if s.annotation == nil || !strings.Contains(comment, "@") {
		return
	}
	for _, code := range s.annotation().FindAllString(comment, -1) {
		for _, t := range s.ReadValues(strings.ReplaceAll(code, "*", " "), s.line) {
			t.Indent = s.indent
			s.tokens = append(s.tokens, t)
		}
	}
}

var percentList = lazy.Compile(`^%[wWiI][(\[{]`)

// readRubyValue reads :pots as a string, and %w[pots lids] as a list of them.
func (s *scanner) readRubyValue(rest string) bool {
	switch {
	case s.Dialect != Ruby:
		return false
	case rest[0] == ':':
		length := s.wordLength(rest[1:])
		endsKey := s.at > 0 && (s.isLetter(s.text[s.at-1]) || s.text[s.at-1] == '"')
		if length == 0 || endsKey {
			return false
		}
		s.emit(String, rest[1:length+1], length+1)
	case rest[0] == '%' && percentList.MatchString(rest):
		body := bracketed(rest[len("%w"):])
		s.emit(Sign, "[", 0)
		for item := range strings.FieldsSeq(body) {
			s.emit(String, item, 0)
			s.emit(Sign, ",", 0)
		}
		s.emit(Sign, "]", len("%w[]")+len(body))
	default:
		return false
	}
	return true
}

// joinStrings works in place.
func (d *Dialect) joinStrings(ts Tokens) Tokens {
	joined := ts[:0]
	for i := 0; i < len(ts); i++ {
		t := ts[i]
		if next := d.nextPiece(ts, i); next > 0 {
			var whole strings.Builder
			whole.WriteString(t.Text)
			for ; next > 0; i, next = next, d.nextPiece(ts, next) {
				// The breaks between pieces are kept, so that a place in the string still has its line.
				breaks := ts[next].Line - ts[i].Line - strings.Count(ts[i].Text, "\n")
				whole.WriteString(strings.Repeat("\n", max(breaks, 0)) + ts[next].Text)
			}
			t.Text = whole.String()
		}
		joined = append(joined, t)
	}
	return joined
}

// nextPiece returns the position of the string that continues the one at i, or 0.
func (d *Dialect) nextPiece(ts Tokens, i int) int {
	switch {
	case ts[i].Kind != String || d == SQL:
		return 0
	case d == Python && ts[i].InList() && ts.At(i+1).Kind == String:
		return i + 1
	case ts.Is(i+1, "+", ".", `\`) && ts.At(i+2).Kind == String:
		return i + 2
	}
	return 0
}
