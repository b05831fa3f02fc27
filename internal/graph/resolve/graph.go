// Package resolve is the graph's first room. It says what an expression is: scopes, imports,
// types, inheritance and overloads, written once for all languages.
//
// It looks forward, from a name to its declaration, and knows nothing of who uses a symbol.
package resolve

import (
	"slices"
	"sync/atomic"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/postings"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// Graph holds the symbols of one tree, and evaluates expressions when they are asked for.
type Graph struct {
	tree *tree.Tree
	// files is indexed like tree.Files, with each family's prelude after them.
	files    []*File
	nodes    BySymbol[node]
	Families []*Family
	// FamilyOf is nil for a file that was not indexed.
	FamilyOf []*Family
	err      atomic.Pointer[error]
	// shipped remembers the answers of IsShipped.
	shipped   map[int32]bool
	importers map[int][]ImportSite
	// imported remembers what each file means by a specifier.
	imported []map[string]*Module

	evaluation
}

// Family is the state of one lang.Family in this tree.
type Family struct {
	*lang.Family
	Files               []int32
	declares, mentions  postings.Index
	names               map[string]*Name
	prelude             *File
	preludeIndex        int32
	Resolver            lang.Modules
	modules             map[moduleKey]*Module
	Spaces              map[string]*Module
	SpaceOf             map[int32]*Module
	scripts             *Module
	imports             *ImportTable
	preloads            *preloadTable
	everywhere          []open
	everywhereLoaded    bool
	openings            *lang.Openings
	attachedParts       map[*Type][]Symbol
	importsWithPrefixes map[string]bool
	// mixed says, once known, whether the tree has more than one of its languages.
	mixed *bool
}

// Name is an identifier, with what has been worked out about it.
type Name struct {
	Text     string
	Key      uint32
	asBase   *baseMentions
	attached map[*Module]*attachments
	outside  *Value
	Family   *Family
	// prelude is the prelude's type of this name, once preludeKnown.
	prelude      *Type
	preludeKnown bool
}

// New returns the graph of a tree. It does no work yet.
func New(t *tree.Tree) *Graph {
	g := &Graph{tree: t, FamilyOf: make([]*Family, len(t.Files)), imported: make([]map[string]*Module, len(t.Files))}
	for i := range t.Files {
		if entry := &t.Files[i]; entry.Summary != nil {
			fam := g.familyFor(entry.Language.Family)
			fam.Files = append(fam.Files, int32(i))
			g.FamilyOf[i] = fam
		}
	}
	g.files = make([]*File, len(t.Files)+len(g.Families))
	g.nodes, g.importers = NewBySymbol[node](g), map[int][]ImportSite{}
	return g
}

func (g *Graph) familyFor(of *lang.Family) *Family {
	for _, fam := range g.Families {
		if fam.Family == of {
			return fam
		}
	}
	fam := &Family{
		Family: of, names: map[string]*Name{}, modules: map[moduleKey]*Module{},
		preludeIndex: int32(len(g.tree.Files) + len(g.Families)),
	}
	g.Families = append(g.Families, fam)
	return fam
}

// Tree returns the tree that the graph describes.
func (g *Graph) Tree() *tree.Tree { return g.tree }

// Err returns the first failure to load a file. After one, no answer can be trusted.
func (g *Graph) Err() error {
	if first := g.err.Load(); first != nil {
		return *first
	}
	return nil
}

func (g *Graph) fail(err error) {
	if err != nil {
		g.err.CompareAndSwap(nil, new(err))
	}
}

// Intern returns the one Name of a text.
func (fam *Family) Intern(text string) *Name {
	n := fam.names[text]
	if n == nil {
		n = &Name{Text: text, Key: facts.Key(text), Family: fam}
		fam.names[text] = n
	}
	return n
}

// Summary is nil for a file that was not indexed.
func (g *Graph) Summary(file int32) *facts.Summary { return g.tree.Files[file].Summary }

// Declaring lists the files that may declare a name.
func (g *Graph) Declaring(fam *Family, n *Name) []int32 {
	if !fam.declares.Built() {
		fam.declares.Build(fam.Files, func(file int32) []uint32 { return g.Summary(file).Declares })
	}
	return fam.declares.Find(n.Key)
}

// Mentioning lists the files that may mention a name.
func (g *Graph) Mentioning(fam *Family, n *Name) []int32 {
	if !fam.mentions.Built() {
		fam.mentions.Build(fam.Files, func(file int32) []uint32 { return g.Summary(file).Mentions })
	}
	return fam.mentions.Find(n.Key)
}

// Having loads the family's files whose summary has any of the given contents.
func (g *Graph) Having(fam *Family, contents facts.Contents) []*File {
	var found []int32
	for _, index := range fam.Files {
		if g.Summary(index).Has&contents != 0 {
			found = append(found, index)
		}
	}
	return g.LoadAll(found)
}

// AppendNew appends an item that the list does not hold yet.
func AppendNew[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
