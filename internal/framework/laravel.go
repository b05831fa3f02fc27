package framework

import (
	"path"
	"slices"
	"strings"
)

var (
	laravelPath = Arg{At: 1, Keys: "uri"}
	laravelName = Arg{At: 1, Of: "name"}

	laravelAPIActions = []Action{
		{Member: "index", Method: "GET", Name: ".index"},
		{Member: "store", Method: "POST", Name: ".store"},
		{Member: "show", Method: "GET", Path: "/{id}", Name: ".show"},
		{Member: "update", Method: "PUT", Path: "/{id}", Name: ".update"},
		{Member: "update", Method: "PATCH", Path: "/{id}", Name: ".update"},
		{Member: "destroy", Method: "DELETE", Path: "/{id}", Name: ".destroy"},
	}
	laravelFormActions = []Action{
		{Member: "create", Method: "GET", Path: "/create", Name: ".create"},
		{Member: "edit", Method: "GET", Path: "/{id}/edit", Name: ".edit"},
	}
	laravelSingletonActions = []Action{
		{Member: "show", Method: "GET", Name: ".show"},
		{Member: "update", Method: "PUT", Name: ".update"},
		{Member: "update", Method: "PATCH", Name: ".update"},
	}
	laravelSingletonForm = []Action{{Member: "edit", Method: "GET", Path: "/edit", Name: ".edit"}}
)

// laravel has no Imports, since its facades can be used without one.
var laravel = &Framework{
	Name:    "Laravel",
	Docs:    "https://laravel.com/docs/routing",
	Facades: "Route Application",
	Mounts: []Mount{
		{Call: Call{Static, "group"}, Child: Arg{At: 1}, Prefix: Arg{At: 1, Of: "prefix"}, Namespace: Arg{At: 1, Of: "name as"}},
		{Call: Call{Static, "group"}, Child: Arg{At: 2}, Prefix: Arg{At: 1, Field: "prefix"}, Namespace: Arg{At: 1, Field: "as"}},
		{Call: Call{Static, "withRouting"}, Child: Arg{Keys: "web"}},
		{Call: Call{Static, "withRouting"}, Child: Arg{Keys: "api"}, Prefix: Arg{Keys: "apiPrefix"}, DefaultPrefix: "api"},
		{Call: Call{Method, "loadRoutesFrom"}, Child: Arg{At: 1}},
	},
	Routes: []Route{
		{Call: Call{Static, "{get} any"}, Path: laravelPath, Handler: Arg{At: 2, Keys: "action"}, Name: laravelName},
		{
			Call: Call{Static, "match"}, Methods: Arg{At: 1, Keys: "methods"}, Path: Arg{At: 2, Keys: "uri"},
			Handler: Arg{At: 3, Keys: "action"}, Name: laravelName,
		},
		{Call: Call{Static, "view"}, Path: laravelPath, Default: "GET", Name: laravelName},
		{Call: Call{Static, "redirect permanentRedirect"}, Path: laravelPath, Name: laravelName},
	},
	Resources: []Resource{
		laravelResource("resource", slices.Concat(laravelAPIActions, laravelFormActions)),
		laravelResource("apiResource", laravelAPIActions),
		laravelResource("singleton", slices.Concat(laravelSingletonActions, laravelSingletonForm)),
		laravelResource("apiSingleton", laravelSingletonActions),
	},
	Reversers: []Reverser{
		{Call: Call{Function, "route to_route"}, Name: Arg{At: 1, Keys: "name route"}},
		{Call: Call{Method, "route signedRoute temporarySignedRoute"}, Name: Arg{At: 1, Keys: "name"}},
	},
	Order: Order{
		TakesFirst: true, GlobalConstraints: "pattern patterns",
		Constraints: "where whereNumber whereAlpha whereAlphaNumeric whereUuid whereUlid whereIn domain fallback",
	},
	Naming:          laravelNaming,
	Dispatch:        phpDispatch,
	ChainedPrefix:   Arg{At: 1, Of: "prefix"},
	RouteFiles:      ".php",
	ActionSeparator: "@",
}

func laravelResource(names Names, actions []Action) Resource {
	return Resource{
		Call: Call{Static, names}, Path: Arg{At: 1, Keys: "name"}, Class: Arg{At: 2, Keys: "controller"}, Expand: laravelNesting,
		Actions: actions, Only: Arg{At: 1, Of: "only"}, Except: Arg{At: 1, Of: "except"},
	}
}

// laravelNesting reads "admin/photos.comments" as the path admin/photos/{photo}/comments, named photos.comments.
func laravelNesting(written string) (nested, name string) {
	nested, name = path.Split(written)
	parts := strings.Split(name, ".")
	for _, parent := range parts[:len(parts)-1] {
		nested += parent + "/{" + strings.TrimSuffix(parent, "s") + "}/"
	}
	return nested + parts[len(parts)-1], name
}
