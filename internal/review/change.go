package review

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/query"
	"github.com/zeroproof/zeroproof/internal/review/broken"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/review/risk"
)

const maxHeader = 300

// change is a changed symbol with what has been found out about it.
type change struct {
	*diff.Change
	out    result.Change
	edit   risk.Edit
	breaks []broken.Fault
	// hasTests is set once out.Tests is filled in. Only the changes that are listed or explained need it.
	hasTests bool
	// likely says whether a test is expected to run it.
	likely answer.Likely
}

func (a *analysis) newChange(found *diff.Change) *change {
	latest := found.Latest()
	c := &change{Change: found, out: result.Change{
		Symbol: describe(latest), Change: found.Kind, Role: a.roleOf(found), Risk: result.Risk{Level: result.Low},
	}}
	c.out.Public = c.out.Scored() && (isPublic(found.Base) || isPublic(found.Head))
	if found.Head != nil {
		c.out.ChangedLines = found.Head.ChangedLines()
	}
	if found.Relocated() {
		c.out.PreviousID = describe(found.Base).ID
	}
	if found.Kind == result.Signature {
		c.out.Before, c.out.After = answer.Clip(found.Base.Header(), maxHeader), answer.Clip(found.Head.Header(), maxHeader)
	}
	return c
}

func describe(s *diff.Symbol) answer.Symbol { return s.Side.Graph.Describe(s.Ref) }

func isPublic(s *diff.Symbol) bool {
	return s != nil && !s.IsFile() && s.Side.Graph.IsPublic(s.Ref)
}

func (a *analysis) roleOf(c *diff.Change) result.Role {
	switch latest := c.Latest(); {
	case latest.Side.Graph.IsTestCode(latest.Ref) && !servesProduct(latest):
		return result.TestCode
	case a.isGenerated(latest.Side):
		return result.Generated
	}
	return result.Product
}

// servesProduct reports whether the product runs what is written like a test: def test_variant() in an ab_test.py that it imports.
func servesProduct(s *diff.Symbol) bool {
	g := s.Side.Graph
	if !g.IsShipped(s.Ref.File) {
		return false
	}
	return s.IsFile() || slices.ContainsFunc(g.Uses(s.Ref), func(use graph.Use) bool { return !g.IsTestCode(use.From) })
}

func (c *change) isFunction() bool { return c.Latest().Decl.Kind.IsFunction() }

// scored returns the changes to product code.
func (a *analysis) scored() []*change {
	var scored []*change
	for _, c := range a.changes {
		if c.out.Scored() {
			scored = append(scored, c)
		}
	}
	return scored
}

func (a *analysis) findCallers(c *change) {
	switch {
	case c.Head == nil:
		c.out.Callers = answer.Of(a.remainingUsers(c), func() answer.Why { return a.whyUnbroken([]*change{c}) })
	case c.Head.IsFile():
		c.out.Callers = a.ask.Importers(c.Head.Ref)
	case c.isFunction():
		c.out.Callers, c.out.OpenSites = a.ask.Callers(c.Head.Ref)
	default:
		c.out.Callers = a.ask.Users(c.Head.Ref)
	}
}

func (a *analysis) findTests(c *change, limit int) {
	if c.Head != nil && !c.hasTests {
		c.out.Tests, c.hasTests = a.reachOf(c).FirstTests(limit), true
	}
}

func (a *analysis) reachOf(c *change) *query.Reach {
	// Testing a file's functions does not test its top level, though it does test the imports that they use.
	if c.Head.IsFile() && c.TouchesStatements() {
		return a.ask.ReachExactly([]graph.Symbol{c.Head.Ref})
	}
	return a.ask.Reach([]graph.Symbol{c.Head.Ref})
}

func (a *analysis) listChanges() []result.Change {
	counts := &a.out.Counts
	listed := make([]result.Change, len(a.changes))
	for i, c := range a.changes {
		listed[i] = c.out
		switch c.out.Role {
		case result.TestCode:
			counts.TestCode++
		case result.Generated:
			counts.Generated++
		case result.Product: // The level needed their count sooner.
		}
		if c.out.TestStatus != "" && c.isFunction() {
			if counts.TestStatus == nil {
				counts.TestStatus = map[result.TestStatus]int{}
			}
			counts.TestStatus[c.out.TestStatus]++
		}
	}
	return listed
}

// publicAPI lists what appeared, went or changed shape. The members of a type that came or went go without saying.
func (a *analysis) publicAPI() []result.APIChange {
	var api []result.APIChange
	for _, c := range a.changes {
		if !c.out.Public {
			continue
		}
		kind, parent := c.Kind, c.Latest().Parent
		switch was, is := isPublic(c.Base), isPublic(c.Head); {
		case was != is && !parent.IsFile() && isPublic(parent) != isPublic(parent.Partner):
			continue
		case !was:
			kind = result.Added
		case !is:
			kind = result.Removed
		case kind == result.Signature || kind == result.Renamed:
		case c.Relocated() && c.Base.Name != c.Head.Name:
			kind = result.Renamed
		case c.Relocated() && parent.IsFile() && a.base.Container(c.Base.Ref) != a.head.Container(c.Head.Ref):
			kind = result.Moved
		default:
			continue
		}
		api = append(api, result.APIChange{Symbol: c.out.Symbol, Change: kind, PreviousID: c.out.PreviousID, Before: c.out.Before, After: c.out.After})
	}
	return api
}
