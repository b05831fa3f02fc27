package textfile

import "bytes"

// LineStarts holds the offset of each line of a text, and then its length.
type LineStarts []int

// StartsOfLines indexes a text.
func StartsOfLines(text []byte) LineStarts {
	starts := make(LineStarts, 1, bytes.Count(text, []byte{'\n'})+2)
	for line := range bytes.Lines(text) {
		starts = append(starts, starts[len(starts)-1]+len(line))
	}
	return starts
}

// Cut returns those of the lines from first to last that the text has. They count from 1.
func (starts LineStarts) Cut(text []byte, first, last uint32) []byte {
	end := min(int(last), len(starts)-1)
	return text[starts[min(max(int(first)-1, 0), end)]:starts[end]]
}
