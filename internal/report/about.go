package report

import (
	"fmt"

	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/words"
)

// scope says what was compared, and by what measure.
func (n narrator) scope() phrase {
	r := n.review
	head := code(abbreviated(r.Head))
	if r.WorkingTree {
		head = plain("the working tree")
	}
	files := join(", ",
		ifAny(r.Counts.Files, "file", "%s changed"),
		ifAny(r.Counts.CosmeticFiles, "file", "%s only in comments or layout"),
		ifAny(r.Counts.PassiveFiles, "file", "%s of documentation, assets or locks"),
		ifAny(r.Counts.ExcludedFiles, "file", "%s third-party or excluded"))
	compared := join(": ", say("Compared %s with %s", code(abbreviated(r.Base)), head), files)
	return say("%s.", join(". ", compared, n.coverage(), n.passed()))
}

func abbreviated(commit string) string { return commit[:min(len(commit), 10)] }

func (n narrator) coverage() phrase {
	switch c := n.review.Coverage; {
	case c == nil && n.review.Counts.Edited.Undecided+n.review.LikelyTestGaps.Count() > 0:
		return say("For proof of what the tests run, pass a report as %s", code("coverage"))
	case c == nil:
		return nil
	case c.MeasuredLines == 0:
		return plain("The coverage report measures none of the changed lines")
	case c.CoveredLines == 0:
		return say("By the coverage report, none of the %s ran", counted(c.MeasuredLines, "measured changed line"))
	default:
		return plain(fmt.Sprintf("By the coverage report, %d of %s ran", c.CoveredLines, words.Count(c.MeasuredLines, "measured changed line")))
	}
}

func (n narrator) passed() phrase {
	g := n.review.Gate
	if len(g.Failures) > 0 || len(g.FailOn) == 0 {
		return nil
	}
	return say("The gate passed (%s)", some(g.FailOn, 6, len(g.FailOn), func(c result.Condition) phrase { return code(string(c)) }))
}
