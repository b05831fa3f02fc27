package python

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// maxElements is how many elements of a literal keep their values. Any others are unknown.
const maxElements = 16

// The types of literals. They are not named dict, list and str, so that no subclass of those is taken to receive their calls.
const (
	plainDict = "PlainDict"
	plainList = "PlainList"
	plainStr  = "PlainStr"
)

// expr records the mentions in an expression and returns its value.
func (w *walker) expr(n syntax.Node) facts.ExprID {
	switch n.Kind() {
	case "":
	case "identifier", "attribute":
		return w.mention(n, facts.UseValue)
	case "call":
		return w.call(n)
	case "string":
		return w.str(n, true)
	case "concatenated_string":
		parts := w.values(n)
		w.joinedPath(n)
		return w.Given(w.Builtin(plainStr), w.Join(parts...))
	case "integer", "float":
		return w.Builtin("int")
	case "true", "false":
		return w.Given(w.Builtin("bool"), w.Text(n.Text()))
	case "comparison_operator", "not_operator":
		w.children(n)
		return w.Builtin("bool")
	case "none":
		return w.Nothing()
	case "assignment":
		return w.assignment(n)
	case "augmented_assignment":
		w.augmentedAssignment(n)
	case "named_expression":
		value := w.expr(n.Field("value"))
		w.bindOutsideComprehension(n.Field("name"), value)
		return value
	case "subscript":
		return w.subscript(n)
	case "parenthesized_expression", "boolean_operator":
		return w.Union(w.values(n)...)
	case "await":
		return w.Of(facts.OpUnwrap, w.expr(n.NamedChild(0)))
	case "conditional_expression":
		defer w.probeIf(testsAbility(n.NamedChild(1)))()
		first := w.expr(n.NamedChild(0))
		w.expr(n.NamedChild(1))
		return w.Union(first, w.expr(n.NamedChild(2)))
	case "binary_operator":
		return w.binary(n)
	case "tuple", "expression_list":
		values := w.values(n)
		if len(values) <= maxElements && !n.Has("list_splat") {
			return w.Tuple(values...)
		}
		return w.Given(w.Builtin("tuple", 0), w.Items(values...))
	case "list", "set":
		values := w.values(n)
		return w.Given(w.Builtin(plainList, w.anyOf(values)), w.Items(values...))
	case "dictionary":
		return w.dictionary(n)
	case "list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression":
		return w.comprehension(n)
	case "lambda":
		return w.lambda(n, 0)
	case "yield":
		value := w.expr(n.NamedChild(0))
		if n.Has("from") {
			value = w.Of(facts.OpIter, value)
		}
		w.frame.yields = append(w.frame.yields, value)
	case "keyword_argument":
		return w.expr(n.Field("value"))
	case "block":
		w.block(n)
	default:
		w.children(n)
	}
	return 0
}

func (w *walker) children(n syntax.Node) {
	for child := range n.Named() {
		w.expr(child)
	}
}

func (w *walker) values(n syntax.Node) []facts.ExprID {
	var values []facts.ExprID
	for child := range n.Named() {
		values = append(values, w.expr(child))
	}
	return values
}

// anyOf is an element of a mutable container that starts with these values.
func (w *walker) anyOf(values []facts.ExprID) facts.ExprID {
	return w.Union(append(slices.Clip(values[:min(len(values), maxElements)]), 0)...)
}

// name looks an identifier up. A class's members are in scope in its own body, but not in its methods.
func (w *walker) name(name string) facts.ExprID {
	for i := len(w.narrowed) - 1; i >= 0; i-- {
		if w.narrowed[i].name == name {
			return w.narrowed[i].value
		}
	}
	switch f := w.frame; {
	case f.kind == classFrame && f.members[name] && (f.nested == 0 || !w.IsLocal(name)):
		return w.Member(w.Ref(f.decl), name)
	case f.nested == 0 && f.isGlobal(name):
		return w.Global(name, facts.WantAny)
	}
	return w.Name(name)
}

// path is the value of a dotted name whose mentions are already recorded.
func (w *walker) path(n syntax.Node) facts.ExprID {
	switch n.Kind() {
	case "identifier":
		return w.name(n.Text())
	case "attribute":
		return w.Member(w.path(n.FirstChild()), n.Field("attribute").Text())
	}
	return 0
}

// mention records a use of a name or an attribute, and reads any other expression as usual.
func (w *walker) mention(n syntax.Node, use facts.Use) facts.ExprID {
	if kind := n.Kind(); kind != "identifier" && kind != "attribute" {
		return w.expr(n)
	}
	value, line := w.callee(n)
	return w.Use(value, line, use)
}

