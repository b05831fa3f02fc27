package ruby

import (
	"cmp"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/framework/urlpath"
	"github.com/zeroproof/zeroproof/internal/lang/build"
)

// isVerb leaves out head and options, which are common names of other methods.
func isVerb(name string) bool {
	return framework.Verb(name) != "" && name == strings.ToLower(name) && name != "head" && name != "options"
}

// route reads Rails and Sinatra routes and Rake tasks. It reports whether it has read the whole call.
func (w *walker) route(m *message) bool {
	first, _ := literalName(m.argument(0))
	switch {
	case m.name == "draw" && m.block.Exists() && strings.HasSuffix(m.receiver.Text(), "routes"):
		w.routesIn(m.block, routeScope{})
	case m.receiver.Exists() || w.frame.isMethod:
		return false
	case w.routes != nil:
		return w.railsRoute(m, first)
	case m.block.Exists() && !w.frame.inGroup && framework.SinatraRoutes.Has(m.name) && strings.HasPrefix(sinatraPath(m), "/"):
		method, path := framework.Verb(m.name), sinatraPath(m)
		w.inlineHandler(m, method+" "+path, facts.Entry{Kind: facts.EntryRoute, Method: method, Name: path})
	case m.name == "task" && m.block.Exists() && w.frame.holder == 0:
		if first == "" {
			first, _ = literalName(m.argument(0).Field("key"))
		}
		first = cmp.Or(first, "(computed)")
		w.inlineHandler(m, "task "+first, facts.Entry{Kind: facts.EntryTask, Name: first})
	default:
		return false
	}
	return true
}

// sinatraPath puts the path of a route under those of the namespaces around it.
func sinatraPath(m *message) string {
	path, isSpelt := literalName(m.argument(0))
	if !isSpelt && m.argument(0).Exists() {
		return ""
	}
	for around := m.node.Parent(); around.Exists(); around = around.Parent() {
		prefix, _ := literalName(around.Field("arguments").NamedChild(0))
		if around.Field("method").Text() == framework.SinatraScope && strings.HasPrefix(prefix, "/") {
			path = urlpath.Join(prefix, path)
		}
	}
	return path
}

func (w *walker) inlineHandler(m *message, name string, entry facts.Entry) {
	w.arguments(m, 0, 0)
	id := w.DeclareIn(w.frame.holder, build.Decl{
		Name: name, Kind: facts.KindFunction, Whole: build.At(m.node), NameAt: build.At(m.argument(0)),
	})
	w.Entry(entry.Kind, entry.Method, entry.Name, w.Ref(id), m.line)
	w.methodBody(id, w.frame.locals, m.block.Field("parameters"), m.block.Field("body"))
}

// controllerRequest records the action that `get :show` runs in the test of a controller.
func (w *walker) controllerRequest(m *message) {
	action, _ := literalName(m.argument(0))
	if m.receiver.Exists() || !isMethodName(action) {
		return
	}
	controller := w.testedController
	if class, ok := strings.CutSuffix(w.File.Name(w.Decl(w.frame.holder).Name), "ControllerTest"); ok {
		controller = w.constantPath(class + "Controller")
	}
	if controller != 0 {
		w.Call(w.Member(w.Of(facts.OpInstance, controller), action), m.line, anyArguments)
	}
}
