package link

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// maxChain bounds how far a chain of calls, of mounts or of wrappers is followed.
const maxChain = 200

// argument finds what a row's Arg means in a call. Its Expr is 0 if it is given but not known.
func (g *Graph) argument(c tableCall, arg framework.Arg) (resolve.Origin, bool) {
	call := c.Origin
	if arg.Of != "" {
		if call = relatedCall(c, arg.Of); call.File == nil {
			return call, false
		}
	}
	if call.Op() != facts.OpCall {
		return resolve.Origin{}, false
	}
	found, ok := operandOf(call, arg.At, arg.Keys)
	if ok && arg.Inside != "" {
		if inner, isCall := g.callInside(found, arg.Inside); isCall {
			return operandOf(inner, 1, "")
		}
		return resolve.Origin{}, false
	}
	if !ok || arg.Field == "" {
		return found, ok
	}
	for _, literal := range g.Origins(found.File, found.Expr) {
		if literal.Op() == facts.OpItems && slices.ContainsFunc(literal.Operands(), hasKeyword) {
			return operandOf(literal, 0, arg.Field)
		}
	}
	return found, true
}

// callInside finds a call of one of some names in the chain that a value is: GET("/pots") in GET("/pots").and(accept(JSON)).
func (g *Graph) callInside(value resolve.Origin, names framework.Names) (resolve.Origin, bool) {
	for _, o := range g.Origins(value.File, value.Expr) {
		for _, call := range append([]resolve.Origin{o}, chainOf(o)...) {
			if call.Op() == facts.OpCall && names.Has(calledName(call)) {
				return call, true
			}
		}
	}
	return resolve.Origin{}, false
}

func hasKeyword(operand facts.Operand) bool { return operand.Name != 0 }

func operandOf(o resolve.Origin, at int, keys framework.Names) (resolve.Origin, bool) {
	var positional []facts.ExprID
	for _, operand := range o.Operands() {
		if hasKeyword(operand) && keys.Has(o.File.Name(operand.Name)) {
			return resolve.Origin{File: o.File, Expr: operand.Expr}, true
		} else if !hasKeyword(operand) && !operand.Flags.Has(facts.KeywordSpread) {
			positional = append(positional, operand.Expr)
		}
	}
	if at == framework.Last {
		at = len(positional)
	}
	if at < 1 || at > len(positional) {
		return resolve.Origin{}, false
	}
	return resolve.Origin{File: o.File, Expr: positional[at-1]}, true
}

// relatedCall finds another mark on the same declaration, or a call before or after this one in its chain.
func relatedCall(c tableCall, names framework.Names) resolve.Origin {
	if c.isMark {
		for _, mark := range marksOn(c.File, c.owner.Decl) {
			if names.Has(calledName(mark.Origin)) {
				return mark.Origin
			}
		}
		return resolve.Origin{}
	}
	for _, earlier := range chainOf(c.Origin) {
		if names.Has(calledName(earlier)) {
			return earlier
		}
	}
	for name := range names.All() {
		for _, later := range callsNamed(c.File, c.File.Family.Intern(name)) {
			if later.line >= c.line && slices.Contains(chainOf(later.Origin), c.Origin) {
				return later.Origin
			}
		}
	}
	return resolve.Origin{}
}

// chainOf lists the calls before the last of a().b().c(), nearest first.
func chainOf(call resolve.Origin) (chain []resolve.Origin) {
	for range maxChain {
		receiver, ok := receiverOf(call)
		if !ok || receiver.Op() != facts.OpCall {
			break
		}
		chain, call = append(chain, receiver), receiver
	}
	return chain
}

// texts returns the strings that an argument may be, or nil if it is not given.
// What is known whole comes before what is not: a prefix that is empty unless a setting says otherwise counts as empty.
func (g *Graph) texts(c tableCall, arg framework.Arg) []string {
	found, ok := g.argument(c, arg)
	if !ok {
		return nil
	}
	return preferring(slices.Clone(g.Texts(found.File, found.Expr)), isKnown)
}

func isKnown(text string) bool { return !strings.Contains(text, resolve.Hole) }

// textOr returns the first of an argument's texts, if it is known.
func (g *Graph) textOr(c tableCall, arg framework.Arg, fallback string) string {
	if texts := g.texts(c, arg); texts != nil && isKnown(texts[0]) {
		return texts[0]
	}
	return fallback
}

// httpMethods reads "GET", ["get", "post"] and constants such as http.MethodGet. An empty one is any.
func (g *Graph) httpMethods(c tableCall, arg framework.Arg, fallback string, frame *resolve.Frame) (methods []string) {
	if outer, given := g.argument(c, framework.Arg{At: arg.At}); given && arg.Inside != "" {
		if inner, isCall := g.callInside(outer, arg.Inside); isCall {
			return []string{framework.Verb(calledName(inner))}
		}
	}
	found, ok := g.argument(c, arg)
	if !ok && c.method == "" && arg.Of != "" {
		if methods = relatedMethods(c, arg.Of); methods != nil {
			return methods
		}
	}
	if !ok && c.method != "" {
		return []string{c.method}
	} else if !ok {
		return []string{fallback}
	}
	var words []string
	for ok {
		words = append(words, g.methodWords(found, frame)...)
		arg.At++
		found, ok = g.argument(c, arg)
		ok = ok && arg.Repeats
	}
	for _, word := range words {
		methods = resolve.AppendNew(methods, framework.Verb(word))
	}
	if methods == nil || slices.Contains(methods, "") {
		return []string{""}
	}
	return methods
}

func (g *Graph) methodWords(value resolve.Origin, frame *resolve.Frame) (words []string) {
	if texts := g.TextsIn(value.File, value.Expr, frame); slices.ContainsFunc(texts, isKnown) {
		return texts
	}
	for _, item := range g.itemsOf(value) {
		if function, position, ok := item.Parameter(); ok && frame != nil && frame.Callee == function {
			if arg, passed := g.Argument(frame.Call, function, position); passed {
				words = append(words, g.methodWords(resolve.Origin{File: frame.Call.File, Expr: arg}, frame.Outer)...)
				continue
			}
		}
		words = append(words, strings.TrimPrefix(item.File.Name(item.File.Exprs[item.Expr].Name), "Method"))
	}
	return words
}

// relatedMethods returns the HTTP methods that the names of related calls give.
func relatedMethods(c tableCall, names framework.Names) (methods []string) {
	for name, method := range names.All() {
		if method != "" && relatedCall(c, framework.Names(name)).File != nil {
			methods = append(methods, method)
		}
	}
	return methods
}

// itemsOf lists the origins of a value, with a literal list replaced by those of its items.
func (g *Graph) itemsOf(value resolve.Origin) (items []resolve.Origin) {
	for _, o := range g.Origins(value.File, value.Expr) {
		if !isList(o) {
			items = append(items, o)
			continue
		}
		for _, item := range o.Operands() {
			items = append(items, g.Origins(o.File, item.Expr)...)
		}
	}
	return items
}

func isList(o resolve.Origin) bool { return o.Op() == facts.OpItems || o.Op() == facts.OpTuple }

// callersOf lists the calls that are bound to a function.
func (g *Graph) callersOf(function Symbol) (calls []tableCall) {
	for _, group := range g.IncomingOf(function).Bound {
		for _, m := range group.List {
			f := g.File(m.From.File)
			if _, call := f.Mentioned(m.Site); call != nil {
				calls = append(calls, tableCall{Origin: resolve.Origin{File: f, Expr: m.Site.Expr}, owner: m.From, line: m.Line()})
			}
		}
	}
	return calls
}
