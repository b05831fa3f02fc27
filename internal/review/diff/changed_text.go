package diff

import (
	"bytes"
	"iter"
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
)

// ChangedSpans yields, in order, the runs of lines that only this side of a file has.
func (s *Side) ChangedSpans() iter.Seq[facts.Span] {
	return func(yield func(facts.Span) bool) {
		for _, hunk := range s.changed.Hunks {
			if start, end := s.run(hunk); start < end && !yield(facts.Span{Line: uint32(start), EndLine: uint32(end - 1)}) {
				return
			}
		}
	}
}

// ChangedText returns the lines that only this side of a file has.
func (s *Side) ChangedText() (changed []string) {
	var number uint32
	spans := slices.Collect(s.ChangedSpans())
	for line := range bytes.Lines(s.Text) {
		if number++; len(spans) > 0 && number > spans[0].EndLine {
			spans = spans[1:]
		}
		if len(spans) == 0 {
			break
		}
		if number >= spans[0].Line {
			changed = append(changed, string(line))
		}
	}
	return changed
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
