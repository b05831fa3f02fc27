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

// ContractsIn checks the types and the overrides that are declared on some lines of a file. It leaves out what is sound.
// The Key of each is the name of the member.
func (g *Graph) ContractsIn(file int32, lines Lines) (refs []Reference) {
	if g.Summary(file) == nil {
		return nil
	}
	f := g.File(file)
	for id := range f.Decls {
		d, s := &f.Decls[id], f.Symbol(facts.DeclID(id))
		switch isOverride := d.Flags.Has(facts.Overrides) && f.Decls[d.Parent].Contract.Has(facts.Enforced); {
		case !isOverride && !d.Contract.Has(facts.Concrete) || !lines(int(d.Line)):
		case isOverride:
			refs = append(refs, g.checkOverride(s)...)
		default:
			refs = append(refs, g.checkConcrete(s)...)
		}
	}
	return slices.DeleteFunc(refs, func(ref Reference) bool { return g.isWaived(f, ref.Line, ref.Key) })
}

// ContractsOf checks the types that declare or inherit a member.
func (g *Graph) ContractsOf(name string) (refs []Reference) {
	for _, s := range g.Named(name) {
		refs = append(refs, g.ContractsUnder(Symbol{File: s.File, Decl: g.Decl(s).Parent})...)
	}
	return slices.DeleteFunc(refs, func(ref Reference) bool { return ref.Key != name })
}

// ContractsUnder checks a type and its heirs: their declarations, or the calls that make them if only those can fail.
func (g *Graph) ContractsUnder(s Symbol) (refs []Reference) {
	if !g.Decl(s).Kind.HasMembers() {
		return nil
	}
	t := g.TypeAt(s)
	if !g.Decl(s).Contract.Has(facts.Enforced) && !g.refusesInstances(t) {
		return nil
	}
	for _, heir := range g.LineOfDescent(t) {
		if g.refusesInstances(heir) && len(g.unmet(heir)) > 0 {
			isOtherFault := func(ref Reference) bool { return ref.Cause != answer.Unimplemented }
			refs = append(refs, slices.DeleteFunc(g.NamesBoundTo(heir.Symbol), isOtherFault)...)
		}
		for _, part := range g.AllParts(heir) {
			refs = append(refs, g.ContractsIn(part.File, g.Decl(part).Span.Holds)...)
		}
	}
	return refs
}

func (g *Graph) declarationRef(s Symbol, key string) Reference {
	return Reference{From: g.File(s.File).Visible(s.Decl), Line: int(g.Decl(s).Line), Key: key, Use: facts.UseInherit}
}

func (g *Graph) checkConcrete(s Symbol) (refs []Reference) {
	t := g.TypeAt(s)
	for _, required := range g.unmet(t) {
		ref := g.declarationRef(s, g.Name(required))
		ref.Bound = []Symbol{required}
		if slices.ContainsFunc(refs, func(other Reference) bool { return other.Key == ref.Key }) {
			continue
		}
		if g.mayBeImplementedUnseen(t, required) {
			ref.Standing, ref.Problem = Unchecked, "may be implemented by code that cannot be seen"
		} else {
			ref.fail(Broken, answer.Unimplemented, "does not implement "+g.QualifiedName(required))
		}
		refs = append(refs, ref)
	}
	return refs
}

// checkInstance finds a call that makes an instance of a type which is still abstract.
func (g *Graph) checkInstance(ref *Reference, f *resolve.File, site *facts.Site, r *link.Resolved) {
	targets := r.Binding.Targets
	if site.Use != facts.UseCall || len(targets) != 1 || r.Binding.Rest != nil || g.Decl(targets[0].Symbol).Kind != facts.KindClass {
		return
	}
	t := g.TypeAt(targets[0].Symbol)
	if targets[0].Weak || targets[0].Receiver != nil || !g.refusesInstances(t) || g.mayMakeAnother(t) {
		return
	}
	owner := &f.Decls[site.Owner]
	if f.Family.Has(lang.QualifiedDefinitions) && (owner.Kind == facts.KindConstructor || owner.Flags.Has(facts.Wrapped) || site.Excuse != 0) {
		return // It may be the call of a base's constructor.
	}
	for _, required := range g.unmet(t) {
		if !g.mayBeImplementedUnseen(t, required) {
			ref.fail(Broken, answer.Unimplemented, fmt.Sprintf("makes a %s, which does not implement %s", t.Name, g.QualifiedName(required)))
			return
		}
	}
}

