package python

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// namePattern is what the source shows of a computed name.
type namePattern struct {
	prefix, suffix string
	// byTypeName is set if the computed part is the name of a class.
	byTypeName bool
}

// rememberName keeps the pattern of a variable, in case getattr is given it.
func (w *walker) rememberName(variable, value syntax.Node) {
	if variable.Kind() != "identifier" {
		return
	}
	p := w.patternOf(value)
	if earlier, ok := w.frame.names[variable.Text()]; ok && earlier != p {
		p = namePattern{}
	} else if kind := value.Kind(); p == (namePattern{}) && kind != "identifier" && kind != "attribute" && kind != "subscript" {
		return
	}
	if w.frame.names == nil {
		w.frame.names = map[string]namePattern{}
	}
	w.frame.names[variable.Text()] = p
}

// maxNameExpression is the length of the longest expression that is searched for a class's name.
const maxNameExpression = 120

func (w *walker) patternOf(n syntax.Node) namePattern {
	p, text := w.literalEnds(n), n.Text()
	if len(text) < maxNameExpression {
		subject, _, named := strings.Cut(text, ".__name__")
		isClass := strings.Contains(subject, "type") || strings.Contains(subject, "class") || strings.Contains(subject, "cls")
		p.byTypeName = p.byTypeName || named && isClass
	}
	return p
}

func (w *walker) literalEnds(n syntax.Node) namePattern {
	switch n.Kind() {
	case "identifier":
		return w.frame.names[n.Text()]
	case "string":
		if n.Has("interpolation") {
			return placeholderPattern(content(n), "{", "}")
		}
	case "binary_operator":
		left, right := n.Field("left"), n.Field("right")
		switch n.Field("operator").Kind() {
		case "%":
			if format, ok := literal(left); ok && !strings.Contains(format, "%(") {
				p := placeholderPattern(format, "%", "%")
				return namePattern{prefix: p.prefix, suffix: p.suffix[min(1, len(p.suffix)):]}
			}
		case "+":
			prefix, ok := literal(left)
			if !ok {
				prefix = w.literalEnds(left).prefix
			}
			suffix, _ := literal(right)
			return namePattern{prefix: prefix, suffix: suffix}
		}
	case "call":
		switch function := n.FirstChild(); lastName(function) {
		case "format":
			format, _ := literal(function.FirstChild())
			return placeholderPattern(format, "{", "}")
		case "lower":
			p := w.literalEnds(function.FirstChild())
			p.prefix, p.suffix = strings.ToLower(p.prefix), strings.ToLower(p.suffix)
			return p
		}
	}
	return namePattern{}
}

func placeholderPattern(text, opening, closing string) namePattern {
	prefix, _, found := strings.Cut(text, opening)
	if !found {
		return namePattern{}
	}
	return namePattern{prefix: prefix, suffix: text[strings.LastIndex(text, closing)+1:]}
}

// loopedNames lists the values of a variable that loops over strings which are written out.
func loopedNames(variable syntax.Node) ([]string, bool) {
	loop := variable.Parent()
	for loop.Exists() && (loop.Kind() != "for_statement" || loop.Field("left").Text() != variable.Text()) {
		loop = loop.Parent()
	}
	values := loop.Field("right")
	if values.Kind() == "call" && lastName(values) == "split" {
		text, ok := literal(values.FirstChild().FirstChild())
		var names []string
		for _, name := range lang.Words(text) {
			names = append(names, name)
		}
		return names, ok
	}
	if kind := values.Kind(); kind != "list" && kind != "tuple" && kind != "set" && kind != "expression_list" {
		return nil, false
	}
	var names []string
	for value := range values.Named() {
		name, ok := literal(value)
		if !ok {
			return nil, false
		}
		names = append(names, name)
	}
	return names, true
}

// ownLookup is a getattr(self, "prefix_" + name).
type ownLookup struct {
	namePattern
	class, owner facts.DeclID
	line         int
}

// completeOwnLookups makes a lookup refer to the methods whose names a string in the same file completes.
func (w *walker) completeOwnLookups(root syntax.Node) {
	if w.ownLookups == nil {
		return
	}
	spelled := map[string]bool{}
	for n := range root.Descendants() {
		if text, ok := literal(n); ok && lang.IsWord(text) {
			spelled[text] = true
		}
	}
	for _, lookup := range w.ownLookups {
		w.Enter(lookup.owner)
		for _, method := range w.methods[lookup.class] {
			rest, starts := strings.CutPrefix(method, lookup.prefix)
			if middle, ends := strings.CutSuffix(rest, lookup.suffix); starts && ends && spelled[middle] {
				w.Use(w.Member(w.self(lookup.class), method), lookup.line, facts.UseValue)
			}
		}
		w.Leave()
	}
}
