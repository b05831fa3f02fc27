package diff

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
)

// spellings maps the old and the new name of each symbol that was renamed or moved to one word.
type spellings map[string]string

func spellingsOf(changes []*Change) spellings {
	s := spellings{}
	for _, c := range changes {
		if c.Relocated() && !c.Head.IsFile() {
			s[c.Base.Name], s[c.Head.Name] = c.Head.Name, c.Head.Name
		}
	}
	return s
}

// respell makes a line that only follows a rename or a move the same on both sides: `util.trim(s)` and `text.strip(s)` give `strip(s)`.
func (s spellings) respell(line string) string {
	if len(s) == 0 {
		return line
	}
	var text strings.Builder
	done := 0
	for at, word := range lang.Words(line) {
		if spelling, known := s[word]; known {
			text.WriteString(withoutQualifier(line[done:at]) + spelling)
			done = at + len(word)
		}
	}
	return text.String() + line[done:]
}

func withoutQualifier(text string) string {
	end := len(strings.TrimRight(text, `.:\`))
	if end == len(text) {
		return text
	}
	for end > 0 && lang.IsWordByte(text[end-1]) {
		end--
	}
	return text[:end]
}
