package outline

import (
	"strings"

	grammar "github.com/smacker/go-tree-sitter/scala"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

var scala = &table{
	name: "scala", extensions: []string{".scala", ".sc"}, interpreters: []string{"scala", "scala-cli"},
	family: lang.Family{
		Name: "Scala", Traits: classTraits | lang.Hoisting, Constructor: "this", Peers: jvmFamilies,
		Reads: "Classes, traits, objects, methods and values, in Scala 2 and 3. The tests of ScalaTest, MUnit, uTest, specs2 and JUnit. " +
			"A `given` is part of the code around it, and `.sbt` files are configuration.",
		IsTest: lang.Paths{Folders: []string{"test", "tests"}, Below: []string{"src/it"}, Stems: []string{"*.test"}}.Match,
		BlindSpots: []lang.BlindSpot{
			overrideSpot, baseSpot, heirSpot, valueSpot,
			markSpot("it is implicit, or it or its type has an annotation that a framework or a macro may act on",
				"tailrec inline noinline deprecated nowarn throws specialized unchecked SuppressWarnings implicitNotFound"),
			syntaxSpot("it is a constructor or an operator, or syntax calls it, as a `for` calls `map`",
				`apply unapply unapplySeq update map flatMap filter withFilter foreach main get isEmpty length lengthCompare drop toSeq derived
				applyDynamic applyDynamicNamed selectDynamic updateDynamic readResolve writeReplace readObject writeObject readObjectNoData`,
				lazy.Compile(`\W|^_|`+accessors)),
		},
	},
	// The grammar lacks a private enum. The keyword moves to the front, since its column counts.
	parse: masking(bundled(grammar.GetLanguage), lazy.Compile(`\bprivate(?:\[\w+\])? +enum\b`), func(found []byte) {
		build.Blank(found, build.Range{Start: copy(found, "enum"), End: len(found)})
	}),
	classes: map[string]class{
		"identifier": identifier, "type_identifier": typeName,
		"field_expression": member, "stable_identifier": member, "stable_type_identifier": member,
		"call_expression": call, "generic_function": generic, "generic_type": generic, "import_declaration": importing,
		"block": block, "indented_block": block, "case_clause": block, "lambda_expression": block, "for_expression": block,
		"given_definition": block, "access_qualifier": inert,
	},
	declarations: map[string]facts.Kind{
		"class_definition": facts.KindClass, "trait_definition": facts.KindInterface, "enum_definition": facts.KindEnum,
		"object_definition": facts.KindObject, "package_object": facts.KindObject, "type_definition": facts.KindType,
		"function_definition": facts.KindFunction, "function_declaration": facts.KindFunction,
		"val_definition": facts.KindVariable, "var_definition": facts.KindVariable, "val_declaration": facts.KindVariable,
	},
	describe:  describeScala,
	modifiers: map[string]facts.Flags{"private": facts.Private, "override": facts.Overrides},
	special: specials{
		"call_expression": readScalaTest, "infix_expression": readInfix, "instance_expression": readNew, "parameters": (*reader).readMain,
		"interpolated_string_expression": func(r *reader, n syntax.Node) bool {
			r.selection(0, n.NamedChild(0), facts.UseCall) // sql"..." calls a method of that name.
			r.childrenAfter(n, n.NamedChild(0))
			return true
		},
	},
	binds: bindsInScala,
	self:  "this", super: "super",
	lookups:     lang.WordSet("getMethod getMethods getDeclaredMethod getDeclaredMethods reflectMethod"),
	typeLookups: lang.WordSet("forName loadClass staticClass staticModule"),
	common: lang.WordSet(`apply map flatMap filter foreach fold foldLeft get getOrElse size length isEmpty nonEmpty head tail toString toList
		contains exists find collect update add put remove close run take drop min max value name equals hashCode to until`),
	roles: map[string]build.Role{
		"string": build.Atom, "interpolated_string_expression": build.Atom, ";": build.Ignored,
		"if_expression": build.Branch, "case_clause": build.Branch, "while_expression": build.Branch, "for_expression": build.Branch,
	},
	directive: lazy.Compile(`^//>`),
	loaded:    lang.Paths{Roots: []string{"project/"}, Names: []string{"*.sc"}},
}

func describeScala(r *reader, n syntax.Node, d *declaration) {
	if !d.Flags.Has(facts.Private) && !strings.HasPrefix(r.Written(n), "private") {
		d.Flags |= facts.Exported
	}
	if n.ChildOfKind("modifiers").Has("implicit") {
		d.marks = append(d.marks, "implicit")
	}
	for base := range n.Field("extend").Fields("type") {
		if base.IsNamed() {
			d.bases = append(d.bases, base)
		}
	}
	switch {
	case d.Kind == facts.KindVariable:
		if pattern := n.Field("pattern"); pattern.Kind() == "identifier" {
			d.named, d.Name = pattern, nameIn(pattern)
		}
		d.body = n.ChildOfKind("=")
	case d.Name == "this":
		d.Kind = facts.KindConstructor
	case d.Kind == facts.KindFunction:
		describeScalaMethod(r, n, d)
	}
}

func describeScalaMethod(r *reader, n syntax.Node, d *declaration) {
	if !d.body.Exists() {
		d.Flags |= facts.Abstract
	}
	if !n.Has("parameters") {
		d.Flags |= facts.Getter
	}
	if around := n.Parent().Kind(); !r.AtMemberLevel() && !strings.HasSuffix(around, "block") && around != "case_clause" {
		d.Flags |= facts.Escapes // It belongs to an anonymous class, a given or a structural type.
	}
	markJUnit(d)
}

func bindsInScala(n syntax.Node) bool {
	switch parent := n.Parent(); parent.Kind() {
	case "parameter", "binding", "val_definition", "var_definition", "lambda_expression", "enumerator":
		return n.Kind() == "identifier" && n == parent.ChildOfKind("identifier") && n.FieldName() != "value"
	case "case_class_pattern", "tuple_pattern", "typed_pattern", "case_clause":
		return n.Kind() == "identifier" && n.FieldName() != "body" && n.Text() == strings.ToLower(n.Text())
	}
	return false
}

var (
	scalaTestCalls = lang.WordSet("test it they property scenario Scenario ignore")
	scalaTestWords = lang.WordSet("in >> ignore")
)

// readScalaTest reads test("adds") { ... }.
func readScalaTest(r *reader, n syntax.Node) bool { return declareScalaTest(r, n, n.Field("function")) }

func declareScalaTest(r *reader, n, head syntax.Node) bool {
	word, title := head.Field("function").Text(), head.Field("arguments").NamedChild(0)
	isSkipped := word == "ignore" || title.Field("field").Text() == "ignore"
	if title.Kind() == "field_expression" {
		title = title.Field("value") // "adds".ignore
	}
	if !scalaTestCalls()[word] || title.Kind() != "string" {
		return false
	}
	r.declare(r.newTest(n, title, isSkipped))
	return true
}

// readInfix reads `a max b` as a call, and `"adds" in { ... }` and `test("adds") - { ... }` as tests.
func readInfix(r *reader, n syntax.Node) bool {
	left, operator := n.Field("left"), n.Field("operator")
	if operator.Text() == "-" && declareScalaTest(r, n, left) {
		return true
	}
	title := left
	if left.Kind() == "infix_expression" {
		title = left.Field("right") // it should "add" in
	}
	if scalaTestWords()[operator.Text()] && title.Kind() == "string" {
		d := r.newTest(n, title, operator.Text() == "ignore")
		d.parts = []syntax.Node{left, n.Field("right")}
		r.declare(d)
		return true
	}
	r.selection(r.mention(left, facts.UseQualifier), operator, facts.UseCall)
	r.read(n.Field("right"))
	return true
}

func readNew(r *reader, n syntax.Node) bool {
	r.inBlock(func() {
		r.mention(n.NamedChild(0), facts.UseCall)
		r.childrenAfter(n, n.NamedChild(0))
	})
	return true
}
