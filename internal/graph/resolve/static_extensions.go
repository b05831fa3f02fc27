package resolve

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// tierOfStatic is tierOf for an extension in a static class, which comes into scope with that class or its namespace.
func (g *Graph) tierOfStatic(b *Binding, extension Symbol, receiver *Value) tier {
	from, f, d := b.from, g.File(extension.File), g.Decl(extension)
	needsInstance := d.Flags.Has(facts.Extension)
	switch {
	case b.at != nil && b.at.Op == facts.OpName:
		return outOfScope
	case needsInstance && receiver.Kind == KindType && len(g.TypeMember(receiver.Type, g.NameOf(extension), facts.WantAny).Members) > 0:
		return outOfScope
	case needsInstance && g.isNameOfOutsideType(receiver):
		return byLibraryReceiver // Enumerable.Repeat(...), unless a library's base class has a property of that name.
	case from == nil:
		return anyTier
	case from != f && d.Flags.Has(facts.Private) && !f.Decls[d.Parent].Flags.Has(facts.Partial):
		return outOfScope
	}
	home := g.HomeOf(f, extension.Decl)
	isInside := func(space string) bool { return strings.HasPrefix(space+".", home.Key+".") }
	switch {
	case home.Key == "" || slices.ContainsFunc(from.Spaces, isInside):
		return byPackage
	case len(from.Errors) > 0 || g.opensHolder(from, home, f.Visible(d.Parent)):
		return byWildcard
	}
	return outOfScope
}

func (g *Graph) isNameOfOutsideType(v *Value) bool {
	isBuiltin := func() bool { return v.Name.Family.IsBuiltin != nil && v.Name.Family.IsBuiltin(v.Name.Text) }
	return v.Kind == KindOutside && v.depth == 0 && v.Name != nil && (g.TypeBehind(v) != nil || isBuiltin())
}

// opensHolder reports whether a file may have a wildcard import of a class, or of the namespace around it.
func (g *Graph) opensHolder(from *File, home *Module, class Symbol) bool {
	isHolder := func(target *Value) bool {
		return slices.ContainsFunc(target.Parts(), func(v *Value) bool { return v.Module == home || v.Type == g.TypeAt(class) })
	}
	project := g.openingsOf(from.Family)
	return slices.ContainsFunc(from.Opens, func(o facts.Open) bool { return isHolder(g.Eval(from, o.Target)) }) ||
		slices.ContainsFunc(g.opensEverywhere(from.Family), func(o open) bool { return isHolder(g.Eval(o.file, o.Target)) }) ||
		slices.ContainsFunc(project.Written, func(o lang.Opening) bool { return isHolder(g.spaceValue(from.Family, o.Path)) }) ||
		project.Unwritten != nil && project.Unwritten(home.Key)
}

// areInOtherSpaces reports whether two extensions come into scope apart, so that the nearer one wins however well the other fits.
func (g *Graph) areInOtherSpaces(a, b Symbol) bool {
	return g.File(a.File).Family.Has(lang.StaticExtensions) && g.Decl(a).Flags.Has(facts.Extension) && g.Decl(b).Flags.Has(facts.Extension) &&
		g.HomeOf(g.File(a.File), a.Decl) != g.HomeOf(g.File(b.File), b.Decl)
}

// withoutShadowedMethods is for a member that is not called: order.Total is the property, and not the extension of that name.
func (g *Graph) withoutShadowedMethods(targets []Target) []Target {
	return slices.DeleteFunc(slices.Clone(targets), func(t Target) bool {
		return IsMethod(g.Decl(t.Symbol)) && slices.ContainsFunc(targets, func(other Target) bool {
			isOpen := !g.Decl(other.Symbol).Flags.Has(facts.Private | facts.Protected)
			return isOpen && !other.Weak && !IsMethod(g.Decl(other.Symbol)) && other.Receiver.equalTo(t.Receiver)
		})
	})
}

// isLibraryExtension knows those that a prelude lists as final members of an interface, which no subtype can replace.
func (g *Graph) isLibraryExtension(s Symbol) bool {
	f, d := g.File(s.File), g.Decl(s)
	return f.IsPrelude() && f.Family.Has(lang.StaticExtensions) && d.Flags.Has(facts.Final) && f.Decls[d.Parent].Kind == facts.KindInterface
}

// asStaticCall splits off the first argument, which an extension that is called as a static method takes as its receiver.
func (args Arguments) asStaticCall() Arguments {
	if args.isSplit || len(args.List) == 0 {
		return args
	}
	if args.List[0].Name == 0 {
		args.receiver = args.List[0].Expr
	}
	args.List, args.isSplit = args.List[1:], true
	return args
}

// withReceiver gives such an extension its receiver, and returns the arguments that are left.
func (g *Graph) withReceiver(t Target, args Arguments) (Target, Arguments) {
	if !g.Decl(t.Symbol).Flags.Has(facts.Extension) || t.Receiver != nil {
		return t, args
	}
	if args = args.asStaticCall(); args.isSplit && args.File.Family.Has(lang.StaticExtensions) {
		t.Receiver = g.Eval(args.File, args.receiver)
	}
	return t, args
}
