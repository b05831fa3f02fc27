package framework

var flask = &Framework{
	Name:    "Flask",
	Docs:    "https://flask.palletsprojects.com/en/stable/api/#url-route-registrations",
	Imports: []string{"flask", "quart"},
	Routers: []Router{
		{Call: Call{Function, "Flask Quart"}, Root: true},
		{Call: Call{Function, "Blueprint"}, Prefix: Arg{At: 6, Keys: "url_prefix"}, Namespace: Arg{At: 1, Keys: "name"}},
	},
	Mounts: []Mount{
		{Call: Call{Method, "register_blueprint"}, Child: Arg{At: 1, Keys: "blueprint"}, Prefix: Arg{Keys: "url_prefix"}, Replaces: true},
	},
	Routes: []Route{
		{
			Call: Call{Mark, "route {get}"}, Path: Arg{At: 1, Keys: "rule"}, Methods: Arg{Keys: "methods"}, Default: "GET",
			Name: Arg{Keys: "endpoint"}, NamedByHandler: true,
		},
		// Without methods, the view itself may say which it takes.
		{
			Call: Call{Method, "add_url_rule"}, Path: Arg{At: 1, Keys: "rule"}, Handler: Arg{At: 3, Keys: "view_func"},
			Methods: Arg{Keys: "methods"}, Name: Arg{At: 2, Keys: "endpoint"}, NamedByHandler: true,
		},
		// Flask-RESTful
		{Call: Call{Method, "add_resource"}, Handler: Arg{At: 1}, Path: Arg{At: 2}, Name: Arg{Keys: "endpoint"}},
	},
	Reversers:     []Reverser{{Call{Function, "url_for"}, Arg{At: 1, Keys: "endpoint"}}},
	Naming:        flaskNaming,
	NameSeparator: ".",
	PlainViews:    "MethodView Resource",
}
