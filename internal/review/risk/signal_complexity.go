package risk

import (
	"fmt"

	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/words"
)

// complexity counts the decision points of a symbol whose code was edited, and the new ones again.
func complexity() Signal {
	return Signal{
		Name: "complexity",
		Measure: func(e *Edit) float64 {
			return (log1p(e.Branches) + log1p(e.NewBranches)) * oneIf(e.Added+e.Deleted > 0)
		},
		Detail: func(e *Edit) string {
			all := words.Count(e.Branches, "decision point")
			if e.NewBranches == 0 || e.Change == result.Added {
				return all
			}
			return fmt.Sprintf("%s, %d new", all, e.NewBranches)
		},
	}
}
