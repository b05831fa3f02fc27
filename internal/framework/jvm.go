package framework

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/framework/urlpath"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

// JVM lists the frameworks of Java and Kotlin.
var JVM = []*Framework{spring, springFunctional, jaxRS, micronaut, ktor, jvmClients}

// jvmValue is the main argument of an annotation.
var jvmValue = Arg{At: 1, Keys: "value"}

// jvmClients covers MockMvc, RestTemplate, WebTestClient, RestClient, REST Assured and the clients of JAX-RS, Micronaut and Ktor.
var jvmClients = &Framework{
	Name: "HTTP clients of Java and Kotlin",
	Docs: "https://docs.spring.io/spring-framework/reference/testing/mockmvc/hamcrest/requests.html",
	Requests: []Request{
		{Call: Call{Function, "{get} {get}ForObject {get}ForEntity postForLocation {GET}"}, URL: jvmURL, Rewrite: fromURLTemplate},
		{Call: Call{Function, "multipart"}, URL: jvmURL, Default: "POST", Rewrite: fromURLTemplate},
		{Call: Call{Function, "request"}, URL: Arg{At: 2}, Method: Arg{At: 1}, Rewrite: fromURLTemplate},
		{Call: Call{Method, "exchange"}, URL: jvmURL, Method: Arg{At: 2, Keys: "method"}, Rewrite: fromURLTemplate},
		{Call: Call{Method, "uri"}, URL: jvmURL, Method: Arg{Of: "{get}"}, Rewrite: fromURLTemplate},
		{Call: Call{Method, "request"}, Base: "target", Appends: "path", Method: Arg{Of: "{get}"}, Rewrite: fromRelativeTemplate},
	},
}

var jvmURL = Arg{At: 1, Keys: "url urlString urlTemplate uriTemplate"}

var templateVariables = lazy.Compile(`\{[^{}]*\}`)

// fromURLTemplate leaves open what the client fills in: get("/pots/{id}", 7).
func fromURLTemplate(url string) string { return templateVariables.ReplaceAllString(url, urlpath.Hole) }

func fromRelativeTemplate(url string) string { return fromRelativeURL(fromURLTemplate(url)) }

// fromRelativeURL reads "api/pots" as a client with a base address does.
func fromRelativeURL(url string) string {
	if strings.HasPrefix(url, urlpath.Hole) || strings.Contains(url, "://") {
		return url
	}
	return "/" + strings.TrimPrefix(url, "/")
}
