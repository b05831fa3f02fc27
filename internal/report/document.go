package report

import (
	"fmt"

	"github.com/zeroproof/zeroproof/internal/review/result"
)

// document is a review in words, before any format.
type document struct {
	badge    string
	title    phrase
	headline []phrase
	sections []section
	// summary labels what is folded.
	summary string
	scope   phrase
	tokens  result.Tokens
}

// section is a list. It is never a table, since a cell cannot wrap a long name and would scroll sideways on a phone.
type section struct {
	// title is our own text, never the repository's.
	title   string
	folded  bool
	note    phrase
	diagram string
	rows    []row
	// footnotes holds, for each row, the reasons that it is the first to cite.
	footnotes [][]phrase
	// total counts the rows, listed or not.
	total int
}

// row is an item of a list, with the details that go under it.
type row struct {
	lead    phrase
	details []phrase
}

func (s section) first(n int) section {
	s.rows, s.footnotes = s.rows[:min(n, len(s.rows))], s.footnotes[:min(n, len(s.footnotes))]
	return s
}

func (s section) unlisted() phrase {
	if s.total <= len(s.rows) {
		return nil
	}
	return say("%s not listed here: %s lists all.", plain(fmt.Sprintf("%d more", s.total-len(s.rows))), code("--format json --limit 0"))
}

// spared compares a report of the given size with the files that it stands for.
func (d *document) spared(bytes int) phrase {
	if d.tokens.ChangedFiles <= 0 {
		return nil
	}
	own := max(1, bytes/result.BytesPerToken)
	text := fmt.Sprintf("This review is about %d tokens; the changed files are about %d", own, d.tokens.ChangedFiles)
	if spared := d.tokens.ChangedFiles - own; spared > 0 {
		text += fmt.Sprintf(", so it spares a reader about %d", spared)
	}
	return plain(text + ".")
}

// Text writes a review for a terminal or a log, with all the rows that the review lists.
func Text(r *result.Review, colored bool) string {
	d := describe(r, Options{}, 0)
	p := newPage(colored)
	p.line(0, d.title)
	for _, line := range d.headline {
		p.line(1, line)
	}
	for _, s := range d.sections {
		p.section(s)
	}
	p.raw("")
	p.line(0, join(" ", d.scope, d.spared(p.text.Len())))
	return p.String()
}

// narrator puts one review into words.
type narrator struct {
	Locator
	review *result.Review
	// maxRows caps each section; zero lifts the cap.
	maxRows int
}

func describe(r *result.Review, options Options, maxRows int) *document {
	n := narrator{options.Locate, r, maxRows}
	open, folded := n.splitRows()
	return &document{
		badge: badge(r.Risk.Level), title: n.title(options.Title), headline: n.headline(options.Notes),
		sections: n.sections(open, folded), summary: n.summary(len(open)), scope: n.scope(), tokens: r.Tokens,
	}
}

func badge(level result.Level) string {
	switch level {
	case result.Low:
		return "🟢"
	case result.Medium:
		return "🟡"
	case result.High:
		return "🟠"
	case result.Critical:
		return "🔴"
	default:
		return "⚪"
	}
}
