package check

import (
	"fmt"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// ConversionsIn checks the values that some lines assign, return or pass as an interface which a type meets by its methods alone.
// It leaves out what is sound. The Key of each is the name of the method.
func (g *Graph) ConversionsIn(file int32, lines Lines) (refs []Reference) {
	if g.Summary(file) == nil || g.FamilyOf[file].Closed&lang.ClosedReceivers == 0 || g.FamilyOf[file].Has(lang.Untyped) {
		return nil
	}
	f := g.File(file)
	for i := range f.Sites {
		site := &f.Sites[i]
		e := &f.Exprs[site.Expr]
		if e.Op != facts.OpCall || !lines(int(site.Line)) {
			continue
		}
		isFlow := site.Name == 0 && site.Use == facts.UseWrite
		for position, given := range f.Operands(e.List) {
			switch value := g.Eval(f, given.Expr); {
			case value.Kind != resolve.KindInstance || g.IsInterface(value.Type):
			case isFlow:
				refs = append(refs, g.checkConversion(f, site, value.Type, g.Eval(f, e.X))...)
			case site.Use == facts.UseCall && g.takesAsWritten(f, e, given):
				refs = append(refs, g.checkConversion(f, site, value.Type, g.ExpectedArgument(f, site.Expr, position))...)
			}
		}
	}
	return refs
}

// takesAsWritten rules out a list that is spread, and a method that may be called with its receiver first: through its type, or a variable.
// The one argument of f(g()) is marked as spread too, and is not if it is a single value.
func (g *Graph) takesAsWritten(f *resolve.File, call *facts.Expr, given facts.Operand) bool {
	inner := &f.Exprs[given.Expr]
	mayTakeReceiver := func(t resolve.Target) bool {
		return !g.Decl(t.Symbol).Kind.IsFunction() || t.Receiver != nil && t.Receiver.Kind == resolve.KindType
	}
	targets := g.Bind(f, call.X).Targets
	return (!given.Flags.Has(facts.Spread) || inner.Op == facts.OpCall && inner.N == 0) &&
		len(targets) == 1 && !mayTakeReceiver(targets[0])
}

func (g *Graph) checkConversion(f *resolve.File, site *facts.Site, t *resolve.Type, wanted *resolve.Value) (refs []Reference) {
	if wanted.Kind != resolve.KindInstance || !g.HasFlag(wanted.Type, facts.Structural) {
		return nil
	}
	for _, required := range g.Requirements(wanted.Type) {
		n := g.NameOf(required)
		hasItsShape := func(m resolve.Member) bool {
			return !g.Decl(m.Symbol).Kind.IsFunction() || g.Decl(m.Symbol).Params.Len == g.Decl(required).Params.Len &&
				g.resultCount(m.Symbol) == g.resultCount(required)
		}
		if slices.ContainsFunc(g.TypeMember(t, n, facts.WantAny).Members, hasItsShape) || g.mayHaveUnseen(t, n) || g.hasTwin(wanted.Type) {
			continue
		}
		ref := Reference{From: f.Visible(site.Owner), Line: int(site.Line), Key: n.Text, Use: facts.UseInherit, Bound: []Symbol{required}}
		problem := fmt.Sprintf("uses %s as %s, and it does not implement %s", t.Name, wanted.Type.Name, g.QualifiedName(required))
		ref.fail(Broken, answer.Unimplemented, problem)
		miss := g.missOf(&ref, ref.From)
		g.addTypes(miss, &resolve.Binding{Lacking: []*resolve.Value{t.Instance, wanted}})
		if witness, hasOne := f.Family.Resolver.(lang.Witness); hasOne && !witness.Confirms(miss) {
			ref.Standing, ref.Problem = Unchecked, "may be implemented by code that cannot be seen"
		}
		refs = append(refs, ref)
	}
	return refs
}

func (g *Graph) mayHaveUnseen(t *resolve.Type, n *resolve.Name) bool {
	hasOutsideBase := func(a *resolve.Type) bool {
		return slices.ContainsFunc(g.Bases(a), func(base *resolve.Value) bool { return base.Type == nil })
	}
	return slices.ContainsFunc(g.Ancestry(t), hasOutsideBase) || g.isIncomplete(t) || g.IsInSkippedCode(n) || g.isSpeltApart(n)
}

// ConversionsOf checks the conversions to the interfaces that have a method.
func (g *Graph) ConversionsOf(name string) (refs []Reference) {
	for _, s := range g.Named(name) {
		if owner, isMember := g.TypeOfMember(s); isMember && g.Decl(owner).Flags.Has(facts.Structural) {
			refs = append(refs, g.ConversionsAround(owner)...)
		}
	}
	return slices.DeleteFunc(refs, func(ref Reference) bool { return ref.Key != name })
}

// ConversionsAround checks the files that name a type, or something that is declared with it: a function that takes or makes one.
func (g *Graph) ConversionsAround(s Symbol) (refs []Reference) {
	n := g.NameOf(s)
	if n.Family.Closed&lang.ClosedReceivers == 0 {
		return nil
	}
	files := slices.Clone(g.Mentioning(n.Family, n))
	for _, f := range g.LoadAll(files) {
		for _, site := range f.SitesOf(n) {
			owner := &f.Decls[site.Owner]
			isInHeader := owner.Line == site.Line && f.Name(owner.Qualifier) != n.Text
			if owner.Name != 0 && (isInHeader || site.Use == facts.UseInherit) {
				files = append(files, g.Mentioning(n.Family, f.Interned(owner.Name))...)
			}
		}
	}
	slices.Sort(files)
	for _, file := range slices.Compact(files) {
		refs = append(refs, g.ConversionsIn(file, AllLines)...)
	}
	return refs
}
