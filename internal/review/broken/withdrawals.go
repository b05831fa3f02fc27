package broken

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// withdrawal is a way to name something that the base had, and the head may not.
type withdrawal struct {
	Blame
	// symbol is what the name meant at base, and container the module or type that held it. A local has none.
	symbol    graph.Symbol
	container string
}

// withdrawsName reports whether a way to name a changed symbol may be gone.
func withdrawsName(change *diff.Change) bool {
	base, head := change.Base, change.Head
	if base == nil || base.IsFile() {
		return false
	}
	if head == nil || change.Relocated() {
		return true
	}
	return base.Parent.IsFile() && head.Decl.Flags.Has(facts.FileLocal) && !base.Decl.Flags.Has(facts.FileLocal)
}

// outlivesItsDeclaration covers a method that every object has, and an ambient declaration, which only describes the platform.
func outlivesItsDeclaration(s *diff.Symbol) bool {
	isSpecial := s.Name == "toString" || s.Name == "valueOf" || strings.HasPrefix(s.Name, "__") && strings.HasSuffix(s.Name, "__")
	isAmbient := s.Parent.Decl.Kind == facts.KindModule && s.Parent.Decl.Flags.Has(facts.Abstract)
	return isAmbient || isSpecial && s.Decl.Kind == facts.KindMethod && s.Side.File.Language.Family.Has(lang.Untyped)
}

func (c *Checker) withdraw(name string, w withdrawal) {
	c.withdrawn[name] = append(c.withdrawn[name], w)
}

func (c *Checker) withdrawSymbol(change *diff.Change) {
	base := change.Base
	if outlivesItsDeclaration(base) || c.mayBeBuilt(base.Side) {
		return
	}
	w := withdrawal{Blame: c.blameWithdrawal(change), symbol: base.Ref}
	if !base.Decl.Flags.Has(facts.Local) {
		w.container = c.base.Container(base.Ref)
	}
	c.withdraw(base.Name, w)
}

func (c *Checker) blameWithdrawal(change *diff.Change) Blame {
	base, head := change.Base, change.Head
	cause, what := answer.SymbolRemoved, "was removed"
	switch {
	case head == nil:
	case head.Name != base.Name:
		cause, what = answer.SymbolRenamed, "was renamed to "+head.Qualified
	case change.Relocated():
		cause, what = answer.SymbolMoved, "moved to "+c.head.ID(head.Ref)
	default:
		what = "is no longer exported"
	}
	return Blame{c.base.ID(base.Ref), fmt.Sprintf("uses %s, which %s", base.Qualified, what), cause, change}
}

// withdrawHidden covers what is no symbol: an export that is passed on, a key, a field that is only assigned.
// It returns the names that only the file itself could see, such as those of its imports.
func (c *Checker) withdrawHidden(f *diff.File) (ownNames []string) {
	before, after := c.base.Facts(f.Base.Index), c.head.Facts(f.Head.Index)
	kept := map[string]int{}
	for i := range after.Decls {
		kept[hiddenKey(after, &after.Decls[i])]++
	}
	for id := range before.Decls {
		d, s := &before.Decls[id], graph.Symbol{File: int32(f.Base.Index), Decl: facts.DeclID(id)}
		name := before.Name(d.Name)
		if !d.Flags.Has(facts.Hidden) || name == "" || d.Kind == facts.KindTypeParam || kept[hiddenKey(before, d)] > 0 {
			continue
		}
		holder := f.Base.Holder(d.Parent)
		blame := Blame{Target: f.Path() + "::" + name, Cause: answer.SymbolRemoved, Change: c.changeOf[holder.Ref]}
		switch {
		case isReexport(d, f.Base.File.Language.Family):
			blame.Detail = fmt.Sprintf("uses %s, which %s no longer exports", name, f.Path())
		case d.Kind == facts.KindAlias:
			ownNames = append(ownNames, name)
			continue
		case d.Flags.Has(facts.Local) || holder.IsFile() || holder.Partner == nil:
			continue
		default:
			blame.Detail = fmt.Sprintf("uses %s, which %s no longer has", name, holder.Qualified)
		}
		c.withdraw(name, withdrawal{blame, s, c.base.Container(s)})
	}
	return ownNames
}

// hiddenKey tells a declaration from others of its name, closely enough to say whether it is still there.
func hiddenKey(f *facts.File, d *facts.Decl) string {
	seenFromOutside := d.Flags & (facts.Exported | facts.ExportOnly | facts.FileLocal | facts.Local)
	return fmt.Sprint(f.Name(f.Decls[d.Parent].Name), " ", f.Name(d.Name), " ", seenFromOutside)
}

func isReexport(decl *facts.Decl, family *lang.Family) bool {
	member := decl.Flags.Has(facts.Exported|facts.ExportOnly) || family.Has(lang.ImportsAreMembers) && !decl.Flags.Has(facts.FileLocal)
	return member && decl.Kind == facts.KindAlias && decl.Parent == 0
}

// withdrawInherited covers the members that a type had from a base which it has lost.
func (c *Checker) withdrawInherited(change *diff.Change) {
	base, head := change.Base, change.Head
	if base == nil || head == nil || !base.Decl.Kind.IsType() || !head.Decl.Kind.IsType() || change.Kind == result.Moved {
		return
	}
	kept := c.head.InheritedNames(head.Ref)
	slices.Sort(kept)
	for _, name := range c.base.InheritedNames(base.Ref) {
		// A member that the base itself lost has its own withdrawal.
		if _, isKept := slices.BinarySearch(kept, name); !isKept && name != "" && len(c.withdrawn[name]) == 0 {
			detail := fmt.Sprintf("uses %s, which %s no longer inherits", name, head.Qualified)
			c.withdraw(name, withdrawal{Blame{c.base.ID(base.Ref), detail, answer.SymbolRemoved, change}, base.Ref, c.base.AsContainer(base.Ref)})
		}
	}
}
