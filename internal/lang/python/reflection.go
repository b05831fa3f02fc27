package python

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// namePattern is what the source shows of a computed name.
type namePattern struct{ prefix, suffix string }

// lookup is a getattr whose receiver and name are both obscure. It counts once its result is called.
type lookup struct {
	receiver facts.ExprID
	line     int
}

func takesAttributeName(function string) bool {
	return function == "getattr" || function == "hasattr" || function == "setattr" || function == "delattr"
}

// reflection reads the calls that find code by a name in a string.
func (w *walker) reflection(n syntax.Node, name string, args []facts.Operand) (facts.ExprID, bool) {
	switch name {
	case "getattr", "hasattr", "setattr", "delattr":
		if len(args) >= 2 {
			return w.attributeByName(n, name, args), true
		}
	case "methodcaller", "attrgetter":
		if p := w.patternOf(argument(n, 0, "")); p != (namePattern{}) {
			w.Dynamic(name, 0, p.prefix, p.suffix, n.Line())
		}
	case "getmembers", "dir", "vars":
		if len(args) > 0 && w.isTraceable(argument(n, 0, "")) && (name != "vars" || w.isImported(argument(n, 0, ""))) {
			w.Dynamic(name, args[0].Expr, "", "", n.Line())
		}
	case "globals", "locals":
		if (name == "globals" || w.frame.kind == moduleFrame) && n.FirstChild().Kind() == "identifier" && !isKeyed(n) {
			w.Dynamic(name+"()", w.Module(ownModule), "", "", n.Line())
		}
	case "get":
		if object := n.FirstChild().FirstChild(); isNamespace(object) {
			return w.namespaceLookup(object, argument(n, 0, "")), true
		}
	case "eval", "exec":
		w.evaluated(n, name, len(args))
	case "__subclasses__":
		w.subclassesMade(name, w.Of(facts.OpInstance, w.path(n.FirstChild().FirstChild())), n.Line())
	case "import_module", "__import__", "importorskip", "run_module":
		module := w.importByName(n)
		return module, name != "__import__"
	case "spec_from_file_location", "run_path", "iter_modules", "walk_packages", "SourceFileLoader":
		w.Import("", n.Line(), facts.Computed|facts.Optional)
	}
	return 0, false
}

func (w *walker) attributeByName(n syntax.Node, function string, args []facts.Operand) facts.ExprID {
	receiver, name := args[0].Expr, argument(n, 1, "")
	if text, ok := literal(name); ok {
		member := w.Member(receiver, text)
		switch {
		case function == "getattr" && len(args) == 2:
			return w.Use(member, name.Line(), facts.UseValue)
		case function == "getattr":
			return w.Union(w.Use(member, name.Line(), facts.UseText), args[2].Expr)
		}
		w.Use(member, name.Line(), facts.UseText)
		return 0
	}
	if function != "getattr" {
		return 0
	}
	p, parent := w.patternOf(name), n.Parent()
	switch {
	case p != namePattern{} || w.isTraceable(argument(n, 0, "")) || parent.Kind() == "call":
		w.Dynamic(function, receiver, p.prefix, p.suffix, n.Line())
	case parent.Kind() == "assignment":
		if w.frame.lookups == nil {
			w.frame.lookups = map[string]lookup{}
		}
		w.frame.lookups[parent.FirstChild().Text()] = lookup{receiver, n.Line()}
	}
	return 0
}

// calledLookup records the getattr, if any, that a called variable came from.
func (w *walker) calledLookup(function syntax.Node) {
	if len(w.frame.lookups) == 0 {
		return
	}
	if l, ok := w.frame.lookups[function.Text()]; ok {
		w.Dynamic("getattr", l.receiver, "", "", l.line)
		delete(w.frame.lookups, function.Text())
	}
}

// isTraceable reports whether a receiver's type is likely to be known, so that a
// lookup of any name on it casts doubt on that type alone.
func (w *walker) isTraceable(receiver syntax.Node) bool {
	switch text := receiver.Text(); receiver.Kind() {
	case "identifier":
		return text == w.frame.receiver || slices.Contains(w.frame.annotated, text) || !w.IsLocal(text) || w.isImported(receiver)
	case "attribute":
		return w.isImported(receiver) || lastName(receiver) == "__class__" && w.isTraceable(receiver.FirstChild())
	case "call":
		return isClassName(lastName(receiver)) || lastName(receiver) == "type" && w.isTraceable(argument(receiver, 0, ""))
	case "subscript":
		return text == "sys.modules[__name__]"
	}
	return false
}

