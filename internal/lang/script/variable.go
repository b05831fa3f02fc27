package script

import (
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// binder gives a value to one name of a pattern.
type binder func(name syntax.Node, value facts.ExprID)

func (r *reader) bindLocal(name syntax.Node, value facts.ExprID) { r.b.Local(name.Text(), value) }

func (r *reader) bindAssigned(name syntax.Node, value facts.ExprID) {
	r.mention(name, facts.UseWrite)
	r.b.Assign(name.Text(), value)
}

func (r *reader) bindHoisted(name syntax.Node, value facts.ExprID) {
	r.frame.hoisted = append(r.frame.hoisted, hoistedName{name: name.Text()})
	r.b.Assign(name.Text(), value)
}

func (r *reader) variables(n, whole syntax.Node, flags facts.Flags) {
	kind := facts.KindVariable
	if n.Field("kind").Kind() == "const" {
		kind = facts.KindConstant
	}
	hoisted := n.Kind() == "variable_declaration" && r.frame.blocks > 0
	alone := n.NamedCount() == 1
	for declarator := range n.Named() {
		if declarator.Kind() != "variable_declarator" {
			r.statement(declarator)
			continue
		}
		if !alone {
			whole = declarator
		}
		r.variable(declarator, whole, kind, flags, hoisted)
	}
}

func (r *reader) variable(n, whole syntax.Node, kind facts.Kind, flags facts.Flags, hoisted bool) {
	name, annotation, value := n.Field("name"), n.Field("type"), n.Field("value")
	if !hoisted && !annotation.Exists() && r.importedVariable(name, value, flags) {
		return
	}
	if name.Kind() != "identifier" {
		r.destructure(n, whole, kind, flags, hoisted)
		return
	}
	s := named(name, whole)
	s.Flags = flags
	if id := r.namedValue(s, value, annotation); id != 0 {
		if hoisted {
			r.frame.hoisted = append(r.frame.hoisted, hoistedName{s.Name, id})
		}
		return
	}
	if r.b.AtMemberLevel() {
		r.holder(s, kind, value, annotation)
		return
	}
	held, typed := r.heldValue(value, annotation)
	if bare(value).Kind() == "object" {
		r.holders[s.Name] = facts.KindObject
	}
	switch {
	case hoisted:
		r.bindHoisted(name, held)
	case typed:
		r.b.TypedLocal(s.Name, held)
	default:
		r.b.Local(s.Name, held)
	}
}

// namedValue declares the function, class or object that takes its name from a slot. It returns 0 for other values.
func (r *reader) namedValue(s slot, value, annotation syntax.Node) facts.DeclID {
	inner := bare(value)
	switch {
	case isFunction(inner):
		expected := r.assertedType(value, r.typeOf(annotation))
		if s.owner == nil {
			return r.lexicalFunction(s, inner, expected)
		}
		return r.function(s, inner, s.functionKind(), expected)
	case inner.Kind() == "class":
		r.assertedType(value, r.typeOf(annotation))
		return r.class(s, inner)
	case s.owner == nil && r.b.AtMemberLevel():
		if id := r.namedObject(s, value, annotation); id != 0 {
			return id
		}
	}
	if wrapped := wrappedFunction(inner); wrapped.Exists() {
		return r.wrapperFunction(s, inner, wrapped, r.assertedType(value, r.typeOf(annotation)))
	}
	return 0
}

// holder declares a variable, constant or field.
func (r *reader) holder(s slot, kind facts.Kind, value, annotation syntax.Node) facts.DeclID {
	s.Signature = build.Range{Start: s.NameAt.Start, End: max(s.NameAt.End, annotation.End())}
	id := r.declare(s, kind)
	r.initialise(id, func() {
		held, typed := r.heldValue(value, annotation)
		d := r.b.Decl(id)
		if d.Value = held; typed {
			d.Flags |= facts.Typed
		}
	})
	return id
}

// heldValue reads an initialiser and its annotation, either of which may be missing.
func (r *reader) heldValue(value, annotation syntax.Node) (held facts.ExprID, typed bool) {
	declared := r.typeOf(annotation)
	switch {
	case value.Exists():
		held = r.documented(value, r.valueAs(value, declared))
	case !annotation.Exists():
		held = r.b.Nothing()
	}
	if declared != 0 && (lastName(value) != "" || lastName(value.Field("function")) == "bind") && value.Parent().Parent().Has("const") {
		// A constant is another name for what it is given, whatever type it is seen as.
		return r.b.Union(held, declared), true
	}
	if declared != 0 {
		return r.b.Given(declared, held), true
	}
	if annotation.Exists() {
		return r.b.Union(held, 0), false
	}
	return held, false
}

func (r *reader) destructure(n, whole syntax.Node, kind facts.Kind, flags facts.Flags, hoisted bool) {
	held, _ := r.heldValue(n.Field("value"), n.Field("type"))
	bind := r.bindLocal
	if hoisted {
		bind = r.bindHoisted
	} else if r.b.AtMemberLevel() {
		bind = func(name syntax.Node, value facts.ExprID) {
			s := named(name, name)
			s.Flags, s.Doc = flags, build.DocBefore(whole)
			r.b.Decl(r.declare(s, kind)).Value = value
		}
	}
	r.bindPattern(n.Field("name"), held, bind)
}

// bindPattern takes a value apart as a pattern says.
func (r *reader) bindPattern(n syntax.Node, value facts.ExprID, bind binder) {
	switch n.Kind() {
	case "", "undefined", "this":
	case "identifier":
		bind(n, value)
	case "shorthand_property_identifier_pattern":
		bind(n, r.keyed(value, n))
	case "object_pattern":
		for part := range n.Named() {
			r.bindPattern(part, value, bind)
		}
	case "pair_pattern":
		r.bindPattern(n.Field("value"), r.keyed(value, n.Field("key")), bind)
	case "object_assignment_pattern":
		left := n.Field("left")
		if left.Kind() == "shorthand_property_identifier_pattern" {
			value = r.keyed(value, left)
			bind(left, r.b.Union(value, r.valueAs(n.Field("right"), value)))
		} else {
			r.bindPattern(left, r.value(n.Field("right")), bind)
		}
	case "assignment_pattern":
		r.bindPattern(n.Field("left"), r.b.Union(value, r.valueAs(n.Field("right"), value)), bind)
	case "array_pattern":
		r.bindElements(n, value, bind)
	case "rest_pattern", "parenthesized_expression", "non_null_expression":
		r.bindPattern(n.NamedChild(0), value, bind)
	default:
		r.mention(n, facts.UseWrite)
	}
}

func (r *reader) keyed(object facts.ExprID, key syntax.Node) facts.ExprID {
	if _, computed := keyName(key); computed {
		r.value(key.NamedChild(0))
		return r.b.Of(facts.OpIndex, object)
	}
	member := r.memberOf(object, key, facts.UseValue)
	if name, _ := keyName(key); r.isOwnGlobal(takenApart(key), name) {
		return r.ownGlobal(name)
	}
	return member
}

// takenApart is what the pattern around a key is matched with: window, in const { bus } = window.
func takenApart(key syntax.Node) syntax.Node {
	pattern := key.Parent()
	if pattern.Kind() != "object_pattern" {
		pattern = pattern.Parent()
	}
	if pattern.Parent().Kind() == "variable_declarator" {
		return pattern.Parent().Field("value")
	}
	return pattern.Parent().Field("right")
}

func (r *reader) bindElements(n syntax.Node, value facts.ExprID, bind binder) {
	position := 0
	for part := range n.Children() {
		switch {
		case part.Kind() == ",":
			position++
		case part.Kind() == "rest_pattern":
			r.bindPattern(part, r.b.Builtin("Array", r.b.Of(facts.OpIter, value)), bind)
		case part.IsNamed() && !part.IsExtra():
			r.bindPattern(part, r.b.Nth(facts.OpPart, value, position), bind)
		}
	}
}
