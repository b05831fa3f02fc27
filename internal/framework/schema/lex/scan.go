package lex

import (
	"regexp"
	"slices"
	"strings"
)

type scanner struct {
	*Dialect
	source           string
	at, line, indent int
	isLineStart      bool
	// heredocEnd is where the heredocs that this line has opened end.
	heredocEnd int
	tokens     Tokens
}

// Scan splits a text that starts on the given line. Strings that are written in pieces come out as one.
func (d *Dialect) Scan(source string, line int) Tokens {
	s := &scanner{Dialect: d, source: source, line: line, isLineStart: true}
	for s.at < len(source) {
		s.step(source[s.at:])
	}
	return s.joinTexts(s.tokens.Linked()).Linked()
}

func (s *scanner) step(rest string) {
	switch c := rest[0]; {
	case c == '\n':
		s.skip(max(1, s.heredocEnd-s.at))
		s.isLineStart, s.indent = true, 0
	case c <= ' ':
		if s.at++; s.isLineStart {
			s.indent++
		}
	case s.comment(rest), s.quoted(rest), s.heredocAt(rest), s.dollarQuoted(rest), s.rubyLiteral(rest), s.pattern(rest):
	case s.isLetter(c):
		s.word(rest)
	default:
		s.mark(rest)
	}
}

func (s *scanner) skip(n int) {
	end := min(s.at+n, len(s.source))
	s.line, s.at = s.line+strings.Count(s.source[s.at:end], "\n"), end
}

func (s *scanner) emit(kind Kind, text string, length int) {
	s.tokens = append(s.tokens, Token{Kind: kind, Text: text, Line: s.line, Indent: s.indent, First: s.isLineStart})
	s.isLineStart = false
	s.skip(length)
}

func (s *scanner) isLetter(c byte) bool {
	return c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9' || c == '_' || c >= 0x80 || strings.IndexByte(s.letters, c) >= 0
}

func (s *scanner) wordLength(text string) (n int) {
	for n < len(text) && s.isLetter(text[n]) {
		n++
	}
	return n
}

var stringPrefixes = []string{"r", "b", "u", "f", "rb", "br", "rf", "fr"}

func (s *scanner) word(rest string) {
	n := s.wordLength(rest)
	if s.stringPrefixes && n < len(rest) && strings.IndexByte(s.shortQuotes, rest[n]) >= 0 && slices.Contains(stringPrefixes, rest[:n]) {
		s.at += n
		return
	}
	if s.symbols && n < len(rest) && (rest[n] == '?' || rest[n] == '!') {
		n++
	}
	s.emit(Word, rest[:n], n)
}

func (s *scanner) mark(rest string) {
	switch pair := rest[:min(2, len(rest))]; {
	case !s.isSQL && (pair == "::" || pair == "?." || pair == "&." || pair == "->" && s.Dialect == PHP):
		s.emit(Mark, ".", 2)
	case rest[0] == '\\' && s.Dialect == PHP:
		s.emit(Mark, ".", 1)
	case pair == "=>" || pair == "==" || pair == "->" || pair == "::":
		s.emit(Mark, pair, 2)
	default:
		s.emit(Mark, rest[:1], 1)
	}
}

func (s *scanner) comment(rest string) bool {
	for _, opener := range s.lineComments {
		if strings.HasPrefix(rest, opener) && (s.Dialect != PHP || !strings.HasPrefix(rest, "#[")) {
			line, _, _ := strings.Cut(rest, "\n")
			s.at += len(line)
			return true
		}
	}
	opener, closer := s.blockComment[0], s.blockComment[1]
	if opener == "" || !strings.HasPrefix(rest, opener) {
		return false
	}
	body, _, _ := strings.Cut(rest[len(opener):], closer)
	if s.annotation != nil && strings.Contains(body, "@ORM") {
		for _, code := range s.annotation.FindAllString(body, -1) {
			for _, t := range s.Scan(strings.ReplaceAll(code, "*", " "), s.line) {
				t.Indent = s.indent
				s.tokens = append(s.tokens, t)
			}
		}
	}
	s.skip(len(opener) + len(body) + len(closer))
	return true
}

