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
	quotes := len(strings.TrimLeft(opening, "rRbBuUfFtT"))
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
	w.pathsIn(n)
	w.builtDottedPath(n)
	switch {
	case !ok:
		return w.interpolated(n)
	case lang.IsWord(text):
		if isModuleSetting(n) {
			w.handOver(w.Module(text), n)
		}
		if w.runsFiles && n.Parent().Kind() != "pair" {
			w.Use(w.Member(w.Module(anyModule), text), n.Line(), facts.UseText)
		}
		if wordCounts {
			w.Use(w.Member(0, text), n.Line(), facts.UseText)
			w.words = append(w.words, word{text, w.Current(), n.Line()})
		}
	case isDottedName(strings.Replace(text, ":", ".", 1)):
		w.dottedText(text, n)
	default:
		w.templateFields(text, n.Line())
		w.generatedCalls(text, n.Line())
		w.embeddedCode(text, n.Line())
	}
	return w.Given(w.Builtin(plainStr), w.Text(text))
}

func (w *walker) interpolated(n syntax.Node) facts.ExprID {
	var parts []facts.ExprID
	for part := range n.Named() {
		switch part.Kind() {
		case "string_content":
			w.generatedCalls(part.Text(), part.Line())
			parts = append(parts, w.Text(strings.ReplaceAll(strings.ReplaceAll(part.Text(), "{{", "{"), "}}", "}")))
		case "interpolation":
			if values := w.values(part); values != nil {
				parts = append(parts, values[0])
			}
		}
	}
	w.embeddedCode(content(n), n.Line())
	return w.Given(w.Builtin(plainStr), w.Join(parts...))
}

type word struct {
	text  string
	owner facts.DeclID
	line  int
}

// ownNamesInStrings records the strings by which a module lists its own names, for code that looks them up or is generated.
func (w *walker) ownNamesInStrings() {
	for _, s := range w.words {
		if w.frame.members[s.text] && w.origins[s.text] == "" && w.File.Name(w.Decl(s.owner).Name) != s.text {
			w.Enter(s.owner)
			w.Use(w.Global(s.text, facts.WantAny), s.line, facts.UseText)
			w.Leave()
		}
	}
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
func (w *walker) dottedText(text string, n syntax.Node) {
	spec, names, found := strings.Cut(text, ":")
	if !found {
		spec, names, _ = strings.Cut(text, ".")
	}
	value := w.Module(spec)
	parts := strings.Split(names, ".")
	for _, name := range parts[:len(parts)-1] {
		value = w.Use(w.Member(value, name), n.Line(), facts.UseText)
	}
	if mayBeLoaded(n, parts[len(parts)-1]) {
		w.handOver(w.Member(value, parts[len(parts)-1]), n)
		if key, _ := literal(n.Parent().Field("key")); key == "ENGINE" {
			w.handOver(w.Module(text+".base"), n) // Django finds a database's classes there.
		}
	}
	use := facts.UseText
	if parent := n.Parent(); (found || len(parts) > 1) && parent.Kind() == "pair" && n.FieldName() == "value" && w.frame.kind != functionFrame {
		// A registry refers to what it will load. The union keeps a stale entry from counting as a certain break.
		use, value = facts.UseValue, w.Union(value, w.Builtin(plainStr))
	}
	w.Use(w.Member(value, parts[len(parts)-1]), n.Line(), use)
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

// generatedCalls reads the calls in pieces of code that a program writes out. Prose says "use x.run() instead".
func (w *walker) generatedCalls(text string, line int) {
	if !strings.Contains(text, "(") {
		return
	}
	mayBeProse := strings.Contains(strings.TrimSpace(text), " ") && !strings.Contains(text, "=")
	for at, name := range lang.Words(text) {
		rest := text[at+len(name):]
		if !strings.HasPrefix(rest, "(") || strings.HasPrefix(rest, "()") && mayBeProse {
			continue
		}
		if at > 0 && text[at-1] == '.' {
			w.Use(w.Member(0, name), line, facts.UseText)
		} else {
			w.words = append(w.words, word{name, w.Current(), line})
		}
	}
}

// embeddedCode reads a program in a string, such as tests give to `python -c`.
func (w *walker) embeddedCode(text string, line int) {
	if !strings.Contains(text, "import ") {
		return
	}
	var modules []facts.ExprID
	text = strings.ReplaceAll(text, `\n`, ";")
	for statement := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == ';' }) {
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
	for _, name := range lang.Words(text) {
		if !seen[name] {
			seen[name] = true
			w.Use(w.Member(anywhere, name), line, facts.UseText)
			w.words = append(w.words, word{name, w.Current(), line}) // It may import this very file.
		}
	}
}
