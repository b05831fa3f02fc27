package rust

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// preface is what stands before an item: attributes and doc comments.
type preface struct {
	attributes []syntax.Node
	start      int
	doc        build.Range
}

func prefaceOf(item syntax.Node) preface {
	p := preface{start: item.Start()}
	for n := item.Prev(); n.Kind() == "attribute_item" || n.IsExtra(); n = n.Prev() {
		if n.Kind() == "attribute_item" {
			p.attributes, p.start = append(p.attributes, n.NamedChild(0)), n.Start()
		} else if n.Field("outer").Exists() {
			p.doc = build.Range{Start: n.Start(), End: max(p.doc.End, n.End())}
		}
	}
	slices.Reverse(p.attributes)
	return p
}

func attributeName(attribute syntax.Node) string {
	return strings.ReplaceAll(lang.WithoutSpaces(attribute.NamedChild(0).Text()), "::", ".")
}

func (p preface) has(name string) bool {
	return slices.ContainsFunc(p.attributes, func(a syntax.Node) bool { return attributeName(a) == name })
}

// testFlags says whether the attributes make an item a test, or code that only tests compile.
func (p preface) testFlags() facts.Flags {
	var flags facts.Flags
	for _, attribute := range p.attributes {
		switch name := lastName(attribute.NamedChild(0)); {
		case name == "cfg" && requiresTest(attribute.Field("arguments")):
			flags |= facts.TestCode
		case name == "fixture":
			flags |= facts.TestCode | facts.Injectable
		case name == "test", name == "bench", name == "rstest", name == "test_case", name == "test_matrix",
			name == "quickcheck", name == "proptest", strings.HasSuffix(name, "_test"):
			flags |= facts.Test | facts.TestCode
		}
	}
	return flags
}

// testing finds #[ignore]. Behind cfg_attr it is conditional.
func (p preface) testing() facts.Testing {
	if p.has("ignore") {
		return facts.Skipped
	}
	return 0
}

// requiresTest reports whether a cfg condition holds only when tests are built.
func requiresTest(condition syntax.Node) bool {
	for token := range condition.Named() {
		if token.Text() == "test" || token.Text() == "all" && requiresTest(token.Next()) {
			return true
		}
	}
	return false
}

// attributes records the current declaration's marks, and the code that they mention.
func (x *extractor) attributes(p preface) {
	x.Decl(x.Current()).Testing |= p.testing()
	var marks []facts.Operand
	for _, attribute := range p.attributes {
		name := attributeName(attribute)
		marks = append(marks, facts.Operand{Name: x.Intern(name), Expr: x.attribute(attribute)})
		if name == "cfg_attr" || name == "unsafe" {
			for token := range attribute.Field("arguments").Children() {
				if token.Kind() == "identifier" && (token.Prev().Kind() == "," || name == "unsafe") {
					marks = append(marks, facts.Operand{Name: x.Intern(token.Text())})
				}
			}
		}
		for _, mark := range layoutMarks(attribute) {
			marks = append(marks, facts.Operand{Name: x.Intern(mark)})
		}
		if generates(attribute) {
			marks = append(marks, facts.Operand{Name: x.Intern(generatesMark)})
		}
		if name == "tauri.command" {
			x.Entry(facts.EntryCommand, "", x.File.Name(x.Decl(x.Current()).Name), 0, attribute.Line())
		}
	}
	x.Decl(x.Current()).Marks = x.List(marks...)
}

// Marks that no attribute can spell.
const (
	// readsFieldsMark is on a type whose fields are used without their names, and makesVariantsMark on one whose variants are too.
	readsFieldsMark   = "#fields"
	makesVariantsMark = "#variants"
	// generatesMark is on an item that a macro may rewrite, or write others beside.
	generatesMark = "#generates"
	// unreadMark, with a name or * after it, is on a file in which a macro may declare that name, or any.
	unreadMark = "#declares "
)

// generates reports whether an attribute calls a macro that is not known to leave the names around it alone.
func generates(attribute syntax.Node) bool {
	isUnknown := func(name string) bool { return !keepsItem()[name] && !isInertAttribute(name) }
	name := attributeName(attribute)
	if name != "derive" && name != "cfg_attr" {
		return !isInertAttribute(name) && isUnknown(lastName(attribute.NamedChild(0)))
	}
	arguments := attribute.Field("arguments")
	isPastCondition := name == "derive"
	for token := range arguments.Descendants() {
		isPastCondition = isPastCondition || token.Kind() == "," && token.Parent() == arguments
		namesMacro := token.Parent() == arguments || token.Parent().Prev().Text() == "derive"
		if isPastCondition && namesMacro && token.Kind() == "identifier" && token.Next().Kind() != "::" && isUnknown(token.Text()) {
			return true
		}
	}
	return false
}

// layoutMarks says what a type's derives and representation do with its parts.
func layoutMarks(attribute syntax.Node) (marks []string) {
	for n := range attribute.Descendants() {
		if n.Text() == "repr" {
			marks = append(marks, readsFieldsMark, makesVariantsMark)
		}
		if n.Text() != "derive" {
			continue
		}
		marks = append(marks, readsFieldsMark)
		for trait := range n.Next().Named() {
			if !slices.Contains(standardDerives, trait.Text()) {
				marks = append(marks, makesVariantsMark)
			}
		}
	}
	return slices.Compact(marks)
}

