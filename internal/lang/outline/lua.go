package outline

import (
	"strings"

	grammar "github.com/tree-sitter-grammars/tree-sitter-lua/bindings/go"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// returned is the name under which a file offers the value that it returns.
const returned = "return"

var lua = &table{
	name: "lua", extensions: []string{".lua"}, interpreters: []string{"lua", "luajit"},
	family: lang.Family{
		Name: "Lua", Traits: lang.Untyped | lang.ImportsRun | lang.RootSpace | lang.ScriptsArePrograms, MainExport: returned,
		Reads: "Local and global functions, the functions of tables, and `require`. The tests of busted and luaunit. " +
			"Only a local function can be a real absence.",
		IsTest: lang.Paths{Folders: []string{"test", "tests", "spec"}, Stems: []string{"*_spec", "*_test", "test_*"}}.Match,
		BlindSpots: []lang.BlindSpot{
			syntaxSpot("it is a metamethod, which an operator calls", "", lazy.Compile(`^__`)),
			{
				ID: "in-table", Note: "it is global or in a table, where a computed key, a loop or a host program may find it",
				Fires: func(s lang.Subject) bool { return s.Decl().Flags.Has(facts.Exported) },
				Wakes: lang.WithAnything, Weigh: lang.Always(lang.Remote),
			},
		},
	},
	// The bundled grammar misreads one real file in seven.
	parse: syntax.NewGrammar(grammar.Language).Parse,
	classes: map[string]class{
		"identifier": identifier, "dot_index_expression": member, "method_index_expression": member, "function_call": call,
		"block": block, "function_definition": block, "for_statement": block,
	},
	special: specials{
		"function_declaration": func(r *reader, n syntax.Node) bool { return declareLua(r, n, n.Field("name"), n, n.Has("local")) },
		"assignment_statement": readLuaAssignment, "function_call": readLuaCall, "field": readLuaField, "return_statement": readReturn,
	},
	binds: func(n syntax.Node) bool {
		switch list := n.Parent(); list.Kind() {
		case "variable_list":
			around := list.Parent().Kind()
			return around == "for_generic_clause" || around == "variable_declaration" || list.Parent().Parent().Kind() == "variable_declaration"
		case "parameters", "for_numeric_clause":
			return n.FieldName() == "name"
		}
		return false
	},
	self:   "self",
	common: lang.WordSet("find format gmatch gsub len lower match rep sub upper read write close lines flush insert remove concat sort new"),
	roles: map[string]build.Role{
		"string": build.Spelled, "empty_statement": build.Ignored, "if_statement": build.Branch, "elseif_statement": build.Branch,
		"for_statement": build.Branch, "while_statement": build.Branch, "repeat_statement": build.Branch, "and": build.Branch, "or": build.Branch,
	},
	spell: func(n syntax.Node) string { return build.DoubleQuoted(n.Text()) },
	locate: func(f *files, from, spec string) lang.Module {
		stem := strings.ReplaceAll(spec, ".", "/")
		return f.ending(from, lang.Module{Key: spec}, stem+".lua", stem+"/init.lua")
	},
}

func requiredBy(n syntax.Node) (spec string, isRequire bool) {
	return n.Field("arguments").NamedChild(0).Field("content").Text(), n.Kind() == "function_call" && n.Field("name").Text() == "require"
}

func readLuaCall(r *reader, n syntax.Node) bool {
	word, first := n.Field("name").Text(), n.Field("arguments").NamedChild(0)
	isTest := (word == "it" || word == "test" || word == "spec" || word == "pending") && first.Kind() == "string"
	switch spec, isRequire := requiredBy(n); {
	case isRequire && spec == "":
		r.Import("", n.Line(), facts.Computed)
	case isRequire:
		r.Import(spec, n.Line(), 0)
	case isTest && lastChild(n.Field("arguments")).Kind() == "function_definition":
		r.declare(r.newTest(n, first, word == "pending"))
		return true
	}
	return false
}

// readLuaAssignment reads a function that is given a name, and the tables and modules of the top level.
func readLuaAssignment(r *reader, n syntax.Node) bool {
	targets, values := n.NamedChild(0), n.NamedChild(1)
	target, value, whole := targets.NamedChild(0), values.NamedChild(0), n
	isLocal := n.Parent().Kind() == "variable_declaration"
	if isLocal {
		whole = n.Parent()
	}
	switch spec, isRequire := requiredBy(value); {
	case targets.NamedCount() != 1 || values.NamedCount() != 1:
		return false
	case value.Kind() == "function_definition":
		return declareLua(r, whole, target, value, isLocal)
	case isLocal && r.AtMemberLevel() && isRequire && spec != "":
		r.Alias(target.Text(), r.Import(spec, n.Line(), 0), facts.FileLocal, build.At(target))
	case isLocal && r.AtMemberLevel() && value.Kind() == "table_constructor":
		r.object(target.Text(), build.At(whole))
		r.read(value)
	default:
		return false
	}
	return true
}

// readReturn offers the table that the top level returns to the files that require it.
func readReturn(r *reader, n syntax.Node) bool {
	if value := n.NamedChild(0); n.Parent().Kind() == "chunk" && r.objects[value.Text()] != 0 {
		r.Alias(returned, r.Use(r.Name(value.Text()), value.Line(), facts.UseImport), facts.ExportOnly, build.At(n))
		return true
	}
	return false
}

func newLuaFunction(whole, name, function syntax.Node) *declaration {
	d := newDeclaration(whole, name, facts.KindFunction)
	d.body, d.parts = function.Field("parameters").Next(), []syntax.Node{function.Field("parameters"), function.Field("body")}
	return d
}

// declareLua declares the function that a statement gives to a variable or to the key of a table.
func declareLua(r *reader, whole, target, function syntax.Node, isLocal bool) bool {
	name := target
	if r.classes[target.Kind()] == member {
		name = lastChild(target)
	}
	if name.Kind() != "identifier" {
		return false
	}
	d := newLuaFunction(whole, name, function)
	switch isVariable := r.variables[d.Name] || r.IsLocal(d.Name); {
	case name != target:
		r.mention(target.NamedChild(0), facts.UseQualifier)
		r.placeInObject(d, target.NamedChild(0).Text())
	case (isLocal || isVariable) && r.AtMemberLevel():
		d.Flags = facts.FileLocal
	case isVariable && !isLocal:
		d.Flags = facts.Escapes // The variable may be one of an outer function.
	case !isLocal:
		d.Flags, d.isPlaced = facts.Exported, true
	}
	isHook := strings.HasPrefix(d.qualifier, "Test") && (strings.EqualFold(d.Name, "setUp") || strings.EqualFold(d.Name, "tearDown"))
	d.markTest(d.isPlaced && strings.HasPrefix(strings.ToLower(d.Name), "test"), isHook, false)
	r.declare(d)
	return true
}

// readLuaField reads `key = value` in a table, where the key is no use of a variable.
func readLuaField(r *reader, n syntax.Node) bool {
	key, value, list := n.Field("name"), n.Field("value"), n.Parent().Parent()
	if key.Kind() != "identifier" || n.Has("[") {
		return false
	}
	switch d := newLuaFunction(n, key, value); {
	case value.Kind() != "function_definition":
		r.read(value)
	case list.Parent().Kind() == "assignment_statement" && list.NamedCount() == 1:
		r.declare(r.placeInObject(d, list.Parent().NamedChild(0).Text()))
	case list.Parent().Kind() == "return_statement" && r.AtMemberLevel():
		r.declare(r.placeInObject(d, returned))
	default:
		d.Flags = facts.Escapes
		r.inBlock(func() { r.declare(d) })
	}
	return true
}
