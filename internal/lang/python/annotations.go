package python

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

func isTyping(origin string) bool {
	return strings.HasPrefix(origin, "typing.") || strings.HasPrefix(origin, "typing_extensions.")
}

// annotation records the names in a type and returns an instance of it, or 0 if it says nothing.
func (w *walker) annotation(n syntax.Node) facts.ExprID {
	switch n.Kind() {
	case "":
		return 0
	case "type", "parenthesized_expression":
		return w.annotation(n.NamedChild(0))
	case "none":
		return w.Nothing()
	case "ellipsis":
		return 0
	case "identifier", "attribute", "member_type":
		class, origin := w.typeName(n)
		return w.instantiate(class, origin, nil)
	case "generic_type", "subscript":
		return w.generic(n)
	case "union_type", "binary_operator":
		return w.Union(w.annotations(n)...)
	case "list":
		return w.parameterList(w.annotations(n))
	case "string":
		if text, ok := literal(n); ok {
			return (&quotedType{walker: w, rest: text, line: n.Line()}).union(0)
		}
	case "splat_type", "constrained_type", "concatenated_string":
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
	switch n.Kind() {
	case "member_type":
		owner := w.annotation(n.NamedChild(0))
		name := n.NamedChild(1)
		return w.Use(w.Member(w.Of(facts.OpTypeOf, owner), name.Text()), name.Line(), facts.UseType), name.Text()
	case "identifier":
		w.noteTypeVar(n.Text(), n.Line())
	}
	return w.mention(n, facts.UseType), w.origin(n)
}

// noteTypeVar records the mention of a TypeVar, which a type parameter of the same name would hide.
func (w *walker) noteTypeVar(name string, line int) {
	if _, ok := w.typeVars[name]; ok && w.IsLocal(name) {
		w.Use(w.Global(name, facts.WantAny), line, facts.UseType)
	}
}

func typeArguments(n syntax.Node) []syntax.Node {
	if n.Kind() == "generic_type" {
		return slices.Collect(n.ChildOfKind("type_parameter").Named())
	}
	return slices.Collect(n.Fields("subscript"))
}

func (w *walker) generic(n syntax.Node) facts.ExprID {
	class, origin := w.typeName(n.FirstChild())
	name := lastPart(origin)
	var args []facts.ExprID
	for i, arg := range typeArguments(n) {
		switch {
		case name == "Literal" || name == "Annotated" && i > 0:
			w.literalType(arg)
		case arg.Text() == "..." && i > 0:
			origin = repeated(origin)
		default:
			args = append(args, w.annotation(arg))
		}
	}
	return w.instantiate(class, origin, args)
}

// literalType reads a value that stands inside a type.
func (w *walker) literalType(n syntax.Node) {
	if n.Kind() == "type" {
		n = n.NamedChild(0)
	}
	w.key(n)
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

// quotedType reads a type that is written as a string.
type quotedType struct {
	*walker
	rest string
	line int
}

// maxTypeDepth bounds the brackets of a quoted type.
const maxTypeDepth = 64

func (q *quotedType) take(token string) bool {
	var found bool
	q.rest, found = strings.CutPrefix(strings.TrimSpace(q.rest), token)
	return found
}

func (q *quotedType) union(depth int) facts.ExprID {
	options := []facts.ExprID{q.single(depth)}
	for q.take("|") {
		options = append(options, q.single(depth))
	}
	return q.Union(options...)
}

func (q *quotedType) single(depth int) facts.ExprID {
	if depth > maxTypeDepth {
		return 0
	}
	if q.take("[") {
		return q.parameterList(q.list(depth))
	}
	q.rest = strings.TrimLeft(q.rest, `'"`)
	end := 0
	for end < len(q.rest) && (lang.IsWordByte(q.rest[end]) || q.rest[end] == '.') {
		end++
	}
	dotted := q.rest[:end]
	q.rest = strings.TrimLeft(q.rest[end:], `'"`)
	if dotted == "None" {
		return q.Nothing()
	}
	if !isDottedName(dotted) {
		return 0
	}
	parts := strings.Split(dotted, ".")
	q.noteTypeVar(dotted, q.line)
	class, origin := q.name(parts[0]), dotted
	for _, part := range parts[1:] {
		class = q.Member(q.Use(class, q.line, facts.UseQualifier), part)
	}
	if imported, ok := q.origins[parts[0]]; ok {
		origin = imported + dotted[len(parts[0]):]
	}
	var args []facts.ExprID
	if q.take("[") {
		before := q.rest
		args = q.list(depth)
		if strings.HasSuffix(before[:len(before)-len(q.rest)], "...]") && repeated(origin) != origin {
			origin, args = repeated(origin), args[:1]
		}
	}
	return q.instantiate(q.Use(class, q.line, facts.UseType), origin, args)
}

func (q *quotedType) list(depth int) []facts.ExprID {
	types := []facts.ExprID{q.union(depth + 1)}
	for q.take(",") {
		types = append(types, q.union(depth+1))
	}
	q.take("]")
	return types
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

func (w *walker) typeStatement(n syntax.Node) {
	name, params := n.Field("left").NamedChild(0), syntax.Node{}
	if name.Kind() == "generic_type" {
		name, params = name.FirstChild(), name.ChildOfKind("type_parameter")
	}
	if name.Kind() != "identifier" {
		// The grammar takes `type(x).y = z` for a type statement.
		w.children(n)
		return
	}
	w.typeAlias(n, name, params, n.Field("right"))
}

func (w *walker) typeAlias(whole, name, params, value syntax.Node) {
	id := w.Declare(build.Decl{
		Name: name.Text(), Kind: facts.KindType, Flags: facts.Transparent | w.visibility(name.Text()),
		Whole: build.At(whole), NameAt: build.At(name),
	})
	w.Enter(id)
	w.typeParameters(params)
	w.Decl(id).Value = w.annotation(value)
	w.Leave()
	w.frame.add(name.Text())
}

func isTypeVarMaker(name string) bool {
	return name == "TypeVar" || name == "ParamSpec" || name == "TypeVarTuple"
}

// typeVar declares T = TypeVar("T", bound=B). Other files see it as an alias of its bound.
func (w *walker) typeVar(whole, name, call syntax.Node) {
	w.Call(w.callee(call.FirstChild()))
	var bound facts.ExprID
	for arg := range call.Field("arguments").Named() {
		if arg.Kind() != "keyword_argument" {
			if arg.Prev().Kind() != "(" {
				w.annotation(arg)
			}
		} else if value := w.annotation(arg.Field("value")); arg.FirstChild().Text() == "bound" {
			bound = value
		}
	}
	w.typeVars[name.Text()] = bound
	w.frame.add(name.Text())
	w.Decl(w.Declare(build.Decl{
		Name: name.Text(), Kind: facts.KindType, Flags: facts.Transparent | w.visibility(name.Text()),
		Whole: build.At(whole), NameAt: build.At(name),
	})).Value = bound
}

// typeParameters declares the [T, U: Bound] of a definition.
func (w *walker) typeParameters(list syntax.Node) []facts.DeclID {
	var declared []facts.DeclID
	for param := range list.Named() {
		name := param
		for name.Exists() && name.Kind() != "identifier" {
			name = name.NamedChild(0)
		}
		id := w.typeParameter(name, 0)
		if inner := param.NamedChild(0); inner.Kind() == "constrained_type" {
			w.Decl(id).Value = w.annotation(inner.NamedChild(1))
		} else if inner != name {
			w.annotation(inner)
		}
		declared = append(declared, id)
	}
	return declared
}

func (w *walker) typeParameter(name syntax.Node, bound facts.ExprID) facts.DeclID {
	id := w.Declare(build.Decl{Name: name.Text(), Kind: facts.KindTypeParam, Whole: build.At(name)})
	w.Decl(id).Value = bound
	return id
}

// implicitTypeParameters declares the file's TypeVars that a signature or a base list is the first to use.
func (w *walker) implicitTypeParameters(n syntax.Node) []facts.DeclID {
	if len(w.typeVars) == 0 {
		return nil
	}
	var declared []facts.DeclID
	for name := range n.Descendants() {
		if name.Kind() != "identifier" {
			continue
		}
		if bound, ok := w.typeVars[name.Text()]; ok && !w.IsLocal(name.Text()) {
			declared = append(declared, w.typeParameter(name, bound))
		}
	}
	return declared
}
