package golang

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
)

func visibility(name string) facts.Flags {
	if token.IsExported(name) {
		return facts.Exported
	}
	return 0
}

func (x *extractor) declaration(decl ast.Decl) {
	switch d := decl.(type) {
	case *ast.FuncDecl:
		x.function(d)
	case *ast.GenDecl:
		var previous *ast.ValueSpec
		for position, spec := range d.Specs {
			whole, doc := x.at(spec), d.Doc
			if !d.Lparen.IsValid() {
				whole = x.withDirectives(d, d.Doc)
			}
			switch s := spec.(type) {
			case *ast.TypeSpec:
				x.typeSpec(s, whole, x.doc(s.Doc, doc))
			case *ast.ValueSpec:
				if s.Values != nil || d.Tok == token.VAR {
					previous = s
				}
				x.valueSpec(valueSpec{s, previous, d.Tok, position, whole, x.doc(s.Doc, s.Comment, doc)})
			}
		}
	}
}

// withDirectives widens a declaration to the directives above it.
func (x *extractor) withDirectives(n ast.Node, doc *ast.CommentGroup) build.Range {
	if doc != nil {
		for _, comment := range doc.List {
			if isDirective(comment.Text) {
				return x.between(comment.Pos(), n.End())
			}
		}
	}
	return x.at(n)
}

func (x *extractor) function(d *ast.FuncDecl) {
	name := d.Name.Name
	decl := build.Decl{
		Name: name, Kind: facts.KindFunction, Flags: visibility(name), Whole: x.withDirectives(d, d.Doc),
		NameAt: x.at(d.Name), Signature: x.between(d.Pos(), d.Type.End()), Doc: x.doc(d.Doc),
	}
	isMethod := d.Recv != nil && len(d.Recv.List) > 0
	switch {
	case isMethod:
		decl.Kind = facts.KindMethod
	case name == "init":
		decl.Flags |= facts.Initializer | facts.FileLocal
	}
	if x.inTest = isTestName(name, isMethod); x.inTest {
		decl.Flags |= facts.Test
	}
	id := x.Declare(decl)
	if x.inTest {
		x.Decl(id).Testing = testingOf(d)
	}
	x.Enter(id)
	if name == "main" && !isMethod && x.File.Package == "main" {
		x.Entry(facts.EntryMain, "", "main", 0, x.line(d.Name))
	}
	x.Decl(id).Marks = x.marks(d.Doc)
	var receiver []parameter
	if isMethod {
		receiver = x.receiver(id, d.Recv.List[0])
	}
	x.typeParameters(d.Type.TypeParams)
	x.body(id, d.Type, d.Body, receiver...)
	x.Leave()
	x.inTest = false
	clear(x.typeParams)
	clear(x.prefixes)
}

func (x *extractor) marks(doc *ast.CommentGroup) facts.List {
	var marks []facts.Operand
	if doc != nil {
		for _, comment := range doc.List {
			if isDirective(comment.Text) {
				directive, _, _ := strings.Cut(comment.Text[2:], " ")
				marks = append(marks, facts.Operand{Name: x.Intern(directive)})
			}
		}
	}
	return x.List(marks...)
}

// receiver returns the variable, which is in scope only in the body: func (fs Disk) Open() fs.File.
func (x *extractor) receiver(id facts.DeclID, field *ast.Field) (variables []parameter) {
	base, params := genericParts(withoutPointer(field.Type))
	name, ok := base.(*ast.Ident)
	if !ok {
		return nil
	}
	typ := x.Use(x.Global(name.Name, facts.WantType), x.line(name), facts.UseType)
	x.Decl(id).Receiver, x.Decl(id).Qualifier = typ, x.Intern(name.Name)
	self := x.Of(facts.OpSelf, typ)
	for i, param := range params {
		if param, ok := param.(*ast.Ident); ok {
			x.typeParams[param.Name] = true
			x.Local(param.Name, x.Nth(facts.OpTypeArg, self, i))
		}
	}
	for _, name := range field.Names {
		variables = append(variables, parameter{name: name.Name, value: self})
	}
	return variables
}

func withoutPointer(e ast.Expr) ast.Expr {
	if star, ok := ast.Unparen(e).(*ast.StarExpr); ok {
		return ast.Unparen(star.X)
	}
	return ast.Unparen(e)
}

func genericParts(e ast.Expr) (base ast.Expr, args []ast.Expr) {
	switch e := e.(type) {
	case *ast.IndexExpr:
		return e.X, []ast.Expr{e.Index}
	case *ast.IndexListExpr:
		return e.X, e.Indices
	}
	return e, nil
}

// typeParameters declares them all before it reads a constraint, which may name a later one.
func (x *extractor) typeParameters(list *ast.FieldList) {
	if list == nil {
		return
	}
	ids := make([][]facts.DeclID, len(list.List))
	for i, field := range list.List {
		for _, name := range field.Names {
			x.typeParams[name.Name] = true
			ids[i] = append(ids[i], x.Declare(build.Decl{Name: name.Name, Kind: facts.KindTypeParam, Whole: x.at(name)}))
		}
	}
	for i, field := range list.List {
		bound := x.instance(field.Type, facts.UseType)
		for _, id := range ids[i] {
			x.Decl(id).Value = bound
		}
	}
}

