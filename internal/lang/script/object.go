package script

import (
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// object reads a literal that has no name of its own.
func (r *reader) object(n syntax.Node, expected facts.ExprID) facts.ExprID {
	place := placeOf(n)
	if !holdsFunction(n) && (!isKept(place) || place.Kind() != "variable_declarator" && !holdsValue(n)) {
		_, pairs := r.entries(n, nil, expected)
		if holdsValue(n) {
			return r.b.Given(0, pairs)
		}
		return r.b.Given(r.b.Builtin("Object"), pairs)
	}
	id := r.declare(slot{Decl: build.Decl{Whole: build.At(n)}}, facts.KindObject)
	members := r.instanceOwner(id)
	// Whoever is given the object may call its methods, and no name shows who that is.
	members.flags = facts.Escapes
	r.objectBody(members, n, expected, nil)
	return r.b.Ref(id)
}

// namedObject declares `const name = {...}` and `= Object.create(base)`. It returns 0 for any other value.
func (r *reader) namedObject(s slot, value, annotation syntax.Node) facts.DeclID {
	inner, exported := bare(value), false
	for inner.Kind() == "assignment_expression" && r.isExportsObject(inner.Field("left")) {
		inner, exported = bare(inner.Field("right")), true
	}
	literal, prototype := inner, syntax.Node{}
	if inner.Kind() == "call_expression" {
		first := inner.Field("arguments").NamedChild(0)
		switch callee := inner.Field("function").Text(); {
		case inner.Field("arguments").NamedCount() != 1:
		case callee == "Object.freeze" || callee == "Object.seal":
			literal = bare(first)
		case callee == "Object.create" && first.Kind() != "null":
			prototype = first
		}
	}
	// A table with a declared type is better known by that type.
	if literal.Kind() != "object" && !prototype.Exists() || (annotation.Exists() || isAsserted(value)) && !holdsFunction(literal) {
		return 0
	}
	s.Signature = build.Range{Start: s.NameAt.Start, End: max(s.NameAt.End, annotation.End())}
	id := r.declare(s, facts.KindObject)
	r.holders[s.Name] = facts.KindObject
	r.initialise(id, func() {
		if inner.Kind() == "call_expression" {
			r.noteCall(inner)
		}
		expected := r.assertedType(value, r.typeOf(annotation))
		if prototype.Exists() {
			r.objectBody(r.instanceOwner(id), syntax.Node{}, expected, []facts.ExprID{r.b.Of(facts.OpTypeOf, r.value(prototype))})
		} else {
			r.objectBody(r.instanceOwner(id), literal, expected, nil)
		}
	})
	if exported {
		r.exportMain(r.b.Ref(id), value)
		r.exposed = append(r.exposed, s.Name)
	}
	return id
}

func isAsserted(value syntax.Node) bool {
	return value.Kind() == "as_expression" && value.NamedChild(1).Exists()
}

func (r *reader) objectBody(o *owner, literal syntax.Node, expected facts.ExprID, bases []facts.ExprID) {
	calls := r.calls
	spread, pairs := r.entries(literal, o, expected)
	bases = append(bases, spread...)
	r.b.Give(o.decl, pairs)
	if expected != 0 && holdsFunction(literal) && placeOf(literal).Kind() != "arguments" {
		bases = append(bases, r.b.Of(facts.OpTypeOf, expected))
	}
	r.b.Decl(o.decl).Bases = r.b.Exprs(bases...)
	if !holdsValue(literal) {
		r.calls = calls
	}
}

// entries adds a literal's entries to an owner, or with none only reads them.
// It returns the types of what is spread, and the literal as a table.
func (r *reader) entries(literal syntax.Node, o *owner, expected facts.ExprID) (spread []facts.ExprID, pairs facts.ExprID) {
	var entries []facts.Operand
	for n := range literal.Named() {
		key, value := n.Field("key"), n.Field("value")
		switch n.Kind() {
		case "spread_element":
			source := r.valueAs(n.NamedChild(0), expected)
			switch {
			case o == nil:
			case o.isModule():
				r.b.Open(source, facts.Reexported)
			case o.decl != 0 && r.namespaces[n.NamedChild(0).Text()]:
				if d := r.b.Decl(o.decl); d.Value == 0 {
					d.Value = source
				} else {
					d.Value = r.b.Union(d.Value, source)
				}
			default:
				spread = append(spread, r.b.Of(facts.OpTypeOf, source))
			}
			continue
		case "method_definition":
			s := r.keySlot(o, n.Field("name"), n)
			r.noteOption(literal, s.Name, r.method(s, n, r.expectedMember(expected, s.Name)))
			continue
		case "shorthand_property_identifier":
			key, value = n, n
		case "pair":
		default:
			r.statement(n)
			continue
		}
		name, computed := keyName(key)
		if computed {
			r.value(key.NamedChild(0))
			if o != nil && o.decl != 0 && !isSymbolKey(key.NamedChild(0)) {
				r.b.Dynamic("a computed key", r.b.Ref(o.decl), "", "", key.Line(), facts.DefinesMember)
			}
		}
		r.noteFolderSetting(name, value)
		entry := facts.Operand{Name: r.b.Intern(name)}
		if o == nil || isPrimitive(value) && !o.isModule() && !r.isNamedObject(o) {
			entry.Expr = r.valueAs(value, r.expectedOf(value, expected, name))
		} else {
			var id facts.DeclID
			entry.Expr, id = r.setMember(o.member(key, n), value, r.expectedOf(value, expected, name))
			r.noteOption(literal, name, id)
		}
		entries = append(entries, entry)
	}
	return spread, r.b.Pairs(entries...)
}

// isNamedObject reports whether other code can name an owner, so that even its plainest keys are worth declaring.
func (r *reader) isNamedObject(o *owner) bool { return o.decl != 0 && r.b.Decl(o.decl).Name != 0 }

func (r *reader) expectedOf(value syntax.Node, object facts.ExprID, name string) facts.ExprID {
	if !takesContext(value) {
		return 0
	}
	return r.expectedMember(object, name)
}

func (r *reader) expectedMember(object facts.ExprID, name string) facts.ExprID {
	if object == 0 {
		return 0
	}
	return r.b.Member(object, name)
}

// takesContext reports whether an expression may hold a callback that takes its types from where it stands.
func takesContext(n syntax.Node) bool {
	switch n = bare(n); n.Kind() {
	case "object", "array", "ternary_expression", "jsx_expression":
		return true
	}
	return isFunction(n)
}

// setMember gives a member its value. A function or class becomes a symbol, whose id is returned too.
func (r *reader) setMember(s slot, value syntax.Node, expected facts.ExprID) (facts.ExprID, facts.DeclID) {
	var id facts.DeclID
	if inner := bare(value); isFunction(inner) {
		id = r.function(s, inner, s.functionKind(), r.assertedType(value, expected))
	} else {
		id = r.namedValue(s, value, syntax.Node{})
	}
	switch {
	case id != 0:
		return r.b.Ref(id), id
	case s.owner.isModule():
		return r.exportMember(s, value), 0
	}
	held := r.documented(value, r.valueAs(value, expected))
	s.Flags = s.Flags&^facts.Escapes | facts.Hidden
	kind := facts.KindField
	if r.holders[value.Text()] == facts.KindFunction && value.Parent().Kind() != "assignment_expression" {
		// `{ run }` gives a function a second name.
		kind = facts.KindAlias
	}
	r.b.Decl(r.declare(s, kind)).Value = held
	return held, 0
}

// placeOf returns the node that an expression stands in, past parentheses and assertions.
func placeOf(n syntax.Node) syntax.Node {
	for {
		switch n = n.Parent(); n.Kind() {
		case "parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression", "type_assertion":
		default:
			return n
		}
	}
}

// isKept reports whether the members of a literal in this place can be reached through its value later.
func isKept(place syntax.Node) bool {
	switch place.Kind() {
	case "variable_declarator", "return_statement", "arrow_function", "assignment_expression", "export_statement",
		"public_field_definition":
		return true
	case "pair":
		outer := placeOf(place.Parent())
		return outer.Kind() != "pair" && isKept(outer)
	}
	return false
}

func holdsFunction(literal syntax.Node) bool {
	if literal.Kind() != "object" {
		return false
	}
	for n := range literal.Named() {
		value := bare(n.Field("value"))
		if n.Kind() == "method_definition" || isFunction(value) || value.Kind() == "class" || wrappedFunction(value).Exists() {
			return true
		}
	}
	return false
}

// holdsValue reports whether a literal has an entry that is neither a primitive nor a function.
func holdsValue(literal syntax.Node) bool {
	for n := range literal.Named() {
		if value := n.Field("value"); n.Kind() != "method_definition" && !isPrimitive(value) && !isFunction(value) {
			return true
		}
	}
	return false
}
