package lexer

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/lazy"
)

// readString reads any sort of string that opens with a sign.
func (s *scanner) readString(rest string) bool {
	quote := rest[:1]
	switch {
	case s.tripleQuotes && (strings.HasPrefix(rest, `"""`) || strings.HasPrefix(rest, "'''")):
		body, _, _ := strings.Cut(rest[3:], rest[:3])
		s.emit(String, s.unescaped(body), len(body)+6)
	case s.doubledString != "" && strings.HasPrefix(rest, s.doubledString):
		opener := len(s.doubledString)
		quote, end := rest[opener-1:opener], opener-1+doubledEnd(rest[opener-1:])
		s.emit(String, strings.ReplaceAll(rest[opener:end], quote+quote, quote), end+1)
	case strings.Contains(s.nameQuotes, quote):
		name, _, _ := strings.Cut(rest[1:], strings.Replace(quote, "[", "]", 1))
		s.emit(Word, name, len(name)+2)
	case strings.Contains(s.longQuotes, quote), s.forValues && strings.Contains(s.longValueQuotes, quote):
		end := s.longEnd(rest)
		s.emit(String, s.unescaped(rest[1:end]), end+1)
	case strings.Contains(s.shortQuotes, quote):
		end, isClosed := s.shortEnd(rest)
		if isClosed {
			s.emit(String, s.unescaped(rest[1:end]), end+1)
		}
		return isClosed
	default:
		return s.readPattern(rest) || s.readHeredoc(rest) || s.readDollarQuoted(rest) || s.readPercentLiteral(rest)
	}
	return true
}

// doubledEnd finds the end of a string in which a quote is written twice.
func doubledEnd(text string) int {
	for i := 1; i < len(text); i++ {
		if text[i] == text[0] {
			if i++; i == len(text) || text[i] != text[0] {
				return i - 1
			}
		}
	}
	return len(text)
}

func (s *scanner) longEnd(text string) int {
	hasHoles, hasEscapes := s.hole != "" && text[0] != '\'', strings.IndexByte(s.rawQuotes, text[0]) < 0
	depth := 0
	for i := 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && hasEscapes:
			i++
		case hasHoles && strings.HasPrefix(text[i:], s.hole):
			depth, i = depth+1, i+1
		case depth > 0 && c == '{':
			depth++
		case depth > 0 && c == '}':
			depth--
		case depth == 0 && c == text[0]:
			return i
		}
	}
	return len(text)
}

// shortEnd looks for the quote that closes a string on its line. A quote with none is only a sign: <p>it's</p>.
func (s *scanner) shortEnd(text string) (end int, isClosed bool) {
	quote := text[:1]
	if s.characters && quote == "'" && !strings.HasPrefix(text, `'\`) {
		return 2, len(text) > 2 && text[1] != '\n' && text[2] == '\''
	}
	if strings.Contains(s.unclosed, quote) {
		return 0, false
	}
	for i := 1; i < len(text) && text[i] != '\n'; i++ {
		switch text[i] {
		case text[0]:
			return i, true
		case '\\':
			i++
		}
	}
	s.unclosed += quote
	return 0, false
}

// readPattern reads a regular expression with its slashes, since the quotes in it open no string.
func (s *scanner) readPattern(rest string) bool {
	if !s.patterns || rest[0] != '/' || !s.tokens.Is(len(s.tokens)-1, beforeValue...) {
		return false
	}
	end, isClosed := s.shortEnd(rest)
	if isClosed {
		s.emit(String, rest[:end+1], end+1)
	}
	return isClosed
}

// beforeValue tells the slash that starts a regular expression from one that divides.
var beforeValue = []string{"(", ",", "=", ":", "[", "!", "~", "&", "|", "&&", "||", "=>", "return", "match", "when"}

func (s *scanner) readRawString(rest string) bool {
	if s.rawString == nil || rest[0] != 'r' && rest[0] != 'b' {
		return false
	}
	opener := s.rawString.FindStringSubmatch(rest)
	if opener == nil {
		return false
	}
	closer := `"` + opener[1]
	body, _, _ := strings.Cut(rest[len(opener[0]):], closer)
	s.emit(String, body, len(opener[0])+len(body)+len(closer))
	return true
}

// readHeredoc puts the string in the place of its opener. Its text starts with the line break that lies between them.
func (s *scanner) readHeredoc(rest string) bool {
	if s.heredoc == nil || !strings.HasPrefix(rest, "<<") {
		return false
	}
	opener := s.heredoc.FindString(rest)
	if opener == "" {
		return false
	}
	start := s.heredocEnd
	if start <= s.at {
		ownLine, _, _ := strings.Cut(rest, "\n")
		start = min(s.at+len(ownLine)+1, len(s.text))
	}
	word, end, closer := strings.Trim(opener, `<~- '"`), start, ""
	for line := range strings.Lines(s.text[start:]) {
		if code := strings.TrimLeft(line, " \t"); code[:s.wordLength(code)] == word {
			closer = line[:len(line)-len(code)+len(word)]
			break
		}
		end += len(line)
	}
	s.emit(String, "\n"+s.text[start:end], len(opener))
	// In PHP the statement goes on after the closing word, and in Ruby after the opening one.
	if s.heredocEnd = end + len(closer); s.Dialect == PHP {
		s.skip(s.heredocEnd - s.at)
	}
	return true
}

var dollarQuote = lazy.Compile(`^\$[A-Za-z_]*\$`)

func (s *scanner) readDollarQuoted(rest string) bool {
	if s.Dialect != SQL || rest[0] != '$' {
		return false
	}
	quote := dollarQuote.FindString(rest)
	if quote == "" {
		return false
	}
	body, _, _ := strings.Cut(rest[len(quote):], quote)
	s.emit(String, body, len(body)+2*len(quote))
	return true
}

var percentString = lazy.Compile(`^%[qQr]?[(\[{]`)

// readPercentLiteral reads Ruby's %q(it's).
func (s *scanner) readPercentLiteral(rest string) bool {
	if s.Dialect != Ruby || rest[0] != '%' {
		return false
	}
	opener := percentString.FindString(rest)
	if opener == "" {
		return false
	}
	body := bracketed(rest[len(opener)-1:])
	s.emit(String, body, len(opener)+len(body)+1)
	return true
}

// bracketed returns what stands between the bracket that opens a text and its partner.
func bracketed(text string) string {
	closer, depth := ")]}"[strings.IndexByte("([{", text[0])], 0
	for i := range len(text) {
		switch text[i] {
		case text[0]:
			depth++
		case closer:
			if depth--; depth == 0 {
				return text[1:i]
			}
		}
	}
	return text[1:]
}
