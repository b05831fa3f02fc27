package query

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/graph"
)

// Selection returns the test files to run for the symbols, and why others may be affected too.
// Where it cannot prove that TestFiles has them all, it forecasts which are needed: then the reason is likely none.
func (r *Reach) Selection() (files []string, why answer.Why) {
	why, isIncomplete := r.Incomplete()
	if !isIncomplete || r.cutAt > 0 {
		return r.TestFiles(), why
	}
	g, spawns := r.e.g, r.e.g.TestsSpawn()
	reached, open := g.Select(r.starts, func(s graph.Symbol) []graph.Doubt {
		if g.IsStray(s) && (s.Decl != 0 || len(g.Symbols(int(s.File))) > 0 || slices.Contains(r.starts, s)) {
			return []graph.Doubt{r.testCodeDoubt(s, "no known test uses %s, so a runner may find it in another way")}
		}
		return r.untraced(s, spawns)
	})
	if open != nil {
		if on := reached[len(reached)-1]; len(reached) > 1 {
			*open = r.through(on, *open)
		}
		return r.TestFiles(), r.e.Explain([]graph.Doubt{*open}, "")
	}
	listed := map[int32]bool{}
	for _, s := range reached {
		if !listed[s.File] && g.IsTestCode(s) && g.HoldsTests(s.File) {
			listed[s.File], files = true, append(files, g.Path(s))
		}
	}
	const text = "the list is a forecast: it leaves out tests that only load the changed code, or that only a remote doubt leads to"
	return files, r.e.fresh(answer.Because(why.Reason(), text).Leaning(answer.LikelyNone))
}
