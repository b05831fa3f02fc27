// Package report presents reviews and answers as text, Markdown and SARIF.
// Every string in them is treated as untrusted, and stays text in each format.
package report

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

// maxSpan bounds a piece of foreign text, so that no single name can fill a report.
const maxSpan = 300

// A phrase is one line of styled text, not yet escaped for any format.
type phrase []span

type span struct {
	text  string
	style style
	url   string
	// brief stands for text in a comment, which is read at a glance. A terminal shows the text.
	brief string
}

type style uint8

const (
	plainStyle style = iota
	codeStyle
	strongStyle
	alarmStyle
	// asideStyle is a place, shown small after a name.
	asideStyle
	// markStyle is the picture that starts a line of the headline. Only Markdown shows it.
	markStyle
)

func plain(text string) phrase  { return phrase{{text: text}} }
func code(text string) phrase   { return phrase{{text: text, style: codeStyle}} }
func strong(text string) phrase { return phrase{{text: text, style: strongStyle}} }
func alarm(text string) phrase  { return phrase{{text: text, style: alarmStyle}} }

// prose reads a sentence in which backticks mark code.
func prose(text string) phrase {
	parts := strings.Split(answer.Clip(text, maxSpan), "`")
	if len(parts)%2 == 0 {
		return plain(text)
	}
	var p phrase
	for i, part := range parts {
		p = append(p, span{text: part, style: [2]style{plainStyle, codeStyle}[i%2]})
	}
	return p
}

// codeShaped matches what no English word is: a name with an underscore, a dot, a slash or an inner capital, and its parameters.
var codeShaped = lazy.Compile(`(\b[A-Z]+ )?[\w$@{}/:.-]*(_|[./][\w{]|[a-z][A-Z])([\w$@{}/:.?!-]*[\w}/?!*])?(\([^()]*\))?`)

// namedAfterVerb matches a name that only its position tells from a word, as in "uses os, which".
var namedAfterVerb = lazy.Compile(`^(\w+ )(\w+)(, which )`)

// technical is prose for a sentence that does not mark its code.
func technical(text string) phrase {
	if strings.Contains(text, "`") {
		return prose(text)
	}
	return prose(namedAfterVerb.ReplaceAllString(codeShaped.ReplaceAllString(text, "`$0`"), "$1`$2`$3"))
}

// say puts the phrases where format has %s.
func say(format string, phrases ...phrase) phrase {
	var p phrase
	for i, literal := range strings.Split(format, "%s") {
		p = append(p, span{text: literal})
		if i < len(phrases) {
			p = append(p, phrases[i]...)
		}
	}
	return p
}

// join puts separator between the phrases that are not empty.
func join(separator string, phrases ...phrase) phrase {
	var p phrase
	for _, next := range phrases {
		if len(p) > 0 && len(next) > 0 {
			p = append(p, span{text: separator})
		}
		p = append(p, next...)
	}
	return p
}

func nonEmpty(phrases ...phrase) []phrase {
	return slices.DeleteFunc(slices.Clone(phrases), func(p phrase) bool { return len(p) == 0 })
}

// capitalized starts p with a capital, unless it starts with code.
func (p phrase) capitalized() phrase {
	p = slices.Clone(p)
	if i := slices.IndexFunc(p, func(s span) bool { return s.text != "" }); i >= 0 && p[i].style != codeStyle {
		first, size := utf8.DecodeRuneInString(p[i].text)
		p[i].text = string(unicode.ToUpper(first)) + p[i].text[size:]
	}
	return p
}

// sentences ends each phrase that is not empty with a full stop.
func sentences(phrases ...phrase) phrase {
	if joined := join(". ", phrases...); joined != nil {
		return say("%s.", joined)
	}
	return nil
}

// each describes every item.
func each[T any](items []T, describe func(T) phrase) []phrase {
	phrases := make([]phrase, len(items))
	for i, item := range items {
		phrases[i] = describe(item)
	}
	return phrases
}

// some names the first few of total items and counts the others.
func some[T any](items []T, few, total int, describe func(T) phrase) phrase {
	items = items[:min(few, len(items))]
	p := join(", ", each(items, describe)...)
	if total > len(items) {
		p = join(" and ", p, plain(fmt.Sprintf("%d more", total-len(items))))
	}
	return p
}

// briefly gives the first span of p a short form.
func (p phrase) briefly(text string) phrase {
	p[0].brief = text
	return p
}

// String returns the phrase as safe text without styles.
func (p phrase) String() string { return palette{}.paint(p) }

// Printable replaces what could steer a terminal, reorder a line, or start a workflow command in the middle of one.
func Printable(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return r
		case r == '\n', r == '\r', unicode.In(r, unicode.Zl, unicode.Zp):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
	return strings.ReplaceAll(text, "##[", "## [")
}
