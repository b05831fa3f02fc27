package diff

import "strings"

// ChangedText returns the lines that only this side of a file has.
func (s *Side) ChangedText() (changed []string) {
	number := 0
	for line := range strings.Lines(string(s.Text)) {
		number++
		if _, kept := s.Counterpart(number); !kept {
			changed = append(changed, line)
		}
	}
	return changed
}
