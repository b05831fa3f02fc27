package rust

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/words"
)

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
	if len(path.segments) == 1 && path.segments[0] == name && !words.IsCapitalised(name) {
		// `use name;` names a crate or a macro; looking it up would only find this alias.
		path.value = x.Module(name)
	}
	if last := len(path.segments) - 1; last >= 0 && path.segments[last] != name && !words.IsCapitalised(name) {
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
		return x.inlineNames[first] || words.IsCapitalised(first)
	})
}
