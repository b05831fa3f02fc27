package main

import (
	"fmt"
	"go/format"
	"math"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/query/forecast"
	"github.com/zeroproof/zeroproof/internal/tools/fitting"
)

const (
	// ridge pulls the weights toward zero.
	ridge = 0.3
	// minStepWeight keeps a search from wandering along steps that cost nothing.
	minStepWeight = 0.03
	steps         = 600
	// bestOdds bounds the cost of a path with no sign. Left free, it would sink until the floors below meant nothing.
	bestOdds = -4
	// An application counts for this many libraries, since the forecast is for applications.
	applicationWeight = 3
	// A repository of this many functions counts in full. A larger one counts for more, but not in proportion.
	usualSize = 500

	unindexed, gap = "unindexed", "gap"
)

// floors keep the weak kinds of step dear. A weak path is often the only one that we see to code that tests run in some other way.
// Left free, it would get the credit, grow cheap, and then be chosen over the true paths of other functions.
var floors = forecast.Reading{
	forecast.Dispatch: 0.2, forecast.Guess: 0.3, forecast.Value: 0.3, forecast.Registration: 4.5, forecast.TypeUse: 0.7, forecast.Escape: 0.3,
	forecast.LooseRequest: 1, forecast.PointedPath: 0.5, forecast.RemotePath: 6.5, forecast.ExpectedPath: 0.5,
	forecast.OpenCall: 0.7, forecast.OpenMention: 1, forecast.PointedLead: 1, forecast.RemoteLead: 6.5, forecast.ExpectedLead: 0.7,
	forecast.PointedUntraced: 2, forecast.RemoteUntraced: 6.5, forecast.ExpectedUntraced: 1.5, forecast.UnusedTestCode: 1.5,
	forecast.AfterSkip: 4, forecast.ValueInTest: 0.3, forecast.Unread: 1, forecast.OpenType: 2, forecast.LoadedByConvention: 0.5,
}

// fit is a logistic regression on the functions that are no proven gap.
func fit(repos []repo) (weights forecast.Reading) {
	weights = forecast.Fitted()
	floor := func(i int) float64 {
		if forecast.Sign(i).IsOfStep() {
			return max(minStepWeight, floors[i])
		}
		if forecast.Sign(i) == forecast.Always {
			return bestOdds
		}
		return math.Inf(-1)
	}
	fitting.Ascend(weights[:], steps, func() []float64 { return gradient(&weights, repos) }, floor)
	return weights
}

func gradient(weights *forecast.Reading, repos []repo) []float64 {
	slopes := make([]float64, len(weights))
	for i, weight := range weights {
		slopes[i] = -ridge * weight
	}
	for _, r := range repos {
		share := math.Sqrt(usualSize / float64(len(r.samples)))
		if r.isApplication {
			share *= applicationWeight
		}
		for i := range r.samples {
			s := &r.samples[i]
			if s.Status == gap || s.Status == unindexed {
				continue
			}
			surprise := weights.Chance(&s.Seen)
			if s.Executed {
				surprise--
			}
			for sign, amount := range &s.Seen {
				slopes[sign] += share * surprise * amount
			}
		}
	}
	return slopes
}

// tally counts verdicts as the scorer does.
type tally struct{ all, notRun, tested, testedRight, untested, untestedRight int }

func (t *tally) add(s *sample, likely answer.Likely) {
	count := func(n *int, holds bool) {
		if holds {
			*n++
		}
	}
	untested := s.Status == gap || s.Status != unindexed && likely == answer.LikelyNone
	tested := !untested && s.Status != unindexed && (likely == answer.LikelySome || s.Status == "direct" || s.Status == "indirect")
	t.all++
	count(&t.notRun, !s.Executed)
	count(&t.tested, tested)
	count(&t.testedRight, tested && s.Executed)
	count(&t.untested, untested)
	count(&t.untestedRight, untested && !s.Executed)
}

func (t *tally) row(name string) string {
	share := func(n, of int) string {
		return fmt.Sprintf("%.0f%% (%d/%d)", 100*float64(n)/float64(max(of, 1)), n, of)
	}
	return fmt.Sprintf("| %s | %s | %s | %s | %s |\n", name, share(t.tested+t.untested, t.all),
		share(t.testedRight, t.tested), share(t.untestedRight, t.untested), share(t.untestedRight, t.notRun))
}

// heldOutTable scores each application with weights that were fitted without it, and the libraries with those of the applications alone.
func heldOutTable(repos []repo) string {
	var table strings.Builder
	var applications, libraries tally
	table.WriteString("| Held out | Decided | Tested is right | Untested is right | Untested caught |\n|---|---|---|---|---|\n")
	score := func(r repo, weights forecast.Reading, tallies ...*tally) {
		for i := range r.samples {
			for _, t := range tallies {
				t.add(&r.samples[i], forecast.Lean(weights.Chance(&r.samples[i].Seen)))
			}
		}
	}
	ofApplications := fit(slices.DeleteFunc(slices.Clone(repos), func(r repo) bool { return !r.isApplication }))
	for i, r := range repos {
		if !r.isApplication {
			score(r, ofApplications, &libraries)
			continue
		}
		var own tally
		score(r, fit(slices.Delete(slices.Clone(repos), i, i+1)), &own, &applications)
		table.WriteString(own.row(r.name))
	}
	return table.String() + applications.row("All applications") + libraries.row("All libraries")
}

func weightsSource(weights forecast.Reading) ([]byte, error) {
	var rows strings.Builder
	for sign, weight := range weights {
		fmt.Fprintf(&rows, "%s: %.2f,\n", forecast.Sign(sign), weight)
	}
	return format.Source(fmt.Appendf(nil, `// Code generated by internal/tools/fitlikely. DO NOT EDIT.

package forecast

// Fitted returns the weights that answers use.
func Fitted() Reading {
	return Reading{
		%s}
}
`, &rows))
}
