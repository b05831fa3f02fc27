package resolve

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Binding is what a name or a member means.
type Binding struct {
	// Targets are the declarations, with aliases followed.
	Targets []Target
	// Rest unites the alternatives that are no declaration of ours, or is nil.
	Rest *Value
	// Lacking are the receivers on whose own type the member was not found; a subtype may have it.
	Lacking []*Value
	Gaps    Gaps
	// Containers name the modules and types that certainly lack the name.
	Containers []string
	// from is the file that holds the mention, if it is known.
	from *File
	// at is the mention, if it is known. It holds the implicit receivers.
	at *facts.Expr
}

// Gaps say in what ways a mention may mean more than its targets.
type Gaps uint8

const (
	// GapUntyped is a receiver of unknown type.
	GapUntyped Gaps = 1 << iota
	// GapUnlikely is a receiver that is probably, but not surely, something else.
	GapUnlikely
	// GapUnbound is a name found nowhere, which could mean any symbol so named.
	GapUnbound
	// GapForeign is an outside receiver, which may have been given a trait of ours.
	GapForeign
)

// Target is one declaration that a name may mean.
type Target struct {
	Symbol Symbol
	// Receiver is set for a member.
	Receiver *Value
	// inherited carries type arguments from the declaring type down to the receiver's.
	inherited *Env
	// Weak marks a guess.
	Weak bool
	// Crossed marks an accessor that is named as a property, or the reverse.
	Crossed bool
	// Rank is higher for what a scope further out supplies.
	Rank uint8
	tier tier
}

var unbound = &Binding{}

func (b *Binding) addRest(v *Value) {
	if b.Rest == nil {
		b.Rest = v
	} else {
		b.Rest = union(b.Rest, v)
	}
}

func (b *Binding) leaveOpen(gap Gaps, v *Value) {
	b.Gaps |= gap
	b.addRest(v)
}

func (b *Binding) add(t Target) {
	same := func(other Target) bool { return other.Symbol == t.Symbol && other.Receiver == t.Receiver }
	if !slices.ContainsFunc(b.Targets, same) {
		b.Targets = append(b.Targets, t)
	}
}

// Merge adds what another binding may mean.
func (b *Binding) Merge(other *Binding) {
	for _, t := range other.Targets {
		b.add(t)
	}
	if other.Rest != nil {
		b.addRest(other.Rest)
	}
	b.Gaps |= other.Gaps
	b.Lacking = append(b.Lacking, other.Lacking...)
	b.Containers = append(b.Containers, other.Containers...)
}

func (b *Binding) found() bool { return len(b.Targets) > 0 || b.Rest != nil }

// Bind resolves an expression that names something.
func (g *Graph) Bind(f *File, id facts.ExprID) *Binding {
	m := f.memo(id)
	if m.bindingDepth != 0 {
		g.meetCycle(m.bindingDepth)
	}
	if m.binding != nil {
		return m.binding
	}
	b := &Binding{from: f, at: &f.Exprs[id]}
	if g.depth > MaxDepth {
		b.leaveOpen(GapUntyped|GapUnbound, unknown)
		return b
	}
	depth, outer := g.enter()
	m.binding, m.bindingDepth = unbound, depth
	if g.bindInto(b, f, id); b.at.Arity != 0 {
		g.keepArity(b, f.Interned(b.at.Name), int(b.at.Arity)-1)
	}
	m.binding, m.bindingDepth = b, 0
	if !g.leave(depth, outer) {
		m.bindingDepth = g.cycleHead
		g.provisional = append(g.provisional, func() { m.binding, m.bindingDepth = nil, 0 })
	}
	return b
}

