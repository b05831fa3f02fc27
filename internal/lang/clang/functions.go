package clang

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lang/clang/preprocess"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// Marks that no attribute can spell.
const (
	madeByMacroMark    = "#call"
	specializationMark = "template<>"
)

type functionKey struct{ space, class, name, overload string }

func (x *extractor) function(n, written syntax.Node, base func() facts.ExprID) {
	name, function := innermost(written)
	isFriend, isDefinition := n.Parent().Kind() == "friend_declaration", n.Kind() == "function_definition" && !n.Has("pure_virtual_clause") && !n.Has("delete_method_clause")
	d := x.describe(n, lastName(name), facts.KindFunction)
	d.Signature.End = headEnd(n)
	key := functionKey{x.space, x.className, d.Name, overloadOf(function)}
	if name.Kind() == "qualified_identifier" {
		key.class = x.classPath(name)
	} else if isFriend {
		key.class = ""
	}
	x.classify(&d, n, function, key.class)
	if key.class == "" {
		d.Flags |= x.linkerFlags(n, name)
	}
	if !isDefinition {
		d.Flags |= facts.Abstract
	}
	var id facts.DeclID
	switch {
	case isFriend && !isDefinition:
		d.Name = ""
		fallthrough
	case isFriend, x.isMisplaced(n):
		id = x.DeclareIn(0, d)
	default:
		id = x.declareNamed(d, name)
	}
	if isDefinition {
		x.definitions[key] = true
	} else {
		x.prototypes[key] = append(x.prototypes[key], id)
	}
	x.within(id, n, func(d *facts.Decl) {
		if isFriend {
			x.Open(x.class, facts.Visible)
		}
		if d.Flags.Has(facts.Test) {
			d.Testing = testingOf(key.name, n.Field("body"))
		}
		if n.Has("pure_virtual_clause") || n.Field("default_value").Exists() {
			x.require(d)
		}
		x.attach(d, name)
		d.Overload, d.Marks = x.Intern(key.overload), x.marks(n, name, function)
		x.functionBody(d, n, written, base())
		if n.Has("default_method_clause") && (key.name == "operator==" || key.name == "operator<=>") {
			x.usedWhole("a default comparison", x.Of(facts.OpInstance, x.class), n.Line())
		}
		if key.class == "" && key.space == "" && isDefinition && isMain(key.name) {
			x.Entry(facts.EntryMain, "", key.name, 0, int(d.Line))
		}
	})
}

// require marks a pure virtual method. Every heir has a destructor, though it declares none.
func (x *extractor) require(method *facts.Decl) {
	if !strings.HasPrefix(x.File.Name(method.Name), "~") && method.Parent != 0 {
		method.Contract = facts.Required
		x.Decl(method.Parent).Contract |= facts.RefusesInstances
	}
}

// isMisplaced reports whether a definition only seems to stand in a block, as when the branches of an #if unbalance the braces.
func (x *extractor) isMisplaced(definition syntax.Node) bool {
	return !x.AtMemberLevel() && definition.Kind() == "function_definition" && (x.Current() == 0 || x.hasFaults)
}

// headEnd is where a function's initializers or body start, or else its end.
func headEnd(n syntax.Node) int {
	if n.Kind() != "function_definition" {
		return n.End()
	}
	return build.Before(n, n.ChildOfKind("field_initializer_list", "compound_statement", "try_statement")).End
}

func isMain(name string) bool {
	return name == "main" || name == "wmain" || name == "WinMain" || name == "wWinMain" || name == "_tmain"
}

