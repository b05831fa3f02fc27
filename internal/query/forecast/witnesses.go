package forecast

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/words"
)

// Witness is a test with its likeliest path.
type Witness struct {
	// Path goes from the test to the function. Line is where the test takes its first step, or 0.
	Path []graph.Symbol
	Line int
	// Tier is that of the weakest step.
	Tier graph.Tier
	// credit says how well the test bears witness, against the others.
	credit float64
}

// Where hundreds of tests call one interface, the path does not tell which of them uses this implementation. Names and places do.
const (
	creditPerCost   = -1.5
	creditPerFolder = 1
	// creditForFileName goes to a test file that shares a word with the function or its file, and again with the code on the way.
	creditForFileName = 2
	creditForTitle    = 2
	// rankMargin is how much dearer than the best a test may be and still be ranked.
	rankMargin = 2.0
	maxRanked  = 120
)

// witnesses ranks the tests that the search has met, best first.
func (s *search) witnesses(function graph.Symbol) (ranked []Witness) {
	if len(s.reached) == 0 {
		return nil
	}
	limit := s.nodes[s.reached[0]].cost + rankMargin
	for i := range s.nodes {
		if n := &s.nodes[i]; n.inTest && n.cost <= min(limit, s.best[n.at]) && s.g.IsTest(n.From) {
			w := witness(s.path(int32(i)))
			w.credit = creditPerCost*n.cost + creditPerFolder*sharedFolders(s.g.Path(n.From), s.g.Path(function))
			ranked = append(ranked, w)
		}
	}
	byCredit := func(a, b Witness) int { return cmp.Compare(b.credit, a.credit) }
	slices.SortStableFunc(ranked, byCredit)
	ranked = ranked[:min(len(ranked), maxRanked)]
	for i := range ranked {
		ranked[i].credit += s.creditForNames(ranked[i].Path)
	}
	slices.SortStableFunc(ranked, byCredit)
	return ranked
}

func witness(moves []move) Witness {
	w := Witness{Path: []graph.Symbol{moves[0].From}, Line: int(moves[0].Line)}
	for _, m := range moves {
		w.Path, w.Tier = append(w.Path, m.to.Symbol), max(w.Tier, m.tier)
	}
	return w
}

func sharedFolders(a, b string) (count float64) {
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			count++
		}
	}
	return count
}

// creditForNames also favours a large test file, which takes more branches.
func (f *Forecaster) creditForNames(way []graph.Symbol) float64 {
	test, function := way[0], way[len(way)-1]
	credit := math.Log1p(float64(len(f.g.Tree().Files[test.File].Summary.Mentions)))
	fileName := path.Base(f.g.Path(test))
	isInFileName := func(s graph.Symbol) bool {
		if s.File == test.File {
			return false
		}
		folder, source := path.Split(f.g.Path(s))
		return f.shareOfWords(source, fileName)+f.shareOfWords(path.Base(folder), fileName)+f.shareOfWords(f.nameOf(s), fileName) > 0
	}
	if isInFileName(function) {
		credit += creditForFileName
	}
	if slices.ContainsFunc(way, isInFileName) {
		credit += creditForFileName
	}
	return credit + creditForTitle*f.shareOfWords(f.nameOf(function), f.nameOf(test))
}

func (f *Forecaster) nameOf(s graph.Symbol) string {
	if s.Decl == 0 {
		return ""
	}
	return f.g.Name(s)
}

// shareOfWords is the share of a name's telling words that another text has.
func (f *Forecaster) shareOfWords(name, text string) float64 {
	own, others, shared := f.tellingWords(name), f.tellingWords(text), 0
	for _, word := range own {
		if slices.Contains(others, word) {
			shared++
		}
	}
	return float64(shared) / float64(max(len(own), 1))
}

func (f *Forecaster) tellingWords(name string) []string {
	telling, known := f.words[name]
	if !known {
		const shortest = 3
		for _, word := range words.Of(strings.TrimSuffix(name, path.Ext(name))) {
			if word = strings.TrimSuffix(word, "s"); len(word) >= shortest && word != "test" && word != "spec" && word != "get" {
				telling = append(telling, word)
			}
		}
		f.words[name] = telling
	}
	return telling
}
