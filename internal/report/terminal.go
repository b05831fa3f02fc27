package report

import (
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/zeroproof/zeroproof/internal/answer"
)

// palette turns phrases into text for a terminal, a log or a pipe.
type palette struct{ colored bool }

func (c palette) paint(p phrase) string {
	var text strings.Builder
	for _, s := range p {
		if s.style == markStyle || s.text == "" {
			continue
		}
		if s.style == asideStyle {
			text.WriteString("  ")
		}
		text.WriteString(c.tint(s.style, Printable(answer.Clip(s.text, maxLineSpan))))
	}
	return text.String()
}

// maxLineSpan is long enough that any real id can be copied from a terminal.
const maxLineSpan = 4096

func (c palette) tint(s style, text string) string {
	if !c.colored || s == plainStyle || text == "" {
		return text
	}
	tint := map[style]*color.Color{
		codeStyle: color.New(color.FgCyan), strongStyle: color.New(color.Bold),
		alarmStyle: color.New(color.Bold, color.FgRed), asideStyle: color.New(color.Faint),
	}[s]
	tint.EnableColor()
	return tint.Sprint(text)
}

// page collects lines of text.
type page struct {
	palette
	text strings.Builder
}

func newPage(colored bool) *page { return &page{palette: palette{colored}} }

// line adds a phrase at a depth of indentation.
func (p *page) line(depth int, words phrase) {
	p.raw(strings.Repeat("  ", depth) + p.paint(words))
}

// raw adds text that is already printable.
func (p *page) raw(text string) {
	// A runner reads a line that starts with :: as a command.
	if strings.HasPrefix(strings.TrimSpace(text), "::") {
		text = strings.Replace(text, "::", `\::`, 1)
	}
	p.text.WriteString(strings.ReplaceAll(text, "##[", "## ["))
	p.text.WriteByte('\n')
}

func (p *page) section(s section) {
	p.raw("")
	p.line(0, strong(s.title))
	if s.note != nil {
		p.line(1, s.note)
	}
	for _, row := range s.rows {
		p.line(1, row.lead)
		for _, detail := range row.details {
			p.line(3, detail)
		}
	}
	for _, note := range slices.Concat(s.footnotes...) {
		p.line(1, note)
	}
	if more := s.unlisted(); more != nil {
		p.line(1, more)
	}
}

func (p *page) String() string { return p.text.String() }
