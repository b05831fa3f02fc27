package script

import (
	"bytes"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/script/pathexpr"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

func bare(n syntax.Node) syntax.Node { return pathexpr.Bare(n) }

// wholeStatement returns an expression with its semicolon, if it stands alone.
func wholeStatement(n syntax.Node) syntax.Node {
	if parent := n.Parent(); parent.Kind() == "expression_statement" {
		return parent
	}
	return n
}

func isFunction(n syntax.Node) bool {
	return n.Kind() == "arrow_function" || n.Kind() == "function_expression"
}

// isPrimitive reports whether n is a literal that can hold nothing of ours.
func isPrimitive(n syntax.Node) bool {
	switch n.Kind() {
	case "string", "template_string", "number", "true", "false", "null", "undefined", "regex", "unary_expression":
		return true
	}
	return false
}

// literalText returns the text of a string that has no substitutions.
func literalText(n syntax.Node) (string, bool) {
	kind, text := n.Kind(), n.Text()
	if len(text) < 2 || kind != "string" && (kind != "template_string" || n.Has("template_substitution")) {
		return "", false
	}
	return text[1 : len(text)-1], true
}

// literalEnds returns the fixed start and end of a string that is put together at run time.
func literalEnds(n syntax.Node) (prefix, suffix string) {
	n = bare(n)
	if text, ok := literalText(n); ok {
		return text, text
	}
	switch text := n.Text(); {
	case n.Kind() == "template_string" && len(text) >= 2:
		text = text[1 : len(text)-1]
		prefix, _, _ = strings.Cut(text, "${")
		return prefix, text[strings.LastIndexByte(text, '}')+1:]
	case n.Kind() == "binary_expression" && n.Field("operator").Kind() == "+":
		prefix, _ = literalEnds(n.Field("left"))
		_, suffix = literalEnds(n.Field("right"))
	}
	return prefix, suffix
}

// keyName returns the name that a key or a declaration's name spells. A computed key keeps its brackets.
func keyName(n syntax.Node) (name string, computed bool) {
	if n.Kind() == "computed_property_name" {
		if text, ok := literalText(n.NamedChild(0)); ok {
			return text, false
		}
		return "[" + oneLine(n.NamedChild(0).Text()) + "]", true
	}
	if text, ok := literalText(n); ok {
		return text, false
	}
	return n.Text(), false
}

// maxTitle bounds names that are made from free text.
const maxTitle = 200

func oneLine(text string) string {
	if len(text) > maxTitle {
		text = strings.ToValidUTF8(text[:maxTitle], "")
	}
	if strings.ContainsAny(text, "\n\t") {
		return strings.Join(strings.Fields(text), " ")
	}
	return text
}

// selection splits `object.name` and `object["name"]`.
func selection(n syntax.Node) (object, name syntax.Node, ok bool) {
	switch n.Kind() {
	case "member_expression":
		return n.Field("object"), n.Field("property"), true
	case "subscript_expression":
		_, ok = literalText(n.Field("index"))
		return n.Field("object"), n.Field("index"), ok
	}
	return object, name, false
}

func lastName(n syntax.Node) string { return pathexpr.LastName(n) }

// chainRoot returns `a` of `a.b().c`.
func chainRoot(n syntax.Node) syntax.Node {
	for {
		switch n = bare(n); n.Kind() {
		case "member_expression":
			n = n.Field("object")
		case "call_expression":
			n = n.Field("function")
		case "await_expression":
			n = n.NamedChild(0)
		default:
			return n
		}
	}
}

// property returns the value that an object literal gives to a key.
func property(object syntax.Node, key string) syntax.Node {
	if object.Kind() != "object" {
		return syntax.Node{}
	}
	for entry := range object.Named() {
		if entry.Kind() == "pair" {
			if name, _ := keyName(entry.Field("key")); name == key {
				return entry.Field("value")
			}
		} else if entry.Kind() == "shorthand_property_identifier" && entry.Text() == key {
			return entry
		}
	}
	return syntax.Node{}
}

func isNameByte(c byte) bool { return c == '$' || lang.IsWordByte(c) }

func isName(text string) bool {
	for i := range len(text) {
		if !isNameByte(text[i]) {
			return false
		}
	}
	return text != "" && (text[0] < '0' || text[0] > '9')
}

// prototypedNames finds each X of `X.prototype`. It has to be known before X's declaration is read.
func prototypedNames(source []byte) map[string]bool {
	names := map[string]bool{}
	for {
		before, after, found := bytes.Cut(source, []byte(".prototype"))
		if !found {
			return names
		}
		start := len(before)
		for start > 0 && isNameByte(before[start-1]) {
			start--
		}
		names[string(before[start:])] = true
		source = after
	}
}
