package framework

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/framework/template"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

// RouteNaming says where the names of a framework's routes come from, and how far the repository shows them all.
type RouteNaming struct {
	// IsListed says that no library adds a name unless a file of routes asks it to.
	IsListed bool
	// Supplied matches the names that the framework, or a library that often comes with it, may register unseen.
	Supplied lazy.Regexp
	// Opens finds, in a file of routes, what may add names that cannot be read. It does not if its first group is Harmless.
	Opens    lazy.Regexp
	Harmless Names
	// Vague are the Reversers' names that other methods have too. They are certain only with no receiver, or one of Receivers.
	Vague, Receivers Names
	// Tags and Functions take a name first, in the templates of these Dialects.
	Tags, Functions Names
	Dialects        []template.Dialect
}

// NameGuard finds code that is ready for a route's name to be missing.
var NameGuard = lazy.Compile(`NoReverseMatch|BuildError|NoMatchFound|RouteNotFoundException|Route::has\(|respond_to\?|defined\?`)

var (
	jinja = []template.Dialect{template.Jinja}

	// https://docs.djangoproject.com/en/stable/topics/http/urls/#naming-url-patterns
	djangoNaming = &RouteNaming{
		IsListed: true,
		Supplied: lazy.Compile(`^(admin:.*|api-root|set_language|javascript-catalog|.*\..*)$`),
		Opens: lazy.Compile(
			`(?:\]\s*\+|patterns\s*(?:\+?=|\.(?:extend|append)\()|\n\s*\*)\s*([A-Za-z_][\w.]*)|import .*urlpatterns|urls import \*`),
		Harmless: "static i18n_patterns staticfiles_urlpatterns path re_path url",
		Tags:     "url", Dialects: jinja,
	}
	// https://flask.palletsprojects.com/en/stable/api/#flask.url_for
	flaskNaming = &RouteNaming{
		Supplied:  lazy.Compile(`(^|\.)static$`),
		Functions: "url_for", Dialects: jinja,
	}
	// https://www.starlette.io/routing/#reverse-url-lookups
	starletteNaming = &RouteNaming{
		Supplied:  lazy.Compile(`^(static|openapi|swagger_ui_html|redoc_html)$`),
		Functions: "url_for", Dialects: jinja,
	}
	// https://laravel.com/docs/routing#named-routes
	laravelNaming = &RouteNaming{
		Supplied: lazy.Compile(`^(login|logout|register|(login|register|password|verification|two-factor|user-[\w-]+|profile|teams|` +
			`api-tokens|filament|livewire|nova|horizon|passport|sanctum|cashier|storage)\..*)$`),
		Opens: lazy.Compile(`->(names)\(`),
		Vague: "route", Receivers: "redirect Redirect URL url",
		Functions: "route", Dialects: []template.Dialect{template.Blade},
	}
	// https://symfony.com/doc/current/routing.html#generating-urls
	symfonyNaming = &RouteNaming{
		Supplied: lazy.Compile(`^(_|api_|fos_|sonata_|easyadmin)`),
		Vague:    "generate", Receivers: "router urlGenerator",
		Functions: "path url", Dialects: []template.Dialect{template.Twig},
	}
	// https://guides.rubyonrails.org/routing.html#path-and-url-helpers
	railsNaming = &RouteNaming{
		Supplied: lazy.Compile(`^((edit_|new_)?polymorphic|(compute_|public_compute_)?asset|image|video|audio|font|javascript|` +
			`stylesheet|current|(file_)?fixture|(\w+_)?rails_\w+|turbo_\w+|vite_\w+|\w+_pack|pagy_\w+|expand|\w*omniauth_\w+)$`),
		Opens:     lazy.Compile(`(?m)^\s*(devise_\w+|\w+_for|use_\w+|mount_\w+|\w+_routes|[A-Z][\w:]*\.\w+\(self)\b`),
		Receivers: "url_helpers helpers main_app routes Routes view_context",
		Dialects:  []template.Dialect{template.ERB, template.Haml},
	}
	// https://learn.microsoft.com/aspnet/core/mvc/controllers/routing#route-name
	aspNetNaming = &RouteNaming{Vague: "Link", Receivers: "Url"}
	// https://github.com/koajs/router/blob/master/API.md
	koaNaming = &RouteNaming{Vague: "url", Receivers: "router"}
)

// MayAddNames reports whether the text of a file of routes asks for routes that cannot be read.
func (n *RouteNaming) MayAddNames(text string) bool {
	return n.Opens != nil && slices.ContainsFunc(n.Opens().FindAllStringSubmatch(text, -1), func(match []string) bool {
		return !n.Harmless.Has(match[1])
	})
}
