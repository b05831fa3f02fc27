package framework

import "strings"

// Ruby lists the frameworks of Ruby.
var Ruby = []*Framework{rails}

// rails covers the requests of Rails' integration tests, Rack::Test and Capybara, and so those for Sinatra too.
// A Rails route takes its path, its name and its controller from the blocks around it, so lang/ruby follows those blocks,
// with the words and the actions below, and records the routes as entries.
var rails = &Framework{
	Name: "Rails",
	Docs: "https://guides.rubyonrails.org/routing.html",
	Requests: []Request{
		{Call: Call{Function, "{get}"}, URL: Arg{At: 1}},
		{Call: Call{Function, "visit"}, URL: Arg{At: 1}, Default: "GET"},
		{Call: Call{Function, "request"}, URL: Arg{At: 1}, Method: Arg{Keys: "method"}, Default: "GET"},
		{Call: Call{Function, "process custom_request"}, URL: Arg{At: 2}, Method: Arg{At: 1}},
	},
	Naming:         railsNaming,
	Dispatch:       railsDispatch,
	HelperSuffixes: "_path _url",
	Formats:        ".json .xml .html .js .rss .atom .csv .txt .pdf .ics .turbo_stream",
}

const (
	// RailsRoutes declare one route each.
	RailsRoutes Names = "{get} match root"
	// RailsScopes hold routes, and put no condition on them.
	RailsScopes Names = "draw namespace scope controller resources resource member collection new shallow defaults"
	// RailsOtherWords may also start a statement in a file of routes.
	RailsOtherWords Names = "constraints concern concerns mount direct resolve"
	// RailsPlainOptions put no condition on a route. Any other may be a constraint: get ":id", id: /\d+/.
	RailsPlainOptions Names = `to as via on only except controller action module path path_names param defaults concerns
		shallow shallow_path shallow_prefix`

	// SinatraRoutes take a path and a block, which is the handler: https://sinatrarb.com/intro.html#routes.
	SinatraRoutes Names = "{get}"
	// SinatraScope puts a prefix before the routes in its block: https://sinatrarb.com/contrib/namespace.
	SinatraScope = "namespace"
)

// RailsAction is one route of `resources`.
type RailsAction struct {
	Member, Method string
	// On is the part of the resource that it stands at: its "collection", its "new" or its "member".
	On string
	// IsBelow says that the action's name follows that part's path, and goes before its name.
	IsBelow bool
}

// RailsActions are the routes that `resources` declares, in the order in which they are tried. `resource` has all but index.
var RailsActions = []RailsAction{
	{Member: "index", Method: "GET", On: "collection"},
	{Member: "create", Method: "POST", On: "collection"},
	{Member: "new", Method: "GET", On: "new"},
	{Member: "edit", Method: "GET", On: "member", IsBelow: true},
	{Member: "show", Method: "GET", On: "member"},
	{Member: "update", Method: "PATCH", On: "member"},
	{Member: "update", Method: "PUT", On: "member"},
	{Member: "destroy", Method: "DELETE", On: "member"},
}

// railsEndings pairs the endings of plurals with those of their singulars, for the words that take more than an s.
var railsEndings = []struct{ plural, singular string }{
	{"people", "person"}, {"children", "child"}, {"women", "woman"}, {"news", "news"}, {"series", "series"}, {"species", "species"},
	{"media", "medium"}, {"movies", "movie"}, {"quizzes", "quiz"}, {"indices", "index"}, {"matrices", "matrix"},
	{"analyses", "analysis"}, {"aliases", "alias"}, {"statuses", "status"}, {"buses", "bus"}, {"lves", "lf"},
	{"sses", "ss"}, {"xes", "x"}, {"ches", "ch"}, {"shes", "sh"},
}

// RailsSingular names one member of a resource, as Rails does unless a project adds inflections.
func RailsSingular(name string) string {
	for _, ending := range railsEndings {
		if stem, ok := strings.CutSuffix(name, ending.plural); ok {
			return stem + ending.singular
		} else if strings.HasSuffix(name, ending.singular) {
			return name
		}
	}
	if stem, ok := strings.CutSuffix(name, "ies"); ok {
		return stem + "y"
	}
	return strings.TrimSuffix(name, "s")
}

// RailsPlural names the controller of a singular resource.
func RailsPlural(name string) string {
	for _, ending := range railsEndings {
		if stem, ok := strings.CutSuffix(name, ending.singular); ok {
			return stem + ending.plural
		} else if strings.HasSuffix(name, ending.plural) {
			return name
		}
	}
	if stem, ok := strings.CutSuffix(name, "y"); ok && strings.TrimRight(stem, "aeou") == stem {
		return stem + "ies"
	}
	return strings.TrimSuffix(name, "s") + "s"
}
