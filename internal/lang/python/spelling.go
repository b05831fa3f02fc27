package python

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

func (w *walker) spell(n syntax.Node) string {
	switch n.Kind() {
	case "comment":
		return codeInComment(n)
	case "expression_statement":
		return doctestsIn(n.Text())
	case "integer", "float":
		return build.Number(n.Text())
	case "string":
		kind, text := w.spellString(n)
		return kind + `"` + text
	}
	// Strings side by side are one string, and a formatter joins them.
	var joined strings.Builder
	previous := "none"
	for part := range n.Named() {
		kind, text := w.spellString(part)
		if kind != previous {
			joined.WriteString(kind + `"`)
		}
		if previous = kind; endsInOctal().MatchString(text) {
			previous = "none" // "\0" "1" is not "\01".
		}
		joined.WriteString(text)
	}
	return joined.String()
}

var endsInOctal = lazy.Compile(`\\[0-7]{1,2}$`)

// spellString returns b for bytes or t for a template, and the text as an ordinary string would have it.
func (w *walker) spellString(n syntax.Node) (kind, text string) {
	opening := n.FirstChild()
	prefix := strings.ToLower(strings.TrimRight(opening.Text(), `'"`))
	literal := func(text string) string {
		if strings.ContainsAny(prefix, "ft") {
			text = doubledBraces.Replace(text)
		}
		if strings.Contains(prefix, "r") {
			return strings.ReplaceAll(text, `\`, `\\`)
		}
		if strings.Contains(text, `\`) && !strings.Contains(prefix, "b") {
			text = hexEscape().ReplaceAllStringFunc(text, func(escape string) string { return escape[:2] + strings.ToLower(escape[2:]) })
		}
		return build.WithBareQuotes(text)
	}
	whole, done := n.Text(), opening.End()-n.Start()
	for part := range n.Named() {
		if part.Kind() == "interpolation" {
			text += literal(whole[done:part.Start()-n.Start()]) + "\x00" + w.spellField(part) + "\x00"
			done = part.End() - n.Start()
		}
	}
	end := len(whole) - (len(opening.Text()) - len(prefix))
	return strings.Trim(prefix, "rfu"), text + literal(whole[done:max(done, end)])
}

// hexEscape also matches an escaped backslash, which starts none.
var hexEscape = lazy.Compile(`\\(\\|x[[:xdigit:]]{2}|u[[:xdigit:]]{4}|U[[:xdigit:]]{8})`)

var doubledBraces = strings.NewReplacer("{{", "{", "}}", "}")

// spellField spells the code in an f-string. With an equals sign, as in f"{a + b=}", it is printed as it is written.
func (w *walker) spellField(n syntax.Node) string {
	switch kind := n.Kind(); {
	case kind == "string":
		return w.spell(n) + `"`
	case n.IsLeaf() || kind == "format_specifier" || kind == "interpolation" && n.Has("="):
		return n.Text()
	}
	var parts []string
	for child := range n.Children() {
		parts = append(parts, w.spellField(child))
	}
	return strings.Join(parts, " ")
}

// doctestsIn returns the examples in a docstring, each without its margin.
func doctestsIn(docstring string) string {
	if !strings.Contains(docstring, ">>>") {
		return ""
	}
	var code strings.Builder
	margin := ""
	inExample := false
	for line := range strings.Lines(strings.Trim(docstring, `'"`)) {
		text := strings.TrimSpace(line)
		if strings.HasPrefix(text, ">>>") {
			margin, _, _ = strings.Cut(line, ">>>")
			inExample = true
		}
		if inExample = inExample && text != ""; inExample {
			code.WriteString(strings.TrimRight(strings.TrimPrefix(line, margin), " \n") + "\n")
		}
	}
	return code.String()
}

var compilerDirective = lazy.Compile(`^#\s*(cython|distutils):`)

// codeInComment reads what may stand at the top of a file: a shebang, an encoding, a compiler's options or a script's needs.
func codeInComment(n syntax.Node) string {
	switch text := n.Text(); {
	case n.Parent().Kind() != "module":
	case n.Start() == 0 && strings.HasPrefix(text, "#!"), compilerDirective().MatchString(text):
		return text
	case text == "# /// script":
		for line := n.Next(); line.Kind() == "comment" && line.Text() != "# ///"; line = line.Next() {
			text += line.Text()
		}
		return text
	case n.Line() <= 2:
		return build.DeclaredEncoding(text)
	}
	return ""
}
