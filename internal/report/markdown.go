package report

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

const (
	// CommentBytes fits a GitHub comment, with room for a marker.
	CommentBytes = 64_000
	// maxRows is the most that one section lists, however much room there is.
	maxRows = 50
	maxURL  = 1000
	// breaker is a zero-width space, which is not seen, ends a mention or an autolink, and lets a line wrap.
	breaker = "\u200b"
)

// Options adapt a report to the place where it is shown.
type Options struct {
	// MaxBytes bounds the Markdown. Zero means CommentBytes.
	MaxBytes int
	// Title tells this report from others on the same pull request.
	Title string
	// Notes are sentences to show under the headline.
	Notes []string
	// Locate may be nil: places are then shown as they are, without links.
	Locate Locator
}

// Markdown writes a review as a pull request comment. To fit MaxBytes it drops
// whole rows, those of folded sections first, and counts what it dropped.
func Markdown(r *result.Review, options Options) string {
	budget := options.MaxBytes
	if budget <= 0 {
		budget = CommentBytes
	}
	d := describe(r, options, maxRows)
	steps := []struct{ open, folded int }{{maxRows, maxRows}, {maxRows, 25}, {maxRows, 10}, {maxRows, 3}, {maxRows, 0}, {2, 0}, {0, 0}}
	for _, rows := range steps {
		if text := d.markdown(rows.open, rows.folded); len(text) <= budget {
			return text
		}
	}
	head := d.markdownHead()
	return head[:strings.LastIndexByte(head[:min(budget, len(head))], '\n')+1]
}

func (d *document) markdownHead() string {
	var b strings.Builder
	fmt.Fprintf(&b, "### %s %s\n", d.badge, d.title.markdown())
	for _, line := range d.headline {
		fmt.Fprintf(&b, "- %s\n", line.markdown())
	}
	return b.String()
}

func (d *document) markdown(openRows, foldedRows int) string {
	var b strings.Builder
	b.WriteString(d.markdownHead())
	for _, s := range d.sections {
		if !s.folded {
			fmt.Fprintf(&b, "\n**%s**\n%s", s.title, s.first(openRows).markdown())
		}
	}
	fmt.Fprintf(&b, "\n<details><summary>%s</summary>\n", d.summary)
	for _, s := range d.sections {
		if s.folded {
			fmt.Fprintf(&b, "\n#### %s\n%s", s.title, s.first(foldedRows).markdown())
		}
	}
	fmt.Fprintf(&b, "\n%s\n\n</details>\n", join(" ", d.scope, d.spared(b.Len())).markdown())
	return b.String()
}

func (s section) markdown() string {
	var b strings.Builder
	if s.note != nil {
		fmt.Fprintf(&b, "\n%s\n", s.note.markdown())
	}
	if len(s.rows) > 0 {
		b.WriteString(s.diagram + "\n")
	}
	for i, row := range s.rows {
		// Items of several lines run together on a phone unless they are spaced.
		if i > 0 && row.details != nil {
			b.WriteString("\n")
		}
		fmt.Fprintf(&b, "- %s\n", markdownLines(row.lead, join(" · ", row.details...)))
	}
	if notes := slices.Concat(s.footnotes...); len(notes) > 0 {
		fmt.Fprintf(&b, "\n<sub>%s</sub>\n", markdownLines(notes...))
	}
	if more := s.unlisted(); more != nil {
		fmt.Fprintf(&b, "\n%s\n", more.markdown())
	}
	return b.String()
}

// markdownLines gives each phrase that is not empty a line of the same paragraph.
func markdownLines(phrases ...phrase) string {
	var lines []string
	for _, p := range nonEmpty(phrases...) {
		lines = append(lines, p.markdown())
	}
	return strings.Join(lines, "<br>")
}

func (p phrase) markdown() string {
	var b, unstyled strings.Builder
	// Neighbouring plain spans are escaped as one, or two halves could spell a link.
	flush := func() {
		b.WriteString(EscapeMarkdown(unstyled.String()))
		unstyled.Reset()
	}
	for _, s := range p {
		if s.brief != "" {
			s.text = s.brief
		}
		if s.text = answer.Clip(s.text, maxSpan); s.style == plainStyle || s.style == markStyle || s.text == "" {
			unstyled.WriteString(s.text)
			continue
		}
		flush()
		if strings.HasSuffix(b.String(), "`") && s.style == codeStyle {
			b.WriteString(breaker)
		}
		b.WriteString(s.markdown())
	}
	flush()
	return b.String()
}

func (s span) markdown() string {
	switch {
	case s.style == asideStyle:
		return " <sub>" + EscapeMarkdown(s.text) + "</sub>"
	case s.style != codeStyle:
		return "**" + EscapeMarkdown(s.text) + "**"
	}
	text := codeSpan(s.text)
	if target, err := url.Parse(s.url); err == nil && len(s.url) <= maxURL && (target.Scheme == "https" || target.Scheme == "http") {
		address := strings.NewReplacer("(", "%28", ")", "%29", "|", "%7C", "`", "%60", " ", "%20").Replace(target.String())
		// "[x]:" at the start of a list item would define a link.
		return "[" + strings.ReplaceAll(text, "]:", "]"+breaker+":") + "](" + address + ")"
	}
	return text
}

// codeSpan fences text with more backticks than it holds in a row.
func codeSpan(text string) string {
	// Comments are recognised by an HTML comment in their source.
	text = strings.ReplaceAll(Printable(text), "<!--", "<"+breaker+"!--")
	// Three backticks at the start of a line would open a block.
	for strings.Contains(text, "``") {
		text = strings.ReplaceAll(text, "``", "`"+breaker+"`")
	}
	if strings.Contains(text, "`") {
		return "`` " + text + " ``"
	}
	return "`" + text + "`"
}

// EscapeMarkdown makes text one line that GitHub shows as it is: no markup, HTML, link, emoji or mention.
func EscapeMarkdown(text string) string {
	runes := []rune(Printable(text))
	isWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	follows := func(i int, word string) bool {
		return strings.EqualFold(string(runes[max(0, i-len(word)):i]), word)
	}
	var b strings.Builder
	for i, r := range runes {
		switch {
		case r == '<':
			b.WriteString("&lt;")
			continue
		case strings.ContainsRune("\\`*[]>|~&$!", r), r == '_' && (!isWord(i-1) || !isWord(i+1)),
			i == 0 && strings.ContainsRune("#+-=", r):
			b.WriteByte('\\')
		}
		b.WriteRune(r)
		opensEmojiOrURL := r == ':' && i+1 < len(runes) && runes[i+1] != ' ' && !unicode.IsDigit(runes[i+1])
		if r == '@' || r == '#' || opensEmojiOrURL || r == '-' && follows(i, "gh") || r == 'w' && follows(i, "ww") {
			b.WriteString(breaker)
		}
	}
	return b.String()
}
