package framework

import (
	"path"
	"regexp"
	"strings"

	"github.com/zeroproof/zeroproof/internal/framework/template"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

// hosts holds the extensions of the code whose values each dialect is given.
var hosts = map[template.Dialect]Names{
	template.Jinja: ".py .js .cjs .mjs .ts .rs .java .kt", template.Twig: ".php", template.Blade: ".php",
	template.ERB: ".rb", template.Haml: ".rb",
	template.Go: ".go", template.Thymeleaf: ".java .kt", template.Razor: ".cs", template.EJS: ".js .cjs .mjs .ts",
	template.Handlebars: ".js .cjs .mjs .ts",
}

// Hosts reports whether a dialect can use what a file of code declares.
func Hosts(file string, dialect template.Dialect) bool { return hosts[dialect].Has(path.Ext(file)) }

// Registrar is a way to give templates a filter, a tag or a function.
type Registrar struct {
	// Signs are names of which a file that does so mentions one. With none, Names are.
	Signs Names
	// Names are the calls and the marks that do it, and Word is their argument that gives the word.
	// Where that is left out, the word is the function's own name.
	Names Names
	Word  Arg
	// KeysOn makes the words the keys that the call is given, if its receiver has one of these names: env.filters.update(money=money).
	KeysOn Names
	// Pattern finds the words in the file's text instead, as its first group.
	Pattern lazy.Regexp
}

// Registrars follows these references:
//
//	https://docs.djangoproject.com/en/stable/howto/custom-template-tags/
//	https://flask.palletsprojects.com/en/stable/templating/#registering-filters
//	https://jinja.palletsprojects.com/en/stable/api/#custom-filters
//	https://twig.symfony.com/doc/3.x/advanced.html
//	https://laravel.com/docs/blade#extending-blade
//	https://api.rubyonrails.org/classes/AbstractController/Helpers/ClassMethods.html
//	https://pkg.go.dev/text/template#FuncMap
var Registrars = []Registrar{
	{Signs: "Library register", Names: "filter tag", Word: Arg{At: 1, Keys: "name"}},
	{Signs: "Library register", Names: "simple_tag simple_block_tag inclusion_tag", Word: Arg{Keys: "name"}},
	{
		Names: "template_filter app_template_filter template_global app_template_global template_test app_template_test",
		Word:  Arg{At: 1, Keys: "name"},
	},
	{Names: "add_template_filter add_app_template_filter add_template_global add_app_template_global", Word: Arg{At: 2, Keys: "name"}},
	{Signs: jinjaSigns, Names: "update", KeysOn: "filters globals tests"},
	{Signs: jinjaSigns, Pattern: lazy.Compile(`(?:filters|globals|tests)\[\s*["'](\w+)["']\s*\]\s*=`)},
	{Names: "TwigFilter TwigFunction TwigTest AsTwigFilter AsTwigFunction AsTwigTest", Word: Arg{At: 1, Keys: "name"}},
	{Signs: "Blade BladeCompiler", Names: "directive if", Word: Arg{At: 1}},
	{Names: "addFilter addGlobal registerHelper", Word: Arg{At: 1}},
	{Names: "helper_method", Word: Arg{At: 1, Repeats: true}},
	{Signs: "FuncMap Funcs", Pattern: lazy.Compile(`"(\w+)"(?::|\] =)`)},
}

const jinjaSigns Names = "jinja_env Environment Jinja2Templates"

// TagLibraryOf returns the name by which a Django template loads the words of a file, or "" if they need no loading.
func TagLibraryOf(file string) string {
	if path.Base(path.Dir(file)) != "templatetags" {
		return ""
	}
	return strings.TrimSuffix(path.Base(file), ".py")
}

// TemplateSetting is the variable that configures Django's engines.
const TemplateSetting = "TEMPLATES"

// LoadsUnasked reports whether a string beside TemplateSetting lets templates use words that they do not load by their file's name.
func LoadsUnasked(text string) bool {
	return text == "builtins" || text == "libraries" || strings.Contains(strings.ToLower(text), "jinja")
}

// IsSchema reports whether a file may declare the columns that a model has as members.
func IsSchema(file string) bool {
	return Names("schema.rb structure.sql models.py").Has(path.Base(file)) || strings.Contains(file, "database/migrations/")
}

// CallsSuper finds a method's use of the one that it overrides.
var CallsSuper = lazy.Compile(`\bsuper\b|parent::|\bbase\.`)

// Definer matches a line that gives a type a member without declaring it: by a macro, as a column, or as the far end of a relation.
func Definer(name string) func(line string) bool {
	const macros = `attr_\w+|delegate|alias\w*|scope|has_\w+|belongs_to|enum|attribute|store\w*|define_method|t\.\w+|related_name|to_attr`
	return matcher(name, `\b(?:`+macros+`)\b.*["':]NAME\b|\$table->\w+\(['"]NAME['"]|^\s+NAME (?:character|integer|text|bigint|boolean)`)
}

// Assigner matches a line that gives one value a member: by an assignment, or as a computed column of a query.
func Assigner(name string) func(line string) bool {
	return matcher(name, `(?:\.|->)NAME = |(?:annotate|setattr)\(.*\bNAME\b|\b(?i:as) NAME\b|^\s+NAME=`)
}

func matcher(name, pattern string) func(line string) bool {
	return regexp.MustCompile(strings.ReplaceAll(pattern, "NAME", regexp.QuoteMeta(strings.TrimSuffix(name, "?")))).MatchString
}

// AnyKey matches a line that has a name as a string, a symbol or a keyword.
func AnyKey(name string) func(line string) bool {
	return matcher(name, `["']NAME["']|[^:]:NAME\b|[ ({]NAME(?:: |=[^=])`)
}

// Macros lists the names of the macros that a template defines.
func Macros(t *template.Template) (macros []template.Name) {
	for _, name := range t.Names {
		if name.Role == template.Tag && name.Text == "macro" {
			macros = append(macros, template.Name{Text: name.FirstWord(), Line: name.Line})
		}
	}
	return macros
}
