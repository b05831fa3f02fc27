package resolve

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// bindInModule resolves module.name, and says how sure it is of a miss.
func (g *Graph) bindInModule(b *Binding, m *Module, n *Name, want facts.Want) {
	found := g.ModuleMember(m, n, want)
	switch {
	case found.found():
		b.Merge(found)
	case m.isData:
		b.addRest(unknown)
	case m.hasMainExport, g.bindCrossedInModule(b, m, n, want):
	case m.Status == lang.Missing || m.Status == lang.Found && g.isKnownInFull(m, 0):
		rest := Missing
		if m.Shared && m.family.Resolver == nil || m.Shared && m.Key == "" {
			// Libraries share namespaces with us, if only the outer ones.
			rest = m.family.outsideModule(m.Key + "." + n.Text)
			if len(m.Indexed) > 0 && m.Key != "" && m.family.Has(lang.GeneratedTypes) && startsUpper(n) {
				rest = vague
			}
		}
		if rest == Missing || len(m.Indexed) > 0 {
			b.Gaps |= GapUnbound
			b.Containers = append(b.Containers, g.moduleContainer(m))
		}
		b.addRest(rest)
	case m.family.Has(lang.GeneratedModules):
		b.leaveOpen(GapUnbound, Missing) // It may be a module, so its own members may be anything too.
	default:
		b.leaveOpen(GapUnbound, unknown)
	}
}

// isKnownInFull reports whether a name that a module does not declare is certainly not in it.
func (g *Graph) isKnownInFull(m *Module, depth int) bool {
	if m.incomplete || m.Status != lang.Found || m.hasMainExport || depth > maxNesting {
		return false
	}
	if !m.Shared && slices.ContainsFunc(m.Indexed, func(index int32) bool { return g.File(index).Decls[0].Flags.Has(facts.OpenEnded) }) {
		return false
	}
	return !slices.ContainsFunc(g.reexportsOf(m), func(o open) bool {
		return slices.ContainsFunc(g.Eval(o.file, o.Target).Parts(), func(v *Value) bool {
			return v.Kind != KindModule || !g.isKnownInFull(v.Module, depth+1)
		})
	})
}

func (g *Graph) reexportsOf(m *Module) []open {
	if !m.reexportsSet && !m.Shared && m != m.family.scripts {
		for _, index := range m.Indexed {
			f := g.File(index)
			for _, o := range f.Opens {
				if o.Scope == 0 && o.Flags&facts.Reexported != 0 {
					m.reexports = append(m.reexports, open{f, o})
				}
			}
		}
	}
	m.reexportsSet = true
	return m.reexports
}

// ModuleMember returns what a module holds under a name; nothing is found if it holds none.
func (g *Graph) ModuleMember(m *Module, n *Name, want facts.Want) *Binding {
	key := memberKey{n, want}
	if b := m.members[key]; b != nil {
		return b
	}
	if slices.Contains(m.searching, key) {
		// A package may import its own submodule by name; any other cycle finds nothing new.
		g.meetCycle(g.depth)
		if inner := g.child(m, n); inner != nil {
			return &Binding{Rest: inner.value}
		}
		return unbound
	}
	m.searching = append(m.searching, key)
	depth, outer := g.enter()
	b := &Binding{}
	g.searchModule(b, m, n, want)
	m.searching = m.searching[:len(m.searching)-1]
	if m.members == nil {
		m.members = map[memberKey]*Binding{}
	}
	if g.leave(depth, outer) {
		m.members[key] = b
	}
	return b
}

func (g *Graph) searchModule(b *Binding, m *Module, n *Name, want facts.Want) {
	fam, files := m.family, m.Indexed
	if len(files) > 4 {
		files = slices.DeleteFunc(g.Declaring(fam, n), func(index int32) bool { return !m.holds(index) })
	}
	for _, index := range files {
		if !g.Summary(index).MayDeclare(n.Key) {
			continue
		}
		f := g.File(index)
		for id, d := range f.named(n) {
			if fam.isModuleMember(d) && Wants(want, d) && (!m.Shared || g.HomeOf(f, id) == m) {
				g.bindDecl(b, Target{Symbol: f.Symbol(id)})
			}
		}
	}
	if want == facts.WantFunction && b.onlyModules() {
		*b = Binding{from: b.from, at: b.at}
	}
	if b.found() {
		return
	}
	for _, o := range g.reexportsOf(m) {
		g.bindOpen(b, o, n, want, new(bool))
	}
	if !b.found() && want != facts.WantFunction {
		if inner := g.child(m, n); inner != nil {
			b.addRest(inner.value)
		}
	}
}

func (fam *Family) isModuleMember(d *facts.Decl) bool {
	if d.Parent != 0 || d.Receiver != 0 && !fam.Has(lang.ScopedExtensions) || d.Flags.Has(facts.Local|facts.FileLocal) {
		return false
	}
	return d.Kind != facts.KindAlias || fam.Has(lang.ImportsAreMembers) || d.Flags.Has(facts.Exported|facts.ExportOnly)
}
