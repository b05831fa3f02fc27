package outline

import (
	"bytes"
	"strings"

	grammar "github.com/smacker/go-tree-sitter/swift"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/words"
)

var swift = &table{
	name: "swift", extensions: []string{".swift"}, interpreters: []string{"swift"},
	family: lang.Family{
		Name: "Swift", Traits: classTraits | lang.Hoisting | lang.ConditionalText, Constructor: "init",
		Reads: "Types with their extensions, functions, initialisers, subscripts and properties. The tests of XCTest and Swift Testing. " +
			"The cases of an enumeration are part of its own code.",
		IsTest: lang.Paths{Folders: []string{"*Tests", "tests", "Test"}, Stems: []string{"*Tests", "*Test"}}.Match,
		BlindSpots: []lang.BlindSpot{
			overrideSpot, baseSpot, heirSpot, valueSpot,
			markSpot("it or its type has an attribute, by which Objective-C, a macro or the compiler may use it",
				"available discardableResult inlinable inline usableFromInline MainActor Sendable preconcurrency frozen _spi _disfavoredOverload"),
			syntaxSpot("it is an initialiser, an operator or a subscript, or the compiler calls it by its name",
				"deinit subscript callAsFunction appendInterpolation appendLiteral dynamicallyCall main", lazy.Compile(`\W`)),
		},
	},
	parse: masking(bundled(grammar.GetLanguage), newerSwift, maskSwift),
	classes: map[string]class{
		"simple_identifier": identifier, "type_identifier": typeName, "navigation_expression": member, "user_type": generic,
		"call_expression": call, "constructor_expression": call, "import_declaration": importing,
		"statements": block, "lambda_literal": block, "value_argument_label": inert, "multiline_comment": inert,
	},
	declarations: map[string]facts.Kind{
		"class_declaration": facts.KindClass, "protocol_declaration": facts.KindInterface, "typealias_declaration": facts.KindType,
		"function_declaration": facts.KindFunction, "protocol_function_declaration": facts.KindFunction,
		"init_declaration": facts.KindConstructor, "deinit_declaration": facts.KindFunction, "subscript_declaration": facts.KindFunction,
		"property_declaration": facts.KindVariable, "protocol_property_declaration": facts.KindVariable,
	},
	describe: describeSwift,
	modifiers: map[string]facts.Flags{
		"public": facts.Exported, "open": facts.Exported, "private": facts.Private, "fileprivate": facts.Private, "override": facts.Overrides,
	},
	special: specials{
		"user_type": readSwiftType, "call_expression": readSwiftCall, "prefix_expression": readImplicitMember,
		"function_body": (*reader).readMain,
	},
	binds: func(n syntax.Node) bool {
		return n.FieldName() == "bound_identifier" || n.Kind() == "simple_identifier" && strings.HasSuffix(n.Parent().Kind(), "parameter")
	},
	self: "self", super: "super",
	common: lang.WordSet(`append insert remove removeAll contains count first last map flatMap compactMap filter reduce forEach sorted joined
		isEmpty description data string value url name index update encode decode resume cancel async sync lock unlock write read min max`),
	roles: map[string]build.Role{
		"line_string_literal": build.Atom, "multi_line_string_literal": build.Atom, "raw_string_literal": build.Atom, "regex_literal": build.Atom,
		"multiline_comment": build.Ignored, "if_statement": build.Branch, "guard_statement": build.Branch, "for_statement": build.Branch,
		"while_statement": build.Branch, "repeat_while_statement": build.Branch, "switch_entry": build.Branch, "catch_block": build.Branch,
		"ternary_expression": build.Branch, "conjunction_expression": build.Branch, "disjunction_expression": build.Branch,
	},
	directive: lazy.Compile(`^// *swift-tools-version`),
	loaded:    lang.Paths{Names: []string{"main.swift", "Package.swift", "Package@*.swift"}},
}