func (g *Graph) refusesInstances(t *resolve.Type) bool {
	return slices.ContainsFunc(g.Ancestry(t), func(a *resolve.Type) bool { return g.Decl(a.Symbol).Contract.Has(facts.RefusesInstances) })
}

// mayMakeAnother reports whether a decorator, a metaclass or __new__ may change what a call of the type makes.
func (g *Graph) mayMakeAnother(t *resolve.Type) bool {
	return slices.ContainsFunc(g.Ancestry(t), func(a *resolve.Type) bool { return g.Decl(a.Symbol).Marks.Len > 0 }) ||
		slices.ContainsFunc(g.Constructors(t), func(s Symbol) bool { return g.Decl(s).Flags.Has(facts.Wrapped) }) ||
		g.IsMentioned("__abstractmethods__")
}

// unmet lists what a type's bases require, and nothing in the repository gives it.
func (g *Graph) unmet(t *resolve.Type) (unmet []Symbol) {
	for _, above := range g.obliging(t) {
		for _, part := range above.Parts {
			f := g.File(part.File)
			for id, d := range f.Children(part.Decl) {
				if required := f.Symbol(id); d.Contract.Has(facts.Required) && d.Name != 0 && !g.implements(t, required) {
					unmet = append(unmet, required)
				}
			}
		}
	}
	return unmet
}

// obliging lists a type and the ancestors whose requirements are its own. It leaves out a base that is delegated,
// and one whose name may mean several types.
func (g *Graph) obliging(t *resolve.Type) []*resolve.Type {
	all := []*resolve.Type{t}
	// A block that is attached to a type answers only for the base that it names: impl Shape for Disc.
	for i := 0; i < len(all) && (i == 0 || !g.isAttachedBlock(t)); i++ {
		for _, part := range all[i].Parts {
			f := g.File(part.File)
			for _, base := range f.Operands(g.Decl(part).Bases) {
				if v := g.Eval(f, base.Expr); v.Type != nil && !base.Flags.Has(facts.Delegated) {
					all = resolve.AppendNew(all, v.Type)
				}
			}
		}
	}
	return all
}

func (g *Graph) isAttachedBlock(t *resolve.Type) bool {
	return t.Name == "" && g.Decl(t.Symbol).Receiver != 0
}

func (g *Graph) implements(t *resolve.Type, required Symbol) bool {
	return g.EveryValueHas(g.NameOf(required)) || slices.ContainsFunc(g.namesakesIn(g.Ancestry(t), required), func(s Symbol) bool {
		return !g.Decl(s).Contract.Has(facts.Required) && g.mayOverride(s, required)
	})
}

// namesakesIn lists the members of some types that go by the name of s, in any language of its family.
func (g *Graph) namesakesIn(types []*resolve.Type, s Symbol) (found []Symbol) {
	n, foldsCase := g.NameOf(s), g.File(s.File).Flags&facts.FoldsCase != 0
	others := g.OtherNames(n)
	for _, t := range types {
		for _, part := range t.Parts {
			f := g.File(part.File)
			for id, d := range f.Children(part.Decl) {
				name := f.Interned(d.Name)
				if name == n || slices.Contains(others, name) || foldsCase && strings.EqualFold(name.Text, n.Text) {
					found = append(found, f.Symbol(id))
				}
			}
		}
	}
	return found
}

// mayOverride compares the parameters of two members of one name, where the language holds them to each other.
func (g *Graph) mayOverride(s, above Symbol) bool {
	fam, d, other := g.File(s.File).Family, g.Decl(s), g.Decl(above)
	isPlainMethod := func(d *facts.Decl) bool { return d.Kind == facts.KindMethod && resolve.IsMethod(d) }
	switch {
	case g.Tree().Files[s.File].Language != g.Tree().Files[above.File].Language || fam.Has(lang.LooseAnnotations):
		return true
	case g.NameOf(s) != g.NameOf(above) || d.Flags.Has(facts.Hidden) || other.Flags.Has(facts.Hidden) || !isPlainMethod(other):
		return true
	case !isPlainMethod(d):
		return d.Flags.Has(facts.Getter) || !fam.Has(lang.Overloads)
	case fam.Has(lang.Overloads):
		return d.Params.Len == other.Params.Len && !g.takeOtherTypes(s, above)
	}
	return d.Params.Len >= other.Params.Len || slices.ContainsFunc(g.File(s.File).Operands(d.Params), func(p facts.Operand) bool {
		return p.Flags.Has(facts.Spread) && p.Name != 0
	})
}

