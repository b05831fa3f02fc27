package framework

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/framework/template"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

// Include is a place where one template names another.
type Include struct {
	// Name may have holes.
	Name   string
	Line   int
	Naming Naming
}

// includer is a tag or a function that is given the name of a template.
type includer struct {
	names    Names
	template Arg
	naming   Naming
}

var (
	jinjaIncluders = []includer{{"include extends import from embed use render source", Arg{At: 1}, Required}}
	rubyIncluders  = []includer{{"render", Arg{At: 1, Keys: "partial template layout"}, Required}, {"erb haml slim", Arg{At: 1}, Required}}

	includers = map[template.Dialect][]includer{
		template.Jinja: jinjaIncluders,
		template.Twig:  jinjaIncluders,
		template.ERB:   rubyIncluders,
		template.Haml:  rubyIncluders,
		template.Blade: {
			{"include includeIsolated extends each component view", Arg{At: 1}, Required},
			{"includeWhen includeUnless", Arg{At: 2}, Required},
			{"includeIf includeFirst exists", Arg{At: 1}, Optional},
		},
		template.Go:         {{"template", Arg{At: 1}, Required}},
		template.Razor:      {{"Partial PartialAsync RenderPartial RenderPartialAsync", Arg{At: 1}, Required}},
		template.EJS:        {{"include", Arg{At: 1}, Required}},
		template.Handlebars: {{">", Arg{At: 1}, Probable}},
	}
)

// Includes lists the places where a template names another.
func Includes(t *template.Template) (found []Include) {
	for _, name := range t.Names {
		// In Jinja, render("x") is a macro, and import follows from.
		if t.Dialect.HasFilters() && name.Role != template.Tag && (name.Role != template.Free || name.Text != "include") {
			continue
		}
		for _, row := range includers[t.Dialect] {
			if row.names.Has(name.Text) {
				found = append(found, row.includesOf(name)...)
			}
		}
		if t.Dialect == template.Razor && name.Text == "Layout" && name.Assigned() != template.Hole {
			found = append(found, Include{name.Assigned(), name.Line, Required})
		}
	}
	if t.Dialect == template.Blade || t.Dialect == template.Thymeleaf || t.Dialect == template.Razor {
		for element := range t.Elements() {
			found = append(found, includesOfElement(element)...)
		}
	}
	return found
}

func (row includer) includesOf(name template.Name) (found []Include) {
	args, naming := name.Args(), row.naming
	at := slices.IndexFunc(args, func(arg template.Arg) bool { return row.template.Keys.Has(arg.Key) })
	if first := row.template.At - 1; first < len(args) && args[first].Key == "" {
		at = first
	}
	if at < 0 {
		return nil
	}
	if slices.ContainsFunc(args, func(arg template.Arg) bool { return arg.Word == "ignore" || arg.Key == "ignore_missing" }) {
		naming = Optional
	}
	for _, item := range args[at].Items {
		found = append(found, Include{item, name.Line, Optional})
	}
	return append(found, Include{args[at].Text, name.Line, naming})
}

const fragmentAttributes Names = "th:replace th:insert th:include data-th-replace data-th-insert layout:decorate"

// fragmentTemplate is the start of ~{parts/shed :: door}.
var fragmentTemplate = lazy.Compile(`^(?:~\{)?\s*([\w/.\x00-]+)\s*(?:::|[(}]|$)`)

func includesOfElement(element template.Element) (found []Include) {
	if component, isComponent := strings.CutPrefix(element.Name, "x-"); isComponent && !strings.HasPrefix(component, "slot") {
		// A class or a library may be the component.
		return []Include{{"components." + component, element.Line, Probable}}
	}
	if name, isNamed := element.Attribute("name"); isNamed && element.Name == "partial" {
		if _, isOptional := element.Attribute("optional"); isOptional {
			return []Include{{name.Value, name.Line, Optional}}
		}
		return []Include{{name.Value, name.Line, Required}}
	}
	for _, attribute := range element.Attributes {
		if !fragmentAttributes.Has(attribute.Name) {
			continue
		}
		naming := Required
		if strings.Contains(attribute.Value, "?:") {
			naming = Optional
		}
		if name := fragmentTemplate.FindStringSubmatch(attribute.Value); name != nil && name[1] != "this" && name[1] != "_" {
			found = append(found, Include{strings.ReplaceAll(name[1], "__", ""), attribute.Line, naming})
		}
	}
	return found
}

// Definitions lists the further names that a file gives its templates, as Go's do.
func Definitions(t *template.Template) (names []string) {
	for _, name := range t.Names {
		if t.Dialect == template.Go && (name.Text == "define" || name.Text == "block") {
			if args := name.Args(); len(args) > 0 && args[0].IsLiteral() {
				names = append(names, args[0].Text)
			}
		}
	}
	return names
}
