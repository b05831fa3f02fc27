package risk

import (
	"math"
	"slices"

	"github.com/zeroproof/zeroproof/internal/review/result"
)

// WithFindings lifts a review's score into the band that its worst finding calls for, and keeps its order there.
// This is a rule and not a weight: a finding tells of a consequence, which the fitted signals cannot see.
func WithFindings(risk result.Risk, findings []result.Finding) result.Risk {
	floor, band := result.HighScore, result.CriticalScore-result.HighScore
	at := slices.IndexFunc(findings, func(f result.Finding) bool { return f.Rule.Info().IsGrave })
	if at < 0 {
		floor, band = result.MediumScore, result.HighScore-result.MediumScore
		at = slices.IndexFunc(findings, func(f result.Finding) bool { return f.Severity == result.Warning })
	}
	if at < 0 {
		return risk
	}
	score := max(risk.Score, math.Round(1000*(floor+float64(band*risk.Score)))/1000)
	factor := result.Factor{Name: "findings", Detail: "has a warning (" + string(findings[at].Rule) + ")"}
	return result.Risk{Score: score, Level: result.LevelOf(score), Factors: append([]result.Factor{factor}, risk.Factors...)}
}
