package review

import (
	"fmt"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/words"
)

// needsTest reports whether the change gives a function a body that did not run before.
func (c *change) needsTest() bool {
	return c.out.Scored() && c.isFunction() && c.Edited() && !c.Head.Decl.Flags.Has(facts.Abstract)
}

// tally picks the count for a function that is no gap.
func (c *change) tally(counts *result.EditedFunctions) *int {
	switch {
	case c.out.TestStatus == result.Covered || c.out.TestStatus == result.Partial:
		return &counts.Measured
	case !c.isUnproven():
		return &counts.Reached
	case c.likely == answer.LikelySome:
		return &counts.Likely
	}
	return &counts.Undecided
}

func (a *analysis) listGaps() {
	var gaps, likely, accepted []result.Gap
	nearest := map[*diff.Side]string{}
	for _, c := range a.changes {
		if !c.needsTest() {
			continue
		}
		if a.out.Counts.Edited.All++; !c.out.TestStatus.IsGap() && c.likely != answer.LikelyNone {
			*c.tally(&a.out.Counts.Edited)++
			continue
		}
		if _, known := nearest[c.Head.Side]; !known {
			nearest[c.Head.Side] = a.nearestTestFile(c.Head.Side)
		}
		gap := result.Gap{
			Symbol: c.out.Symbol, Change: c.Kind, TestStatus: c.out.TestStatus,
			ChangedLines: c.out.ChangedLines, UncoveredLines: c.out.UncoveredLines, SuggestedTestFile: nearest[c.Head.Side],
		}
		reason, isAccepted := a.settings.AcceptedGap(gap.Path, strings.TrimPrefix(gap.ID, gap.Path+"::"))
		switch isProven := gap.TestStatus.IsGap(); {
		case isProven && isAccepted:
			gap.Accepted = reason
			accepted = append(accepted, gap)
		case isProven:
			gaps = append(gaps, gap)
		case !isAccepted:
			likely = append(likely, gap)
		}
	}
	a.out.AcceptedGaps, a.out.LikelyTestGaps = answer.Listed(accepted), answer.Listed(likely)
	a.out.TestGaps = answer.Of(gaps, func() answer.Why { return a.unlessUnread(a.whyNoGaps().Leaning(a.leanOnGaps())) })
}

// maxExplained is how many doubtful changes, riskiest first, have a say in the reason for finding no gaps.
const maxExplained = 10

func (a *analysis) whyNoGaps() answer.Why {
	var doubtful []answer.Evidence
	var reason answer.Why
	functions, doubtfulFunctions := 0, 0
	for _, c := range a.scored() {
		if c.needsTest() {
			functions++
		}
		if !c.isUnproven() {
			continue
		}
		if c.needsTest() {
			doubtfulFunctions++
		}
		why := answer.Because(answer.PossibleUse, "a test may reach it, but not by direct calls")
		if c.out.TestStatus == result.Unknown && len(doubtful) < maxExplained {
			a.findTests(c, 1)
			why, _ = c.out.Tests.Why()
		}
		reason = answer.First(reason, why)
		doubtful = append(doubtful, answer.Evidence{Path: c.out.Path, Line: c.out.Line, Note: c.out.Name + ": " + why.Confidence()})
	}
	switch {
	case doubtfulFunctions > 0:
		text := "it is not proven that tests run " + words.Count(doubtfulFunctions, "changed function")
		return answer.Because(reason.Reason(), text, doubtful...)
	case a.out.AcceptedGaps.Count() > 0:
		return answer.Because(answer.Unverified, fmt.Sprintf("none but the %s that the configuration accepts", words.Count(a.out.AcceptedGaps.Count(), "gap")))
	case len(doubtful) > 0:
		text := "no added or edited function lacks a test, but it is not known whether tests use " + words.Count(len(doubtful), "other changed symbol")
		return answer.Because(reason.Reason(), text, doubtful...)
	case functions == 0:
		return a.ask.Absent("no function of the product code was added or edited")
	}
	return a.ask.Absent("tests reach every function that was added or edited")
}
