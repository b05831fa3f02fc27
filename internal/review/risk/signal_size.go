package risk

import "github.com/zeroproof/zeroproof/internal/words"

// tokensPerLine sets how much more the first new line weighs than each further one.
const tokensPerLine = 8

// size is the amount of new code. Imports do not count, nor lines that only moved or were indented anew.
func size() Signal {
	return Signal{
		Name:    "size",
		Measure: func(e *Edit) float64 { return log1p(tokensPerLine * e.Added) },
		Detail:  func(e *Edit) string { return words.Count(e.Added, "new line") },
	}
}
