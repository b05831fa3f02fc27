// Package template finds the code in a template: the names that it uses, their arguments, and the markup around them.
//
// It is a scanner and no parser, so any text gives some answer. It knows nothing of the code that renders the template.
package template

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lazy"
)

// Hole stands for a part of a string that is computed. It is the same as the graph's.
const Hole = "\x00"

// Dialect is a syntax for templates.
type Dialect uint8

// The dialects. A page with no code in it is Plain, and a template in any other syntax is Unknown.
const (
	Unknown Dialect = iota
	Plain
	// Jinja covers Django, Nunjucks, Liquid, Tera and Pebble too.
	Jinja
	Twig
	ERB
	// Haml covers Slim too.
	Haml
	Blade
	Go
	// Thymeleaf covers the ${ } of JSP and FreeMarker too.
	Thymeleaf
	Razor
	EJS
	// Handlebars covers Mustache too.
	Handlebars
)

// mayBeThymeleaf spares most pages a pattern that has to try every space.
func mayBeThymeleaf(text string) bool {
	return strings.Contains(text, "th:") || strings.Contains(text, "data-th-") || strings.Contains(text, "layout:")
}

// IsRuby reports whether the code in such a template is Ruby.
func (d Dialect) IsRuby() bool { return d == ERB || d == Haml }

// IsCode reports whether a template is written in the language of its program, so that it can name that program's types.
func (d Dialect) IsCode() bool { return d.IsRuby() || d == Blade || d == Razor }

// HasFilters reports whether a bar applies a filter, and a statement starts with a tag.
func (d Dialect) HasFilters() bool { return d == Jinja || d == Twig }

var byExtension = map[string]Dialect{
	".jinja": Jinja, ".jinja2": Jinja, ".j2": Jinja, ".njk": Jinja, ".liquid": Jinja, ".tera": Jinja, ".peb": Jinja, ".twig": Twig,
	".erb": ERB, ".haml": Haml, ".slim": Haml, ".gotmpl": Go, ".gohtml": Go, ".jsp": Thymeleaf, ".ftl": Thymeleaf, ".ftlh": Thymeleaf,
	".cshtml": Razor, ".ejs": EJS, ".hbs": Handlebars, ".handlebars": Handlebars, ".mustache": Handlebars,
}

var (
	goAction           = lazy.Compile(`\{\{-?\s*(?:end\s*-?\}\}|(?:define|template|block)\s+["\x60]|/\*|[.$]|\w[\w\s]*\s[.$][\w\s])`)
	barsPartial        = lazy.Compile(`^#?>\s*([\w/.-]+)`)
	thymeleafAttribute = lazy.Compile(`\s(?:th:|data-th-|layout:)[a-z-]+=`)
)

func dialectOf(file, text string) Dialect {
	extension := path.Ext(file)
	switch dialect, isKnown := byExtension[extension]; {
	case isKnown:
		return dialect
	case strings.HasSuffix(file, ".blade.php"):
		return Blade
	case !slices.Contains([]string{".html", ".htm", ".txt", ".xml", ".svg", ".json", ".tpl", ".tmpl"}, extension):
		return Unknown
	case strings.Contains(text, "{%") && strings.Contains(text, "%}"):
		return Jinja
	case mayBeThymeleaf(text) && thymeleafAttribute.MatchString(text):
		return Thymeleaf
	case goAction.MatchString(text):
		return Go
	case strings.Contains(text, "{{#") || strings.Contains(text, "{{>"):
		return Handlebars
	case strings.Contains(text, "{{"):
		return Jinja
	case strings.Contains(text, "<%"):
		return EJS
	case extension == ".tpl" || extension == ".tmpl":
		return Unknown
	}
	return Plain
}

// Template is what one file says. Its comments and verbatim blocks say nothing.
type Template struct {
	Dialect Dialect
	// Names are the words of its code, in order.
	Names []Name
	// Markup is its text, with each byte of code made a Hole and each byte of a comment a space. Line ends are kept.
	Markup string

	// lineEnds are the offsets of its line ends.
	lineEnds []int
	locals   map[string]bool
	loads    []Name
}

// Scan reads a template. The path and the text together decide its dialect.
func Scan(file, text string) *Template {
	t := &Template{Dialect: dialectOf(file, text), locals: map[string]bool{}}
	for at := range len(text) {
		if text[at] == '\n' {
			t.lineEnds = append(t.lineEnds, at)
		}
	}
	s := &splitter{text: text, markup: []byte(text)}
	s.split(t.Dialect)
	t.Markup = string(s.markup)
	n := &namer{Template: t, sources: map[string]string{}}
	for _, code := range s.islands {
		if partial := barsPartial.FindStringSubmatch(text[code.start:code.end]); partial != nil {
			name := []token{{kind: quoted, text: partial[1], isSpaced: true}}
			t.Names = append(t.Names, Name{Text: ">", Role: Tag, Line: t.LineAt(code.start), dialect: t.Dialect, after: name})
			continue
		}
		n.read(code, lex(t.Dialect, text[:code.end], code.start))
	}
	slices.SortStableFunc(t.Names, func(x, y Name) int { return x.Line - y.Line })
	return t
}

// LineAt returns the line of an offset into Markup.
func (t *Template) LineAt(offset int) int {
	before, _ := slices.BinarySearch(t.lineEnds, offset)
	return before + 1
}

// Binds reports whether the template gives a name a meaning of its own: as a variable, a parameter or a macro.
func (t *Template) Binds(name string) bool { return t.locals[name] }
