package check

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// allowForRunTime takes back what one tree cannot be sure of, in a family whose names are all looked up as the program runs.
func (g *Graph) allowForRunTime(ref *Reference, f *resolve.File, site *facts.Site, r *link.Resolved) {
	if f.Family.Objects == nil || ref.Standing < Suspect {
		return
	}
	id, _ := f.Mentioned(site)
	worst := Broken
	switch e := &f.Exprs[id]; {
	case ref.Cause == answer.CallMisfit:
		worst = g.worstOfCall(f, r)
	case len(r.Binding.Lacking) > 0 || ref.Cause != answer.Undefined:
	case e.Op == facts.OpMember:
		worst = g.worstInModule(f, site, g.Eval(f, e.X))
	default:
		worst = g.worstInScope(f, site, e)
	}
	if ref.Standing = min(ref.Standing, worst); ref.Standing == Unchecked {
		ref.Cause, ref.Problem = "", "may be a method that the repository does not declare"
	}
}

func (g *Graph) worstInModule(f *resolve.File, site *facts.Site, receiver *resolve.Value) Standing {
	n := f.Interned(site.Name)
	if !isOwnModule(receiver) || len(receiver.Module.Indexed) != 1 || f.Family.Objects.HasAlways(n.Text) {
		return Unbound
	}
	declares := func(name string) bool {
		return len(g.ModuleMember(receiver.Module, f.Family.Intern(name), facts.WantAny).Targets) > 0
	}
	isBuiltSubmodule := func(imported resolve.ResolvedImport) bool {
		key := imported.Module.Key
		return key == path.Join(receiver.Module.Key, n.Text) && g.MayBeBuilt(f.Index, key)
	}
	// A name that the module has, and that still finds nothing, comes from an import of its own.
	if g.declaresName(g.File(receiver.Module.Indexed[0]), n) || slices.ContainsFunc(f.Family.Objects.CatchAlls, declares) ||
		slices.ContainsFunc(g.Imports(int(f.Index)), isBuiltSubmodule) || site.Use != facts.UseImport && g.isSetOrQuoted(n) {
		return Unbound
	}
	return Broken
}

func (g *Graph) declaresName(f *resolve.File, n *resolve.Name) bool {
	for _, d := range f.Children(0) {
		if f.Name(d.Name) == n.Text && !d.Flags.Has(facts.Local) && d.Receiver == 0 {
			return true
		}
	}
	return false
}

// worstInScope allows for a file that some host runs with names of its own, as it does a notebook or a part of the settings.
func (g *Graph) worstInScope(f *resolve.File, site *facts.Site, e *facts.Expr) Standing {
	fam, n := f.Family, f.Interned(site.Name)
	if e.Op != facts.OpName || g.declaresName(f, n) || fam.Objects.HasAlways(n.Text) {
		return Unbound // If anything is at fault, it is the import of the name.
	}
	if len(g.Importers(int(f.Index))) > 0 || g.IsTestCode(Symbol{File: f.Index}) {
		return Broken
	}
	isSetting := site.Owner == 0 && n.Text == strings.ToUpper(n.Text)
	isImportable := fam.IsStandard != nil && fam.IsStandard(n.Text) || slices.ContainsFunc(g.Declarations(fam, n), func(s Symbol) bool {
		return !g.IsMember(s) && !g.Decl(s).Kind.HoldsValue()
	})
	if isImportable && !isSetting || slices.ContainsFunc(f.Names, func(name string) bool { return IsSlip(n.Text, name) }) {
		return Broken
	}
	return Suspect
}

// worstOfCall allows for something else that a call may run than the method which it is bound to.
func (g *Graph) worstOfCall(f *resolve.File, r *link.Resolved) Standing {
	worst := Broken
	for _, target := range r.Binding.Targets {
		d, receiver := g.Decl(target.Symbol), target.Receiver
		isOwnOf := func(class *resolve.Type) bool {
			return slices.ContainsFunc(r.Bound, func(to link.BoundTo) bool { return g.OwnerType(to.Symbol) == class })
		}
		switch {
		case d.Kind.IsType():
			class := g.TypeAt(target.Symbol)
			l := g.lineageOf(f.Family, g.Ancestry(class))
			if !isOwnOf(class) && g.hasLibraryFirst(f.Family, class) {
				return Unchecked
			} else if !isOwnOf(class) && l.isOpen || g.isDecorated(f.Family, l.ours) {
				worst = Unbound
			}
		case receiver == nil || receiver.Type == nil:
		case f.Family.Has(lang.ImplicitSelf) && d.Flags.Has(facts.Static) && receiver.Kind == resolve.KindInstance:
			return Unchecked // An instance does not answer to the methods of its class.
		case (receiver.Super || !isOwnOf(receiver.Type)) && g.hasLibraryFirst(f.Family, receiver.Type):
			return Unchecked
		case receiver.Super && slices.ContainsFunc(g.LineOfDescent(receiver.Type)[1:], g.hasSeveralBases):
			worst = min(worst, Suspect) // A subclass may put another class next in line.
		}
	}
	return worst
}

func (g *Graph) hasSeveralBases(t *resolve.Type) bool { return len(g.Bases(t)) > 1 }

// hasLibraryFirst reports whether a lookup in a class may come to a library's class before one of the repository's.
func (g *Graph) hasLibraryFirst(fam *resolve.Family, class *resolve.Type) bool {
	isLibrary := func(base *resolve.Value) bool {
		known := fam.Objects.Base(base.Path)
		return base.Type == nil && (known == nil || !known.IsFixed)
	}
	leadsToLibrary := func(base *resolve.Value) bool {
		return isLibrary(base) || base.Type != nil && slices.ContainsFunc(g.OutsideBases(base.Type), isLibrary)
	}
	return slices.ContainsFunc(g.Ancestry(class), func(t *resolve.Type) bool {
		bases := g.Bases(t)
		first := slices.IndexFunc(bases, leadsToLibrary)
		return first >= 0 && slices.ContainsFunc(bases[first+1:], func(base *resolve.Value) bool { return base.Type != nil })
	})
}