// classify sets the kind and the flags of a function that belongs to the named class, or to none.
func (x *extractor) classify(d *build.Decl, n, function syntax.Node, class string) {
	isStatic := x.isAlwaysStatic(n)
	if class == "" {
		// A definition takes `static` from its prototype.
		x.internal[d.Name] = x.internal[d.Name] || isStatic
		d.Flags = x.linkage(isStatic || x.dialect == cSource && x.internal[d.Name])
		if isMain(d.Name) || strings.HasPrefix(strings.ToLower(d.Name), "test") || d.Name == "setUp" || d.Name == "tearDown" {
			d.Flags |= facts.Test
		}
		return
	}
	d.Kind = facts.KindMethod
	switch inClass := x.className != ""; {
	case d.Name == class[strings.LastIndexByte(class, '.')+1:]:
		d.Kind = facts.KindConstructor
	case isStatic:
		d.Flags |= facts.Static
	case function.Has("virtual_specifier"):
		d.Flags |= facts.Overrides
	case !inClass || !x.derived && !hasSpecifier(n, "virtual"):
		// For a definition outside its class, the prototype says whether calls are dispatched.
		d.Flags |= facts.Final
	}
	if fixtureHooks()[d.Name] {
		d.Flags |= facts.Test
	}
}

// marks returns the words around a function's name that the grammar was not shown: attributes and macros.
func (x *extractor) marks(n, name, function syntax.Node) facts.List {
	whole, _ := x.extent(n)
	var marks []facts.Operand
	for _, token := range slices.Concat(x.source.Between(whole.Start, name.Start()), x.source.Between(function.Field("parameters").End(), headEnd(n))) {
		if token.Kind == preprocess.Word && token.IsMasked() {
			marks = append(marks, facts.Operand{Name: x.Intern(token.Text)})
		}
	}
	if template := n.Parent(); template.Kind() == "template_declaration" && template.Field("parameters").NamedCount() == 0 {
		marks = append(marks, facts.Operand{Name: x.Intern(specializationMark)})
	}
	return x.List(marks...)
}

func (x *extractor) functionBody(d *facts.Decl, n, written syntax.Node, base facts.ExprID) {
	signature := x.declarator(written, base)
	_, function := innermost(written)
	x.bindParameters(signature.params)
	if x.dialect == cSource {
		// C has no overloads to choose from, and each platform's definition may have its own types.
		for i := range signature.params {
			signature.params[i].Expr = 0
		}
	}
	d.Value, d.Params = signature.result, x.List(signature.params...)
	var returns []facts.ExprID
	x.returns, x.result, x.className = &returns, signature.result, ""
	for child := range n.Named() {
		switch child.Kind() {
		case "declaration":
			x.declaration(child) // The parameters of an old-style definition.
		case "compound_statement", "try_statement", "field_initializer_list":
			x.catchUp(child.Start())
			x.statement(child)
		}
	}
	if n.Field("type").Kind() == "placeholder_type_specifier" && !function.Has("trailing_return_type") && len(returns) > 0 {
		d.Value = x.Union(returns...)
	}
}

func (x *extractor) bindParameters(params []facts.Operand) {
	for _, param := range params {
		if param.Name != 0 {
			x.TypedLocal(x.File.Name(param.Name), param.Expr)
		}
	}
}

// parameters reads a parameter list. One that is masked, or empty in C, takes any arguments.
func (x *extractor) parameters(list syntax.Node) []facts.Operand {
	var params []facts.Operand
	for param := range list.Children() {
		switch kind := param.Kind(); {
		case kind == "..." || kind == "variadic_parameter":
			params = append(params, facts.Operand{Flags: facts.Spread})
		case kind == "identifier":
			params = append(params, facts.Operand{Name: x.Intern(param.Text())})
		case param.IsNamed() && param.Text() != "void":
			d := x.declarator(param.Field("declarator"), x.instance(param.Field("type")))
			operand := facts.Operand{Expr: d.value, Name: x.Intern(d.name.Text())}
			switch kind {
			case "optional_parameter_declaration":
				operand.Flags = facts.HasDefault
				x.expr(param.Field("default_value"))
			case "variadic_parameter_declaration":
				operand.Flags = facts.Spread
			}
			params = append(params, operand)
		}
	}
	if list.NamedCount() == 0 && (x.dialect == cSource || len(x.written(list)) > 2) {
		params = append(params, facts.Operand{Flags: facts.Spread})
	}
	return params
}

