package framework

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"go.yaml.in/yaml/v3"
)

// symfonyYAML has a table of its own, since a project that lists its routes need not import the router.
var symfonyYAML = &Framework{
	Name:      "Symfony's routes in YAML",
	Docs:      "https://symfony.com/doc/current/routing.html#creating-routes-in-yaml-xml-or-php-files",
	Imports:   []string{`Symfony\`},
	Listing:   Listing{IsList: IsRouteList, Read: readSymfonyRoutes},
	Reversers: symfonyReversers,
	Naming:    symfonyNaming,
	Dispatch:  phpDispatch,
}

// IsRouteList reports whether a file that is not code may list routes.
func IsRouteList(file string) bool {
	if extension := path.Ext(file); extension != ".yaml" && extension != ".yml" {
		return false
	}
	return strings.Contains("/"+file, "/config/routes") || strings.Contains("/"+file, "/config/routing")
}

// readSymfonyRoutes passes over what is no route, such as an import.
func readSymfonyRoutes(text []byte) (routes []ListedRoute, err error) {
	var document yaml.Node
	if err := yaml.Unmarshal(text, &document); err != nil || len(document.Content) == 0 {
		return nil, err
	}
	pairs := document.Content[0].Content
	for i := 0; i+1 < len(pairs); i += 2 {
		name, route := pairs[i], unaliased(pairs[i+1])
		if route.Kind != yaml.MappingNode {
			return nil, fmt.Errorf("line %d: %q has no keys under it; indent them with plain spaces", name.Line, name.Value)
		}
		controller := cmp.Or(yamlField(route, "controller").Value, yamlField(yamlField(route, "defaults"), "_controller").Value)
		class, action, _ := strings.Cut(controller, "::")
		var methods []string
		for method := range strings.SplitSeq(strings.Join(yamlTexts(yamlField(route, "methods")), "|"), "|") {
			methods = append(methods, Verb(strings.TrimSpace(method)))
		}
		// A path may be given for each locale.
		for _, each := range yamlTexts(yamlField(route, "path")) {
			routes = append(routes, ListedRoute{
				Name: name.Value, Path: each, Methods: methods, Class: class, Action: cmp.Or(action, "__invoke"), Line: name.Line,
			})
		}
	}
	return routes, nil
}

func unaliased(n *yaml.Node) *yaml.Node { return cmp.Or(n.Alias, n) }

func yamlField(mapping *yaml.Node, key string) *yaml.Node {
	for i := 0; mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return unaliased(mapping.Content[i+1])
		}
	}
	return &yaml.Node{}
}

// yamlTexts returns a scalar, the items of a list, or the values of a mapping.
func yamlTexts(n *yaml.Node) (texts []string) {
	if n.Kind == yaml.ScalarNode {
		return []string{n.Value}
	}
	for i, item := range n.Content {
		if n.Kind == yaml.SequenceNode || i%2 == 1 {
			texts = append(texts, item.Value)
		}
	}
	return texts
}
