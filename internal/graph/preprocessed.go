package graph

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// twinsOf returns the definitions of a prototype, or the prototypes of a definition.
func (g *Graph) twinsOf(s Symbol) []Symbol {
	node := g.node(s)
	switch {
	case node.twins != nil:
	case g.Decl(s).Flags.Has(facts.Abstract):
		node.twins = append([]Symbol{}, g.definitionsOf(s)...)
	default:
		node.twins = slices.DeleteFunc(g.declarations(g.file(s.File).family, g.nameOf(s)), func(other Symbol) bool {
			return !g.Decl(other).Flags.Has(facts.Abstract) || !slices.Contains(g.twinsOf(other), s)
		})
	}
	return node.twins
}

// definitionsOf finds what a prototype stands for: by the spelling of its parameters, their types, or their number.
func (g *Graph) definitionsOf(prototype Symbol) []Symbol {
	f, d := g.file(prototype.File), g.Decl(prototype)
	owner, home := g.ownerType(prototype), g.homeOf(f, prototype.Decl)
	var spelled, typed, counted []Symbol
	for _, s := range g.declarations(f.family, g.nameOf(prototype)) {
		other, in := g.Decl(s), g.file(s.File)
		if other.Flags.Has(facts.Abstract|facts.FileLocal|facts.Local) || other.Kind.IsFunction() != d.Kind.IsFunction() {
			continue
		}
		belongs := g.ownerType(s) == owner && (owner != nil || g.homeOf(in, s.Decl) == home)
		if other.Receiver != 0 {
			receiver := g.eval(in, other.Receiver)
			belongs = receiver == nothing || slices.ContainsFunc(receiver.parts(), func(v *value) bool {
				isUnresolved := v.typ == nil && v.module == nil
				return isUnresolved || g.memberHolder(v) == owner && (owner != nil || v.module == home)
			})
		}
		switch {
		case !belongs:
		case in.Name(other.Overload) == f.Name(d.Overload):
			spelled = append(spelled, s)
		case g.sameParameters(s, prototype):
			typed = append(typed, s)
		case other.Params.Len == d.Params.Len && !g.declaresLike(f, prototype, in.Name(other.Overload)):
			counted = append(counted, s)
		}
	}
	for _, found := range [][]Symbol{spelled, typed} {
		if found != nil {
			return found
		}
	}
	return counted
}

// declaresLike reports whether a file has another overload of a function, with its parameters spelled so.
func (g *Graph) declaresLike(f *file, function Symbol, overload string) bool {
	for _, d := range f.named(g.nameOf(function)) {
		if f.Name(d.Overload) == overload {
			return true
		}
	}
	return false
}

// bindAroundReceiver looks a name up in the classes and namespaces around the class that a definition names.
func (g *Graph) bindAroundReceiver(b *binding, f *file, context facts.DeclID, n *name, want facts.Want) bool {
	for id := context; id != 0; id = f.Decls[id].Parent {
		if f.Decls[id].Receiver == 0 {
			continue
		}
		for _, receiver := range g.eval(f, f.Decls[id].Receiver).parts() {
			space := receiver.module
			for t, hops := g.memberHolder(receiver), 0; t != nil && hops < maxNesting && !b.found(); t, hops = g.ownerType(t.symbol), hops+1 {
				g.bindHit(b, g.typeMember(t, n, want), t.instance)
				b.targets = g.withoutConstructors(b.targets)
				space = g.homeOf(g.file(t.symbol.File), t.symbol.Decl)
			}
			for ; space != nil && space.Key != "" && space != g.homeOf(f, id) && !b.found(); space = f.family.spaces[outerSpace(space.Key)] {
				if !g.bindInFile(b, f, space, n, want) {
					b.merge(g.moduleMember(space, n, want))
				}
			}
		}
	}
	return b.found()
}

// withArgumentSpaces adds to a call's targets the functions of its name in the namespaces of its arguments' types.
func (g *Graph) withArgumentSpaces(r *resolved, targets []target, n *name, args arguments) []target {
	if slices.ContainsFunc(targets, func(t target) bool { return t.receiver != nil || !g.Decl(t.symbol).Kind.IsFunction() }) {
		return targets
	}
	all := binding{targets: slices.Clip(targets)}
	var visit func(v *value)
	visit = func(v *value) {
		if v.kind == kindTypeParam {
			r.gaps |= gapUnbound
		}
		if v.typ != nil && len(n.family.spaces) > 1 {
			for _, a := range g.ancestry(v.typ) {
				if home := g.homeOf(g.file(a.symbol.File), a.symbol.Decl); home.Key != "" {
					all.merge(g.moduleMember(home, n, facts.WantFunction))
				}
			}
		}
		for _, arg := range v.args {
			visit(arg)
		}
	}
	for _, arg := range args.list {
		if len(g.declaring(n.family, n)) > 0 {
			visit(g.eval(args.file, arg.Expr))
		}
	}
	return all.targets
}

