package resolve

import (
	"iter"
	"math/bits"
	"runtime"
	"slices"
	"sort"

	"golang.org/x/sync/errgroup"

	"github.com/zeroproof/zeroproof/internal/facts"
)

// Reexports reports whether the file passes on all the members of another module.
func (f *File) Reexports() bool {
	return slices.ContainsFunc(f.Opens, func(o facts.Open) bool { return o.Flags&facts.Reexported != 0 })
}

// File is one file's facts with the graph's indexes and memos over them.
type File struct {
	*facts.File
	Index  int32
	Family *Family
	// slots is an open-addressed table of NameIDs by key.
	slots []facts.NameID
	names []*Name
	// FirstNamed and nextNamed chain the declarations of each name, in order.
	FirstNamed, nextNamed []facts.DeclID
	// firstChild and nextSibling chain the children of each declaration, once needed.
	firstChild, nextSibling []facts.DeclID
	memos                   []*[memosPerPage]memo
	ids                     []string
	tests                   *fileTests
	derived                 map[*Type][]*Type
	exportedNames           map[facts.NameID]bool
	home                    *Module
	// selected lists, once needed, the members that are taken from each name.
	selected map[qualifier][]facts.ExprID
}

// File returns a file of the tree, and decodes its facts on first use.
func (g *Graph) File(index int32) *File {
	if f := g.files[index]; f != nil {
		return f
	}
	g.fail(g.load(index))
	return g.files[index]
}

// LoadAll returns the files, decoding those that are new on all cores.
func (g *Graph) LoadAll(indexes []int32) []*File {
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
	files := make([]*File, len(indexes))
	for i, index := range indexes {
		files[i] = g.File(index)
	}
	return files
}

// load leaves an empty file in place of one that is not indexed or cannot be read.
func (g *Graph) load(index int32) (err error) {
	var loaded *facts.File
	if g.FamilyOf[index] != nil {
		loaded, err = g.tree.Loader.Facts(&g.tree.Files[index])
	}
	g.files[index] = newFile(loaded, index, g.FamilyOf[index])
	return err
}

func (g *Graph) preludeOf(fam *Family) *File {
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

// IsPrelude reports whether the file is its family's prelude, which is no part of the tree.
func (f *File) IsPrelude() bool { return f.Family != nil && f.Index == f.Family.preludeIndex }

func newFile(content *facts.File, index int32, fam *Family) *File {
	if content == nil {
		whole := facts.Decl{Line: 1, Span: facts.Span{Line: 1, EndLine: 1}}
		content = &facts.File{Names: []string{""}, Decls: []facts.Decl{whole}, Exprs: make([]facts.Expr, 1)}
	}
	f := &File{
		File: content, Index: index, Family: fam,
		slots:      make([]facts.NameID, 2<<bits.Len(uint(len(content.Names)))),
		names:      make([]*Name, len(content.Names)),
		FirstNamed: make([]facts.DeclID, len(content.Names)),
		nextNamed:  make([]facts.DeclID, len(content.Decls)),
		memos:      make([]*[memosPerPage]memo, len(content.Exprs)/memosPerPage+1),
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
		f.nextNamed[id], f.FirstNamed[named] = f.FirstNamed[named], id
	}
	return f
}

// memosPerPage is small, since most of a file's expressions are never evaluated.
const memosPerPage = 8

func (f *File) memo(id facts.ExprID) *memo {
	page := &f.memos[id/memosPerPage]
	if *page == nil {
		*page = new([memosPerPage]memo)
	}
	return &(*page)[id%memosPerPage]
}

// nameID returns 0 for a name that the file does not hold.
func (f *File) nameID(n *Name) facts.NameID {
	mask := uint32(len(f.slots) - 1)
	for at := n.Key & mask; ; at = (at + 1) & mask {
		if id := f.slots[at]; id == 0 || f.Names[id] == n.Text {
			return id
		}
	}
}

// Interned returns one of the file's names as its family knows it.
func (f *File) Interned(id facts.NameID) *Name {
	if f.names[id] == nil {
		f.names[id] = f.Family.Intern(f.Names[id])
	}
	return f.names[id]
}

// Symbol returns one of the file's declarations.
func (f *File) Symbol(id facts.DeclID) Symbol { return Symbol{f.Index, id} }

// named yields the file's declarations of a name.
func (f *File) named(n *Name) iter.Seq2[facts.DeclID, *facts.Decl] {
	return func(yield func(facts.DeclID, *facts.Decl) bool) {
		if named := f.nameID(n); named != 0 {
			for id := f.FirstNamed[named]; id != 0 && yield(id, &f.Decls[id]); {
				id = f.nextNamed[id]
			}
		}
	}
}

// Children yields the declarations that stand directly in parent.
func (f *File) Children(parent facts.DeclID) iter.Seq2[facts.DeclID, *facts.Decl] {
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

// SitesOf returns the file's mentions of a name.
func (f *File) SitesOf(n *Name) []facts.Site {
	id := f.nameID(n)
	if id == 0 {
		return nil
	}
	start := sort.Search(len(f.Sites), func(i int) bool { return f.Sites[i].Name >= id })
	rest := f.Sites[start:]
	return rest[:sort.Search(len(rest), func(i int) bool { return rest[i].Name > id })]
}

// Visible returns the symbol that a declaration belongs to: itself, unless it is hidden.
func (f *File) Visible(id facts.DeclID) Symbol {
	for id != 0 && f.Decls[id].Flags.Has(facts.Hidden) {
		id = f.Decls[id].Parent
	}
	return f.Symbol(id)
}

// node holds what has been worked out about one declaration.
type node struct {
	value  *Value
	typ    *Type
	params []facts.Operand
	// twins are a prototype's definitions or a definition's prototypes, once known.
	twins   []Symbol
	members *[]Symbol
}

func (g *Graph) node(s Symbol) *node { return g.nodes.At(s) }

// Mentioned returns the expression that a site names, and its call if it is one.
func (f *File) Mentioned(site *facts.Site) (facts.ExprID, *facts.Expr) {
	if e := &f.Exprs[site.Expr]; e.Op == facts.OpCall && site.Use == facts.UseCall {
		return e.X, e
	}
	return site.Expr, nil
}

// InImplementation reports whether a declaration stands in a block that adds bases to a type.
func (f *File) InImplementation(id facts.DeclID) bool {
	block := &f.Decls[f.Decls[id].Parent]
	return block.Flags.Has(facts.Hidden) && block.Receiver != 0 && block.Bases.Len > 0
}
