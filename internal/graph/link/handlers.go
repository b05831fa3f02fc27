package link

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/framework/urlpath"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// handling is the code behind a route.
type handling struct {
	handlers, helpers []Symbol
	// class is set if the handler is one.
	class *resolve.Type
	// isUnresolved says that the handler is neither found nor a library's.
	isUnresolved bool
	// isInline says that it is an anonymous function, and isFactory that a function which may return one stands in for it.
	isInline, isFactory bool
}

// maxWrappers bounds the calls around a handler: cached(login_required(view)).
const maxWrappers = 4

func (g *Graph) handlingOf(value resolve.Origin) handling {
	var h handling
	g.findHandlers(&h, value, maxWrappers)
	h.isUnresolved = h.handlers == nil && !h.isInline && !g.isOutside(value.File, value.Expr)
	return h
}

func (g *Graph) findHandlers(h *handling, value resolve.Origin, wrappers int) {
	if value.Expr == 0 || wrappers < 0 {
		return
	}
	// A decorated function stands for itself, and not for the wrapper that its decorator makes.
	for _, target := range g.Bind(value.File, value.Expr).Targets {
		if g.Decl(target.Symbol).Kind.IsFunction() && !target.Weak && !g.File(target.Symbol.File).IsPrelude() {
			h.handlers = resolve.AppendNew(h.handlers, g.File(target.Symbol.File).Visible(target.Symbol.Decl))
			wrappers = -1
		}
	}
	for _, o := range g.itemsOf(value) {
		switch v := g.Eval(o.File, o.Expr); {
		case wrappers < 0:
		case o.Op() == facts.OpFunc:
			h.isInline = true
		case v.Kind == resolve.KindType:
			h.class, h.handlers = v.Type, resolve.AppendNew(h.handlers, v.Type.Symbol)
		case o.Op() == facts.OpCall:
			g.findWrapped(h, o, wrappers-1)
		case v.Kind != resolve.KindInstance || o.File.Family.ServeMember != "":
			h.handlers = append(h.handlers, g.handlers(o.File, o.Expr)...)
		}
	}
}

// findWrapped looks through View.as_view(), handler.bind(this) and login_required(view), and else takes the factory of a handler.
func (g *Graph) findWrapped(h *handling, call resolve.Origin, wrappers int) {
	before := len(h.handlers)
	if receiver, ok := receiverOf(call); ok && g.Results(call) == nil {
		if kind := g.Eval(receiver.File, receiver.Expr).Kind; kind == resolve.KindType || kind == resolve.KindFunction {
			g.findHandlers(h, receiver, wrappers)
		}
	}
	for _, arg := range call.Operands() {
		if len(h.handlers) == before && g.Eval(call.File, arg.Expr).Kind != resolve.KindInstance {
			g.findHandlers(h, resolve.Origin{File: call.File, Expr: arg.Expr}, wrappers)
		}
	}
	mayMakeHandler := g.Eval(call.File, calleeOf(call)).Kind == resolve.KindFunction || call.File.Family.ServeMember != ""
	if len(h.handlers) == before && mayMakeHandler && !h.isInline {
		h.handlers, h.isFactory = append(h.handlers, g.handlers(call.File, call.Expr)...), true
	}
}

// methodsOf lists the public methods that a class has or inherits from our code.
func (g *Graph) methodsOf(class *resolve.Type) (methods []Symbol) {
	seen := map[string]bool{}
	for _, t := range g.Ancestry(class) {
		for _, member := range g.Members(t.Symbol) {
			d, name := g.Decl(member), g.Name(member)
			if d.Kind.IsFunction() && !d.Flags.Has(facts.Private|facts.Abstract) && !strings.HasPrefix(name, "_") && !seen[name] {
				seen[name], methods = true, append(methods, member)
			}
		}
	}
	return methods
}

func (g *Graph) hasOutsideBase(class *resolve.Type, isWanted func(name string) bool) bool {
	return slices.ContainsFunc(g.OutsideBases(class), func(base *resolve.Value) bool {
		return base.Name != nil && isWanted(base.Name.Text)
	})
}

// byVerb gives a class a route for each method that is named after a verb, and one for whatever else a library's base may answer.
func (r *routing) byVerb(reg registration, allowed []string) (found []registration) {
	var verbs []Symbol
	for _, member := range r.methodsOf(reg.class) {
		if framework.Verb(r.Name(member)) != "" {
			verbs = append(verbs, member)
		} else {
			reg.helpers = append(reg.helpers, member)
		}
	}
	for _, member := range verbs {
		if own, verb := reg, framework.Verb(r.Name(member)); slices.Contains(allowed, "") || slices.Contains(allowed, verb) {
			own.methods, own.handlers = []string{verb}, []Symbol{member}
			found = append(found, own)
		}
	}
	if found == nil || r.hasOutsideBase(reg.class, func(name string) bool { return !reg.framework.PlainViews.Has(name) }) {
		reg.methods = allowed
		found = append(found, reg)
	}
	return found
}

