package risk

import "github.com/zeroproof/zeroproof/internal/review/result"

// publicAPI is set where code outside the repository may stop working.
func publicAPI() Signal {
	return Signal{
		Name: "public_api",
		Measure: func(e *Edit) float64 {
			return oneIf(e.Public && e.Change != result.Added && e.Change != result.Modified && e.Change != result.Moved)
		},
		Detail: func(e *Edit) string {
			if e.Change == result.Signature {
				return "public signature changed"
			}
			return "public API " + string(e.Change)
		},
	}
}
