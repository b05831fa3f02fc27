// Package diff compares the symbols of two trees by their tokens, so that comments,
// layout and line ends are no changes, and renames and moves are seen for what they are.
package diff

import (
	"cmp"
	"context"
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/source/tree"
	"github.com/zeroproof/zeroproof/internal/source/workspace"
)

// Diff is the difference between two trees.
type Diff struct {
	// Files holds every changed file, by path.
	Files []*File
	// Changes is in the order of Files, then of the source.
	Changes []*Change

	base, head     *tree.Tree
	byBase, byHead map[int]*File
	spellings      spellings
}

// Change is one changed symbol. An added one has no Base, a removed one no Head.
type Change struct {
	Kind       result.ChangeKind
	Base, Head *Symbol
}

// Latest returns the symbol at head, or at base if it was removed.
func (c *Change) Latest() *Symbol { return cmp.Or(c.Head, c.Base) }

// Relocated reports whether the symbol is in both trees, under another name or in another place.
func (c *Change) Relocated() bool { return c.Base != nil && c.Head != nil && relocated(c.Base, c.Head) }

// TakesOldArguments reports whether a function kept its parameters, by name and order, and can do without any new ones.
func (c *Change) TakesOldArguments() bool {
	baseFile, headFile := c.Base.Side.Graph.Facts(c.Base.Side.Index), c.Head.Side.Graph.Facts(c.Head.Side.Index)
	before, after := baseFile.Operands(c.Base.Decl.Params), headFile.Operands(c.Head.Decl.Params)
	for i, param := range after {
		if i >= len(before) {
			if param.Flags&(facts.HasDefault|facts.Spread|facts.KeywordSpread) == 0 {
				return false
			}
			continue
		}
		old := before[i]
		losesKeyword := !old.Flags.Has(facts.PositionOnly) && baseFile.Name(old.Name) != headFile.Name(param.Name)
		if losesKeyword || param.Flags != old.Flags && param.Flags != old.Flags|facts.HasDefault {
			return false
		}
	}
	return len(after) >= len(before)
}

// Compare finds what changed from base to head.
func Compare(ctx context.Context, base, head *graph.Graph) (*Diff, error) {
	changes, err := workspace.Changes(ctx, base.Tree(), head.Tree())
	if err != nil {
		return nil, err
	}
	d := &Diff{base: base.Tree(), head: head.Tree(), byBase: map[int]*File{}, byHead: map[int]*File{}}
	var before, after []*Symbol
	for i := range changes {
		f := newFile(&changes[i], base, head)
		d.Files = append(d.Files, f)
		if f.Base != nil {
			d.byBase[f.Base.Index] = f
		}
		if f.Head != nil {
			d.byHead[f.Head.Index] = f
		}
		if f.Comparable() {
			before, after = append(before, f.Base.loadSymbols()...), append(after, f.Head.loadSymbols()...)
		}
	}
	pairSymbols(before, after)
	for _, f := range d.Files {
		d.Changes = append(d.Changes, f.changes()...)
	}
	d.spellings = spellingsOf(d.Changes)
	return d, cmp.Or(base.Err(), head.Err())
}

func (f *File) changes() []*Change {
	var changes []*Change
	for _, s := range f.Head.Symbols() {
		if kind, changed := kindOfChange(s); changed {
			changes = append(changes, &Change{Kind: kind, Base: s.Partner, Head: s})
		}
	}
	for _, s := range f.Base.Symbols() {
		// What a syntax error hides at head may still be there.
		if s.Partner == nil && !s.isBareFile() && !f.Head.hidesName(s.Name) {
			changes = append(changes, &Change{Kind: result.Removed, Base: s})
		}
	}
	f.ChangesCommands = slices.ContainsFunc(changes, (*Change).isToCommands)
	changes = slices.DeleteFunc(changes, (*Change).isToCommands)
	slices.SortStableFunc(changes, func(a, b *Change) int { return cmp.Compare(a.Latest().Decl.Line, b.Latest().Decl.Line) })
	return changes
}

func (c *Change) isToCommands() bool {
	return c.Latest().IsFile() && c.Latest().Side.File.Has(lang.RunsCommands)
}

func kindOfChange(head *Symbol) (result.ChangeKind, bool) {
	base := head.Partner
	switch {
	case base == nil:
		return result.Added, !head.isBareFile()
	case base.Name != head.Name && sameButForName(base, head):
		return result.Renamed, true
	case base.Decl.SignatureHash != head.Decl.SignatureHash && !sameButForReceiver(base, head):
		return result.Signature, true
	case base.Name != head.Name:
		return result.Renamed, true
	case base.Decl.BodyHash != head.Decl.BodyHash || base.Decl.Kind != head.Decl.Kind || head.displaced:
		return result.Modified, true
	case head.IsFile() && base.Side.File.Executable != head.Side.File.Executable:
		return result.Modified, true
	case head.isBareFile():
		return "", false
	}
	return result.Moved, relocated(base, head)
}

// Edited reports whether head has code that base did not, which a plain rename, move or change of place does not.
func (c *Change) Edited() bool {
	if c.Kind == result.Modified && c.Head.displaced && c.Head.Unchanged() {
		return false
	}
	return c.Head != nil && c.Kind != result.Moved && (c.Kind != result.Renamed || !sameButForName(c.Base, c.Head))
}

func relocated(base, head *Symbol) bool {
	if base.Side.File.Path != head.Side.File.Path || base.Qualified != head.Qualified {
		return true
	}
	// A file can change its namespace and stay where it is.
	return !base.IsFile() && base.Parent.IsFile() && base.Namespace() != head.Namespace()
}

// Namespace is the package or namespace that the symbol is declared in.
func (s *Symbol) Namespace() string {
	file := s.Side.Graph.Facts(s.Side.Index)
	return cmp.Or(file.Name(s.Decl.Space), file.Package)
}