var (
	// newerSwift matches what the grammar lacks: macros, the empty tuple, the no-break space, and words that only the type checker needs.
	newerSwift = lazy.Compile(`\x{a0}|#\w+|~Copyable|(?:\(|[,:=] )\(\)[),\n]|\b(?:nonisolated\(unsafe\)|throws\([\w. ]+\))|` +
		`(?:: |= |-> )(?:sending|consuming|borrowing|isolated|consume) +[\w@(\[]`)
	directives = lang.WordSet("#if #else #elseif #endif #available #unavailable #selector #keyPath #warning #error #sourceLocation")
)

func maskSwift(found []byte) {
	switch last := len(found) - 1; {
	case directives()[string(found)]:
	case found[0] == '#' || found[0] == '~':
		found[0] = '_'
	case bytes.HasSuffix(found[:last], []byte("()")):
		copy(found[last-len("()"):], "__")
	case found[0] == 'n' || words.SpaceSize(found, 0) > 0:
		build.Blank(found, build.Range{End: len(found)})
	case found[0] == 't':
		build.Blank(found, build.Range{Start: bytes.IndexByte(found, '('), End: len(found)})
	default:
		build.Blank(found, build.Range{Start: bytes.IndexByte(found, ' '), End: last})
	}
}

func describeSwift(r *reader, n syntax.Node, d *declaration) {
	for child := range n.Named() {
		if child.Kind() == "inheritance_specifier" {
			d.bases = append(d.bases, child.NamedChild(0))
		}
	}
	if r.Decl(r.Current()).Flags.Has(facts.Hidden) {
		r.readModifiers(n.Parent().Parent().ChildOfKind("modifiers"), d) // An extension gives them to its members: @objc, public.
	}
	if d.Flags.Has(facts.Private) {
		d.Flags &^= facts.Exported
	}
	switch keyword := n.ChildOfKind("extension", "enum", "deinit", "subscript"); {
	case keyword.Kind() == "extension":
		d.extended, d.Name = d.named, lastSegment(d.Name)
	case keyword.Kind() == "enum":
		d.Kind = facts.KindEnum
	case keyword.Exists():
		d.named, d.Name = keyword, keyword.Text()
	case d.Kind == facts.KindVariable:
		describeSwiftProperty(n, d)
	case d.Kind == facts.KindFunction && !d.body.Exists():
		d.Flags |= facts.Abstract
	}
	if computed := n.ChildOfKind("computed_property"); computed.Exists() {
		d.body = computed
	}
	if d.Kind == facts.KindFunction && !d.Flags.Has(facts.Getter) {
		isXCTest := strings.HasPrefix(d.Name, "test") && r.holder != 0 && !n.Has("parameter") && !d.Flags.Has(facts.Private)
		isHook := strings.HasPrefix(d.Name, "setUp") || strings.HasPrefix(d.Name, "tearDown")
		d.markTest(isXCTest || d.isMarked("Test"), isHook && d.Flags.Has(facts.Overrides), false)
	}
}

func describeSwiftProperty(n syntax.Node, d *declaration) {
	d.named, d.body = d.named.Field("bound_identifier"), n.ChildOfKind("=", "willset_didset_block")
	d.Name = nameIn(d.named)
	if n.Has("computed_property") && n.Parent().Kind() != "statements" {
		d.Kind, d.Flags = facts.KindFunction, d.Flags|facts.Getter
	}
}

// readSwiftType reads A.B<C>, whose parts the grammar does not nest.
func readSwiftType(r *reader, n syntax.Node) bool {
	r.children(n)
	return true
}

// readSwiftCall tells a call from a subscript, and reads .make(), whose receiver is the type that is expected there.
func readSwiftCall(r *reader, n syntax.Node) bool {
	switch callee := n.NamedChild(0); {
	case strings.HasPrefix(n.NamedChild(1).Text(), "["):
		r.children(n)
	case isImplicitMember(callee):
		r.selection(0, callee.Field("target"), facts.UseCall)
		r.childrenAfter(n, callee)
	default:
		return false
	}
	return true
}

func isImplicitMember(n syntax.Node) bool {
	return n.Kind() == "prefix_expression" && n.FirstChild().Text() == "." && n.Field("target").Kind() == "simple_identifier"
}

func readImplicitMember(r *reader, n syntax.Node) bool {
	if isImplicitMember(n) {
		r.selection(0, n.Field("target"), facts.UseValue)
	}
	return isImplicitMember(n)
}
