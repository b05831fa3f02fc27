package php

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// argument reads one argument of a call. The framework tables find the routes; this gives their groups and handlers a shape to match.
func (x *extractor) argument(n syntax.Node) facts.ExprID {
	isClosure := n.Kind() == "anonymous_function" || n.Kind() == "arrow_function"
	if !isClosure && n.Kind() != "class_constant_access_expression" && !isText(n) {
		return x.value(n)
	}
	call := n.Parent().Parent().Parent()
	switch name := call.Field("name").Text(); {
	case name == "group" && isClosure:
		return x.Block(x.value(n), build.At(n))
	case !isRouteHandler(call, n):
		return x.value(n)
	case isClosure:
		return x.inlineHandler(call, n)
	case !isText(n):
		return x.Of(facts.OpInstance, x.value(n))
	}
	action, _ := stringOf(n)
	if class, ok := groupController(call); ok && !strings.Contains(action, "@") {
		return x.Use(x.MemberAs(x.Of(facts.OpInstance, x.classNamed(class)), action, facts.WantFunction), n.Line(), facts.UseValue)
	}
	return x.value(n)
}

// isRouteHandler reports whether n is the last argument of Route::get or its kin.
func isRouteHandler(call, n syntax.Node) bool {
	name, args := call.Field("name").Text(), call.Field("arguments")
	isRoute := framework.Verb(name) != "" || name == "any" || name == "match"
	return isRoute && args.NamedCount() >= 2 && n == lastChild(lastChild(args)) &&
		strings.HasPrefix(strings.TrimPrefix(call.Text(), `\`), "Route::")
}

// inlineHandler declares a closure under the method and the path that its file gives it.
func (x *extractor) inlineHandler(call, closure syntax.Node) facts.ExprID {
	args := call.Field("arguments")
	path, _ := stringOf(argumentAt(args, args.NamedCount()-2))
	for _, option := range groupOptions(call, "prefix") {
		prefix, _ := stringOf(option)
		path = strings.Trim(prefix, "/") + "/" + strings.Trim(path, "/")
	}
	label := strings.TrimSpace(framework.Verb(call.Field("name").Text()) + " /" + strings.Trim(path, "/"))
	handler := build.Decl{Name: label, Kind: facts.KindFunction, Flags: facts.Escapes | facts.Local, Whole: build.At(closure)}
	id := x.DeclareIn(x.Current(), handler)
	x.Enter(id)
	x.value(closure)
	x.Leave()
	return x.Ref(id)
}

// groupController finds the class of Route::controller(C::class)->group(...), whose routes name only a method.
func groupController(call syntax.Node) (string, bool) {
	if options := groupOptions(call, "controller"); options != nil {
		return strings.CutSuffix(options[0].Text(), "::class")
	}
	return "", false
}

// groupOptions lists, innermost first, what a route and the groups around it give for an option: ->prefix('a') or ['prefix' => 'a'].
func groupOptions(route syntax.Node, option string) (values []syntax.Node) {
	for around := route; around.Exists(); around = around.Parent() {
		if around != route && around.Field("name").Text() != "group" {
			continue
		}
		for call := around; call.Exists(); call = call.Field("object") {
			first := argumentAt(call.Field("arguments"), 0)
			if call.Field("name").Text() == option {
				values = append(values, first)
			}
			for item := range first.Named() {
				if key, _ := stringOf(item.NamedChild(0)); key == option && item.Kind() == "array_element_initializer" {
					values = append(values, item.NamedChild(1))
				}
			}
		}
	}
	return values
}