// callee reads an expression but leaves the site of its last name, on the returned line, to the caller.
func (w *walker) callee(n syntax.Node) (value facts.ExprID, line int) {
	switch n.Kind() {
	case "identifier":
		if len(w.narrowed) > 0 && w.IsLocal(n.Text()) {
			w.Dismiss(build.At(n)) // A narrowed local is replaced by its value, and gets no site.
		}
		return w.name(n.Text()), n.Line()
	case "attribute":
		attribute, use := n.Field("attribute"), facts.UseQualifier
		if runsItsOwner(attribute.Text()) {
			use = facts.UseValue
		}
		object := w.mention(n.FirstChild(), use)
		if attribute.Text() == "__class__" {
			w.Dismiss(build.At(attribute))
			return w.Of(facts.OpTypeOf, object), attribute.Line()
		}
		return w.Member(object, attribute.Text()), attribute.Line()
	}
	return w.expr(n), n.EndLine()
}

// runsItsOwner recognises the attributes through which a wrapped function or a class is run or handed on.
func runsItsOwner(attribute string) bool {
	switch attribute {
	case "delay", "apply_async", "as_view", "__wrapped__", "__func__":
		return true
	}
	return false
}

func (w *walker) subscript(n syntax.Node) facts.ExprID {
	container, sliced := n.FirstChild(), false
	value := w.mention(container, facts.UseValue)
	for key := range n.Fields("subscript") {
		sliced = key.Kind() == "slice"
		w.key(key)
	}
	switch key := n.Field("subscript"); {
	case sliced:
		return value
	case isNamespace(container):
		return w.namespaceLookup(container, key)
	case container.Text() == "sys.modules" && key.Text() == "__name__":
		return w.Module(ownModule)
	case isClassName(lastName(container)) && container.Kind() != "call":
		return w.Union(value, 0) // A generic class with arguments, or a member of an enum.
	}
	return w.Of(facts.OpIndex, value)
}

// key reads a key of a dictionary, which names no attribute even if it is a word.
func (w *walker) key(n syntax.Node) facts.ExprID {
	if n.Kind() == "string" {
		return w.str(n, false)
	}
	return w.expr(n)
}

func (w *walker) binary(n syntax.Node) facts.ExprID {
	var value facts.ExprID
	left, right := w.expr(n.Field("left")), w.expr(n.Field("right"))
	if n.Field("left").Kind() == "string" {
		value = w.Builtin(plainStr)
	}
	switch n.Field("operator").Kind() {
	case "+":
		return w.Given(value, w.Join(left, right))
	case "/":
		if n.Field("right").Kind() == "string" {
			return w.Given(value, w.Join(left, w.Text("/"), right)) // folder / "page.html"
		}
	case "%":
		return w.Given(value, w.Format(left, w.Spread(right)...))
	}
	return value
}

func (w *walker) dictionary(n syntax.Node) facts.ExprID {
	var values []facts.ExprID
	var entries []facts.Operand
	for item := range n.Named() {
		var entry facts.Operand
		if item.Kind() == "pair" {
			entry.Name, item = w.Key(w.key(item.Field("key"))), item.Field("value")
		}
		entry.Expr = w.expr(item)
		values, entries = append(values, entry.Expr), append(entries, entry)
	}
	return w.Given(w.Builtin(plainDict, 0, w.anyOf(values)), w.Pairs(entries...))
}

func (w *walker) comprehension(n syntax.Node) facts.ExprID {
	// The first iterable is evaluated outside the comprehension's scope.
	first := n.ChildOfKind("for_in_clause")
	iterable, body := w.expr(first.Field("right")), n.Field("body")
	narrowed := len(w.narrowed)
	w.Push()
	w.frame.nested++
	for clause := range n.Named() {
		switch {
		case clause == body:
		case clause.Kind() != "for_in_clause":
			w.expr(clause)
		case clause == first:
			w.bind(clause.Field("left"), w.Of(facts.OpIter, iterable))
		default:
			w.bind(clause.Field("left"), w.Of(facts.OpIter, w.expr(clause.Field("right"))))
		}
	}
	var value facts.ExprID
	switch n.Kind() {
	case "dictionary_comprehension":
		value = w.Builtin(plainDict, w.Union(w.expr(body.Field("key")), 0), w.Union(w.expr(body.Field("value")), 0))
	case "generator_expression":
		value = w.Builtin("Iterator", w.expr(body))
	default:
		value = w.Builtin(plainList, w.Union(w.expr(body), 0))
	}
	w.frame.nested--
	w.Leave()
	w.narrowed = w.narrowed[:narrowed]
	if f := w.frame; f.nested == 0 {
		for _, name := range f.escaping {
			w.bind(name, 0)
		}
		f.escaping = nil
	}
	return value
}

// bindOutsideComprehension reads the target of :=, which outlives any comprehension around it.
func (w *walker) bindOutsideComprehension(name syntax.Node, value facts.ExprID) {
	if w.bind(name, value); w.frame.nested > 0 {
		w.frame.escaping = append(w.frame.escaping, name)
	}
}
