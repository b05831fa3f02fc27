package rust

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/words"
)

type inlineModule struct {
	id facts.DeclID
	// folder holds the files of the modules declared inside it.
	folder string
}

func (x *extractor) inlineModule(n syntax.Node) {
	folder := nameOf(n.Field("name"))
	x.inlineNames[folder] = true
	if written := writtenPaths(prefaceOf(n)); len(written) > 0 {
		folder = written[0]
	}
	x.modules = append(x.modules, inlineModule{x.Current(), folder})
	x.items(n.Field("body"))
	x.modules = x.modules[:len(x.modules)-1]
}

// fileModule reads `mod name;`. Several #[cfg_attr(..., path = ...)] give it a file for each build.
func (x *extractor) fileModule(n syntax.Node) {
	name, p := nameOf(n.Field("name")), prefaceOf(n)
	var folders string
	for _, m := range x.modules {
		folders += m.folder + "/"
	}
	var files []facts.ExprID
	for _, written := range writtenPaths(p) {
		files = append(files, x.Import(modSpec(folders+name, written), n.Line(), 0))
	}
	if len(files) == 0 {
		files = append(files, x.Import(modSpec(folders+name, ""), n.Line(), 0))
	}
	x.Alias(name, x.Union(files...), visibility(n), build.At(n))
}

// writtenPaths returns the values of a module's path attributes.
func writtenPaths(p preface) []string {
	var paths []string
	for _, attribute := range p.attributes {
		for n := range attribute.Descendants() {
			if text, ok := stringValue(n); ok && n.Prev().Prev().Text() == "path" {
				paths = append(paths, text)
			}
		}
	}
	return paths
}

// path returns what a path means, and records the sites of all but its last name.
func (x *extractor) path(n syntax.Node, want facts.Want) facts.ExprID {
	switch n.Kind() {
	case "identifier", "type_identifier", "primitive_type", "self", "super", "crate":
		return x.firstSegment(nameOf(n), want)
	case "scoped_identifier", "scoped_type_identifier":
		qualifier, name := n.Field("path"), nameOf(n.Field("name"))
		if !qualifier.Exists() {
			return x.Module(name)
		}
		if segments, ok := relativePath(n); ok {
			return x.relativeModule(segments)
		}
		return x.MemberAs(x.Use(x.path(qualifier, facts.WantType), qualifier.Line(), facts.UseQualifier), name, want)
	case "generic_type", "generic_type_with_turbofish":
		return x.Apply(x.path(n.Field("type"), facts.WantType), x.instances(n.Field("type_arguments"))...)
	case "bracketed_type":
		inner := n.NamedChild(0)
		if inner.Kind() != "qualified_type" {
			return x.Of(facts.OpTypeOf, x.instance(inner))
		}
		x.instance(inner.Field("type"))
		return x.Of(facts.OpTypeOf, x.instance(inner.Field("alias")))
	}
	return 0
}

func (x *extractor) firstSegment(name string, want facts.Want) facts.ExprID {
	switch name {
	case "Self":
		// Wrapped, so that no site is recorded under the type's own name.
		return x.Of(facts.OpTypeOf, x.selfValue)
	case "crate", "$crate":
		return x.Module("crate")
	case "self", "super":
		return x.relativeModule([]string{name})
	}
	if want == facts.WantType && !words.IsCapitalised(name) && x.variables[name] {
		return x.Global(name, want) // A variable does not hide the module of its name.
	}
	return x.NameAs(name, want)
}

// relativePath returns the segments of a path such as super::super.
func relativePath(n syntax.Node) ([]string, bool) {
	if n.Field("name").Kind() != "super" {
		return nil, false
	}
	return strings.Split(lang.WithoutSpaces(n.Text()), "::"), true
}

// climb takes self and super off the start of a path. It returns how many inline modules are left
// around the place that they lead to, which is negative above the file.
func (x *extractor) climb(segments []string) (depth int, rest []string) {
	depth = len(x.modules)
	for len(segments) > 0 && (segments[0] == "self" || segments[0] == "super") {
		if segments[0] == "super" {
			depth--
		}
		segments = segments[1:]
	}
	return depth, segments
}

func (x *extractor) relativeModule(segments []string) facts.ExprID {
	depth, _ := x.climb(segments)
	if depth > 0 {
		// In a union, so that no site is recorded under the module's name.
		module := x.Ref(x.modules[depth-1].id)
		return x.Union(module, module)
	}
	return x.Module(strings.Join(fromFile(depth), "::"))
}

// fromFile spells a depth at or above the file's own module.
func fromFile(depth int) []string {
	if depth == 0 {
		return []string{"self"}
	}
	return slices.Repeat([]string{"super"}, -depth)
}
