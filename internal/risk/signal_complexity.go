package risk

import "github.com/zeroproof/zeroproof/internal/review/result"

// complexity is the number of decision points in a symbol whose code was edited.
func complexity() Signal {
	return Signal{
		Name:    "complexity",
		Measure: func(e *Edit) float64 { return log1p(e.Branches) * oneIf(e.Added+e.Deleted > 0) },
		Detail:  func(e *Edit) string { return result.Count(e.Branches, "decision point") },
	}
}
