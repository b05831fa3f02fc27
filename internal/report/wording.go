package report

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// none is the only wording of an empty answer, so that no zero appears without its reason.
func (l Locator) none(why answer.Why) phrase {
	if why.Reason() == answer.Absent {
		return say("none, %s", prose(why.Confidence()))
	}
	return say("none found, %s: %s", strong("not proof"), l.cause(why))
}

// cause gives a reason with the first place to look.
func (l Locator) cause(why answer.Why) phrase {
	if evidence := why.Evidence(); len(evidence) > 0 {
		return say("%s (%s)", prose(why.Confidence()), l.line(evidence[0].Path, evidence[0].Line))
	}
	return prose(why.Confidence())
}

// size counts an answer that has results.
func size[T any](a answer.Answer[T]) string {
	if a.IsLowerBound() {
		return strconv.Itoa(a.Count()) + "+"
	}
	return strconv.Itoa(a.Count())
}

func counted(n int, noun string) phrase { return plain(result.Count(n, noun)) }

func (l Locator) callers(c result.Change) phrase {
	why, empty := c.Callers.Why()
	switch {
	case c.Callers.IsAbsent() && c.Public:
		return plain("none here: real absence, but outside users cannot be seen")
	case c.Callers.IsAbsent():
		return plain("none: real absence")
	case empty:
		return l.none(why)
	case c.OpenSites > 0:
		return say("%s, and %s", plain(size(c.Callers)), counted(c.OpenSites, "unresolved site"))
	}
	return plain(size(c.Callers))
}

func (l Locator) tests(c result.Change) phrase {
	why, empty := c.Tests.Why()
	switch c.TestStatus {
	case result.Covered:
		return plain("covered: the changed lines ran")
	case result.Partial, result.Uncovered:
		return say("%s: %s", strong(string(c.TestStatus)), l.neverRan(c.Path, c.UncoveredLines))
	case result.NoTest:
		return say("none: no test reaches it (%s)", strong("confirmed gap"))
	case "":
		if c.Change == result.Removed {
			return plain("needs no test: removed")
		}
		return plain("not rated")
	case result.Direct, result.Indirect, result.Possible, result.Unknown:
	}
	if empty {
		if callers, none := c.Callers.Why(); none && sameCause(callers, why) {
			return plain("unknown, same cause")
		}
		return say("unknown: %s", l.cause(why))
	}
	best := c.Tests.Results()[0]
	test := l.name(best.Symbol)
	if c.TestStatus == result.Indirect && len(best.Via) > 2 {
		test = say("%s via %s", test, code(nameIn(best.Via[len(best.Via)-2])))
	}
	if c.TestStatus == result.Possible {
		return say("%s: %s may reach it", strong("not proven"), test)
	}
	if c.Tests.Count() > 1 {
		test = say("%s, of %s tests", test, plain(size(c.Tests)))
	}
	return say("%s: %s", plain(string(c.TestStatus)), test)
}

func sameCause(a, b answer.Why) bool {
	return a.Confidence() == b.Confidence() ||
		a.Reason() == b.Reason() && len(a.Evidence()) > 0 && slices.Equal(a.Evidence(), b.Evidence())
}

func (l Locator) neverRan(path string, lines []int) phrase {
	switch len(lines) {
	case 0:
		return plain("it never ran")
	case 1:
		return say("line %s never ran", l.lines(path, lines))
	}
	return say("lines %s never ran", l.lines(path, lines))
}

// whatChanged words the kind of a change.
func whatChanged(kind result.ChangeKind, previousID, before, after string) phrase {
	switch {
	case kind == result.Signature && before != after:
		before, after = differingParts(before, after)
		return say("signature %s → %s", code(before), code(after))
	case kind == result.Signature:
		return plain("signature changed")
	case kind == result.Renamed:
		return say("renamed from %s", code(nameIn(previousID)))
	case kind == result.Moved:
		return say("moved from %s", code(previousID))
	}
	return plain(string(kind))
}

// differingParts cuts two long headers down to the parameters that differ.
func differingParts(before, after string) (string, string) {
	const short = 48
	a, b := []rune(before), []rune(after)
	if max(len(a), len(b)) <= short {
		return before, after
	}
	start, end := 0, 0
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == '(' || a[i] == ' ' && i > 0 && a[i-1] == ',' {
			start = i + 1
		}
	}
	for i := 1; i < min(len(a), len(b))-start && a[len(a)-i] == b[len(b)-i]; i++ {
		if r := a[len(a)-i]; r == ',' || r == ')' {
			end = i
		}
	}
	cut := func(header []rune) string {
		part := string(header[start : len(header)-end])
		if start > 0 {
			part = "…" + part
		}
		if end > 0 {
			part += "…"
		}
		return part
	}
	return cut(a), cut(b)
}

// grounds says what changed and gives the weightiest factors of its risk.
func grounds(c result.Change, factors int) phrase {
	weightiest := c.Risk.Factors[:min(factors, len(c.Risk.Factors))]
	details := each(weightiest, func(f result.Factor) phrase { return prose(f.Detail) })
	return join("; ", whatChanged(c.Change, c.PreviousID, c.Before, c.After), join("; ", details...))
}

func rating(r result.Risk) phrase {
	text := fmt.Sprintf("%.2f\u00a0%s", r.Score, r.Level)
	if r.Score >= result.HighScore {
		return alarm(text)
	}
	return plain(text)
}

func (l Locator) gap(g result.Gap) phrase {
	problem := plain("no test reaches it")
	if g.TestStatus == result.Uncovered {
		problem = l.neverRan(g.Path, g.UncoveredLines)
	}
	switch {
	case g.Accepted != "":
		return say("%s; accepted: %s", problem, plain(g.Accepted))
	case g.SuggestedTestFile != "":
		return say("%s; the nearest test file is %s", problem, l.file(g.SuggestedTestFile))
	}
	return problem
}

func lostTest(lost result.LostTest) phrase {
	return say("no test reaches it any more; %s did", code(lost.PreviousTest))
}
