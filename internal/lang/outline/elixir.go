package outline

import (
	"cmp"
	"strings"

	grammar "github.com/smacker/go-tree-sitter/elixir"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

var elixir = &table{
	name: "elixir", extensions: []string{".ex", ".exs"}, interpreters: []string{"elixir"},
	family: lang.Family{
		Name: "Elixir", Traits: lang.ImplicitSelf | lang.UsesAreImports | lang.Untyped | lang.ComposedNames,
		Reads: "Modules by their last name, functions, macros, pipes and captures. The clauses of one name that stand together are one " +
			"symbol, whatever their arity. The tests of ExUnit; an example in a `@doc` counts as code.",
		IsTest: lang.Paths{Folders: []string{"test"}, Names: []string{"*_test.exs"}}.Match,
		BlindSpots: []lang.BlindSpot{baseSpot, heirSpot,
			syntaxSpot("it is an operator or a sigil, or a supervisor, a tool or the compiler calls it by its name",
				"child_spec start_link init call main exception message", lazy.Compile(`^__|^sigil_|^\W`)),
		},
	},
	parse:   bundled(grammar.GetLanguage).Parse,
	classes: map[string]class{"alias": identifier, "dot": member},
	special: specials{"call": readElixirCall, "binary_operator": readPipe, "unary_operator": readAttribute, "identifier": readOwnModule},
	self:    "__MODULE__",
	lookups: lang.WordSet("apply eval_string eval_quoted eval_file to_atom to_existing_atom safe_concat capture __info__"),
	common:  lang.WordSet("get put new map reduce inspect send raise length size to_string update delete fetch merge parse name"),
	roles: map[string]build.Role{
		"string": build.Atom, "charlist": build.Atom, "sigil": build.Atom, "quoted_atom": build.Atom, "quoted_keyword": build.Atom,
		"keyword": build.Spelled, "stab_clause": build.Branch, "do_block": build.Branch, "&&": build.Branch, "||": build.Branch,
	},
	isProse: isProseDoc,
	spell:   func(n syntax.Node) string { return strings.TrimSpace(n.Text()) },
	loaded:  lang.Paths{Roots: []string{"config/"}, Names: []string{"mix.exs", "test_helper.exs"}},
}

// readElixirCall reads nearly all of the language, whose keywords are calls too.
func readElixirCall(r *reader, n syntax.Node) bool {
	target, arguments := n.Field("target"), n.ChildOfKind("arguments")
	switch word, first := target.Text(), arguments.NamedChild(0); {
	case (word == "defmodule" || word == "defprotocol" || word == "defimpl") && first.Exists():
		declareModule(r, n, first)
	case definers()[word]:
		declareClauses(r, n)
	case (word == "test" || word == "property") && first.Kind() == "string":
		r.declare(r.newTest(n, first, n.Prev().Text() == "@tag :skip"))
	case word == "doctest":
		r.declare(r.newTest(n, target, false))
	case word == "quote":
		r.inBlock(func() { r.children(n) })
	case (word == "alias" || word == "import" || word == "require") && !strings.Contains(n.Text(), "as:"):
		r.Import(first.Text(), n.Line(), facts.TypesOnly)
		r.mentionTypes(arguments, "alias")
	case target.Kind() == "identifier":
		r.site(r.Name(word), word, target, facts.UseCall)
		r.childrenAfter(n, target)
	case target.Kind() == "call" || target.Field("right").Text() == "unquote":
		r.compute("unquote", "", n)
		r.children(n)
	case arguments.Exists() || target.NamedChild(0).Kind() != "identifier":
		r.mention(target, facts.UseCall)
		r.childrenAfter(n, target)
	default:
		r.children(n) // With no arguments, a name after a variable is most likely the key of a map: conn.status.
	}
	return true
}

var definers = lang.WordSet("def defp defmacro defmacrop defguard defguardp defdelegate")

// readPipe reads the two places where a bare name is a function: `x |> parse` and `&parse/1`.
func readPipe(r *reader, n syntax.Node) bool {
	left, right, operator := n.Field("left"), n.Field("right"), n.Field("operator").Text()
	if operator == "|>" && right.Kind() == "identifier" {
		r.site(r.Name(right.Text()), right.Text(), right, facts.UseCall)
	} else if operator == "/" && n.Prev().Text() == "&" && left.Kind() == "identifier" {
		r.site(r.Name(left.Text()), left.Text(), left, facts.UseValue)
	}
	return false
}

// readOwnModule reads a module that passes itself on, as in GenServer.start_link(__MODULE__, state).
func readOwnModule(r *reader, n syntax.Node) bool {
	if n.Text() == r.self && r.holder != 0 {
		r.Use(r.Name(r.File.Name(r.Decl(r.holder).Name)), n.Line(), facts.UseValue)
	}
	return true
}

func declareModule(r *reader, n, name syntax.Node) {
	d := newDeclaration(n, name, facts.KindObject)
	d.Name, d.Flags, d.body, d.isPlaced = lastSegment(d.Name), facts.Exported, n.ChildOfKind("do_block"), true
	if n.Field("target").Text() == "defimpl" {
		// It is no namesake of its protocol: defimpl Size, for: List is the module Size.List.
		d.bases, d.Name = []syntax.Node{name}, d.Name+"_for_"+lastSegment(lastChild(name.Parent()).NamedChild(0).Field("value").Text())
	}
	for statement := range d.body.Named() {
		if name, value := attributeIn(statement); name == "behaviour" {
			d.bases = append(d.bases, value)
		} else if !plainStatement().MatchString(statement.Text()) || name == "before_compile" || name == "on_definition" {
			d.hasUnknownBase = true // It may run a library's macro, which may call any of the module's functions.
		}
	}
	r.declare(d)
}

var plainStatement = lazy.Compile(`^(?:[@#]|(?:alias|import|require|defp?|def(?:macrop?|guardp?|delegate|module|struct|impl))\b)`)

// headOf returns the name that a def gives, and the node that holds it with the parameters.
func headOf(def syntax.Node) (name, head syntax.Node) {
	if head = def.ChildOfKind("arguments").NamedChild(0); head.Field("operator").Text() == "when" {
		head = head.Field("left")
	}
	return cmp.Or(head.Field("target"), head.Field("operator"), head), head
}

// declareClauses declares a function with those of its clauses that follow.
func declareClauses(r *reader, n syntax.Node) {
	keyword := n.Field("target").Text()
	name, head := headOf(n)
	if !name.IsLeaf() {
		r.inBlock(func() { r.children(n) }) // The name is computed, so the code belongs to its module.
		return
	}
	d := newDeclaration(n, name, facts.KindFunction)
	d.Flags, d.parts, d.body = facts.Exported, nil, cmp.Or(head.Next(), n.ChildOfKind("do_block"))
	if !r.AtMemberLevel() {
		d.Flags = facts.Escapes // A macro writes it into other modules.
	} else if strings.HasSuffix(keyword, "p") {
		d.Flags = facts.Private
	}
	for clause := n; clause.Exists(); clause = clause.Next() {
		if own, head := headOf(clause); clause.Field("target").Text() == keyword && own.Text() == d.Name {
			d.parts = append(d.parts, head.ChildOfKind("arguments"), clause.ChildOfKind("arguments"), clause.ChildOfKind("do_block"))
			d.Whole.End, r.taken[head], r.taken[clause] = clause.End(), own.Kind() == "identifier", true
			if clause != n {
				r.Dismiss(build.At(own))
			}
		} else if !clause.IsExtra() && !describesNext().MatchString(clause.Text()) {
			break
		}
	}
	if id := r.declare(d); keyword == "defdelegate" {
		r.EnterOwner(id)
		r.UseAs(d.Name, 0, name.Line(), facts.UseUnclaimed) // It calls a function of its own name, in another module.
		r.Leave()
	}
}

var describesNext = lazy.Compile(`^@(?:impl|spec|doc|deprecated)\b`)

// attributeIn returns the name and the value of `@name value`.
func attributeIn(n syntax.Node) (name string, value syntax.Node) {
	if n.Kind() != "unary_operator" || n.FirstChild().Kind() != "@" {
		return "", syntax.Node{}
	}
	return n.Field("operand").Field("target").Text(), n.Field("operand").ChildOfKind("arguments").NamedChild(0)
}

// isProseDoc is false for a text with an example, which runs as a test, and for one that code fills in.
func isProseDoc(n syntax.Node) bool {
	name, value := attributeIn(n)
	isText := value.Kind() == "string" || value.Kind() == "sigil" || value.Kind() == "boolean"
	isDoc := name == "doc" || name == "moduledoc" || name == "typedoc"
	return isDoc && isText && !value.Has("interpolation") && !strings.Contains(n.Text(), "iex")
}

// readAttribute leaves out the name in a @spec, which calls nothing.
func readAttribute(r *reader, n syntax.Node) bool {
	switch name, value := attributeIn(n); {
	case name == "spec" || name == "type" || name == "typep":
		r.mentionTypes(n, "alias")
		r.Dismiss(build.At(n))
	case name == "":
		return false
	case !isProseDoc(n):
		r.read(value.Parent())
	}
	return true
}
