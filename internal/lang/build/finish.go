package build

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Finish returns the facts. The Builder must not be used again.
func (b *Builder) Finish() *facts.File {
	b.closeFile()
	b.settleStores()
	b.openUnclaimed()
	b.nameDeclaredValues()
	b.guardSites()
	f := b.File
	c := &compactor{
		b: b, out: &f,
		exprs: make([]facts.ExprID, len(b.exprs)),
		done:  make([]bool, len(b.exprs)),
		names: make([]facts.NameID, len(b.File.Names)),
	}
	f.Names, f.Exprs = make([]string, 1, len(b.File.Names)), make([]facts.Expr, 1, len(b.exprs)/2+1)
	f.Lists = slices.Grow(f.Lists, len(b.operands))
	f.Decls = make([]facts.Decl, len(b.decls))
	for i, d := range b.decls {
		f.Decls[i] = c.decl(d)
	}
	f.Sites = c.sites()
	for i := range f.Opens {
		f.Opens[i].Target = c.expr(f.Opens[i].Target)
	}
	for i := range f.Dynamics {
		f.Dynamics[i].Receiver = c.expr(f.Dynamics[i].Receiver)
	}
	for i := range f.Blocks {
		f.Blocks[i].Func = c.expr(f.Blocks[i].Func)
	}
	for i := range f.Entries {
		f.Entries[i].Handler = c.expr(f.Entries[i].Handler)
	}
	c.finishTwins()
	b.release()
	b.scratch = nil
	return &f
}

// nameDeclaredValues lets the graph follow a symbol to the other names that it is given.
func (b *Builder) nameDeclaredValues() {
	for id, d := range b.decls {
		b.keepApart(d.Value)
		for _, value := range d.given {
			b.keepApart(value)
		}
		holdsValue := d.Kind.HoldsValue() && b.traits&lang.ValueCalls != 0
		switch value := b.exprs[d.Value]; {
		case d.Kind == facts.KindAlias || holdsValue:
			b.nameValue(d.Value, d.Name)
			if value.Op == facts.OpDecl && b.nameOf(d.Value) != d.Name && b.nameOf(d.Value) != 0 {
				b.sites = append(b.sites, facts.Site{
					Expr: d.Value, Name: b.nameOf(d.Value), Owner: facts.DeclID(id), Line: d.Line, Use: facts.UseImport,
				})
			}
		case d.Flags.Has(facts.Transparent) && value.Op == facts.OpInstance:
			b.nameValue(value.X, d.Name)
		}
	}
}

// compactor copies what is still needed: locals are replaced by their values,
// equal expressions are merged, and unused names are dropped.
type compactor struct {
	b       *Builder
	out     *facts.File
	exprs   []facts.ExprID
	done    []bool
	names   []facts.NameID
	scratch []facts.Operand
	depth   int
	// twins pairs each copy that has another Given with its original.
	twins [][2]facts.ExprID
}

type sharedKey struct{ head, operands uint64 }

// maxChain bounds the recursion through locals that are defined by each other.
const maxChain = 20000

func (c *compactor) name(id facts.NameID) facts.NameID {
	if id != 0 && c.names[id] == 0 {
		c.names[id] = facts.NameID(len(c.out.Names))
		c.out.Names = append(c.out.Names, c.b.File.Names[id])
	}
	return c.names[id]
}

func (c *compactor) decl(d *declaration) facts.Decl {
	out := d.Decl
	out.Name, out.Space, out.Qualifier, out.Overload = c.name(d.Name), c.name(d.Space), c.name(d.Qualifier), c.name(d.Overload)
	out.Receiver, out.Value = c.expr(d.Receiver), c.expr(d.Value)
	out.Given = c.anyOf(nil, d.given)
	out.Params, out.Bases, out.Marks = c.list(d.Params), c.list(d.Bases), c.list(d.Marks)
	out.SignatureHash, out.BodyHash = fold(d.header.hash), fold(d.body.hash)
	return out
}

func (c *compactor) sites() []facts.Site {
	kept := c.b.sites[:0]
	for _, site := range c.b.sites {
		mentioned := &c.b.exprs[site.Expr]
		if l := mentioned.local; l != nil && !l.decl {
			continue
		}
		if mentioned.alias != site.Name {
			site.Alias = c.name(mentioned.alias)
		}
		site.Expr, site.Name = c.expr(site.Expr), c.name(site.Name)
		kept = append(kept, site)
	}
	// A counting sort by name keeps the lines nearly in order, so the second sort is quick.
	sorted, ends := sortByKey(kept, len(c.out.Names), func(site *facts.Site) int { return int(site.Name) })
	start := 0
	for _, end := range ends {
		if end-start > 1 {
			slices.SortStableFunc(sorted[start:end], func(a, b facts.Site) int { return int(a.Line) - int(b.Line) })
		}
		start = end
	}
	return slices.Compact(sorted)
}

