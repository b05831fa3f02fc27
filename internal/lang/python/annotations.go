package python

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

func isTyping(origin string) bool {
	return strings.HasPrefix(origin, "typing.") || strings.HasPrefix(origin, "typing_extensions.")
}

// annotation records the names in a type and returns an instance of it, or 0 if it says nothing.
func (w *walker) annotation(n syntax.Node) facts.ExprID {
	switch n.Kind() {
	case "", "ellipsis":
		return 0
	case "type", "parenthesized_expression":
		if w.defersAnnotations || w.frame.kind == functionFrame {
			defer w.Excuse(facts.Unevaluated)()
		}
		return w.annotation(n.NamedChild(0))
	case "none":
		return w.Nothing()
	case "identifier", "attribute":
		class, origin := w.typeName(n)
		return w.instantiate(class, origin, nil)
	case "subscript":
		return w.generic(n)
	case "binary_operator":
		return w.Union(w.annotations(n)...)
	case "list":
		return w.parameterList(w.annotations(n))
	case "string":
		if text, ok := literal(n); ok {
			defer w.Excuse(facts.Probing)() // A library may look the name up among its own classes: Mapped["Order"].
			return (&quotedType{walker: w, rest: text, line: n.Line()}).union(0)
		}
	case "list_splat", "concatenated_string":
		w.annotations(n)
		return 0
	}
	w.expr(n)
	return 0
}

func (w *walker) annotations(n syntax.Node) []facts.ExprID {
	var types []facts.ExprID
	for child := range n.Named() {
		types = append(types, w.annotation(child))
	}
	return types
}

func (w *walker) typeName(n syntax.Node) (class facts.ExprID, origin string) {
	if n.Kind() == "identifier" {
		w.noteTypeVar(n.Text(), n.Line())
	}
	return w.mention(n, facts.UseType), w.origin(n)
}

func typeArguments(n syntax.Node) []syntax.Node { return slices.Collect(n.Fields("subscript")) }

func (w *walker) generic(n syntax.Node) facts.ExprID {
	class, origin := w.typeName(n.FirstChild())
	name := lastPart(origin)
	var args []facts.ExprID
	for i, arg := range typeArguments(n) {
		switch {
		case name == "Literal" || name == "Annotated" && i > 0:
			w.key(arg) // It is a value.
		case arg.Text() == "..." && i > 0:
			origin = repeated(origin)
		default:
			args = append(args, w.annotation(arg))
		}
	}
	return w.instantiate(class, origin, args)
}

// repeated renames tuple for tuple[T, ...], which is a sequence and not a record.
func repeated(origin string) string {
	if strings.EqualFold(lastPart(origin), "tuple") {
		return "typing.Sequence"
	}
	return origin
}

// parameterList stands for the [A, B] of Callable[[A, B], R] until its result is known.
func (w *walker) parameterList(types []facts.ExprID) facts.ExprID {
	w.callableParams = w.callableParams[:0]
	for _, t := range types {
		w.callableParams = append(w.callableParams, facts.Operand{Expr: t})
	}
	return 0
}

// instantiate applies a type to its arguments, and gives the special forms of typing their meaning.
func (w *walker) instantiate(class facts.ExprID, origin string, args []facts.ExprID) facts.ExprID {
	name := lastPart(origin)
	if isTyping(origin) || isStandard(origin) && name != origin || name == origin && isBuiltinForm(name) {
		if value, ok := w.specialForm(name, args); ok {
			return value
		}
	}
	if len(args) > 0 {
		class = w.Apply(class, args...)
	}
	return w.Of(facts.OpInstance, class)
}

// isBuiltinForm recognises the special forms that need no import, or that a star import of typing brings.
func isBuiltinForm(name string) bool {
	switch name {
	case "object", "type", "tuple", "Any", "Optional", "Union", "Callable":
		return true
	}
	return false
}

func (w *walker) specialForm(name string, args []facts.ExprID) (facts.ExprID, bool) {
	var first, last facts.ExprID
	if len(args) > 0 {
		first, last = args[0], args[len(args)-1]
	}
	switch name {
	case "Any", "object", "TypeAlias", "ModuleType", "SimpleNamespace", "Unpack", "Concatenate", "Hashable":
		return 0, true
	case "IO", "TextIO", "BinaryIO":
		return 0, true // Any object with the right methods is passed as a file.
	case "Optional", "Annotated", "ClassVar", "Final", "Required", "NotRequired", "ReadOnly", "InitVar":
		return first, true
	case "Union":
		return w.Union(args...), len(args) > 0
	case "type", "Type":
		return w.Of(facts.OpTypeOf, first), true
	case "Self":
		if class := w.frame.class; class != 0 {
			return w.self(class), true
		}
		return 0, true
	case "NoReturn", "Never":
		return w.Nothing(), true
	case "Literal", "LiteralString", "TypeGuard", "TypeIs":
		return w.Builtin("str"), true
	case "Callable":
		params := w.callableParams
		w.callableParams = nil
		return w.Union(w.Func(last, params...), 0), true
	case "tuple", "Tuple":
		return w.Tuple(args...), len(args) > 0
	case "List", "Dict", "Set", "Deque", "DefaultDict":
		return w.Builtin(strings.ToLower(name), args...), true
	case "Generator", "AsyncGenerator", "AsyncIterator", "AsyncIterable":
		return w.Builtin("Iterator", first), true
	case "Coroutine":
		return w.Builtin("Awaitable", last), true
	case "AbstractContextManager", "AsyncContextManager", "AbstractAsyncContextManager":
		return w.Builtin("ContextManager", first), true
	}
	return 0, false
}

// isTypeExpression recognises the right side of an alias that has no annotation to say so.
func (w *walker) isTypeExpression(n syntax.Node) bool {
	switch n.Kind() {
	case "subscript":
		origin := w.origin(n)
		return isTyping(origin) || strings.HasPrefix(origin, "collections.abc.") ||
			origin == "list" || origin == "dict" || origin == "tuple" || origin == "set" || origin == "type"
	case "binary_operator":
		right := n.Field("right")
		return n.Field("operator").Kind() == "|" && right.Kind() != "call" &&
			(right.Kind() == "none" || isClassName(lastName(right)) || w.isTypeExpression(right))
	}
	return false
}

func (w *walker) typeAlias(whole, name, params, value syntax.Node) {
	id := w.declareAlias(whole, name)
	w.Enter(id)
	w.typeParameters(params)
	w.Decl(id).Value = w.annotation(value)
	w.Leave()
	w.frame.add(name.Text())
}

func (w *walker) declareAlias(whole, name syntax.Node) facts.DeclID {
	return w.Declare(build.Decl{
		Name: name.Text(), Kind: facts.KindType, Flags: facts.Transparent | w.visibility(name.Text()),
		Whole: build.At(whole), NameAt: build.At(name),
	})
}
