// Package hunk reads the hunk headers of one file's unified diff.
package hunk

import (
	"strconv"
	"strings"
)

// Span is a run of lines. An empty one lies just after line Start.
type Span struct {
	Start int `json:"start"`
	Count int `json:"count"`
}

// Holds reports whether the line is in the span.
func (s Span) Holds(line int) bool { return s.Start <= line && line < s.Start+s.Count }

// next is the first line after the span.
func (s Span) next() int { return s.Start + max(s.Count, 1) }

// Hunk replaces the lines Old with the lines New.
type Hunk struct {
	Old Span `json:"old"`
	New Span `json:"new"`
}

// Parse returns the hunks of a patch, in order. A line of content starts with
// a space, a plus or a minus, so it cannot pass for a header.
func Parse(patch string) []Hunk {
	var hunks []Hunk
	for line := range strings.Lines(patch) {
		header, ok := strings.CutPrefix(line, "@@ -")
		if !ok {
			continue
		}
		before, header, _ := strings.Cut(header, " +")
		after, _, _ := strings.Cut(header, " @@")
		from, fromOK := parseSpan(before)
		to, toOK := parseSpan(after)
		if fromOK && toOK {
			hunks = append(hunks, Hunk{from, to})
		}
	}
	return hunks
}

func parseSpan(text string) (Span, bool) {
	first, length, counted := strings.Cut(text, ",")
	if !counted {
		length = "1"
	}
	start, startErr := strconv.ParseUint(first, 10, 31)
	count, countErr := strconv.ParseUint(length, 10, 31)
	return Span{int(start), int(count)}, startErr == nil && countErr == nil
}

// Follow says where an old line is after hunks that have no context lines. If
// the line did not survive, it gives the nearest line and false.
func Follow(hunks []Hunk, line int) (int, bool) {
	shift := 0
	for _, h := range hunks {
		if h.Old.Holds(line) {
			return max(h.New.Start+min(line-h.Old.Start, max(h.New.Count-1, 0)), 1), false
		}
		if line < h.Old.next() {
			break
		}
		shift = h.New.next() - h.Old.next()
	}
	return line + shift, true
}
