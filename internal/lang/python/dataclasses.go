package python

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// generatedConstructor declares the __init__ that a decorator writes. It takes anything unless its fields are all known.
func (w *walker) generatedConstructor(d *definition) {
	flags := facts.Hidden
	params, known := w.dataclassParameters(d)
	if !known {
		flags, params = flags|facts.Wrapped, []facts.Operand{{Flags: facts.Spread}, {Flags: facts.KeywordSpread}}
	}
	id := w.Declare(build.Decl{Name: constructor, Kind: facts.KindConstructor, Flags: flags, Whole: d.whole})
	w.Decl(id).Params = w.List(params...)
}

func (w *walker) dataclassParameters(d *definition) (params []facts.Operand, known bool) {
	if len(d.decorators) != 1 || d.decorators[0].origin != "dataclasses.dataclass" || reshapes(d.decorators[0].node) ||
		d.node.Field("superclasses").NamedCount() > 0 {
		return nil, false
	}
	// A second binding of a field's name, such as a property, gives it a default.
	bound := map[facts.NameID]int{}
	for statement := range d.node.Field("body").Named() {
		switch statement.Kind() {
		case "function_definition", "decorated_definition", "class_definition":
			bound[w.Intern(undecorated(statement).Field("name").Text())]++
			continue
		case "pass_statement", "comment":
			continue
		case "expression_statement":
		default:
			return nil, false
		}
		field := statement.NamedChild(0)
		annotation := field.Field("type").Text()
		if field.Kind() != "assignment" || strings.Contains(annotation, "ClassVar") {
			continue
		}
		param := facts.Operand{Name: w.Intern(field.Field("left").Text())}
		value := field.Field("right")
		if bound[param.Name]++; annotation == "" {
			continue
		}
		isField := value.Kind() == "call" && w.origin(value) == "dataclasses.field"
		if strings.Contains(annotation, "KW_ONLY") || value.Kind() == "call" && (!isField || reshapes(value)) {
			return nil, false
		}
		if value.Exists() && (!isField || hasKeyword(value, "default", "default_factory")) {
			param.Flags = facts.HasDefault
		}
		params = append(params, param)
	}
	return params, !slices.ContainsFunc(params, func(p facts.Operand) bool { return bound[p.Name] > 1 })
}

// reshapes reports whether the options of dataclass() or field() may change which arguments __init__ takes, and where.
func reshapes(call syntax.Node) bool {
	return hasKeyword(call, "init", "kw_only") || call.Field("arguments").Has("dictionary_splat")
}

func hasKeyword(call syntax.Node, keywords ...string) bool {
	for arg := range call.Field("arguments").Named() {
		if arg.Kind() == "keyword_argument" && slices.Contains(keywords, arg.Field("name").Text()) {
			return true
		}
	}
	return false
}
