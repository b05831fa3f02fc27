package framework

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/words"
)

// fileRouter is one way in which a framework serves files by their place.
type fileRouter struct {
	// folder is the one from which paths count.
	folder string
	// stems are the names, without their extension, of the files that serve their folder's path.
	// With none, every file is served under its own name, and index serves the folder.
	stems Names
	// private starts the name of a folder that is not served.
	private string
}

var fileRouters = []fileRouter{
	// https://nextjs.org/docs/app/getting-started/project-structure
	{folder: "app", stems: "page route", private: "_"},
	// https://svelte.dev/docs/kit/routing
	{folder: "routes", stems: "+page +page.server +server"},
	// https://nextjs.org/docs/pages/getting-started/project-structure, which Nuxt and Astro follow too.
	{folder: "pages"},
}

// The files that those frameworks load by their names, and serve no path from.
const (
	// AppFiles stand anywhere below a folder called app.
	AppFiles Names = `layout loading error not-found template default forbidden unauthorized global-error global-not-found
		sitemap robots manifest icon apple-icon opengraph-image twitter-image root`
	// TopFiles stand at the top of a project, or in its src.
	TopFiles Names = "middleware proxy hooks"
	// NamedFiles have names that nothing else has, so their folder does not matter.
	NamedFiles Names = `_app _document _error instrumentation instrumentation-client mdx-components
		hooks.server hooks.client entry.server entry.client`
)

// The folders whose files are loaded unasked: by Nuxt, by its server, and by other tools.
const (
	NuxtFolders       Names = "composables layouts plugins middleware modules"
	NuxtServerFolders Names = "api routes middleware plugins utils"
	ToolFolders       Names = "__mocks__ seeders .storybook .vitepress"
)

// FileRouteMethod says which HTTP method an export of a served file answers, if it answers any. An empty one is any.
func FileRouteMethod(route, export string) (method string, ok bool) {
	const loaders Names = "default getServerSideProps getStaticProps load"
	switch {
	case export == "fallback", export == "default" && IsAPIPath(route):
		return "", true
	case loaders.Has(export):
		return "GET", true
	}
	return export, export != "" && Verb(export) == export
}

// IsAPIPath reports whether a path is where those frameworks serve data, and no pages.
func IsAPIPath(route string) bool { return strings.HasPrefix(route+"/", "/api/") }

// FileRoute returns the path at which a file is served because of its place.
func FileRoute(file string) (route string, ok bool) {
	for _, router := range fileRouters {
		if !strings.Contains(file, router.folder+"/") {
			continue
		}
		if folders, isServed := router.segmentsOf(file); isServed {
			return routeOf(folders), true
		}
	}
	return "", false
}

// segmentsOf lists the names between the router's folder and a file that it serves.
func (r fileRouter) segmentsOf(file string) (names []string, ok bool) {
	names = strings.Split(strings.TrimSuffix(file, path.Ext(file)), "/")
	stem := names[len(names)-1]
	at := slices.Index(names[:len(names)-1], r.folder)
	if names = names[at+1:]; at < 0 {
		return nil, false
	}
	if r.stems != "" {
		stem, _, _ = strings.Cut(stem, "@") // +page@(shop) only chooses a layout.
		isPrivate := func(name string) bool { return r.private != "" && strings.HasPrefix(name, r.private) }
		return names[:len(names)-1], r.stems.Has(stem) && !slices.ContainsFunc(names, isPrivate)
	}
	isSpecial := strings.HasPrefix(stem, "_") && path.Ext(file) != ".vue"
	isCompanion := strings.Contains(stem, ".") && !strings.Contains(stem, "[") // home.test.tsx
	// Many applications keep components in a folder called pages, and those have capitals.
	if stem == "index" {
		names = names[:len(names)-1]
	}
	return names, !isSpecial && !isCompanion && !slices.ContainsFunc(names, words.IsCapitalised)
}

var (
	// fileParameter matches [id], [id=matcher], [[optional]], [...rest] and [[...rest]].
	fileParameter = lazy.Compile(`\[(\[)?(\.\.\.)?([\w-]+)(?:=\w+)?\]\]?`)
	// An intercepting folder stands for a path elsewhere: (..)photo.
	interceptions = strings.NewReplacer("(.)", "", "(..)", "../")
)

func routeOf(names []string) string {
	route := "/"
	for _, name := range names {
		if rest, isFromRoot := strings.CutPrefix(name, "(...)"); isFromRoot {
			route, name = "/", rest
		}
		name = interceptions.Replace(name)
		if isGroupOrSlot := strings.HasPrefix(name, "(") || strings.HasPrefix(name, "@"); !isGroupOrSlot {
			route = path.Join(route, fileParameter().ReplaceAllStringFunc(strings.Replace(name, "%5F", "_", 1), asParameter))
		}
	}
	return route
}

func asParameter(written string) string {
	switch parts := fileParameter.FindStringSubmatch(written); {
	case parts[2] != "":
		return "{*" + parts[3] + "}"
	case parts[1] != "":
		return "{" + parts[3] + "?}"
	default:
		return "{" + parts[3] + "}"
	}
}
