package search

import (
	"context"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/source/tree"
	"github.com/zeroproof/zeroproof/internal/words"
)

// places is the set of ways in which a symbol holds one word of the query.
type places uint16

// The ways to hold a word, strongest first. "Like" is another form of the word or, in a name, a longer one.
const (
	inName places = 1 << iota
	asName
	likeName
	inSummary
	inOwner
	likeSummary
	inPath
	inSignature
	inDoc
	likeOther
)

func (p places) strength() float32 {
	for i, strength := range [...]float32{1, 0.9, 0.7, 0.6, 0.55, 0.45, 0.4, 0.3, 0.25, 0.15} {
		if p&(1<<i) != 0 {
			return strength
		}
	}
	return 0
}

// tally adds up how one symbol holds the query's words.
type tally struct {
	// held, named and summarized are sums of the words' weights.
	held, named, summarized float32
	nameWords, summaryWords float32
	isRelevant              bool
}

func (t *tally) add(p places, weight float32) {
	t.held += weight * p.strength()
	switch {
	case p&inName != 0:
		t.named, t.nameWords = t.named+weight, t.nameWords+1
	case p&(asName|likeName) != 0:
		t.named, t.nameWords = t.named+weight*p.strength(), t.nameWords+p.strength()
	case p&inOwner != 0:
		t.named += weight
	}
	if p&inSummary != 0 {
		t.summarized, t.summaryWords = t.summarized+weight, t.summaryWords+1
	}
}

// score rewards holding the query's words, and more so a name or a first sentence that is those words and no others.
func (t *tally) score(s shape, totalWeight float32) float32 {
	nameFit := min(1, t.nameWords/float32(max(1, s.nameWords)))
	summaryFit := min(1, t.summaryWords/float32(max(1, s.summaryWords))) * t.summarized / totalWeight
	return t.held/totalWeight + nameFit*nameFit*t.named/totalWeight + summaryFit*summaryFit
}

// prior puts hand-written functions and types before what is seldom looked for.
func prior(file *tree.File, s shape) float32 {
	weight := float32(1)
	if file.Test || file.Generated || s.isTestCode {
		weight = 0.85
	}
	if !s.kind.IsFunction() && !s.kind.IsType() {
		weight *= 0.93
	}
	return weight
}

// each visits the tree's documents, numbered from 0. Copies of a file share rows, but not numbers.
func (c *corpus) each(visit func(number, file, position int)) {
	number := 0
	for file, r := range c.files {
		for position := range r.count() {
			visit(number, file, position)
			number++
		}
	}
}

// rank scores every symbol that holds one of the terms.
func (c *corpus) rank(ctx context.Context, terms []string) ([]Match, error) {
	total := 0
	pathWords := make([][]string, len(c.files))
	for i, r := range c.files {
		if total += r.count(); r.count() > 0 {
			pathWords[i] = words.Of(strings.TrimSuffix(c.tree.Files[i].Path, path.Ext(c.tree.Files[i].Path)))
		}
	}
	tallies, held, byRow := make([]tally, total), make([]places, total), make([]places, c.end)
	onlyFillers := !slices.ContainsFunc(terms, func(term string) bool { return !isFiller(term) })
	var totalWeight float32
	for _, term := range terms {
		if err := c.locate(ctx, term, byRow); err != nil {
			return nil, err
		}
		holders := c.spread(term, byRow, pathWords, held)
		weight, counts := float32(math.Log(1+float64(total)/float64(max(holders, 1)))), onlyFillers || !isFiller(term)
		if !counts {
			weight /= 8
		}
		if holders > 0 {
			totalWeight += weight
		}
		for i, p := range held {
			if p != 0 {
				tallies[i].add(p, weight)
				tallies[i].isRelevant = tallies[i].isRelevant || counts && p != inPath
			}
		}
	}
	var matches []Match
	c.each(func(number, file, position int) {
		if t := &tallies[number]; t.isRelevant {
			s := shapeAt(c.files[file].shapes, position)
			if s.decl == 0 {
				s.nameWords = uint8(min(len(stemWords(c.tree.Files[file].Path)), math.MaxUint8))
			}
			score := t.score(s, totalWeight) * prior(&c.tree.Files[file], s)
			matches = append(matches, Match{graph.Symbol{File: int32(file), Decl: s.decl}, score})
		}
	})
	return matches, nil
}

// locate fills byRow with the ways in which each row holds a term.
func (c *corpus) locate(ctx context.Context, term string, byRow []places) error {
	const shortestPrefix = 3
	type lookup struct {
		place      places
		expression string
	}
	in := func(f field, expression string) string { return f.String() + ":" + expression }
	lookups := []lookup{
		{inName, in(nameField, anyOf(term))}, {inOwner, in(ownerField, anyOf(term))}, {inSummary, in(summaryField, anyOf(term))},
		{inSignature, in(signatureField, anyOf(term))}, {inDoc, in(docField, anyOf(term))}, {likeOther, in(wholeField, anyOf(term))},
	}
	if !isFiller(term) && len(term) >= shortestPrefix {
		lookups = append(lookups, lookup{likeName, in(nameField, startingWith(term))}, lookup{likeOther, in(wholeField, startingWith(term))})
		if forms := relatives(term); forms != nil {
			lookups = append(lookups, lookup{asName, in(nameField, anyOf(forms...))},
				lookup{likeSummary, "{summary owner}:" + anyOf(forms...)}, lookup{likeOther, "{signature doc}:" + anyOf(forms...)})
		}
	}
	clear(byRow)
	for _, l := range lookups {
		if err := c.match(ctx, l.expression, func(row int) { byRow[row] |= l.place }); err != nil {
			return err
		}
	}
	return nil
}

// spread carries rows over to the tree's documents, adds what their paths hold, and counts the holders.
func (c *corpus) spread(term string, byRow []places, pathWords [][]string, held []places) (holders int) {
	var fromPath places
	c.each(func(number, file, position int) {
		p := byRow[c.files[file].first+position]
		if position == 0 {
			if fromPath = 0; slices.Contains(pathWords[file], term) {
				// A file is found by its path alone; its symbols only gain from it.
				fromPath, p = inPath, p|likeOther
				if slices.Contains(stemWords(c.tree.Files[file].Path), term) {
					p |= asName
				}
			}
		}
		if held[number] = p | fromPath; p != 0 {
			holders++
		}
	})
	return holders
}

// stemWords are the words of a file's own name.
func stemWords(name string) []string {
	return words.Of(strings.TrimSuffix(path.Base(name), path.Ext(name)))
}

// isDeclared guards against a row that damage has pointed outside its file.
func isDeclared(g *graph.Graph, s graph.Symbol) bool {
	return s.Decl < facts.DeclID(len(g.Facts(int(s.File)).Decls))
}
