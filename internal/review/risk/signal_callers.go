package risk

import (
	"fmt"

	"github.com/zeroproof/zeroproof/internal/words"
)

// callers is how much product code depends on the symbol, at any distance, from 0 to 1.
func callers() Signal {
	return Signal{
		Name:    "callers",
		Measure: func(e *Edit) float64 { return log1p(e.Reach) / log1p(MaxReach) },
		Detail: func(e *Edit) string {
			noun := "user"
			if e.Function {
				noun = "caller"
			}
			direct := fmt.Sprintf("%s in %s", words.Count(e.Callers, noun), words.Count(e.CallerFiles, "file"))
			switch {
			case e.Callers >= MaxCallers:
				return fmt.Sprintf("%d or more %ss", MaxCallers, noun)
			case e.Reach <= e.Callers:
				return direct
			case e.Callers == 0:
				return "reached from " + dependents(e.Reach)
			}
			return direct + ", reached from " + dependents(e.Reach)
		},
	}
}

func dependents(n int) string {
	if n >= MaxReach {
		return fmt.Sprintf("%d or more symbols", MaxReach)
	}
	return words.Count(n, "symbol")
}
