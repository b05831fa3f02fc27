package risk

import (
	"fmt"

	"github.com/zeroproof/zeroproof/internal/words"
)

// flows is set where an entry point leads to the symbol.
func flows() Signal {
	return Signal{
		Name:    "flows",
		Measure: func(e *Edit) float64 { return oneIf(e.Flows > 0) },
		Detail: func(e *Edit) string {
			if e.Flows == 1 {
				return "reached from " + e.Entry
			}
			return fmt.Sprintf("reached from %s and %s", e.Entry, words.Count(e.Flows-1, "other entry point"))
		},
	}
}
