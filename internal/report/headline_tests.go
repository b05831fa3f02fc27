package report

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// tested says in one line what is known of the changed functions' tests. A proof and a forecast never share a verb.
func (n narrator) tested() phrase {
	r := n.review
	if why, empty := r.Changes.Why(); empty {
		if r.Changes.IsAbsent() {
			return prose(strings.ToUpper(why.Confidence()[:1]) + why.Confidence()[1:])
		}
		return say("Changed symbols: %s", n.none(why))
	}
	if len(n.scored()) == 0 {
		return join(". ", say("Only test or generated code changed (%s)", counted(r.Changes.Count(), "symbol")), n.lost())
	}
	said := join(". ", n.run(), n.gaps(r.TestGaps, n.gapVerb(), " (real absence)"),
		n.gaps(r.LikelyTestGaps, "Probably no test runs", ""), n.undecided())
	switch why, empty := r.TestGaps.Why(); {
	case said == nil && why.SaysNone() && len(r.Counts.TestStatus) == 0:
		said = plain("No function was added or edited")
	case empty && (said == nil || len(r.Unanalyzed) > 0):
		said = join(". ", said, say("Test gaps: %s", n.none(why)))
	}
	return join(". ", said, n.lost(), n.coverageHint())
}

func (n narrator) run() phrase {
	edited := n.review.Counts.Edited
	of := func(count int) phrase {
		switch {
		case edited.All == 1:
			return plain("the changed function")
		case count == edited.All && count == 2:
			return plain("both changed functions")
		case count == edited.All:
			return plain(fmt.Sprintf("all %d changed functions", count))
		}
		return plain(fmt.Sprintf("%d of %d changed functions", count, edited.All))
	}
	var parts []phrase
	for _, part := range []struct {
		count int
		verb  string
	}{{edited.Measured, "ran"}, {edited.Reached, "reach"}, {edited.Likely, "probably run"}} {
		switch {
		case part.count > 0 && parts == nil:
			parts = append(parts, say("Tests "+part.verb+" %s", of(part.count)))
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
	return join(". ", ifAny(n.review.Counts.Edited.Undecided, "function", "Whether tests run %s is not known"),
		ifAny(n.review.AcceptedGaps.Count(), "gap", "The configuration accepts %s"))
}

func (n narrator) lost() phrase {
	lost := n.review.LostTests
	if lost.Count() == 0 {
		return nil
	}
	names := some(lost.Results(), namesInHeadline, lost.Count(), func(l result.LostTest) phrase { return n.ownName(l.Symbol) })
	return say("%s for %s", strong("The change takes away the last test"), names)
}

// coverageHint is given only where proof would change what a reviewer does.
func (n narrator) coverageHint() phrase {
	if r := n.review; r.Coverage != nil || r.Counts.Edited.Undecided+r.LikelyTestGaps.Count() == 0 {
		return nil
	}
	return say("For proof, pass a report as %s", code("coverage"))
}
