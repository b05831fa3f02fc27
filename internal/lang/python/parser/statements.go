package parser

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/syntax/descent"
)

func (p *parser) simpleStatements() {
	for p.simpleStatement(); p.Accept(";") && p.Class != descent.EndOfLine; {
		p.simpleStatement()
	}
	p.endLine()
}

func (p *parser) atStatementEnd() bool { return p.Class == descent.EndOfLine || p.Text == ";" }

func (p *parser) simpleStatement() {
	switch p.Text {
	case "pass":
		p.Wrapped("pass_statement")
	case "break":
		p.Wrapped("break_statement")
	case "continue":
		p.Wrapped("continue_statement")
	case "return":
		p.Prefixed("return_statement", p.optionalExpressions)
	case "raise":
		p.Prefixed("raise_statement", p.raised)
	case "del":
		p.Prefixed("delete_statement", p.expressions)
	case "assert":
		p.Prefixed("assert_statement", func() { p.Separated(",", p.expression) })
	case "global":
		p.Prefixed("global_statement", p.names)
	case "nonlocal":
		p.Prefixed("nonlocal_statement", p.names)
	case "import":
		p.Prefixed("import_statement", func() { p.Separated(",", p.importedName) })
	case "from":
		p.importFrom()
	case "print":
		p.expressionOr("print_statement", p.printed)
	case "exec":
		p.expressionOr("exec_statement", p.expressions)
	case "type":
		p.expressionOr("type_alias_statement", p.typeAlias)
	default:
		p.expressionStatement()
	}
}

// expressionOr reads a statement whose first word is a keyword only if it cannot be a name.
func (p *parser) expressionOr(kind string, afterKeyword func()) {
	if !p.Attempt(func() bool { p.expressionStatement(); return p.atStatementEnd() }) {
		p.Prefixed(kind, afterKeyword)
	}
}

func (p *parser) optionalExpressions() {
	if p.startsExpression() {
		p.expressions()
	}
}

func (p *parser) raised() {
	if p.optionalExpressions(); p.Accept("from") {
		p.expression()
		p.Label("cause")
	}
}

func (p *parser) printed() {
	p.Accept(">>")
	p.expressions()
}

func (p *parser) names() { p.Separated(",", func() { p.identifier("") }) }

func (p *parser) typeAlias() {
	p.identifier("name")
	p.typeParameters()
	p.Expect("=")
	p.annotation("value")
}

func (p *parser) dottedName() {
	m := p.Mark()
	p.Separated(".", func() { p.identifier("") })
	p.Group(m, "dotted_name")
}

func (p *parser) importedName() {
	m := p.Mark()
	p.dottedName()
	if p.Label("name"); p.Accept("as") {
		p.identifier("alias")
		p.Group(m, "aliased_import")
		p.Label("name")
	}
}

func (p *parser) importFrom() {
	m, kind := p.Mark(), "import_from_statement"
	if p.Take(); p.Text == "__future__" {
		kind = "future_import_statement"
	}
	p.moduleName()
	p.Expect("import")
	switch {
	case p.Text == "*":
		p.Wrapped("wildcard_import")
	case p.Accept("("):
		p.importedName()
		p.rest(")", p.importedName)
	default:
		p.Separated(",", p.importedName)
	}
	p.Group(m, kind)
}

func (p *parser) moduleName() {
	m, isRelative := p.Mark(), false
	for p.Accept(".") || p.Accept("...") {
		isRelative = true
	}
	if !isRelative || p.Text != "import" {
		p.dottedName()
	}
	if isRelative {
		p.Group(m, "relative_import")
	}
	p.Label("module_name")
}

func (p *parser) expressionStatement() {
	m := p.Mark()
	p.assignmentOrValue(true)
	p.Group(m, "expression_statement")
}

func (p *parser) isAugmenting() bool {
	return p.Class == descent.Punctuation && len(p.Text) > 1 && strings.HasSuffix(p.Text, "=") && p.Text != ":="
}

// assignmentOrValue reads a = b = c as an assignment whose right side is another. Only the outermost may have a type, or add.
func (p *parser) assignmentOrValue(isOutermost bool) {
	before := p.Save()
	if p.yieldOrExpressions(); p.Text != "=" && (!isOutermost || p.Text != ":" && !p.isAugmenting()) {
		return
	}
	if !isSingleTarget(p.LatestKind()) {
		p.Restore(before)
		p.targets()
	}
	p.Label("left")
	kind := "assignment"
	switch {
	case p.isAugmenting():
		kind = "augmented_assignment"
		p.Take()
		p.Label("operator")
		p.yieldOrExpressions()
		p.Label("right")
	case p.Accept(":"):
		if p.annotation("type"); p.Accept("=") {
			p.yieldOrExpressions()
			p.Label("right")
		}
	default:
		p.Expect("=")
		p.Enter()
		p.assignmentOrValue(false)
		p.Leave()
		p.Label("right")
	}
	p.Group(before.Mark, kind)
}

func isSingleTarget(kind string) bool {
	return kind == "identifier" || kind == "attribute" || kind == "subscript"
}

func (p *parser) targets() { p.commaList("pattern_list", p.target) }

func (p *parser) target() {
	p.Enter()
	switch {
	case p.Text == "*":
		p.Prefixed("list_splat_pattern", p.target)
	case p.Text == "(" && p.unpacking("tuple_pattern", ")"), p.Text == "[" && p.unpacking("list_pattern", "]"):
	default:
		if p.primary(); !isSingleTarget(p.LatestKind()) {
			p.Fail()
		}
	}
	p.Leave()
}

// unpacking reads targets in brackets, unless the brackets only begin a target: (a or b).c.
func (p *parser) unpacking(kind, closer string) bool {
	return p.Attempt(func() bool {
		p.List(kind, p.Text, closer, p.target)
		return p.Text != "." && p.Text != "[" && p.Text != "("
	})
}

// loopTargets reads `async for a, b in`.
func (p *parser) loopTargets() {
	p.Accept("async")
	p.Expect("for")
	p.targets()
	p.Label("left")
	p.Expect("in")
}
