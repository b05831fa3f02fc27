package ruby

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// resources reads `resources :pots, :seeds`. Rails tries the routes of the block first, then the concerns, then the standard actions.
func (w *walker) resources(m *message, outer routeScope) {
	names := namesIn(m.arguments)
	if names == nil {
		w.routesIn(m.block, outer)
	}
	for i, name := range names {
		scope := outer.ofResource(m, name)
		if i == 0 {
			w.routesIn(m.block, scope)
		} else {
			w.routesAgain(m.block, scope)
		}
		w.useConcerns(m.option("concerns"), scope)
		w.standardActions(m, scope)
	}
}

// ofResource returns the scope for the routes inside a resource.
func (s routeScope) ofResource(m *message, name string) routeScope {
	segment, named, param := m.pathOr(name), m.nameOr(name), m.textOr("param", "id")
	s.module, s.isOnResource = path.Join(s.module, m.text("module")), false
	s.collection = s.under(segment, named)
	s.blank = routePlace{path.Join(s.collection.path, s.pathName("new")), helperName("new", s.collection.name)}
	if m.name == "resource" {
		s.member, s.routePlace, s.controller = s.collection, s.collection, m.textOr("controller", framework.RailsPlural(name))
		s.isOnResource = true // A route inside it stands on its one member.
		return s
	}
	one, members := framework.RailsSingular(named), s.routePlace
	if s.isShallow {
		members = s.unnested
	}
	if s.blank.name = helperName("new", s.name, one); one == named {
		s.collection.name += "_index"
	}
	s.member, s.routePlace = members.under(segment+"/:"+param, one), members.under(segment+"/:"+one+"_"+param, one)
	s.controller = m.textOr("controller", name)
	return s
}

func (w *walker) standardActions(m *message, scope routeScope) {
	for _, action := range framework.RailsActions {
		if !m.keeps(action.Member) || m.name == "resource" && action.Member == "index" {
			continue
		}
		at := scope.on(action.On).routePlace
		if action.IsBelow {
			at = routePlace{path.Join(at.path, scope.pathName(action.Member)), helperName(action.Member, at.name)}
		}
		w.addRoute(m, scope, action.Method, at, w.action(scope, action.Member, m.line))
	}
}

// pathName returns the segment that stands for an action, which path_names: { new: "make" } may change.
func (s routeScope) pathName(action string) string {
	for _, given := range slices.Backward(s.pathNames) {
		if name := (&message{arguments: given}).text(action); name != "" {
			return name
		}
	}
	return action
}

// keeps reports whether only: and except: leave an action in. A list that is computed may hold any.
func (m *message) keeps(action string) bool {
	only := m.option("only")
	_, isName := literalName(only)
	isSpelt := isName || strings.HasSuffix(only.Kind(), "array")
	return (!isSpelt || slices.Contains(namesIn(only), action)) && !slices.Contains(namesIn(m.option("except")), action)
}

// namesIn reads a symbol or a string, or a list of them.
func namesIn(n syntax.Node) (names []string) {
	if name, ok := literalName(n); ok {
		return []string{name}
	}
	for item := range n.Named() {
		if name, ok := literalName(item); ok {
			names = append(names, name)
		} else if strings.HasSuffix(item.Kind(), "array") {
			names = append(names, namesIn(item)...)
		}
	}
	return names
}

// useConcerns declares, in a scope, the routes that `concern :name do ... end` has put aside.
func (w *walker) useConcerns(names syntax.Node, scope routeScope) {
	for _, name := range namesIn(names) {
		w.routesAgain(w.concerns[name], scope)
	}
}

// maxRereadBytes bounds the blocks that are read more than once, since concerns that use each other multiply.
const maxRereadBytes = 1 << 18

func (w *walker) routesAgain(block syntax.Node, scope routeScope) {
	if scope.isPutAside {
		return
	}
	// Even the smallest block counts for something, which bounds the depth of a concern that uses itself.
	if w.rereadBytes += max(len(block.Text()), 256); w.rereadBytes <= maxRereadBytes {
		w.routesIn(block, scope)
	}
}
