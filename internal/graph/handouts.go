package graph

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// handouts are the types whose values some files give to third-party code.
type handouts struct {
	types      map[*typeInfo]bool
	interfaces []*typeInfo
}

// smallFamily is the number of files up to which searching them all is quicker than finding those that matter.
const smallFamily = 1500

// isHandedOut reports whether a type's values are given to third-party code, which may call s, the type or its method.
func (g *Graph) isHandedOut(t *typeInfo, s Symbol) bool {
	fam := g.familyOfType(t)
	if fam.IsStandard == nil {
		return false
	}
	homes := []*module{nil}
	if len(fam.members) > smallFamily && g.loadsByImport(t.symbol.File) {
		homes = g.homesOfValues(t, s)
	}
	return slices.ContainsFunc(homes, func(home *module) bool {
		found := g.handoutsFrom(fam, home)
		return slices.ContainsFunc(g.lineOfDescent(t), func(sub *typeInfo) bool {
			return found.types[sub] || slices.ContainsFunc(found.interfaces, func(contract *typeInfo) bool {
				return g.inherits(sub, contract) || g.satisfies(sub, contract)
			})
		})
	})
}

// homesOfValues lists the modules of which code must load one to hold a value with the method s:
// the type's own, or that of an interface that asks for it.
func (g *Graph) homesOfValues(t *typeInfo, s Symbol) []*module {
	homes := []*module{g.home(g.file(t.symbol.File))}
	for _, other := range g.declarations(g.familyOfType(t), g.nameOf(s)) {
		if !g.Decl(other).Flags.Has(facts.Abstract) || !g.loadedTogether(homes[0], g.home(g.file(other.File))) {
			continue
		}
		if contract := g.ownerType(other); contract != nil && (g.inherits(t, contract) || g.satisfies(t, contract)) {
			homes = appendNew(homes, g.home(g.file(other.File)))
		}
	}
	return homes
}

// mayMeet is false for a type and an interface that no program in a large repository holds together.
func (g *Graph) mayMeet(t, contract *typeInfo) bool {
	fam := g.familyOfType(t)
	if len(fam.members) <= smallFamily || fam.Has(lang.Untyped) || g.file(contract.symbol.File).isPrelude() || !g.loadsByImport(t.symbol.File) {
		return true
	}
	// What nothing imports may be loaded at run time, as a plugin is.
	home := g.home(g.file(t.symbol.File))
	return len(g.loadersOf(home)) == len(home.files) || g.loadedTogether(home, g.home(g.file(contract.symbol.File)))
}

// loadedTogether reports whether any file loads both modules, without which no program holds both.
func (g *Graph) loadedTogether(a, b *module) bool {
	return slices.ContainsFunc(g.loadersOf(a), func(file int32) bool {
		_, found := slices.BinarySearch(g.loadersOf(b), file)
		return found
	})
}

// loadersOf lists, sorted, a module's files and all that load them.
func (g *Graph) loadersOf(m *module) []int32 {
	if m.loaders == nil {
		m.loaders = g.filesLoading(m.files)
		slices.Sort(m.loaders)
	}
	return m.loaders
}

// handoutsFrom searches the files that load a module or, with none, the whole family.
func (g *Graph) handoutsFrom(fam *family, home *module) *handouts {
	if found := fam.handouts[home]; found != nil {
		return found
	}
	found, searched := &handouts{types: map[*typeInfo]bool{}}, fam.members
	if home != nil {
		searched = g.loadersOf(home)
	}
	searched = slices.DeleteFunc(slices.Clone(searched), func(index int32) bool { return !g.importsThirdParty(index) })
	for _, f := range g.loadAll(searched) {
		for _, t := range g.handedOutBy(f) {
			if !found.types[t] && g.isInterface(t) && len(g.requirements(t)) > 0 {
				found.interfaces = append(found.interfaces, t)
			}
			found.types[t] = true
		}
	}
	if fam.handouts == nil {
		fam.handouts = map[*module]*handouts{}
	}
	fam.handouts[home] = found
	return found
}

func (g *Graph) importsThirdParty(index int32) bool {
	return slices.ContainsFunc(g.summary(index).Imports, func(i facts.Import) bool {
		return !g.familyOf[index].IsStandard(i.Spec) && g.resolve(index, i.Spec).Status != lang.Found
	})
}

// handedOutBy looks at the arguments of calls whose callee, or whose parameter's type, is third-party.
func (g *Graph) handedOutBy(f *file) []*typeInfo {
	if f.handedOut != nil {
		return f.handedOut
	}
	f.handedOut = []*typeInfo{}
	isThirdParty := func(v *value) bool {
		return v.thirdParty || slices.ContainsFunc(v.args, func(arg *value) bool { return arg.thirdParty })
	}
	for id := range f.Exprs {
		call := &f.Exprs[id]
		if call.Op != facts.OpCall || call.List.Len == 0 {
			continue
		}
		if f.family.Has(lang.Untyped) && !g.startsOutside(f, call.X) {
			continue
		}
		callee := g.eval(f, call.X)
		for i, arg := range f.Operands(call.List) {
			if isThirdParty(callee) || callee.kind == kindFunction && isThirdParty(g.expectedArgument(f, facts.ExprID(id), i)) {
				f.handOut(g.eval(f, arg.Expr), 0)
			}
		}
	}
	return f.handedOut
}

// startsOutside reports whether a chain of members and calls starts at a third party's import.
func (g *Graph) startsOutside(f *file, id facts.ExprID) bool {
	for range maxDepth {
		switch e := &f.Exprs[id]; e.Op {
		case facts.OpMember, facts.OpCall, facts.OpApply, facts.OpUnwrap, facts.OpLocal:
			id = e.X
		case facts.OpName, facts.OpDecl, facts.OpModule:
			return slices.ContainsFunc(g.eval(f, id).parts(), func(v *value) bool { return v.thirdParty })
		default:
			return false
		}
	}
	return false
}

func (f *file) handOut(v *value, depth int) {
	if v.typ != nil {
		f.handedOut = appendNew(f.handedOut, v.typ)
	}
	if depth < maxNesting {
		for _, arg := range v.args {
			f.handOut(arg, depth+1)
		}
	}
}
