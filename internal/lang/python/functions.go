package python

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// parameter is a parameter with the value that it has inside its function.
type parameter struct {
	facts.Operand
	name      syntax.Node
	inside    facts.ExprID
	annotated bool
}

func (w *walker) function(d *definition) facts.DeclID {
	kind, flags := w.functionKind(d)
	id := w.declare(d, kind, flags|w.testFlags(d))
	if w.frame.kind == classFrame {
		w.methods[w.frame.decl] = append(w.methods[w.frame.decl], d.name)
	}
	if accessor, ok := d.decorator("setter", "deleter"); ok {
		w.Decl(id).Overload = w.Intern("#" + accessor.name)
	}

	// Defaults and annotations belong to the function but do not see its parameters.
	w.Enter(id)
	typeParams := append(w.typeParameters(d.node.Field("type_parameters")), w.implicitTypeParameters(d.node.Field("parameters"))...)
	params := w.parameters(d.node.Field("parameters"))
	declared := w.resultType(d)
	w.Leave()
	if declared == 0 {
		w.Decl(id).Flags |= facts.Inferred
	}

	w.Enter(id)
	for _, param := range typeParams {
		w.Bind(w.File.Name(w.Decl(param).Name), param)
	}
	takesReceiver := w.frame.kind == classFrame && !d.has("staticmethod") && !describesCall(d, params)
	narrowed := w.enterFunction(id)
	if takesReceiver {
		params = w.bindReceiver(params, d.has("classmethod") || isImplicitClassMethod(d.name))
	}
	w.injectFixtures(d, id, params)
	w.Decl(id).Params = w.List(w.bindParameters(params)...)
	w.giveParametrized(d, params)
	if d.name == "__init_subclass__" && takesReceiver {
		w.subclassesMade(d.name, w.self(w.frame.class), d.node.Line())
	}
	w.block(d.node.Field("body"))
	w.Decl(id).Value = w.result(d, declared)
	for _, value := range slices.Concat(w.frame.returns, w.frame.yields) {
		w.Give(id, value)
	}
	w.leaveFunction(narrowed)
	w.aliasFixture(d, id)
	return id
}

func (w *walker) enterFunction(id facts.DeclID) []narrowing {
	outer, narrowed := w.frame, w.narrowed
	w.frame = &frame{outer: outer, decl: id, kind: functionFrame, class: outer.class, receiver: outer.receiver}
	w.narrowed = nil
	return narrowed
}

func (w *walker) leaveFunction(narrowed []narrowing) {
	w.frame, w.narrowed = w.frame.outer, narrowed
	w.Leave()
}

func isImplicitClassMethod(name string) bool {
	return name == "__new__" || name == "__init_subclass__" || name == "__class_getitem__"
}

func (w *walker) functionKind(d *definition) (facts.Kind, facts.Flags) {
	kind, flags := facts.KindFunction, facts.Flags(0)
	if w.frame.kind == classFrame {
		kind = facts.KindMethod
		if d.name == constructor || d.name == "__new__" {
			kind = facts.KindConstructor
		}
	}
	if w.frame.kind != functionFrame && (d.name == "__getattr__" || d.name == "__getattribute__") {
		w.Decl(w.frame.decl).Flags |= facts.OpenEnded
	}
	if isStub(d) {
		flags |= facts.Abstract
	}
	if d.name == "__new__" {
		flags |= facts.Wrapped // It is called both with and without its class.
	}
	for _, c := range d.decorators {
		switch name := strings.ToLower(c.name); {
		case name == "staticmethod" || name == "classmethod":
			flags |= facts.Static
		case name == "override":
			flags |= facts.Overrides
		case name == "setter" || name == "deleter":
			flags |= facts.Setter
		case kind == facts.KindMethod && isPropertyMaker(name):
			flags |= facts.Getter
		case !isPlainDecorator(c.origin) || name == "overload":
			flags |= facts.Wrapped
		}
	}
	return kind, flags
}

func isPropertyMaker(name string) bool {
	return strings.HasSuffix(name, "property") || strings.HasSuffix(name, "_attribute") ||
		name == "getter" || name == "reify" || name == "declared_attr" || name == "lazyattr"
}

// describesCall recognises a method of an interface that writes no self, as zope's do: its body is only its description.
func describesCall(d *definition, params []parameter) bool {
	for statement := range d.node.Field("body").Named() {
		if !isProse(statement) {
			return false
		}
	}
	return len(params) > 0 && !slices.Contains([]string{"self", "cls", "_"}, params[0].name.Text())
}

// isStub recognises a body that only holds a place.
func isStub(d *definition) bool {
	for statement := range d.node.Field("body").Named() {
		switch {
		case statement.Text() == "...":
			return true
		case statement.Kind() == "pass_statement", isProse(statement):
		default:
			return false
		}
	}
	return d.has("abstractmethod")
}

// resultType reads the return annotation, and those of the overloads if it says nothing.
func (w *walker) resultType(d *definition) facts.ExprID {
	declared := w.annotation(d.node.Field("return_type"))
	var overloaded []facts.ExprID
	for _, stub := range d.stubs {
		for child := range stub.Named() {
			if child.Kind() == "decorator" {
				w.children(child)
			}
		}
		w.Dismiss(build.At(undecorated(stub).Field("name")))
		for _, p := range w.parameters(undecorated(stub).Field("parameters")) {
			w.Dismiss(build.At(p.name))
		}
		overloaded = append(overloaded, w.annotation(undecorated(stub).Field("return_type")))
	}
	if declared == 0 && overloaded != nil {
		return w.Union(overloaded...)
	}
	return declared
}

