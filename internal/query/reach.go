package query

import (
	"fmt"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/graph"
)

// Reach is one backward walk from some symbols, read in several ways.
type Reach struct {
	e    *Engine
	walk *graph.Walk
	from []graph.Symbol
}

// Reach starts a walk. A file stands for itself and all in it, a type for itself and its members.
func (e *Engine) Reach(symbols []graph.Symbol) *Reach {
	from := slices.Clone(symbols)
	for _, s := range symbols {
		if s.Decl == 0 {
			from = append(from, e.g.Symbols(int(s.File))...)
		} else if e.g.Decl(s).Kind.HasMembers() {
			from = append(from, e.g.Members(s)...)
		}
	}
	return &Reach{e: e, walk: e.g.Walk(from...), from: symbols}
}

// ReachExactly starts a walk in which a file or a type stands only for its own code.
func (e *Engine) ReachExactly(symbols []graph.Symbol) *Reach {
	return &Reach{e: e, walk: e.g.Walk(symbols...), from: symbols}
}

// each yields the visits up to a tier, until yield returns false.
func (r *Reach) each(upTo graph.Tier, yield func(graph.Visit) bool) {
	for i := 0; ; i++ {
		if v, ok := r.walk.At(i, upTo); !ok || !yield(v) {
			return
		}
	}
}

func (r *Reach) result(v graph.Visit) answer.Result {
	g, path := r.e.g, r.walk.Path(v)
	result := answer.Result{Symbol: g.Describe(v.Symbol), Link: answer.Inferred, Distance: v.Distance, Via: make([]string, len(path))}
	switch v.Tier {
	case graph.TierDirect:
		result.Link = answer.Direct
	case graph.TierDispatch:
		result.Link = answer.Dispatch
	default:
	}
	for i, s := range path {
		result.Via[i] = g.ID(s)
	}
	result.Sites = []int{r.walk.Line(v)}
	return result
}

// Tests lists the tests that reach s, best first. It stops early once it has passed the limit.
func (e *Engine) Tests(s graph.Symbol, limit int) Results {
	return e.Reach([]graph.Symbol{s}).FirstTests(limit)
}

// FirstTests is Tests without the full count: it stops once it has passed the limit.
func (r *Reach) FirstTests(limit int) Results { return r.tests(limit, false) }

// TestStatus words the answer of Tests.
func TestStatus(tests Results) string {
	switch results := tests.Results(); {
	case tests.IsAbsent():
		return "gap"
	case len(results) == 0:
		return "unknown"
	case results[0].Link != answer.Direct:
		return "possible"
	case results[0].Distance > 1:
		return "indirect"
	}
	return "direct"
}

// Tests lists all the tests that reach the symbols, or are among them: direct paths first, then the nearest.
func (r *Reach) Tests(limit int) Results { return r.tests(limit, true) }

func (r *Reach) tests(limit int, countAll bool) Results {
	var results []answer.Result
	count, stopped := 0, false
	r.each(graph.TierReference, func(v graph.Visit) bool {
		if !r.e.g.IsTest(v.Symbol) {
			return true
		}
		if limit == 0 || count < limit {
			results = append(results, r.result(v))
		} else if !countAll {
			stopped = true
			return false
		}
		count++
		return true
	})
	found := answer.Of(results, r.whyUntested).Counted(count)
	if stopped {
		return found.AtLeast()
	}
	return found
}

// TestFiles lists the files of Tests, in its order.
func (r *Reach) TestFiles() []string {
	var files []string
	seen := map[int32]bool{}
	r.each(graph.TierReference, func(v graph.Visit) bool {
		if !seen[v.Symbol.File] && r.e.g.IsTest(v.Symbol) {
			seen[v.Symbol.File], files = true, append(files, r.e.g.Path(v.Symbol))
		}
		return true
	})
	return files
}

func (r *Reach) whyUntested() answer.Why {
	return r.e.Explain(r.testDoubts(false), "no test in this repository reaches it, by any call, reference or initialiser")
}

// Incomplete says why tests beyond those listed may reach the symbols, if any may.
func (r *Reach) Incomplete() (answer.Why, bool) {
	why := r.e.Explain(r.testDoubts(true), "no other test reaches the change")
	return why, why.Reason() != answer.Absent
}

