package lang

import "bytes"

// Spot is a name on a line of a file.
type Spot struct {
	Path   string
	Source []byte
	Line   int
	Name   string
}

// FileHas reports whether any of the texts stands in the file.
func (s Spot) FileHas(texts ...string) bool { return containsAny(s.Source, texts) }

// LineHas reports whether any of the texts stands on the line, or on the one before it.
func (s Spot) LineHas(texts ...string) bool {
	lines := bytes.SplitN(s.Source, []byte{'\n'}, s.Line+1)
	end := min(s.Line, len(lines))
	return containsAny(bytes.Join(lines[max(0, end-2):end], nil), texts)
}

func containsAny(source []byte, texts []string) bool {
	for _, text := range texts {
		if bytes.Contains(source, []byte(text)) {
			return true
		}
	}
	return false
}