// body reads a function inside its scope and returns it as a value. With id 0 it is anonymous.
func (x *extractor) body(id facts.DeclID, typ *ast.FuncType, body *ast.BlockStmt, receiver ...parameter) facts.ExprID {
	params, results := x.fields(typ.Params), x.fields(typ.Results)
	var function facts.ExprID
	if id == 0 {
		function = x.Func(x.resultOf(results), operands(params)...)
	} else {
		x.Decl(id).Value, x.Decl(id).Params = x.resultOf(results), x.List(x.namedOperands(params)...)
	}
	if body == nil {
		return function
	}
	outer, outerFunction := x.results, x.returnsTo
	x.results, x.returnsTo = nil, id
	for _, result := range results {
		x.results = append(x.results, result.value)
	}
	for _, p := range slices.Concat(receiver, params, results) {
		if p.variadic {
			p.value = x.Builtin(sliceType, p.value)
		}
		if p.name != "" {
			x.Local(p.name, p.value)
		}
	}
	x.statements(body.List)
	x.results, x.returnsTo = outer, outerFunction
	return function
}

func (x *extractor) namedOperands(params []parameter) []facts.Operand {
	list := operands(params)
	for i, p := range params {
		list[i].Name, list[i].Flags = x.Intern(p.name), list[i].Flags|facts.PositionOnly
	}
	return list
}

func (x *extractor) typeSpec(s *ast.TypeSpec, whole, doc build.Range) {
	decl := build.Decl{Name: s.Name.Name, Kind: facts.KindType, Flags: visibility(s.Name.Name), Whole: whole, NameAt: x.at(s.Name), Doc: doc}
	decl.Signature = x.between(s.Pos(), s.End())
	switch t := s.Type.(type) {
	case *ast.StructType:
		decl.Kind, decl.Signature = facts.KindClass, x.between(s.Pos(), t.Fields.Opening)
	case *ast.InterfaceType:
		decl.Kind, decl.Signature = facts.KindInterface, x.between(s.Pos(), t.Methods.Opening)
		decl.Flags |= facts.Structural
	default:
		if s.Assign.IsValid() {
			decl.Flags |= facts.Transparent
		}
	}
	id := x.Declare(decl)
	x.Enter(id)
	x.typeParameters(s.TypeParams)
	if !x.members(id, s.Type, 0) {
		x.Decl(id).Value = x.instance(s.Type, facts.UseType)
	}
	x.Leave()
}

type valueSpec struct {
	*ast.ValueSpec
	// repeats is the spec whose type and values a constant without any takes.
	repeats    *ast.ValueSpec
	keyword    token.Token
	position   int
	whole, doc build.Range
}

func (x *extractor) valueSpec(s valueSpec) {
	if literal, ok := soleFunction(s.Values); ok && len(s.Names) == 1 && s.Type == nil && x.namedFunction(s.Names[0], literal, s.whole, s.doc) {
		return
	}
	if x.Current() != 0 || !x.AtMemberLevel() {
		for i, value := range x.specValues(s) {
			x.Local(s.Names[i].Name, value)
		}
		return
	}
	kind := facts.KindVariable
	if s.keyword == token.CONST {
		kind = facts.KindConstant
	}
	// Names that share a spec share its tokens; the first holds them.
	ids := make([]facts.DeclID, len(s.Names))
	var first facts.DeclID
	for i, name := range s.Names {
		if name.Name == "_" {
			continue
		}
		decl := build.Decl{Name: name.Name, Kind: kind, Flags: visibility(name.Name), Whole: x.at(name), NameAt: x.at(name), Doc: s.doc}
		if first == 0 {
			decl.Whole = s.whole
		}
		if ids[i] = x.Declare(decl); first == 0 {
			first = ids[i]
		}
		if s.Values == nil && s.repeats != nil && kind == facts.KindConstant {
			x.Imply(ids[i], x.source[x.offset(s.repeats.Names[0].End()):x.offset(s.repeats.End())], s.position)
		}
	}
	x.Enter(first)
	for i, value := range x.specValues(s) {
		if ids[i] != 0 {
			x.Decl(ids[i]).Value = value
		}
	}
	x.Leave()
}

func (x *extractor) specValues(s valueSpec) []facts.ExprID {
	from := s.ValueSpec
	if s.repeats != nil {
		from = s.repeats
	}
	x.takes(len(s.Names), from.Values...)
	values := x.assigned(from.Values, len(s.Names))
	if from.Type != nil {
		use := facts.UseValue
		if s.Names[0].Name == "_" {
			use = facts.UseType
		}
		declared := x.instance(from.Type, use)
		for i := range values {
			if !isBlank(s.Names[i]) || declared != 0 {
				x.flow(declared, values[i], s)
			}
			values[i] = x.Given(declared, values[i])
		}
	}
	return values
}

func soleFunction(values []ast.Expr) (*ast.FuncLit, bool) {
	if len(values) != 1 {
		return nil, false
	}
	literal, ok := values[0].(*ast.FuncLit)
	return literal, ok
}

// namedFunction declares a function literal that is bound to a name. Inside a test it is only part of that test.
func (x *extractor) namedFunction(name *ast.Ident, literal *ast.FuncLit, whole, doc build.Range) bool {
	if x.inTest || name.Name == "_" || x.IsLocal(name.Name) {
		return false
	}
	decl := build.Decl{Name: name.Name, Kind: facts.KindFunction, Whole: whole, NameAt: x.at(name), Signature: x.between(name.Pos(), literal.Type.End()), Doc: doc}
	if x.AtMemberLevel() {
		decl.Flags = visibility(name.Name)
		x.functionLiteral(x.Declare(decl), literal)
		return true
	}
	// The name is not in scope inside the literal.
	decl.Flags = facts.Local
	id := x.DeclareIn(x.Current(), decl)
	x.functionLiteral(id, literal)
	x.Bind(name.Name, id)
	return true
}

func (x *extractor) functionLiteral(id facts.DeclID, literal *ast.FuncLit) {
	x.Enter(id)
	x.body(id, literal.Type, literal.Body)
	x.Leave()
}
