package python

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// Marks that no decorator spells.
const (
	metaclassMark = "metaclass="
	doctestMark   = ">>>"
)

// decorator is one `@name` or `@name(...)`.
type decorator struct {
	node         syntax.Node
	origin, name string
	// value is what stands after the @.
	value facts.ExprID
}

// definition is a def or a class with what stands above it.
type definition struct {
	node       syntax.Node
	name       string
	whole      build.Range
	decorators []decorator
	// stubs are the @overload signatures before a function. They count as part of it.
	stubs []syntax.Node
}

func (d *definition) decorator(names ...string) (decorator, bool) {
	at := slices.IndexFunc(d.decorators, func(c decorator) bool { return slices.Contains(names, c.name) })
	if at < 0 {
		return decorator{}, false
	}
	return d.decorators[at], true
}

func (d *definition) has(names ...string) bool {
	_, ok := d.decorator(names...)
	return ok
}

func undecorated(n syntax.Node) syntax.Node {
	if n.Kind() == "decorated_definition" {
		return n.Field("definition")
	}
	return n
}

// isOverloadStub recognises an @overload that another definition of the same name follows. One that is left
// before a working function of another name defines nothing that can be called, so it is a part of that function too.
func isOverloadStub(n syntax.Node) bool {
	if n.Kind() != "decorated_definition" {
		return false
	}
	for child := range n.Named() {
		if child.Kind() == "decorator" && lastName(child.NamedChild(0)) == "overload" {
			next := undecorated(nextCode(n))
			isLeftBehind := !isStub(&definition{node: next}) && !strings.Contains(n.Text(), "abstractmethod")
			return next.Kind() == "function_definition" && (next.Field("name").Text() == undecorated(n).Field("name").Text() || isLeftBehind)
		}
	}
	return false
}

func (w *walker) definition(n syntax.Node, stubs []syntax.Node) {
	d := &definition{node: undecorated(n), whole: build.At(n), stubs: stubs}
	d.name = d.node.Field("name").Text()
	if len(stubs) > 0 {
		d.whole.Start = stubs[0].Start()
	}
	for child := range n.Named() {
		if child.Kind() == "decorator" {
			origin := w.origin(child.NamedChild(0))
			d.decorators = append(d.decorators, decorator{node: child.NamedChild(0), origin: origin, name: lastPart(origin)})
		}
	}
	// Decorators run in the scope around the definition, before its name is bound.
	applied := make([]facts.ExprID, len(d.decorators))
	for i := range d.decorators {
		applied[i] = w.applyDecorator(&d.decorators[i])
	}
	var id facts.DeclID
	if d.node.Kind() == "class_definition" {
		id = w.class(d)
	} else {
		id = w.function(d)
	}
	w.frame.add(d.name)
	w.bindDecorated(d, id, applied)
	for _, c := range d.decorators {
		w.decoratorEntry(c, d.name, id)
	}
}

// bindDecorated lets a function's name also hold what its decorators made of it, such as a command object.
func (w *walker) bindDecorated(d *definition, id facts.DeclID, applied []facts.ExprID) {
	if decl := w.Decl(id); decl.Kind != facts.KindFunction || decl.Flags&(facts.Wrapped|facts.Injectable|facts.Test) != facts.Wrapped {
		return
	}
	value := w.Ref(id)
	for i, call := range slices.Backward(applied) {
		if call != 0 && !isPlainDecorator(d.decorators[i].origin) {
			w.SetArgs(call, facts.Operand{Expr: value})
			value = call
		}
	}
	w.storeName(d.node.Field("name"), binding{value: value})
}

func (w *walker) applyDecorator(c *decorator) facts.ExprID {
	if isAccessor(*c) {
		w.Dismiss(build.At(c.node.Parent())) // `@x.setter` neither reads nor calls the property.
		return 0
	}
	callee, line := w.callee(c.node)
	c.value = callee
	return w.Call(callee, line, facts.Operand{})
}

func isAccessor(c decorator) bool {
	return (c.name == "setter" || c.name == "deleter" || c.name == "getter") && c.node.Kind() == "attribute" &&
		c.node.FirstChild().Text() == undecorated(c.node.Parent().Parent()).Field("name").Text()
}

func (w *walker) declare(d *definition, kind facts.Kind, flags facts.Flags, marks ...string) facts.DeclID {
	doc := docstring(d.node.Field("body"))
	spec := build.Decl{
		Name: d.name, Kind: kind, Flags: flags | w.visibility(d.name), Whole: d.whole,
		NameAt: build.At(d.node.Field("name")), Signature: build.Before(d.node, d.node.ChildOfKind(":")), Doc: build.At(doc),
	}
	var operands []facts.Operand
	for _, mark := range marks {
		operands = append(operands, facts.Operand{Name: w.Intern(mark)})
	}
	for _, c := range d.decorators {
		operands = append(operands, facts.Operand{Name: w.Intern(c.origin), Expr: c.value})
		if w.frame.kind == functionFrame && !isPlainDecorator(c.origin) {
			spec.Flags |= facts.Escapes
		}
	}
	if hasDoctest(doc.Text(), d.name) {
		operands = append(operands, facts.Operand{Name: w.Intern(doctestMark)})
	}
	var id facts.DeclID
	if w.frame.isGlobal(d.name) {
		id = w.DeclareIn(0, spec)
	} else {
		id = w.Declare(spec)
	}
	w.Decl(id).Marks, w.Decl(id).Testing = w.List(operands...), w.testing(d, flags)
	w.Decl(id).Contract = requirement(d)
	return id
}

