package golang

import (
	"go/ast"
	"go/token"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
)

func (x *extractor) statements(list []ast.Stmt) {
	for _, s := range list {
		x.statement(s)
	}
}

func (x *extractor) statement(statement ast.Stmt) {
	switch s := statement.(type) {
	case *ast.ExprStmt:
		x.takes(anyCount, s.X)
		x.value(s.X)
	case *ast.AssignStmt:
		x.assignment(s)
	case *ast.ReturnStmt:
		x.takes(len(x.results), s.Results...)
		for i, result := range s.Results {
			value := x.value(result)
			if i < len(x.results) && mayMakeValue(result) {
				x.flow(x.results[i], value, s)
			}
			if i == 0 {
				x.Give(x.returnsTo, value)
			}
		}
	case *ast.DeclStmt:
		x.declaration(s.Decl)
	case *ast.GoStmt:
		x.takes(anyCount, s.Call)
		x.value(s.Call)
	case *ast.DeferStmt:
		x.takes(anyCount, s.Call)
		x.value(s.Call)
	case *ast.IncDecStmt:
		x.target(s.X)
	case *ast.SendStmt:
		x.flow(x.value(s.Chan), x.value(s.Value), s)
	case *ast.LabeledStmt:
		x.statement(s.Stmt)
	case nil, *ast.BranchStmt, *ast.EmptyStmt:
	default:
		x.Push()
		x.scoped(statement)
		x.Leave()
	}
}

// scoped reads a statement that has a scope of its own.
func (x *extractor) scoped(statement ast.Stmt) {
	switch s := statement.(type) {
	case *ast.BlockStmt:
		x.statements(s.List)
	case *ast.IfStmt:
		x.statement(s.Init)
		x.value(s.Cond)
		x.statement(s.Body)
		x.statement(s.Else)
	case *ast.ForStmt:
		x.statement(s.Init)
		x.value(s.Cond)
		x.statement(s.Post)
		x.statement(s.Body)
	case *ast.RangeStmt:
		// A slice's index gets its element's type, which is harmless: an int has no members.
		ranged := x.value(s.X)
		x.define(s.Key, s.Tok, x.Nth(facts.OpTypeArg, ranged, 0))
		x.define(s.Value, s.Tok, x.Of(facts.OpIter, ranged))
		x.statement(s.Body)
	case *ast.SwitchStmt:
		x.statement(s.Init)
		if s.Tag != nil {
			x.compared(s.Tag, x.value(s.Tag))
		}
		x.statement(s.Body)
	case *ast.TypeSwitchStmt:
		x.typeSwitch(s)
	case *ast.SelectStmt:
		x.statement(s.Body)
	case *ast.CaseClause:
		for _, e := range s.List {
			x.value(e)
		}
		x.statements(s.Body)
	case *ast.CommClause:
		x.statement(s.Comm)
		x.statements(s.Body)
	}
}

func (x *extractor) typeSwitch(s *ast.TypeSwitchStmt) {
	x.statement(s.Init)
	var name ast.Expr
	var subject facts.ExprID
	if assign, ok := s.Assign.(*ast.AssignStmt); ok && len(assign.Rhs) > 0 {
		name, subject = assign.Lhs[0], x.value(assign.Rhs[0])
	} else {
		x.statement(s.Assign)
	}
	for _, statement := range s.Body.List {
		if clause, ok := statement.(*ast.CaseClause); ok {
			narrowed := subject
			if types := x.instances(clause.List, facts.UseType); len(types) == 1 {
				narrowed = types[0]
			}
			x.Push()
			x.define(name, token.DEFINE, narrowed)
			x.statements(clause.Body)
			x.Leave()
		}
	}
}

func (x *extractor) assignment(s *ast.AssignStmt) {
	name, isName := s.Lhs[0].(*ast.Ident)
	if literal, ok := soleFunction(s.Rhs); ok && isName && s.Tok == token.DEFINE && x.namedFunction(name, literal, x.at(s), build.Range{}) {
		return
	}
	if isName && len(s.Rhs) == 1 {
		x.noteRouter(name.Name, s.Rhs[0])
	}
	x.takes(len(s.Lhs), s.Rhs...)
	for i, value := range x.assigned(s.Rhs, len(s.Lhs)) {
		if s.Tok == token.DEFINE {
			x.define(s.Lhs[i], s.Tok, value)
			continue
		}
		switch target := x.target(s.Lhs[i]); {
		case s.Tok == token.ADD_ASSIGN:
			x.Store(target, x.Join(target, value))
		case s.Tok == token.ASSIGN && !isBlank(s.Lhs[i]):
			if x.Store(target, value); mayMakeValue(s.Rhs[min(i, len(s.Rhs)-1)]) {
				x.flow(target, value, s)
			}
		}
	}
}

func isBlank(e ast.Expr) bool {
	name, ok := e.(*ast.Ident)
	return ok && name.Name == "_"
}

// define declares a variable. One that := only assigns again keeps its first type.
func (x *extractor) define(e ast.Expr, keyword token.Token, value facts.ExprID) {
	if name, ok := e.(*ast.Ident); !ok || keyword != token.DEFINE {
		x.target(e)
	} else if name.Name != "_" && !x.IsInScope(name.Name) {
		x.Local(name.Name, value)
	} else {
		x.Dismiss(x.at(name))
	}
}

// assigned returns one value for each of count names.
func (x *extractor) assigned(from []ast.Expr, count int) []facts.ExprID {
	values := make([]facts.ExprID, max(count, len(from)))
	for i, e := range from {
		values[i] = x.value(e)
	}
	if len(from) == 1 && count > 1 && isCall(from[0]) {
		for i := count - 1; i >= 0; i-- {
			values[i] = x.Nth(facts.OpPart, values[0], i)
		}
	}
	return values[:count]
}

func (x *extractor) target(e ast.Expr) facts.ExprID {
	switch e := e.(type) {
	case *ast.Ident:
		if e.Name == "_" {
			return 0
		}
		return x.Use(x.Name(e.Name), x.line(e), facts.UseWrite)
	case *ast.SelectorExpr:
		return x.Use(x.selector(e), x.line(e.Sel), facts.UseWrite)
	}
	return x.value(e)
}

// flow notes that a value goes where another type may be expected: a third party's, or any.
func (x *extractor) flow(destination, value facts.ExprID, at ast.Node) {
	if value != 0 {
		x.Flow(destination, value, x.line(at))
	}
}

// mayMakeValue rules out the expressions that cannot be a value with methods.
func mayMakeValue(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.BasicLit, *ast.BinaryExpr, *ast.FuncLit:
		return false
	case *ast.Ident:
		return e.Name != "err" && !isPredeclared(e.Name)
	}
	return true
}
