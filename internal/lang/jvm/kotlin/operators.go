package kotlin

import (
	"cmp"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/kotlin/parser"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/platform"
)

// binaryMethod returns the method that an operator calls, if any.
func binaryMethod(operator string) string {
	switch operator {
	case "+":
		return "plus"
	case "-":
		return "minus"
	case "*":
		return "times"
	case "/":
		return "div"
	case "%":
		return "rem"
	case "..":
		return "rangeTo"
	case "..<":
		return "rangeUntil"
	}
	return ""
}

func unaryMethod(operator string) string {
	switch operator {
	case "-":
		return "unaryMinus"
	case "+":
		return "unaryPlus"
	case "++":
		return "inc"
	case "--":
		return "dec"
	}
	return ""
}

func (r *reader) operator(receiver facts.ExprID, method string, at parser.Name, operands ...facts.ExprID) facts.ExprID {
	arguments := make([]facts.Operand, len(operands))
	for i, operand := range operands {
		arguments[i].Expr = operand
	}
	return r.Call(r.member(receiver, method, facts.WantCallable), r.line(at), arguments...)
}

func (r *reader) operation(n *parser.Operation, expected facts.ExprID) facts.ExprID {
	switch operator := n.Operator.Text; {
	case n.Right == nil:
		return r.unary(n)
	case operator == "?:":
		left := r.expecting(n.Left, expected)
		return r.Union(left, r.expecting(n.Right, cmp.Or(expected, left)))
	case operator == "=" || len(operator) == 2 && operator[1] == '=' && binaryMethod(operator[:1]) != "":
		r.assignment(n)
		return r.Builtin("Unit")
	}
	left, right := r.value(n.Left), r.value(n.Right)
	switch n.Operator.Text {
	case "in", "!in":
		r.operator(right, "contains", n.Operator, left)
	case "+":
		return r.Given(r.operator(left, "plus", n.Operator, right), r.Join(left, right))
	case "<", ">", "<=":
		r.operator(left, "compareTo", n.Operator, right)
	default:
		if method := binaryMethod(n.Operator.Text); method != "" {
			return r.operator(left, method, n.Operator, right)
		}
	}
	return r.builtin("Boolean")
}

func (r *reader) unary(n *parser.Operation) facts.ExprID {
	var operand facts.ExprID
	operator := n.Operator.Text
	if operator == "++" || operator == "--" {
		operand = r.narrowed(n.Left, r.updated(n.Left))
	} else {
		operand = r.value(n.Left)
	}
	if _, isLiteral := n.Left.(*parser.Literal); !isLiteral && unaryMethod(operator) != "" {
		return r.Union(operand, r.operator(operand, unaryMethod(operator), n.Operator))
	}
	return operand
}

// updated reads a place that is both read and written, and returns what it held.
func (r *reader) updated(place parser.Node) facts.ExprID {
	if index, ok := place.(*parser.Index); ok && index.Of != nil {
		of, line := r.qualifier(index.Of), r.LineAt(index.Start)
		r.Call(r.member(of, "set", facts.WantCallable), line, facts.Operand{Flags: facts.Spread})
		return r.call(r.member(of, "get", facts.WantCallable), platform.Call{Line: line}, index.Keys)
	}
	value := r.access(place, facts.UseValue)
	switch place := place.(type) {
	case *parser.Name:
		r.Use(value, r.line(*place), facts.UseWrite)
	case *parser.Member:
		r.Use(value, r.line(place.Name), facts.UseWrite)
	}
	return value
}

func (r *reader) assignment(n *parser.Operation) {
	if method := binaryMethod(strings.TrimSuffix(n.Operator.Text, "=")); method != "" {
		target, value := r.updated(n.Left), r.value(n.Right)
		r.operator(target, method+"Assign", n.Operator, value)
		r.operator(target, method, n.Operator, value)
		return
	}
	if index, ok := n.Left.(*parser.Index); ok {
		r.index(index, "set", parser.Argument{Value: n.Right})
		return
	}
	target := r.access(n.Left, facts.UseWrite)
	value := r.expecting(n.Right, target)
	r.Store(target, value)
	// A local takes on the class that is constructed for it.
	if call, ok := n.Right.(*parser.Call); ok && isTypeName(call.Callee) && r.IsLocal(pathOf(n.Left, 0)) {
		r.narrow(n.Left, value)
	}
}
