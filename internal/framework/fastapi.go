package framework

var (
	starlettePath    = Arg{At: 1, Keys: "path"}
	starletteMethods = Arg{Keys: "methods"}
	starletteName    = Arg{Keys: "name"}
)

var fastAPI = &Framework{
	Name:    "FastAPI and Starlette",
	Docs:    "https://fastapi.tiangolo.com/reference/apirouter/",
	Imports: []string{"fastapi", "starlette"},
	Routers: []Router{
		{Call: Call{Function, "FastAPI Starlette"}, Root: true},
		{Call: Call{Function, "APIRouter Router"}, Prefix: Arg{Keys: "prefix"}},
	},
	Mounts: []Mount{
		{Call: Call{Method, "include_router"}, Child: Arg{At: 1, Keys: "router"}, Prefix: Arg{Keys: "prefix"}},
		{Call: Call{Method, "mount"}, Prefix: starlettePath, Child: Arg{At: 2, Keys: "app"}, Namespace: starletteName},
		{Call: Call{Function, "Mount"}, Prefix: starlettePath, Child: Arg{At: 2, Keys: "app routes"}, Namespace: starletteName},
		{Call: Call{Function, "FastAPI Starlette APIRouter Router"}, Child: Arg{Keys: "routes"}},
	},
	Routes: []Route{
		{
			Call: Call{Mark, "{get} route api_route websocket"}, Path: starlettePath, Methods: starletteMethods, Default: "GET",
			Name: starletteName, NamedByHandler: true,
		},
		{
			Call: Call{Method, "add_api_route add_route add_api_websocket_route add_websocket_route"}, Path: starlettePath,
			Handler: Arg{At: 2, Keys: "endpoint route"}, Methods: starletteMethods, Default: "GET",
			Name: starletteName, NamedByHandler: true,
		},
		{
			Call: Call{Function, "Route WebSocketRoute"}, Path: starlettePath,
			Handler: Arg{At: 2, Keys: "endpoint"}, Methods: starletteMethods, Default: "GET", Name: starletteName, NamedByHandler: true,
		},
	},
	Reversers:     []Reverser{{Call{Method, "url_path_for url_for"}, Arg{At: 1}}},
	PlainViews:    "HTTPEndpoint",
	Naming:        starletteNaming,
	NameSeparator: ":",
	Order:         Order{TakesFirst: true},
}
