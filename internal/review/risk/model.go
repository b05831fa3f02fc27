package risk

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/words"
)

// Signal is one measure of an edit.
type Signal struct {
	Name string
	// Measure is zero where the signal is silent, and negative where it lowers the risk.
	Measure func(*Edit) float64
	// Detail says what was measured, for an edit where the signal is not silent.
	Detail func(*Edit) string
	// Fixed is the weight of a signal that history cannot be asked about.
	Fixed float64
}

// Signals lists the inputs whose weights are fitted.
func Signals() []Signal {
	return []Signal{size(), complexity(), rework(), callers(), publicAPI(), flows(), tests(), sensitive(), peripheral()}
}

var allSignals = sync.OnceValue(func() []Signal { return append(Signals(), markedPath()) })

// Model turns signals into scores.
type Model struct {
	// Weights holds each signal's weight by its name.
	Weights map[string]float64
	// A hazard h scores 1 / (1 + exp(-(Slope * ln h + Offset))).
	Slope, Offset float64
}

func (m Model) weight(s Signal) float64 { return cmp.Or(s.Fixed, m.Weights[s.Name]) }

// Hazard is proportional to the expected number of faults in an edit.
func (m Model) Hazard(e *Edit) float64 {
	sum := 0.0
	for _, signal := range allSignals() {
		// The conversion keeps a machine from fusing the two operations, which rounds differently.
		sum += float64(m.weight(signal) * signal.Measure(e))
	}
	return math.Exp(sum)
}

// Score puts a hazard on the scale of the levels, to three decimals.
func (m Model) Score(hazard float64) float64 {
	if hazard == 0 {
		return 0
	}
	return math.Round(1000/(1+math.Exp(-(float64(m.Slope*math.Log(hazard))+m.Offset)))) / 1000
}

// Assess scores one edit and lists its factors.
func (m Model) Assess(e *Edit) result.Risk {
	type weighed struct {
		result.Factor
		weight float64
	}
	var found []weighed
	for _, signal := range allSignals() {
		if measure := signal.Measure(e); measure != 0 {
			found = append(found, weighed{result.Factor{Name: signal.Name, Detail: signal.Detail(e)}, measure * m.weight(signal)})
		}
	}
	slices.SortStableFunc(found, func(a, b weighed) int { return cmp.Compare(b.weight, a.weight) })
	var factors []result.Factor
	for _, f := range found {
		factors = append(factors, f.Factor)
	}
	if len(factors) == 0 {
		factors = []result.Factor{{Name: "size", Detail: string(e.Change) + ", with no new logic"}}
	}
	return withBroken(m.Score(m.Hazard(e)), factors, e.Broken)
}

// AssessAll scores a whole change, which breaks the given number of sites.
func (m Model) AssessAll(edits []*Edit, broken int) result.Risk {
	var riskiest *Edit
	total, highest, added := 0.0, 0.0, 0
	for _, e := range edits {
		hazard := m.Hazard(e)
		if hazard > highest {
			riskiest, highest = e, hazard
		}
		total, added = total+hazard, added+e.Added
	}
	var factors []result.Factor
	if len(edits) > 1 {
		factors = append(factors, result.Factor{Name: "spread", Detail: spread(len(edits), added)})
	}
	if riskiest != nil {
		for _, factor := range m.Assess(riskiest).Factors {
			if factor.Name != brokenName {
				factors = append(factors, result.Factor{Name: factor.Name, Detail: riskiest.Name + ": " + factor.Detail})
			}
		}
	}
	return withBroken(m.Score(total), factors, broken)
}

func spread(symbols, added int) string {
	if added == 0 {
		return words.Count(symbols, "changed symbol")
	}
	return fmt.Sprintf("%s in %s", words.Count(added, "new line"), words.Count(symbols, "symbol"))
}

func log1p(n int) float64 { return math.Log1p(float64(n)) }

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
