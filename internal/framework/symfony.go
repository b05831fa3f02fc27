package framework

var (
	symfonyPath = Arg{At: 1, Keys: "path"}
	symfonyName = Arg{At: 2, Keys: "name"}

	symfonyReversers = []Reverser{{Call: Call{Method, "generate generateUrl redirectToRoute"}, Name: Arg{At: 1, Keys: "name route"}}}
)

// symfony is not Rooted, since config/routes.yaml may put a folder of controllers under a prefix.
var symfony = &Framework{
	Name:      "Symfony",
	Docs:      "https://symfony.com/doc/current/routing.html",
	Imports:   []string{`Symfony\Component\Routing`, `Sensio\Bundle\FrameworkExtraBundle`},
	Routers:   []Router{{Call: Call{Mark, "Route"}, Prefix: symfonyPath, Namespace: symfonyName}},
	Routes:    []Route{{Call: Call{Mark, "Route"}, Path: symfonyPath, Name: symfonyName, Methods: Arg{Keys: "methods"}}},
	Reversers: symfonyReversers,
	Naming:    symfonyNaming,
}
