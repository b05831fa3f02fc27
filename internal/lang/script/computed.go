package script

import (
	"slices"
	"strconv"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/words"
)

// computed reads `object[key]` for a key that is no string literal.
func (r *reader) computed(n syntax.Node, use facts.Use) (x facts.ExprID, line int) {
	object, key := r.mention(n.Field("object"), facts.UseQualifier), n.Field("index")
	r.value(key)
	if isSymbolKey(key) {
		return r.b.Member(object, "["+key.Text()+"]"), key.Line()
	}
	if position, err := strconv.ParseUint(key.Text(), 10, 16); err == nil {
		return r.b.Nth(facts.OpPart, object, int(position)), 0
	}
	prefix, suffix := literalEnds(key)
	switch called := use == facts.UseCall || isCalledLater(n); {
	case use == facts.UseWrite:
		if !isPosition(key) {
			r.maker("a computed key", n.Field("object"), object, key)
		}
	case called && (prefix+suffix != "" || !isPosition(key)):
		r.b.Dynamic("a computed key", object, prefix, suffix, key.Line(), 0)
	case called || !isPosition(key):
		r.searched("a computed key", object, prefix, suffix, key.Line())
	}
	return r.b.Of(facts.OpIndex, object), 0
}

// searched records a lookup that counts only if the object turns out to be one of ours.
func (r *reader) searched(what string, object facts.ExprID, prefix, suffix string, line int) {
	if object != 0 {
		r.b.Dynamic(what, object, prefix, suffix, line, facts.IfTyped)
	}
}

// lookAhead is how many statements after a variable's are searched for a call of it.
const lookAhead = 4

// isCalledLater reports whether a value is bound, or put in a variable that the next statements call.
func isCalledLater(n syntax.Node) bool {
	place := placeOf(n)
	if place.Kind() == "binary_expression" || place.Kind() == "ternary_expression" {
		place = placeOf(place)
	}
	if place.Kind() != "variable_declarator" {
		return lastName(place) == "bind"
	}
	name, statement := place.Field("name").Text(), place.Parent()
	if name == "" {
		return false
	}
	for range lookAhead {
		statement = statement.Next()
		text := statement.Text()
		before, after, found := strings.Cut(text[:min(len(text), 1000)], name)
		for ; found; before, after, found = strings.Cut(after, name) {
			whole := before == "" || !isNameByte(before[len(before)-1]) && before[len(before)-1] != '.'
			if whole && slices.ContainsFunc([]string{"(", "?.(", ".call(", ".apply(", ".bind("}, func(call string) bool { return strings.HasPrefix(after, call) }) {
				return true
			}
		}
	}
	return false
}

// hasKnownMembers reports whether n is a module, class or object of ours, as far as this file shows.
func (r *reader) hasKnownMembers(n syntax.Node) bool {
	if n = bare(n); n.Kind() == "this" {
		return r.this.self != 0
	}
	if r.isExportsObject(n) {
		return true
	}
	if n.Kind() != "identifier" {
		return false
	}
	_, holds := r.holders[n.Text()]
	return holds || r.namespaces[n.Text()]
}

// isSymbolKey recognises keys that are symbols by their usual spellings: Symbol.iterator, kState.
func isSymbolKey(key syntax.Node) bool {
	text := key.Text()
	if key.Kind() == "member_expression" {
		return key.Field("object").Text() == "Symbol"
	}
	return key.Kind() == "identifier" && (text[0] == 'k' && words.IsCapitalised(text[1:]) || strings.HasSuffix(text, "Symbol"))
}

// isPosition recognises keys that are numbers.
func isPosition(key syntax.Node) bool {
	switch key.Kind() {
	case "number", "update_expression":
		return true
	case "binary_expression":
		operator := key.Field("operator").Kind()
		return operator == "-" || operator == "%" || operator == "*" || operator == "+" && key.Field("right").Kind() == "number"
	}
	name := lastName(key)
	return name == "i" || name == "j" || name == "idx" || name == "index" || name == "length" || strings.HasSuffix(name, "Index")
}
