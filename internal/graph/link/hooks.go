package link

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// Hooked says that a framework runs a symbol on behalf of other code.
type Hooked struct {
	// What is the sort of hook. It is registered in File, on Line.
	What string
	File int32
	Line int
	// For is the code that makes it run.
	For []Symbol
}

// hookPlace is the place that makes a function or a class a hook. Its Origin is the mark or the call, if there is one.
type hookPlace struct {
	tableCall
	row *framework.Hook
}

type hookTable struct {
	rows       map[*resolve.Family][]*framework.Hook
	registered map[Symbol][]hookPlace
	calls      map[hookCalls][]tableCall
	given      map[hookRow]map[Symbol][]tableCall
	tests      map[*framework.Hook][]Symbol
}

type hookRow struct {
	family *resolve.Family
	row    *framework.Hook
}

type hookCalls struct {
	family *resolve.Family
	names  framework.Names
}

// HooksOf lists the ways in which a framework runs s for code that does not name it.
func (g *Graph) HooksOf(s Symbol) (found []Hooked) {
	add := func(hook Symbol, runs func(*framework.Hook) bool) {
		for _, r := range g.hookPlacesOf(hook) {
			if runs(r.row) {
				found = append(found, Hooked{r.row.What, r.File.Index, r.line, g.triggersOf(s, hook, r)})
			}
		}
	}
	d := g.Decl(s)
	if !d.Kind.IsFunction() && d.Kind != facts.KindClass {
		return nil
	}
	// A class with Lists is read as a whole, and so brings to life the other classes that it names.
	add(s, func(row *framework.Hook) bool { return d.Kind.IsFunction() != (row.Lists != "") })
	if owner := g.OwnerType(s); owner != nil && d.Kind.IsFunction() {
		for _, heir := range g.LineOfDescent(owner) {
			add(heir.Symbol, func(row *framework.Hook) bool {
				return hasPattern(row.Members, g.Name(s)) || slices.Contains(g.textsOfFields(heir.Symbol, row.Lists), g.Name(s))
			})
		}
	}
	return append(found, g.wrappedBy(s)...)
}

// wrappedBy covers a decorator and the functions inside it, one of which runs in place of each function that it decorates.
func (g *Graph) wrappedBy(s Symbol) (found []Hooked) {
	if !g.Decl(s).Kind.IsFunction() {
		return nil
	}
	decorator := s
	for g.Decl(decorator).Flags.Has(facts.Local) && g.Decl(g.Parent(decorator)).Kind.IsFunction() {
		decorator = g.Parent(decorator)
	}
	if !g.declaresFunction(decorator) {
		return nil
	}
	for _, c := range g.callersOf(decorator) {
		for id := range c.File.Decls {
			// The lines above a function's name are those of its decorators.
			if d := &c.File.Decls[id]; d.Kind.IsFunction() && d.Marks.Len > 0 && int(d.Span.Line) <= c.line && c.line < int(d.Line) {
				found = append(found, Hooked{"a decorator", c.File.Index, c.line, []Symbol{c.File.Visible(facts.DeclID(id))}})
			}
		}
	}
	return found
}

func (g *Graph) declaresFunction(s Symbol) bool {
	for _, d := range g.File(s.File).Children(s.Decl) {
		if d.Kind.IsFunction() {
			return true
		}
	}
	return false
}

func (g *Graph) textsOfFields(class Symbol, fields framework.Names) (texts []string) {
	f := g.File(class.File)
	for id, d := range f.Children(class.Decl) {
		if d.Kind.HoldsValue() && fields.Has(f.Name(d.Name)) {
			texts = append(texts, g.Texts(f, g.ContentOf(f.Symbol(id)).Expr)...)
		}
	}
	return texts
}

