package graph

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
)

// Entry is an entry point with the symbol that handles it.
type Entry struct {
	facts.Entry
	Symbol Symbol
	// at is the code that declares it.
	at Symbol
}

// Label names an entry point for the reader: "GET /users/:id", "main", "task sync".
func (e Entry) Label() string {
	switch {
	case e.Kind == facts.EntryRoute && e.Method == "":
		return "ANY " + e.Name
	case e.Kind == facts.EntryRoute:
		return e.Method + " " + e.Name
	case e.Kind == facts.EntryMain && e.Name != "main" && e.Name != "":
		return e.Name
	case e.Kind == facts.EntryMain || e.Name == "":
		return e.Kind.String()
	}
	return e.Kind.String() + " " + e.Name
}

// DeclaredAt returns the code that declares the entry point.
func (e Entry) DeclaredAt() Symbol { return e.at }

type entryTable struct {
	all       []Entry
	byHandler map[Symbol][]Entry
	// unresolved are those whose handler could not be found.
	unresolved []Entry
	requests   []request
	requested  bool
}

func (g *Graph) entryTable() *entryTable {
	if g.entries != nil {
		return g.entries
	}
	t := &entryTable{byHandler: map[Symbol][]Entry{}}
	g.entries = t
	for _, fam := range g.families {
		for _, f := range g.having(fam, facts.HasEntries) {
			for _, entry := range f.Entries {
				g.addEntry(f, entry)
			}
		}
		for _, index := range fam.members {
			if path := g.tree.Files[index].Path; fam.HasPathEntries != nil && fam.HasPathEntries(path) {
				for _, entry := range fam.PathEntries(path, g.file(index).File) {
					g.addEntry(g.file(index), entry)
				}
			}
		}
	}
	return t
}

// AddEntry makes a symbol an entry point that the code does not show.
func (g *Graph) AddEntry(s Symbol, label string) {
	g.addEntry(g.file(s.File), facts.Entry{Kind: facts.EntryTask, Name: label, Owner: s.Decl, Line: g.Decl(s).Line})
}

func (g *Graph) addEntry(f *file, declared facts.Entry) {
	t, at := g.entryTable(), f.visible(declared.Owner)
	handlers := []Symbol{at}
	if declared.Handler != 0 {
		handlers = g.handlers(f, declared.Handler)
	} else if program := f.symbol(declared.Owner); g.isProgram(program) {
		handlers = []Symbol{program}
	}
	if len(handlers) == 0 && !slices.ContainsFunc(g.eval(f, declared.Handler).parts(), (*value).isOutside) {
		t.unresolved = append(t.unresolved, Entry{declared, at, at})
	}
	for _, handler := range handlers {
		entry := Entry{declared, handler, at}
		t.all, t.byHandler[handler] = append(t.all, entry), append(t.byHandler[handler], entry)
	}
}

// handlers finds the functions behind a handler: itself, a class's methods, or the factory that made it.
func (g *Graph) handlers(f *file, id facts.ExprID) []Symbol {
	var found []Symbol
	for _, v := range g.eval(f, id).parts() {
		switch {
		case v.kind == kindFunction && !g.file(v.symbol.File).isPrelude():
			found = appendNew(found, g.file(v.symbol.File).visible(v.symbol.Decl))
		case v.kind == kindInstance && f.family.ServeMember != "":
			for _, m := range g.typeMember(v.typ, f.family.name(f.family.ServeMember), facts.WantFunction).members {
				found = appendNew(found, m.symbol)
			}
		case v.typ != nil:
			for _, member := range g.Members(v.typ.symbol) {
				if d := g.Decl(member); d.Kind.IsFunction() && !d.Flags.Has(facts.Private|facts.Abstract) {
					found = appendNew(found, member)
				}
			}
		}
	}
	if e := &f.Exprs[id]; found == nil && e.Op == facts.OpCall {
		for _, operand := range append([]facts.Operand{{Expr: e.X}}, f.Operands(e.List)...) {
			if operand.Expr < id || f.Exprs[operand.Expr].Op != facts.OpCall {
				found = append(found, g.handlers(f, operand.Expr)...)
			}
		}
	}
	return found
}

// EntriesOf lists the entry points that s handles.
func (g *Graph) EntriesOf(s Symbol) []Entry { return g.entryTable().byHandler[s] }

// Entries lists every entry point, and apart from them those whose handler is not known.
func (g *Graph) Entries() (resolved, unresolved []Entry) {
	return g.entryTable().all, g.entryTable().unresolved
}