// standardDerives make no variant that the code does not name.
var standardDerives = []string{"Debug", "Clone", "Copy", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash"}

// attribute returns it as a call, unless it is the compiler's own.
func (x *extractor) attribute(attribute syntax.Node) facts.ExprID {
	defer x.Excuse(facts.Probing)()
	name, arguments := attributeName(attribute), attribute.Field("arguments")
	if isInertAttribute(name) && name != "derive" && name != "cfg_attr" {
		return 0
	}
	var macro facts.ExprID
	if isInertAttribute(name) {
		x.Dismiss(build.At(attribute.NamedChild(0)))
	} else {
		macro = x.Use(x.path(attribute.NamedChild(0), facts.WantAny), attribute.Line(), facts.UseValue)
	}
	if name == "derive" {
		x.derive(arguments)
		return 0
	}
	var args []facts.Operand
	for _, value := range x.tokens(arguments) {
		args = append(args, facts.Operand{Expr: value})
	}
	x.expr(attribute.Field("value"))
	for n := range attribute.Descendants() {
		key := n.Prev().Prev().Text()
		if text, ok := stringValue(n); ok && key != "doc" && key != "feature" {
			if value := x.codeInString(text, n.Line()); n.Prev().Kind() == "=" && !strings.Contains(text, " ") {
				x.handedToAttribute(attribute, key, value, n.Line())
			}
		} else if isNameToken(n) && n.Prev().Kind() == "=" {
			value, _ := x.tokenPath(n)
			x.handedToAttribute(attribute, key, value, n.Line())
		}
		if n.Kind() == "string_literal" && n.Prev().Kind() == "=" && n.Parent() == arguments {
			args = append(args, facts.Operand{Name: x.Intern(key), Expr: x.stringLiteral(n)})
		}
	}
	if macro == 0 {
		return 0
	}
	return x.Result(macro, args...)
}

// handedToAttribute covers the functions of a module or type that an attribute is given: #[serde(with = "seconds")].
func (x *extractor) handedToAttribute(attribute syntax.Node, key string, value facts.ExprID, line int) {
	switch isSerde := strings.Contains(attribute.Text(), "serde("); {
	case value == 0 || key == "rename" || key == "alias" || key == "name":
	case !isSerde:
		x.Dynamic("an attribute", value, "", "", line, facts.IfTyped)
	case key == "with":
		x.Use(x.MemberAs(value, "serialize", facts.WantFunction), line, facts.UseText)
		x.Use(x.MemberAs(value, "deserialize", facts.WantFunction), line, facts.UseText)
	}
}

// derive makes the current type implement each derived trait.
func (x *extractor) derive(arguments syntax.Node) {
	var traits []facts.ExprID
	impl := x.DeclareIn(0, build.Decl{Kind: facts.KindClass})
	x.Decl(impl).Receiver = x.Ref(x.Current())
	for token := arguments.FirstChild(); token.Exists(); token = token.Next() {
		if token.Kind() == "identifier" {
			var trait facts.ExprID
			trait, token = x.tokenPath(token)
			traits = append(traits, x.Use(trait, token.Line(), facts.UseInherit))
			if name := derivedMethod(token.Text()); name != "" {
				method := x.Decl(x.DeclareIn(impl, build.Decl{Name: name, Kind: facts.KindMethod, Flags: facts.Hidden | facts.Wrapped}))
				if name == "clone" || name == "default" {
					method.Value = x.Of(facts.OpInstance, x.Ref(x.Current()))
				}
			}
		}
	}
	x.Decl(impl).Bases = x.Exprs(traits...)
}

// derivedMethod names the method that deriving a standard trait writes.
func derivedMethod(trait string) string {
	switch trait {
	case "Clone", "Default", "Hash", "Serialize", "Deserialize":
		return strings.ToLower(trait)
	case "Debug", "Display":
		return "fmt"
	case "PartialEq":
		return "eq"
	case "PartialOrd":
		return "partial_cmp"
	case "Ord":
		return "cmp"
	case "From":
		return "from"
	}
	return ""
}

// codeInString records the paths in an attribute's string, as in #[serde(default = "Self::limit")], and returns the last.
func (x *extractor) codeInString(text string, line int) facts.ExprID {
	var value facts.ExprID
	end := 0
	for at, word := range lang.Words(text) {
		switch separator := text[end:at]; {
		case separator == "::" && value != 0:
			value = x.MemberAs(value, word, facts.WantAny)
		case separator == ".":
			value = x.Member(0, word)
		default:
			value = x.firstSegment(word, facts.WantAny)
		}
		x.Use(value, line, facts.UseText)
		end = at + len(word)
	}
	return value
}

// isInertAttribute reports whether an attribute is the compiler's own, and neither calls nor registers its item.
func isInertAttribute(name string) bool {
	switch name {
	case "allow", "warn", "deny", "forbid", "expect", "cfg", "cfg_attr", "doc", "inline", "cold", "must_use", "deprecated",
		"derive", "repr", "non_exhaustive", "track_caller", "target_feature", "path", "macro_use", "macro_export",
		"ignore", "should_panic", "test", "bench", "link", "link_name", "automatically_derived", "default", "feature",
		"unsafe", "stable", "unstable", "coverage", "no_std", "recursion_limit":
		return true
	}
	tool, _, _ := strings.Cut(name, ".")
	return tool == "rustfmt" || tool == "clippy" || tool == "diagnostic"
}