func (r *routing) readResource(fw *framework.Framework, row *framework.Resource, c tableCall) (found []registration) {
	value, ok := r.argument(c, row.Class)
	if !ok {
		return nil
	}
	class, paths := r.handlingOf(value).class, r.texts(c, row.Path)
	if class == nil || paths == nil || paths[0] == resolve.Hole {
		r.addUnseenName(fw, resolve.Hole)
		return nil
	}
	if parents, ok := r.parentsOf(fw, row.Call, c); !ok || !isMade(parents) && !r.importsFramework(c.File.Index, fw) {
		return nil
	}
	r.addResourceNames(fw, row, c)
	name := r.textOr(c, row.Name, "")
	if name == "" && row.DefaultName != nil {
		name = row.DefaultName(r.Name(class.Symbol))
	}
	if row.Expand != nil {
		paths[0], name = row.Expand(paths[0])
	}
	helpers := r.methodsOf(class)
	add := func(handler Symbol, methods []string, path, suffix string) {
		reg := registration{tableCall: c, framework: fw, row: row.Call, methods: methods, name: name + suffix}
		reg.paths, reg.handlers, reg.class = []string{urlpath.Join(urlpath.FromRegex(paths[0]), path)}, []Symbol{handler}, class
		found = append(found, reg)
	}
	for _, action := range row.Actions {
		if !r.applies(c, row.Only, row.Except, action.Member) {
			continue
		}
		r.noteAction(fw, Action{
			At: c.owner, Line: c.line, Class: class.Name, Name: action.Member, Classes: []*resolve.Type{class}, IsImplied: true,
		})
		if at := slices.IndexFunc(helpers, func(member Symbol) bool { return r.Name(member) == action.Member }); at >= 0 {
			add(helpers[at], []string{action.Method}, action.Path, action.Name)
		} else if r.hasOutsideBase(class, action.SuppliedBy.Has) {
			add(class.Symbol, []string{action.Method}, action.Path, action.Name)
		} else if fw.Dispatch != nil {
			add(class.Symbol, nil, action.Path, action.Name) // It has its name, and answers nothing.
		}
	}
	for _, member := range helpers {
		for _, mark := range marksOn(r.File(member.File), member.Decl) {
			if extra := &row.Extra; extra.Names.Has(calledName(mark.Origin)) {
				suffix := "-" + r.textOr(mark, extra.Name, strings.ReplaceAll(r.Name(member), "_", "-"))
				path := "/" + urlpath.FromRegex(r.textOr(mark, extra.Path, r.Name(member))) + "/"
				add(member, r.httpMethods(mark, extra.Methods, "GET", nil), r.itemPath(mark, extra)+path, suffix)
			}
		}
	}
	helpers = slices.DeleteFunc(helpers, func(member Symbol) bool {
		return slices.ContainsFunc(found, func(reg registration) bool { return reg.handlers[0] == member })
	})
	for i := range found {
		found[i].helpers = helpers
	}
	return found
}

// itemPath returns what stands between a resource's path and that of an extra action.
func (r *routing) itemPath(mark tableCall, extra *framework.Extra) string {
	switch strings.ToLower(r.textOr(mark, extra.OnItem, "")) {
	case "true":
		return extra.ItemPath
	case "false":
		return ""
	}
	return strings.TrimSuffix(extra.ItemPath, "}") + "?}"
}

// applies reports whether a call's lists of actions leave one in. A list that is not known leaves all in.
func (g *Graph) applies(c tableCall, only, except framework.Arg, action string) bool {
	listed := func(arg framework.Arg) []string {
		// ->only('index', 'show') spreads the list over its arguments.
		names := g.texts(c, arg)
		// :only => [:index] is a table of one entry.
		for _, operand := range c.Operands() {
			table := resolve.Origin{File: c.File, Expr: c.File.Exprs[operand.Expr].Given}
			if value, ok := operandOf(table, 0, arg.Keys); ok && names == nil {
				names = slices.Clone(g.Texts(value.File, value.Expr))
			}
		}
		for arg.At++; arg.Of != "" && g.texts(c, arg) != nil; arg.At++ {
			names = append(names, g.texts(c, arg)...)
		}
		return names
	}
	kept := listed(only)
	return (kept == nil || slices.Contains(kept, action) || !isKnown(kept[0])) && !slices.Contains(listed(except), action)
}
