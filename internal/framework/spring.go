package framework

import (
	"github.com/zeroproof/zeroproof/internal/framework/urlpath"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

var spring = &Framework{
	Name:    "Spring",
	Docs:    "https://docs.spring.io/spring-framework/reference/web/webmvc/mvc-controller/ann-requestmapping.html",
	Routers: []Router{{Call: Call{Mark, "RequestMapping"}, Prefix: springPath}},
	Routes:  []Route{{Call: Call{Mark, "RequestMapping {Get}Mapping"}, Path: springPath, Methods: Arg{Keys: "method"}}},
	Classes: Classes{Helpers: "ModelAttribute InitBinder", Clients: "FeignClient", Expand: withoutProperties},
	Rooted:  true,
}

var springFunctional = &Framework{
	Name:    "Spring's functional endpoints",
	Docs:    "https://docs.spring.io/spring-framework/reference/web/webmvc-functional.html",
	Imports: []string{"org.springframework.web.servlet.function", "org.springframework.web.reactive.function.server"},
	Routers: []Router{{Call: Call{Function, "route"}}},
	Mounts: []Mount{
		{Call: Call{Method, "path"}, Prefix: Arg{At: 1}, Child: Arg{At: 2}},
		{Call: Call{Method, "nest andNest"}, Prefix: springPredicate, Child: Arg{At: 2}},
		{Call: Call{Function, "nest"}, Prefix: springPredicate, Child: Arg{At: 2}},
	},
	Routes: []Route{
		{Call: Call{Method, "{GET}"}, Path: Arg{At: 1}, Handler: Arg{At: Last}, Distinct: true},
		{Call: Call{Function, "route"}, Path: springPredicate, Methods: springPredicate, Handler: Arg{At: 2}},
		{Call: Call{Method, "andRoute"}, Path: springPredicate, Methods: springPredicate, Handler: Arg{At: 2}, Distinct: true},
	},
	Rooted: true,
}

var springPredicate = Arg{At: 1, Inside: "{GET} path"}

var springPath = Arg{At: 1, Keys: "value path"}

var jvmProperties = lazy.Compile(`\\?[$#]\{(?:[^{}]|\{[^{}]*\})*\}`)

// withoutProperties leaves open what the configuration decides: "${api.base}/pots".
func withoutProperties(path, _, _ string) string {
	return jvmProperties.ReplaceAllString(path, urlpath.Hole)
}
