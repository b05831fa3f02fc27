package risk

import (
	"math"

	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/words"
)

const brokenName = "broken_references"

// withBroken lifts the score into the high band if any site is broken, and keeps its order there.
// This is a rule and not a weight: merged history holds too few broken references to fit one.
func withBroken(score float64, factors []result.Factor, sites int) result.Risk {
	if sites > 0 {
		score = math.Round(1000*(result.HighScore+float64((1-result.HighScore)*score))) / 1000
		factors = append([]result.Factor{{Name: brokenName, Detail: "breaks " + words.Count(sites, "reference")}}, factors...)
	}
	return result.Risk{Score: score, Level: result.LevelOf(score), Factors: factors}
}
