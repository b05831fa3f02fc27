package check

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// isInferred reports whether the type of an expression's receiver was worked out, and so may be wider than the compiler's.
func isInferred(f *resolve.File, id facts.ExprID) bool {
	for f.Exprs[id].Op == facts.OpApply {
		id = f.Exprs[id].X
	}
	if f.Exprs[id].Op != facts.OpMember {
		return false
	}
	receiver := &f.Exprs[f.Exprs[id].X]
	for receiver.Op == facts.OpLocal {
		receiver = &f.Exprs[receiver.X]
	}
	stated := []facts.Op{facts.OpSelf, facts.OpSuper, facts.OpInstance, facts.OpName, facts.OpDecl, facts.OpTypeOf}
	return !slices.Contains(stated, receiver.Op) &&
		(receiver.Op != facts.OpMember || f.Exprs[receiver.X].Op != facts.OpSpace && f.Exprs[receiver.X].Op != facts.OpSelf)
}

// mayBeOnSubtype reports whether a member that a receiver's type lacks can be found on a subtype.
func mayBeOnSubtype(f *resolve.File, id facts.ExprID, receiver *resolve.Value) bool {
	// These sorts of mention are Kotlin's, which narrows a type after a test.
	mayBeNarrowed := f.Exprs[id].Want == facts.WantCallable || f.Exprs[id].Want == facts.WantProperty
	isClosed := f.Family.Closed&lang.ClosedReceivers != 0 && !mayBeNarrowed && !isInferred(f, id)
	return !isClosed && (!receiver.Super || f.Family.BaseLacks == nil)
}

// isImplicitConstructor covers a class that declares no constructor, and can still be made.
func isImplicitConstructor(b *resolve.Binding, n *resolve.Name) bool {
	isOnBase := len(b.Lacking) > 0 && b.Lacking[0].Super
	return n.Family.BaseLacks != nil && n.Text == n.Family.Constructor && (!isOnBase || !n.Family.Has(lang.Untyped))
}

// describeSite tells a witness how a site that fails was reached.
func (g *Graph) describeSite(miss *lang.Miss, ref *Reference, f *resolve.File, site *facts.Site, types []*resolve.Type) {
	id, call := f.Mentioned(site)
	miss.IsInferred = isInferred(f, id)
	miss.IsOnType = miss.Expr.Op == facts.OpMember && g.Eval(f, miss.Expr.X).Kind == resolve.KindType
	for _, s := range ref.Bound {
		if owner := g.OwnerType(s); owner != nil {
			types = append(types, owner)
		}
		if g.Decl(s).Kind.IsType() {
			types = append(types, g.TypeAt(s))
		}
		miss.FitsByShape = miss.FitsByShape || call != nil && g.Decl(s).Kind.IsFunction() && g.Declared(s).Takes(g.ArgumentsOf(f, call))
	}
	miss.IsIncomplete = slices.ContainsFunc(types, g.isIncomplete)
	miss.IsWaived = func() bool { return g.isWaived(f, ref.Line, ref.Key) }
	miss.IsInOtherFiles = func(word string) bool { return g.IsInOtherFiles(f.Family.Intern(word)) }
	miss.Imported = func() []string { return g.importsNamed(f.Family, ref.Key) }
}

// importsNamed lists what a family's files import under a last name.
func (g *Graph) importsNamed(fam *resolve.Family, name string) (specs []string) {
	for _, file := range g.Mentioning(fam, fam.Intern(name)) {
		for _, imported := range g.Summary(file).Imports {
			if imported.Spec[strings.LastIndexAny(imported.Spec, `.\`)+1:] == name {
				specs = resolve.AppendNew(specs, imported.Spec)
			}
		}
	}
	return specs
}

// sharedScopes lists the further files whose top-level names a file sees with no import.
func (g *Graph) sharedScopes(f *resolve.File) (files []int32) {
	if !f.Family.Has(lang.UsesAreImports) {
		return nil
	}
	files = slices.Clone(g.Home(f).Indexed)
	if root := f.Family.Spaces[""]; root != nil && f.Family.Has(lang.RootSpace) {
		files = append(files, root.Indexed...)
	}
	return files
}

// mayBeOpened reports whether a project file may open, for all the code, a namespace of ours that holds a name.
func (g *Graph) mayBeOpened(n *resolve.Name) bool {
	fam := n.Family
	return fam.OpeningWord != "" && len(g.Declaring(fam, n)) > 0 && g.IsInOtherFiles(fam.Intern(fam.OpeningWord))
}

// checkDefaultConstructor finds arguments for a class that declares no constructor, in a family where none is inherited.
// That is a proof only if the change took one away.
func (g *Graph) checkDefaultConstructor(ref *Reference, f *resolve.File, site *facts.Site, r *link.Resolved) {
	_, call := f.Mentioned(site)
	if call == nil || call.List.Len == 0 || !f.Family.Has(lang.TypedOverloads) || len(r.Binding.Targets) != 1 || r.Binding.Rest != nil {
		return
	}
	class := r.Binding.Targets[0].Symbol
	if d := g.Decl(class); d.Kind != facts.KindClass || !d.Contract.Has(facts.Enforced) {
		return
	}
	t := g.TypeAt(class)
	isOwn := func(s Symbol) bool { return g.OwnerType(s) == t }
	if !slices.ContainsFunc(g.Constructors(t), isOwn) && !g.isIncomplete(t) && !g.hasCallableCompanion(t) {
		ref.fail(Unbound, answer.CallMisfit, "passes arguments to "+t.Name+", which has no constructor that takes any")
	}
}
