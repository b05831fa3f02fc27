package report

import (
	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// linesInHeadline is how many broken references, and how many warnings, get a line of their own.
const linesInHeadline = 3

// firstOfEach keeps the first of the items that say the same, and counts the places of each.
func firstOfEach[T any](items []T, says func(T) string, places func(T) int) (first []T, counts []int) {
	at := map[string]int{}
	for _, item := range items {
		if _, known := at[says(item)]; !known {
			at[says(item)], first, counts = len(first), append(first, item), append(counts, 0)
		}
		counts[at[says(item)]] += places(item)
	}
	return first, counts
}

func (n narrator) breaks() (lines []phrase) {
	broken := n.review.BrokenReferences
	countSites := func(b result.Broken) int { return len(b.Sites) }
	first, counts := firstOfEach(broken.Results(), func(b result.Broken) string { return b.Detail }, countSites)
	rest := n.review.BrokenSites()
	for i, b := range first[:min(len(first), linesInHeadline)] {
		others := ifAny(counts[i]-1, "other line", "; the same on %s")
		lines = append(lines, say("%s %s%s.", n.brief(b.Path, firstOr(b.Sites, b.Line)), technical(b.Detail), others))
		rest -= counts[i]
	}
	if rest > 0 {
		lines = append(lines, say("%s below.", counted(rest, "more broken reference")))
	}
	return lines
}

// warnings gives each rule a line before any has a second, and says a rule's advice once.
func (n narrator) warnings() (lines []phrase) {
	warnings := n.review.Warnings()
	first, counts := firstOfEach(warnings, func(f result.Finding) string { return f.Message }, func(result.Finding) int { return 1 })
	rules, _ := firstOfEach(warnings, func(f result.Finding) string { return string(f.Rule) }, func(result.Finding) int { return 1 })
	spare, rest := linesInHeadline-len(rules), len(warnings)
	for i, f := range first {
		if i > 0 && first[i-1].Rule == f.Rule {
			if spare--; spare < 0 {
				continue
			}
			f.Advice = ""
		}
		lines = append(lines, n.finding(f, ifAny(counts[i]-1, "other line", "; the same on %s")))
		rest -= counts[i]
	}
	if rest > 0 {
		lines = append(lines, say("%s below.", counted(rest, "more warning")))
	}
	return lines
}

// notes has one line for each rule.
func (n narrator) notes() (lines []phrase) {
	for _, info := range result.Rules() {
		if found := n.review.FindingsOf(info.Rule); info.Severity == result.Note && len(found) > 0 {
			lines = append(lines, n.finding(found[0], ifAny(len(found)-1, "other place", "; see %s below")))
		}
	}
	return lines
}

func (n narrator) finding(f result.Finding, others phrase) phrase {
	place := n.place(Place{Path: f.Path, Line: f.Line, EndLine: f.Line, AtBase: f.AtBase}).shortened()
	return join(" ", say("%s: %s%s.", place, technical(f.Message), others), ifSaid(f.Advice))
}

func ifSaid(text string) phrase {
	if text == "" {
		return nil
	}
	return prose(text)
}

// unbroken explains an empty list of broken references.
func (n narrator) unbroken() phrase {
	suspects := len(n.review.FindingsOf(result.SuspectReference))
	switch why, empty := n.review.BrokenReferences.Why(); {
	case !empty:
		return nil
	case why.Reason() == answer.Absent && n.review.Changes.Count() == 0:
		return nil // Where no code changed, it would only be noise.
	case why.Reason() == answer.Absent:
		return plain("No reference in the repository is broken (real absence)")
	case suspects > 0:
		return say("No broken reference is proven, but this review warns of %s", counted(suspects, "suspect one"))
	case why.Likely() == answer.LikelyNone:
		return plain("Probably no reference is broken, though not all could be checked")
	default:
		return say("No broken reference was found, but that is %s: %s", strong("not proof"), n.cause(why))
	}
}
