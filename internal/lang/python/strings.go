package python

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// content is the text between a string's quotes.
func content(n syntax.Node) string {
	text, opening := n.Text(), n.FirstChild().Text()
	quotes := len(strings.TrimLeft(opening, "rRbBuUfF"))
	return text[len(opening):max(len(opening), len(text)-quotes)]
}

// literal returns the content of a string that has no interpolation.
func literal(n syntax.Node) (string, bool) {
	if n.Kind() != "string" || n.Has("interpolation") {
		return "", false
	}
	return content(n), true
}

func literalArgument(call syntax.Node, position int, keyword string) (string, bool) {
	return literal(argument(call, position, keyword))
}

// str reads a string. With wordCounts, a single word may be an attribute's name on its way to getattr.
func (w *walker) str(n syntax.Node, wordCounts bool) facts.ExprID {
	text, ok := literal(n)
	switch {
	case !ok:
		w.children(n)
		w.embeddedCode(content(n), n.Line())
	case lang.IsWord(text):
		if wordCounts {
			w.Use(w.Member(0, text), n.Line(), facts.UseText)
		}
	case isDottedName(strings.Replace(text, ":", ".", 1)):
		w.dottedText(text, n.Line())
	default:
		w.templateFields(text, n.Line())
		w.embeddedCode(text, n.Line())
	}
	return w.Builtin("str")
}

func isDottedName(text string) bool {
	for part := range strings.SplitSeq(text, ".") {
		if !lang.IsWord(part) {
			return false
		}
	}
	return true
}

// dottedText reads "pkg.module.name" and "pkg.module:name", as settings, mocks and servers spell a symbol.
func (w *walker) dottedText(text string, line int) {
	spec, names, found := strings.Cut(text, ":")
	if !found {
		spec, names, _ = strings.Cut(text, ".")
	}
	value := w.Module(spec)
	for name := range strings.SplitSeq(names, ".") {
		value = w.Use(w.Member(value, name), line, facts.UseText)
	}
}

// templateFields reads the attributes in "{user.name}" and "{{ user.name() }}".
func (w *walker) templateFields(text string, line int) {
	for {
		before, rest, found := strings.Cut(text, "{")
		if !found {
			return
		}
		var field string
		field, text, _ = strings.Cut(rest, "}")
		line += strings.Count(before, "\n")
		for at, word := range lang.Words(field) {
			if at > 0 && field[at-1] == '.' {
				w.Use(w.Member(0, word), line, facts.UseText)
			}
		}
		line += strings.Count(field, "\n")
	}
}

// embeddedCode reads a program in a string, such as tests give to `python -c`.
func (w *walker) embeddedCode(text string, line int) {
	if !strings.Contains(text, "import ") {
		return
	}
	var modules []facts.ExprID
	for statement := range strings.FieldsFuncSeq(strings.ReplaceAll(text, `\n`, ";"), func(r rune) bool { return r == '\n' || r == ';' }) {
		words := strings.Fields(statement)
		imports := len(words) >= 2 && words[0] == "import" || len(words) >= 4 && words[0] == "from" && words[2] == "import"
		if imports && isDottedName(words[1]) && !isStandard(words[1]) && len(modules) < maxElements {
			modules = append(modules, w.Module(words[1]))
		}
	}
	if modules == nil {
		return
	}
	anywhere, seen := w.Union(append(modules, 0)...), map[string]bool{}
	for _, word := range lang.Words(text) {
		if !seen[word] {
			seen[word] = true
			w.Use(w.Member(anywhere, word), line, facts.UseText)
		}
	}
}
