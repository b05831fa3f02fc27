package query

import (
	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/graph"
)

// Tests lists the tests that reach s, best first. With a limit it stops early, as FirstTests does.
func (e *Engine) Tests(s graph.Symbol, limit int) Results {
	return e.Reach([]graph.Symbol{s}).FirstTests(limit)
}

// FirstTests is Tests without the full count. With a limit, it stops once it has passed it or,
// where the symbols reach far, once it has the tests of the surest kind that there is.
func (r *Reach) FirstTests(limit int) Results { return r.tests(limit, false) }

// TestStatus words the answer of Tests.
func TestStatus(tests Results) string {
	switch results := tests.Results(); {
	case tests.IsAbsent():
		return "gap"
	case len(results) == 0:
		return "unknown"
	default:
		return statusBy(results[0])
	}
}

func statusBy(test answer.Result) string {
	switch {
	case test.Link != answer.Direct:
		return "possible"
	case test.Distance > 1:
		return "indirect"
	}
	return "direct"
}

// wideReach is the number of symbols past which a change touches most of a repository.
// Tracing each further test then costs more than it tells.
const wideReach = 4000

// Tests lists the tests that reach the symbols, or are among them: direct paths first, then the nearest.
// With a limit, the count of a very wide reach is a lower bound.
func (r *Reach) Tests(limit int) Results { return r.tests(limit, true) }

func (r *Reach) tests(limit int, countAll bool) Results {
	results, count := r.findTests(limit, countAll)
	expected := r.forecast()
	found := answer.Of(r.witnessFirst(results, expected.Witnesses), r.whyUntested).Counted(count.tests)
	// A direct path says more than a forecast that agrees with it.
	if isProven := len(results) > 0 && results[0].Link == answer.Direct; !isProven || expected.Likely == answer.LikelyNone {
		found = found.Leaning(expected.Likely)
	}
	if count.stoppedAt == 0 {
		return found
	}
	if countAll {
		r.cutAt = count.stoppedAt
	}
	return found.AtLeast()
}

// farReach is the number of symbols past which weaker links are costly to follow to their end.
const farReach = 100

type tally struct{ tests, stoppedAt int }

func (r *Reach) findTests(limit int, countAll bool) (results []answer.Result, count tally) {
	visited, surest := 0, graph.TierImplicit
	r.each(graph.TierImplicit, func(v graph.Visit) bool {
		if visited++; !countAll && limit > 0 && v.Tier > surest && visited > farReach {
			count.stoppedAt = visited
			return false
		}
		if !r.e.g.IsTest(v.Symbol) {
			return true
		}
		surest = min(surest, v.Tier)
		if limit == 0 || count.tests < limit {
			results = append(results, r.result(v))
		} else if !countAll || visited > wideReach && r.e.g.AllLoadByImport(r.from) {
			count.stoppedAt = visited
			return false
		}
		count.tests++
		return true
	})
	return results, count
}

// TestFiles lists the files that hold tests and any of the test code that was reached, surest first.
// Where Tests stopped short, it goes on with every test file that loads the code reached so far, since no other can run it.
func (r *Reach) TestFiles() []string {
	g := r.e.g
	var files []string
	var reached []int32
	listed, visited := map[int32]bool{}, 0
	list := func(file int32) {
		if !listed[file] && g.HoldsTests(file) {
			files = append(files, g.Tree().Files[file].Path)
		}
		listed[file] = true
	}
	r.each(graph.TierImplicit, func(v graph.Visit) bool {
		if reached = append(reached, v.Symbol.File); !listed[v.Symbol.File] && g.IsTestCode(v.Symbol) {
			list(v.Symbol.File)
		}
		visited++
		return visited != r.cutAt
	})
	if r.cutAt > 0 {
		for _, file := range g.TestFilesLoading(reached) {
			list(file)
		}
	}
	return files
}

func (r *Reach) whyUntested() answer.Why {
	return r.e.Explain(r.testDoubts(false), "no test in this repository reaches it, by any call, reference or initialiser")
}

// Incomplete says why tests beyond those listed may reach the symbols, if any may.
func (r *Reach) Incomplete() (answer.Why, bool) {
	if r.cutAt > 0 {
		const text = "the change reaches much of the repository, so the farther tests were found by their imports; --limit 0 traces each"
		return r.e.fresh(answer.Because(answer.Unverified, text)), true
	}
	// The doubts along the surer steps are at hand, where the walk through open sites is long.
	var doubts []graph.Doubt
	r.each(graph.TierImplicit, func(v graph.Visit) bool {
		doubts = r.about(v, r.untraced(v.Symbol, r.e.g.TestsSpawn()))
		return len(doubts) == 0
	})
	if len(doubts) == 0 {
		doubts = r.testDoubts(true)
	}
	why := r.e.Explain(doubts, "no other test reaches the change")
	return why, why.Reason() != answer.Absent
}

// Served lists the tests that the walk reaches, the skipped ones included.
func (r *Reach) Served() (tests []graph.Symbol) {
	r.each(graph.TierImplicit, func(v graph.Visit) bool {
		if r.e.g.IsTest(v.Symbol) || r.e.g.IsDeclaredTest(v.Symbol) {
			tests = append(tests, v.Symbol)
		}
		return true
	})
	return tests
}
