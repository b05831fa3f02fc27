package script

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/script/markup"
	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/words"
)

// spelledNames returns the words of a component's script and bindings, or nil if its template may see names that are not among them.
func spelledNames(script syntax.Node, parts markup.Component) map[string]bool {
	if len(parts.Sources) > 0 || hasUnseenProps(string(parts.Script)) || hasUnseenOptions(script) {
		return nil
	}
	spelled := map[string]bool{}
	add := func(text string) {
		for _, word := range lang.Words(text) {
			spelled[word] = true
		}
	}
	for _, binding := range parts.Bindings {
		add(binding)
	}
	for n := range script.Descendants() {
		switch text := n.Text(); n.Kind() {
		case "string":
			// props: ["page-size"], defineModel("page"), components: { "user-card": Card }
			if name, _ := literalText(n); !strings.ContainsAny(name, " /") {
				spelled[markup.Camel(name, false)], spelled[markup.Camel(name, true)] = true, true
			}
		case "property_identifier":
			if n.Parent().Kind() != "member_expression" || n.Parent().Field("object").Kind() == "this" {
				spelled[text], spelled[markup.Camel(text, true)] = true, true
			}
		case "identifier", "type_identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern":
			spelled[text], spelled[markup.Camel(text, true)] = true, true
		case "ERROR":
			add(text)
		}
	}
	spelled["modelValue"] = true
	return spelled
}

var (
	propsCall = lazy.Compile(`defineProps\s*(?:<\s*(\w+)\s*>|(<\s*\{|\(\s*[\[{])|[<(])`)
	// widened matches what takes members from elsewhere: `extends Base`, `} & Base`, `...shared`.
	widened = lazy.Compile(`\bextends\b|\}\s*&[^&]|\n\s*\.\.\.\w|\(\s*[\[{][^()]*\.\.\.\w`)
)

// hasUnseenProps reports whether defineProps is given anything but a literal, or a type that the script writes out.
func hasUnseenProps(script string) bool {
	call := propsCall.FindStringSubmatch(script)
	if call == nil {
		return false
	}
	isWrittenOut := call[2] != "" ||
		call[1] != "" && (strings.Contains(script, "interface "+call[1]+" {") || strings.Contains(script, "type "+call[1]+" = {"))
	return !isWrittenOut || widened.MatchString(script)
}

// hasUnseenOptions reports whether the default export takes members from other files, as mixins and `...mapGetters()` do.
func hasUnseenOptions(script syntax.Node) bool {
	for n := range script.Named() {
		if n.Kind() != "export_statement" || !n.Has("default") {
			continue
		}
		options := bare(n.Field("value"))
		if options.Kind() == "call_expression" && lastName(options.Field("function")) == "defineComponent" {
			options = options.Field("arguments").NamedChild(0)
		}
		return options.Kind() != "object" || unseenOption.MatchString(options.Text())
	}
	return strings.Contains(script.Text(), "defineOptions") && unseenOption.MatchString(script.Text())
}

var unseenOption = lazy.Compile(`\b(mixins|extends|setup)\b|\.\.\.\w|\b(props|data|computed|methods|components|inject)(,|:\s*\w)|` +
	`\bdata\b[^{]{0,12}(\{\s*return|=>) \w`)

// useOfUndeclared is UseText for a name in a template, unless nothing in the component can declare it.
func (r *reader) useOfUndeclared(n syntax.Node, use facts.Use) facts.Use {
	name := n.Text()
	// The markup only may mean these: the name of a plain tag, of a directive or of a ref.
	isGuess := n.Kind() != "identifier" || n.Parent().Kind() == "expression_statement"
	if r.spelled == nil || r.spelled[name] || isGuess || isFilter(n) || strings.HasPrefix(name, "$") || use == facts.UseWrite {
		return facts.UseText
	}
	return use
}

// isFilter recognises a filter of Vue 2, which the application registers: {{ due | asDate("short") }}.
func isFilter(n syntax.Node) bool {
	if n.FieldName() == "function" {
		n = n.Parent()
	}
	return n.FieldName() == "right" && n.Parent().Field("operator").Kind() == "|"
}

// noteComponentByFile records that a component which the script does not declare may be registered by the name of its file.
func (r *reader) noteComponentByFile(n syntax.Node) {
	if name := n.Text(); words.IsCapitalised(name) && r.topLevel[name] == nil && !r.b.IsLocal(name) && !isBuiltin(name) && !r.noted[name] {
		r.noted[name] = true
		r.b.Import(name+".vue", n.Line(), facts.Computed)
	}
}
