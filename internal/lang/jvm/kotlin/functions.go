package kotlin

import (
	"slices"
	"strconv"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/kotlin/parser"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/platform"
)

// callableKind is the kind of a function or accessor that is declared here.
func (r *reader) callableKind() facts.Kind {
	if r.AtMemberLevel() && r.Current() != 0 {
		return facts.KindMethod
	}
	return facts.KindFunction
}

func (r *reader) function(n *parser.Function) {
	d := r.describe(&n.Header, r.callableKind())
	c := r.class
	switch {
	case n.Is("constructor"):
		d.Name, d.Kind = c.name, facts.KindConstructor
	case n.Body == nil && !n.Is(platform.External):
		d.Flags, d.Contract = d.Flags|facts.Abstract, r.requirement(&n.Header)
	case d.Kind == facts.KindMethod && c.name == "":
		d.Flags |= facts.Escapes
	case strings.HasSuffix(c.superclass, "TestCase") && platform.IsJUnit3Test(d.Name):
		d.Flags |= r.TestFlags(c.superclass)
	}
	id := r.declareExtensible(d, n.Receiver)
	if !r.AtMemberLevel() {
		r.notes.set(d.Name, note{callable: true})
	}
	m := r.enter(id)
	annotations := r.head(id, &n.Header, n.Receiver)
	r.signatureAndBody(id, n)
	if d.Name == "main" && len(n.Parameters) < 2 && (r.Decl(id).Parent == 0 || annotations.Has("JvmStatic")) {
		r.Entry(facts.EntryMain, "", d.Name, 0, r.line(n.Name))
	}
	r.leave(m)
	r.jvmName(id, annotations)
}

// requirement is the contract of a member that has no code.
func (r *reader) requirement(h *parser.Header) facts.Contract {
	if h.Is("abstract") || r.class.isInterface {
		return facts.Required
	}
	return 0
}

func (r *reader) declareExtensible(d build.Decl, extended *parser.Type) facts.DeclID {
	if extended != nil {
		d.Flags |= facts.Extension
	}
	return r.Declare(d)
}

// head reads what functions and properties have before their name, in the scope of declaration id.
func (r *reader) head(id facts.DeclID, h *parser.Header, extended *parser.Type) platform.Annotations {
	r.typeParameters(h)
	annotations := r.annotations(h.Annotations)
	r.Annotate(annotations, r.class.annotations, keywords(h)...)
	if isLastResort(annotations) {
		r.Decl(id).Flags |= facts.LastResort
	}
	for _, p := range h.Context {
		if value := r.instance(p.Type); p.Name.Text != "" {
			r.local(p.Name.Text, value, isFunctionType(p.Type))
		} else {
			r.receivers = append(r.receivers, receiver{label: erased(p.Type), value: value, maybe: true})
		}
	}
	if extended != nil {
		decl := r.Decl(id)
		decl.Receiver, decl.Qualifier = r.typeName(extended, facts.UseType), r.Intern(erased(extended))
		r.receivers = append(r.receivers, receiver{label: h.Name.Text, value: r.Of(facts.OpInstance, decl.Receiver)})
	}
	return annotations
}

// isLastResort counts a hidden function too, which is kept only for code that is compiled already.
func isLastResort(annotations platform.Annotations) bool {
	isHidden := func(level platform.AnnotationArgument) bool {
		return !level.IsString && platform.LastName(level.Text) == "HIDDEN"
	}
	levels := annotations.Find("Deprecated").Values("level")
	return annotations.Has("LowPriorityInOverloadResolution") || slices.ContainsFunc(levels, isHidden)
}

// jvmName declares the other name by which Java knows a declaration.
func (r *reader) jvmName(id facts.DeclID, annotations platform.Annotations) {
	for _, name := range annotations.Find("JvmName").Values("name") {
		if decl := r.Decl(id); name.Text != r.File.File.Name(decl.Name) || decl.Kind != facts.KindFunction && decl.Kind != facts.KindMethod {
			at := int(decl.Signature.Start)
			r.Alias(name.Text, r.Ref(id), facts.Exported, build.Range{Start: at, End: at})
		}
	}
}

func (r *reader) signatureAndBody(id facts.DeclID, n *parser.Function) {
	parameters := r.parameters(id, n)
	if n.Delegation != nil {
		r.value(n.Delegation)
	}
	r.Decl(id).Value = r.body(n)
	r.Bound(id, parameters)
}

// body reads the result type and body of a function, and returns its result.
func (r *reader) body(n *parser.Function) facts.ExprID {
	declared := r.instance(n.Result)
	value := r.expecting(n.Body, declared)
	switch _, isBlock := n.Body.(*parser.Block); {
	case n.Result != nil && !isBlock:
		return r.Given(declared, value)
	case n.Result != nil:
		return declared
	case isBlock || n.Body == nil:
		return r.Builtin("Unit")
	}
	return value
}

