package golang

import (
	"go/ast"
	"go/token"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

func (x *extractor) value(e ast.Expr) facts.ExprID { return x.used(e, facts.UseValue) }

func (x *extractor) used(expression ast.Expr, use facts.Use) facts.ExprID {
	switch e := expression.(type) {
	case nil:
		return 0
	case *ast.Ident:
		if (e.Name == "nil" || e.Name == "true" || e.Name == "false" || e.Name == "iota") && !x.IsLocal(e.Name) {
			x.Dismiss(x.at(e))
			return x.Nothing()
		}
		return x.Use(x.Name(e.Name), x.line(e), use)
	case *ast.SelectorExpr:
		return x.Use(x.selector(e), x.line(e.Sel), use)
	case *ast.CallExpr:
		return x.call(e)
	case *ast.BasicLit:
		x.templateActions(e)
		if e.Kind == token.STRING && len(e.Value) >= 2 {
			return x.Given(x.Nothing(), x.Text(e.Value[1:len(e.Value)-1]))
		}
		return x.Nothing()
	case *ast.CompositeLit:
		return x.composite(e, 0)
	case *ast.FuncLit:
		x.Push()
		defer x.Leave()
		return x.body(0, e.Type, e.Body)
	case *ast.ParenExpr:
		return x.used(e.X, use)
	case *ast.StarExpr:
		return x.used(e.X, use)
	case *ast.UnaryExpr:
		if e.Op == token.ARROW {
			return x.Of(facts.OpIter, x.value(e.X))
		}
		return x.value(e.X)
	case *ast.BinaryExpr:
		// Arithmetic keeps a named type, whichever side has it.
		left, right := x.value(e.X), x.value(e.Y)
		if (e.Op == token.EQL || e.Op == token.NEQ) && mayMakeValue(e.X) && mayMakeValue(e.Y) {
			x.compared(e.X, left)
			x.compared(e.Y, right)
		}
		if e.Op.Precedence() <= token.EQL.Precedence() {
			return x.Nothing()
		}
		if e.Op == token.ADD {
			return x.Given(x.Union(left, right), x.Join(left, right))
		}
		return x.Union(left, right)
	case *ast.IndexExpr:
		indexed := x.value(e.X)
		x.value(e.Index)
		return x.Of(facts.OpIndex, indexed)
	case *ast.IndexListExpr:
		return x.Apply(x.value(e.X), x.instances(e.Indices, facts.UseValue)...)
	case *ast.SliceExpr:
		x.value(e.Low)
		x.value(e.High)
		x.value(e.Max)
		return x.value(e.X)
	case *ast.TypeAssertExpr:
		if subject := x.value(e.X); e.Type == nil {
			return subject
		}
		return x.instance(e.Type, facts.UseType)
	}
	return x.instance(expression, facts.UseValue)
}

func (x *extractor) selector(e *ast.SelectorExpr) facts.ExprID {
	if id, ok := e.X.(*ast.Ident); ok && x.importPath(id) != "" {
		x.Dismiss(x.at(id))
		return x.Member(x.Name(id.Name), e.Sel.Name)
	}
	return x.Member(x.used(e.X, facts.UseQualifier), e.Sel.Name)
}

// callee reads an expression, and leaves the site of its last name to the caller.
func (x *extractor) callee(expression ast.Expr) facts.ExprID {
	switch e := ast.Unparen(expression).(type) {
	case *ast.Ident:
		return x.Name(e.Name)
	case *ast.SelectorExpr:
		return x.selector(e)
	case *ast.IndexExpr, *ast.IndexListExpr:
		if base, args := genericParts(e); !x.isVariable(base) && !x.isVariable(args[0]) {
			return x.Apply(x.callee(base), x.instances(args, facts.UseValue)...)
		}
	}
	return x.value(expression)
}

// isVariable tells handlers[key] from Generic[Type], as far as one file can.
func (x *extractor) isVariable(expression ast.Expr) bool {
	switch e := expression.(type) {
	case *ast.Ident:
		return x.IsLocal(e.Name) && !x.typeParams[e.Name] && !x.IsLocalType(e.Name)
	case *ast.SelectorExpr:
		return x.importPath(e.X) == ""
	case *ast.StarExpr:
		return x.isVariable(e.X)
	case *ast.ParenExpr:
		return x.isVariable(e.X)
	case *ast.IndexExpr:
		return x.isVariable(e.X) || x.isVariable(e.Index)
	case *ast.BasicLit, *ast.CallExpr, *ast.BinaryExpr, *ast.UnaryExpr, *ast.TypeAssertExpr, *ast.SliceExpr, *ast.CompositeLit:
		return true
	}
	return false
}

func (x *extractor) call(e *ast.CallExpr) facts.ExprID {
	taken := x.takenFrom(e)
	if !e.Ellipsis.IsValid() {
		x.takes(anyCount, e.Args...)
	}
	switch fun := ast.Unparen(e.Fun).(type) {
	case *ast.Ident:
		if result, ok := x.builtinCall(fun, e.Args); ok {
			return result
		}
	case *ast.ArrayType, *ast.MapType, *ast.ChanType, *ast.FuncType, *ast.InterfaceType, *ast.StructType, *ast.StarExpr:
		if !x.isVariable(fun) {
			converted, result := x.assigned(e.Args, 1)[0], x.instance(fun, facts.UseType)
			x.flow(result, converted, e)
			return result
		}
	case *ast.FuncLit:
		function := x.value(fun)
		for i, arg := range x.assigned(e.Args, len(e.Args)) {
			x.flow(x.Nth(facts.OpParam, function, i), arg, e)
		}
		return x.Result(function)
	}
	callee := x.callee(e.Fun)
	handlerName, handlersFrom := x.handlerName(e)
	args := make([]facts.Operand, len(e.Args))
	for i, arg := range e.Args {
		if i >= handlersFrom {
			args[i].Expr = x.handler(handlerName, arg)
		} else {
			args[i].Expr = x.routerArgument(e, arg)
		}
	}
	// One call may supply all the arguments.
	if last := len(args) - 1; e.Ellipsis.IsValid() && last >= 0 || last == 0 && isCall(e.Args[0]) {
		args[last].Flags = facts.Spread
	}
	x.reflection(e, args)
	result := x.Call(callee, x.LineAt(x.offset(e.Lparen)), args...)
	x.Takes(result, taken)
	if selector, ok := e.Fun.(*ast.SelectorExpr); ok && len(args) > 0 {
		return x.standardGeneric(x.importPath(selector.X), selector.Sel.Name, args[0].Expr, result)
	}
	return result
}

func isCall(e ast.Expr) bool {
	_, ok := ast.Unparen(e).(*ast.CallExpr)
	return ok
}

// builtinCall reads conversions to basic types and the built-in functions that shape a value.
// A package may declare its own function of a built-in one's name, so that call is recorded all the same.
func (x *extractor) builtinCall(name *ast.Ident, args []ast.Expr) (facts.ExprID, bool) {
	if len(args) == 0 || x.IsLocal(name.Name) {
		return 0, false
	}
	var result facts.ExprID
	switch basic := basicType(name.Name); {
	case basic != "":
		result = x.Builtin(basic)
		if converted := x.assigned(args, 1)[0]; basic == "error" {
			x.flow(result, converted, name)
		}
	case name.Name == "make" || name.Name == "new":
		read := x.value
		if _, mayBeGeneric := args[0].(*ast.IndexExpr); mayBeGeneric {
			read = x.callee
		}
		result = x.Of(facts.OpInstance, read(args[0]))
		x.assigned(args[1:], 0)
	case name.Name == "append" || name.Name == "min" || name.Name == "max":
		values := x.assigned(args, len(args))
		result = values[0]
		for i, added := range values[1:] {
			if mayMakeValue(args[i+1]) {
				x.flow(result, added, name)
			}
		}
	default:
		return 0, false
	}
	x.Call(x.Name(name.Name), x.line(name), facts.Operand{Flags: facts.Spread})
	return result, true
}

// standardGeneric gives the results of the standard library's functions that hand our values back.
func (x *extractor) standardGeneric(pkg, function string, first, result facts.ExprID) facts.ExprID {
	switch pkg {
	case "slices", "maps", "cmp", "sync", "unique", "weak", "iter", "unsafe":
	default:
		return result
	}
	switch function {
	case "Clone", "Clip", "Grow", "Compact", "CompactFunc", "Delete", "DeleteFunc", "Insert", "Replace", "Repeat", "Concat",
		"Or", "OnceValue", "OnceValues", "OnceFunc", "All", "Backward":
		return first
	case "Values", "Collect", "Sorted", "SortedFunc", "SortedStableFunc":
		if pkg == "slices" || function == "Values" {
			return x.Builtin(sliceType, x.Of(facts.OpIter, first))
		}
	case "Keys":
		return x.Builtin(sliceType, x.Nth(facts.OpTypeArg, first, 0))
	case "Chunk":
		return x.Builtin(sliceType, first)
	case "Max", "Min", "MaxFunc", "MinFunc":
		return x.Of(facts.OpIter, first)
	case "NewCond":
		return result
	}
	return 0
}

// composite reads a literal, whose type may be left to the literal around it.
func (x *extractor) composite(e *ast.CompositeLit, value facts.ExprID) facts.ExprID {
	if e.Type != nil {
		value = x.instance(e.Type, facts.UseValue)
	}
	_, isMap := e.Type.(*ast.MapType)
	_, isArray := e.Type.(*ast.ArrayType)
	command := commandName(e)
	if len(e.Elts) > 0 && !isMap && !isArray && !isKeyed(e.Elts[0]) {
		x.Flow(x.Builtin(lang.ByPosition), value, x.line(e))
	}
	var element facts.ExprID
	entries := make([]facts.Operand, len(e.Elts))
	for i, item := range e.Elts {
		destination := value
		if pair, ok := item.(*ast.KeyValueExpr); ok {
			item = pair.Value
			if key, ok := pair.Key.(*ast.Ident); ok && !isMap && !isArray {
				entries[i].Name = x.Intern(key.Name)
				destination = x.Use(x.MemberAs(value, key.Name, facts.WantKey), x.line(key), facts.UseWrite)
				if command != "" && isCommandAction(key.Name) {
					x.commandAction(command, item)
					continue
				}
			} else {
				entries[i].Name = x.Key(x.element(pair.Key, x.Nth(facts.OpTypeArg, value, 0)))
			}
		}
		if element == 0 {
			element = x.Of(facts.OpIndex, value)
		}
		if entries[i].Expr = x.element(item, element); mayMakeValue(item) && !isElided(item) {
			x.flow(destination, entries[i].Expr, item)
		}
	}
	return x.Given(value, x.Pairs(entries...))
}

func isKeyed(e ast.Expr) bool {
	_, ok := e.(*ast.KeyValueExpr)
	return ok
}

func (x *extractor) element(e ast.Expr, expected facts.ExprID) facts.ExprID {
	if literal, ok := e.(*ast.CompositeLit); ok && isElided(e) {
		return x.composite(literal, expected)
	}
	return x.value(e)
}

// isElided reports whether e is a literal that leaves its type to the one around it.
func isElided(e ast.Expr) bool {
	literal, ok := e.(*ast.CompositeLit)
	return ok && literal.Type == nil
}
