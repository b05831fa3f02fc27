package link

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// guessFor returns the one method, with its overrides where the family allows, that a call
// of this name on an untyped receiver most likely means.
func (g *Graph) guessFor(n *resolve.Name) []Symbol {
	if guess, known := g.guesses[n]; known {
		return guess
	}
	g.guesses[n] = nil
	if n.Family.IsCommonMember != nil && n.Family.IsCommonMember(n.Text) {
		return nil
	}
	candidates := g.methodsNamed(n)
	if len(candidates) == 1 && (!n.Family.Has(lang.DataShapes) || !g.Decl(candidates[0]).Flags.Has(facts.Getter)) {
		g.guesses[n] = candidates
	} else if n.Family.Has(lang.GuessesOverrides) && g.overrideEachOther(candidates) {
		g.guesses[n] = candidates
	}
	return g.guesses[n]
}

// methodsNamed lists the methods that a guess chooses from: the product's, or else those of tests.
func (g *Graph) methodsNamed(n *resolve.Name) []Symbol {
	if methods, known := g.methods[n]; known {
		return methods
	}
	methods := slices.DeleteFunc(g.Declarations(n.Family, n), func(s Symbol) bool {
		d := g.Decl(s)
		isMethod := g.IsMember(s) && d.Kind.IsFunction() && d.Kind != facts.KindConstructor
		return !isMethod || d.Flags.Has(facts.Abstract|facts.Hidden|facts.Setter)
	})
	if product := slices.DeleteFunc(slices.Clone(methods), g.IsTestCode); len(product) > 0 {
		methods = product
	}
	g.methods[n] = methods
	return methods
}

// guess is what one open mention is taken to call.
type guess struct {
	methods []Symbol
	link    answer.Link
}

// mayBeGuessed reports whether some call of a name on an untyped receiver could be taken for s.
func (g *Graph) mayBeGuessed(n *resolve.Name, s Symbol) bool {
	return n.Family.Has(lang.GuessesByWords) || slices.Contains(g.guessFor(n), s)
}

// guessAt returns one guess for all the mentions that give the same clues.
func (g *Graph) guessAt(m Mention, n *resolve.Name) *guess {
	f, key := g.File(m.From.File), clues{name: n}
	if n.Family.Has(lang.GuessesByWords) {
		key = cluesAt(f, m.Site, n)
	}
	if g.guessed[key] == nil {
		found := guess{g.guessFor(n), answer.Inferred}
		if n.Family.Has(lang.GuessesByWords) {
			found = g.guessByWords(f, m.Site, n)
		}
		g.guessed[key] = &found
	}
	return g.guessed[key]
}

// guessedAlike are the mentions of a group that have one guess.
type guessedAlike struct {
	Mentions
	link answer.Link
}

// byGuess sorts a group of open mentions by the methods that they are taken to call.
func (g *Graph) byGuess(group *Mentions) map[Symbol][]*guessedAlike {
	if len(group.List) == 0 || g.guessedGroups[group] != nil {
		return g.guessedGroups[group]
	}
	byMethod, alike := map[Symbol][]*guessedAlike{}, map[*guess]*guessedAlike{}
	for _, m := range group.List {
		guessed := g.guessAt(m, g.File(m.From.File).Interned(m.Site.Name))
		if alike[guessed] == nil {
			alike[guessed] = &guessedAlike{link: guessed.link}
			for _, method := range guessed.methods {
				byMethod[method] = append(byMethod[method], alike[guessed])
			}
		}
		alike[guessed].List = append(alike[guessed].List, m)
	}
	g.guessedGroups[group] = byMethod
	return byMethod
}

// wouldCall reports whether an open mention would be a fitting call of s, if it meant s.
func (g *Graph) wouldCall(m Mention, s Symbol) bool {
	f, d, from := g.File(s.File), g.Decl(s), g.File(m.From.File)
	if use, applies := g.useOf(m, m.Use, s); !applies || use != facts.UseCall || !g.CanSee(m.From.File, s) {
		return false
	}
	if g.IsScopedExtension(s) {
		return false // Where it is in scope, the mention is bound to it already.
	}
	_, call := from.Mentioned(m.Site)
	checked := call != nil && f.Family.Has(lang.StrictArity) && !d.Flags.Has(facts.Getter|facts.Wrapped) && d.Kind.IsFunction()
	return !checked || g.Declared(s).Takes(from.Arguments(call))
}

// maxGuessedOverrides is where a guess stops being worth more than the wrong links that it adds.
const maxGuessedOverrides = 4

// overrideEachOther reports whether a few methods of one name are one method and those that replace it in some subtype.
func (g *Graph) overrideEachOther(methods []Symbol) bool {
	if len(methods) < 2 || len(methods) > maxGuessedOverrides {
		return false
	}
	return slices.ContainsFunc(methods, func(root Symbol) bool {
		base := g.OwnerType(root)
		return base != nil && !slices.ContainsFunc(methods, func(method Symbol) bool {
			owner := g.OwnerType(method)
			return owner == nil || !slices.ContainsFunc(g.LineOfDescent(owner), func(t *resolve.Type) bool { return g.Inherits(t, base) })
		})
	})
}
