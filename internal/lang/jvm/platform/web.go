package platform

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
)

// HTTPMethod returns the method that a word such as "get" or "Post" names, or "".
func HTTPMethod(word string) string {
	for _, method := range [...]string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"} {
		if strings.EqualFold(word, method) {
			return method
		}
	}
	return ""
}

// JoinRoute puts a route's path under a prefix.
func JoinRoute(prefix, path string) string {
	return "/" + strings.Trim(strings.Trim(prefix, "/")+"/"+strings.Trim(path, "/"), "/")
}

// annotatedRoutes records the routes of the current function for Spring, JAX-RS and Micronaut.
func (f *File) annotatedRoutes(own, ofType Annotations) {
	if ofType.Has("FeignClient", "RegisterRestClient", "Client") {
		return
	}
	for i := range own {
		a := &own[i]
		name := LastName(a.Name)
		switch verb, isMapping := strings.CutSuffix(name, "Mapping"); {
		case name == "RequestMapping":
			f.routes(requestMethods(a), ofType.Find("RequestMapping"), a)
		case isMapping && HTTPMethod(verb) != "":
			f.routes([]string{HTTPMethod(verb)}, ofType.Find("RequestMapping"), a)
		case HTTPMethod(name) == name && len(a.Arguments) == 0: // Retrofit's @GET("path") is a client's.
			f.routes([]string{name}, ofType.Find("Path"), own.Find("Path"))
		case HTTPMethod(name) != "" && ofType.Has("Controller"):
			f.routes([]string{HTTPMethod(name)}, ofType.Find("Controller"), a)
		}
	}
}

func (f *File) routes(methods []string, ofType, own *Annotation) {
	line := int(f.Decl(f.Current()).Line)
	for _, prefix := range routePaths(ofType) {
		for _, path := range routePaths(own) {
			for _, method := range methods {
				f.Entry(facts.EntryRoute, method, JoinRoute(prefix, path), 0, line)
			}
		}
	}
}

func requestMethods(a *Annotation) []string {
	var methods []string
	for _, argument := range a.Arguments {
		if argument.Key == "method" {
			methods = append(methods, HTTPMethod(LastName(argument.Text)))
		}
	}
	if methods == nil {
		return []string{""}
	}
	return methods
}

// routePaths shows a path that is held in a constant as a variable of that name.
func routePaths(a *Annotation) []string {
	// Paths multiply with prefixes and methods, and no real handler has more.
	const most = 16
	var paths []string
	for _, value := range a.Values("path", "uri") {
		if !value.IsString {
			value.Text = "{" + value.Text + "}"
		}
		paths = append(paths, value.Text)
	}
	if paths == nil {
		return []string{""}
	}
	return paths[:min(len(paths), most)]
}

// request records a call of MockMvc, RestTemplate, WebTestClient, REST Assured or Ktor's client.
func (f *File) request(c Call) {
	path := c.Strings[0]
	if !strings.HasPrefix(path.Prefix, "/") {
		return
	}
	verb, _, _ := strings.Cut(c.Name, "For")
	method := HTTPMethod(verb)
	if method == "" && c.Name != "uri" && c.Name != "exchange" && c.Name != "multipart" {
		return
	}
	if c.Name == "uri" {
		method = HTTPMethod(c.After)
	}
	if path.Computed {
		path.Prefix += "{}" + path.Suffix
	}
	target, _, _ := strings.Cut(path.Prefix, "?")
	f.Request(method, target, c.Line)
}
