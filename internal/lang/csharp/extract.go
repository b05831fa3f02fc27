package csharp

import (
	"bytes"
	"slices"
	"strings"

	grammar "github.com/tree-sitter/tree-sitter-c-sharp/bindings/go"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

var parser = syntax.NewGrammar(grammar.Language)

type extractor struct {
	*build.Builder
	source    []byte
	namespace string
	// class is the innermost type, which is zero outside any.
	class classState
	// result is what a return statement must give; returned collects what a lambda's do.
	result   facts.ExprID
	returned []facts.ExprID
	// subject is what the patterns being read are matched against.
	subject facts.ExprID
	// groups maps route group variables to their prefixes.
	groups map[string]string
	// hasMain is set after the first top-level statement.
	hasMain bool
}

type classState struct {
	id          facts.DeclID
	name        string
	isInterface bool
	hasTests    bool
}

func extract(source []byte) (*facts.File, error) {
	parsed, err := parse(source)
	if err != nil {
		return nil, err
	}
	defer parsed.tree.Release()
	x := &extractor{Builder: build.New(source, traits), source: source, groups: map[string]string{}}
	x.members(parsed.tree.Root())
	for _, region := range parsed.dropped {
		x.Unread(region)
	}
	for _, region := range parsed.masked {
		if bytes.HasPrefix(bytes.TrimSpace(source[region.Start:region.End]), []byte("#")) {
			x.Dismiss(region) // A directive names only what the build defines.
		}
	}
	x.Tokens(parsed.tree.Root(), build.Hashing{RoleOf: roleOf})
	x.DismissSyntax(parsed.tree.Root(), namesNothing)
	return x.Finish(), nil
}

// members reads the declarations in a file, a namespace or a type.
func (x *extractor) members(list syntax.Node) {
	for n := range list.Named() {
		switch n.Kind() {
		case "using_directive":
			x.using(n)
		case "namespace_declaration", "file_scoped_namespace_declaration":
			x.namespaceDeclaration(n)
		case "class_declaration", "struct_declaration", "record_declaration", "interface_declaration", "enum_declaration":
			x.typeDeclaration(n)
		case "delegate_declaration":
			x.delegate(n)
		case "method_declaration", "constructor_declaration", "destructor_declaration", "operator_declaration", "conversion_operator_declaration":
			x.method(n)
		case "property_declaration", "indexer_declaration", "event_declaration":
			x.property(n)
		case "field_declaration", "event_field_declaration":
			x.fields(n)
		case "enum_member_declaration":
			x.enumMember(n)
		case "preproc_if", "preproc_elif", "preproc_else", "ERROR", "declaration_list":
			x.members(n)
		case "global_statement":
			x.topLevelStatement(n)
		default:
			if n.FieldName() != "condition" {
				x.value(n)
			} else {
				x.Dismiss(build.At(n))
			}
		}
	}
}

func (x *extractor) topLevelStatement(n syntax.Node) {
	if !x.hasMain {
		x.hasMain = true
		x.Entry(facts.EntryMain, "", "main", 0, n.Line())
	}
	if function := n.ChildOfKind("local_function_statement"); function.Exists() {
		isWritten := func(word string) bool { return hasModifier(function, word) }
		if slices.ContainsFunc([]string{"public", "internal", "protected", "private"}, isWritten) {
			x.method(function) // Only a member has these, so the header of its type was not read.
		} else {
			x.function(x.declareFunction(function, facts.FileLocal), function)
		}
		return
	}
	x.value(n)
}

func (x *extractor) namespaceDeclaration(n syntax.Node) {
	outer := x.namespace
	x.namespace = strings.TrimPrefix(outer+"."+dotted(n.Field("name")), ".")
	x.InSpace(x.namespace)
	x.Dismiss(build.At(n.Field("name")))
	if body := n.Field("body"); body.Exists() {
		x.members(body)
		x.namespace = outer
		x.InSpace(outer)
	}
}

func lastNamed(n syntax.Node) syntax.Node { return n.NamedChild(n.NamedCount() - 1) }

// dotted returns a qualified name without layout or global::.
func dotted(n syntax.Node) string {
	return strings.TrimPrefix(strings.Join(strings.Fields(n.Text()), ""), "global::")
}

func (x *extractor) using(n syntax.Node) {
	target := lastNamed(n)
	x.Import(dotted(target), n.Line(), facts.Optional)
	flags, global := facts.Visible, n.Has("global")
	if global {
		flags = facts.Everywhere
	}
	switch alias := n.Field("name"); {
	case alias.Exists() && global:
		x.Alias(alias.Text(), x.typeName(target, facts.UseImport), facts.Exported, build.At(n))
	case alias.Exists():
		x.Alias(alias.Text(), x.typeName(target, facts.UseImport), 0, build.At(n))
	case n.Has("static"):
		x.Open(x.typeName(target, facts.UseImport), flags)
	default:
		x.Dismiss(build.At(target))
		x.Open(x.usedSpace(target), flags|facts.OnlyTypes)
	}
}

// usedSpace counts from each enclosing namespace too: inside Shop, `using Tax;` may mean Shop.Tax.
func (x *extractor) usedSpace(name syntax.Node) facts.ExprID {
	spaces := []facts.ExprID{x.Space(dotted(name))}
	for outer := x.namespace; outer != "" && !strings.HasPrefix(name.Text(), "global::"); {
		spaces = append(spaces, x.Space(outer+"."+dotted(name)))
		outer = outer[:max(strings.LastIndexByte(outer, '.'), 0)]
	}
	return x.Union(spaces...)
}
