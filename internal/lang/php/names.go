package php

import (
	"cmp"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// spelling is what the source shows of a string, with a hole for each part that is computed.
type spelling string

const (
	hole = "\x00"
	// ownClass spells the class of $this, which may be any subclass.
	ownClass = "static"
)

func (x *extractor) spell(n syntax.Node) spelling {
	var text strings.Builder
	for _, part := range concatenated(n) {
		written, literal := stringOf(part)
		switch class, isClassName := x.className(part); {
		case part.Kind() == "encapsed_string":
			text.WriteString(interpolated(part))
		case literal:
			text.WriteString(written)
		case isClassName:
			text.WriteString(class)
		case isFormatted(part):
			format, _ := stringOf(argumentAt(part.Field("arguments"), 0))
			text.WriteString(cmp.Or(placeholder.ReplaceAllString(format, hole), hole))
		case part.Text() == "__NAMESPACE__":
			text.WriteString(strings.ReplaceAll(x.namespace, ".", `\`))
		default:
			text.WriteString(hole)
		}
	}
	return spelling(text.String())
}

var placeholder = lazy.Compile(`%[\d$]*[sd]`)

func isFormatted(n syntax.Node) bool {
	return n.Kind() == "function_call_expression" && calleeName(n) == "sprintf"
}

func interpolated(n syntax.Node) string {
	var text strings.Builder
	for part := range n.Named() {
		switch {
		case part.Kind() == "string_content":
			text.WriteString(part.Text())
		case part.Text() == `\\`:
			text.WriteString(`\`)
		case part.Kind() == "escape_sequence":
			text.WriteString(" ") // "\n" is no part of a name.
		default:
			text.WriteString(hole)
		}
	}
	return text.String()
}

// className reads the expressions whose value is the name of a class, such as Box::class and __CLASS__.
func (x *extractor) className(n syntax.Node) (string, bool) {
	switch n.Text() {
	case "__CLASS__", "self::class", "static::class", "parent::class", "$this::class",
		"get_class($this)", "get_called_class()", "get_class()":
		return ownClass, x.class != 0
	}
	if class := n.NamedChild(0); n.Kind() == "class_constant_access_expression" && isName(class) && n.NamedChild(1).Text() == "class" {
		return strings.ReplaceAll(x.resolve(class.Text()), ".", `\`), true
	}
	return "", false
}

func (s spelling) isWhole() bool { return !strings.Contains(string(s), hole) }

// isName reports whether the holes can be filled to make a name, which may have a namespace.
func (s spelling) isName() bool {
	for _, c := range []byte(s) {
		if !lang.IsWordByte(c) && c != '\\' && c != hole[0] {
			return false
		}
	}
	return s != "" && (s[0] < '0' || s[0] > '9')
}

// ends returns what is written before the first hole and after the last.
func (s spelling) ends() (prefix, suffix string) {
	prefix, _, _ = strings.Cut(string(s), hole)
	return prefix, string(s[strings.LastIndex(string(s), hole)+1:])
}

// method takes 'Class::method' and 'Class@method' apart.
func (s spelling) method() (class, method spelling, ok bool) {
	before, after, found := strings.Cut(strings.Replace(string(s), "@", "::", 1), "::")
	class, method = spelling(before), spelling(after)
	return class, method, found && class.isName() && method.isName()
}

// classSpelled returns an instance of the class that a string names, with no site.
func (x *extractor) classSpelled(s spelling) facts.ExprID {
	switch {
	case !s.isWhole() || !s.isName():
		return 0
	case s == ownClass || s == "self" || s == "parent":
		return x.Of(facts.OpSelf, x.Ref(x.class))
	}
	return x.Of(facts.OpInstance, x.qualified(dotted(string(s)), facts.WantType))
}

// instanceOf returns an instance for an argument that is one, or is the name of its class.
func (x *extractor) instanceOf(n syntax.Node, value facts.ExprID) facts.ExprID {
	if len(x.candidates(n)) > 1 {
		return 0 // The variable holds a string, which may name any class.
	}
	if _, isClassName := x.className(n); isClassName || isText(n) {
		return x.classSpelled(x.spell(n))
	}
	return x.Of(facts.OpInstance, value)
}

func isText(n syntax.Node) bool {
	return n.Kind() == "string" || n.Kind() == "encapsed_string" || isConcatenation(n) || isFormatted(n)
}

func isConcatenation(n syntax.Node) bool {
	return n.Kind() == "binary_expression" && n.Field("operator").Text() == "."
}

// candidates lists n and, for a variable, the strings and arrays that it has been given.
func (x *extractor) candidates(n syntax.Node) []syntax.Node {
	if n.Kind() != "variable_name" {
		return []syntax.Node{n}
	}
	return append([]syntax.Node{n}, x.built[x.frame+n.Text()]...)
}

// remember keeps the string or array that a variable is given.
func (x *extractor) remember(variable, value syntax.Node) {
	if variable.Kind() == "variable_name" && (isText(value) || value.Kind() == "array_creation_expression") {
		x.built[x.frame+variable.Text()] = append(x.built[x.frame+variable.Text()], value)
	}
}
