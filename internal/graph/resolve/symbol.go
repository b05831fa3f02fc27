package resolve

import (
	"cmp"
	"path"
	"slices"
	"strconv"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// IsImplementation reports whether s stands in a block that adds bases to a type: impl Read for File.
func (g *Graph) IsImplementation(s Symbol) bool { return g.File(s.File).InImplementation(s.Decl) }

// Symbol is a declaration in a tree. With Decl 0 it is the file itself.
type Symbol struct {
	// File indexes the tree's Files.
	File int32
	Decl facts.DeclID
}

// Compare orders symbols by path, then by declaration.
func (s Symbol) Compare(other Symbol) int {
	return cmp.Or(cmp.Compare(s.File, other.File), cmp.Compare(s.Decl, other.Decl))
}

// Facts returns a file's facts, which are empty if it was not indexed.
func (g *Graph) Facts(file int) *facts.File { return g.File(int32(file)).File }

// Decl returns a symbol's declaration.
func (g *Graph) Decl(s Symbol) *facts.Decl { return &g.File(s.File).Decls[s.Decl] }

// Path returns the path of a symbol's file.
func (g *Graph) Path(s Symbol) string { return g.tree.Files[s.File].Path }

// IsProgram reports whether s is the part of a file that runs only when the file is started. It is shown as the file.
func (g *Graph) IsProgram(s Symbol) bool { return s.Decl != 0 && g.Decl(s).Kind == facts.KindFile }

// Name returns a symbol's own name, or a file's base name.
func (g *Graph) Name(s Symbol) string {
	if s.Decl == 0 || g.IsProgram(s) {
		return path.Base(g.Path(s))
	}
	return g.File(s.File).Name(g.Decl(s).Name)
}

// Parent returns the symbol or file around s.
func (g *Graph) Parent(s Symbol) Symbol { return g.File(s.File).Visible(g.Decl(s).Parent) }

// Symbols lists a file's symbols in source order.
func (g *Graph) Symbols(file int) []Symbol {
	f := g.File(int32(file))
	var symbols []Symbol
	for id := 1; id < len(f.Decls); id++ {
		if !f.Decls[id].Flags.Has(facts.Hidden) {
			symbols = append(symbols, f.Symbol(facts.DeclID(id)))
		}
	}
	slices.SortStableFunc(symbols, func(a, b Symbol) int { return cmp.Compare(f.Decls[a.Decl].Span.Line, f.Decls[b.Decl].Span.Line) })
	return symbols
}

// Named lists the symbols of a name in every language.
func (g *Graph) Named(text string) []Symbol {
	var symbols []Symbol
	for _, fam := range g.Families {
		symbols = append(symbols, g.Declarations(fam, fam.Intern(text))...)
	}
	slices.SortFunc(symbols, Symbol.Compare)
	return slices.DeleteFunc(symbols, func(s Symbol) bool { return g.Decl(s).Flags.Has(facts.Hidden) })
}

// Declarations includes the hidden ones.
func (g *Graph) Declarations(fam *Family, n *Name) []Symbol {
	var symbols []Symbol
	for _, f := range g.LoadAll(g.Declaring(fam, n)) {
		for id := range f.named(n) {
			symbols = append(symbols, f.Symbol(id))
		}
	}
	return symbols
}

// QualifiedName returns a symbol's name with those of the symbols around it: "Lexer.Next".
func (g *Graph) QualifiedName(s Symbol) string {
	if s.Decl == 0 || g.IsProgram(s) {
		return g.Name(s)
	}
	return g.File(s.File).qualifiedName(s.Decl)
}

func (f *File) qualifiedName(id facts.DeclID) string {
	text := ""
	prepend := func(part facts.NameID) {
		if part != 0 && text != "" {
			text = f.Name(part) + "." + text
		} else if part != 0 {
			text = f.Name(part)
		}
	}
	for at := id; at != 0; at = f.Decls[at].Parent {
		d := &f.Decls[at]
		// A hidden type lends its name: it is the part of a class that is declared elsewhere.
		if at == id || d.Kind != facts.KindModule && (!d.Flags.Has(facts.Hidden) || d.Kind.IsType() && d.Qualifier == 0) {
			prepend(d.Name)
		}
		prepend(d.Qualifier)
	}
	return text
}

// ID returns a symbol's id, which is unique in its tree.
func (g *Graph) ID(s Symbol) string {
	if s.Decl == 0 || g.IsProgram(s) {
		return g.Path(s)
	}
	f := g.File(s.File)
	if f.ids == nil {
		f.ids = make([]string, len(f.Decls))
	}
	if f.ids[s.Decl] == "" {
		f.assignIDs(g.Path(s), f.Decls[s.Decl].Name)
	}
	return f.ids[s.Decl]
}

// assignIDs names all declarations of one name. Among twins, one with a body keeps the plain id.
func (f *File) assignIDs(path string, named facts.NameID) {
	twins := map[string][]facts.DeclID{}
	for id := f.FirstNamed[named]; id != 0; id = f.nextNamed[id] {
		f.ids[id] = path + "::" + f.qualifiedName(id)
		if !f.Decls[id].Flags.Has(facts.Hidden) {
			twins[f.ids[id]] = append(twins[f.ids[id]], id)
		}
	}
	for plain, ids := range twins {
		if len(ids) == 1 {
			continue
		}
		slices.SortStableFunc(ids, func(a, b facts.DeclID) int {
			return cmp.Compare(f.Decls[a].Flags&facts.Abstract, f.Decls[b].Flags&facts.Abstract)
		})
		seen := map[string]int{}
		for _, id := range ids {
			text := plain + f.Name(f.Decls[id].Overload)
			if seen[text]++; seen[text] > 1 {
				text += "#" + strconv.Itoa(seen[text])
			}
			f.ids[id] = text
		}
	}
}

// Describe returns a symbol as answers show it.
func (g *Graph) Describe(s Symbol) answer.Symbol {
	d := g.Decl(s)
	return answer.Symbol{
		ID: g.ID(s), Name: g.Name(s), Kind: d.Kind.String(), Path: g.Path(s), Line: int(d.Line), EndLine: int(d.Span.EndLine),
	}
}

// IsTestCode reports whether a symbol is a test or a test's helper.
func (g *Graph) IsTestCode(s Symbol) bool {
	return g.belongsToTests(s) || (s.Decl != 0 || !g.LoadsByImport(s.File)) && g.Decl(s).Flags.Has(facts.TestCode) ||
		g.isInHeirOfTests(s)
}

// isInHeirOfTests reports whether s is, or is in, a class that extends a test class, in a file that has tests.
func (g *Graph) isInHeirOfTests(s Symbol) bool {
	if s.Decl == 0 || g.File(s.File).IsPrelude() || g.Summary(s.File).Has&facts.HasTests == 0 {
		return false
	}
	isTestClass := func(t *Type) bool { return g.Decl(t.Symbol).Flags.Has(facts.TestCode) }
	for f, id := g.File(s.File), s.Decl; id != 0; id = f.Decls[id].Parent {
		isHeir := f.Decls[id].Kind == facts.KindClass && f.Decls[id].Bases.Len > 0
		if isHeir && slices.ContainsFunc(g.Ancestry(g.TypeAt(f.Symbol(id))), isTestClass) {
			return true
		}
	}
	return false
}

// IsPublic reports whether code outside the repository may use the symbol.
func (g *Graph) IsPublic(s Symbol) bool {
	if s.Decl == 0 || g.IsTestCode(s) {
		return false
	}
	f := g.File(s.File)
	for id := s.Decl; id != 0; id = f.Decls[id].Parent {
		d := &f.Decls[id]
		if d.Flags.Has(facts.Local) || !d.Flags.Has(facts.Exported|facts.Hidden) && !f.exportedByAlias(d) {
			return false
		}
	}
	return true
}

// exportedByAlias sees `export { name }` and its kin.
func (f *File) exportedByAlias(d *facts.Decl) bool {
	if d.Parent != 0 {
		return false
	}
	if f.exportedNames == nil {
		f.exportedNames = map[facts.NameID]bool{}
		for _, alias := range f.Children(0) {
			if value := f.Exprs[alias.Value]; alias.Flags.Has(facts.ExportOnly) && value.Op == facts.OpName {
				f.exportedNames[value.Name] = true
			}
		}
	}
	return f.exportedNames[d.Name]
}

// IsMember reports whether a declaration is reached through a receiver.
func (g *Graph) IsMember(s Symbol) bool {
	d := g.Decl(s)
	above := g.File(s.File).Decls[d.Parent].Kind
	return d.Receiver != 0 || above.HasMembers() && above != facts.KindModule && !d.Flags.Has(facts.Local)
}

// Members lists the symbols inside s, and those attached to it from elsewhere.
func (g *Graph) Members(s Symbol) []Symbol {
	n := g.node(s)
	if n.members == nil {
		n.members = new(g.findMembers(s))
	}
	return slices.Clone(*n.members)
}

func (g *Graph) findMembers(s Symbol) []Symbol {
	f, d := g.File(s.File), g.Decl(s)
	parts, files := []Symbol{s}, []*File{f}
	var t *Type
	if d.Kind.HasMembers() || d.Kind == facts.KindFunction && f.Family.Has(lang.Untyped) {
		t = g.TypeAt(s)
		parts = t.Parts
		if t.Name != "" {
			attachesNothing := func(file int32) bool { return g.Summary(file).Has&facts.HasReceivers == 0 }
			files = g.LoadAll(slices.DeleteFunc(AppendNew(g.Mentioning(f.Family, g.NameOf(s)), s.File), attachesNothing))
		}
	}
	var members []Symbol
	for _, part := range parts {
		for _, candidate := range g.Symbols(int(part.File)) {
			if g.Parent(candidate) == part && (s.Decl == 0 || g.Decl(candidate).Receiver == 0) {
				members = append(members, candidate)
			}
		}
	}
	for _, other := range files {
		if t == nil || g.Summary(other.Index).Has&facts.HasReceivers == 0 {
			continue
		}
		for _, candidate := range g.Symbols(int(other.Index)) {
			if g.IsMember(candidate) && g.OwnerType(candidate) == t {
				members = AppendNew(members, candidate)
			}
		}
	}
	return members
}
