package rust

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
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
	if want == facts.WantType && !isCapitalized(name) && x.variables[name] {
		return x.Global(name, want) // A variable does not hide the module of its name.
	}
	return x.NameAs(name, want)
}

// relativePath returns the segments of a path such as super::super.
func relativePath(n syntax.Node) ([]string, bool) {
	if n.Field("name").Kind() != "super" {
		return nil, false
	}
	return strings.Split(withoutSpaces(n.Text()), "::"), true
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

// usePath is the part of a use declaration that has been read so far.
type usePath struct {
	segments []string
	value    facts.ExprID
	flags    facts.Flags
}

func (x *extractor) useDeclaration(n syntax.Node) {
	prefix := usePath{flags: visibility(n) | prefaceOf(n).testFlags()}
	if n.Kind() == "use_declaration" {
		x.useTree(n.Field("argument"), prefix)
		return
	}
	name := nameOf(n.Field("name"))
	crate := x.Import(name, n.Line(), 0)
	if alias := n.Field("alias"); alias.Exists() {
		name = nameOf(alias)
	}
	x.Alias(name, crate, prefix.flags, build.At(n))
}

func (x *extractor) useTree(n syntax.Node, prefix usePath) {
	switch n.Kind() {
	case "use_list":
		for item := range n.Named() {
			x.useTree(item, prefix)
		}
	case "scoped_use_list":
		x.useTree(n.Field("list"), x.extend(prefix, n.Field("path")))
	case "use_wildcard":
		path := x.extend(prefix, n.NamedChild(0))
		x.recordImport(path.segments, n.Line())
		if x.AtMemberLevel() {
			x.Open(path.value, facts.Visible|facts.Reexported)
		} else {
			x.Open(path.value, facts.Visible)
		}
	case "use_as_clause":
		x.bindUse(x.extend(prefix, n.Field("path")), nameOf(n.Field("alias")), n)
	default:
		if path := x.extend(prefix, n); len(path.segments) > 0 {
			x.bindUse(path, path.segments[len(path.segments)-1], n)
		}
	}
}

func (x *extractor) bindUse(path usePath, name string, n syntax.Node) {
	x.recordImport(path.segments, n.Line())
	if len(path.segments) == 1 && path.segments[0] == name && !isCapitalized(name) {
		// `use name;` names a crate or a macro; looking it up would only find this alias.
		path.value = x.Module(name)
	}
	if last := len(path.segments) - 1; last >= 0 && path.segments[last] != name && !isCapitalized(name) {
		x.Alias(name+"!", x.Use(x.Global(path.segments[last]+"!", facts.WantFunction), n.Line(), facts.UseImport), path.flags, build.At(n))
	}
	if name != "_" {
		x.Alias(name, path.value, path.flags, build.At(n))
	}
}

// extend adds the names of a path to a prefix.
func (x *extractor) extend(prefix usePath, n syntax.Node) usePath {
	if !n.Exists() {
		return prefix
	}
	name := n
	if n.Kind() == "scoped_identifier" {
		prefix, name = x.extend(prefix, n.Field("path")), n.Field("name")
	}
	if name.Kind() == "self" && len(prefix.segments) > 0 {
		return prefix
	}
	prefix.segments = append(slices.Clip(prefix.segments), nameOf(name))
	switch {
	case name.Kind() == "super":
		prefix.value = x.relativeModule(prefix.segments)
	case len(prefix.segments) > 1:
		prefix.value = x.Member(prefix.value, nameOf(name))
	case name != n:
		prefix.value = x.Module(nameOf(name))
	default:
		prefix.value = x.firstSegment(nameOf(name), facts.WantType)
	}
	x.Use(prefix.value, name.Line(), facts.UseImport)
	return prefix
}

// recordImport lists a use among the file's imports, unless it stays inside the file.
func (x *extractor) recordImport(segments []string, line int) {
	depth, rest := x.climb(segments)
	if len(rest) < len(segments) {
		if depth > 0 || depth == 0 && len(rest) == 0 {
			return
		}
		segments = append(fromFile(depth), rest...)
	}
	if len(segments) > 0 {
		x.Import(strings.Join(segments, "::"), line, 0)
	}
}

// dropInnerImports removes the imports that start at one of the file's own modules or types, and so name no file.
func (x *extractor) dropInnerImports() {
	x.File.Imports = slices.DeleteFunc(x.File.Imports, func(imported facts.Import) bool {
		first, _, _ := strings.Cut(imported.Spec, "::")
		return x.inlineNames[first] || isCapitalized(first)
	})
}
