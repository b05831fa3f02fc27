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

// The table that is not folded has at most maxOpenRows. A review above low shows minOpenRows even if no symbol is risky alone.
const (
	maxOpenRows = 5
	minOpenRows = 3
)

// splitRows picks the changes that earn a place in the open table: the risky ones, and untested ones that a route depends on.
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

// footnotes numbers the reasons of empty cells, so that each is said once.
type footnotes struct {
	numbers map[string]int
	unsaid  []phrase
}

// cite returns a cell with the mark of its reason.
func (f *footnotes) cite(cell, reason phrase) phrase {
	number, known := f.numbers[reason.String()]
	if !known {
		number = len(f.numbers) + 1
		f.numbers[reason.String()], f.unsaid = number, append(f.unsaid, say("%s %s.", superscript(number), reason))
	}
	return append(slices.Clip(cell), superscript(number)...)
}

func superscript(number int) phrase {
	return plain(strings.Map(func(digit rune) rune { return []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")[digit-'0'] }, strconv.Itoa(number)))
}

func (n narrator) table(title string, changes []result.Change, total int, notes *footnotes) section {
	s := section{title: title, total: total, columns: []string{"Changed", "Used by", "Tests"}}
	for _, c := range answer.Listed(changes).Limit(n.maxRows).Results() {
		s.rows = append(s.rows, []phrase{n.changed(c), n.users(c, notes), n.tests(c, notes)})
		s.footnotes, notes.unsaid = append(s.footnotes, join(" ", notes.unsaid...)), nil
	}
	return s
}

// changed points at a symbol or, for code outside any, at the first changed line. A low risk goes without saying.
func (n narrator) changed(c result.Change) phrase {
	var about []string
	if c.Change != result.Modified {
		about = append(about, kindWord(c.Change))
	}
	if c.Risk.Score >= result.MediumScore {
		about = append(about, string(c.Risk.Level)+" risk")
	}
	aside := func(first string) string { return strings.Join(append([]string{first}, about...), ", ") }
	cell := n.symbol(c.Symbol, c.Change)
	switch {
	case isFile(c.Symbol) && len(c.ChangedLines) > 0:
		return append(n.brief(c.Path, c.ChangedLines[0].Start), span{text: aside("top level"), style: asideStyle})
	case isFile(c.Symbol):
		return append(cell.shortened(), span{text: aside("file"), style: asideStyle})
	}
	// The file's name stands for the owner's, since a long cell would push the last column out of sight.
	cell[1].text, cell[1].brief = aside(cell[1].text), aside(path.Base(cell[1].text))
	return cell.briefly(c.Name)
}

func kindWord(kind result.ChangeKind) string {
	if kind == result.Signature {
		return "new signature"
	}
	return string(kind)
}

// empty is the cell of an answer with no results.
func (n narrator) empty(why answer.Why, notes *footnotes) phrase {
	switch {
	case why.Reason() == answer.Absent:
		return notes.cite(plain("none"), plain("Real absence in this repository; users outside it cannot be seen"))
	case why.Likely() == answer.LikelyNone:
		return forecast(plain("probably none"), notes)
	case why.Likely() == answer.LikelySome:
		return notes.cite(plain("probably some"), say("Not proof: %s", n.cause(why)))
	}
	return notes.cite(plain("unknown"), say("Not proof: %s", n.cause(why)))
}

func forecast(cell phrase, notes *footnotes) phrase {
	return notes.cite(cell, plain("A forecast from the code's paths, not proof"))
}

// users says who depends on a symbol: the routes that it serves, or else its callers.
func (n narrator) users(c result.Change, notes *footnotes) phrase {
	why, empty := c.Callers.Why()
	switch namesEntry := servesRoute(c) || empty && len(c.Serves) > 0; {
	case namesEntry && c.EntryPoints > 1:
		return append(code(c.Serves[0]), span{text: "and " + words.Count(c.EntryPoints-1, "more entry point"), style: asideStyle})
	case namesEntry:
		return code(c.Serves[0])
	case empty && why.Likely() == answer.LikelySome && citesItself(why, c.Symbol):
		return notes.cite(plain("probably some"), say("Not proof: %s", prose(why.Confidence())))
	case empty:
		return n.empty(why, notes)
	case c.Callers.Count() == 1 && c.OpenSites == 0:
		return n.ownName(c.Callers.Results()[0].Symbol)
	}
	noun := "user"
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
	case c.TestStatus == "":
		return plain("needs none")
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
