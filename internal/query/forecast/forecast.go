package forecast

import (
	"cmp"
	"math"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// The chances at which a forecast leans either way. Between them it says nothing.
const (
	SomeFrom = 0.70
	NoneUpTo = 0.29
)

// Lean turns a chance into a forecast.
func Lean(chance float64) answer.Likely {
	switch {
	case chance >= SomeFrom:
		return answer.LikelySome
	case chance <= NoneUpTo:
		return answer.LikelyNone
	}
	return ""
}

// Forecaster makes the forecasts for one graph. None depends on those made before it.
type Forecaster struct {
	g       *graph.Graph
	weights Reading
	// tiers are in the order of their cheapest kind of step.
	tiers  []tierFloor
	costs  map[graph.Symbol]float64
	users  map[graph.Symbol]int
	shares map[*lang.Family]float64
	words  map[string][]string
	// These serve the signs in names.go.
	strangeNames map[fileName]bool
	namesByLine  map[int32]map[uint32][]facts.NameID
}

type tierFloor struct {
	tier  graph.Tier
	floor float64
}

// New does no work yet.
func New(g *graph.Graph, weights Reading) *Forecaster {
	f := &Forecaster{g: g, weights: weights, costs: map[graph.Symbol]float64{}, users: map[graph.Symbol]int{}}
	f.shares, f.words = map[*lang.Family]float64{}, map[string][]string{}
	f.strangeNames, f.namesByLine = map[fileName]bool{}, map[int32]map[uint32][]facts.NameID{}
	for tier, signs := range kinds {
		cheapest := slices.MinFunc(signs, func(a, b Sign) int { return cmp.Compare(weights[a], weights[b]) })
		f.tiers = append(f.tiers, tierFloor{graph.Tier(tier), weights[cheapest]})
	}
	slices.SortStableFunc(f.tiers, func(a, b tierFloor) int { return cmp.Compare(a.floor, b.floor) })
	return f
}

// Forecast is what is expected of the tests of one function.
type Forecast struct {
	Likely answer.Likely
	Seen   Reading
	// Witnesses are the tests that are likeliest to run it, best first.
	Witnesses []Witness
}

// Of forecasts whether a test runs a function.
func (f *Forecaster) Of(function graph.Symbol) Forecast {
	s := f.search(function, false)
	made := Forecast{Witnesses: s.witnesses(function)}
	s.readCheapest(&made.Seen)
	f.readFunction(function, &made.Seen)
	if made.Likely = Lean(f.weights.Chance(&made.Seen)); made.Likely == answer.LikelyNone && s.isOnlyLong() {
		made.Likely = ""
	}
	return made
}

// readCheapest adds up the signs of the cheapest path, which need not start at a test.
func (s *search) readCheapest(seen *Reading) {
	var cheapest []move
	switch {
	case s.isCut():
		seen[OutOfBudget], cheapest = 1, s.path(s.queue[0].node)
	case len(s.reached) == 0:
		seen[NoPath] = 1
	default:
		cheapest = s.path(s.reached[0])
	}
	forks, weakest := 0.0, graph.TierDirect
	for _, m := range cheapest {
		if m.Guard != 0 && !m.inTest {
			forks += s.shareOf(m) * math.Log1p(float64(s.g.Decl(m.From).Branches))
		}
		weakest = max(weakest, m.tier)
		s.signsOf(m, func(sign Sign, amount float64) { seen[sign] += amount })
	}
	// That many tests load a file, or may mean a name, says little.
	if weakest <= graph.TierReference {
		seen[Witnesses] = math.Log1p(float64(len(s.reached)))
	}
	// One test takes one way through each branching function. Many tests take most of them.
	seen[ForksPerWitness] = math.Log1p(forks / math.Sqrt(float64(max(len(s.reached), 1))))
	seen[LongWay] = max(0, s.mildCost(seen)-longWay)
}

// longWay is the cost past which further mild doubts tell less: where one such path exists, there are usually many.
const longWay = 2.0

// mildCost leaves out the steps that are hardly ever taken.
func (f *Forecaster) mildCost(seen *Reading) (cost float64) {
	for sign := range Always {
		if f.weights[sign] < longWay {
			cost += f.weights[sign] * seen[sign]
		}
	}
	return cost
}

func (f *Forecaster) readFunction(s graph.Symbol, seen *Reading) {
	g := f.g
	seen[Always], seen[Users] = 1, math.Log1p(float64(f.userCount(s)))
	if owner, isMember := g.TypeOfMember(s); isMember && g.Decl(owner).Kind.IsType() {
		seen[OwnTypeUnmade] = f.plainCost(owner) // A method seldom runs unless a test makes its type.
	}
	for _, site := range g.Importers(int(s.File)) {
		if g.Tree().Files[site.File].Test {
			seen[FileUsedByTest] = 1
		}
	}
	switch parent := g.Parent(s); {
	case g.Decl(parent).Kind == facts.KindObject:
		seen[InLiteral] = 1
	case parent.Decl != 0 && !g.Decl(parent).Kind.HasMembers():
		seen[Nested] = 1
	}
	seen[TestShare] = f.testShare(s.File)
}

// unreached is the cost at which a type counts as out of the tests' reach.
const unreached = 4.0

// plainCost is the cost of the cheapest path from a test to a type.
func (f *Forecaster) plainCost(s graph.Symbol) float64 {
	cost, known := f.costs[s]
	if !known {
		switch found := f.search(s, true); {
		case found.isCut():
			cost = min(found.queue[0].cost, unreached)
		case len(found.reached) == 0:
			cost = unreached
		default:
			cost = min(found.nodes[found.reached[0]].cost, unreached)
		}
		f.costs[s] = cost
	}
	return cost
}

// testShare is the logarithm of the size of a family's tests over that of its product code, at most 0. A thin suite takes few branches.
func (f *Forecaster) testShare(file int32) float64 {
	files := f.g.Tree().Files
	family := files[file].Language.Family
	share, known := f.shares[family]
	if !known {
		tests, product := 1.0, 1.0
		for i := range files {
			switch other := &files[i]; {
			case other.Summary == nil || other.Language.Family != family:
			case other.Test || other.Summary.Has&facts.HasTests != 0:
				tests += float64(len(other.Summary.Mentions))
			default:
				product += float64(len(other.Summary.Mentions))
			}
		}
		const thinnest = -2.5
		share = max(thinnest, min(0, math.Log(tests/product)))
		f.shares[family] = share
	}
	return share
}
