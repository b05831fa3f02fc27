package report

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// riskiest is the number of symbols in the table that is not folded.
const riskiest = 10

// sections lists what a reviewer must see, then what is folded. Those with nothing to say are left out.
func (n narrator) sections() []section {
	r, scored := n.review, n.scored()
	top, total := min(riskiest, len(scored)), max(r.Counts.Scored, len(scored))
	all := []section{
		list(n, "Broken references", r.BrokenReferences, n.brokenRow),
		list(n, "Suspect references, not proven", answer.Listed(r.FindingsOf(result.SuspectReference)), n.findingRow),
		n.table("Riskiest changes", scored[:top], top),
		list(n, "Test gaps", r.TestGaps, n.gapRow),
		list(n, "Likely test gaps, not proven", r.LikelyTestGaps, n.gapRow),
		list(n, "Lost their last test", r.LostTests, func(lost result.LostTest) phrase {
			return say("%s: %s", n.symbol(lost.Symbol, ""), lostTest(lost))
		}),
		list(n, "Not analysed", answer.Listed(r.Unanalyzed), func(u result.Unanalyzed) phrase {
			return say("%s: %s", n.line(u.Path, u.Line), prose(u.Why))
		}),
	}
	for _, s := range []section{
		n.table(fmt.Sprintf("Other changes (%d)", total-top), scored[top:], total-top),
		list(n, "Public API", r.PublicAPI, func(c result.APIChange) phrase {
			return n.changeRow(result.Change{Symbol: c.Symbol, Change: c.Change, PreviousID: c.PreviousID, Before: c.Before, After: c.After})
		}),
		list(n, "Other signatures", answer.Listed(slices.DeleteFunc(slices.Clone(scored), func(c result.Change) bool {
			return c.Public || !hasLongSignature(c)
		})), n.changeRow),
		list(n, "Unused code", answer.Listed(r.FindingsOf(result.UnusedCode)), n.findingRow),
		list(n, "Dependencies", r.Dependencies, n.dependencyRow),
		n.flows(),
		n.affectedTests(),
		list(n, "Accepted gaps", r.AcceptedGaps, n.gapRow),
		list(n, "Other files, not scored", answer.Listed(r.OtherFiles), n.file),
		n.unmeasured(),
		n.testCode(r.Changes.Results()[len(scored):], r.Changes.Count()-total),
	} {
		s.folded = true
		all = append(all, s)
	}
	return slices.DeleteFunc(all, func(s section) bool { return s.total <= 0 && s.note == nil })
}

func list[T any](n narrator, title string, a answer.Answer[T], row func(T) phrase) section {
	s := section{title: title, total: a.Count()}
	if a.Count() > 0 {
		s.title = fmt.Sprintf("%s (%s)", title, size(a))
	}
	for _, item := range a.Limit(n.maxRows).Results() {
		s.rows = append(s.rows, []phrase{row(item)})
	}
	return s
}

func (n narrator) table(title string, changes []result.Change, total int) section {
	s := section{title: title, total: total, columns: []string{"Risk", "Symbol", "Why", "Callers", "Tests"}}
	for _, c := range answer.Listed(changes).Limit(n.maxRows).Results() {
		s.rows = append(s.rows, []phrase{rating(c.Risk), n.changed(c), grounds(c, 2), n.callers(c), n.tests(c)})
	}
	return s
}

// changed points at a symbol or, for code outside any, at the first changed line.
func (n narrator) changed(c result.Change) phrase {
	if isFile(c.Symbol) && len(c.ChangedLines) > 0 {
		place := n.line(c.Path, c.ChangedLines[0].Start)
		return append(place.briefly(path.Base(place[0].text)), span{text: "top-level code", brief: "top level of " + c.Path, style: asideStyle})
	}
	cell := n.symbol(c.Symbol, c.Change)
	// A long name would push the last column out of sight, so its owner moves down beside the place.
	const widest = 28
	if owner, found := strings.CutSuffix(cell[0].text, "."+c.Name); found && len(cell) > 1 && len(cell[0].text) > widest {
		cell[0].brief, cell[1].brief = c.Name, "in "+owner+", "+cell[1].text
	}
	return cell
}

