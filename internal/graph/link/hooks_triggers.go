package link

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// triggersOf lists the code that makes s run. s is the hook, or one of its members.
func (g *Graph) triggersOf(s, hook Symbol, r hookPlace) []Symbol {
	switch r.row.RunBy {
	case framework.AnyRequest:
		return g.requesting(func(string) bool { return true })
	case framework.RequestThrough:
		return g.requestingThrough(s, r.tableCall)
	case framework.MarkedHandler:
		return g.markedHandlers(r.tableCall)
	case framework.RequestForModel:
		return g.requestingModel(r)
	case framework.TestWithBase:
		return g.testClasses(r)
	case framework.Construction:
		return g.makersOf(hook)
	case framework.CallOnInstance:
		return g.usingInstance(hook, r.row.Calls)
	case framework.Signal:
		return g.signalling(r)
	case framework.Event:
		if params := g.File(s.File).Operands(g.Decl(s).Params); len(params) > 0 {
			return g.makersOf(g.symbolsIn(g.File(s.File), params[0].Expr)...)
		}
	case framework.Handling:
		return g.filteredActions(s, r)
	case framework.CallByName:
		return g.callingCommand(hook, r.row)
	case framework.TemplateWord:
		return usersIn(g.TemplatesUsing(g.textOr(r.tableCall, framework.Arg{At: 1, Keys: "name"}, g.Name(s))), g.TemplatesUsing(g.Name(s)))
	}
	return nil
}

func usersIn(lists ...[]Use) (users []Symbol) {
	for _, use := range slices.Concat(lists...) {
		if use.Use == facts.UseCall || use.Use == facts.UseValue {
			users = append(users, use.From)
		}
	}
	return users
}

func (g *Graph) makersOf(classes ...Symbol) (makers []Symbol) {
	for _, class := range classes {
		makers = append(makers, usersIn(g.Uses(class))...)
	}
	return makers
}

func (g *Graph) requesting(wanted func(url string) bool) (tests []Symbol) {
	for _, r := range g.requests() {
		if wanted(r.url) {
			tests = append(tests, r.from)
		}
	}
	return slices.Compact(tests)
}

func (g *Graph) requestingModel(r hookPlace) (tests []Symbol) {
	for _, arg := range r.Operands() {
		model := strings.ToLower(r.File.Name(r.File.Exprs[arg.Expr].Name))
		tests = append(tests, g.requesting(func(url string) bool {
			parts := strings.Split(url, "/")
			at := slices.IndexFunc(parts, r.row.Calls.Has)
			return at >= 0 && model != "" && slices.Contains(parts[at:], model)
		})...)
	}
	return tests
}

func (g *Graph) testClasses(r hookPlace) []Symbol {
	classes, known := g.hooks.tests[r.row]
	if known {
		return classes
	}
	for _, f := range g.Having(r.File.Family, facts.HasTests) {
		for id, d := range f.Children(0) {
			if d.Kind == facts.KindClass && g.inheritsFrom(f.Symbol(id), r.row.Calls) {
				classes = append(classes, f.Symbol(id))
			}
		}
	}
	g.hooks.tests[r.row] = classes
	return classes
}

// usingInstance lists the code that selects one of some members from an instance of a class.
func (g *Graph) usingInstance(class Symbol, members framework.Names) (users []Symbol) {
	fam := g.File(class.File).Family
	for member := range members.All() {
		for _, f := range g.LoadAll(g.Mentioning(fam, fam.Intern(member))) {
			for _, site := range f.SitesOf(fam.Intern(member)) {
				id, _ := f.Mentioned(&site)
				if e := &f.Exprs[id]; e.Op == facts.OpMember && slices.Contains(g.symbolsIn(f, e.X), class) {
					users = append(users, f.Visible(site.Owner))
				}
			}
		}
	}
	return users
}

// signalling lists the code that sends the signal of @receiver(signal) or signal.connect(f). A library's own is sent for its sender.
func (g *Graph) signalling(r hookPlace) (senders []Symbol) {
	signal, ok := receiverOf(r.Origin)
	if r.isMark {
		signal, ok = g.argument(r.tableCall, framework.Arg{At: 1, Keys: "signal"})
	}
	if !ok {
		return nil
	}
	signals := slices.DeleteFunc(g.itemsOf(signal), func(o resolve.Origin) bool { return o.Op() != facts.OpCall })
	if sender, ok := g.argument(r.tableCall, framework.Arg{Keys: "sender"}); ok && len(signals) == 0 {
		return g.symbolsIn(sender.File, sender.Expr)
	}
	for _, c := range g.hookCalls(r.File.Family, r.row.Calls) {
		on, _ := receiverOf(c.Origin)
		if slices.ContainsFunc(g.Origins(on.File, on.Expr), func(o resolve.Origin) bool { return slices.Contains(signals, o) }) {
			senders = append(senders, c.owner)
		}
	}
	return senders
}

func (g *Graph) callingCommand(class Symbol, row *framework.Hook) (callers []Symbol) {
	names := g.commandNames(class, row.Key)
	isNamed := func(line string) bool {
		name, _, _ := strings.Cut(line, " ")
		return isKnown(name) && slices.Contains(names, name)
	}
	for _, c := range g.hookCalls(g.File(class.File).Family, row.Calls) {
		if slices.ContainsFunc(g.texts(c, framework.Arg{At: 1}), isNamed) {
			callers = append(callers, c.owner)
		}
	}
	return callers
}

func (g *Graph) commandNames(class Symbol, key framework.Names) (names []string) {
	if key == "" {
		return []string{path.Base(BareName(g.Path(class)))}
	}
	f := g.File(class.File)
	for _, mark := range marksOn(f, class.Decl) {
		if key.Has(calledName(mark.Origin)) {
			names = append(names, g.texts(mark, framework.Arg{At: 1, Keys: "name"})...)
		}
	}
	names = append(names, g.textsOfFields(class, key)...)
	for i := range names {
		names[i], _, _ = strings.Cut(names[i], " ")
	}
	return names
}
