package framework

import (
	"path"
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
	return pageExtensions.Has(extension) && IsAmongTemplates(file)
}

// IsAmongTemplates reports whether a file stands in a folder for templates.
func IsAmongTemplates(file string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(file), "/"), templateFolders.Has)
}

// IsPathOfTemplate reports whether a string is unlikely to be spelt like a template by chance.
func IsPathOfTemplate(text string) bool {
	return templateExtensions.Has(path.Ext(text)) || EndsLikeTemplate(text) && strings.Index(text, "/") > 0
}

// EndsLikeTemplate reports whether a name has the extension of a template's file.
func EndsLikeTemplate(name string) bool {
	return templateExtensions.Has(path.Ext(name)) || pageExtensions.Has(path.Ext(name))
}

// IsTemplateRoot reports whether the names of templates may count from a folder.
func IsTemplateRoot(folder string) bool { return templateFolders.Has(path.Base(folder)) }

// Naming says how sure it is that code needs the template that it names.
type Naming uint8

const (
	// ByChance is any string that is spelt like a template.
	ByChance Naming = iota
	// Optional is a name that is allowed to have no template.
	Optional
	// ByConvention is the name of an action that names no template.
	ByConvention
	// Probable is a name that code hands on, most likely to have it rendered.
	Probable
	// Configured is the value of a field that a framework reads.
	Configured
	// Required is a name whose template is loaded there and then.
	Required
)

// NamingBy says what it means that a template's name is given to a variable or a function of some name.
func NamingBy(holder string) Naming {
	holder = strings.ToLower(holder)
	holds := func(word string) bool { return strings.Contains(holder, word) }
	switch {
	case holder == "template_name":
		return Configured
	case !holds("not") && slices.ContainsFunc([]string{"template", "tmpl", "render", "view", "layout"}, holds):
		return Probable
	}
	return ByChance
}

