package graph

import (
	"iter"
	"math/bits"
	"runtime"
	"sort"

	"golang.org/x/sync/errgroup"

	"github.com/zeroproof/zeroproof/internal/facts"
)

// file is one file's facts with the graph's indexes and memos over them.
type file struct {
	*facts.File
	index  int32
	family *family
	// slots is an open-addressed table of NameIDs by key.
	slots []facts.NameID
	names []*name
	// firstNamed and nextNamed chain the declarations of each name, in order.
	firstNamed, nextNamed []facts.DeclID
	// firstChild and nextSibling chain the children of each declaration, once needed.
	firstChild, nextSibling []facts.DeclID
	memos                   []memo
	nodes                   []*node
	ids                     []string
	derived                 map[*typeInfo][]*typeInfo
	// escapes are the places where this file's module is passed on; passedModules, where it passes any.
	escapes, passedModules []moduleEscape
	escapesKnown           bool
	sitesByOwner           map[facts.DeclID][]*facts.Site
	exportedNames          map[facts.NameID]bool
	handedOut              []*typeInfo
	home                   *module
	specs                  map[string]*module

	// programIDs are its blocks that run only when it is started, once known.
	programIDs []facts.DeclID
}

func (g *Graph) file(index int32) *file {
	if f := g.files[index]; f != nil {
		return f
	}
	g.fail(g.load(index))
	return g.files[index]
}

// loadAll returns the files, decoding those that are new on all cores.
func (g *Graph) loadAll(indexes []int32) []*file {
	var missing []int32
	for _, index := range indexes {
		if g.files[index] == nil {
			missing = append(missing, index)
		}
	}
	if workers := min(runtime.GOMAXPROCS(0), len(missing)/2); workers > 1 {
		var group errgroup.Group
		for worker := range workers {
			group.Go(func() (err error) {
				for i := worker; i < len(missing) && err == nil; i += workers {
					err = g.load(missing[i])
				}
				return err
			})
		}
		g.fail(group.Wait())
	}
	files := make([]*file, len(indexes))
	for i, index := range indexes {
		files[i] = g.file(index)
	}
	return files
}

// load leaves an empty file in place of one that is not indexed or cannot be read.
func (g *Graph) load(index int32) (err error) {
	var loaded *facts.File
	if g.familyOf[index] != nil {
		loaded, err = g.tree.Loader.Facts(&g.tree.Files[index])
	}
	g.files[index] = newFile(loaded, index, g.familyOf[index])
	return err
}

func (g *Graph) preludeOf(fam *family) *file {
	if fam.prelude == nil {
		var declared *facts.File
		if fam.Prelude != nil {
			declared = fam.Prelude()
		}
		fam.prelude = newFile(declared, fam.preludeIndex, fam)
		g.files[fam.preludeIndex] = fam.prelude
	}
	return fam.prelude
}

func (f *file) isPrelude() bool { return f.family != nil && f.index == f.family.preludeIndex }

func newFile(content *facts.File, index int32, fam *family) *file {
	if content == nil {
		whole := facts.Decl{Line: 1, Span: facts.Span{Line: 1, EndLine: 1}}
		content = &facts.File{Names: []string{""}, Decls: []facts.Decl{whole}, Exprs: make([]facts.Expr, 1)}
	}
	f := &file{
		File: content, index: index, family: fam,
		slots:      make([]facts.NameID, 2<<bits.Len(uint(len(content.Names)))),
		names:      make([]*name, len(content.Names)),
		firstNamed: make([]facts.DeclID, len(content.Names)),
		nextNamed:  make([]facts.DeclID, len(content.Decls)),
		nodes:      make([]*node, len(content.Decls)),
		memos:      make([]memo, len(content.Exprs)),
	}
	mask := uint32(len(f.slots) - 1)
	for id := 1; id < len(f.Names); id++ {
		at := facts.Key(f.Names[id]) & mask
		for f.slots[at] != 0 {
			at = (at + 1) & mask
		}
		f.slots[at] = facts.NameID(id)
	}
	for id := facts.DeclID(len(f.Decls) - 1); id > 0; id-- {
		named := f.Decls[id].Name
		f.nextNamed[id], f.firstNamed[named] = f.firstNamed[named], id
	}
	return f
}

// nameID returns 0 for a name that the file does not hold.
func (f *file) nameID(n *name) facts.NameID {
	mask := uint32(len(f.slots) - 1)
	for at := n.key & mask; ; at = (at + 1) & mask {
		if id := f.slots[at]; id == 0 || f.Names[id] == n.text {
			return id
		}
	}
}

func (f *file) name(id facts.NameID) *name {
	if f.names[id] == nil {
		f.names[id] = f.family.name(f.Names[id])
	}
	return f.names[id]
}

func (f *file) symbol(id facts.DeclID) Symbol { return Symbol{f.index, id} }

// named yields the file's declarations of a name.
func (f *file) named(n *name) iter.Seq2[facts.DeclID, *facts.Decl] {
	return func(yield func(facts.DeclID, *facts.Decl) bool) {
		if named := f.nameID(n); named != 0 {
			for id := f.firstNamed[named]; id != 0 && yield(id, &f.Decls[id]); {
				id = f.nextNamed[id]
			}
		}
	}
}

func (f *file) children(parent facts.DeclID) iter.Seq2[facts.DeclID, *facts.Decl] {
	if f.firstChild == nil {
		f.firstChild, f.nextSibling = make([]facts.DeclID, len(f.Decls)), make([]facts.DeclID, len(f.Decls))
		for id := facts.DeclID(len(f.Decls) - 1); id > 0; id-- {
			above := f.Decls[id].Parent
			f.nextSibling[id], f.firstChild[above] = f.firstChild[above], id
		}
	}
	return func(yield func(facts.DeclID, *facts.Decl) bool) {
		for id := f.firstChild[parent]; id != 0 && yield(id, &f.Decls[id]); {
			id = f.nextSibling[id]
		}
	}
}

// sitesOf returns the file's mentions of a name.
func (f *file) sitesOf(n *name) []facts.Site {
	id := f.nameID(n)
	if id == 0 {
		return nil
	}
	start := sort.Search(len(f.Sites), func(i int) bool { return f.Sites[i].Name >= id })
	end := start
	for end < len(f.Sites) && f.Sites[end].Name == id {
		end++
	}
	return f.Sites[start:end]
}

// visible returns the symbol that a declaration belongs to: itself, unless it is hidden.
func (f *file) visible(id facts.DeclID) Symbol {
	for id != 0 && f.Decls[id].Flags.Has(facts.Hidden) {
		id = f.Decls[id].Parent
	}
	return f.symbol(id)
}

// node holds what has been worked out about one declaration.
type node struct {
	value    *value
	typ      *typeInfo
	incoming *incoming
	params   []facts.Operand
	// twins are a prototype's definitions or a definition's prototypes, once known.
	twins    []Symbol
	steps    [tierCount][]*stepList
	stepsSet [tierCount]bool
	walk     uint32
}

// node needs no facts for a file itself, so that a walk along imports decodes nothing.
func (g *Graph) node(s Symbol) *node {
	slot := &g.fileNodes[s.File]
	if s.Decl != 0 {
		slot = &g.file(s.File).nodes[s.Decl]
	}
	if *slot == nil {
		*slot = &node{}
	}
	return *slot
}
