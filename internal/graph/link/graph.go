// Package link is the graph's second room. It turns resolution around: it sorts the mentions
// of a name into those that are bound to a symbol, those that are bound elsewhere, and the open ones.
//
// It keeps the open mentions, and does not judge what they mean for an answer.
package link

import (
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// Symbol is a declaration in a tree.
type Symbol = resolve.Symbol

// Graph adds the uses of each symbol to a resolved graph.
type Graph struct {
	*resolve.Graph
	links         map[*resolve.Name]*NameLinks
	guesses       map[*resolve.Name][]Symbol
	guessed       map[clues]*guess
	guessedGroups map[*Mentions]map[Symbol][]*guessedAlike
	narrow        map[narrowKey]*Mentions
	methods       map[*resolve.Name][]Symbol
	incoming      resolve.BySymbol[Incoming]
	sitesByOwner  map[*resolve.File]map[facts.DeclID][]*facts.Site
	entries       *entryTable
	templates     *templateTable
	hooks         *hookTable
	layers        *layerTable
}

// New does no work yet.
func New(resolved *resolve.Graph) *Graph {
	return &Graph{
		Graph:         resolved,
		links:         map[*resolve.Name]*NameLinks{},
		guesses:       map[*resolve.Name][]Symbol{},
		guessed:       map[clues]*guess{},
		guessedGroups: map[*Mentions]map[Symbol][]*guessedAlike{},
		narrow:        map[narrowKey]*Mentions{},
		methods:       map[*resolve.Name][]Symbol{},
		incoming:      resolve.NewBySymbol[Incoming](resolved),
		sitesByOwner:  map[*resolve.File]map[facts.DeclID][]*facts.Site{},
	}
}
