package script

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/words"
)

func (s slot) functionKind() facts.Kind {
	if s.owner == nil || s.owner.isModule() {
		return facts.KindFunction
	}
	return facts.KindMethod
}

// lexicalFunction declares a function that is no member. One that is used as a
// constructor gets a hidden class around it, for its prototype to add members to.
func (r *reader) lexicalFunction(s slot, n syntax.Node, expected facts.ExprID) facts.DeclID {
	if !r.isConstructorFunction(s.Name, n) {
		r.holders[s.Name] = facts.KindFunction
		return r.function(s, n, facts.KindFunction, expected)
	}
	r.holders[s.Name] = facts.KindClass
	hidden := s
	hidden.Flags |= facts.Hidden
	class := r.declare(hidden, facts.KindClass)
	s.owner, s.Flags = r.instanceOwner(class), 0
	r.function(s, n, facts.KindConstructor, 0)
	return class
}

func (r *reader) isConstructorFunction(name string, n syntax.Node) bool {
	if r.typed || n.Kind() == "arrow_function" {
		return false
	}
	if r.prototyped[name] {
		return true
	}
	if words.IsCapitalised(name) {
		for statement := range n.Field("body").Named() {
			if inner := statement.NamedChild(0); inner.Kind() == "assignment_expression" && inner.Field("left").Field("object").Kind() == "this" {
				return true
			}
		}
	}
	return false
}

// function declares a function, method or signature and reads its body.
func (r *reader) function(s slot, n syntax.Node, kind facts.Kind, expected facts.ExprID) facts.DeclID {
	body := n.Field("body")
	s.Signature = build.Range{Start: min(n.Start(), s.NameAt.Start), End: build.Before(n, body).End}
	if !body.Exists() {
		s.Flags |= facts.Abstract
	}
	overloads := overloadsBefore(n)
	if len(overloads) > 0 {
		first := exportedWhole(overloads[len(overloads)-1])
		s.Whole.Start, s.Doc = min(s.Whole.Start, first.Start()), build.DocBefore(first)
		s.Signature.Start = overloads[len(overloads)-1].Start()
	}
	id := r.declare(s, kind)
	r.b.Enter(id)
	if name := n.Field("name"); isFunction(n) && name.Exists() && (s.owner != nil || name.Text() != s.Name) {
		r.b.Bind(name.Text(), id)
	}
	this := s.owner
	if this == nil {
		this = &owner{}
	}
	result, params := r.functionParts(n, this, expected)
	if len(overloads) > 0 {
		result, params = r.mergeOverloads(overloads, result, params, body.Exists())
	}
	r.b.Leave()
	d := r.b.Decl(id)
	d.Value, d.Params = result, r.b.List(params...)
	return id
}

// functionValue reads a function that nothing gives a name to.
func (r *reader) functionValue(n syntax.Node, expected facts.ExprID) facts.ExprID {
	name := n.Field("name")
	r.b.Push()
	defer r.b.Leave()
	if name.Exists() && r.b.Current() == 0 && r.testDepth == 0 && !isCallee(n) {
		// Outside any symbol, its own name is the best there is.
		s := named(name, n)
		s.Flags = facts.Escapes
		return r.b.Ref(r.lexicalFunction(s, n, expected))
	}
	result, params := r.functionParts(n, &owner{}, expected)
	value := r.b.Func(result, params...)
	if name.Exists() {
		r.b.Local(name.Text(), value)
	}
	return value
}

func isCallee(n syntax.Node) bool {
	for n.Parent().Kind() == "parenthesized_expression" {
		n = n.Parent()
	}
	return n.FieldName() == "function"
}

// functionParts reads the parameters and body of a function into the current scope.
func (r *reader) functionParts(n syntax.Node, this *owner, expected facts.ExprID) (result facts.ExprID, params []facts.Operand) {
	outerFrame, outerThis, outerNarrowed := r.frame, r.this, r.narrowed
	r.frame, r.narrowed = &frame{}, nil
	if n.Kind() != "arrow_function" {
		r.this = this
	}
	r.typeParameters(n.Field("type_parameters"))
	doc := r.docTypesOf(n)
	params = r.parameters(n, expected, doc)

	annotation := n.Field("return_type")
	if result = r.typeOf(annotation); result == 0 {
		result = r.docType(doc.result)
	}
	if result != 0 {
		r.frame.expected = r.b.Of(facts.OpUnwrap, result)
	} else if expected != 0 {
		r.frame.expected = r.b.Of(facts.OpUnwrap, r.b.Result(expected))
	}
	if inferred := r.functionBody(n); result == 0 && !annotation.Exists() {
		result = inferred
	} else if result != 0 {
		result = r.b.Given(result, inferred)
	}
	r.hoist()
	r.frame, r.this, r.narrowed = outerFrame, outerThis, outerNarrowed
	return result, params
}

