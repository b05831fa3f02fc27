package script

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/words"
)

// docTypes are the types that a JSDoc comment gives to a function, as written.
type docTypes struct {
	params map[string]string
	result string
}

// docAbove returns the JSDoc comment above a value, or above the statement that names it.
func docAbove(n syntax.Node) string {
	for n.Prev().Kind() != "comment" {
		switch n = n.Parent(); n.Kind() {
		case "variable_declarator", "lexical_declaration", "variable_declaration", "export_statement", "assignment_expression",
			"expression_statement", "pair", "public_field_definition":
		default:
			return ""
		}
	}
	if comment, ok := strings.CutPrefix(n.Prev().Text(), "/**"); ok {
		return comment
	}
	return ""
}

// documented adds the type that a @type tag gives to a JavaScript value.
func (r *reader) documented(n syntax.Node, value facts.ExprID) facts.ExprID {
	if r.typed {
		return value
	}
	_, tag, _ := strings.Cut(docAbove(n), "@type {")
	written, _, _ := strings.Cut(tag, "}")
	if declared := r.docType(written); declared != 0 {
		return r.b.Union(declared, value)
	}
	return value
}

func (r *reader) docTypesOf(function syntax.Node) (doc docTypes) {
	if r.typed {
		return doc
	}
	comment := docAbove(function)
	if comment == "" {
		return doc
	}
	doc.params = map[string]string{}
	for tag := range strings.SplitSeq(comment, "@") {
		name, rest, _ := strings.Cut(tag, "{")
		written, rest, _ := strings.Cut(rest, "}")
		switch strings.TrimSpace(name) {
		case "param":
			if words := strings.Fields(rest); len(words) > 0 {
				param, _, _ := strings.Cut(strings.Trim(words[0], "[]"), "=")
				doc.params[param] = written
			}
		case "return", "returns":
			doc.result = written
		}
	}
	return doc
}

// docType evaluates a JSDoc type that names a class. Comments are unchecked, so the value may be anything else too.
func (r *reader) docType(written string) facts.ExprID {
	written, _, _ = strings.Cut(strings.Trim(written, "?!=() "), "|")
	if element, ok := strings.CutSuffix(written, "[]"); ok && isName(element) {
		return r.b.Builtin("Array", r.docType(element))
	}
	written, argument, _ := strings.Cut(strings.TrimSpace(written), "<")
	if written = strings.TrimSuffix(written, "."); written == "Array" || written == "Promise" {
		element, _, _ := strings.Cut(strings.TrimSuffix(argument, ">"), "<")
		return r.b.Builtin(written, r.docType(element))
	}
	if !isName(written) || !words.IsCapitalised(written) || r.topLevel[written] == nil && r.holders[written] != facts.KindClass {
		return 0
	}
	return r.b.Union(r.b.Of(facts.OpInstance, r.b.Name(written)), 0)
}
