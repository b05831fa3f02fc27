package framework

// PHP lists the frameworks of PHP.
var PHP = []*Framework{laravel, symfony, symfonyYAML, phpClients}

// phpClients covers the HTTP tests of Laravel, Pest and Dusk, Symfony's browser, and Guzzle.
var phpClients = &Framework{
	Name: "PHP's HTTP clients",
	Docs: "https://laravel.com/docs/http-tests",
	Requests: []Request{
		{Call: Call{Function, "{get} {get}Json"}, URL: Arg{At: 1, Keys: "uri"}},
		{
			Call: Call{Method, "call json request jsonRequest xmlHttpRequest"},
			URL:  Arg{At: 2, Keys: "uri"}, Method: Arg{At: 1, Keys: "method"},
		},
		{Call: Call{Method, "visit"}, URL: Arg{At: 1, Keys: "url"}, Default: "GET"},
	},
}