// functionBody reads a body and returns the union of what it returns.
func (r *reader) functionBody(n syntax.Node) (result facts.ExprID) {
	switch body := n.Field("body"); body.Kind() {
	case "":
		return 0
	case "statement_block":
		r.statements(body)
		result = r.b.Union(r.frame.returns...)
	default:
		result = r.valueAs(body, r.frame.expected)
	}
	switch {
	case n.Has("*"):
		return r.b.Builtin("Generator", 0)
	case n.Has("async"):
		return r.b.Builtin("Promise", r.b.Of(facts.OpUnwrap, result))
	}
	return result
}

func (r *reader) parameters(function syntax.Node, expected facts.ExprID, doc docTypes) []facts.Operand {
	var params []facts.Operand
	add := func(n syntax.Node) {
		if n.Field("pattern").Kind() == "this" {
			r.this = &owner{self: r.typeOf(n.Field("type"))}
			return
		}
		params = append(params, r.parameter(n, r.b.Nth(facts.OpParam, expected, len(params)), doc))
	}
	if single := function.Field("parameter"); single.Exists() {
		add(single)
	}
	for n := range function.Field("parameters").Named() {
		add(n)
	}
	// JavaScript takes any number of arguments, and so may a function whose declared type has more parameters.
	if open := !r.typed || expected != 0; open && (len(params) == 0 || params[len(params)-1].Flags&facts.Spread == 0) {
		for i := range params {
			params[i].Flags |= facts.HasDefault
		}
		params = append(params, facts.Operand{Flags: facts.Spread})
	}
	return params
}

func (r *reader) parameter(n syntax.Node, contextual facts.ExprID, doc docTypes) (param facts.Operand) {
	pattern, annotation, fallback := n, syntax.Node{}, syntax.Node{}
	if n.Kind() != "identifier" {
		pattern, annotation, fallback = n.Field("pattern"), n.Field("type"), n.Field("value")
		r.decorators(n)
	}
	if n.Kind() == "optional_parameter" || fallback.Exists() || strings.HasSuffix(annotation.Text(), "void") && annotation.NamedChild(0).Kind() != "function_type" {
		param.Flags |= facts.HasDefault
	}
	declared := r.typeOf(annotation)
	if declared == 0 {
		declared = r.docType(doc.params[pattern.Text()])
	}
	held := declared
	if given := r.valueAs(fallback, declared); declared == 0 {
		if held = contextual; fallback.Exists() {
			held = r.b.Union(contextual, given)
		}
	}
	param.Expr = declared
	if pattern.Kind() == "rest_pattern" {
		param.Flags |= facts.Spread
		param.Expr, pattern = r.b.Of(facts.OpIter, declared), pattern.NamedChild(0)
		if declared == 0 {
			held = r.b.Builtin("Array", 0)
		}
	}
	if pattern.Kind() != "identifier" {
		r.bindPattern(pattern, held, r.bindLocal)
		return param
	}
	param.Name = r.b.Intern(pattern.Text())
	if declared != 0 {
		r.b.TypedLocal(pattern.Text(), held)
	} else {
		r.b.Local(pattern.Text(), held)
	}
	r.parameterProperty(n, pattern, held)
	return param
}

// wrappedFunction returns the function in a call that only wraps it: memo(() => ...).
func wrappedFunction(call syntax.Node) syntax.Node {
	if call.Kind() != "call_expression" {
		return syntax.Node{}
	}
	switch lastName(call.Field("function")) {
	case "memo", "forwardRef", "useCallback", "useEffectEvent", "observer", "debounce", "throttle", "memoize":
		first := call.Field("arguments").NamedChild(0)
		if isFunction(first) {
			return first
		}
		return wrappedFunction(first)
	}
	return syntax.Node{}
}

// wrapperFunction declares the function inside wrapping calls under the name that their result is given.
func (r *reader) wrapperFunction(s slot, call, function syntax.Node, expected facts.ExprID) facts.DeclID {
	for ; call != function; call = call.Field("arguments").NamedChild(0) {
		callee, line := r.reference(call.Field("function"), facts.UseCall)
		r.b.Call(r.withTypeArguments(callee, call.Field("type_arguments")), line, facts.Operand{Flags: facts.Spread})
		for extra := call.Field("arguments").NamedChild(0).Next(); extra.Exists(); extra = extra.Next() {
			r.value(extra)
		}
	}
	s.Flags |= facts.Wrapped
	return r.function(s, function, s.functionKind(), expected)
}
