package python

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

func (w *walker) block(n syntax.Node) {
	var stubs []syntax.Node
	for statement := range n.Named() {
		switch {
		case isOverloadStub(statement):
			stubs = append(stubs, statement)
		case stubs != nil:
			w.definition(statement, stubs)
			stubs = nil
		default:
			w.statement(statement)
		}
	}
}

func (w *walker) statement(n syntax.Node) {
	switch n.Kind() {
	case "expression_statement":
		if !isProse(n) {
			w.children(n)
		}
	case "function_definition", "class_definition", "decorated_definition":
		w.definition(n, nil)
	case "return_statement":
		if value := n.NamedChild(0); value.Exists() {
			w.frame.returns = append(w.frame.returns, w.expr(value))
		}
	case "if_statement", "elif_clause":
		w.conditional(n)
	case "for_statement":
		w.bind(n.Field("left"), w.Of(facts.OpIter, w.expr(n.Field("right"))))
		w.block(n.Field("body"))
		w.block(n.Field("alternative"))
	case "with_statement":
		w.with(n)
	case "try_statement":
		w.try(n)
	case "except_clause", "except_group_clause":
		w.except(n)
	case "raise_statement":
		w.raise(n)
	case "case_pattern":
		w.casePattern(n)
	case "import_statement":
		w.importModules(n)
	case "import_from_statement":
		w.importNames(n)
	case "global_statement":
		w.frame.globals = appendTexts(w.frame.globals, n)
	case "nonlocal_statement":
		w.frame.nonlocals = appendTexts(w.frame.nonlocals, n)
	case "type_alias_statement":
		w.typeAlias(n, n.Field("name"), n.Field("type_parameters"), n.Field("value"))
	case "future_import_statement":
		w.defersAnnotations = w.defersAnnotations || strings.Contains(n.Text(), "annotations")
	case "pass_statement":
	case "block", "while_statement", "else_clause", "finally_clause", "match_statement", "case_clause":
		w.block(n)
	default:
		w.expr(n)
	}
}

func appendTexts(texts []string, n syntax.Node) []string {
	for child := range n.Named() {
		texts = append(texts, child.Text())
	}
	return texts
}

func (w *walker) conditional(n syntax.Node) {
	condition := n.Field("condition")
	defer w.probeIf(testsAbility(condition))()
	w.expr(condition)
	flags, narrowed, endExcuse := w.importFlags, len(w.narrowed), func() {}
	if lastName(condition) == "TYPE_CHECKING" {
		w.importFlags |= facts.TypesOnly
		endExcuse = w.Excuse(facts.Unevaluated)
	}
	w.narrow(condition)
	if w.frame.kind == moduleFrame && isMainGuard(condition) {
		w.program(n)
	} else {
		w.block(n.Field("consequence"))
	}
	endExcuse()
	w.importFlags, w.narrowed = flags, w.narrowed[:narrowed]
	for alternative := range n.Fields("alternative") {
		w.statement(alternative)
	}
}

// program reads the block that runs only when the file is started.
func (w *walker) program(guard syntax.Node) {
	id := w.Declare(build.Decl{Kind: facts.KindFile, Flags: facts.Test, Whole: build.At(guard.Field("consequence"))})
	w.Enter(id)
	defer w.leaveFunction(w.enterFunction(id))
	w.frame.allGlobal = true
	w.Entry(facts.EntryMain, "", "main", 0, guard.Line())
	w.block(guard.Field("consequence"))
}

func isMainGuard(condition syntax.Node) bool {
	left, right := condition.NamedChild(0), condition.NamedChild(1)
	switch condition.Kind() {
	case "parenthesized_expression":
		return isMainGuard(left)
	case "boolean_operator":
		return condition.Field("operator").Kind() == "and" && (isMainGuard(left) || isMainGuard(right))
	}
	if right.Text() == "__name__" {
		left, right = right, left
	}
	name, _ := literal(right)
	return left.Text() == "__name__" && name == "__main__" && condition.Has("==")
}

// narrow gives a local the class that a condition has just checked for.
func (w *walker) narrow(condition syntax.Node) {
	switch condition.Kind() {
	case "parenthesized_expression":
		w.narrow(condition.NamedChild(0))
	case "boolean_operator":
		if condition.Field("operator").Kind() == "and" {
			w.narrow(condition.Field("left"))
			w.narrow(condition.Field("right"))
		}
	case "call":
		if condition.FirstChild().Text() != "isinstance" {
			return
		}
		subject, class := argument(condition, 0, ""), argument(condition, 1, "")
		if subject.Kind() == "identifier" && w.IsLocal(subject.Text()) {
			if value := w.Of(facts.OpInstance, w.path(class)); value != 0 {
				w.narrowed = append(w.narrowed, narrowing{subject.Text(), value})
			}
		}
	}
}