// overloadOf spells a function's parameter types so that its prototype and its definition agree: "(Slice&,int)const".
func overloadOf(function syntax.Node) string {
	var types []string
	for param := range function.Field("parameters").Children() {
		if param.Text() == "..." {
			types = append(types, "...")
		} else if param.IsNamed() && param.Text() != "void" {
			types = append(types, parameterType(param))
		}
	}
	overload := "(" + strings.Join(types, ",") + ")"
	for child := range function.Children() {
		if child.Kind() == "type_qualifier" || child.Kind() == "ref_qualifier" {
			overload += child.Text()
		}
	}
	return overload
}

func parameterType(param syntax.Node) string {
	specifier := param.Field("type")
	text := typeName(unqualified(specifier))
	if name := specifier.Field("name"); strings.HasSuffix(specifier.Kind(), "_specifier") && name.Exists() {
		text = name.Text()
	}
	for n := param.Field("declarator"); n.Exists(); n = inner(n) {
		switch kind := n.Kind(); {
		case strings.HasSuffix(kind, "pointer_declarator"), strings.HasSuffix(kind, "array_declarator"):
			text += "*"
		case strings.HasSuffix(kind, "reference_declarator"):
			text += n.FirstChild().Text()
		}
	}
	return text
}

// hideRedundantPrototypes leaves one symbol for a function that the file both declares and defines.
func (x *extractor) hideRedundantPrototypes() {
	for key, ids := range x.prototypes {
		if !x.definitions[key] {
			ids = ids[1:]
		}
		for _, id := range ids {
			x.Decl(id).Flags |= facts.Hidden
		}
	}
}

// macroFunction declares a body that a macro heads: a test, or a function whose real name only the macro knows.
func (x *extractor) macroFunction(n syntax.Node, call tokens) {
	d := x.describe(n, syntax.Node{}, facts.KindFunction)
	d.NameAt, d.Signature.End = call.extent(), headEnd(n)
	title, fixture, isTest := testOf(call)
	if isTest {
		d.Name, d.Kind, d.Flags = title, facts.KindTest, facts.Test|facts.TestCode
	} else {
		d.Name = call.text()
	}
	outer := x.place
	if fixture != "" {
		// The body is a method of the fixture.
		class := x.DeclareIn(0, build.Decl{Kind: facts.KindClass, Whole: d.Whole})
		x.Decl(class).Receiver = x.Global(fixture, facts.WantType)
		x.Enter(class)
		defer x.Leave()
		x.class = x.Ref(class)
	}
	x.within(x.Declare(d), n, func(d *facts.Decl) {
		d.Marks = x.List(facts.Operand{Name: x.Intern(madeByMacroMark)})
		if isTest && (isDisabled(title) || startsBySkipping(n.Field("body"))) {
			d.Testing = facts.Skipped
		}
		if fixture != "" {
			end := x.Excuse(facts.Probing) // What is made is an heir, which the macro writes.
			x.Call(x.Use(x.Global(fixture, facts.WantType), int(d.Line), facts.UseType), int(d.Line))
			end()
		}
		if isTest && !strings.Contains(call[2:].text(), "(") {
			call = call[:2]
		}
		x.mentions(call)
		x.returns, x.className = nil, ""
		x.statement(n.Field("body"))
	})
	x.place = outer
}

// testOf reads the head of a test of GoogleTest, Catch2, doctest, Boost.Test or their like.
func testOf(call tokens) (title, fixture string, ok bool) {
	macro := strings.ToUpper(call[0].Text)
	if !strings.Contains(macro, "TEST") && !strings.Contains(macro, "SCENARIO") {
		return "", "", false
	}
	var words []string
	for _, token := range call[1:] {
		if token.Kind == preprocess.String && title == "" {
			title = strings.Trim(token.Text, `"`)
		} else if token.Kind != preprocess.Punctuation && title == "" {
			words = append(words, token.Text)
		}
	}
	switch {
	case len(words) == 0:
	case strings.HasPrefix(macro, "BOOST_FIXTURE"):
		fixture, words = words[len(words)-1], words[:1]
	case title != "":
		fixture = words[len(words)-1]
	case strings.HasSuffix(macro, "_F"), strings.HasSuffix(macro, "_P"), strings.HasPrefix(macro, "TYPED_"):
		fixture = words[0]
	}
	if title == "" {
		title = strings.Join(words, ".")
	}
	return title, fixture, title != ""
}
