package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// checkMissing judges a site that is bound to no declaration.
func (g *Graph) checkMissing(ref *Reference, f *resolve.File, site *facts.Site, b *resolve.Binding) {
	id, _ := f.Mentioned(site)
	n, op := f.Interned(site.Name), f.Exprs[id].Op
	switch {
	case site.Use == facts.UseWrite && f.Family.Has(lang.Untyped):
		return // It defines the name.
	case b.Gaps == 0 && site.Use != facts.UseText && (op != facts.OpMember || isOwnModule(b.Rest)):
		return // It is a local, a built-in, an imported name or a module.
	case g.isAction(f, site) || slices.ContainsFunc(b.Lacking, func(receiver *resolve.Value) bool { return g.hasKey(receiver, n) }):
		return
	case g.IsDeclaredInOtherCase(f, n):
		ref.Standing, ref.Problem = Unchecked, "is declared in another letter case"
		return
	}
	ref.Standing, ref.Problem = Unchecked, "belongs to code outside the repository"
	if ref.MayBeOurs = b.Gaps&^resolve.GapForeign != 0 || len(b.Lacking) > 0; ref.MayBeOurs {
		ref.Problem = "is used on a value whose members are not all known"
	}
	ref.OnUnknown = op == facts.OpMember && b.Gaps&resolve.GapUnbound == 0 && len(b.Lacking) == 0
	ref.HasCatchAll = slices.ContainsFunc(b.Lacking, g.catchesAll)
	if op != facts.OpMember {
		ref.Problem, ref.MayBeOpened = "is not declared in any scope that is known", g.mayBeOpened(n)
	}
	if member := g.absentMemberAt(f, site, b); member != nil && site.Use != facts.UseText {
		g.checkAbsentMember(ref, member, b)
		return
	}
	if containers := g.containersLacking(ref, f, site, b); len(containers) > len(b.Containers) {
		closed := *b
		closed.Containers, b = containers, &closed
	}
	if len(b.Containers) == 0 || site.Use == facts.UseText || g.mayBeSupplied(f, id, b, n) {
		return
	}
	ref.Containers, ref.Makers = b.Containers, g.MakersOf(f, id, b, n)
	ref.MayBeStandard = isStandardName(n) && g.seesLibrary(f, id)
	ref.fail(Unbound, answer.Undefined, g.wordMissing(f, id, b, n))
	if len(ref.Makers) == 0 && !ref.MayBeStandard && g.isClosedLookup(f, id, b, n) {
		ref.Standing = Broken
	}
}

func (g *Graph) catchesAll(receiver *resolve.Value) bool {
	isOpenEnded := func(t *resolve.Type) bool { return g.HasFlag(t, facts.OpenEnded) }
	return receiver.Type != nil && slices.ContainsFunc(g.Ancestry(receiver.Type), isOpenEnded)
}

// hasKey reports whether a receiver is a literal with a key that is no declaration: {enabled: !!store}.
func (g *Graph) hasKey(receiver *resolve.Value, n *resolve.Name) bool {
	if receiver.Type == nil || g.Decl(receiver.Type.Symbol).Kind != facts.KindObject {
		return false
	}
	f := g.File(receiver.Type.Symbol.File)
	entries := f.Operands(f.Exprs[g.Decl(receiver.Type.Symbol).Given].List)
	return slices.ContainsFunc(entries, func(entry facts.Operand) bool { return f.Name(entry.Name) == n.Text })
}

func isOwnModule(v *resolve.Value) bool {
	return v != nil && v.Kind == resolve.KindModule && v.Module.Status == lang.Found
}

func (g *Graph) wordMissing(f *resolve.File, id facts.ExprID, b *resolve.Binding, n *resolve.Name) string {
	switch {
	case f.Exprs[id].Op != facts.OpMember:
		return fmt.Sprintf("uses %s, which is neither defined nor imported there", n.Text)
	case len(b.Lacking) > 0 && b.Lacking[0].Type != nil:
		return fmt.Sprintf("uses %s, which %s does not have", n.Text, b.Lacking[0].Type.Name)
	}
	return fmt.Sprintf("uses %s, which %s does not have", n.Text, b.Containers[0])
}

// isClosedLookup reports whether a miss is a proof by itself, with no earlier commit to show that the lookup once succeeded.
func (g *Graph) isClosedLookup(f *resolve.File, id facts.ExprID, b *resolve.Binding, n *resolve.Name) bool {
	closed := f.Family.Closed
	switch {
	case len(f.Errors) > 0 || slices.ContainsFunc(b.Containers, f.Family.IsMissingModule):
		return false
	case f.Exprs[id].Op != facts.OpMember:
		return closed&lang.ClosedScopes != 0
	case len(b.Lacking) == 0:
		return closed&lang.ClosedModules != 0
	case closed&lang.ClosedReceivers != 0:
		return true
	}
	// The receiver may have been narrowed to some other type that has the member.
	return closed&lang.ClosedTypes != 0 && !slices.ContainsFunc(g.Declarations(f.Family, n), g.IsMember)
}

