package buildfiles

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lazy"
)

var callToken = lazy.Compile(`(?s)#[^\n]*|'''.*?'''|""".*?"""|'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|\w+|\+=|==|\S|\n`)

// value is what an expression of Meson or Starlark holds: strings and targets, with lists flattened.
type value struct {
	words   []string
	targets []*target
}

func (v *value) add(other value) {
	if len(v.words)+len(other.words) > maxListed || len(v.targets)+len(other.targets) > maxListed {
		other = value{words: []string{unknown}}
	}
	v.words, v.targets = append(v.words, other.words...), append(v.targets, other.targets...)
}

const maxListed = 2000

// call is a call's arguments.
type call struct {
	positional []value
	keywords   map[string]value
}

// from joins the positional arguments from the given one on.
func (c call) from(first int) (joined value) {
	for _, argument := range c.positional[min(first, len(c.positional)):] {
		joined.add(argument)
	}
	return joined
}

// evaluator reads the assignments and calls of a language that is written like Python.
type evaluator struct {
	tokens    []string
	variables map[string]value
	apply     func(name string, arguments call) value
}

func (e *evaluator) peek(i int) string {
	if i < len(e.tokens) {
		return e.tokens[i]
	}
	return ""
}

func (e *evaluator) run(text string) {
	e.tokens = slices.DeleteFunc(callToken().FindAllString(text, -1), func(token string) bool { return token[0] == '#' })
	for len(e.tokens) > 0 {
		switch name, operator := e.peek(0), e.peek(1); {
		case name == "foreach" && e.peek(2) == ":":
			// The loop's variable holds all the items at once.
			e.tokens = e.tokens[3:]
			e.variables[operator] = e.expression(0)
		case operator == "=" || operator == "+=":
			e.tokens = e.tokens[2:]
			assigned := e.expression(0)
			if operator == "+=" {
				assigned.add(e.variables[name])
			}
			e.variables[name] = assigned
		default:
			e.expression(0)
			e.tokens = e.tokens[min(1, len(e.tokens)):]
		}
	}
}

// expression reads up to a comma, a closing bracket or the end of a statement.
func (e *evaluator) expression(depth int) (v value) {
	for len(e.tokens) > 0 {
		token := e.tokens[0]
		if token == "," || token == ")" || token == "]" || token == "}" || token == "\n" && depth == 0 {
			break
		}
		if token == "+" && len(v.words) > 0 && isString(e.peek(1)) {
			v.words, e.tokens = suffixed(v.words, strings.Trim(e.peek(1), `'"`)), e.tokens[2:]
		} else {
			v.add(e.operand(depth))
		}
	}
	return v
}

func isString(token string) bool { return len(token) > 1 && (token[0] == '"' || token[0] == '\'') }

func suffixed(words []string, suffix string) (joined []string) {
	for _, word := range words {
		joined = append(joined, word+suffix)
	}
	return joined
}

func (e *evaluator) operand(depth int) value {
	token := e.tokens[0]
	e.tokens = e.tokens[1:]
	switch {
	case isString(token):
		return value{words: []string{strings.Trim(token, `'"`)}}
	case depth > maxNesting:
		return value{words: []string{unknown}}
	case token == "(" || token == "[" || token == "{":
		return e.arguments(depth).from(0)
	case !isName(token):
		return value{}
	case e.peek(0) == "(":
		e.tokens = e.tokens[1:]
		return e.apply(token, e.arguments(depth))
	}
	if held, known := e.variables[token]; known {
		return held
	}
	return value{words: []string{unknown + token}}
}

func isName(token string) bool {
	return token[0] == '_' || token[0]|0x20 >= 'a' && token[0]|0x20 <= 'z'
}

// arguments reads up to the bracket that closes the one just passed.
func (e *evaluator) arguments(depth int) call {
	c := call{keywords: map[string]value{}}
	for len(e.tokens) > 0 {
		switch token := e.tokens[0]; {
		case token == ")" || token == "]" || token == "}":
			e.tokens = e.tokens[1:]
			return c
		case token == "," || token == "\n":
			e.tokens = e.tokens[1:]
		case isName(token) && (e.peek(1) == ":" || e.peek(1) == "="):
			e.tokens = e.tokens[2:]
			c.keywords[token] = e.expression(depth + 1)
		default:
			c.positional = append(c.positional, e.expression(depth+1))
		}
	}
	return c
}