// Render is a call that names a template. A name with its extension links to its template in any call.
type Render struct {
	Names    Names
	Template Arg
	// In holds the extensions of the files in which the row counts. With none, it counts in all.
	In Names
	// Bare says that the call has no receiver.
	Bare   bool
	Naming Naming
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
//	https://docs.djangoproject.com/en/stable/topics/templates/#usage
//	https://symfony.com/doc/current/templates.html#rendering-templates
var Renders = []Render{
	{Names: "render render_to_string", Template: Arg{At: 1, Keys: "template partial action"}},
	{Names: "view markdown Render ModelAndView setViewName View PartialView layout", Template: Arg{At: 1}},
	{Names: "erb haml slim", Template: Arg{At: 1}},

	{Names: "render TemplateResponse", Template: Arg{At: 2, Keys: "template_name template name"}, In: ".py", Naming: Required},
	{
		Names:    "render_to_string render_template stream_template get_template TemplateResponse inclusion_tag",
		Template: Arg{At: 1, Keys: "template_name"}, In: ".py", Naming: Required,
	},
	{Names: "as_view", Template: Arg{Keys: "template_name"}, In: ".py", Naming: Configured},
	{
		Names:    "render render_to_string erb haml slim",
		Template: Arg{At: 1, Keys: "template partial action"}, In: ".rb", Bare: true, Naming: Required,
	},
	{Names: "layout", Template: Arg{At: 1}, In: ".rb", Bare: true, Naming: Probable},
	{Names: "view", Template: Arg{At: 1}, In: ".php", Bare: true, Naming: Required},
	{Names: "view markdown", Template: Arg{At: 1}, In: ".php", Naming: Probable},
	{Names: "view", Template: Arg{At: 2}, In: ".php", Naming: Probable},
	{Names: "Content", Template: Arg{Keys: "view markdown text"}, In: ".php", Naming: Probable},
	{Names: "render renderView renderForm htmlTemplate textTemplate", Template: Arg{At: 1}, In: ".php", Naming: Required},
	{Names: "exists template_exists?", Template: Arg{At: 1}, In: ".php .rb", Naming: Optional},
	{Names: "render", Template: Arg{At: 1}, In: ".js .cjs .mjs .ts .rs", Naming: Required},
	{Names: "Render ParseFiles", Template: Arg{At: 1}, In: ".go", Naming: Required},
	{Names: "ExecuteTemplate", Template: Arg{At: 2}, In: ".go", Naming: Required},
	{Names: "HTML Render ParseFiles ParseFS", Template: Arg{At: 2}, In: ".go", Naming: Probable},
	{Names: "ModelAndView setViewName", Template: Arg{At: 1}, In: ".java .kt", Naming: Required},
	{Names: "View PartialView", Template: Arg{At: 1}, In: ".cs", Bare: true, Naming: Required},
}

// ReturnsViews is imported by the programs in which a route's handler may return the name of a template.
const ReturnsViews = "org.springframework"

// An action with no call of Renders has the template that is named after it and its class, inside a layout:
// views/stories/show.html.erb for StoriesController#show.
const (
	ActionExtensions Names = ".erb .haml .slim .jbuilder .builder .cshtml"
	DefaultLayouts   Names = "application _Layout"
)

// ActionClasses returns the names that the class behind a folder of templates may have.
func ActionClasses(folder string) []string {
	name := studly(folder)
	if strings.HasSuffix(name, "Mailer") {
		return []string{name}
	}
	return []string{name + "Controller", name + "Mailer"}
}

// ShareNamespace reports whether a class's file and a folder of templates stand alike: controllers/admin/ and views/admin/pots.
func ShareNamespace(file, folder string) bool {
	_, ofClass, isController := strings.Cut(file, "app/controllers/")
	_, ofViews, isView := strings.Cut(folder, "app/views/")
	return !isController || !isView || path.Dir(ofClass) == path.Dir(ofViews)
}

// The folders in which well-known libraries keep templates, under another name than their own.
const (
	pythonLibraryFolders Names = `admin admindocs registration django account socialaccount mfa openid usersessions security bootstrap
		bootstrap3 bootstrap4 bootstrap5 rest_framework gis`
	rubyLibraryFolders Names = "devise kaminari doorkeeper active_storage action_text active_admin blazer spree"
)

// IsLibraryFolder reports whether a well-known library has templates in a folder of this name, for a file to use.
func IsLibraryFolder(name, user string) bool {
	if Names(".rb .erb .haml .slim").Has(path.Ext(user)) {
		return rubyLibraryFolders.Has(name)
	}
	return pythonLibraryFolders.Has(name)
}

// OverridesLibrary reports whether a template stands where a framework looks for the replacement of a library's.
func OverridesLibrary(file string) bool {
	return slices.ContainsFunc([]string{"views/vendor/", "templates/bundles/", "Areas/Identity/", "views/devise/"}, func(folder string) bool {
		return strings.Contains(file, folder)
	})
}

// ComponentClass returns the class that Blade takes for a component with no template, or "": PotCard for components.pot-card.
func ComponentClass(name string) string {
	if !strings.HasPrefix(name, "components.") {
		return ""
	}
	return studly(name[strings.LastIndexByte(name, '.')+1:])
}

func studly(name string) string {
	var joined strings.Builder
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '_' || r == '-' }) {
		joined.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	return joined.String()
}

// NamespacedLibraries are the files for which a library's templates always have a namespace: mail::button, @Twig/error.html.twig.
const NamespacedLibraries Names = ".php .twig"

// FormThemes ends the names of Symfony's own templates for forms, which have no namespace.
const FormThemes = "_layout.html.twig"

// SharedFolders are searched for a name that has no folder, whoever renders it.
const SharedFolders Names = "application Shared"

// MissingTemplateErrors are what code catches where it allows a template to be missing.
const MissingTemplateErrors Names = "TemplateDoesNotExist TemplateNotFound TemplatesNotFound MissingTemplate LoaderError"

// ActionConvention says when an action renders the template that it is named after.
type ActionConvention struct {
	// Asks are the calls that do so if they are given no name. With none, no call is needed.
	Asks Names
	// Responders are the calls by which it answers in some other way.
	Responders Names
}

// ActionConventions is by the extension of the action's file.
var ActionConventions = map[string]ActionConvention{
	".rb": {Responders: "render redirect_to redirect_back redirect_back_or_to head send_data send_file respond_to respond_with"},
	".cs": {Asks: "View PartialView"},
}

// BodyMarks make what a handler returns the response itself, and not the name of a view.
const BodyMarks Names = "RestController ResponseBody"