// sortByKey is a stable counting sort by keys below limit. It also returns where the items of each key end.
func sortByKey[T any](items []T, limit int, key func(*T) int) (sorted []T, ends []int) {
	ends = make([]int, limit+1)
	for i := range items {
		ends[key(&items[i])+1]++
	}
	for i := 1; i < len(ends); i++ {
		ends[i] += ends[i-1]
	}
	sorted = make([]T, len(items))
	for i := range items {
		next := &ends[key(&items[i])]
		sorted[*next] = items[i]
		*next++
	}
	return sorted, ends
}

func (c *compactor) expr(id facts.ExprID) facts.ExprID {
	if id == 0 || c.done[id] {
		return c.exprs[id]
	}
	if c.depth > maxChain {
		return 0
	}
	c.depth++
	out := c.copy(id)
	c.depth--
	c.exprs[id], c.done[id] = out, true
	return out
}

func (c *compactor) copy(from facts.ExprID) facts.ExprID {
	e := &c.b.exprs[from]
	if e.Given != 0 {
		return c.given(from)
	}
	if e.local != nil {
		return c.local(e.local)
	}
	out := e.Expr
	out.Name, out.X = c.name(e.Name), c.expr(e.X)
	switch e.Op {
	case facts.OpCall:
		if l := c.b.exprs[e.X].local; l != nil && !l.decl {
			out.X = c.share(facts.Expr{Op: facts.OpLocal, X: out.X})
		}
	case facts.OpInstance, facts.OpTypeOf, facts.OpPart, facts.OpIndex, facts.OpIter, facts.OpTypeArg, facts.OpUnwrap, facts.OpParam:
		if c.out.Exprs[out.X].Op == facts.OpUnknown {
			return 0
		}
	}
	if e.List.Len == 0 && !e.apart {
		out.List = facts.List{}
		return c.share(out)
	}
	// A lambda among a call's arguments may refer back to the call.
	id := c.add(out)
	c.exprs[from], c.done[from] = id, true
	list := c.list(e.List)
	c.out.Exprs[id].List = list
	return id
}

// local returns the union of a variable's values, which may be defined in terms of it.
func (c *compactor) local(l *local) facts.ExprID {
	switch {
	case l.done:
	case len(l.values) == 1 && !l.copying:
		l.copying = true
		value := c.expr(l.values[0])
		if l.done {
			break
		}
		l.compacted, l.done = value, true
		if l.given != nil || c.position(l) >= 0 {
			l.compacted = c.twin(value)
			given := c.givenTo(l)
			c.out.Exprs[l.compacted].Given = given
		}
	default:
		l.compacted, l.done = c.add(facts.Expr{Op: facts.OpUnion}), true
		list, given := c.list(c.b.Exprs(l.values...)), c.givenTo(l)
		c.out.Exprs[l.compacted].List, c.out.Exprs[l.compacted].Given = list, given
	}
	return l.compacted
}

func (c *compactor) add(e facts.Expr) facts.ExprID {
	e.List = facts.List{}
	c.out.Exprs = append(c.out.Exprs, e)
	return facts.ExprID(len(c.out.Exprs) - 1)
}

func (c *compactor) share(e facts.Expr) facts.ExprID {
	key := sharedKey{uint64(e.Arity)<<48 | uint64(e.Op)<<40 | uint64(e.Want)<<32 | uint64(e.Name), uint64(e.X)<<32 | uint64(e.N)}
	id, ok := c.b.shared[key]
	if !ok {
		id = c.add(e)
		c.b.shared[key] = id
	}
	return id
}

func (c *compactor) list(l facts.List) facts.List {
	if l.Len == 0 {
		return facts.List{}
	}
	first := len(c.scratch)
	for i := range l.Len {
		operand := c.b.operands[l.Start+i]
		operand.Expr, operand.Name = c.expr(operand.Expr), c.name(operand.Name)
		c.scratch = append(c.scratch, operand)
	}
	out := facts.List{Start: uint32(len(c.out.Lists)), Len: l.Len}
	c.out.Lists = append(c.out.Lists, c.scratch[first:]...)
	c.scratch = c.scratch[:first]
	return out
}