func (g *Graph) bindInto(b *Binding, f *File, id facts.ExprID) {
	switch e := &f.Exprs[id]; e.Op {
	case facts.OpName:
		if e.List.Len > 0 || e.Want == facts.WantCallable {
			g.bindWithin(b, f, e)
		} else {
			g.bindName(b, f, facts.DeclID(e.N), f.Interned(e.Name), e.Want)
		}
	case facts.OpMember:
		receiver := g.Eval(f, e.X)
		if receiver == Nothing && g.cycleHead == 0 {
			receiver = unknown
		}
		for _, part := range receiver.Parts() {
			// A namespace also holds what only this file sees of it.
			ownsPart := part.Kind == KindModule && part.Module.Shared && f.Family.Has(lang.TextInclusion)
			if !ownsPart || !g.bindInFile(b, f, part.Module, f.Interned(e.Name), e.Want) {
				g.bindMember(b, f.Family, part, f.Interned(e.Name), e.Want)
			}
		}
		if e.Want == facts.WantAny && len(b.Targets) > 1 && f.Family.Has(lang.StaticExtensions) {
			b.Targets = g.withoutShadowedMethods(b.Targets)
		}
		if x := &f.Exprs[e.X]; x.Op == facts.OpUnion && x.N == facts.Narrowed && len(b.Targets) > 0 && !slices.Contains(receiver.Parts(), unknown) {
			b.Gaps, b.Rest = 0, nil
		}
		if e.Want == facts.WantKey && len(b.Targets) == 0 {
			variable := Binding{from: f, at: e}
			g.bindName(&variable, f, 0, f.Interned(e.Name), e.Want)
			if len(variable.Targets) > 0 {
				*b = variable
			}
		}
	case facts.OpDecl:
		g.bindDecl(b, Target{Symbol: f.Symbol(facts.DeclID(e.N))})
	case facts.OpModule:
		m := g.ResolveFrom(f, f.Name(e.Name))
		b.addRest(m.value)
		if m.hasMainExport {
			b.Merge(g.ModuleMember(m, f.Family.Intern(f.Family.MainExport), facts.WantAny))
		}
	case facts.OpInjected:
		g.bindInjected(b, f, facts.DeclID(e.N), f.Interned(e.Name))
	case facts.OpUnion:
		for _, part := range f.Operands(e.List) {
			b.Merge(g.Bind(f, part.Expr))
		}
	case facts.OpApply, facts.OpUnwrap:
		b.Merge(g.Bind(f, e.X))
	default:
		b.addRest(g.Eval(f, id))
	}
}

// bindDecl adds a declaration, or what it is an alias of.
func (g *Graph) bindDecl(b *Binding, t Target) {
	d := g.Decl(t.Symbol)
	if d.Kind != facts.KindAlias {
		b.add(t)
		return
	}
	f := g.File(t.Symbol.File)
	if op := f.Exprs[d.Value].Op; op == facts.OpApply || op == facts.OpUnwrap {
		b.addRest(g.Eval(f, d.Value))
	}
	b.Merge(g.Bind(f, d.Value))
}

// Wants reports whether a declaration is of the sort that a mention asks for.
func Wants(want facts.Want, d *facts.Decl) bool {
	switch {
	case d.Kind == facts.KindTest:
		return false
	case want == facts.WantAny || want == facts.WantCallable || want == facts.WantNoType || d.Kind == facts.KindAlias:
		return true
	case want == facts.WantKey:
		return d.Kind.HoldsValue()
	case want == facts.WantType:
		return d.Kind.HasMembers() || d.Kind == facts.KindTypeParam
	case want == facts.WantFunction:
		return d.Kind.IsFunction() || IsMethod(d)
	}
	return !IsMethod(d)
}

// bindMember resolves a member of one alternative of a receiver.
func (g *Graph) bindMember(b *Binding, fam *Family, receiver *Value, n *Name, want facts.Want) {
	if receiver.Kind <= KindVague && fam.Has(lang.ScopedExtensions) {
		g.bindScopedExtensions(b, fam, receiver, n, want)
	}
	switch receiver.Kind {
	case KindModule:
		g.bindInModule(b, receiver.Module, n, want)
	case KindTypeParam:
		if g.bound(receiver) == unknown && fam.Has(lang.ScopedExtensions) && g.bindScopedExtensions(b, fam, receiver, n, want) {
			return
		}
		for _, part := range g.bound(receiver).Parts() {
			g.bindMember(b, fam, part, n, want)
		}
	case KindType, KindInstance, KindFunction:
		g.bindInType(b, fam, receiver, n, want)
	case KindOutside, kindOutsideInstance:
		g.bindOutside(b, fam, receiver, n, want)
	case KindVague:
		b.leaveOpen(GapUnlikely, vague)
	case kindClosure, kindTuple:
		if !g.bindExtensions(b, fam, receiver, n, want) {
			b.leaveOpen(GapUnlikely, vague)
		}
	case kindMissing:
		b.leaveOpen(GapUntyped|GapUnbound, unknown)
	default:
		b.leaveOpen(GapUntyped, unknown)
	}
}

// maxOutsideDepth is how far a chain of members on an outside module is taken to stay outside.
const maxOutsideDepth = 3

