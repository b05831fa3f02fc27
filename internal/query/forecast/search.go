package forecast

import (
	"container/heap"

	"github.com/zeroproof/zeroproof/internal/graph"
)

const (
	// maxCost is the cost past which a path tells no more than having none.
	maxCost = 7.0
	// witnessMargin is how much dearer than the best a test may be and still count as a witness.
	witnessMargin = 1.0
	maxWitnesses  = 40
	// The steps that a search may weigh: in all, in a plain search, and once it has a witness.
	budget, plainBudget, witnessBudget = 6000, 1500, 600
)

// search finds the cheapest paths from tests to one symbol, going backward.
type search struct {
	*Forecaster
	plain   bool
	nodes   []node
	queue   queue
	best    map[stage]float64
	left    int
	reached []int32
	// metDoubt says that some step was more than an unconditional call.
	metDoubt bool
}

// node is a path: a move, and the node that it leads to, or -1 at the start.
type node struct {
	move
	at   stage
	next int32
	cost float64
}

// job is a node to arrive at or, if expands is positive, to take the steps of that many tiers into Forecaster.tiers from.
// The weak tiers are slow to work out, so each waits until its cheapest possible step would be taken.
type job struct {
	cost    float64
	node    int32
	expands int
}

type queue []job

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q queue) Less(i, j int) bool {
	return q[i].cost < q[j].cost || q[i].cost == q[j].cost && q[i].node < q[j].node
}
func (q *queue) Push(j any) { *q = append(*q, j.(job)) }
func (q *queue) Pop() any   { *q = (*q)[:len(*q)-1]; return nil }

func (q *queue) add(j job) { heap.Push(q, j) }

func (q *queue) take() job {
	first := (*q)[0]
	heap.Pop(q)
	return first
}

func (f *Forecaster) search(start graph.Symbol, plain bool) *search {
	s := &search{Forecaster: f, plain: plain, best: map[stage]float64{{Symbol: start}: 0}, left: budget}
	if plain {
		s.left = plainBudget
	}
	s.nodes, s.queue = []node{{move: move{Step: graph.Step{From: start}}, at: stage{Symbol: start}, next: -1}}, queue{{}}
	for len(s.queue) > 0 && s.left > 0 && !s.hasEnough() {
		if j := s.queue.take(); j.expands > 0 {
			s.expand(j)
		} else {
			s.arrive(j.node)
		}
	}
	return s
}

func (s *search) hasEnough() bool {
	if len(s.reached) == 0 {
		return s.queue[0].cost > maxCost
	}
	return s.plain || len(s.reached) == maxWitnesses || s.queue[0].cost > s.nodes[s.reached[0]].cost+witnessMargin
}

func (s *search) arrive(i int32) {
	switch n := &s.nodes[i]; {
	case n.tier != tierUntraced && n.cost > s.best[n.at]:
	case n.tier == tierUntraced || s.g.IsTest(n.From):
		s.reached, s.left = append(s.reached, i), min(s.left, witnessBudget)
	default:
		s.queue.add(job{n.cost + s.tiers[0].floor, i, 1})
	}
}

func (s *search) expand(j job) {
	from, tier := s.nodes[j.node], s.tiers[j.expands-1].tier
	if j.expands < len(s.tiers) {
		s.queue.add(job{from.cost + s.tiers[j.expands].floor, j.node, j.expands + 1})
	}
	switch {
	case tier >= graph.TierDoubt && len(s.reached) > 0:
		// What only a doubt leads to is no further witness.
	case tier == tierUntraced:
		s.takeUntraced(j.node)
	default:
		for step := range s.g.Steps(from.From, tier, from.next < 0 || from.at.mustBeRead) {
			if s.left--; s.left < 0 {
				break
			}
			if inTest := s.g.IsTestCode(step.From); !inTest || !s.g.IsSkipped(step.From) {
				m := move{Step: step, to: from.at, tier: tier, inTest: inTest}
				m.kind = s.kindOf(m)
				s.take(j.node, m)
			}
		}
	}
}

func (s *search) takeUntraced(i int32) {
	to := s.nodes[i].From
	if i > 0 && s.g.IsTestCode(to) {
		s.take(i, move{to: s.nodes[i].at, tier: tierUntraced, kind: UnusedTestCode})
	}
	anyway := len(s.g.UntracedDoubts(to, false))
	for at, doubt := range s.g.UntracedDoubts(to, s.g.TestsSpawn()) {
		kind := byWeight(graph.Step{Weight: doubt.Weight}, PointedUntraced, RemoteUntraced, ExpectedUntraced)
		if kind == ExpectedUntraced && to.Decl == 0 {
			kind = LoadedByConvention
		} else if s.isHandler(to) {
			kind = Registration
		}
		s.take(i, move{to: s.nodes[i].at, tier: tierUntraced, kind: kind, needsProcess: at >= anyway})
	}
}

func (s *search) take(next int32, m move) {
	s.metDoubt = s.metDoubt || m.tier != graph.TierDirect || m.Guard != 0
	cost := s.nodes[next].cost
	s.signsOf(m, func(sign Sign, amount float64) { cost += s.weights[sign] * amount })
	at := s.origin(m)
	if m.tier != tierUntraced {
		if best, known := s.best[at]; known && best <= cost {
			return
		}
		s.best[at] = cost
	}
	s.nodes = append(s.nodes, node{m, at, next, cost})
	s.queue.add(job{cost: cost, node: int32(len(s.nodes) - 1)})
}

// path lists the moves from a node to the start.
func (s *search) path(i int32) (moves []move) {
	for ; s.nodes[i].next >= 0; i = s.nodes[i].next {
		moves = append(moves, s.nodes[i].move)
	}
	return moves
}

// isOnlyLong reports whether the search found only a chain of calls that nothing but its length tells against.
func (s *search) isOnlyLong() bool { return !s.metDoubt && len(s.queue)+len(s.reached) > 0 }

// isCut reports whether the budget ran out before a test was found.
func (s *search) isCut() bool { return len(s.reached) == 0 && s.left <= 0 && len(s.queue) > 0 }
