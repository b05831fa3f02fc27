package risk

import "github.com/zeroproof/zeroproof/internal/review/result"

// size is the amount of new code. Lines that only moved or were indented anew do not count.
func size() Signal {
	return Signal{
		Name:    "size",
		Measure: func(e *Edit) float64 { return log1p(e.Added) },
		Detail:  func(e *Edit) string { return result.Count(e.Added, "new line") },
	}
}
