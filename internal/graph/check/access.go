package check

import (
	"fmt"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

var accessWords = map[facts.Access]string{
	facts.HeirOrPackageAccess: "protected", facts.HeirAccess: "protected",
	facts.PackageAccess: "private to its package", facts.TypeAccess: "private",
}

// checkAccess finds a use of something that is there, and that this code may not use.
func (g *Graph) checkAccess(ref *Reference, f *resolve.File, site *facts.Site, r *link.Resolved) {
	isLimited := func(to link.BoundTo) bool { return g.Decl(to.Symbol).Access != facts.OpenAccess }
	if r.Gaps != 0 || r.Binding.Rest != nil || !slices.ContainsFunc(r.Bound, isLimited) {
		return
	}
	barred, isBarred := g.barredTarget(f, site, r.Binding.Targets)
	if !isBarred {
		barred, isBarred = g.barredConstructor(f, site, r)
	}
	if !isBarred || g.isWaived(f, ref.Line, ref.Key) {
		return
	}
	standing := Broken
	if f.Family.Has(lang.LooseAnnotations) && g.IsTestCode(ref.From) {
		standing = Suspect // Many runners do not check types.
	}
	ref.fail(standing, answer.OutOfReach, fmt.Sprintf("uses %s, which is %s", g.QualifiedName(barred), accessWords[g.Decl(barred).Access]))
}

// barredTarget returns what a site means, if it may use none of the things that it could mean.
func (g *Graph) barredTarget(f *resolve.File, site *facts.Site, targets []resolve.Target) (Symbol, bool) {
	// A bare name passes over what it cannot reach, and goes on to the scopes further out.
	id, _ := f.Mentioned(site)
	if f.Exprs[id].Op == facts.OpName {
		return Symbol{}, false
	}
	var barred []Symbol
	for _, t := range targets {
		switch {
		case t.Weak || t.Crossed || site.Use == facts.UseImport && t.Symbol.File == f.Index:
			return Symbol{}, false
		case g.isBehindDefaultConstructor(t):
			return Symbol{}, false
		case !g.mayTake(f, site, t.Symbol):
		case g.admits(t.Symbol, f, site.Owner) || g.hasWayAround(t, f, site):
			return Symbol{}, false
		default:
			barred = append(barred, t.Symbol)
		}
	}
	if len(barred) == 0 {
		return Symbol{}, false
	}
	return barred[0], true
}

// isBehindDefaultConstructor covers new() for a class that declares no constructor, whose default one calls that of its base.
func (g *Graph) isBehindDefaultConstructor(t resolve.Target) bool {
	isMade := g.Decl(t.Symbol).Kind == facts.KindConstructor && t.Receiver != nil && t.Receiver.Type != nil && !t.Receiver.Super
	return isMade && g.File(t.Symbol.File).Family.Has(lang.Overloads) && g.OwnerType(t.Symbol) != t.Receiver.Type
}

// mayTake rules out an overload that has other parameters than a call has arguments.
func (g *Graph) mayTake(f *resolve.File, site *facts.Site, s Symbol) bool {
	_, call := f.Mentioned(site)
	isOverload := call != nil && f.Family.Has(lang.Overloads) && g.Decl(s).Kind.IsFunction() && resolve.IsMethod(g.Decl(s))
	return !isOverload || g.Declared(s).Takes(g.ArgumentsOf(f, call))
}

// barredConstructor returns one that a site calls, if it may call none that takes its arguments.
func (g *Graph) barredConstructor(f *resolve.File, site *facts.Site, r *link.Resolved) (Symbol, bool) {
	if len(r.Binding.Targets) != 1 || site.Use != facts.UseCall || !g.Decl(r.Binding.Targets[0].Symbol).Kind.IsType() {
		return Symbol{}, false
	}
	t := g.TypeAt(r.Binding.Targets[0].Symbol)
	// new Base() {} makes an heir.
	makesHeir := slices.ContainsFunc(f.SitesOf(f.Interned(site.Name)), func(other facts.Site) bool {
		return other.Line == site.Line && other.Use == facts.UseInherit
	})
	takers := slices.DeleteFunc(slices.Clone(g.Constructors(t)), func(s Symbol) bool { return !g.mayTake(f, site, s) })
	isUsable := func(s Symbol) bool {
		isInherited := g.OwnerType(s) != t && f.Family.Has(lang.Overloads)
		return isInherited || makesHeir && g.Decl(s).Access <= facts.HeirAccess || g.admits(s, f, site.Owner)
	}
	if len(takers) == 0 || slices.ContainsFunc(takers, isUsable) || g.isIncomplete(t) || g.hasCallableCompanion(t) {
		return Symbol{}, false
	}
	return takers[0], true
}

// hasCallableCompanion covers Money(1), where that is Money.invoke(1).
func (g *Graph) hasCallableCompanion(t *resolve.Type) bool {
	fam := g.FamilyOfType(t)
	return fam.Has(lang.ImplicitSelf) && fam.CallMember != "" && len(g.TypeMember(t, fam.Intern(fam.CallMember), facts.WantAny).Members) > 0
}

// isIncomplete reports whether a type may have members that were not read.
func (g *Graph) isIncomplete(t *resolve.Type) bool {
	return slices.ContainsFunc(g.Ancestry(t), func(a *resolve.Type) bool {
		return g.HasFlag(a, facts.OpenEnded) || len(g.File(a.Symbol.File).Errors) > 0 || g.hasTwin(a)
	})
}

// hasTwin reports whether a mention of a type may mean another of its name: Plugin and Plugin<T>.
func (g *Graph) hasTwin(t *resolve.Type) bool {
	return t.Name != "" && slices.ContainsFunc(g.Declarations(g.FamilyOfType(t), g.NameOf(t.Symbol)), func(s Symbol) bool {
		if !g.Decl(s).Kind.IsType() || g.TypeAt(s) == t {
			return false
		}
		differsInArity := g.FamilyOfType(t).Has(lang.ExactGenerics) && g.Arity(s) != g.Arity(t.Symbol)
		return differsInArity || g.AsContainer(s) == g.AsContainer(t.Symbol)
	})
}

// admits reports whether the code in a declaration may use s.
func (g *Graph) admits(s Symbol, f *resolve.File, user facts.DeclID) bool {
	access, home := g.Decl(s).Access, g.File(s.File)
	isByPackage := access == facts.PackageAccess || access == facts.HeirOrPackageAccess
	if access == facts.OpenAccess || isByPackage && home.Package == f.Package || len(f.Errors) > 0 {
		return true
	}
	holders := g.typesAround(home, g.Decl(s).Parent)
	if len(holders) == 0 {
		return access != facts.PackageAccess
	}
	return slices.ContainsFunc(g.typesAround(f, user), func(t *resolve.Type) bool {
		isRelated := g.Inherits(t, holders[0]) || !isByPackage && slices.Contains(g.Relatives(holders[0]), t)
		return slices.Contains(holders, t) || access <= facts.HeirAccess && (isRelated || g.mayInheritUnseen(t))
	})
}

// mayInheritUnseen reports whether a type has a base that could not be resolved, and may be any of ours.
func (g *Graph) mayInheritUnseen(t *resolve.Type) bool {
	return slices.ContainsFunc(g.OutsideBases(t), func(base *resolve.Value) bool { return !base.IsOutside() })
}

// typesAround lists the types that a declaration is or stands in, innermost first.
func (g *Graph) typesAround(f *resolve.File, id facts.DeclID) (types []*resolve.Type) {
	for ; id != 0; id = f.Decls[id].Parent {
		if d := &f.Decls[id]; d.Receiver != 0 && !d.Flags.Has(facts.Extension) {
			if owner := g.MemberHolder(g.Eval(f, d.Receiver)); owner != nil {
				types = append(types, owner)
			}
		}
		if f.Decls[id].Kind.HasMembers() {
			types = append(types, g.TypeAt(f.Symbol(id)))
		}
	}
	return types
}

// hasWayAround reports whether something else may answer to the name of a member that is out of reach:
// a catch-all, a library's base, an extension, or a relative that declares it more openly.
func (g *Graph) hasWayAround(t resolve.Target, f *resolve.File, site *facts.Site) bool {
	if t.Receiver == nil {
		return false
	}
	holder, n := g.MemberHolder(t.Receiver), f.Interned(site.Name)
	if holder == nil || g.isIncomplete(holder) {
		return true
	}
	if len(g.BasesThatMayHave(holder, n, facts.WantAny)) > 0 && !f.Family.Has(lang.LooseAnnotations) {
		return true
	}
	if f.Family.Has(lang.Untyped) && (t.Receiver.Self || slices.ContainsFunc(g.LineOfDescent(holder), g.isIncomplete)) {
		return true // A mixin shares all that it has with its host.
	}
	return slices.ContainsFunc(g.Declarations(f.Family, n), func(other Symbol) bool {
		d, owner := g.Decl(other), g.OwnerType(other)
		isAssignment := d.Kind == facts.KindField && d.Flags&(facts.Hidden|facts.Typed) == facts.Hidden
		if d.Flags.Has(facts.Extension) {
			return true
		}
		isRival := owner != g.OwnerType(t.Symbol) || d.Kind == facts.KindAlias
		return isRival && !isAssignment && slices.Contains(g.Relatives(holder), owner) && g.admits(other, f, site.Owner)
	})
}

// isWaived reports whether the language's checks do not hold for a name on a line.
func (g *Graph) isWaived(f *resolve.File, line int, name string) bool {
	if f.Family.Waives == nil {
		return false
	}
	file := &g.Tree().Files[f.Index]
	texts, err := g.Tree().Loader.Text([]*tree.File{file})
	return err != nil || f.Family.Waives(lang.Spot{Path: file.Path, Source: texts[0], Line: line, Name: name})
}
