package kotlin

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/kotlin/parser"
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
	return r.Call(r.MemberAs(receiver, method, facts.WantCallable), r.line(at), arguments...)
}

func (r *reader) operation(n *parser.Operation, expected facts.ExprID) facts.ExprID {
	switch operator := n.Operator.Text; {
	case n.Right == nil:
		return r.unary(n)
	case operator == "?:":
		return r.Union(r.expecting(n.Left, expected), r.expecting(n.Right, expected))
	case operator == "=" || len(operator) == 2 && operator[1] == '=' && binaryMethod(operator[:1]) != "":
		r.assignment(n)
		return r.Builtin("Unit")
	}
	left, right := r.value(n.Left), r.value(n.Right)
	switch n.Operator.Text {
	case "in", "!in":
		r.operator(right, "contains", n.Operator, left)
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
	operand, operator := r.value(n.Left), n.Operator.Text
	if operator == "++" || operator == "--" {
		r.rewrite(n.Left, operand)
	}
	if _, isLiteral := n.Left.(*parser.Literal); !isLiteral && unaryMethod(operator) != "" {
		return r.Union(operand, r.operator(operand, unaryMethod(operator), n.Operator))
	}
	return operand
}

// rewrite records that a place which was just read, and holds value, is also written.
func (r *reader) rewrite(place parser.Node, value facts.ExprID) {
	switch place := place.(type) {
	case *parser.Name:
		r.Use(value, r.line(*place), facts.UseWrite)
	case *parser.Member:
		r.Use(value, r.line(place.Name), facts.UseWrite)
	}
}

func (r *reader) assignment(n *parser.Operation) {
	if method := binaryMethod(strings.TrimSuffix(n.Operator.Text, "=")); method != "" {
		target := r.access(n.Left, facts.UseValue)
		r.rewrite(n.Left, target)
		value := r.value(n.Right)
		r.operator(target, method+"Assign", n.Operator, value)
		r.operator(target, method, n.Operator, value)
		return
	}
	if index, ok := n.Left.(*parser.Index); ok {
		r.index(index, "set", parser.Argument{Value: n.Right})
		return
	}
	value := r.expecting(n.Right, r.access(n.Left, facts.UseWrite))
	// A local takes on the class that is constructed for it.
	if call, ok := n.Right.(*parser.Call); ok && isTypeName(call.Callee) && r.IsLocal(pathOf(n.Left, 0)) {
		r.narrow(n.Left, value)
	}
}
