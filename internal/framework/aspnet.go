package framework

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/framework/urlpath"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

// CSharp lists the frameworks of C#. They are always on, since a project file can do the importing.
var CSharp = []*Framework{aspNetControllers, aspNetMinimal, dotNetClients}

var aspNetControllers = &Framework{
	Name:    "ASP.NET's controllers",
	Docs:    "https://learn.microsoft.com/aspnet/core/mvc/controllers/routing",
	Routers: []Router{{Call: Call{Mark, "RouteAttribute RoutePrefixAttribute"}, Prefix: aspNetTemplate}},
	Routes: []Route{
		{Call: Call{Mark, "Http{Get}Attribute"}, Path: aspNetTemplate, Name: Arg{Keys: "Name"}, DefersTo: "RouteAttribute"},
		{Call: Call{Mark, "RouteAttribute"}, Path: aspNetTemplate, Name: Arg{Keys: "Name"}, Methods: Arg{Of: "Http{Get}Attribute"}},
	},
	Reversers: []Reverser{
		{Call{Function, "CreatedAtRoute AcceptedAtRoute RedirectToRoute RedirectToRoutePermanent"}, Arg{At: 1, Keys: "routeName"}},
		{Call{Method, "RouteUrl Link GetPathByName"}, Arg{At: 1, Keys: "routeName endpointName"}},
	},
	Naming:  aspNetNaming,
	Classes: Classes{Absolute: "/ ~/", NeedPrefix: true, Expand: withAspNetTokens},
	Convention: Convention{
		Mappers: []Mapper{
			{Call: Call{Method, "MapControllerRoute MapRoute"}, Pattern: Arg{At: 2, Keys: "pattern template url"}},
			{Call: Call{Method, "MapDefaultControllerRoute UseMvcWithDefaultRoute"}, Default: "{controller=Home}/{action=Index}/{id?}"},
		},
		Bases:    "Controller ControllerBase",
		NoAction: "NonActionAttribute OnActionExecuting OnActionExecuted OnActionExecutionAsync Dispose",
		Area:     Arg{At: 1, Of: "AreaAttribute"}, Name: Arg{At: 1, Of: "ActionNameAttribute"}, Methods: Arg{Of: "Http{Get}Attribute"},
		Paths: aspNetConventionalPaths,
	},
	Rooted: true,
}

var (
	aspNetTemplate = Arg{At: 1, Keys: "template"}
	aspNetName     = Arg{At: 1, Of: "WithName"}
)

var aspNetTokens = lazy.Compile(`\[[A-Za-z]+\](/|$)|(?i:\[(controller|action|area)\])`)

// withAspNetTokens fills in [controller] and [action], and leaves any other token open.
func withAspNetTokens(path, class, method string) string {
	return aspNetTokens().ReplaceAllStringFunc(path, func(token string) string {
		switch name, rest, _ := strings.Cut(token[1:], "]"); strings.ToLower(name) {
		case "controller":
			return strings.TrimSuffix(class, "Controller") + rest
		case "action":
			return strings.TrimSuffix(method, "Async") + rest
		default:
			return urlpath.Hole + rest
		}
	})
}

var aspNetRouteValue = lazy.Compile(`(?i)^\{(area|controller|action)(?::[^=}]*)?(?:=(\w+))?\}$`)

// aspNetConventionalPaths fills in a pattern. A path may end before the segments that are optional or have their default:
// "{controller=Home}/{action=Index}/{id?}" serves HomeController.Index at /Home/Index/{id?}, at /Home and at /.
func aspNetConventionalPaths(pattern string, action ActionName) (paths []string) {
	unplaced := map[string]string{
		"controller": strings.TrimSuffix(action.Class, "Controller"), "action": strings.TrimSuffix(action.Method, "Async"),
	}
	if action.Area != "" {
		unplaced["area"] = action.Area
	}
	var path string
	for segment := range strings.SplitSeq(strings.Trim(pattern, "/"), "/") {
		parts := aspNetRouteValue.FindStringSubmatch(segment)
		if parts != nil {
			key := strings.ToLower(parts[1])
			if segment = unplaced[key]; segment == "" {
				return nil
			}
			delete(unplaced, key)
		}
		if parts != nil && strings.EqualFold(parts[2], segment) {
			paths = append(paths, path)
		} else if !strings.HasSuffix(segment, "?}") {
			paths = nil
		}
		path += "/" + segment
	}
	if len(unplaced) > 0 {
		return nil
	}
	return append(paths, path)
}

var aspNetMinimal = &Framework{
	Name: "ASP.NET's minimal APIs",
	Docs: "https://learn.microsoft.com/aspnet/core/fundamentals/minimal-apis/route-handlers",
	Routers: []Router{
		{Call: Call{Function, "CreateBuilder CreateSlimBuilder"}, Root: true},
		{Call: Call{Method, "MapGroup"}, Prefix: Arg{At: 1, Keys: "prefix"}},
	},
	Routes: []Route{
		{Call: Call{Method, "Map{Get}"}, Path: aspNetPattern, Handler: Arg{At: 2, Keys: "handler"}, Name: aspNetName, Distinct: true},
		{
			Call: Call{Method, "MapMethods"}, Path: aspNetPattern, Methods: Arg{At: 2, Keys: "httpMethods"},
			Handler: Arg{At: 3, Keys: "handler"}, Name: aspNetName, Distinct: true,
		},
	},
}

var aspNetPattern = Arg{At: 1, Keys: "pattern"}

var dotNetClients = &Framework{
	Name: "HttpClient",
	Docs: "https://learn.microsoft.com/dotnet/api/system.net.http.httpclient",
	Requests: []Request{
		{
			Call: Call{Method, "{Get}Async {Get}FromJsonAsync {Get}AsJsonAsync {Get}StringAsync {Get}StreamAsync {Get}ByteArrayAsync"},
			URL:  Arg{At: 1, Keys: "requestUri"}, Rewrite: fromRelativeURL,
		},
		{
			Call: Call{Function, "HttpRequestMessage"}, URL: Arg{At: 2, Keys: "requestUri"}, Method: Arg{At: 1, Keys: "method"},
			Rewrite: fromRelativeURL,
		},
	},
}
