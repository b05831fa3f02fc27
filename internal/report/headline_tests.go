package report

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// tested says what is known of the changed functions' tests: a line of counts, then one for each kind of gap.
// A proof and a forecast never share a verb.
func (n narrator) tested() []phrase {
	r := n.review
	if why, empty := r.Changes.Why(); empty {
		return []phrase{n.unchanged(why)}
	}
	if len(n.scored()) == 0 {
		return nonEmpty(say("Only test or generated code changed (%s)", counted(r.Changes.Count(), "symbol")), n.lost())
	}
	counts := join(". ", n.run(), n.undecided(), ifAny(r.AcceptedGaps.Count(), "gap", "The configuration accepts %s"))
	proven, likely := n.gaps(r.TestGaps, n.gapVerb(), " (real absence)"), n.gaps(r.LikelyTestGaps, "Probably no test runs", "")
	isSilent := counts == nil && proven == nil && likely == nil
	switch why, empty := r.TestGaps.Why(); {
	case isSilent && why.SaysNone() && len(r.Counts.TestStatus) == 0:
		counts = plain("No function was added or edited")
	case empty && (isSilent || len(r.Unanalyzed) > 0):
		counts = join(". ", counts, say("Test gaps: %s", n.none(why)))
	}
	return nonEmpty(counts, proven, likely, n.lost())
}

// unchanged explains an empty list of changes, with the fact ahead of the word for its proof.
func (n narrator) unchanged(why answer.Why) phrase {
	if why.Reason() != answer.Absent {
		return say("Changed symbols: %s", n.none(why))
	}
	fact, rest, _ := strings.Cut(strings.TrimPrefix(why.Confidence(), "real absence: "), "; ")
	return join("; ", say("%s (real absence)", prose(fact)), ifSaid(rest)).capitalized()
}

// share words how many of the changed functions a count is.
func (n narrator) share(count int) phrase {
	switch all := n.review.Counts.Edited.All; {
	case all == 1:
		return plain("the changed function")
	case count == all && count == 2:
		return plain("both changed functions")
	case count == all:
		return plain(fmt.Sprintf("all %d changed functions", count))
	default:
		return plain(fmt.Sprintf("%d of %d changed functions", count, all))
	}
}

func (n narrator) run() phrase {
	edited := n.review.Counts.Edited
	var parts []phrase
	for _, part := range []struct {
		count int
		verb  string
	}{{edited.Measured, "ran"}, {edited.Reached, "reach"}, {edited.Likely, "probably run"}} {
		switch {
		case part.count > 0 && parts == nil:
			parts = append(parts, say("Tests "+part.verb+" %s", n.share(part.count)))
		case part.count > 0:
			parts = append(parts, plain(fmt.Sprintf("%s %d more", part.verb, part.count)))
		}
	}
	return join("; ", join(", and ", parts...), ifAny(n.review.Counts.TestStatus[result.Partial], "function", "%s ran only in part"))
}

func (n narrator) gapVerb() string {
	if n.review.Coverage != nil {
		return "No test runs"
	}
	return "No test reaches"
}

func (n narrator) gaps(gaps answer.Answer[result.Gap], verb, suffix string) phrase {
	if gaps.Count() == 0 {
		return nil
	}
	names := some(gaps.Results(), namesInHeadline, gaps.Count(), func(g result.Gap) phrase {
		isNamesake := func(other result.Gap) bool {
			return other.Path != g.Path && shortName(other.Symbol) == shortName(g.Symbol)
		}
		if slices.ContainsFunc(gaps.Results()[:min(namesInHeadline, len(gaps.Results()))], isNamesake) {
			return say("%s in %s", n.ownName(g.Symbol), code(path.Base(g.Path)))
		}
		return n.ownName(g.Symbol)
	})
	return say("%s %s"+suffix, strong(verb), names)
}

func (n narrator) undecided() phrase {
	count := n.review.Counts.Edited.Undecided
	if count > 0 && n.run() == nil {
		return say("It is not known whether tests run %s", n.share(count))
	}
	return ifAny(count, "other", "They may or may not run %s")
}

func (n narrator) lost() phrase {
	lost := n.review.LostTests
	if lost.Count() == 0 {
		return nil
	}
	names := some(lost.Results(), namesInHeadline, lost.Count(), func(l result.LostTest) phrase { return n.ownName(l.Symbol) })
	return say("%s for %s", strong("The change takes away the last test"), names)
}
