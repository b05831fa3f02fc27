package script

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

func (r *reader) instanceOwner(id facts.DeclID) *owner {
	return &owner{decl: id, self: r.b.Of(facts.OpSelf, r.b.Ref(id)), super: r.b.Of(facts.OpSuper, r.b.Ref(id))}
}

func (r *reader) class(s slot, n syntax.Node) facts.DeclID {
	body := n.Field("body")
	decorators := slices.Collect(n.Fields("decorator"))
	if n.Parent().Kind() == "export_statement" {
		decorators = slices.AppendSeq(decorators, n.Parent().Fields("decorator"))
	}
	s.marks = r.marks(decorators)
	s.Signature = build.Range{Start: n.ChildOfKind("abstract", "class").Start(), End: body.Start()}
	s.Contract = facts.TypeContract(!n.Has("abstract"))
	id := r.declare(s, facts.KindClass)
	r.holders[s.Name] = facts.KindClass
	r.initialise(id, func() {
		if name := n.Field("name"); n.Kind() == "class" && name.Exists() && name.Text() != s.Name {
			r.b.Bind(name.Text(), id)
		}
		r.typeParameters(n.Field("type_parameters"))
		r.b.Decl(id).Bases = r.b.List(r.heritage(n.ChildOfKind("class_heritage"))...)
		// What members call is theirs, and does not run with the class.
		calls := r.calls
		if r.classBody(id, body) {
			calls++
		}
		r.calls = calls
	})
	return id
}

func (r *reader) heritage(n syntax.Node) (bases []facts.Operand) {
	for child := range n.Named() {
		if child.Kind() == "extends_clause" {
			base := r.withTypeArguments(r.mention(child.Field("value"), facts.UseInherit), child.Field("type_arguments"))
			bases = append(bases, facts.Operand{Expr: base})
			continue
		}
		for base := range child.Named() {
			bases = append(bases, facts.Operand{Expr: r.baseType(base), Flags: facts.Promised})
		}
	}
	return bases
}

// classBody reads the members, and reports whether any code runs when the class is defined.
func (r *reader) classBody(id facts.DeclID, body syntax.Node) (runs bool) {
	instance := r.instanceOwner(id)
	instance.untypedFields = untypedFields(body)
	static := &owner{decl: id, self: r.b.Ref(id), super: instance.super, flags: facts.Static}
	outer := r.this
	defer func() { r.this = outer }()

	var decorators []syntax.Node
	for n := range body.Named() {
		if r.this = instance; n.Has("static") {
			r.this = static
		}
		switch n.Kind() {
		case "decorator":
			decorators = append(decorators, n)
			continue
		case "class_static_block":
			r.statement(n.Field("body"))
			runs = true
		case "method_definition", "method_signature", "public_field_definition":
			if isSignature(n) && overloadsNext(n) {
				continue
			}
			runs = runs || len(decorators) > 0
			r.decoratedTasks(r.classMember(n, decorators), decorators)
		default:
			r.typeMember(r.this, n)
		}
		decorators = nil
	}
	return runs
}

func (r *reader) classMember(n syntax.Node, decorators []syntax.Node) facts.DeclID {
	s := r.keySlot(r.this, n.Field("name"), n)
	if len(decorators) > 0 {
		s.Whole.Start = min(s.Whole.Start, decorators[0].Start())
		s.marks = r.marks(decorators)
		s.Flags |= facts.Wrapped
		s.Doc = build.DocBefore(decorators[0])
	}
	if strings.HasPrefix(s.Name, "#") {
		s.Flags |= facts.Private | facts.Final
	}
	// Only the compiler keeps this privacy, and tests cast it away.
	s.Access, s.Contract = accessOf(n), requirement(n)
	s.internal = s.Access == facts.TypeAccess
	if n.Has("override_modifier") {
		s.Flags |= facts.Overrides
	}
	if n.Field("parameters").Exists() {
		return r.method(s, n, 0)
	}
	if id := r.namedValue(s, n.Field("value"), n.Field("type")); id != 0 {
		return id
	}
	return r.holder(s, facts.KindField, n.Field("value"), n.Field("type"))
}

// keySlot is the slot of a member, whose key may be an expression.
func (r *reader) keySlot(o *owner, key, whole syntax.Node) slot {
	if _, computed := keyName(key); computed {
		r.value(key.NamedChild(0))
	}
	return o.member(key, whole)
}

// method reads a member that is written with a parameter list.
func (r *reader) method(s slot, n syntax.Node, expected facts.ExprID) facts.DeclID {
	kind := s.functionKind()
	switch {
	case n.Has("get"):
		s.Flags |= facts.Getter
		expected = 0
	case n.Has("set"):
		s.Flags |= facts.Setter
		expected = 0
	case s.Name == constructorName && n.Parent().Kind() == "class_body":
		kind = facts.KindConstructor
	}
	return r.function(s, n, kind, expected)
}

func untypedFields(body syntax.Node) (names map[string]bool) {
	for n := range body.Named() {
		if n.Kind() == "public_field_definition" && !n.Field("type").Exists() {
			if names == nil {
				names = map[string]bool{}
			}
			names[n.Field("name").Text()] = true
		}
	}
	return names
}

// parameterProperty declares the field of `constructor(private x: T)`.
func (r *reader) parameterProperty(param, name syntax.Node, value facts.ExprID) {
	if r.this.decl == 0 || !param.ChildOfKind("accessibility_modifier", "readonly", "override_modifier").Exists() {
		return
	}
	s := r.this.member(name, param)
	s.Flags, s.Access = s.Flags|facts.Hidden|facts.Typed, accessOf(param)
	r.b.Decl(r.declare(s, facts.KindField)).Value = value
}

// decorators reads those that stand inside n, such as a parameter's.
func (r *reader) decorators(n syntax.Node) {
	for decorator := range n.Fields("decorator") {
		r.decorate(decorator)
	}
}

func (r *reader) marks(decorators []syntax.Node) []facts.Operand {
	var marks []facts.Operand
	for _, decorator := range decorators {
		name, _ := decoratorParts(decorator)
		marks = append(marks, facts.Operand{Name: r.b.Intern(oneLine(name.Text())), Expr: r.decorate(decorator)})
	}
	return marks
}

// decorate records a decorator as a call, and returns what stands after the @.
func (r *reader) decorate(decorator syntax.Node) facts.ExprID {
	callee, line := r.reference(decorator.NamedChild(0), facts.UseCall)
	if line != 0 {
		r.calls++
		r.b.Call(callee, line, facts.Operand{Flags: facts.Spread})
	}
	return callee
}

func decoratorParts(decorator syntax.Node) (name, firstArgument syntax.Node) {
	name = decorator.NamedChild(0)
	if name.Kind() == "call_expression" {
		return name.Field("function"), name.Field("arguments").NamedChild(0)
	}
	return name, firstArgument
}

func (r *reader) enum(s slot, n syntax.Node) {
	id := r.declare(s, facts.KindEnum)
	cases := &owner{decl: id, flags: facts.Static}
	r.initialise(id, func() {
		for entry := range n.Field("body").Named() {
			key := entry
			if entry.Kind() == "enum_assignment" {
				key = entry.Field("name")
				r.value(entry.Field("value"))
			}
			r.b.Decl(r.declare(cases.member(key, entry), facts.KindConstant)).Value = r.b.Builtin("number")
		}
	})
}
