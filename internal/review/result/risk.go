package result

import "slices"

// Risk is a score from 0 to 1 with its grounds.
type Risk struct {
	Score float64 `json:"score"`
	Level Level   `json:"level"`
	// Factors is weightiest first.
	Factors []Factor `json:"factors,omitempty"`
}

// Factor is one thing that raised a score.
type Factor struct {
	Name   string `json:"name"`
	Detail string `json:"detail"`
}

// Level is a band of scores.
type Level string

// The levels. A review that would be Low is Unrated if some of its code could not be read, or if it changes only what is not scored.
const (
	Low      Level = "low"
	Medium   Level = "medium"
	High     Level = "high"
	Critical Level = "critical"
	Unrated  Level = "unknown"
)

// The lowest score of each level.
const (
	MediumScore   = 0.40
	HighScore     = 0.70
	CriticalScore = 0.85
)

// Level returns the level that fits the review's score and what that leaves out.
func (r *Review) Level() Level {
	if level := LevelOf(r.Risk.Score); level != Low || len(r.Unanalyzed) == 0 && !r.scoredNothing() {
		return level
	}
	return Unrated
}

// scoredNothing reports whether all that could carry a risk is in files that get no score, such as SQL.
func (r *Review) scoredNothing() bool { return r.Counts.Scored == 0 && len(r.OtherFiles) > 0 }

// UnscoredFiles are the OtherFiles in which something changed that has no score.
func (r *Review) UnscoredFiles() []string {
	return slices.DeleteFunc(slices.Clone(r.OtherFiles), func(file string) bool { return slices.Contains(r.ScoredScripts, file) })
}

// LevelOf returns the band that a score falls in.
func LevelOf(score float64) Level {
	switch {
	case score >= CriticalScore:
		return Critical
	case score >= HighScore:
		return High
	case score >= MediumScore:
		return Medium
	}
	return Low
}
