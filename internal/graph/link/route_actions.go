package link

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Action is a handler that a route names in data, so that nothing checks it before a request comes.
type Action struct {
	At          Symbol
	Line        int
	Class, Name string
	// Classes are those that Class may mean.
	Classes []*resolve.Type
	// Member is the expression that looks it up, if there is one.
	Member resolve.Origin
	// IsImplied marks one of the usual actions of a resource, which many resources do without.
	IsImplied bool
	*framework.Dispatch
}

// Actions lists them all, whether or not they are found.
func (g *Graph) Actions() []Action { return g.entryTable().actions }

// MayNameActions spares listing the routes for a file that cannot hold one with an Action.
func (g *Graph) MayNameActions(file int32) bool {
	if g.Summary(file) == nil {
		return framework.IsRouteList(g.Tree().Files[file].Path)
	}
	return slices.ContainsFunc(g.FamilyOf[file].Frameworks, func(fw *framework.Framework) bool {
		return fw.Dispatch != nil && (g.Summary(file).Has&facts.HasEntries != 0 || g.mentionsFacade(g.FamilyOf[file], fw, file))
	})
}

func (g *Graph) noteAction(fw *framework.Framework, action Action) {
	if action.Dispatch = fw.Dispatch; fw.Dispatch != nil && action.Class != "" && action.Name != "" {
		g.entries.actions = append(g.entries.actions, action)
	}
}

func (r *routing) addNamedAction(fw *framework.Framework, at Symbol, line int, class, name string) {
	r.noteAction(fw, Action{At: at, Line: line, Class: class, Name: name, Classes: r.classesNamed(class)})
}

// addActionsOf reads [PotController::class, 'show'], 'PotController@show' and PotController::class.
func (r *routing) addActionsOf(fw *framework.Framework, c tableCall, handler resolve.Origin) {
	if fw.Dispatch == nil || handler.Expr == 0 {
		return
	}
	if action, ok := r.groupedAction(fw, c, handler); ok {
		r.noteAction(fw, action)
	} else if action, ok := r.actionAt(handler); ok {
		action.At, action.Line = c.owner, c.line
		r.noteAction(fw, action)
	} else if v := r.Eval(handler.File, handler.Expr); v.Kind == resolve.KindType {
		r.noteAction(fw, Action{At: c.owner, Line: c.line, Class: v.Type.Name, Name: fw.Dispatch.Invoked, Classes: []*resolve.Type{v.Type}})
	}
	for _, text := range r.Texts(handler.File, handler.Expr) {
		if class, name, found := strings.Cut(text, fw.ActionSeparator); found && isKnown(text) {
			r.addNamedAction(fw, c.owner, c.line, class, name)
		}
	}
}

// groupedAction reads the bare name of a method, whose class the group around the route gives.
func (r *routing) groupedAction(fw *framework.Framework, c tableCall, handler resolve.Origin) (Action, bool) {
	if fw.Dispatch == nil || handler.Expr == 0 {
		return Action{}, false
	}
	name := r.Texts(handler.File, handler.Expr)[0]
	for block, depth := r.blockAround(c), 0; block != nil && lang.IsWord(name) && depth < maxWrappers; depth++ {
		group := located(r.mountedBlocks[block.madeAt])
		if given, ok := r.argument(group, framework.Arg{At: 1, Of: fw.Dispatch.Group}); ok {
			class := r.handlingOf(given).class
			if class == nil {
				break
			}
			return Action{At: c.owner, Line: c.line, Class: class.Name, Name: name, Classes: []*resolve.Type{class}}, true
		}
		block = r.blockAround(group)
	}
	return Action{}, false
}

// actionAt reads an expression that is a member of an instance of a named class.
func (g *Graph) actionAt(o resolve.Origin) (Action, bool) {
	member := &o.File.Exprs[o.Expr]
	if member.Op != facts.OpMember || o.File.Exprs[member.X].Op != facts.OpInstance {
		return Action{}, false
	}
	action := Action{Class: o.File.Name(o.File.Exprs[o.File.Exprs[member.X].X].Name), Name: o.File.Name(member.Name), Member: o}
	for _, v := range g.Eval(o.File, member.X).Parts() {
		if v.Type != nil {
			action.Class, action.Classes = v.Type.Name, append(action.Classes, v.Type)
		}
	}
	return action, true
}

func (g *Graph) addEntryAction(f *resolve.File, declared facts.Entry) {
	at := slices.IndexFunc(f.Family.Frameworks, func(fw *framework.Framework) bool { return fw.Dispatch != nil })
	if action, ok := g.actionAt(resolve.Origin{File: f, Expr: declared.Handler}); ok && at >= 0 {
		action.At, action.Line, action.IsImplied = f.Visible(declared.Owner), int(declared.Line), declared.Traits&facts.Implied != 0
		g.noteAction(f.Family.Frameworks[at], action)
	}
}
