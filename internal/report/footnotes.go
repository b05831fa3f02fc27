package report

import (
	"slices"
	"strconv"
	"strings"
)

// footnotes numbers the reasons of empty answers, so that each is said once.
type footnotes struct {
	numbers map[string]int
	unsaid  []phrase
}

// cite returns a phrase with the mark of its reason.
func (f *footnotes) cite(said, reason phrase) phrase {
	number, known := f.numbers[reason.String()]
	if !known {
		number = len(f.numbers) + 1
		f.numbers[reason.String()], f.unsaid = number, append(f.unsaid, say("%s %s.", superscript(number), reason))
	}
	return append(slices.Clip(said), superscript(number)...)
}

func superscript(number int) phrase {
	return plain(strings.Map(func(digit rune) rune { return []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")[digit-'0'] }, strconv.Itoa(number)))
}
