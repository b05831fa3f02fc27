package doubt

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// Maker is a place that defines names as the program runs, so that one which nothing declares may still be there.
type Maker struct {
	File int32
	Line int
	// What names the construct for the reader: "setattr".
	What string
	// Incidental marks one that mostly does something else, such as a method that copies options into its instance.
	Incidental bool
}

type makerSite struct {
	*facts.Dynamic
	file *resolve.File
}

func (m makerSite) at(file int32, line uint32, incidental bool) Maker {
	return Maker{file, int(line), m.What, incidental || m.Flags&facts.MayDefine != 0}
}

// makersFitting lists a family's makers that have any of the flags and can spell a name.
func (g *Graph) makersFitting(fam *resolve.Family, name string, flags facts.DynamicFlags) (fitting []makerSite) {
	for _, m := range g.dynamicTable(fam).makers {
		if m.Flags&flags != 0 && strings.HasPrefix(name, m.Prefix) && strings.HasSuffix(name, m.Suffix) {
			fitting = append(fitting, m)
		}
	}
	return fitting
}

// ModuleMakers lists the places that may register a module under a specifier that a file imports.
func (g *Graph) ModuleMakers(importer int, spec string) (makers []Maker) {
	for _, m := range g.dynamicTable(g.FamilyOf[importer]).makers {
		isRelative := strings.HasPrefix(spec, ".")
		fits := (isRelative || strings.HasPrefix(spec, m.Prefix)) && strings.HasSuffix(spec, m.Suffix)
		if m.Flags&facts.DefinesModule != 0 && (fits || isRelative && strings.HasSuffix(m.Suffix, "."+strings.TrimLeft(spec, "."))) {
			makers = append(makers, m.at(m.file.Index, m.Line, m.Suffix == ""))
		}
	}
	return makers
}

// MakersOf lists the places that may supply the name which an expression looks for in vain.
func (g *Graph) MakersOf(f *resolve.File, id facts.ExprID, b *resolve.Binding, n *resolve.Name) (makers []Maker) {
	for _, m := range g.makersFitting(f.Family, n.Text, facts.DefinesMember|facts.DefinesGlobal) {
		if m.Flags&facts.DefinesGlobal != 0 {
			if g.mayBeGlobal(f, id) {
				makers = append(makers, m.at(m.file.Index, m.Line, m.Suffix != n.Text))
			}
			continue
		}
		for _, receiver := range g.Eval(m.file, m.Receiver).Parts() {
			switch holder := g.MemberHolder(receiver); {
			case receiver.Kind == resolve.KindModule:
				if g.SearchesModule(b, receiver.Module) {
					makers = append(makers, m.at(m.file.Index, m.Line, false))
				}
			case holder != nil:
				if slices.Contains(g.searchedTypes(b), holder) {
					isInstance := receiver.Kind == resolve.KindInstance && g.Decl(holder.Symbol).Kind != facts.KindObject
					makers = append(makers, m.at(m.file.Index, m.Line, isInstance || g.IsMember(m.file.Visible(m.Owner))))
				}
			default:
				makers = append(makers, g.handedTo(m, g.searchedTypes(b))...)
			}
		}
	}
	return makers
}

// mayBeGlobal reports whether an expression is a bare name, or one in a namespace that any file can add to.
func (g *Graph) mayBeGlobal(f *resolve.File, id facts.ExprID) bool {
	e := &f.Exprs[id]
	if e.Op != facts.OpMember {
		return true
	}
	receiver := g.Eval(f, e.X)
	return receiver.Kind == resolve.KindModule && receiver.Module.Shared
}

// SearchesModule reports whether a failed lookup went to a module, or to one that passes on all of its names.
func (g *Graph) SearchesModule(b *resolve.Binding, module *resolve.Module) bool {
	seen := map[int32]bool{}
	var leadsThere func(file int32) bool
	leadsThere = func(file int32) bool {
		if seen[file] {
			return false
		}
		seen[file] = true
		f := g.File(file)
		return slices.Contains(module.Indexed, file) || slices.ContainsFunc(f.Opens, func(o facts.Open) bool {
			opened := g.Eval(f, o.Target)
			return opened.Kind == resolve.KindModule && slices.ContainsFunc(opened.Module.Indexed, leadsThere)
		})
	}
	return slices.ContainsFunc(b.Containers, func(container string) bool {
		file, isFile := g.Tree().Index(container)
		return isFile && leadsThere(int32(file))
	})
}

func (g *Graph) searchedTypes(b *resolve.Binding) (types []*resolve.Type) {
	for _, receiver := range b.Lacking {
		if holder := g.MemberHolder(receiver); holder != nil {
			types = append(types, g.Ancestry(holder)...)
		}
	}
	return types
}

// handedTo covers a maker that works on whatever its function is given. It lists the lines that apply that function to
// one of the types: as a decorator, in the type's body, or beside its name, as in mixIn(Client).
func (g *Graph) handedTo(m makerSite, types []*resolve.Type) (makers []Maker) {
	for owner := m.Owner; owner != 0; owner = m.file.Decls[owner].Parent {
		if !m.file.Decls[owner].Kind.IsFunction() {
			continue
		}
		for _, t := range types {
			f, class := g.File(t.Symbol.File), g.Decl(t.Symbol)
			for _, site := range f.SitesOf(m.file.Interned(m.file.Decls[owner].Name)) {
				isOnLine := func(other facts.Site) bool { return other.Line == site.Line }
				decorates := site.Line >= class.Span.Line && site.Line <= class.Line
				isApplied := decorates || site.Owner == t.Symbol.Decl || slices.ContainsFunc(f.SitesOf(g.NameOf(t.Symbol)), isOnLine)
				if isApplied && site.Use != facts.UseImport {
					makers = append(makers, m.at(f.Index, site.Line, false))
				}
			}
		}
	}
	return makers
}

// IsMadeByName reports whether some code spells out a name to make a member of one of the types: has_many :orders.
// With asData, so does code that leaves the type unsaid, as that of a column does.
func (g *Graph) IsMadeByName(fam *resolve.Family, name string, types []*resolve.Type, asData bool) bool {
	isAmong := func(receiver *resolve.Value) bool { return slices.Contains(types, g.MemberHolder(receiver)) }
	return slices.ContainsFunc(g.dynamicTable(fam).makersSpelling[name], func(m makerSite) bool {
		return m.Flags&facts.DefinesMember != 0 && (asData && m.Receiver == 0 || slices.ContainsFunc(g.Eval(m.file, m.Receiver).Parts(), isAmong))
	})
}
