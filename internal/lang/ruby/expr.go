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
		w.closure(n.Field("parameters"), n.Field("body").Field("body"), 0)
	case "block", "do_block":
		w.block(n, 0)
	case "binary":
		return w.binary(n)
	case "unary":
		w.unary(n)
	case "yield":
		w.children(n)
		w.Call(0, n.Line(), anyArguments)
	case "pair":
		return w.pair(n)
	default:
		return w.literal(n)
	}
	return 0
}

func (w *walker) children(n syntax.Node) {
	for child := range n.Children() {
		if child.IsNamed() && child.Kind() != "comment" {
			w.expr(child)
		}
	}
}

// sequence reads statements, and returns the value of the last or of a rescue clause.
func (w *walker) sequence(n syntax.Node) facts.ExprID {
	var last facts.ExprID
	var rescued []facts.ExprID
	for child := range n.Children() {
		switch kind := child.Kind(); {
		case !child.IsNamed() || kind == "comment":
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
	var values []facts.ExprID
	for child := range n.Children() {
		switch field := child.FieldName(); {
		case !child.IsNamed() || child.Kind() == "comment":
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
		return w.Name(name)
	} else if w.frame.blocks > 0 && (name == "it" || name == "_1" || name == "_2") {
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

func (w *walker) assignment(n syntax.Node) facts.ExprID {
	left, right := n.Field("left"), n.Field("right")
	if isConstant(left) && makesClass(right) {
		w.declareType(n, left, facts.KindClass, right.Field("block").Field("body"), func() []facts.ExprID { return w.madeClassBases(right) })
		return 0
	}
	value := w.expr(right)
	w.store(left, value)
	return value
}

func (w *walker) operatorAssignment(n syntax.Node) facts.ExprID {
	left, memoizes := n.Field("left"), n.Field("operator").Kind() == "||="
	var old, object facts.ExprID
	switch {
	case left.Kind() == "call":
		object = w.mention(left.Field("receiver"), facts.UseQualifier)
		old = w.Call(w.Member(object, left.Field("method").Text()), left.EndLine())
	case left.Kind() == "element_reference":
		old = w.index(left, "[]", "[]=")
	case left.Kind() != "identifier" && !isConstant(left) || w.frame.locals[left.Text()]:
		old = w.expr(left)
	}
	value := w.expr(n.Field("right"))
	if !memoizes {
		value = 0
		if operator := n.Field("operator"); operator.Kind() != "&&=" {
			w.operate(old, strings.TrimSuffix(operator.Kind(), "="), operator)
		}
	}
	if left.Kind() == "call" {
		w.callSetter(object, left, value)
	} else if left.Kind() != "element_reference" {
		w.store(left, value)
	}
	return w.Union(value, old)
}

func (w *walker) callSetter(object facts.ExprID, target syntax.Node, value facts.ExprID) {
	w.Call(w.Member(object, target.Field("method").Text()+"="), target.EndLine(), facts.Operand{Expr: value})
}

func (w *walker) store(target syntax.Node, value facts.ExprID) {
	switch name := target.Text(); target.Kind() {
	case "identifier":
		if w.frame.locals[name] {
			w.Assign(name, value)
		} else {
			w.declareLocal(name, value)
		}
	case "instance_variable", "class_variable":
		if w.frame.holder != 0 {
			w.hiddenField(w.frame.holder, name, value, target)
		}
	case "constant", "scope_resolution":
		w.declareConstant(target, value)
	case "call":
		w.callSetter(w.mention(target.Field("receiver"), facts.UseQualifier), target, value)
	case "element_reference":
		w.index(target, "[]=")
	case "left_assignment_list", "destructured_left_assignment", "rest_assignment":
		for part := range target.Named() {
			w.store(part, 0)
		}
	default:
		w.expr(target)
	}
}

func (w *walker) declareConstant(target syntax.Node, value facts.ExprID) {
	parent, name := w.frame.holder, target
	if target.Kind() == "scope_resolution" {
		w.mention(target.Field("scope"), facts.UseQualifier)
		parent, name = w.qualifiers(target.Field("scope")), target.Field("name")
	} else if w.Decl(parent).Name == 0 {
		parent = w.frame.namespace // A block opens no scope for constants.
	}
	w.Decl(w.DeclareIn(parent, build.Decl{
		Name: name.Text(), Kind: facts.KindConstant, Flags: facts.Exported,
		Whole: build.At(target.Parent()), NameAt: build.At(name), Doc: docOf(target.Parent()),
	})).Value = value
}

func (w *walker) declareLocal(name string, value facts.ExprID) {
	if !w.frame.locals[name] {
		w.frame.locals[name] = true
		w.declared = append(w.declared, name)
	}
	w.Local(name, value)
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
