package csharp

import (
	"iter"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// attributesOf yields a declaration's attributes by their short names.
func attributesOf(n syntax.Node) iter.Seq2[string, syntax.Node] {
	return func(yield func(string, syntax.Node) bool) {
		for list := n.FirstChild(); list.Kind() == "attribute_list" || list.IsExtra(); list = list.Next() {
			for attribute := range list.Named() {
				name := dotted(attribute.Field("name"))
				if name != "" && !yield(strings.TrimSuffix(name[strings.LastIndexByte(name, '.')+1:], "Attribute"), attribute) {
					return
				}
			}
		}
	}
}

// attributes reads those of a declaration, and makes them the marks of id unless it is 0.
func (x *extractor) attributes(id facts.DeclID, n syntax.Node) {
	var marks []facts.Operand
	for name, attribute := range attributesOf(n) {
		marks = append(marks, facts.Operand{Name: x.Intern(name)})
		x.attribute(attribute)
	}
	if id != 0 {
		x.Decl(id).Marks = x.List(marks...)
	}
}

func (x *extractor) attributeList(list syntax.Node) {
	for attribute := range list.Named() {
		x.attribute(attribute)
	}
}

func (x *extractor) attribute(n syntax.Node) {
	name, suffix := n.Field("name"), "Attribute"
	if strings.HasSuffix(name.Text(), suffix) {
		suffix = ""
	}
	typ, line := x.unusedTypeName(name, suffix)
	var args []facts.Operand
	for argument := range n.ChildOfKind("attribute_argument_list").Named() {
		item := operand(argument)
		if item.Kind() == "assignment_expression" {
			argument, item = item, item.Field("right")
		}
		// Attributes name members in strings: [MemberData("Cases")], [DebuggerDisplay("{Text}")].
		for _, word := range lang.Words(stringOf(item)) {
			if lang.IsWord(stringOf(item)) || strings.Contains(stringOf(item), "{"+word) {
				x.Use(x.Member(0, word), item.Line(), facts.UseText)
			}
		}
		if value := x.value(item); argument.Has("=") {
			x.Use(x.Member(x.Of(facts.OpInstance, typ), identifier(argument.NamedChild(0))), item.Line(), facts.UseWrite)
		} else {
			args = append(args, facts.Operand{Expr: value})
		}
	}
	x.Call(typ, line, args...)
}

// stringOf returns the text of a string literal, with the holes of an interpolated one left in.
func stringOf(n syntax.Node) string {
	switch n.Kind() {
	case "string_literal", "verbatim_string_literal", "interpolated_string_expression":
		return strings.Trim(strings.TrimLeft(n.Text(), "$@"), `"`)
	}
	return ""
}

func firstString(arguments syntax.Node) string { return stringOf(operand(arguments.NamedChild(0))) }

var testAttributes = lang.WordSet(`Test TestCase TestCaseSource TestMethod DataTestMethod SetUp TearDown OneTimeSetUp OneTimeTearDown
	TestInitialize TestCleanup ClassInitialize ClassCleanup AssemblyInitialize AssemblyCleanup Benchmark`)

func isTestMethod(n syntax.Node) bool {
	for name := range attributesOf(n) {
		if testAttributes()[name] || strings.HasSuffix(name, "Fact") || strings.HasSuffix(name, "Theory") {
			return true
		}
	}
	return false
}

func declaresTests(body syntax.Node) bool {
	for member := range body.Named() {
		if isTestMethod(member) {
			return true
		}
	}
	return false
}

func classRoute(class syntax.Node, name string) string {
	for attribute, n := range attributesOf(class) {
		if attribute == "Route" || attribute == "RoutePrefix" {
			return strings.ReplaceAll(firstString(n.ChildOfKind("attribute_argument_list")), "[controller]", strings.TrimSuffix(name, "Controller"))
		}
	}
	return ""
}

var httpMethods = lang.WordSet("Get Post Put Patch Delete Head Options")

func joinRoute(prefix, path string) string {
	return "/" + strings.Trim(strings.Trim(prefix, "/")+"/"+strings.Trim(path, "/~"), "/")
}

// entryPoints records Main, and the routes of a controller's action, which must be current.
func (x *extractor) entryPoints(id facts.DeclID, n syntax.Node) {
	name := n.Field("name").Text()
	if name == "Main" && x.Decl(id).Flags.Has(facts.Static) {
		x.Entry(facts.EntryMain, "", "main", 0, n.Line())
	}
	isVerb := func(attribute string) bool {
		method, ok := strings.CutPrefix(attribute, "Http")
		return ok && httpMethods()[method]
	}
	shared, hasVerb := "", false
	for attribute, node := range attributesOf(n) {
		if hasVerb = hasVerb || isVerb(attribute); attribute == "Route" {
			shared = firstString(node.ChildOfKind("attribute_argument_list"))
		}
	}
	for attribute, node := range attributesOf(n) {
		method, path := strings.TrimPrefix(attribute, "Http"), firstString(node.ChildOfKind("attribute_argument_list"))
		switch {
		case attribute == "Route" && !hasVerb:
			method = ""
		case !isVerb(attribute):
			continue
		case path == "":
			path = shared
		}
		prefix := x.class.route
		if strings.HasPrefix(path, "/") || strings.HasPrefix(path, "~") {
			prefix = ""
		}
		x.Entry(facts.EntryRoute, strings.ToUpper(method), strings.ReplaceAll(joinRoute(prefix, path), "[action]", name), 0, node.Line())
	}
}

type route struct{ method, path string }

// minimalRoute reads app.MapGet("/path", handler).
func (x *extractor) minimalRoute(name string, receiver, args syntax.Node) (route, bool) {
	method, isMap := strings.CutPrefix(name, "Map")
	if !isMap || !httpMethods()[method] || args.NamedCount() != 2 {
		return route{}, false
	}
	return route{strings.ToUpper(method), joinRoute(x.groupPrefix(receiver), firstString(args))}, true
}

func (x *extractor) groupPrefix(n syntax.Node) string {
	if n.Kind() != "invocation_expression" {
		return x.groups[n.Text()]
	}
	function := n.Field("function")
	outer := x.groupPrefix(function.Field("expression"))
	if function.Field("name").Text() == "MapGroup" {
		return joinRoute(outer, firstString(n.Field("arguments")))
	}
	return outer
}

func (x *extractor) noteGroup(name string, value syntax.Node) {
	if value.Kind() == "invocation_expression" && strings.Contains(value.Text(), "MapGroup") {
		x.groups[name] = x.groupPrefix(value)
	}
}

// routeArguments makes a handler that is written in place a symbol named after its route.
func (x *extractor) routeArguments(r route, args syntax.Node) {
	x.value(operand(args.NamedChild(0)))
	handler := operand(args.NamedChild(1))
	if handler.Kind() != "lambda_expression" {
		x.Entry(facts.EntryRoute, r.method, r.path, x.value(handler), handler.Line())
		return
	}
	id := x.DeclareIn(x.Current(), build.Decl{Name: r.method + " " + r.path, Kind: facts.KindFunction, Flags: facts.Escapes | facts.Local, Whole: build.At(handler)})
	x.Entry(facts.EntryRoute, r.method, r.path, x.Ref(id), handler.Line())
	x.Enter(id)
	x.value(handler)
	x.Leave()
}

// noteCall records reflection, test requests and subprocesses.
func (x *extractor) noteCall(name string, receiver, args syntax.Node) {
	switch name {
	case "GetMethod", "GetProperty", "GetField", "GetMember", "InvokeMember", "GetRuntimeMethod", "GetDeclaredMethod", "GetMethods":
		x.reflection(name, receiver, operand(args.NamedChild(0)))
	case "ProcessStartInfo", "Process":
		x.File.Flags |= facts.Spawns
	case "Start":
		if receiver.Text() == "Process" {
			x.File.Flags |= facts.Spawns
		}
	}
	for _, suffix := range []string{"FromJsonAsync", "AsJsonAsync", "StringAsync", "Async"} {
		if method, ok := strings.CutSuffix(name, suffix); ok && httpMethods()[method] && firstString(args) != "" {
			x.Request(strings.ToUpper(method), joinRoute("", firstString(args)), args.Line())
		}
	}
}

func (x *extractor) reflection(call string, receiver, name syntax.Node) {
	text := stringOf(name)
	if lang.IsWord(text) {
		x.Use(x.Member(0, text), name.Line(), facts.UseText)
		return
	}
	var searched facts.ExprID
	switch written := receiver.Text(); {
	case written == "GetType()" || written == "this.GetType()":
		searched = x.Of(facts.OpSelf, x.Ref(x.class.id))
	case receiver.Kind() == "typeof_expression":
		searched = x.instance(receiver.Field("type"), facts.UseType)
	}
	if name.Kind() == "binary_expression" {
		text = stringOf(name.Field("left"))
	}
	prefix, _, _ := strings.Cut(text, "{")
	// Data is what the other calls read, and a scan of all methods looks for attributes, which are a blind spot anyway.
	findsMethod := call == "InvokeMember" || strings.HasSuffix(call, "Method")
	if strings.HasPrefix(name.Text(), "nameof") || !findsMethod && searched == 0 {
		return
	}
	if x.Dynamic(call, searched, prefix, "", receiver.EndLine()); !findsMethod {
		x.File.Dynamics[len(x.File.Dynamics)-1].Flags = facts.IfTyped
	}
}
