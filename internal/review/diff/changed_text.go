package diff

import (
	"iter"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/source/textfile"
)

// ChangedSpans yields, in order, the runs of lines that only this side of a file has.
func (s *Side) ChangedSpans() iter.Seq[facts.Span] {
	return func(yield func(facts.Span) bool) {
		for _, hunk := range s.changed.Hunks {
			if start, end := s.run(hunk); start < end && !yield(facts.SpanOf(start, end-1)) {
				return
			}
		}
	}
}

// ChangedText returns the lines that only this side of a file has.
func (s *Side) ChangedText() (changed []string) {
	for span := range s.ChangedSpans() {
		changed = slices.AppendSeq(changed, strings.Lines(s.TextOf(span)))
	}
	return changed
}

// AnyChangedLine reports whether a line matches that either side of the changes' files has alone.
func AnyChangedLine(changes []*Change, matches func(line string) bool) bool {
	seen := map[*Side]bool{}
	for _, c := range changes {
		for _, s := range [...]*Symbol{c.Base, c.Head} {
			if s == nil || seen[s.Side] {
				continue
			}
			if seen[s.Side] = true; slices.ContainsFunc(s.Side.ChangedText(), matches) {
				return true
			}
		}
	}
	return false
}

// TextOf returns some lines as they are written.
func (s *Side) TextOf(span facts.Span) string {
	if s.lineStarts == nil {
		s.lineStarts = textfile.StartsOfLines(s.Text)
	}
	return string(s.lineStarts.Cut(s.Text, span.Line, span.EndLine))
}

// OwnCode yields the text of the symbol's own lines of code.
func (s *Symbol) OwnCode() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, line := range s.CodeLines() {
			if !yield(s.Side.code()[line]) {
				return
			}
		}
	}
}
