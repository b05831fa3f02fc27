package script

import (
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// narrowing is a variable that `instanceof` has shown to hold a certain type.
type narrowing struct {
	name  string
	value facts.ExprID
}

func (r *reader) statements(parent syntax.Node) {
	for n := range parent.Named() {
		r.statement(n)
	}
}

func (r *reader) block(read func()) {
	r.b.Push()
	r.frame.blocks++
	read()
	r.frame.blocks--
	r.b.Leave()
}

func (r *reader) statement(n syntax.Node) {
	switch n.Kind() {
	case "expression_statement":
		if inner := n.NamedChild(0); inner.Kind() != "string" {
			r.value(inner)
		}
	case "return_statement":
		if result := n.NamedChild(0); result.Exists() {
			value := r.valueAs(result, r.frame.expected)
			r.frame.returns = append(r.frame.returns, value)
		}
	case "if_statement":
		r.noteMainGuard(n.Field("condition"))
		r.value(n.Field("condition"))
		outer := r.besideCode
		r.besideCode = outer || n.Field("condition").Text() == "(import.meta.vitest)"
		r.whenTrue(n.Field("condition"), func() { r.statement(n.Field("consequence")) })
		r.besideCode = outer
		r.statements(n.Field("alternative"))
	case "statement_block", "for_statement", "switch_body":
		r.block(func() { r.statements(n) })
	case "for_in_statement":
		r.block(func() { r.loop(n) })
	case "catch_clause":
		r.block(func() {
			r.typeOf(n.Field("type"))
			r.bindPattern(n.Field("parameter"), 0, r.bindLocal)
			r.statement(n.Field("body"))
		})
	case "switch_case":
		for child := range n.Named() {
			if child.FieldName() != "value" || child.Kind() != "string" {
				r.statement(child)
			}
		}
	case "switch_statement", "switch_default", "try_statement", "finally_clause", "while_statement", "do_statement",
		"labeled_statement", "throw_statement", "ERROR":
		r.statements(n)
	case "with_statement":
		r.b.Dynamic("with", r.value(n.Field("object")), "", "", n.Line(), 0)
		end := r.b.Excuse(facts.Probing) // Any name may be a member of the object.
		r.statement(n.Field("body"))
		end()
	case "import_statement":
		r.importStatement(n)
	case "export_statement":
		r.exportStatement(n)
	case "", "break_statement", "continue_statement", "empty_statement", "statement_identifier", "hash_bang_line":
	default:
		if !r.declaration(n, n, 0) {
			r.value(n)
		}
	}
}

// declaration reads n if it is one. whole is n with the `export` or `declare` before it.
func (r *reader) declaration(n, whole syntax.Node, flags facts.Flags) bool {
	declared := func() slot {
		s := named(n.Field("name"), whole)
		s.Flags = flags
		return s
	}
	switch n.Kind() {
	case "lexical_declaration", "variable_declaration":
		r.variables(n, whole, flags)
	case "function_declaration":
		r.hoistFunction(n.Field("name").Text(), r.lexicalFunction(declared(), n, 0))
	case "function_signature":
		if isLeftBehind(n, whole) {
			r.b.Push()
			r.functionParts(n, &owner{}, 0)
			r.b.Leave()
		} else if !overloadsNext(whole) {
			r.function(declared(), n, facts.KindFunction, 0)
		}
	case "class_declaration":
		r.class(declared(), n)
	case "interface_declaration":
		r.interfaceDeclaration(declared(), n)
	case "type_alias_declaration":
		r.typeAlias(declared(), n)
	case "enum_declaration":
		r.enum(declared(), n)
	case "internal_module":
		s := declared()
		if n.Parent().Kind() == "ambient_declaration" {
			s.Flags |= facts.Abstract
		}
		r.namespace(s, n.Field("body"))
	case "import_alias":
		r.alias(n.NamedChild(0).Text(), r.mention(n.NamedChild(1), facts.UseImport), flags, n)
	case "ambient_declaration":
		for child := range n.Named() {
			if child.Kind() == "statement_block" {
				s := named(n.ChildOfKind("global"), whole)
				s.Flags = facts.Abstract
				r.b.Open(r.b.Ref(r.namespace(s, child)), facts.Visible|facts.Everywhere)
			} else {
				r.declaration(child, whole, flags)
			}
		}
	default:
		return false
	}
	return true
}

// hoistFunction makes a function that a block declares visible after the block, as sloppy mode does.
func (r *reader) hoistFunction(name string, id facts.DeclID) {
	if r.frame.blocks > 0 && !r.typed && !r.isES {
		r.frame.hoisted = append(r.frame.hoisted, hoistedName{name, id})
	}
}

func (r *reader) namespace(s slot, body syntax.Node) facts.DeclID {
	outer, id := r.frame, r.declare(s, facts.KindModule)
	r.frame = &frame{}
	r.initialise(id, func() {
		r.statements(body)
		r.hoist()
	})
	r.frame = outer
	return id
}

func (r *reader) loop(n syntax.Node) {
	item := r.b.Builtin("string")
	if source := r.value(n.Field("right")); n.Field("operator").Kind() == "of" {
		item = r.b.Of(facts.OpIter, source)
		if n.Has("await") {
			item = r.b.Of(facts.OpUnwrap, item)
		}
	}
	switch n.Field("kind").Kind() {
	case "":
		r.bindPattern(n.Field("left"), item, r.bindAssigned)
	case "var":
		r.bindPattern(n.Field("left"), item, r.bindHoisted)
	default:
		r.bindPattern(n.Field("left"), item, r.bindLocal)
	}
	r.statement(n.Field("body"))
}

// whenTrue reads code that runs only if the condition holds.
func (r *reader) whenTrue(condition syntax.Node, read func()) {
	before := len(r.narrowed)
	r.narrow(condition, maxNarrowings)
	read()
	r.narrowed = r.narrowed[:before]
}

// maxNarrowings bounds how far back a chain of && is searched.
const maxNarrowings = 4

func (r *reader) narrow(condition syntax.Node, depth int) {
	if condition = bare(condition); condition.Kind() != "binary_expression" || depth == 0 {
		return
	}
	left, right := condition.Field("left"), condition.Field("right")
	switch condition.Field("operator").Kind() {
	case "&&":
		r.narrow(left, depth-1)
		r.narrow(right, depth-1)
	case "instanceof":
		if left.Kind() == "identifier" && right.Kind() == "identifier" {
			r.narrowed = append(r.narrowed, narrowing{left.Text(), r.b.Of(facts.OpInstance, r.b.Name(right.Text()))})
		}
	}
}
