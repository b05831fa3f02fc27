package framework

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

// The files that are templates wherever they are, and those that are templates in a folder for templates.
const (
	templateExtensions Names = `.erb .haml .slim .jbuilder .twig .latte .jinja .jinja2 .j2 .mako .ejs .hbs .handlebars .mustache .pug .njk
		.liquid .tmpl .gotmpl .gohtml .jsp .ftl .ftlh .vm .peb .jte .cshtml .tera`
	pageExtensions  Names = ".html .htm .txt .xml .svg .json .tpl .php .builder"
	templateFolders Names = "templates template views Views tmpl layouts partials"
)

// IsTemplate reports whether a file is one that code may render.
func IsTemplate(file string) bool {
	extension := path.Ext(file)
	if templateExtensions.Has(extension) || strings.HasSuffix(file, ".blade.php") {
		return true
	}
	return pageExtensions.Has(extension) && slices.ContainsFunc(strings.Split(path.Dir(file), "/"), templateFolders.Has)
}

// IsTemplateRoot reports whether the names of templates may count from a folder.
func IsTemplateRoot(folder string) bool { return templateFolders.Has(path.Base(folder)) }

// Render is a call that names a template without its extension. A name with its extension counts in any call.
type Render struct {
	Names    Names
	Template Arg
}

// Renders follows these references:
//
//	https://guides.rubyonrails.org/layouts_and_rendering.html
//	https://sinatrarb.com/intro.html#views--templates
//	https://laravel.com/docs/views
//	https://expressjs.com/en/api.html#res.render
//	https://pkg.go.dev/html/template#Template.ExecuteTemplate
//	https://docs.spring.io/spring-framework/reference/web/webmvc/mvc-controller/ann-methods/return-types.html
//	https://learn.microsoft.com/aspnet/core/mvc/views/overview
var Renders = []Render{
	{"render render_to_string", Arg{At: 1, Keys: "template partial action"}},
	{"view markdown Render ModelAndView setViewName View PartialView layout", Arg{At: 1}},
	{"erb haml slim", Arg{At: 1}},
	{"ExecuteTemplate", Arg{At: 2}},
}

// ReturnedViews are the folders of the templates whose names a route's handler may return, as in Spring.
var ReturnedViews = []string{"/resources/templates/", "/WEB-INF/"}

// An action with no call of Renders has the template that is named after it and its class, inside a layout:
// views/stories/show.html.erb for StoriesController#show.
const (
	ActionExtensions Names = ".erb .haml .slim .jbuilder .builder .cshtml"
	DefaultLayouts   Names = "application _Layout"
)

// ActionClasses returns the names that the class behind a folder of templates may have.
func ActionClasses(folder string) []string {
	var name strings.Builder
	for word := range strings.FieldsFuncSeq(folder, func(r rune) bool { return r == '_' }) {
		name.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	if strings.HasSuffix(name.String(), "Mailer") {
		return []string{name.String()}
	}
	return []string{name.String() + "Controller", name.String() + "Mailer"}
}

// Includes find where one template names another. The first group of each is the name.
var Includes = []*regexp.Regexp{
	// Django, Jinja, Twig, Nunjucks, Liquid and Tera.
	regexp.MustCompile(`\{%[-+~]?\s*(?:include|extends|import|from|embed|use|render)\s+["']([^"']+)["']`),
	// Twig's function, EJS, and Blade's directives.
	regexp.MustCompile(`include(?:If|Isolated|First)?\(\s*\[?\s*["']([^"']+)["']`),
	regexp.MustCompile(`@(?:extends|each|component)\(\s*["']([^"']+)["']`),
	regexp.MustCompile(`@include(?:When|Unless)\([^,\n]*,\s*["']([^"']+)["']`),
	regexp.MustCompile(`<x-([\w.-]+)`),
	// Rails.
	regexp.MustCompile(`render[ (]\s*(?::?(?:partial|template|layout)(?::|\s*=>)\s*)?["']([\w/.-]+)["']`),
	// Go, then Handlebars and Mustache.
	regexp.MustCompile(`\{\{-?\s*template\s+"([^"]+)"`),
	regexp.MustCompile(`\{\{#?>\s*([\w/.-]+)`),
	// Thymeleaf, then Razor.
	regexp.MustCompile(`th:(?:replace|insert|include)="(?:~\{)?\s*([\w/.-]+)`),
	regexp.MustCompile(`<partial\s+name="([^"]+)"`),
}

// Definition finds the further names that a file gives its templates, as Go's do.
var Definition = regexp.MustCompile(`\{\{-?\s*define\s+"([^"]+)"`)

// TagOrFilter finds the names of the tags, filters and global functions that a template uses.
var TagOrFilter = regexp.MustCompile(`(?:\{[%{][-+~]?\s*(?:filter\s+)?|\|\s*)(\w+)`)
