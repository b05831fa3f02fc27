package resolve

import "github.com/zeroproof/zeroproof/internal/lang"

func (g *Graph) moduleContainer(m *Module) string {
	if !m.Shared && len(m.Files) == 1 {
		return m.Files[0]
	}
	return m.Key
}

// AsContainer is the Container of the members of a type.
func (g *Graph) AsContainer(s Symbol) string { return g.typeContainer(g.TypeAt(s)) }

func (g *Graph) typeContainer(t *Type) string {
	f := g.File(t.Symbol.File)
	return g.moduleContainer(g.HomeOf(f, t.Symbol.Decl)) + "::" + f.nesting(t.Symbol.Decl) + t.Name
}

// Container names the module, namespace or type that s is a member of. It can be compared across trees.
func (g *Graph) Container(s Symbol) string {
	if owner := g.OwnerType(s); owner != nil {
		return g.typeContainer(owner)
	}
	return g.moduleContainer(g.HomeOf(g.File(s.File), s.Decl))
}

// IsMissingModule reports whether a container is a module that the tree lacks. Its import is at fault then, if anything is.
func (fam *Family) IsMissingModule(container string) bool {
	return fam.modules[moduleKey{lang.Missing, false, container}] != nil || fam.modules[moduleKey{lang.Missing, true, container}] != nil
}
