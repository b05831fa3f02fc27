package resolve

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// implicitReceivers lists the values whose members a mention can use without naming them, innermost first.
func (g *Graph) implicitReceivers(f *File, mention *facts.Expr) []*Value {
	receivers := g.EvalAll(f, mention.List)
	for id := facts.DeclID(mention.N); id != 0; id = f.Decls[id].Parent {
		if f.Decls[id].Kind.HasMembers() {
			receivers = append(receivers, g.implicitReceiver(f, id))
		}
	}
	return receivers
}

// bindWithin resolves a name that implicit receivers may supply, or a callee that several scopes may.
func (g *Graph) bindWithin(b *Binding, f *File, e *facts.Expr) {
	n, receivers := f.Interned(e.Name), g.implicitReceivers(f, e)
	var anyOutside, anyUntyped, mayBeHidden, mayBeOnReceiver bool
	var lackedBy []string
	if e.X != 0 {
		g.bindCallOfLocal(b, f, e)
	}
	for rank, receiver := range receivers {
		inner := Binding{from: f, at: e}
		for _, part := range receiver.Parts() {
			g.bindMember(&inner, f.Family, part, n, e.Want)
			anyOutside = anyOutside || part.IsOutside() || part.Type != nil && len(g.BasesThatMayHave(part.Type, n, e.Want)) > 0
			anyUntyped = anyUntyped || part.Type == nil && part.Name == nil
			if part.Kind == KindUnknown && !part.isTop() {
				b.Gaps |= GapUnlikely
			}
		}
		b.addRanked(g.inSight(f, inner.Targets), rank)
		b.Lacking, lackedBy = append(b.Lacking, inner.Lacking...), append(lackedBy, inner.Containers...)
		mayBeOnReceiver = mayBeOnReceiver || len(inner.Containers) == 0 || len(receiver.Parts()) != 1
		if e.Want != facts.WantCallable && slices.ContainsFunc(b.Targets, func(t Target) bool { return !t.Weak }) {
			if mayBeHidden {
				b.addRest(vague)
			}
			return
		}
		// A library's type may have a property of the same name, and of another type.
		mayBeHidden = mayBeHidden || receiver.IsOutside() && g.TypeBehind(receiver) == nil
	}
	outer := Binding{from: f, at: e}
	if e.Want == facts.WantCallable {
		g.bindEveryScope(&outer, f, n)
	}
	isSure := slices.ContainsFunc(b.Targets, func(t Target) bool { return !t.Weak })
	if !isSure && len(g.withoutExtensions(outer.Targets)) == 0 {
		outer = Binding{from: f, at: e}
		g.bindName(&outer, f, facts.DeclID(e.N), n, e.Want)
	}
	if plain := g.withoutExtensions(outer.Targets); len(plain) > 0 || len(b.Targets) > 0 {
		outer.Targets = plain
	} else if len(outer.Targets) > 0 {
		// Only extensions have the name, so there must be a receiver that we missed.
		outer.Targets, outer.Gaps, outer.Rest = nil, GapUnlikely, vague
	}
	b.addRanked(outer.Targets, len(receivers))
	if outer.Targets = nil; !isSure {
		if e.List.Len > 0 && mayBeOnReceiver {
			outer.Containers = nil
		} else if e.List.Len > 0 {
			outer.alsoLackedBy(lackedBy)
		}
		if outer.Gaps == GapUnbound && anyOutside && !anyUntyped && !startsUpper(n) {
			// It is a member of a library's type.
			outer.Gaps, outer.Rest = 0, vague
		}
		b.Merge(&outer)
	}
}

// bindCallOfLocal binds f(x) to what the local f may run: the function that it holds, or the call operator of its type.
func (g *Graph) bindCallOfLocal(b *Binding, f *File, e *facts.Expr) {
	operator := f.Family.Intern(f.Family.CallMember)
	for _, local := range g.Eval(f, e.X).Parts() {
		if local.Kind == kindClosure || local.Kind == KindFunction || local.Kind <= KindVague && !local.isTop() {
			b.addRest(local)
		}
		if local.Kind != KindInstance {
			continue
		}
		for _, m := range g.TypeMember(local.Type, operator, facts.WantFunction).Members {
			if m.owner == local.Type || !g.HasFlag(m.owner, facts.Companion) {
				b.add(Target{Symbol: m.Symbol, Receiver: local, inherited: m.inherited})
			}
		}
	}
}

// inSight keeps the members of an implicit receiver that a bare name in a file can mean.
func (g *Graph) inSight(f *File, members []Target) []Target {
	return slices.DeleteFunc(g.withoutConstructors(members), func(t Target) bool {
		return f.Family.Has(lang.Overloads) && !f.Family.Has(lang.Friends) && !g.CanSee(f.Index, t.Symbol)
	})
}

func (b *Binding) addRanked(targets []Target, rank int) {
	for _, t := range targets {
		if !slices.ContainsFunc(b.Targets, func(nearer Target) bool { return nearer.Symbol == t.Symbol && nearer.Receiver.equalTo(t.Receiver) }) {
			t.Rank += uint8(min(rank, 200))
			b.Targets = append(b.Targets, t)
		}
	}
}

// bindEveryScope adds what a file, its imports, its namespace, its wildcards and the prelude have under a name, in this order.
func (g *Graph) bindEveryScope(b *Binding, f *File, n *Name) {
	var own, opened Binding
	g.bindTopLevel(&own, f, nil, n, facts.WantCallable)
	g.bindOpens(&opened, f, 0, n, facts.WantCallable, new(bool))
	var imported, declared []Target
	for _, t := range own.Targets {
		if t.Symbol.File == f.Index {
			declared = append(declared, t)
		} else {
			imported = append(imported, t)
		}
	}
	b.addRanked(imported, 0)
	// An import of something outside hides the rest, unless it turns out not to fit.
	if b.addRanked(declared, 1); own.Rest != nil {
		b.addRest(own.Rest)
	}
	b.addRanked(g.ModuleMember(g.Home(f), n, facts.WantCallable).Targets, 1)
	b.addRanked(opened.Targets, 2)
	var standard Binding
	g.bindTopLevel(&standard, g.preludeOf(f.Family), nil, n, facts.WantCallable)
	if b.addRanked(standard.Targets, 3); own.Rest != nil {
		for i := range b.Targets {
			b.Targets[i].Weak = true
		}
	}
}

// asValue lets the name of a type stand for its companion.
func (g *Graph) asValue(v *Value) *Value {
	if v.Kind == KindType {
		f := g.File(v.Type.Symbol.File)
		for id, d := range f.Children(v.Type.Symbol.Decl) {
			if d.Flags.Has(facts.Companion) {
				return g.TypeAt(f.Symbol(id)).Instance
			}
		}
	}
	return v
}
