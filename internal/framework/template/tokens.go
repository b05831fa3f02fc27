package template

import (
	"strings"
	"unicode/utf8"

	"github.com/zeroproof/zeroproof/internal/words"
)

type tokenKind uint8

const (
	mark tokenKind = iota
	word
	// quoted is a string or a Ruby symbol. Its text is its value.
	quoted
	number
)

type token struct {
	kind tokenKind
	text string
	at   int
	// isSpaced says that white space stands before it.
	isSpaced bool
}

func (t token) is(text string) bool { return t.kind <= word && t.text == text }

func isWordByte(c byte) bool {
	return c == '_' || c >= utf8.RuneSelf || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'
}

func wordEnd(text string, at int) int {
	for at < len(text) && isWordByte(text[at]) && words.SpaceSize(text, at) == 0 {
		at++
	}
	return at
}

// maxString bounds the search for the end of a string, so that stray quotes cost little.
const maxString = 2000

// quoteEnd returns the offset after the string that starts at an offset, or 0 if it does not end.
func quoteEnd(text string, start int) int {
	for at, depth := start+1, 0; at < min(len(text), start+maxString); at++ {
		switch c := text[at]; {
		case c == '\\':
			at++
		case c == '{' && text[at-1] == '#' && text[start] == '"':
			depth++
		case c == '}' && depth > 0:
			depth--
		case c == text[start] && depth == 0:
			return at + 1
		}
	}
	return 0
}

// lexer splits one island. The code inside its strings comes after the rest, in inner.
type lexer struct {
	dialect       Dialect
	text          string
	tokens, inner []token
}

func lex(dialect Dialect, text string, at int) []token {
	l := &lexer{dialect: dialect, text: text}
	for isSpaced := false; at < len(text); {
		if end := l.skip(at); end > at {
			at, isSpaced = end, true
			continue
		}
		next, end := l.next(at)
		next.at, next.isSpaced = at, isSpaced
		l.tokens, at, isSpaced = append(l.tokens, next), end, false
	}
	return append(l.tokens, l.inner...)
}

// skip passes a space or a comment.
func (l *lexer) skip(at int) int {
	rest, closing := l.text[at:], "\n"
	hasSlashComments := l.dialect == Blade || l.dialect == Razor || l.dialect == EJS
	switch {
	case rest[0] <= ' ':
		return at + 1
	case rest[0] >= utf8.RuneSelf:
		return at + words.SpaceSize(rest, 0)
	case hasSlashComments && strings.HasPrefix(rest, "/*"):
		closing = "*/"
	case hasSlashComments && strings.HasPrefix(rest, "//"), l.dialect.IsRuby() && rest[0] == '#':
	default:
		return at
	}
	_, after, _ := strings.Cut(rest, closing)
	return len(l.text) - len(after)
}

var longMarks = []string{"?->", "->", "=>", "::", ":=", "==", "!=", "<=", ">=", "||", "&&", "&.", "?.", ".."}

func (l *lexer) next(at int) (next token, end int) {
	rest := l.text[at:]
	switch c := rest[0]; {
	case c >= '0' && c <= '9':
		return token{kind: number}, wordEnd(l.text, at)
	case isWordByte(c), (c == '$' || c == '@' && l.dialect.IsRuby()) && wordEnd(rest, 1) > 1:
		end = l.nameEnd(at + 1)
		return token{kind: word, text: l.text[at:end]}, end
	case c == ':' && l.startsSymbol(at):
		end = l.nameEnd(at + 1)
		return token{kind: quoted, text: l.text[at+1 : end]}, end
	case c == '"' || c == '\'' || c == '`':
		if end = quoteEnd(l.text, at); end > 0 {
			return token{kind: quoted, text: l.value(at, end-1)}, end
		}
	}
	for _, long := range longMarks {
		if strings.HasPrefix(rest, long) {
			return token{text: long}, at + len(long)
		}
	}
	return token{text: rest[:1]}, at + 1
}

// nameEnd lets a Ruby name end in ? or !.
func (l *lexer) nameEnd(at int) int {
	end := wordEnd(l.text, at)
	if rest := l.text[end:]; l.dialect.IsRuby() && rest != "" && (rest[0] == '?' || rest[0] == '!') && !strings.HasPrefix(rest[1:], "=") {
		return end + 1
	}
	return end
}

func (l *lexer) startsSymbol(at int) bool {
	return l.dialect.IsRuby() && wordEnd(l.text, at+1) > at+1 && (at == 0 || !isWordByte(l.text[at-1]))
}

// value returns the text between two quotes, with a Hole for what is put into it.
func (l *lexer) value(open, end int) string {
	text := l.text[open+1 : end]
	switch {
	case l.text[open] == '\'':
		return text
	case l.dialect.IsRuby() || l.dialect == Twig:
		return l.interpolated(open+1, end, "#{")
	case l.dialect == Razor && open > 0 && l.text[open-1] == '$':
		return l.interpolated(open+1, end, "{")
	case l.dialect == Blade || l.dialect == EJS:
		if before, _, isComputed := strings.Cut(text, "$"); isComputed {
			return strings.TrimSuffix(before, "{") + Hole
		}
	}
	return text
}

func (l *lexer) interpolated(at, end int, opening string) string {
	var value strings.Builder
	for {
		before, rest, found := strings.Cut(l.text[at:end], opening)
		if value.WriteString(before); !found {
			return value.String()
		}
		code, after, _ := strings.Cut(rest, "}")
		start := end - len(rest)
		l.inner = append(append(l.inner, token{text: ";", at: start}), lex(l.dialect, l.text[:start+len(code)], start)...)
		value.WriteString(Hole)
		at = end - len(after)
	}
}
