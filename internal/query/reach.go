package query

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"sync"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/graph"
)

// Reach is one backward walk from some symbols, read in several ways.
type Reach struct {
	e    *Engine
	walk *graph.Walk
	// from are the symbols that were asked about, and starts all that they stand for.
	from, starts []graph.Symbol
	// cutAt is the number of visits after which Tests stopped, or 0.
	cutAt int
	// Edited may give the lines that matter in some of the starts.
	Edited map[graph.Symbol][]int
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
	return &Reach{e: e, walk: e.g.Walk(from...), from: symbols, starts: from}
}

// ReachExactly starts a walk in which a file or a type stands only for its own code.
func (e *Engine) ReachExactly(symbols []graph.Symbol) *Reach {
	return &Reach{e: e, walk: e.g.Walk(symbols...), from: symbols, starts: symbols}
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
	return r.e.pathResult(r.walk.Path(v), v.Tier, r.walk.Line(v))
}

// pathResult describes the first symbol of a path. Without a line, its site is its name.
func (e *Engine) pathResult(path []graph.Symbol, tier graph.Tier, line int) answer.Result {
	result := answer.Result{Symbol: e.g.Describe(path[0]), Link: answer.Inferred, Distance: len(path) - 1, Via: make([]string, len(path))}
	switch tier {
	case graph.TierDirect:
		result.Link = answer.Direct
	case graph.TierDispatch:
		result.Link = answer.Dispatch
	default:
	}
	for i, s := range path {
		result.Via[i] = e.g.ID(s)
	}
	result.Sites = []int{cmp.Or(line, int(e.g.Decl(path[0]).Line))}
	return result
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
			doubts[i] = r.through(v.Symbol, doubts[i])
		}
	}
	return doubts
}

// through words a doubt about a symbol on the way to those that were asked about.
func (r *Reach) through(s graph.Symbol, d graph.Doubt) graph.Doubt {
	name := r.e.g.QualifiedName(s)
	if name == "default" { // Such an export is known by its file.
		name = path.Base(r.e.g.Path(s))
	}
	name = answer.Clip(name, shownLength)
	d.Text = fmt.Sprintf("through %s: %s", name, d.Text)
	if d.Evidence.Note != "" {
		d.Evidence.Note = fmt.Sprintf("about %s: %s", name, d.Evidence.Note)
	}
	return d
}

// Flows lists the entry points with a path of calls to the symbols.
func (r *Reach) Flows(limit int) Results {
	return r.entries(limit, "entry point", func(graph.Entry) bool { return true })
}

func (r *Reach) entries(limit int, what string, wanted func(graph.Entry) bool) Results {
	g := r.e.g
	reached := sync.OnceValue(r.reachedByCalls)
	entriesOf := func(s graph.Symbol) []graph.Entry {
		entries := g.EntriesOf(s)
		if isWhole := len(entries) > 1 && r.Edited[s] == nil && slices.Contains(r.starts, s); !isWhole {
			entries = r.e.EntriesThrough(s, func(callee graph.Symbol) bool { return reached()[callee] }, r.Edited[s])
		}
		return slices.DeleteFunc(slices.Clone(entries), func(entry graph.Entry) bool {
			return !wanted(entry) || g.IsTestCode(entry.DeclaredAt)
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
		var doubts, remote []graph.Doubt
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
			if len(doubts) > 0 && (AllRemote(doubts) || r.walk.IsRemote(v)) {
				for _, d := range doubts {
					d.Weight = graph.Remote
					remote = append(remote, d)
				}
				doubts = nil
			}
			return len(doubts) == 0
		})
		return r.e.ExplainOrDismiss(append(doubts, remote...), "no "+what+" of a known kind has a path to it in this repository")
	}).Counted(count)
}

func (r *Reach) reachedByCalls() map[graph.Symbol]bool {
	reached := map[graph.Symbol]bool{}
	r.each(graph.TierGuess, func(v graph.Visit) bool {
		reached[v.Symbol] = true
		return true
	})
	return reached
}

// Dependents lists what depends on the symbols within depth steps, or any number if it is 0, nearest first.
func (r *Reach) Dependents(depth, limit int) Results {
	var visits []graph.Visit
	r.each(graph.TierImplicit, func(v graph.Visit) bool {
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
		return r.e.Forecast(doubts, r.e.outside("nothing in this repository depends on it", r.from...))
	}).Counted(len(visits))
}