func hasDoctest(doc, name string) bool {
	_, examples, found := strings.Cut(doc, ">>> ")
	return found && strings.Contains(examples, name)
}

func (w *walker) class(d *definition) facts.DeclID {
	bases := d.node.Field("superclasses")
	kind, flags := facts.KindClass, facts.Flags(0)
	var marks []string
	for base := range bases.Named() {
		switch name := lastName(base); {
		case name == "Protocol" && isTyping(w.origin(base)):
			kind, flags = facts.KindInterface, facts.Structural
		case w.isTestCase(base):
			flags |= facts.TestCode
		case strings.HasSuffix(name, "Enum") || name == "Flag" || name == "IntFlag":
			kind = facts.KindEnum
		case base.Kind() == "keyword_argument" && base.FirstChild().Text() == "metaclass" && lastName(base.Field("value")) != "ABCMeta":
			marks = append(marks, metaclassMark)
		}
	}
	id := w.declare(d, kind, flags, marks...)
	w.Decl(id).Contract = w.classContract(bases)
	w.Enter(id)
	w.typeParameters(d.node.Field("type_parameters"))
	w.Decl(id).Bases = w.bases(bases)
	w.frame = &frame{outer: w.frame, decl: id, kind: classFrame, class: id, members: map[string]bool{}}
	w.block(d.node.Field("body"))
	if !w.frame.members[constructor] && d.has("dataclass", "define", "frozen", "mutable", "s", "attrs") {
		w.generatedConstructor(d)
	}
	if kind == facts.KindEnum {
		for _, inherited := range [...]string{"name", "value"} {
			w.Declare(build.Decl{Name: inherited, Kind: facts.KindField, Flags: facts.Hidden, Whole: d.whole})
		}
	}
	for base := range bases.Named() {
		if base.Kind() == "keyword_argument" && base.FirstChild().Text() == "extra" {
			w.allowExtra(base, id)
		}
	}
	if len(marks) > 0 {
		w.subclassesMade("a metaclass", w.self(id), d.node.Line())
		w.Dynamic("a metaclass", w.Ref(id), "", "", d.node.Line(), facts.DefinesMember|facts.MayDefine)
	}
	w.frame = w.frame.outer
	w.Leave()
	return id
}

func (w *walker) bases(list syntax.Node) facts.List {
	// Generic[...] fixes the order of the type parameters, wherever it stands.
	for base := range list.Named() {
		if name := lastName(base); base.Kind() == "subscript" && (name == "Generic" || name == "Protocol") {
			for _, param := range typeArguments(base) {
				if param.Kind() == "identifier" {
					if _, ok := w.typeVars[param.Text()]; !ok {
						endProbe := w.probeIf(w.IsLocal(param.Text()))
						w.Use(w.Global(param.Text(), facts.WantAny), param.Line(), facts.UseType)
						endProbe()
					}
					w.typeParameter(param, w.typeVars[param.Text()])
				}
			}
		}
	}
	w.implicitTypeParameters(list)
	var bases []facts.ExprID
	for base := range list.Named() {
		switch base.Kind() {
		case "keyword_argument", "dictionary_splat":
			w.expr(base)
		case "subscript":
			var args []facts.ExprID
			for _, arg := range typeArguments(base) {
				args = append(args, w.annotation(arg))
			}
			bases = append(bases, w.Apply(w.mention(base.FirstChild(), facts.UseInherit), args...))
		default:
			bases = append(bases, w.mention(base, facts.UseInherit))
		}
	}
	return w.Exprs(bases...)
}

// isPlainDecorator recognises the decorators that leave a function to be called by its name alone.
func isPlainDecorator(origin string) bool {
	switch lastPart(origin) {
	case "staticmethod", "classmethod", "property", "cached_property", "setter", "getter", "deleter",
		"abstractmethod", "abstractproperty", "overload", "override", "final", "no_type_check", "runtime_checkable":
		return true
	case "wraps", "cache", "lru_cache", "contextmanager", "asynccontextmanager", "dataclass", "total_ordering",
		"unique", "singledispatch", "singledispatchmethod", "deprecated":
		return isStandard(origin) || isTyping(origin)
	}
	return strings.HasPrefix(origin, "pytest.mark.")
}
