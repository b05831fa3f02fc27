package risk

import (
	"math"
	"slices"

	"github.com/zeroproof/zeroproof/internal/review/result"
)

// WithFindings lifts a review's score into the medium band if it has a warning, and keeps its order there.
func WithFindings(risk result.Risk, findings []result.Finding) result.Risk {
	at := slices.IndexFunc(findings, func(f result.Finding) bool { return f.Severity == result.Warning })
	if at < 0 || risk.Score >= result.MediumScore {
		return risk
	}
	const band = 0.25
	score := math.Round(1000*(result.MediumScore+float64(band*risk.Score))) / 1000
	factor := result.Factor{Name: "findings", Detail: "has a warning (" + string(findings[at].Rule) + ")"}
	return result.Risk{Score: score, Level: result.LevelOf(score), Factors: append([]result.Factor{factor}, risk.Factors...)}
}