func hasPattern(patterns framework.Names, name string) bool {
	for pattern := range patterns.All() {
		if prefix, isOpen := strings.CutSuffix(pattern, "*"); pattern == name || isOpen && strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}

func (g *Graph) hookRows(fam *resolve.Family) []*framework.Hook {
	if g.hooks == nil {
		g.hooks = &hookTable{
			rows: map[*resolve.Family][]*framework.Hook{}, registered: map[Symbol][]hookPlace{},
			calls: map[hookCalls][]tableCall{}, tests: map[*framework.Hook][]Symbol{}, given: map[hookRow]map[Symbol][]tableCall{},
		}
	}
	if g.hooks.rows[fam] == nil {
		for i := range framework.Hooks {
			row := &framework.Hooks[i]
			if row.Imports == nil || slices.ContainsFunc(row.Imports, func(spec string) bool { return g.FamilyImports(fam, spec) }) {
				g.hooks.rows[fam] = append(g.hooks.rows[fam], row)
			}
		}
	}
	return g.hooks.rows[fam]
}

func (g *Graph) hookPlacesOf(s Symbol) []hookPlace {
	rows := g.hookRows(g.File(s.File).Family)
	found, known := g.hooks.registered[s]
	if known || g.IsTestCode(s) {
		return found
	}
	for _, row := range rows {
		for _, c := range g.placesRegistering(s, row) {
			found = append(found, hookPlace{c, row})
		}
	}
	g.hooks.registered[s] = found
	return found
}

func (g *Graph) placesRegistering(s Symbol, row *framework.Hook) []tableCall {
	f, d := g.File(s.File), g.Decl(s)
	switch {
	case row.Mark != "":
		return slices.DeleteFunc(marksOn(f, s.Decl), func(mark tableCall) bool { return !row.Mark.Has(calledName(mark.Origin)) })
	case row.Base != "":
		if d.Kind.IsType() && g.inheritsFrom(s, row.Base) {
			return []tableCall{{Origin: resolve.Origin{File: f}, line: int(d.Line)}}
		}
		return nil
	case row.Folder != "":
		if d.Kind.IsType() && slices.ContainsFunc(strings.Split(g.Path(s), "/"), row.Folder.Has) {
			return []tableCall{{Origin: resolve.Origin{File: f}, line: int(d.Line)}}
		}
		return nil
	case row.RunBy == framework.Handling:
		return g.callsNamingFilter(s, row)
	case row.Setting != "":
		return g.settingsNaming(s, row.Setting)
	}
	return g.givenTo(f.Family, row)[s]
}

// givenTo lists, for each function and class, the calls of a row that are given it.
func (g *Graph) givenTo(fam *resolve.Family, row *framework.Hook) map[Symbol][]tableCall {
	given, known := g.hooks.given[hookRow{fam, row}]
	if known {
		return given
	}
	given = map[Symbol][]tableCall{}
	for _, c := range g.callsGivingHooks(fam, row) {
		for i, arg := range c.Operands() {
			if g.IsTestCode(c.owner) || i > 0 && !row.AnyArgument {
				break
			}
			for _, s := range g.hooksIn(resolve.Origin{File: c.File, Expr: arg.Expr}, row) {
				given[s] = resolve.AppendNew(given[s], c)
			}
		}
	}
	g.hooks.given[hookRow{fam, row}] = given
	return given
}

func (g *Graph) callsGivingHooks(fam *resolve.Family, row *framework.Hook) []tableCall {
	if row.RunBy != framework.MarkedHandler {
		return g.hookCalls(fam, row.GivenTo)
	}
	return slices.Collect(g.callsOf(fam, &framework.Framework{}, framework.Call{Form: framework.Mark, Names: row.GivenTo}, nil))
}

// hooksIn lists what an argument makes a hook. Middleware often comes from a factory, which then stands for it: use(limit(10)).
func (g *Graph) hooksIn(value resolve.Origin, row *framework.Hook) []Symbol {
	hooks := g.symbolsIn(value.File, value.Expr)
	if !row.AnyArgument {
		return hooks
	}
	for _, item := range g.itemsOf(value) {
		hooks = append(hooks, g.symbolsIn(item.File, item.Expr)...)
	}
	return append(hooks, g.handlingOf(value).handlers...)
}

func (g *Graph) inheritsFrom(class Symbol, bases framework.Names) bool {
	return g.hasOutsideBase(g.TypeAt(class), bases.Has)
}

// settingsNaming finds the mentions of s that stand in a variable of one of the names.
func (g *Graph) settingsNaming(s Symbol, names framework.Names) (found []tableCall) {
	fam := g.File(s.File).Family
	for name := range names.All() {
		for _, setting := range g.Declarations(fam, fam.Intern(name)) {
			if !g.Decl(setting).Kind.HoldsValue() {
				continue
			}
			for _, group := range g.IncomingOf(s).Bound {
				for _, m := range group.List {
					if m.From.File == setting.File && g.Decl(setting).Span.Holds(int(m.Site.Line)) {
						found = append(found, tableCall{Origin: resolve.Origin{File: g.File(setting.File)}, line: m.Line()})
					}
				}
			}
		}
	}
	return found
}

func (g *Graph) hookCalls(fam *resolve.Family, names framework.Names) []tableCall {
	calls, known := g.hooks.calls[hookCalls{fam, names}]
	if !known {
		calls = g.callsByName(fam, names)
		g.hooks.calls[hookCalls{fam, names}] = calls
	}
	return calls
}

// symbolsIn lists the functions that a value may be, and the classes that it may be or be an instance of.
func (g *Graph) symbolsIn(f *resolve.File, id facts.ExprID) (symbols []Symbol) {
	for _, v := range g.Eval(f, id).Parts() {
		if v.Type != nil && !g.File(v.Type.Symbol.File).IsPrelude() {
			symbols = append(symbols, v.Type.Symbol)
		} else if v.Kind == resolve.KindFunction {
			symbols = append(symbols, v.Symbol)
		}
	}
	return symbols
}