func (g *Graph) bindOutside(b *Binding, fam *Family, receiver *Value, n *Name, want facts.Want) {
	hit := noHit
	if t := g.TypeBehind(receiver); t != nil {
		hit = g.TypeMember(t, n, want)
	}
	mayDispatch := hit == noHit || slices.ContainsFunc(hit.Members, func(m Member) bool { return !g.isLibraryExtension(m.Symbol) })
	if receiver.Kind == kindOutsideInstance && receiver.Name != nil && !receiver.exact && mayDispatch {
		b.Lacking = append(b.Lacking, receiver)
	}
	if len(hit.Members) > 0 {
		g.bindHit(b, hit, receiver)
		g.bindExtensions(b, fam, receiver, n, want)
		return
	}
	if g.bindExtensions(b, fam, receiver, n, want) && !fam.Has(lang.Untyped) {
		return
	}
	// A library's type may only share its name with the platform's: org.sqlite.Function.
	isLibraryType := fam.Has(lang.GeneratedTypes) && startsUpper(n) && fam.IsStandard != nil && !fam.IsStandard(receiver.Path+"."+n.Text)
	if receiver.Kind == KindOutside && !isLibraryType && g.TypeBehind(receiver) == nil && g.bindTopLevel(b, g.preludeOf(fam), nil, n, want) {
		return
	}
	if g.bindForwarded(b, fam, receiver, n, want) {
		return
	}
	untyped := fam.Has(lang.Untyped)
	switch {
	case receiver.mayHoldOurs() || untyped && (receiver.Kind == kindOutsideInstance || receiver.depth >= maxOutsideDepth):
		b.addRest(vague)
	case receiver.Kind == kindOutsideInstance:
		b.addRest(single(&Value{Kind: KindOutside, ThirdParty: receiver.ThirdParty, depth: maxOutsideDepth, Path: receiver.Path + "." + n.Text}))
	default:
		b.addRest(single(&Value{
			Kind: KindOutside, Name: n, Path: receiver.Path + "." + n.Text, ThirdParty: receiver.ThirdParty, depth: min(receiver.depth+1, maxOutsideDepth),
		}))
	}
}

// bindForwarded resolves a member that an outside receiver may only pass on.
func (g *Graph) bindForwarded(b *Binding, fam *Family, receiver *Value, n *Name, want facts.Want) bool {
	if receiver.ThirdParty && fam.Has(lang.Macros) {
		b.leaveOpen(GapUnbound, receiver.with(func(c *Value) { c.Kind, c.Name, c.Path = KindOutside, n, receiver.Path+"."+n.Text }))
		return true
	}
	if fam.Has(lang.MappedTypes) && receiver.Kind == kindOutsideInstance && receiver.mayHoldOurs() && g.TypeBehind(receiver) == nil {
		// A library's generic type may be made from its argument's members: Readonly<T>, Mocked<T>.
		b.Gaps |= GapUnlikely
	}
	if !fam.Has(lang.Forwarding) {
		return false
	}
	if receiver.Kind == kindOutsideInstance || startsUpper(receiver.Name) {
		b.Gaps |= GapForeign
	}
	t := g.TypeBehind(receiver)
	if receiver.Kind != kindOutsideInstance || !receiver.mayHoldOurs() || t != nil && !g.HasFlag(t, facts.OpenEnded) {
		return false
	}
	var inner Binding
	for _, part := range receiver.Args[0].Parts() {
		g.bindMember(&inner, fam, part, n, want)
	}
	for _, t := range inner.Targets {
		t.Weak = true
		b.add(t)
	}
	if b.addRest(vague); len(inner.Targets) == 0 {
		b.Gaps |= GapUnlikely
	}
	return true
}

// bindInjected finds the nearest provider of a name, other than the function that asks for it.
func (g *Graph) bindInjected(b *Binding, f *File, from facts.DeclID, n *Name) {
	provide := func(t Target) {
		if g.Decl(t.Symbol).Flags.Has(facts.Injectable) && t.Symbol != f.Symbol(from) {
			b.add(Target{Symbol: t.Symbol})
		}
	}
	for id := from; id != 0 && !b.found(); id = f.Decls[id].Parent {
		if f.Decls[id].Kind.IsType() {
			for _, member := range g.TypeMember(g.TypeAt(f.Symbol(id)), n, facts.WantFunction).Members {
				provide(Target{Symbol: member.Symbol})
			}
		}
	}
	for _, provider := range append([]int32{f.Index}, g.injectorsOf(f)...) {
		if !b.found() {
			for _, t := range g.ModuleMember(g.Home(g.File(provider)), n, facts.WantAny).Targets {
				provide(t)
			}
		}
	}
	if !b.found() {
		b.addRest(unknown)
		for _, s := range g.Declarations(f.Family, n) {
			if g.Decl(s).Flags.Has(facts.Injectable) && s != f.Symbol(from) {
				b.add(Target{Symbol: s, Weak: true})
			}
		}
	}
}
