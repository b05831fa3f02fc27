package report

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// gapList says above the list whatever holds for all of its gaps, and the rest beside each.
func (n narrator) gapList(title string, gaps answer.Answer[result.Gap]) section {
	var shared []phrase
	var own []func(result.Gap) phrase
	for _, part := range []func(result.Gap) phrase{n.gapProblem, n.gapRemedy} {
		said := each(gaps.Limit(n.maxRows).Results(), part)
		if len(said) > 1 && len(slices.CompactFunc(said, slices.Equal)) == 1 {
			shared = append(shared, said[0])
		} else {
			own = append(own, part)
		}
	}
	s := list(n, title, gaps, func(g result.Gap) phrase {
		said := each(own, func(part func(result.Gap) phrase) phrase { return part(g) })
		return join(": ", n.symbol(g.Symbol, g.Change), join("; ", said...))
	})
	if note := join("; ", shared...); note != nil {
		s.note = say("For each one listed, %s.", note)
	}
	return s
}

func (l Locator) gap(g result.Gap) phrase { return join("; ", l.gapProblem(g), l.gapRemedy(g)) }

func (l Locator) gapProblem(g result.Gap) phrase {
	switch {
	case g.TestStatus == result.Uncovered:
		return l.neverRan(g.Path, g.UncoveredLines)
	case g.TestStatus.IsGap():
		return plain("no test reaches it")
	}
	return plain("probably no test runs it")
}

func (l Locator) gapRemedy(g result.Gap) phrase {
	switch {
	case g.Accepted != "":
		return say("accepted: %s", plain(g.Accepted))
	case g.SuggestedTestFile != "":
		return say("the nearest test file is %s", l.file(g.SuggestedTestFile))
	}
	return nil
}