func (w *walker) isImported(n syntax.Node) bool {
	for n.Kind() == "attribute" {
		n = n.FirstChild()
	}
	return n.Kind() == "identifier" && w.origins[n.Text()] != ""
}

// isNamespace recognises a dictionary of names: globals(), vars(x) or x.__dict__.
func isNamespace(n syntax.Node) bool {
	switch name := lastName(n); n.Kind() {
	case "call":
		return name == "globals" || name == "vars"
	case "attribute":
		return name == "__dict__"
	}
	return false
}

// isKeyed reports whether a namespace is only asked for one key, or filled.
func isKeyed(namespace syntax.Node) bool {
	parent := namespace.Parent()
	return parent.Kind() == "subscript" || parent.Kind() == "comparison_operator" ||
		parent.Kind() == "attribute" && (lastName(parent) == "get" || lastName(parent) == "update") ||
		parent.Kind() == "argument_list" && lastName(parent.Parent()) == "__import__"
}

func (w *walker) namespaceLookup(namespace, key syntax.Node) facts.ExprID {
	if key.Parent().FieldName() == "left" {
		return 0
	}
	owner := namespace.FirstChild()
	if namespace.Kind() == "call" {
		owner = argument(namespace, 0, "")
	}
	receiver := w.path(owner)
	if !owner.Exists() {
		receiver = w.Module(ownModule)
	}
	if text, ok := literal(key); ok {
		return w.Use(w.Member(receiver, text), key.Line(), facts.UseText)
	}
	// An instance's dictionary holds no methods.
	if !owner.Exists() || w.isImported(owner) || owner.Text() == ownClass || isClassName(lastName(owner)) {
		p := w.patternOf(key)
		w.Dynamic(lastName(namespace), receiver, p.prefix, p.suffix, key.Line())
	}
	return 0
}

// evaluated reads eval and exec, which see the module's names unless they are given others.
func (w *walker) evaluated(n syntax.Node, name string, argCount int) {
	if n.FirstChild().Kind() != "identifier" {
		return
	}
	if code, ok := literal(argument(n, 0, "")); ok {
		for _, word := range lang.Words(code) {
			w.Use(w.name(word), n.Line(), facts.UseText)
			w.Use(w.Member(0, word), n.Line(), facts.UseText)
		}
	} else if argCount == 1 {
		w.Dynamic(name, w.Module(ownModule), "", "", n.Line())
	}
}

// subclassesMade notes that any subclass of an instance's class may be made without being named.
func (w *walker) subclassesMade(what string, instance facts.ExprID, line int) {
	w.Dynamic(what, instance, constructor, "", line)
}

// rememberName keeps the pattern of a variable, in case getattr is given it.
func (w *walker) rememberName(variable, value syntax.Node) {
	if variable.Kind() != "identifier" {
		return
	}
	p := w.patternOf(value)
	if earlier, ok := w.frame.names[variable.Text()]; ok && earlier != p {
		p = namePattern{}
	} else if p == (namePattern{}) {
		return
	}
	if w.frame.names == nil {
		w.frame.names = map[string]namePattern{}
	}
	w.frame.names[variable.Text()] = p
}

func (w *walker) patternOf(n syntax.Node) namePattern {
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
				return namePattern{p.prefix, p.suffix[min(1, len(p.suffix)):]}
			}
		case "+":
			prefix, ok := literal(left)
			if !ok {
				prefix = w.patternOf(left).prefix
			}
			suffix, _ := literal(right)
			return namePattern{prefix, suffix}
		}
	case "call":
		if function := n.FirstChild(); lastName(function) == "format" {
			format, _ := literal(function.FirstChild())
			return placeholderPattern(format, "{", "}")
		}
	}
	return namePattern{}
}

func placeholderPattern(text, opening, closing string) namePattern {
	prefix, _, found := strings.Cut(text, opening)
	if !found {
		return namePattern{}
	}
	return namePattern{prefix, text[strings.LastIndex(text, closing)+1:]}
}
