package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// sections lists the changes that a reviewer must see, then what is folded. Those with nothing to say are left out.
func (n narrator) sections(open, folded []result.Change) []section {
	r, scored, notes := n.review, n.scored(), &footnotes{numbers: map[string]int{}}
	total := max(r.Counts.Scored, len(scored))
	all := []section{n.changes("Look first at", open, len(open), notes)}
	broken := list(n, "", r.BrokenReferences, n.brokenRow)
	if broken.title = fmt.Sprintf("Broken references (%d)", r.BrokenSites()); r.BrokenReferences.Likely() == answer.LikelyNone {
		// The headline gave only the forecast.
		broken = n.explainedBy(section{title: "Broken references"}, r.BrokenReferences.Why)
	}
	for _, s := range []section{
		broken,
		list(n, "Findings", answer.Listed(r.Findings), n.findingRow),
		list(n, "Not analysed", answer.Listed(r.Unanalyzed), func(u result.Unanalyzed) phrase {
			return say("%s: %s", n.line(u.Path, u.Line), prose(u.Why))
		}),
		n.gapList("Test gaps", r.TestGaps),
		n.gapList("Likely test gaps, not proven", r.LikelyTestGaps),
		list(n, "Lost their last test", r.LostTests, func(lost result.LostTest) phrase {
			return say("%s: %s", n.symbol(lost.Symbol, ""), lostTest(lost))
		}),
		n.changes(fmt.Sprintf("Changes (%d)", total-len(open)), folded, total-len(open), notes),
		list(n, "Routes", answer.Listed(r.Routes), func(route result.RouteChange) phrase {
			at := Place{Path: route.Path, Line: route.Line, EndLine: route.Line, AtBase: route.Change == result.Removed}
			return say("%s %s, at %s", code(route.Route), plain(string(route.Change)), n.place(at))
		}),
		list(n, "Public API", r.PublicAPI, func(c result.APIChange) phrase {
			return n.changeRow(result.Change{Symbol: c.Symbol, Change: c.Change, PreviousID: c.PreviousID, Before: c.Before, After: c.After})
		}),
		list(n, "Other signatures", answer.Listed(slices.DeleteFunc(slices.Clone(scored), func(c result.Change) bool {
			return c.Public || c.Change != result.Signature
		})), n.changeRow),
		list(n, "Dependencies", r.Dependencies, n.dependencyRow),
		n.flows(),
		n.affectedTests(),
		n.gapList("Accepted gaps", r.AcceptedGaps),
		list(n, "Accepted findings", answer.Listed(r.AcceptedFindings), n.findingRow),
		list(n, "Other files, not scored", answer.Listed(r.UnscoredFiles()), n.file),
		n.unmeasured(),
		n.testCode(r.Changes.Results()[len(scored):], r.Changes.Count()-total),
	} {
		s.folded = true
		all = append(all, s)
	}
	return slices.DeleteFunc(all, func(s section) bool { return s.total <= 0 && s.note == nil })
}

// summary counts what a reader finds on unfolding.
func (n narrator) summary(openRows int) string {
	r, noun := n.review, "change"
	if openRows > 0 {
		noun = "more change"
	}
	counts := join(" · ", ifAny(r.Counts.Scored-openRows, noun, "%s"), ifAny(r.Flows.Count(), "entry point", "%s affected"),
		ifAny(len(r.AffectedTestFiles.Paths), "test file", "%s to run"))
	return cmp.Or(counts.String(), "Details")
}

func (n narrator) findingRow(f result.Finding) phrase {
	at := Place{Path: f.Path, Line: f.Line, EndLine: f.Line, AtBase: f.AtBase}
	row := say("%s: %s (%s)", n.place(at), technical(f.Message), code(string(f.Rule)))
	if f.Accepted != "" {
		return say("%s; accepted: %s", row, plain(f.Accepted))
	}
	return row
}

func list[T any](n narrator, title string, a answer.Answer[T], lead func(T) phrase) section {
	s := section{title: title, total: a.Count()}
	if a.Count() > 0 {
		s.title = fmt.Sprintf("%s (%s)", title, size(a))
	}
	for _, item := range a.Limit(n.maxRows).Results() {
		s.rows = append(s.rows, row{lead: lead(item)})
	}
	return s
}

func (n narrator) brokenRow(b result.Broken) phrase {
	row := say("%s %s", n.line(b.Path, firstOr(b.Sites, b.Line)), technical(b.Detail))
	if !isFile(b.Symbol) {
		row = say("%s, in %s", row, code(shortName(b.Symbol)))
	}
	if len(b.Sites) > 1 {
		row = say("%s; also at %s", row, n.lines(b.Path, b.Sites[1:]))
	}
	return row
}

func (n narrator) changeRow(c result.Change) phrase {
	return say("%s: %s", n.symbol(c.Symbol, c.Change), whatChanged(c.Change, c.PreviousID, c.Before, c.After))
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
	return say("%s %s in %s. Importers: %s", code(d.Name), versions, n.file(cmp.Or(d.Lock, d.Manifest)), importers)
}

// explainedBy gives an empty section its reason, if there was product code to ask about.
func (n narrator) explainedBy(s section, reason func() (answer.Why, bool)) section {
	if why, empty := reason(); empty && len(n.scored()) > 0 {
		s.note = sentences(n.none(why)).capitalized()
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
	return n.explainedBy(s, flows.Why)
}

// linkNote marks a relation that is not direct.
func linkNote(link answer.Link) phrase {
	if link == "" || link == answer.Direct {
		return nil
	}
	return say("(%s)", plain(string(link)))
}

// maxTests is how many tests are named.
const maxTests = 20

func (n narrator) affectedTests() section {
	tests := n.review.AffectedTests
	s := list(n, "Affected tests", tests, func(test answer.Result) phrase {
		return join(" ", n.symbol(test.Symbol, ""), linkNote(test.Link))
	}).first(maxTests)
	if incomplete := n.review.AffectedTestFiles.Incomplete; incomplete != "" && tests.Count() > 0 {
		s.note = say("Nearest first. Others may be affected too: %s.", prose(incomplete))
		if n.review.AffectedTestFiles.LikelyComplete {
			s.note = plain("Nearest first. The list of test files is probably complete, though that is not proven.")
		}
	}
	return n.explainedBy(s, tests.Why)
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