func (n narrator) brokenRow(b result.Broken) phrase {
	row := n.brokenReference(b)
	if !isFile(b.Symbol) {
		row = say("%s, in %s", row, code(shortName(b.Symbol)))
	}
	if len(b.Sites) > 1 {
		row = say("%s; also at %s", row, n.lines(b.Path, b.Sites[1:]))
	}
	return row
}

func (n narrator) findingRow(f result.Finding) phrase {
	return say("%s: %s", n.line(f.Path, f.Line), prose(f.Message))
}

func (n narrator) changeRow(c result.Change) phrase {
	return say("%s: %s", n.symbol(c.Symbol, c.Change), whatChanged(c.Change, c.PreviousID, c.Before, c.After))
}

func (n narrator) gapRow(g result.Gap) phrase {
	return say("%s: %s", n.symbol(g.Symbol, g.Change), n.gap(g))
}

func (n narrator) dependencyRow(d result.Dependency) phrase {
	versions := say("%s → %s", code(d.Before), code(d.After))
	switch {
	case d.Before == "":
		versions = say("added at %s", code(d.After))
	case d.After == "":
		versions = plain("dropped")
	}
	importers := some(d.Importers.Results(), 5, d.Importers.Count(), func(r answer.Result) phrase {
		return n.line(r.Path, firstOr(r.Sites, 0))
	})
	if why, empty := d.Importers.Why(); empty {
		importers = n.none(why)
	}
	return say("%s %s in %s. Importers: %s", code(d.Name), versions, n.file(d.Manifest), importers)
}

// explained gives an empty section its reason, if there was product code to ask about.
func (n narrator) explained(s section, a answer.Answer[answer.Result]) section {
	if why, empty := a.Why(); empty && len(n.scored()) > 0 {
		s.note = n.none(why)
	}
	return s
}

func (n narrator) flows() section {
	flows := n.review.Flows
	s := list(n, "Entry points that reach the change", flows, func(flow answer.Result) phrase {
		entry := n.name(flow.Symbol)
		if flow.Entry != "" {
			entry[0].text = flow.Entry
		}
		return join(": ", entry, join(" ", route(shortRoute(flow.Via)), linkNote(flow.Link)))
	})
	s.diagram = mermaid(flows.Results())
	return n.explained(s, flows)
}

// linkNote marks a relation that is not direct.
func linkNote(link answer.Link) phrase {
	if link == "" || link == answer.Direct {
		return nil
	}
	return say("(%s)", plain(string(link)))
}

func (n narrator) affectedTests() section {
	tests := n.review.AffectedTests
	s := list(n, "Affected tests", tests, func(test answer.Result) phrase {
		return join(" ", n.symbol(test.Symbol, ""), linkNote(test.Link))
	}).first(2 * riskiest)
	if incomplete := n.review.AffectedTestFiles.Incomplete; incomplete != "" && tests.Count() > 0 {
		s.note = say("Nearest first. Others may be affected too: %s", prose(incomplete))
		if n.review.AffectedTestFiles.LikelyComplete {
			s.note = plain("Nearest first. The list of test files is probably complete, though that is not proven.")
		}
	}
	return n.explained(s, tests)
}

func (n narrator) unmeasured() section {
	if n.review.Coverage == nil {
		return section{}
	}
	return list(n, "Changed files that no coverage report holds", answer.Listed(n.review.Coverage.MissingFiles), n.file)
}

func (n narrator) testCode(changes []result.Change, total int) section {
	s := list(n, "", answer.Listed(changes), n.changeRow)
	s.title, s.total = fmt.Sprintf("Test and generated code, not scored (%d)", total), total
	return s
}
