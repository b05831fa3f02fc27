package search

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/query"
	"github.com/zeroproof/zeroproof/internal/words"
)

// The limits of a query. What lies past them is ignored.
const (
	maxQueryBytes = 64 << 10
	maxTerms      = 48
)

// Match is a symbol with its score. Scores compare only within one search.
type Match struct {
	Symbol graph.Symbol
	Score  float32
}

// Matches is the outcome of a search, best first.
type Matches struct {
	answer.Answer[Match]
	Unknown
}

// Find ranks the symbols that hold the words of text. Any text is a valid search.
func (x *Index) Find(ctx context.Context, e *query.Engine, text string, limit int) (Matches, error) {
	g := e.Graph()
	text = text[:min(len(text), maxQueryBytes)]
	terms := termsOf(text)
	var matches []Match
	var unknown Unknown
	err := x.transact(ctx, func(tx *sql.Tx) error {
		c, err := load(ctx, tx, g.Tree(), x.progress)
		if err != nil {
			return err
		}
		if matches, err = c.rank(ctx, terms); err != nil {
			return err
		}
		if err = refine(g, text, matches, limit); err != nil {
			return err
		}
		unknown, err = c.unknown(ctx, g, text)
		return err
	})
	if err != nil {
		return Matches{}, err
	}
	found := answer.Of(matches, func() answer.Why { return whyNone(e, text, terms) })
	return Matches{found.Limit(limit), unknown}, g.Err()
}

func termsOf(text string) []string {
	var terms []string
	for _, word := range words.Of(text) {
		if len(terms) < maxTerms && !slices.Contains(terms, word) {
			terms = append(terms, word)
		}
	}
	return terms
}

// refine sorts the matches, and looks closer at the best: at the order and the spelling of their names.
func refine(g *graph.Graph, text string, matches []Match, limit int) error {
	const closelyRead = 40
	best := func(a, b Match) int { return cmp.Or(cmp.Compare(b.Score, a.Score), a.Symbol.Compare(b.Symbol)) }
	slices.SortFunc(matches, best)
	shown := len(matches)
	if limit > 0 {
		shown = min(shown, max(limit, closelyRead))
	}
	if slices.ContainsFunc(matches[:shown], func(m Match) bool { return !isDeclared(g, m.Symbol) }) {
		return errDamaged
	}
	asked, spelled := words.Of(text), CodeNames(text)
	text = strings.ReplaceAll(strings.TrimSpace(text), "::", ".")
	// A lower-case word may mean any name that sounds like it; other text is meant to the letter.
	isSpelled := len(asked) != 1 || asked[0] != text
	top := matches[:min(len(matches), closelyRead)]
	for i, m := range top {
		name, qualified := g.Name(m.Symbol), g.QualifiedName(m.Symbol)
		switch {
		case isSpelled && (name == text || qualified == text || g.Path(m.Symbol) == text && m.Symbol.Decl == 0):
			top[i].Score++
		case name == text:
			top[i].Score += 0.62
		case slices.Equal(words.Of(name), asked):
			top[i].Score += 0.6
		case m.Symbol.Decl != 0 && slices.Equal(distinct(words.Of(qualified)), distinct(slices.Clone(asked))):
			top[i].Score += 0.3
		case slices.Contains(spelled, name) || slices.Contains(spelled, qualified):
			top[i].Score += 0.2
		}
	}
	slices.SortFunc(top, best)
	return nil
}

// whyNone says what was searched. It never claims a real absence, since the bodies of functions were not.
func whyNone(e *query.Engine, text string, terms []string) answer.Why {
	if len(terms) == 0 {
		return answer.Because(answer.NotIndexed, "the query holds no word to search names, paths, signatures and doc comments for")
	}
	if stale := e.Absent(""); stale.Reason() != answer.Absent {
		return stale
	}
	searched := fmt.Sprintf("no name, path, signature or doc comment has %q", answer.Clip(strings.Join(terms, " "), 32))
	tried := 0
	for word := range words.Identifiers(text) {
		if tried++; tried > maxUnknown {
			break
		}
		if isFiller(words.Normal(word)) {
			continue
		}
		if file, line := e.Graph().SkippedMention(word); file != nil {
			return answer.Because(answer.UnreadCode, searched+", but a file that was left out has: "+file.Skip.Why,
				answer.Evidence{Path: file.Path, Line: line, Note: strings.TrimSuffix(file.Skip.Why+"; to include it: "+file.Skip.Cure, "; to include it: ")})
		}
	}
	return answer.Because(answer.NotIndexed, searched+"; bodies, strings and other comments are not searched")
}