var unescaper = strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\'`, `'`, "\\`", "`", `\n`, " ", `\r`, " ", `\t`, " ")

func (s *scanner) quoted(rest string) bool {
	quote := rest[:1]
	switch {
	case s.tripleQuotes && (strings.HasPrefix(rest, `"""`) || strings.HasPrefix(rest, "'''")):
		body, _, _ := strings.Cut(rest[3:], rest[:3])
		s.emit(Text, unescaper.Replace(body), len(body)+6)
	case s.Dialect == Braced && strings.HasPrefix(rest, `@"`):
		body := rest[2 : 1+doubledEnd(rest[1:])]
		s.emit(Text, strings.ReplaceAll(body, `""`, `"`), len(body)+3)
	case strings.Contains(s.nameQuotes, quote):
		body, _, _ := strings.Cut(rest[1:], strings.Replace(quote, "[", "]", 1))
		s.emit(Word, body, len(body)+2)
	case s.isSQL && quote == "'":
		end := doubledEnd(rest)
		s.emit(Text, strings.ReplaceAll(rest[1:end], "''", "'"), end+1)
	case strings.Contains(s.shortQuotes, quote), strings.Contains(s.longQuotes, quote):
		end := s.escapedEnd(rest)
		length := end
		if strings.HasPrefix(rest[end:], quote) {
			length++
		}
		s.emit(Text, unescaper.Replace(rest[1:end]), length)
	default:
		return false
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

func (s *scanner) escapedEnd(text string) int {
	isShort := strings.IndexByte(s.shortQuotes, text[0]) >= 0
	hasHoles, hasEscapes := s.hole != "" && !isShort && text[0] != '\'', isShort || s.Dialect != Braced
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
		case depth == 0 && c == text[0], isShort && c == '\n':
			return i
		}
	}
	return len(text)
}

func (s *scanner) heredocAt(rest string) bool {
	if s.heredoc == nil || !strings.HasPrefix(rest, "<<") {
		return false
	}
	opener := s.heredoc.FindStringSubmatch(rest)
	if opener == nil {
		return false
	}
	ownLine, _, _ := strings.Cut(rest, "\n")
	start := min(max(s.at+len(ownLine)+1, s.heredocEnd), len(s.source))
	end, closer := start, ""
	for line := range strings.Lines(s.source[start:]) {
		if code := strings.TrimLeft(line, " \t"); code[:s.wordLength(code)] == opener[1] {
			closer = line[:len(line)-len(code)+len(opener[1])]
			break
		}
		end += len(line)
	}
	s.emit(Text, "\n"+s.source[start:end], len(opener[0]))
	// In PHP the statement goes on after the closing word, and in Ruby after the opening one.
	if s.heredocEnd = end + len(closer); s.Dialect == PHP {
		s.skip(s.heredocEnd - s.at)
	}
	return true
}

var dollarQuote = regexp.MustCompile(`^\$[A-Za-z_]*\$`)

func (s *scanner) dollarQuoted(rest string) bool {
	if !s.isSQL || rest[0] != '$' {
		return false
	}
	quote := dollarQuote.FindString(rest)
	if quote == "" {
		return false
	}
	body, _, _ := strings.Cut(rest[len(quote):], quote)
	s.emit(Text, body, len(body)+2*len(quote))
	return true
}

var percentLiteral = regexp.MustCompile(`^%([wWiIqQr]?)([(\[{])`)

func (s *scanner) rubyLiteral(rest string) bool {
	if !s.symbols || rest[0] != ':' && rest[0] != '%' {
		return false
	}
	if rest[0] == ':' {
		n := s.wordLength(rest[1:])
		if n == 0 || s.at > 0 && (s.isLetter(s.source[s.at-1]) || s.source[s.at-1] == '"') {
			return false
		}
		s.emit(Text, rest[1:n+1], n+1)
		return true
	}
	opener := percentLiteral.FindStringSubmatch(rest)
	if opener == nil {
		return false
	}
	body := bracketed(rest[len(opener[0])-1:])
	length := len(opener[0]) + len(body) + 1
	if !strings.ContainsAny(opener[1], "wWiI") {
		s.emit(Text, body, length)
		return true
	}
	s.emit(Mark, "[", 0)
	for item := range strings.FieldsSeq(body) {
		s.emit(Text, item, 0)
		s.emit(Mark, ",", 0)
	}
	s.emit(Mark, "]", length)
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

var patternLiteral = regexp.MustCompile(`^/(?:\\.|[^/\\\n])+/`)

// pattern reads a regular expression, whose quotes open no string.
func (s *scanner) pattern(rest string) bool {
	if !s.patterns || rest[0] != '/' || !s.tokens.Is(len(s.tokens)-1, "(", ",", "=", "~", ":", "[", "!", "|", "&", "=>", "when", "return") {
		return false
	}
	literal := patternLiteral.FindString(rest)
	if literal != "" {
		s.emit(Text, literal, len(literal))
	}
	return literal != ""
}

func (s *scanner) joinTexts(ts Tokens) Tokens {
	joined := make(Tokens, 0, len(ts))
	for i := 0; i < len(ts); i++ {
		t := ts[i]
		if next := s.nextPiece(ts, i); next > 0 {
			var whole strings.Builder
			whole.WriteString(t.Text)
			for ; next > 0; i, next = next, s.nextPiece(ts, next) {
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
func (s *scanner) nextPiece(ts Tokens, i int) int {
	switch {
	case ts[i].Kind != Text || s.isSQL:
		return 0
	case s.Dialect == Python && ts[i].InList() && ts.At(i+1).Kind == Text:
		return i + 1
	case ts.Is(i+1, "+", ".", `\`) && ts.At(i+2).Kind == Text:
		return i + 2
	}
	return 0
}