// testDoubts finds a test that only open sites lead to, or else a use that cannot be traced at all.
func (r *Reach) testDoubts(anyWillDo bool) []graph.Doubt {
	g := r.e.g
	var doubts []graph.Doubt
	var helper *graph.Visit
	r.each(graph.TierDoubt, func(v graph.Visit) bool {
		if v.Tier == graph.TierDoubt && g.IsTest(v.Symbol) {
			doubts = r.doubtOn(v)
		} else if helper == nil && v.Distance > 0 && g.IsTestCode(v.Symbol) {
			helper = &v
		}
		return doubts == nil
	})
	spawns := g.TestsSpawn()
	r.each(graph.TierDoubt, func(v graph.Visit) bool {
		if doubts != nil && (anyWillDo || v.Distance > 0) {
			return false
		}
		if !g.IsTest(v.Symbol) {
			doubts = append(doubts, r.about(v, g.UntracedDoubts(v.Symbol, spawns))...)
		}
		return true
	})
	if doubts == nil && helper != nil && !anyWillDo {
		described := g.Describe(helper.Symbol)
		doubts = append(doubts, graph.Doubt{
			Reason: answer.PossibleUse, Text: fmt.Sprintf("test code (%s) may reach it, though no test was found that runs that code", described.Name),
			Evidence: answer.Evidence{Path: described.Path, Line: described.Line, Note: "test code"},
		})
	}
	return doubts
}

func (r *Reach) doubtOn(v graph.Visit) []graph.Doubt {
	doubt, on, found := r.walk.DoubtOn(v)
	if !found {
		return nil
	}
	return r.about(on, []graph.Doubt{doubt})
}

// about says whom the doubts concern, if not the symbols that were asked about.
func (r *Reach) about(v graph.Visit, doubts []graph.Doubt) []graph.Doubt {
	for i := range doubts {
		if v.Distance > 0 || len(r.from) > 1 {
			doubts[i].Text = fmt.Sprintf("through %s: %s", answer.Clip(r.e.g.QualifiedName(v.Symbol), shownLength), doubts[i].Text)
		}
	}
	return doubts
}

// Flows lists the entry points with a path of calls to the symbols.
func (r *Reach) Flows(limit int) Results {
	return r.entries(limit, "entry point", func(graph.Entry) bool { return true })
}

func (r *Reach) entries(limit int, what string, wanted func(graph.Entry) bool) Results {
	g := r.e.g
	entriesOf := func(s graph.Symbol) []graph.Entry {
		return slices.DeleteFunc(slices.Clone(g.EntriesOf(s)), func(entry graph.Entry) bool {
			return !wanted(entry) || g.IsTestCode(entry.DeclaredAt())
		})
	}
	var results []answer.Result
	count := 0
	r.each(graph.TierGuess, func(v graph.Visit) bool {
		for _, entry := range entriesOf(v.Symbol) {
			if count++; limit == 0 || count <= limit {
				results = append(results, r.result(v))
				results[len(results)-1].Entry = entry.Label()
			}
		}
		return true
	})
	return answer.Of(results, func() answer.Why {
		var doubts []graph.Doubt
		r.each(graph.TierDoubt, func(v graph.Visit) bool {
			if entries := entriesOf(v.Symbol); len(entries) > 0 {
				if doubts = r.doubtOn(v); doubts == nil {
					doubts = []graph.Doubt{{
						Reason: answer.PossibleUse, Text: fmt.Sprintf("%s may reach it, through a function value or an initialiser", entries[0].Label()),
						Evidence: answer.Evidence{Path: g.Path(v.Symbol), Line: r.walk.Line(v), Note: "no path of calls"},
					}}
				}
			} else if !g.IsTestCode(v.Symbol) {
				doubts = r.about(v, slices.DeleteFunc(g.UntracedDoubts(v.Symbol, false), func(d graph.Doubt) bool { return d.IsEntry }))
			}
			return len(doubts) == 0
		})
		return r.e.Explain(doubts, "no "+what+" of a known kind has a path to it in this repository")
	}).Counted(count)
}

// Dependents lists what depends on the symbols within depth steps, or any number if it is 0, nearest first.
func (r *Reach) Dependents(depth, limit int) Results {
	var visits []graph.Visit
	r.each(graph.TierReference, func(v graph.Visit) bool {
		if v.Distance > 0 && (depth == 0 || v.Distance <= depth) {
			visits = append(visits, v)
		}
		return true
	})
	slices.SortStableFunc(visits, func(a, b graph.Visit) int { return a.Distance - b.Distance })
	var results []answer.Result
	for _, v := range visits {
		if limit == 0 || len(results) < limit {
			results = append(results, r.result(v))
		}
	}
	return answer.Of(results, func() answer.Why {
		var doubts []graph.Doubt
		r.each(graph.TierDirect, func(v graph.Visit) bool {
			doubts = append(doubts, r.e.g.Doubts(v.Symbol)...)
			for _, use := range r.e.g.Uses(v.Symbol) {
				if use.From.File != v.Symbol.File || !slices.Contains(r.from, fileOf(use.From)) && use.From != v.Symbol {
					doubts = append(doubts, r.e.referenceDoubt(use))
				}
			}
			return true
		})
		return r.e.Explain(doubts, r.e.outside("nothing in this repository depends on it", r.from...))
	}).Counted(len(visits))
}
