package framework

// Script lists the frameworks of JavaScript and TypeScript. Those that serve files by their place are in file_routes.go.
var Script = []*Framework{express, fastify, koa, hono, nest, expressAlike, scriptClients}

// verbRoute is app.get(path, ...middleware, handler), which they all share.
var verbRoute = Route{Call: Call{Method, "{get} all"}, Path: Arg{At: 1}, Handler: Arg{At: Last}, HasMiddleware: true}

var deleteRoute = Route{Call: Call{Method, "del"}, Path: Arg{At: 1}, Handler: Arg{At: Last}, Default: "DELETE", HasMiddleware: true}

var express = &Framework{
	Name:    "Express",
	Docs:    "https://expressjs.com/en/5x/api.html",
	Imports: []string{"express"},
	Routers: []Router{
		{Call: Call{Function, "express express.default"}, Root: true},
		{Call: Call{Function, "Router express-promise-router express-promise-router.default"}},
		{Call: Call{Method, "route"}, Prefix: Arg{At: 1}},
	},
	Mounts: []Mount{{Call: Call{Method, "use"}, Prefix: Arg{At: 1}, Child: Arg{At: Last}}},
	Routes: []Route{verbRoute, deleteRoute},
	Order:  Order{TakesFirst: true, NextParameter: 3},
}

// optionsRoute is app.route({method, url, handler}), which hapi has too.
var optionsRoute = Route{
	Call: Call{Method, "route"}, Path: Arg{At: 1, Field: "url path"},
	Handler: Arg{At: 1, Field: "handler"}, Methods: Arg{At: 1, Field: "method"},
}

var fastify = &Framework{
	Name:    "Fastify",
	Docs:    "https://fastify.dev/docs/latest/Reference/Routes/",
	Imports: []string{"fastify"},
	Routers: []Router{{Call: Call{Function, "fastify fastify.default Fastify"}, Root: true}},
	Mounts:  []Mount{{Call: Call{Method, "register"}, Child: Arg{At: 1}, Prefix: Arg{At: 2, Field: "prefix"}}},
	Routes:  []Route{{Call: verbRoute.Call, Path: Arg{At: 1}, Handler: Arg{At: Last, Field: "handler"}}, optionsRoute},
}

var koa = &Framework{
	Name:    "Koa",
	Docs:    "https://github.com/koajs/router",
	Imports: []string{"koa", "@koa/router"},
	Routers: []Router{
		{Call: Call{Function, "koa koa.default"}, Root: true},
		{Call: Call{Function, "Router @koa/router @koa/router.default koa-router koa-router.default"}, Prefix: Arg{At: 1, Field: "prefix"}},
	},
	Prefixes: []Prefix{{Call: Call{Method, "prefix"}, Prefix: Arg{At: 1}}},
	Mounts:   []Mount{{Call: Call{Method, "use"}, Prefix: Arg{At: 1}, Child: Arg{At: Last}}},
	Routes: []Route{
		// A name may come first: router.get("pot", "/pots/:id", show).
		{Call: verbRoute.Call, Name: Arg{At: 1}, Path: Arg{At: 2}, Handler: Arg{At: Last}, NeedsSlash: true, HasMiddleware: true},
		verbRoute, deleteRoute,
	},
	Reversers: []Reverser{{Call{Method, "url"}, Arg{At: 1}}},
	Naming:    koaNaming,
	Order:     Order{TakesFirst: true, NextParameter: 2},
}

var hono = &Framework{
	Name:    "Hono",
	Docs:    "https://hono.dev/docs/api/routing",
	Imports: []string{"hono", "@hono/"},
	Routers: []Router{
		{Call: Call{Function, "Hono OpenAPIHono"}, Root: true},
		{Call: Call{Method, "basePath"}, Prefix: Arg{At: 1}},
	},
	Mounts: []Mount{{Call: Call{Method, "route"}, Prefix: Arg{At: 1}, Child: Arg{At: 2}}},
	Routes: []Route{verbRoute, {Call: Call{Method, "on"}, Methods: Arg{At: 1}, Path: Arg{At: 2}, Handler: Arg{At: Last}}},
}

var nest = &Framework{
	Name:    "NestJS",
	Docs:    "https://docs.nestjs.com/controllers",
	Imports: []string{"@nestjs/", "routing-controllers", "tsoa", "@tsed/"},
	Routers: []Router{{Call: Call{Mark, "Controller JsonController RestController Route"}, Prefix: Arg{At: 1, Field: "path"}}},
	// A test that builds the application itself often leaves this prefix out.
	Prefixes: []Prefix{{Call: Call{Method, "setGlobalPrefix"}, Prefix: Arg{At: 1}, Global: true}},
	Routes: []Route{
		{Call: Call{Mark, "{Get} All"}, Path: Arg{At: 1}},
		{Call: Call{Mark, "Sse"}, Path: Arg{At: 1}, Default: "GET"},
	},
	Rooted: true,
}

// expressAlike takes the routers of other libraries, and a repository's own, by the look of their calls.
var expressAlike = &Framework{
	Name:    "Routers in the style of Express",
	Routers: []Router{{Call: Call{Method, "route"}, Prefix: Arg{At: 1}}},
	Routes:  []Route{verbRoute, deleteRoute, optionsRoute},
}

// CallbackClients send requests in the words that declare a route: $.get("/pots", show).
const CallbackClients Names = "$ jQuery Zepto superagent needle"

var scriptClients = &Framework{
	Name: "SuperTest, fetch, axios and their like",
	Docs: "https://github.com/forwardemail/supertest",
	Requests: []Request{
		{Call: Call{Method, "{get}"}, URL: Arg{At: 1}},
		{Call: Call{Method, "del"}, URL: Arg{At: 1}, Default: "DELETE"},
		{Call: Call{Method, "inject"}, URL: Arg{At: 1, Field: "url path"}, Method: Arg{At: 1, Field: "method"}, Default: "GET"},
		{Call: Call{Method, "request fetch"}, URL: Arg{At: 1}, Method: Arg{At: 2, Field: "method"}, Default: "GET"},
		{Call: Call{Function, "fetch $fetch request Request"}, URL: Arg{At: 1}, Method: Arg{At: 2, Field: "method"}, Default: "GET"},
	},
}
