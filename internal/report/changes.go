package report

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// The list that is not folded has at most maxOpenRows. A review above low shows minOpenRows even if no symbol is risky alone.
const (
	maxOpenRows = 5
	minOpenRows = 3
)

// splitRows picks the changes that earn a place in the open list: the risky ones, and untested ones that a route depends on.
func (n narrator) splitRows() (open, folded []result.Change) {
	scored := n.scored()
	for i, c := range scored {
		isUntested := c.TestStatus.IsGap() || c.Tests.Likely() == answer.LikelyNone
		isNearTop := c.Risk.Score >= max(scored[0].Risk.Score, result.MediumScore)/2
		leads := i < minOpenRows && n.review.Risk.Score >= result.MediumScore && isNearTop
		isNotable := c.Risk.Score >= result.MediumScore || leads || isUntested && servesRoute(c)
		earns := isFunction(c) && isNotable || c.Risk.Score >= result.HighScore
		if earns && len(open) < maxOpenRows {
			open = append(open, c)
		} else {
			folded = append(folded, c)
		}
	}
	return open, folded
}

func isFunction(c result.Change) bool {
	return c.Kind == "function" || c.Kind == "method" || c.Kind == "constructor"
}

func servesRoute(c result.Change) bool { return len(c.Serves) > 0 && result.IsRoute(c.Serves[0]) }

// changes lists symbols, each with its tests and its users. Tests come first, so that they line up for a reader who skims.
func (n narrator) changes(title string, changes []result.Change, total int, notes *footnotes) section {
	s := section{title: title, total: total}
	var files []string
	for _, c := range n.scored() {
		files = append(files, c.Path)
	}
	files = slices.Compact(files)
	for _, c := range answer.Listed(changes).Limit(n.maxRows).Results() {
		var details []phrase
		if c.TestStatus != "" {
			details = append(details, say("Tests: %s", n.tests(c, notes)))
		}
		details = append(details, say("Used by: %s", n.users(c, notes)))
		s.rows = append(s.rows, row{lead: n.changed(c, distinctEnding(c.Path, files)), details: details})
		s.footnotes, notes.unsaid = append(s.footnotes, notes.unsaid), nil
	}
	return s
}

// changed points at a symbol or, for code outside any, at the first changed line. A low risk goes without saying.
func (n narrator) changed(c result.Change, shortPath string) phrase {
	var about []string
	if c.Change != result.Modified {
		about = append(about, kindWord(c.Change))
	}
	if c.Risk.Score >= result.MediumScore {
		about = append(about, string(c.Risk.Level)+" risk")
	}
	aside := func(first string) string { return strings.Join(append([]string{first}, about...), ", ") }
	short := func(place string) string { return strings.Replace(place, c.Path, shortPath, 1) }
	lead := n.symbol(c.Symbol, c.Change)
	if isFile(c.Symbol) {
		part := "file"
		if len(c.ChangedLines) > 0 {
			lead, part = n.line(c.Path, c.ChangedLines[0].Start), "top level"
		}
		return append(lead.briefly(short(lead[0].text)), span{text: aside(part), style: asideStyle})
	}
	lead[1].text, lead[1].brief = aside(lead[1].text), aside(short(lead[1].text))
	return lead.briefly(n.ownName(c.Symbol)[0].text)
}

func kindWord(kind result.ChangeKind) string {
	if kind == result.Signature {
		return "new signature"
	}
	return string(kind)
}

// empty words an answer with no results.
func (n narrator) empty(why answer.Why, notes *footnotes) phrase {
	switch {
	case why.Reason() == answer.Absent:
		return notes.cite(plain("none"), plain("Real absence in this repository; users outside it cannot be seen"))
	case why.Likely() == answer.LikelyNone:
		return forecast(plain("probably none"), notes)
	case why.Likely() == answer.LikelySome:
		return notes.cite(plain("probably some"), say("Not proof: %s", n.cause(why)))
	case strings.HasPrefix(why.Confidence(), "through "):
		// The doubt is about a symbol on the way to this one.
		return notes.cite(plain("unknown"), say("It may be reached %s", n.cause(why)))
	}
	return notes.cite(plain("unknown"), say("Not proof: %s", n.cause(why)))
}

func forecast(said phrase, notes *footnotes) phrase {
	return notes.cite(said, plain("A forecast from the code's paths, not proof"))
}

// users says who depends on a symbol: the routes that it serves, or else its callers.
func (n narrator) users(c result.Change, notes *footnotes) phrase {
	why, empty := c.Callers.Why()
	switch namesEntry := servesRoute(c) || empty && len(c.Serves) > 0; {
	case namesEntry:
		return some(c.Serves, 1, c.EntryPoints, code)
	case empty && why.Likely() == answer.LikelySome && citesItself(why, c.Symbol):
		return notes.cite(plain("probably some"), say("Not proof: %s", technical(why.Confidence())))
	case empty:
		return n.empty(why, notes)
	case c.Callers.Count() == 1 && c.OpenSites == 0:
		return n.ownName(c.Callers.Results()[0].Symbol)
	}
	noun := "dependent"
	if isFunction(c) {
		noun = "caller"
	}
	if c.OpenSites > 0 || c.Callers.IsLowerBound() {
		return say("%s or more", counted(c.Callers.Count(), noun))
	}
	return counted(c.Callers.Count(), noun)
}

// citesItself reports whether a reason points first at the symbol itself. Without that place, rows can share it.
func citesItself(why answer.Why, s answer.Symbol) bool {
	return len(why.Evidence()) > 0 && why.Evidence()[0].Path == s.Path && why.Evidence()[0].Line == s.Line
}

func (n narrator) tests(c result.Change, notes *footnotes) phrase {
	switch {
	case c.TestStatus == result.Covered:
		return plain("covered")
	case c.TestStatus == result.Partial || c.TestStatus == result.Uncovered:
		return n.neverRan(c.Path, c.UncoveredLines)
	case c.Tests.Likely() == answer.LikelyNone:
		return forecast(plain("probably none"), notes)
	}
	if why, empty := c.Tests.Why(); empty {
		return n.empty(why, notes)
	}
	best := c.Tests.Results()[0]
	test := n.name(best.Symbol)
	test = test.briefly(path.Base(best.Path))
	switch {
	case c.Tests.Likely() == answer.LikelySome:
		return forecast(say("probably %s", test), notes)
	case c.TestStatus == result.Possible:
		return notes.cite(say("perhaps %s", test), plain("Not proof: a test has a path to it, but not one of direct calls"))
	}
	return test
}