func (w *walker) result(d *definition, declared facts.ExprID) facts.ExprID {
	f, value := w.frame, declared
	switch {
	case value != 0:
	case f.yields != nil:
		value = w.Builtin("Iterator", w.Union(f.yields...))
	case f.returns == nil:
		return 0 // Overrides of a method that returns nothing, or only raises, may return anything.
	case d.node.Field("return_type").Exists():
		value = w.anyOf(f.returns)
	default:
		value = w.Union(f.returns...)
	}
	switch {
	case d.has("contextmanager", "asynccontextmanager"):
		return w.Builtin("ContextManager", w.Of(facts.OpIter, value))
	case f.yields != nil && w.Decl(f.decl).Flags.Has(facts.Injectable):
		return w.Of(facts.OpIter, value)
	case declared == 0 && w.Decl(f.decl).Flags&(facts.Wrapped|facts.Injectable) == facts.Wrapped:
		return w.Union(value, 0)
	}
	return value
}

func (w *walker) parameters(list syntax.Node) []parameter {
	var params []parameter
	var keywordOnly facts.OperandFlags
	for n := range list.Named() {
		switch n.Kind() {
		case "keyword_separator":
			keywordOnly = facts.KeywordOnly
		case "positional_separator":
			for i := range params {
				params[i].Flags |= facts.PositionOnly
			}
		default:
			p := w.parameter(n)
			if p.Flags&facts.Spread != 0 {
				keywordOnly = facts.KeywordOnly
			} else if p.Flags&facts.KeywordSpread == 0 {
				p.Flags |= keywordOnly
			}
			params = append(params, p)
		}
	}
	return params
}

func (w *walker) parameter(n syntax.Node) parameter {
	p := parameter{name: n}
	if kind := n.Kind(); kind == "typed_parameter" || kind == "default_parameter" || kind == "typed_default_parameter" {
		p.name = n.FirstChild()
	}
	p.Expr = w.annotation(n.Field("type"))
	p.inside, p.annotated = p.Expr, p.Expr != 0
	if value := n.Field("value"); value.Exists() {
		p.Flags = facts.HasDefault
		if given := w.expr(value); !p.annotated && (value.Kind() == "identifier" || value.Kind() == "attribute") {
			p.inside = w.Union(given, 0)
		}
	}
	switch p.name.Kind() {
	case "list_splat_pattern":
		p.name, p.Flags, p.inside = p.name.NamedChild(0), facts.Spread, w.Builtin("Sequence", p.Expr)
	case "dictionary_splat_pattern":
		p.name, p.Flags, p.inside = p.name.NamedChild(0), facts.KeywordSpread, w.Builtin(plainDict, w.Builtin(plainStr), p.Expr)
	}
	p.Name = w.Intern(p.name.Text())
	return p
}

// bindReceiver takes self or cls off the front of a method's parameters.
func (w *walker) bindReceiver(params []parameter, isClass bool) []parameter {
	if len(params) == 0 || params[0].Flags&(facts.Spread|facts.KeywordSpread|facts.KeywordOnly) != 0 {
		return params
	}
	f := w.frame
	f.receiver = params[0].name.Text()
	receiver := w.self(f.class)
	switch {
	case isClass:
		receiver = w.Of(facts.OpTypeOf, receiver)
	case f.receiver != "self":
		// A metaclass's method, a helper for the class body, or a class method by another decorator.
		receiver = w.Union(receiver, 0)
	}
	w.Local(f.receiver, receiver)
	return params[1:]
}

func (w *walker) bindParameters(params []parameter) []facts.Operand {
	operands := make([]facts.Operand, len(params))
	for i, p := range params {
		name := p.name.Text()
		operands[i] = p.Operand
		w.Local(name, p.inside)
		if name == w.frame.receiver {
			w.frame.receiver = ""
		}
	}
	return operands
}

// lambda reads an anonymous function that is expected to have the given type.
func (w *walker) lambda(n syntax.Node, expected facts.ExprID) facts.ExprID {
	params := w.parameters(n.Field("parameters"))
	for i := range params {
		if params[i].Flags == 0 {
			params[i].inside = w.Nth(facts.OpParam, expected, i)
		}
	}
	w.Push()
	defer w.leaveFunction(w.enterFunction(w.Current()))
	operands := w.bindParameters(params)
	return w.Func(w.expr(n.Field("body")), operands...)
}

func (w *walker) namedLambda(whole, name, lambda syntax.Node) {
	kind, body := facts.KindFunction, lambda.Field("body")
	if w.frame.kind == classFrame {
		kind = facts.KindMethod
	}
	params := w.parameters(lambda.Field("parameters"))
	id := w.Declare(build.Decl{
		Name: name.Text(), Kind: kind, Flags: w.visibility(name.Text()),
		Whole: build.At(whole), NameAt: build.At(name), Signature: build.Before(whole, body),
	})
	w.frame.add(name.Text())
	w.Enter(id)
	defer w.leaveFunction(w.enterFunction(id))
	if kind == facts.KindMethod {
		params = w.bindReceiver(params, false)
	}
	w.Decl(id).Params = w.List(w.bindParameters(params)...)
	w.Decl(id).Value = w.expr(body)
}