// parameters declares them as locals and, with an id, as that function's.
func (r *reader) parameters(id facts.DeclID, n *parser.Function) []facts.Operand {
	operands, types := make([]facts.Operand, len(n.Parameters)), make([]string, len(n.Parameters))
	for i, p := range n.Parameters {
		r.annotations(p.Annotations)
		operands[i], types[i] = facts.Operand{Name: r.Intern(p.Name.Text), Expr: r.instance(p.Type)}, erased(p.Type)
		// An actual takes its defaults from its expect.
		if n.Is("actual") {
			operands[i].Flags |= facts.HasDefault | facts.DefaultUnseen
		} else if p.Default != nil {
			operands[i].Flags |= facts.HasDefault
		}
		if p.Is("vararg") {
			operands[i].Flags, types[i] = facts.Spread, types[i]+"..."
		}
		r.expecting(p.Default, operands[i].Expr)
		r.local(p.Name.Text, r.parameterValue(p, operands[i].Expr), isFunctionType(p.Type))
	}
	if id != 0 {
		r.Decl(id).Params, r.Decl(id).Overload = r.List(operands...), r.Overload(types)
	}
	return operands
}

func (r *reader) parameterValue(p *parser.Variable, element facts.ExprID) facts.ExprID {
	switch name := erased(p.Type); {
	case !p.Is("vararg"):
		return element
	case isBoxName(name) || name == "Int" || name == "Char":
		return r.Builtin(name+"Array", element)
	}
	return r.Builtin("Array", element)
}

func isFunctionType(t *parser.Type) bool { return t != nil && t.Result != nil }

func (r *reader) anonymousFunction(n *parser.Function) facts.ExprID {
	defer r.leave(r.enter(0))
	r.annotations(n.Annotations)
	if n.Receiver != nil {
		r.receivers = append(r.receivers, receiver{value: r.instance(n.Receiver)})
	}
	parameters := r.parameters(0, n)
	return r.Func(r.body(n), parameters...)
}

// lambda reads a lambda that stands where a value of the expected type must. taker names the function that it is given to.
func (r *reader) lambda(n *parser.Lambda, expected facts.ExprID, taker string) facts.ExprID {
	defer r.leave(r.enter(0))
	label, shape := n.Label, shapeOf(taker)
	if label == "" {
		label = taker
	}
	if shape != takesParameter && expected != 0 {
		value := r.Nth(facts.OpParam, expected, facts.ReceiverParam)
		r.receivers = append(r.receivers, receiver{label: label, value: value, maybe: shape != takesReceiver || taker == "run"})
	}
	if !n.HasArrow && shape != takesReceiver {
		it := r.Nth(facts.OpParam, expected, 0)
		if shape != takesParameter && r.IsLocal("it") {
			it = r.Union(it, r.narrowed(&parser.Name{Text: "it"}, r.Name("it")))
		}
		r.local("it", it, false)
	}
	operands := make([]facts.Operand, len(n.Parameters))
	for i, p := range n.Parameters {
		operands[i].Expr = r.bind(p, r.Nth(facts.OpParam, expected, i))
	}
	if !n.HasArrow {
		operands = []facts.Operand{{Flags: facts.HasDefault}}
	}
	open := &openLambda{label: label, outer: r.lambdas}
	r.lambdas = open
	last := r.statements(n.Statements, 0)
	return r.Func(r.Union(append(open.returned, last)...), operands...)
}

// lambdaShape is what the commonest standard functions hand to their lambda. Knowing it early keeps `this` and `it` exact.
type lambdaShape uint8

const (
	takesEither lambdaShape = iota
	takesReceiver
	takesParameter
)

func shapeOf(function string) lambdaShape {
	switch function {
	case "apply", "run", "with", "buildString", "buildList", "buildSet", "buildMap":
		return takesReceiver
	case "let", "also", "takeIf", "takeUnless", "forEach", "map", "mapNotNull", "flatMap", "filter", "filterNot",
		"any", "none", "firstOrNull", "joinToString", "sortedBy", "groupBy", "onEach":
		return takesParameter
	}
	return takesEither
}

func componentName(position int) string { return "component" + strconv.Itoa(position+1) }

// bind declares a local, or each part of a destructuring. It holds inferred unless its type is written.
func (r *reader) bind(v *parser.Variable, inferred facts.ExprID) facts.ExprID {
	r.annotations(v.Annotations)
	if v.Type != nil {
		inferred = r.Given(r.instance(v.Type), inferred)
	}
	for i, part := range v.Parts {
		r.bind(part, r.Call(r.member(inferred, componentName(i), facts.WantCallable), r.LineAt(part.Start)))
	}
	if v.Parts == nil {
		_, isLambda := v.Default.(*parser.Lambda)
		r.local(v.Name.Text, inferred, isLambda || isFunctionType(v.Type))
	}
	return inferred
}
