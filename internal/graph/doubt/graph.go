// Package doubt is the graph's third room. It lists every reason why a symbol may have a use
// that is not among its links: open mentions, computed names, unread code and blind spots.
//
// It looks one step back from a symbol, and follows no path.
package doubt

import (
	"sync"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Symbol is a declaration in a tree.
type Symbol = resolve.Symbol

// Graph adds the doubts about each symbol to a linked graph.
type Graph struct {
	*link.Graph
	untraced resolve.BySymbol[untraced]
	hits     resolve.BySymbol[textHits]
	// texts is indexed like the files of the tree. reading is held while it is filled.
	texts              []*text
	reading            sync.Mutex
	skipped            map[*resolve.Family]*corpus
	others             map[*resolve.Family]func() *otherFiles
	importsByEnd       map[*resolve.Family]map[string][]resolve.ImportSite
	byRule             map[*lang.TextRule]*corpus
	namedByPath        map[int32][]Doubt
	inStrings, inTexts map[*resolve.Type][]Doubt
	dynamics           map[*resolve.Family]*dynamicTable
	handouts           map[*resolve.Family]*handouts
	wholes             map[wholeScope]*wholeTable
	// escapes are the places where a file's module is passed on; passedModules, where a file passes any.
	escapes, passedModules map[*resolve.File][]moduleEscape
	passings               map[Symbol]*[]Doubt
	fields                 map[*resolve.Name][]Symbol
	outsideNamesOf         map[*resolve.Type][]string
	exampleWords           map[*resolve.Family]map[string]answer.Evidence
	testsSpawn             *bool
}

// New does no work yet.
func New(linked *link.Graph) *Graph {
	return &Graph{
		Graph:          linked,
		untraced:       resolve.NewBySymbol[untraced](linked.Graph),
		hits:           resolve.NewBySymbol[textHits](linked.Graph),
		texts:          make([]*text, len(linked.Tree().Files)),
		skipped:        map[*resolve.Family]*corpus{},
		others:         map[*resolve.Family]func() *otherFiles{},
		importsByEnd:   map[*resolve.Family]map[string][]resolve.ImportSite{},
		byRule:         map[*lang.TextRule]*corpus{},
		namedByPath:    map[int32][]Doubt{},
		inStrings:      map[*resolve.Type][]Doubt{},
		inTexts:        map[*resolve.Type][]Doubt{},
		dynamics:       map[*resolve.Family]*dynamicTable{},
		handouts:       map[*resolve.Family]*handouts{},
		wholes:         map[wholeScope]*wholeTable{},
		escapes:        map[*resolve.File][]moduleEscape{},
		passedModules:  map[*resolve.File][]moduleEscape{},
		passings:       map[Symbol]*[]Doubt{},
		exampleWords:   map[*resolve.Family]map[string]answer.Evidence{},
		fields:         map[*resolve.Name][]Symbol{},
		outsideNamesOf: map[*resolve.Type][]string{},
	}
}
