package parser

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/syntax/descent"
)

// quoting is what the opening of a string says about its text.
type quoting struct {
	quotes           string
	isRaw, hasFields bool
}

func quotingOf(opening string) quoting {
	at := strings.IndexByte(opening, opening[len(opening)-1])
	prefix := opening[:at]
	return quoting{quotes: opening[at:], isRaw: strings.ContainsAny(prefix, "rR"), hasFields: strings.ContainsAny(prefix, "fFtT")}
}

// strings reads a string, or several that stand side by side.
func (p *parser) strings() {
	m := p.Mark()
	if p.string(); p.Class != descent.Quoted {
		return
	}
	for p.Class == descent.Quoted {
		p.string()
	}
	p.Group(m, "concatenated_string")
}

func (p *parser) string() {
	m, q := p.Mark(), quotingOf(p.Text)
	p.Leaf("string_start", p.Start, p.End)
	end := p.textAndFields(q, "interpolation")
	if !strings.HasPrefix(p.Source[end:], q.quotes) {
		p.Fail()
		return
	}
	p.Respan(end, end+len(q.quotes))
	p.TakeAs("string_end")
	p.Group(m, "string")
}

// skipString makes the lexeme all of a string, which ends with its line or the file if it is not closed.
func (p *parser) skipString() {
	q := quotingOf(p.Text)
	q.hasFields = false
	end := p.textEnd(p.End, q, false)
	if strings.HasPrefix(p.Source[end:], q.quotes) {
		end += len(q.quotes)
	}
	p.Respan(p.Start, end)
}

// specifierField is the kind of a field inside a format specifier: the width in f"{name:{width}}".
const specifierField = "format_expression"

// textAndFields reads what follows the lexeme in a string or a format specifier, and returns where it ends.
func (p *parser) textAndFields(q quoting, fieldKind string) int {
	for {
		end := p.textEnd(p.End, q, fieldKind == specifierField)
		if end > p.End {
			p.Leaf("string_content", p.End, end)
		}
		if p.ByteAt(end) != '{' {
			p.Respan(p.Start, end)
			return end
		}
		p.Respan(end, end+1)
		p.field(q, fieldKind)
	}
}

// textEnd returns the offset of the closing quotes, of a brace that is no text, or of what cuts the string short.
func (p *parser) textEnd(at int, q quoting, inSpecifier bool) int {
	for source, quote := p.Source, q.quotes[0]; at < len(source); at++ {
		switch c := source[at]; {
		case c == quote && strings.HasPrefix(source[at:], q.quotes), c == '\n' && len(q.quotes) == 1:
			return at
		case c == '\\':
			at = p.escapeEnd(at, q) - 1
		case q.hasFields && (c == '{' || c == '}'):
			if inSpecifier || p.ByteAt(at+1) != c {
				return at
			}
			at++
		}
	}
	return len(p.Source)
}

func (p *parser) escapeEnd(backslash int, q quoting) int {
	switch rest := p.Source[backslash+1:]; {
	case !q.hasFields:
	case strings.HasPrefix(rest, "{"), strings.HasPrefix(rest, "}"):
		return backslash + 1
	case !q.isRaw && strings.HasPrefix(rest, "N{"):
		// The braces of \N{EM DASH} hold no field.
		if at := strings.IndexAny(rest, "}\n\\'\""); at >= 0 && rest[at] == '}' {
			return backslash + at + 2
		}
	}
	return backslash + 2
}

// field reads {value=!r:specifier}, and stays at the closing brace, since no code follows that.
func (p *parser) field(q quoting, kind string) {
	m, nesting := p.Mark(), p.Nesting
	p.Enter()
	p.Nesting++
	p.Take()
	p.yieldOrExpressions()
	p.Accept("=")
	if p.Text == "!" {
		p.Respan(p.Start, p.wordEnd(p.End))
		p.TakeAs("type_conversion")
	}
	if p.Text == ":" || p.Text == ":=" {
		p.formatSpecifier(q)
	}
	p.Leave()
	if p.Text != "}" {
		p.Fail()
		return
	}
	p.Token(p.Start, p.End)
	p.Group(m, kind)
	p.Nesting = nesting
}

func (p *parser) formatSpecifier(q quoting) {
	m := p.Mark()
	p.Token(p.Start, p.Start+1)
	p.Respan(p.Start, p.Start+1)
	p.textAndFields(q, specifierField)
	p.Group(m, "format_specifier")
	p.Next()
}
