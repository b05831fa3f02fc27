package link

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
)

// callsNamingFilter finds the calls in a class's body that name one of its methods: before_action :load_pot.
func (g *Graph) callsNamingFilter(s Symbol, row *framework.Hook) (found []tableCall) {
	if !g.Decl(s).Kind.IsFunction() {
		return nil
	}
	fam, name := g.File(s.File).Family, g.Name(s)
	for _, c := range g.hookCalls(fam, row.GivenTo) {
		isNamed := func(arg facts.Operand) bool { return !hasKeyword(arg) && g.Texts(c.File, arg.Expr)[0] == name }
		if g.Decl(c.owner).Kind.IsType() && slices.ContainsFunc(c.Operands(), isNamed) && g.classesWith(c.owner, s) != nil {
			found = append(found, c)
		}
	}
	return found
}

// classesWith lists a class and its heirs, as far as they have a method.
func (g *Graph) classesWith(class, method Symbol) (found []Symbol) {
	for _, t := range g.LineOfDescent(g.TypeAt(class)) {
		isHeir, hasMethod := false, false
		for _, above := range g.Ancestry(t) {
			isHeir, hasMethod = isHeir || above == g.TypeAt(class), hasMethod || above == g.OwnerType(method)
		}
		if isHeir && hasMethod {
			found = append(found, t.Symbol)
		}
	}
	return found
}

// filteredActions lists the handlers for which a filter runs.
func (g *Graph) filteredActions(filter Symbol, r hookPlace) (actions []Symbol) {
	for _, class := range g.classesWith(r.owner, filter) {
		for _, action := range g.methodsOf(g.TypeAt(class)) {
			if g.EntriesOf(action) != nil && g.applies(r.tableCall, r.row.Only, r.row.Except, g.Name(action)) {
				actions = append(actions, action)
			}
		}
	}
	return actions
}
