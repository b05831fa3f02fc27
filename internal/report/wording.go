package report

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/words"
)

// none is the only wording of an empty answer, so that no zero appears without its reason.
func (l Locator) none(why answer.Why) phrase {
	switch {
	case why.Reason() == answer.Absent:
		return say("none, %s", prose(why.Confidence()))
	case why.Likely() == answer.LikelyNone:
		return say("probably none, %s: %s", strong("not proof"), l.cause(why))
	case why.Likely() == answer.LikelySome:
		return say("probably some that cannot be listed: %s", l.cause(why))
	}
	return say("none found, %s: %s", strong("not proof"), l.cause(why))
}

// cause gives a reason with the first place to look.
func (l Locator) cause(why answer.Why) phrase {
	text := why.Confidence()
	if len(why.Evidence()) == 0 {
		return technical(text)
	}
	first := Place{Path: why.Evidence()[0].Path, Line: why.Evidence()[0].Line}
	link := l.brief(first.Path, first.Line)
	// Where the sentence names the place, the link takes its spot.
	for _, named := range []string{first.String(), path.Base(first.String())} {
		before, after, found := strings.Cut(text, named)
		if found && first.Line > 0 && !strings.HasSuffix(before, "/") && strings.TrimLeft(after, "0123456789") == after {
			// One bracket holds the place and the count of places.
			if count, found := strings.CutPrefix(after, ") ("); found {
				after = ", " + count
			}
			return say("%s%s%s", technical(before), link, technical(after))
		}
	}
	if before, found := strings.CutSuffix(text, " in all)"); found {
		return say("%s in all, such as %s)", technical(before), link)
	}
	return say("%s (%s)", technical(text), link)
}

// size counts an answer that has results.
func size[T any](a answer.Answer[T]) string {
	if a.IsLowerBound() {
		return strconv.Itoa(a.Count()) + "+"
	}
	return strconv.Itoa(a.Count())
}

func counted(n int, noun string) phrase { return plain(words.Count(n, noun)) }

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

// grounds says what changed and gives the weightiest factors of its risk.
func grounds(c result.Change, factors int) phrase {
	what := whatChanged(c.Change, c.PreviousID, c.Before, c.After)
	if hasLongSignature(c) {
		what = plain("signature changed")
	}
	details := each(c.Risk.Factors[:min(factors, len(c.Risk.Factors))], func(f result.Factor) phrase {
		if strings.Contains(f.Detail, what.String()) {
			what = plain("")
		}
		return prose(f.Detail)
	})
	if what.String() != "" {
		details = slices.Insert(details, 0, what)
	}
	return join("; ", details...)
}

func rating(r result.Risk) phrase {
	if r.Score >= result.HighScore {
		return alarm(string(r.Level))
	}
	return plain(string(r.Level))
}

func lostTest(lost result.LostTest) phrase {
	return say("no test reaches it any more; %s did", code(lost.PreviousTest))
}
