package result

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/zeroproof/zeroproof/internal/words"
)

// Gate is the verdict of the conditions that a review was asked to fail on.
type Gate struct {
	Passed   bool      `json:"passed"`
	Failures []Failure `json:"failures"`
	// FailOn lists the conditions that were checked.
	FailOn []Condition `json:"fail_on,omitempty"`
	// WaivedBy names the label that let the gate pass despite its Failures.
	WaivedBy string `json:"waived_by,omitempty"`
}

// Failure is a condition that holds.
type Failure struct {
	Condition Condition `json:"condition"`
	Detail    string    `json:"detail"`
}

// Condition is something that a review can be asked to fail on.
type Condition string

// The conditions. A level holds for that level and those above it.
const (
	OnMedium          Condition = "medium"
	OnHigh            Condition = "high"
	OnCritical        Condition = "critical"
	OnTestGap         Condition = "test-gap"
	OnLikelyTestGap   Condition = "likely-test-gap"
	OnBrokenReference Condition = "broken-reference"
	OnUnanalyzed      Condition = "unanalyzed"
	OnWarning         Condition = Condition(Warning)
)

// Conditions lists them all. The name of each Rule is one too.
func Conditions() []Condition {
	all := []Condition{OnMedium, OnHigh, OnCritical, OnTestGap, OnLikelyTestGap, OnBrokenReference, OnUnanalyzed, OnWarning}
	for _, info := range Rules() {
		all = append(all, Condition(info.Rule))
	}
	return all
}

// ParseConditions reads lists of conditions, separated by commas or white space,
// in any case. "none" adds nothing.
func ParseConditions(lists ...string) ([]Condition, error) {
	var parsed []Condition
	isSeparator := func(r rune) bool { return r == ',' || unicode.IsSpace(r) }
	for _, word := range strings.FieldsFunc(strings.Join(lists, ","), isSeparator) {
		switch condition := Condition(strings.ToLower(word)); {
		case condition == "none":
		case slices.Contains(Conditions(), condition):
			parsed = append(parsed, condition)
		default:
			return nil, fmt.Errorf("cannot fail on %q: choose from %v", word, Conditions())
		}
	}
	return parsed, nil
}

// Evaluate checks a finished report, shortened or not, against the conditions.
func Evaluate(r *Review, failOn []Condition) Gate {
	gate := Gate{Failures: []Failure{}}
	for _, condition := range Conditions() {
		if !slices.Contains(failOn, condition) {
			continue
		}
		gate.FailOn = append(gate.FailOn, condition)
		if detail, holds := condition.check(r); holds {
			gate.Failures = append(gate.Failures, Failure{condition, detail})
		}
	}
	gate.Passed = len(gate.Failures) == 0
	return gate
}

func (c Condition) check(r *Review) (detail string, holds bool) {
	atLeast := func(score float64) (string, bool) {
		return fmt.Sprintf("risk is %s (%.2f)", r.Risk.Level, r.Risk.Score), r.Risk.Score >= score
	}
	some := func(n int, noun string) (string, bool) { return words.Count(n, noun), n > 0 }
	switch c {
	case OnMedium:
		return atLeast(MediumScore)
	case OnHigh:
		return atLeast(HighScore)
	case OnCritical:
		return atLeast(CriticalScore)
	case OnTestGap:
		return some(r.TestGaps.Count(), "test gap")
	case OnLikelyTestGap:
		// What is proven is also likely.
		return some(r.TestGaps.Count()+r.LikelyTestGaps.Count(), "likely test gap")
	case OnBrokenReference:
		return some(r.BrokenSites(), "broken reference")
	case OnUnanalyzed:
		return some(len(r.Unanalyzed), "unanalyzed file")
	case OnWarning:
		// A broken reference is worse than any warning.
		return some(len(r.Warnings())+r.BrokenSites(), "finding")
	default:
		return some(len(r.FindingsOf(Rule(c))), "finding")
	}
}