// takeOtherTypes reports whether two functions with as many parameters name different types for one of them.
func (g *Graph) takeOtherTypes(a, b Symbol) bool {
	fa, fb := g.File(a.File), g.File(b.File)
	return !slices.EqualFunc(fa.Operands(g.Decl(a).Params), fb.Operands(g.Decl(b).Params), func(x, y facts.Operand) bool {
		p, q := g.Eval(fa, x.Expr), g.Eval(fb, y.Expr)
		isOurs := p.Type != nil && q.Type != nil
		isWritten := fa.Exprs[x.Expr].Op == facts.OpBuiltin && fb.Exprs[y.Expr].Op == facts.OpBuiltin && len(p.Args)+len(q.Args) == 0
		return x.Flags.Has(facts.Spread) || y.Flags.Has(facts.Spread) || !isOurs && !isWritten ||
			isOurs && p.Type.Name == q.Type.Name || isWritten && (p.Name == q.Name || p.Kind != q.Kind)
	})
}

// mayBeImplementedUnseen reports whether a library's class or a generator may give a type what is required of it.
func (g *Graph) mayBeImplementedUnseen(t *resolve.Type, required Symbol) bool {
	return g.hasUnreadMembers(t) || slices.ContainsFunc(g.Ancestry(t), func(a *resolve.Type) bool {
		return !g.IsInterface(a) && g.hasBaseWithCode(a, g.NameOf(required))
	})
}

// hasUnreadMembers is isIncomplete for the rules of inheritance, which a catch-all such as __call does not meet.
func (g *Graph) hasUnreadMembers(t *resolve.Type) bool {
	if !g.FamilyOfType(t).Has(lang.Untyped) {
		return g.isIncomplete(t)
	}
	return slices.ContainsFunc(g.Ancestry(t), func(a *resolve.Type) bool {
		// An interface of a class's name adds its members to the class.
		isTwin := func(s Symbol) bool { return s != a.Symbol && g.Decl(s).Kind == facts.KindInterface }
		mayBeMerged := g.FamilyOfType(t).Has(lang.DataShapes) && !g.IsInterface(a) && slices.ContainsFunc(g.Named(a.Name), isTwin)
		return mayBeMerged || g.hasTwin(a) || len(g.File(a.Symbol.File).Errors) > 0
	})
}

func (g *Graph) hasBaseWithCode(t *resolve.Type, n *resolve.Name) bool {
	return slices.ContainsFunc(t.Parts, func(part Symbol) bool {
		f := g.File(part.File)
		return slices.ContainsFunc(f.Operands(g.Decl(part).Bases), func(base facts.Operand) bool {
			parts := g.Eval(f, base.Expr).Parts()
			mayHave := len(parts) == 0 || slices.ContainsFunc(parts, func(v *resolve.Value) bool {
				return v.MayHave(n, facts.WantAny) || v.Type != nil && g.Decl(v.Type.Symbol).Kind == facts.KindType
			})
			return base.Flags.Has(facts.Delegated) || mayHave && !base.Flags.Has(facts.Promised)
		})
	})
}

// checkOverride finds a member that says it overrides, and has nothing to.
func (g *Graph) checkOverride(s Symbol) []Reference {
	t, n := g.TypeAt(Symbol{File: s.File, Decl: g.Decl(s).Parent}), g.NameOf(s)
	// A record's accessor overrides its component.
	isComponent := func(other Symbol) bool {
		return g.Decl(other).Flags.Has(facts.Hidden) && g.Decl(other).Kind == facts.KindField
	}
	mayBeOverridden := func(above Symbol) bool { return g.mayOverride(s, above) }
	if n.Text == "" || g.EveryValueHas(n) || slices.ContainsFunc(g.namesakesIn(g.Ancestry(t)[1:], s), mayBeOverridden) ||
		slices.ContainsFunc(g.namesakesIn(g.Ancestry(t)[:1], s), isComponent) {
		return nil
	}
	ref := g.declarationRef(s, n.Text)
	if len(g.BasesThatMayHave(t, n, facts.WantAny)) > 0 || g.hasUnreadMembers(t) {
		ref.Standing, ref.Problem = Unchecked, "overrides code outside the repository"
	} else {
		ref.fail(Broken, answer.Unimplemented, fmt.Sprintf("declares %s as an override, and no base has such a member", g.QualifiedName(s)))
	}
	return []Reference{ref}
}