func (w *walker) with(n syntax.Node) {
	if clause := n.ChildOfKind("with_clause"); strings.Contains(clause.Text(), "suppress(") && catchesImportError(clause) {
		defer func(flags facts.ImportFlags) { w.importFlags = flags }(w.importFlags)
		w.importFlags |= facts.Optional
	}
	defer w.probeIf(expectsFailure(n.ChildOfKind("with_clause").Text()))()
	enter, exit := "__enter__", "__exit__"
	if n.FirstChild().Kind() == "async" {
		enter, exit = "__aenter__", "__aexit__"
	}
	for item := range n.ChildOfKind("with_clause").Named() {
		value, target := splitAs(item.NamedChild(0))
		manager := w.expr(value)
		entered := w.Call(w.Member(manager, enter), value.Line())
		w.Call(w.Member(manager, exit), value.Line(), facts.Operand{Flags: facts.Spread})
		w.bind(target, entered)
	}
	w.block(n.Field("body"))
}

// splitAs takes `value as target` apart.
func splitAs(n syntax.Node) (value, target syntax.Node) {
	if n.Kind() != "as_pattern" {
		return n, syntax.Node{}
	}
	return n.NamedChild(0), n.Field("alias")
}

func (w *walker) try(n syntax.Node) {
	flags := w.importFlags
	for clause := range n.Children() {
		if clause.Kind() == "except_clause" && catchesImportError(clause.NamedChild(0)) {
			w.importFlags |= facts.Optional
		}
	}
	endProbe := w.probeIf(triesOutNames(n))
	w.block(n.Field("body"))
	endProbe()
	for clause := range n.Named() {
		if clause != n.Field("body") {
			w.statement(clause)
		}
	}
	w.importFlags = flags
}

func catchesImportError(caught syntax.Node) bool {
	text := caught.Text()
	return caught.Kind() == "block" || strings.Contains(text, "ImportError") || strings.Contains(text, "ModuleNotFoundError") ||
		strings.Contains(text, "Exception")
}

func (w *walker) except(n syntax.Node) {
	if caught := n.NamedChild(0); caught.Kind() != "block" {
		classes, target := splitAs(caught)
		w.bind(target, w.instancesOf(classes))
	}
	w.block(n.Field("body"))
}

// instancesOf reads the class, or tuple of classes, of an except clause or an isinstance call.
func (w *walker) instancesOf(classes syntax.Node) facts.ExprID {
	switch classes.Kind() {
	case "tuple", "expression_list":
		var instances []facts.ExprID
		for class := range classes.Named() {
			instances = append(instances, w.instancesOf(class))
		}
		return w.Union(instances...)
	case "identifier", "attribute":
		return w.Of(facts.OpInstance, w.mention(classes, facts.UseType))
	}
	w.expr(classes)
	return 0
}

// raise makes an instance of a class that is raised without parentheses.
func (w *walker) raise(n syntax.Node) {
	for child := range n.Named() {
		if child.Kind() != "call" && child.FieldName() == "" && isClassName(lastName(child)) {
			callee, line := w.callee(child)
			w.Call(callee, line)
		} else {
			w.expr(child)
		}
	}
}

func (w *walker) casePattern(n syntax.Node) {
	switch n.Kind() {
	case "dotted_name":
		if n.NamedCount() == 1 {
			w.bind(n.FirstChild(), 0)
		} else {
			w.dottedName(n, facts.UseValue)
		}
	case "class_pattern":
		class := w.dottedName(n.FirstChild(), facts.UseType)
		for part := range n.Named() {
			if part.Kind() == "keyword_pattern" {
				w.Use(w.Member(w.Of(facts.OpInstance, class), part.Field("name").Text()), part.Line(), facts.UseValue)
			}
			if part != n.FirstChild() {
				w.casePattern(part)
			}
		}
	case "identifier":
		if n.FieldName() != "name" {
			w.bind(n, 0)
		}
	case "string":
		w.expr(n)
	default:
		for part := range n.Named() {
			w.casePattern(part)
		}
	}
}

func (w *walker) dottedName(n syntax.Node, use facts.Use) facts.ExprID {
	value := w.name(n.FirstChild().Text())
	for part := range n.Named() {
		if part.Prev().Exists() {
			value = w.Member(w.Use(value, part.Line(), facts.UseQualifier), part.Text())
		}
	}
	return w.Use(value, n.EndLine(), use)
}
