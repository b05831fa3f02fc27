package graph

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// bindInModule resolves module.name, and says how sure it is of a miss.
func (g *Graph) bindInModule(b *binding, m *module, n *name, want facts.Want) {
	found := g.moduleMember(m, n, want)
	switch {
	case found.found():
		b.merge(found)
	case m.hasMainExport, g.bindCrossedInModule(b, m, n, want):
	case m.Status == lang.Missing || m.Status == lang.Found && g.isKnownInFull(m, 0):
		rest := missing
		if m.Shared && m.family.resolver == nil || m.Shared && m.Key == "" {
			// Libraries share namespaces with us, if only the outer ones.
			rest = m.family.outsideModule(m.Key + "." + n.text)
			if len(m.files) > 0 && m.Key != "" && m.family.Has(lang.GeneratedTypes) && startsUpper(n) {
				rest = vague
			}
		}
		if rest == missing || len(m.files) > 0 {
			b.gaps |= gapUnbound
			b.containers = append(b.containers, g.moduleContainer(m))
		}
		b.addRest(rest)
	case m.family.Has(lang.Forwarding):
		b.leaveOpen(gapUnbound, missing) // It may be a module, so its own members may be anything too.
	default:
		b.leaveOpen(gapUnbound, unknown)
	}
}

// isKnownInFull reports whether a name that a module does not declare is certainly not in it.
func (g *Graph) isKnownInFull(m *module, depth int) bool {
	if m.incomplete || m.Status != lang.Found || m.hasMainExport || depth > maxNesting {
		return false
	}
	if !m.Shared && slices.ContainsFunc(m.files, func(index int32) bool { return g.file(index).Decls[0].Flags.Has(facts.OpenEnded) }) {
		return false
	}
	return !slices.ContainsFunc(g.reexportsOf(m), func(o open) bool {
		return slices.ContainsFunc(g.eval(o.file, o.Target).parts(), func(v *value) bool {
			return v.kind != kindModule || !g.isKnownInFull(v.module, depth+1)
		})
	})
}

func (g *Graph) reexportsOf(m *module) []open {
	if !m.reexportsSet && !m.Shared && m != m.family.scripts {
		for _, index := range m.files {
			f := g.file(index)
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

// moduleMember returns what a module holds under a name; nothing is found if it holds none.
func (g *Graph) moduleMember(m *module, n *name, want facts.Want) *binding {
	key := memberKey{n, want}
	if b := m.members[key]; b != nil {
		return b
	}
	if slices.Contains(m.searching, key) {
		// A package may import its own submodule by name; any other cycle finds nothing new.
		g.meetCycle(g.depth)
		if inner := g.child(m, n); inner != nil {
			return &binding{rest: inner.value}
		}
		return unbound
	}
	m.searching = append(m.searching, key)
	depth, outer := g.enter()
	b := &binding{}
	g.searchModule(b, m, n, want)
	m.searching = m.searching[:len(m.searching)-1]
	if m.members == nil {
		m.members = map[memberKey]*binding{}
	}
	if g.leave(depth, outer) {
		m.members[key] = b
	}
	return b
}

func (g *Graph) searchModule(b *binding, m *module, n *name, want facts.Want) {
	fam, files := m.family, m.files
	if len(files) > 4 {
		files = slices.DeleteFunc(g.declaring(fam, n), func(index int32) bool { return !m.holds(index) })
	}
	for _, index := range files {
		if _, declared := slices.BinarySearch(g.summary(index).Declares, n.key); !declared {
			continue
		}
		f := g.file(index)
		for id, d := range f.named(n) {
			if fam.isModuleMember(d) && wants(want, d) && (!m.Shared || g.homeOf(f, id) == m) {
				g.bindDecl(b, target{symbol: f.symbol(id)})
			}
		}
	}
	if want == facts.WantFunction && b.onlyModules() {
		*b = binding{}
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

func (fam *family) isModuleMember(d *facts.Decl) bool {
	if d.Parent != 0 || d.Receiver != 0 && !fam.Has(lang.ScopedExtensions) || d.Flags.Has(facts.Local|facts.FileLocal) {
		return false
	}
	return d.Kind != facts.KindAlias || fam.Has(lang.ImportsAreMembers) || d.Flags.Has(facts.Exported|facts.ExportOnly)
}
