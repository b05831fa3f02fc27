package build

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

// HTML spells markup so that only the white space that can show is left. It reads a document piece by piece.
type HTML struct {
	// JoinsTags says that a line break between two tags is no space, as in Vue.
	JoinsTags bool
	// Braces says that they hold code.
	Braces bool

	// tag is the tag being read, so far, and quote the mark that ends the value being read in it.
	tag   []byte
	quote byte
	// verbatim is the closing tag of an element in which all white space counts.
	verbatim string
	depth    int
}

var verbatimElement = lazy.Compile(`(?i)^<(?:(pre|textarea|i18n|script|route)(?:\s|$)|` +
	`(\w+)\s.*\blang=["']?(?:pug|jade|sass|styl|ya?ml|md))`)

// Spell returns the next piece.
func (h *HTML) Spell(text string) string {
	var out []byte
	for at := 0; at < len(text); {
		length, spelled := h.next(text[at:], at > 0 && text[at-1] == '>')
		if at, out = at+length, append(out, spelled...); h.tag != nil {
			h.tag = append(h.tag, spelled...)
		}
	}
	return string(out)
}

// next reads a character, a run of white space or a stretch that is kept whole.
func (h *HTML) next(rest string, followsTag bool) (length int, spelled string) {
	c := rest[0]
	switch {
	case h.verbatim != "":
		body, _, closed := strings.Cut(rest, h.verbatim)
		if closed {
			h.verbatim = ""
		}
		return len(body), body
	case c <= ' ':
		after := strings.TrimLeftFunc(rest, func(r rune) bool { return r <= ' ' })
		length = len(rest) - len(after)
		return length, h.space(rest[:length], after, followsTag)
	case c == '`' && (h.depth > 0 || h.quote != 0):
		length = strings.IndexByte(rest[1:], '`') + len("``")
		return length, rest[:length]
	case h.Braces && c == '{':
		h.depth++
	case h.depth > 0:
		if c == '}' {
			h.depth--
		}
	case h.tag != nil:
		h.inTag(c)
	case h.Braces && strings.HasPrefix(rest, "<!--"):
		comment, _, _ := strings.Cut(rest, "-->")
		return min(len(comment)+len("-->"), len(rest)), ""
	case c == '<' && len(rest) > 1 && (rest[1] == '/' || lang.IsWordByte(rest[1])):
		h.tag = []byte{}
	}
	return 1, rest[:1]
}

func (h *HTML) inTag(c byte) {
	switch {
	case c == h.quote:
		h.quote = 0
	case h.quote != 0:
	case c == '"' || c == '\'':
		h.quote = c
	case c == '>':
		if found := verbatimElement().FindSubmatch(h.tag); found != nil {
			h.verbatim = "</" + string(found[1]) + string(found[2])
		}
		h.tag = nil
	}
}

func (h *HTML) space(run, after string, followsTag bool) string {
	breaksLine := strings.Contains(run, "\n")
	switch {
	case h.quote != 0 || h.depth > 0:
		if breaksLine {
			return "\n"
		}
		return run
	case h.tag != nil && (strings.HasPrefix(after, ">") || strings.HasPrefix(after, "/>")):
		return ""
	case h.JoinsTags && breaksLine && followsTag && strings.HasPrefix(after, "<"):
		return ""
	}
	return " "
}
