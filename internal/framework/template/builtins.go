package template

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/zeroproof/zeroproof/internal/words"
)

// builtinList has a heading for each dialect, and below it the words that its engines and their usual frameworks define.
//
//go:embed builtins.txt
var builtinList string

var builtins = sync.OnceValue(func() map[string]map[string]bool {
	sets, words := map[string]map[string]bool{}, map[string]bool{}
	for word := range strings.FieldsSeq(builtinList) {
		if heading, isHeading := strings.CutPrefix(word, "#"); isHeading {
			words = map[string]bool{}
			sets[heading] = words
		} else {
			words[word] = true
		}
	}
	return sets
})

var headings = map[Dialect]string{Jinja: "jinja", Twig: "twig", ERB: "ruby", Haml: "ruby", Blade: "blade", Go: "go", Razor: "razor"}

// IsBuiltin reports whether a name is a keyword, a variable of the template's own, or a filter, a tag or a helper of the engine's.
func (t *Template) IsBuiltin(name *Name) bool {
	switch {
	case name.Role == Tag && strings.HasPrefix(name.Text, "end"), t.Dialect == Go && name.Text[0] == '$':
		return true
	case name.Role == Library:
		return builtins()["libraries"][name.Text]
	case name.Role == Free && t.Dialect.HasFilters():
		return builtins()["operators"][name.Text]
	}
	return builtins()[headings[t.Dialect]][name.Text]
}

// MustRegister reports whether a name has a meaning only if the engine has it or code registers it. No variable can stand there.
func (t *Template) MustRegister(name *Name) bool {
	return name.Role > Member && t.Dialect != Handlebars || t.Dialect == Go && name.Role == Free
}

// HasClosedWords reports whether a word that is not registered is an error. Blade prints it, since it may be CSS: @media.
func (d Dialect) HasClosedWords() bool { return d.HasFilters() || d == Go }

// Loads lists the libraries of tags and filters that a Django template asks for.
func (t *Template) Loads() []Name { return t.loads }

// Declarations lists the names that the code behind a member may have: title for getTitle().
func (d Dialect) Declarations(member string) []string {
	capitalized := strings.ToUpper(member[:1]) + member[1:]
	switch d {
	case Thymeleaf, Jinja:
		return []string{member, "get" + capitalized, "is" + capitalized}
	case Twig:
		return []string{member, "$" + member, "get" + capitalized, "is" + capitalized, "has" + capitalized}
	case Blade:
		var studly string
		for part := range strings.FieldsFuncSeq(member, func(r rune) bool { return r == '_' }) {
			studly += strings.ToUpper(part[:1]) + part[1:]
		}
		if studly != "" {
			return []string{member, "$" + member, "get" + studly + "Attribute", strings.ToLower(studly[:1]) + studly[1:], "scope" + studly}
		}
	default:
	}
	return []string{member}
}

// Spellings is the reverse of Declarations, for every dialect at once.
func Spellings(declared string) []string {
	spellings := []string{declared, strings.TrimPrefix(declared, "$"), words.Snake(declared)}
	for _, verb := range []string{"get", "is", "has", "scope"} {
		if rest, found := strings.CutPrefix(declared, verb); found && rest != "" {
			spellings = append(spellings, rest, strings.ToLower(rest[:1])+rest[1:], words.Snake(strings.TrimSuffix(rest, "Attribute")))
		}
	}
	slices.Sort(spellings)
	return slices.DeleteFunc(slices.Compact(spellings), func(spelling string) bool { return spelling == "" })
}
