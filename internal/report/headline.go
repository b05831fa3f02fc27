package report

import (
	"fmt"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// namesInHeadline is how many examples a line of the headline gives.
const namesInHeadline = 3

func (n narrator) title(suffix string) phrase {
	r := n.review
	name := plain("zeroproof")
	if suffix != "" {
		name = say("zeroproof (%s)", code(suffix))
	}
	risk := plain(fmt.Sprintf("%s risk (%.2f)", r.Risk.Level, r.Risk.Score))
	switch {
	case r.Risk.Level == result.Unrated && len(r.Unanalyzed) == 0:
		risk = plain("risk unknown, none of the changed files is scored")
	case r.Risk.Level == result.Unrated:
		risk = plain("risk unknown, some changed code could not be read")
	case len(n.scored()) == 0 && r.Risk.Score == 0:
		risk = say("%s risk, no product code to score", plain(string(r.Risk.Level)))
	}
	if !r.Gate.Passed {
		risk = say("%s, %s", risk, alarm("gate failed"))
	}
	return say("%s: %s", name, risk)
}

// headline says where to look, and what is broken, untested and unknown, in that order.
func (n narrator) headline(notes []string) []phrase {
	var lines []phrase
	add := func(label string, text phrase) {
		if text != nil {
			lines = append(lines, say("%s %s", strong(label+":"), text))
		}
	}
	r, scored := n.review, n.scored()
	if len(scored) > 0 {
		first := say("%s, %s", n.symbol(scored[0].Symbol, scored[0].Change)[:1], grounds(scored[0], 2))
		add("Look first at", join(". ", first, n.beyond(scored[0])))
	} else {
		add("Changed symbols", n.unscored())
	}
	// Where no product code changed, two certain absences would only be noise.
	if len(scored) > 0 || !r.BrokenReferences.IsAbsent() {
		add("Broken references", n.broken())
	}
	if len(scored) > 0 || !r.TestGaps.IsAbsent() {
		add("Test gaps", n.untested())
	}
	add("Unknown", n.unknown())
	add("Added, not scored", join("; ", n.files(r.AddedGenerated, "generated file"), n.files(r.AddedThirdParty, "third-party file")))
	add("Gate", n.gate())
	if r.ConfigWarning != "" {
		add("Configuration", prose(r.ConfigWarning))
	}
	add("Also", n.also())
	for _, note := range notes {
		add("Note", prose(note))
	}
	return lines
}

// beyond explains a review whose level is above that of its riskiest symbol.
func (n narrator) beyond(riskiest result.Change) phrase {
	risk := n.review.Risk
	spread := slices.IndexFunc(risk.Factors, func(f result.Factor) bool { return f.Name == "spread" })
	if result.LevelOf(risk.Score) == riskiest.Risk.Level || spread < 0 {
		return nil
	}
	return say("The whole change rates higher: %s", prose(risk.Factors[spread].Detail))
}

func (n narrator) scored() []result.Change {
	changes := n.review.Changes.Results()
	if i := slices.IndexFunc(changes, func(c result.Change) bool { return !c.Scored() }); i >= 0 {
		return changes[:i]
	}
	return changes
}

func (n narrator) unscored() phrase {
	if why, empty := n.review.Changes.Why(); empty {
		return n.none(why)
	}
	return say("only test or generated code (%s), which is not scored", counted(n.review.Changes.Count(), "symbol"))
}

func (n narrator) broken() phrase {
	broken := n.review.BrokenReferences
	var suspected phrase
	if suspects := n.review.FindingsOf(result.SuspectReference); len(suspects) > 0 {
		suspected = say("%s (%s)", strong(result.Count(len(suspects), "suspect")), n.findingRow(suspects[0]))
	}
	switch why, empty := broken.Why(); {
	case empty && suspected != nil:
		return say("none proven; %s", suspected)
	case empty:
		return n.none(why)
	}
	format := "%s (the first: %s)"
	if broken.Count() == 1 {
		format = "%s (%s)"
	}
	return join("; ", say(format, alarm(size(broken)), n.brokenReference(broken.Results()[0])), suspected)
}

func (n narrator) brokenReference(b result.Broken) phrase {
	return say("%s %s", n.line(b.Path, firstOr(b.Sites, b.Line)), prose(b.Detail))
}

func firstOr(lines []int, fallback int) int {
	if len(lines) > 0 {
		return lines[0]
	}
	return fallback
}

func (n narrator) untested() phrase {
	gaps, likely := n.review.TestGaps, n.review.LikelyTestGaps
	names := func(gaps answer.Answer[result.Gap]) phrase {
		return some(gaps.Results(), namesInHeadline, gaps.Count(), func(g result.Gap) phrase { return n.name(g.Symbol) })
	}
	var proven, forecast phrase
	switch why, empty := gaps.Why(); {
	case !empty:
		proven = say("%s (%s)", alarm(size(gaps)), names(gaps))
	case likely.Count() > 0:
		proven = plain("none proven")
	case why.Likely() == answer.LikelyNone:
		proven = say("probably none, %s: %s", strong("not proof"), prose(why.Confidence()))
	default:
		proven = n.none(why)
	}
	if likely.Count() > 0 {
		forecast = say("probably no test runs %s (%s)", strong(result.Count(likely.Count(), "function")), names(likely))
	}
	return join("; ", proven, forecast,
		ifAny(n.review.Counts.TestStatus[result.Partial], "function", "%s ran only in part"),
		ifAny(n.review.LostTests.Count(), "symbol", "%s lost the last test"))
}

// ifAny words a count, and leaves out a zero.
func ifAny(count int, noun, format string) phrase {
	if count <= 0 {
		return nil
	}
	return say(format, counted(count, noun))
}

func (n narrator) unknown() phrase {
	r := n.review
	var unread, unscored phrase
	if total := len(r.Unanalyzed); total > 0 {
		unread = say("%s (%s)", alarm(result.Count(total, "changed file")+" not analysed"),
			some(r.Unanalyzed, namesInHeadline, total, func(u result.Unanalyzed) phrase { return n.line(u.Path, u.Line) }))
	}
	if total := len(r.OtherFiles); total > 0 {
		unscored = say("%s not scored (%s)", counted(total, "other file"), some(r.OtherFiles, namesInHeadline, total, n.file))
	}
	unproven := r.Counts.TestStatus[result.Unknown] + r.Counts.TestStatus[result.Possible] - r.Counts.Forecast
	if why, empty := r.TestGaps.Why(); empty && why.Reason() != answer.Absent && why.Likely() == "" && len(r.Unanalyzed) == 0 {
		unproven = 0 // The line above has said it.
	}
	return join("; ", unread, ifAny(unproven, "function", "whether any test runs %s"), unscored)
}

func (n narrator) files(paths []string, noun string) phrase {
	if len(paths) == 0 {
		return nil
	}
	return say("%s (%s)", counted(len(paths), noun), some(paths, namesInHeadline, len(paths), n.file))
}

func (n narrator) gate() phrase {
	g := n.review.Gate
	failures := some(g.Failures, 6, len(g.Failures), func(f result.Failure) phrase {
		return say("%s (%s)", code(string(f.Condition)), prose(f.Detail))
	})
	switch {
	case len(g.Failures) > 0 && g.WaivedBy != "":
		return say("waived by the label %s; it would have failed on %s", code(g.WaivedBy), failures)
	case !g.Passed:
		return say("%s on %s", alarm("failed"), failures)
	case len(g.FailOn) > 0:
		return say("passed (%s)", some(g.FailOn, 6, len(g.FailOn), func(c result.Condition) phrase { return code(string(c)) }))
	}
	return nil
}

func (n narrator) also() phrase {
	r := n.review
	var config, dependencies phrase
	if total := len(r.ConfigEdits); total > 0 {
		config = say("%s (%s), and this review followed the base's",
			strong("edits the review's own settings"), some(r.ConfigEdits, namesInHeadline, total, n.file))
	}
	if total := r.Dependencies.Count(); total > 0 {
		var names []string
		for _, d := range r.Dependencies.Results() {
			if slices.Contains(names, d.Name) {
				total--
			} else {
				names = append(names, d.Name)
			}
		}
		dependencies = say("changes the version of %s", some(names, namesInHeadline, total, code))
	}
	return join("; ", config, ifAny(r.PublicAPI.Count(), "change", "%s to public API"), dependencies,
		ifAny(len(r.FindingsOf(result.UnusedCode)), "function", "%s that nothing seems to use"))
}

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
	return say("%s.", join(". ", compared, n.coverage()))
}

func abbreviated(commit string) string { return commit[:min(len(commit), 10)] }

func (n narrator) coverage() phrase {
	switch c := n.review.Coverage; {
	case c == nil:
		return nil
	case c.MeasuredLines == 0:
		return plain("The coverage report measures none of the changed lines")
	case c.CoveredLines == 0:
		return say("By the coverage report, none of the %s ran", counted(c.MeasuredLines, "measured changed line"))
	default:
		return plain(fmt.Sprintf("By the coverage report, %d of %s ran", c.CoveredLines, result.Count(c.MeasuredLines, "measured changed line")))
	}
}