// mayBeIncluded reports whether a name found nowhere may be a library's macro, or ours in a namespace that a macro hides.
func (g *Graph) mayBeIncluded(f *resolve.File, id facts.ExprID, n *resolve.Name) bool {
	if e := &f.Exprs[id]; e.Op == facts.OpMember && g.Eval(f, e.X).Kind != resolve.KindModule {
		return false
	}
	isLibrary := func(imported facts.Import) bool {
		return g.ResolveFrom(f, imported.Spec).Status != lang.Found && (f.Family.IsStandard == nil || !f.Family.IsStandard(imported.Spec))
	}
	return n.Text == strings.ToUpper(n.Text) && slices.ContainsFunc(f.Imports, isLibrary) ||
		slices.ContainsFunc(g.Declarations(f.Family, n), func(s Symbol) bool { return !g.IsMember(s) && g.CanSee(f.Index, s) })
}

// mayBeSupplied reports whether a missing name could still be there: on a subtype or another
// alternative of the receiver, or in a file that was not read.
func (g *Graph) mayBeSupplied(f *resolve.File, id facts.ExprID, b *resolve.Binding, n *resolve.Name) bool {
	if f.Exprs[id].Op == facts.OpName && g.mayBeAutoImported(f.Family, n) {
		return true
	}
	if e := &f.Exprs[id]; e.Op == facts.OpMember && len(g.Eval(f, e.X).Parts()) > 1 {
		return true
	}
	if fam := f.Family; fam.Has(lang.Untyped) && fam.Has(lang.ImplicitSelf) && fam.IsBuiltin != nil && fam.IsBuiltin(n.Text) {
		return true // Such builtins are methods of every object.
	}
	if f.Family.Has(lang.Macros) && g.mayBeIncluded(f, id, n) {
		return true
	}
	if f.Family.Has(lang.Untyped) && g.isAssignedInModule(b, n) {
		return true
	}
	for _, receiver := range b.Lacking {
		if receiver.Type != nil && g.inheritsFromPrelude(receiver.Type, n) {
			return true
		}
		isVirtual := f.Family.Has(lang.Virtual) && receiver.Type != nil && mayBeOnSubtype(f, id, receiver)
		if isVirtual && len(g.Implementations(resolve.VirtualKey{Type: receiver.Type}, n)) > 0 {
			return true
		}
	}
	if f.Family.Has(lang.Untyped) && len(b.Lacking) > 0 {
		isWrite := func(m link.Mention) bool { return m.Use == facts.UseWrite }
		if slices.ContainsFunc(g.LinksOf(n).Untyped.List, isWrite) {
			return true
		}
	}
	return isImplicitConstructor(b, n) || g.IsInSkippedCode(n)
}

// mayBeAutoImported covers a framework that imports the exports of the files that it loads into every other.
func (g *Graph) mayBeAutoImported(fam *resolve.Family, n *resolve.Name) bool {
	return fam.Has(lang.AutoImports) && fam.LoadedByName != nil && slices.ContainsFunc(g.Declarations(fam, n), func(s Symbol) bool {
		return g.Decl(s).Flags.Has(facts.Exported) && !g.IsMember(s) && fam.LoadedByName(g.Path(s)) != ""
	})
}

func isStandardName(n *resolve.Name) bool {
	return n.Family.MayBeStandard != nil && n.Family.MayBeStandard(n.Text)
}

// seesLibrary reports whether a lookup goes on to what needs no import. One in a named namespace does not.
func (g *Graph) seesLibrary(f *resolve.File, id facts.ExprID) bool {
	e := &f.Exprs[id]
	if e.Op != facts.OpMember {
		return true
	}
	if receiver := g.Eval(f, e.X); receiver.Kind == resolve.KindModule {
		return receiver.Module.Key == ""
	}
	return f.Family.Has(lang.ScopedExtensions | lang.GlobalsAreMethods)
}

// isAssignedInModule reports whether some code writes the name into a module that lacks it: settings.debug = True.
func (g *Graph) isAssignedInModule(b *resolve.Binding, n *resolve.Name) bool {
	return slices.ContainsFunc(g.LinksOf(n).Unbound.List, func(m link.Mention) bool {
		if m.Use != facts.UseWrite || g.IsTestCode(m.From) {
			return false
		}
		f := g.File(m.From.File)
		id, _ := f.Mentioned(m.Site)
		e := &f.Exprs[id]
		if e.Op != facts.OpMember {
			return false
		}
		receiver := g.Eval(f, e.X)
		return receiver.Kind == resolve.KindModule && g.SearchesModule(b, receiver.Module)
	})
}

// inheritsFromPrelude reports whether t has n from an outside base that the prelude declares.
func (g *Graph) inheritsFromPrelude(t *resolve.Type, n *resolve.Name) bool {
	for _, a := range g.Ancestry(t) {
		for _, base := range g.Bases(a) {
			if behind := g.TypeBehind(base); base.Type == nil && behind != nil && len(g.TypeMember(behind, n, facts.WantAny).Members) > 0 {
				return true
			}
		}
	}
	return false
}
