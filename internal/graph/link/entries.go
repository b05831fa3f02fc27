package link

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/framework/urlpath"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// Entry is an entry point with the symbol that handles it.
type Entry struct {
	facts.Entry
	Symbol Symbol
	// DeclaredAt is the code that declares it.
	DeclaredAt Symbol
	route      *Route
}

// Label names an entry point for the reader: "GET /users/{id}", "main", "task sync".
func (e Entry) Label() string {
	switch {
	case e.route != nil:
		return e.route.Label()
	case e.Kind == facts.EntryMain && e.Name != "main" && e.Name != "":
		return e.Name
	case e.Kind == facts.EntryMain || e.Name == "":
		return e.Kind.String()
	}
	return e.Kind.String() + " " + e.Name
}

type entryTable struct {
	// clients is nil until it is first needed.
	clients   *clientTable
	all       []Entry
	byHandler map[Symbol][]Entry
	// unresolved are those whose handler could not be found.
	unresolved []Entry
	routes     []*Route
	// answering is routes, with the paths that they have inside mounted applications.
	answering []*Route
	routings  []*routing
	actions   []Action
	// unseenNames holds, with holes, the names that routes may have beyond those that are listed.
	unseenNames map[*framework.RouteNaming][]string
	// unreadLists holds the cause for each file of routes that could not be read.
	unreadLists map[int32]error
	// The rest is worked out when it is first needed. Each file's loaders are sorted.
	byLastName map[string][]*Route
	requesters map[Symbol][]Requester
	fits       map[string][]routeFit
	loaders    map[int32][]int32
}

func (t *entryTable) add(entry Entry) {
	t.all, t.byHandler[entry.Symbol] = append(t.all, entry), append(t.byHandler[entry.Symbol], entry)
}

func (g *Graph) entryTable() *entryTable {
	if g.entries != nil {
		return g.entries
	}
	t := &entryTable{byHandler: map[Symbol][]Entry{}, fits: map[string][]routeFit{}, loaders: map[int32][]int32{}}
	g.entries, t.unseenNames, t.unreadLists = t, map[*framework.RouteNaming][]string{}, map[int32]error{}
	for _, fam := range g.Families {
		g.addTableRoutes(fam)
		for _, f := range g.Having(fam, facts.HasEntries) {
			for rank, entry := range f.Entries {
				g.addEntry(f, entry, rank)
			}
		}
		for _, index := range fam.Files {
			if path := g.Tree().Files[index].Path; fam.HasPathEntries != nil && fam.HasPathEntries(path) {
				for _, entry := range fam.PathEntries(path, g.File(index).File) {
					g.addEntry(g.File(index), entry, 0)
				}
			}
		}
	}
	return t
}

// AddEntry makes a symbol an entry point that the code does not show.
func (g *Graph) AddEntry(s Symbol, label string) {
	g.addEntry(g.File(s.File), facts.Entry{Kind: facts.EntryTask, Name: label, Owner: s.Decl, Line: g.Decl(s).Line}, 0)
}

// addEntry takes an entry with its rank among those of its file.
func (g *Graph) addEntry(f *resolve.File, declared facts.Entry, rank int) {
	t, at := g.entryTable(), f.Visible(declared.Owner)
	handlers := []Symbol{at}
	if declared.Traits&facts.Unhandled != 0 {
		handlers = nil
	} else if declared.Handler != 0 {
		handlers = g.handlers(f, declared.Handler)
	} else if program := f.Symbol(declared.Owner); g.IsProgram(program) {
		handlers = []Symbol{program}
	}
	isUnresolved := len(handlers) == 0 && declared.Handler != 0 && !g.isOutside(f, declared.Handler)
	if declared.Kind == facts.EntryRoute {
		g.addEntryAction(f, declared)
		pattern := urlpath.Parse(declared.Name)
		g.addRoute(&Route{
			Method: declared.Method, Pattern: pattern, Name: declared.Alias, Handlers: handlers, DeclaredAt: at, Line: int(declared.Line),
			turn: turn{steps: []step{{within: at, rank: rank}}, isConstrained: declared.Traits&facts.TakesFirst == 0},
		}, isUnresolved)
		return
	}
	if isUnresolved {
		t.unresolved = append(t.unresolved, Entry{Entry: declared, Symbol: at, DeclaredAt: at})
	}
	for _, handler := range handlers {
		t.add(Entry{Entry: declared, Symbol: handler, DeclaredAt: at})
	}
}

func (g *Graph) isOutside(f *resolve.File, id facts.ExprID) bool {
	return slices.ContainsFunc(g.Eval(f, id).Parts(), (*resolve.Value).IsOutside)
}

// handlers finds the functions behind a handler: itself, a class's methods, or the factory that made it.
func (g *Graph) handlers(f *resolve.File, id facts.ExprID) []Symbol {
	var found []Symbol
	for _, v := range g.Eval(f, id).Parts() {
		switch {
		case v.Kind == resolve.KindFunction && !g.File(v.Symbol.File).IsPrelude():
			found = resolve.AppendNew(found, g.File(v.Symbol.File).Visible(v.Symbol.Decl))
		case v.Kind == resolve.KindInstance && f.Family.ServeMember != "":
			for _, m := range g.TypeMember(v.Type, f.Family.Intern(f.Family.ServeMember), facts.WantFunction).Members {
				found = resolve.AppendNew(found, m.Symbol)
			}
		case v.Type != nil:
			for _, member := range g.Members(v.Type.Symbol) {
				if d := g.Decl(member); d.Kind.IsFunction() && !d.Flags.Has(facts.Private|facts.Abstract) {
					found = resolve.AppendNew(found, member)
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