// mayConvert reports whether an argument may need a conversion, which is all that ranks such overloads.
func (g *Graph) mayConvert(sig signature, args arguments) bool {
	for i, arg := range args.list {
		param, ok := sig.parameterFor(args, i)
		if !ok {
			continue
		}
		wanted, given := g.eval(sig.file, param.Expr), g.eval(args.file, arg.Expr)
		for wanted.isOutside() && wanted.name == given.name && len(wanted.args) == 1 && len(given.args) == 1 {
			wanted, given = wanted.args[0], given.args[0]
		}
		if given.kind != kindTypeParam && g.fit(sig.file.family, wanted, given) < fitPerhaps {
			return true
		}
	}
	return false
}

// mayBeIncluded reports whether a name found nowhere may be a library's macro, or ours in a namespace that a macro hides.
func (g *Graph) mayBeIncluded(f *file, id facts.ExprID, n *name) bool {
	if e := &f.Exprs[id]; e.Op == facts.OpMember && g.eval(f, e.X).kind != kindModule {
		return false
	}
	isLibrary := func(imported facts.Import) bool {
		return g.resolveFrom(f, imported.Spec).Status != lang.Found && (f.family.IsStandard == nil || !f.family.IsStandard(imported.Spec))
	}
	return n.text == strings.ToUpper(n.text) && slices.ContainsFunc(f.Imports, isLibrary) ||
		slices.ContainsFunc(g.declarations(f.family, n), func(s Symbol) bool { return !g.isMember(s) && g.canSee(f.index, s) })
}

// undefined lists the calls of a name that has prototypes left, and no definition.
func (g *Graph) undefined(n *name) (found []Unbound) {
	declared := g.declarations(n.family, n)
	hasBody := func(s Symbol) bool { return !g.Decl(s).Flags.Has(facts.Abstract | facts.FileLocal) }
	for _, s := range declared {
		rivals := slices.DeleteFunc(slices.Clone(declared), func(other Symbol) bool { return g.ownerType(other) != g.ownerType(s) })
		calls := g.linksOf(n).bound[s]
		if calls == nil || !g.Decl(s).Flags.Has(facts.Abstract) || g.Decl(s).Flags.Has(facts.FileLocal) || slices.ContainsFunc(rivals, hasBody) ||
			g.isMember(s) && !g.Decl(s).Flags.Has(facts.Final|facts.Static) || len(g.Doubts(s)) > 0 {
			continue
		}
		for _, m := range calls.list {
			found = appendNew(found, Unbound{m.from, m.line(), m.use, g.Container(s)})
		}
	}
	return found
}

// foreignCalls lists the calls that other languages make of a linkable function's name, and do not explain themselves.
func (g *Graph) foreignCalls(s Symbol) (doubts []Doubt) {
	own, d := g.file(s.File).family, g.Decl(s)
	if !own.Has(lang.Preprocessed) || d.Kind != facts.KindFunction || d.Space != 0 || d.Flags.Has(facts.FileLocal) {
		return nil
	}
	for _, fam := range g.families {
		if fam == own {
			continue
		}
		n := fam.name(g.Name(s))
		for _, f := range g.loadAll(g.mentioning(fam, n)) {
			for _, site := range f.sitesOf(n) {
				id, _ := f.mentioned(&site)
				if !slices.ContainsFunc(g.bind(f, id).targets, func(t target) bool { return !g.Decl(t.symbol).Flags.Has(facts.Abstract) }) {
					text := fmt.Sprintf("%s code at %s names it, and may be linked to it", fam.Name, g.place(f.index, int(site.Line)))
					doubts = append(doubts, g.siteDoubt(answer.PossibleUse, f.visible(site.Owner), int(site.Line), "named in another language", text))
				}
			}
		}
	}
	return doubts
}

// includes reports whether a file includes another, or may through a third.
func (g *Graph) includes(outer, inner int32) bool {
	return slices.ContainsFunc(g.Importers(int(inner)), func(site ImportSite) bool {
		return site.File == int(outer) || len(g.Importers(site.File)) > 0
	})
}
