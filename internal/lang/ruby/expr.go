package ruby

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// expr records the mentions in an expression and returns its value.
func (w *walker) expr(n syntax.Node) facts.ExprID {
	switch n.Kind() {
	case "":
	case "identifier":
		return w.identifier(n)
	case "constant", "scope_resolution":
		return w.mention(n, facts.UseValue)
	case "instance_variable", "class_variable":
		if self := w.self(); self != 0 {
			return w.Member(self, n.Text())
		}
	case "self":
		return w.self()
	case "super":
		return w.super(n.Line(), anyArguments)
	case "call":
		return w.call(n)
	case "element_reference":
		return w.index(n, "[]")
	case "assignment":
		return w.assignment(n)
	case "operator_assignment":
		return w.operatorAssignment(n)
	case "method", "singleton_method":
		return w.method(n)
	case "class", "module":
		w.typeDefinition(n)
	case "singleton_class":
		w.singletonClass(n)
	case "alias":
		w.alias(n.Field("name"), n.Field("alias"))
	case "undef":
	case "body_statement", "block_body", "then", "else", "begin", "parenthesized_statements":
		return w.sequence(n)
	case "if", "unless", "elsif", "conditional", "if_modifier", "unless_modifier", "case", "case_match", "when", "in_clause",
		"rescue", "rescue_modifier":
		return w.branches(n)
	case "return":
		w.frame.returns = append(w.frame.returns, w.returned(n.NamedChild(0)))
		return w.Nothing()
	case "for":
		w.store(n.Field("pattern"), w.Of(facts.OpIter, w.expr(n.Field("value").NamedChild(0))))
		w.expr(n.Field("body"))
	case "match_pattern", "test_pattern":
		w.expr(n.Field("value"))
		w.pattern(n.Field("pattern"))
	case "exceptions":
		for class := range n.Named() {
			w.mention(class, facts.UseType)
		}
	case "exception_variable":
		w.store(n.NamedChild(0), 0)
	case "lambda":
		lent := w.frame.lent
		w.frame.lent = true
		w.closure(n.Field("parameters"), n.Field("body").Field("body"), 0)
		w.frame.lent = lent
	case "block", "do_block":
		w.block(n, 0)
	case "binary":
		return w.binary(n)
	case "unary":
		w.unary(n)
	case "yield":
		w.children(n)
		w.callValue(n.Line())
	case "pair":
		return w.pair(n)
	default:
		return w.literal(n)
	}
	return 0
}

// isCode accepts the body of a heredoc, which the grammar makes an extra and Named therefore skips.
func isCode(n syntax.Node) bool { return n.IsNamed() && n.Kind() != "comment" }

func (w *walker) children(n syntax.Node) {
	for child := range n.Children() {
		if isCode(child) {
			w.expr(child)
		}
	}
}

// sequence reads statements, and returns the value of the last or of a rescue clause.
func (w *walker) sequence(n syntax.Node) facts.ExprID {
	if rescuesLookup(n) {
		defer w.Excuse(facts.Probing)()
	}
	var last facts.ExprID
	var rescued []facts.ExprID
	for child := range n.Children() {
		switch kind := child.Kind(); {
		case !isCode(child):
		case kind == "rescue":
			rescued = append(rescued, w.expr(child))
		case kind == "ensure" || kind == "heredoc_body":
			w.expr(child)
		default:
			last = w.expr(child)
		}
	}
	return w.Union(append(rescued, last)...)
}

// branches reads a conditional, whose value is that of any of its branches.
func (w *walker) branches(n syntax.Node) facts.ExprID {
	if testsAbility(n.Field("condition")) {
		defer w.Excuse(facts.Probing)()
	}
	var values []facts.ExprID
	for child := range n.Children() {
		switch field := child.FieldName(); {
		case !isCode(child):
		case field == "pattern" && n.Kind() == "in_clause":
			w.pattern(child)
		case field == "pattern" && isConstant(child.FirstChild()):
			w.mention(child.FirstChild(), facts.UseType)
		case field == "condition":
			w.expr(child)
			if text := child.Text(); strings.Contains(text, "__FILE__") && (strings.Contains(text, "$0") || strings.Contains(text, "$PROGRAM_NAME")) {
				w.Entry(facts.EntryMain, "", "main", 0, child.Line())
			}
		case field == "value" || field == "pattern" || field == "guard" || field == "exceptions" || field == "variable" || child.IsExtra():
			w.expr(child)
		default:
			values = append(values, w.expr(child))
		}
	}
	return w.Union(values...)
}

func (w *walker) returned(values syntax.Node) facts.ExprID {
	switch values.NamedCount() {
	case 0:
		return w.Nothing()
	case 1:
		return w.expr(values.NamedChild(0))
	}
	w.children(values)
	return 0
}

func (w *walker) identifier(n syntax.Node) facts.ExprID {
	if name := n.Text(); w.frame.locals[name] {
		w.Dismiss(build.At(n))
		return w.Name(name)
	} else if w.frame.blocks > 0 && (name == "it" || name == "_1" || name == "_2") {
		w.Dismiss(build.At(n))
		return 0
	}
	return w.send(&message{node: n, name: n.Text(), line: n.Line()})
}

func (w *walker) pair(n syntax.Node) facts.ExprID {
	key, value := n.Field("key"), n.Field("value")
	if !value.Exists() {
		return w.identifier(key) // `name:` stands for `name: name`.
	}
	if key.Kind() != "hash_key_symbol" {
		w.expr(key)
	} else if n.Parent().Kind() == "hash" {
		w.spelledMethod(key.Text(), key.Line()) // A table's keys may be sent. A call's keywords name its parameters.
	}
	return w.expr(value)
}

// pattern reads the left side of `in`, where a name is a new local.
func (w *walker) pattern(n syntax.Node) {
	switch n.Kind() {
	case "identifier":
		w.store(n, 0)
	case "constant", "scope_resolution":
		w.mention(n, facts.UseType)
	case "keyword_pattern":
		if value := n.Field("value"); value.Exists() {
			w.pattern(value)
		} else {
			w.declareLocal(n.Field("key").Text(), 0)
		}
	case "array_pattern", "find_pattern", "hash_pattern", "alternative_pattern", "as_pattern", "parenthesized_pattern",
		"splat_parameter", "hash_splat_parameter":
		for part := range n.Named() {
			w.pattern(part)
		}
	default:
		w.expr(n)
	}
}

// blockLocals returns a function that forgets the locals declared since, as the end of a block does.
func (w *walker) blockLocals() (forget func()) {
	locals, before := w.frame.locals, len(w.declared)
	return func() {
		for _, name := range w.declared[before:] {
			delete(locals, name)
		}
		w.declared = w.declared[:before]
	}
}

// block reads a block whose first parameter holds first.
func (w *walker) block(n syntax.Node, first facts.ExprID) facts.ExprID {
	return w.closure(n.Field("parameters"), n.Field("body"), first)
}

func (w *walker) closure(params, body syntax.Node, first facts.ExprID) facts.ExprID {
	defer w.blockLocals()()
	w.Push()
	defer w.Leave()
	if params.NamedCount() > 1 {
		first = 0
	}
	w.parameters(params, first)
	return w.expr(body)
}
