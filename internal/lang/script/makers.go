package script

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/script/markup"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// maker observes code that gives an object members under a computed key, or under any if there is none.
// Most such objects are plain data, so it records only those that may be a module, a class or the global one.
func (r *reader) maker(what string, object syntax.Node, value facts.ExprID, key syntax.Node) {
	flags := facts.DefinesMember
	switch {
	case isGlobalObject(object):
		flags = facts.DefinesGlobal
	case !r.hasKnownMembers(object) && lastName(bare(object)) != "prototype":
		return
	}
	if key.Kind() == "identifier" {
		if value := r.paths.ValueOf(key); value.Parent().Parent().Has("const") {
			key = value // const SLOT = "cache"; globalThis[SLOT] = ...
		}
	}
	prefix, suffix := literalEnds(key)
	if text, isWhole := literalText(key); isWhole {
		prefix, suffix = text, text
	} else if flags == facts.DefinesGlobal && isSlot(key) {
		return
	}
	r.b.Dynamic(what, value, prefix, suffix, object.Line(), flags)
}

// makingCall observes a built-in function that adds members to its first argument, or answers for them.
func (r *reader) makingCall(c *callSite, object facts.ExprID) {
	r.registration(c)
	switch callee := c.callee.Text(); callee {
	case "Object.assign", "Object.defineProperties", "Proxy":
		if isGlobalObject(c.args[0]) && len(c.args) == 2 && r.makesGlobalsOf(callee, c.args[1]) {
			return
		}
		r.maker(callee, c.args[0], object, syntax.Node{})
	case "Object.defineProperty", "Reflect.defineProperty", "Reflect.set":
		if len(c.args) > 1 {
			r.maker(callee, c.args[0], object, c.args[1])
		}
	}
}

// isGlobalObject recognises what every script, or every template of a Vue application, takes bare names from.
func isGlobalObject(n syntax.Node) bool {
	switch n = bare(n); n.Text() {
	case "globalThis", "window", "global", "self", "Vue.prototype":
		return true
	}
	return lastName(n) == "globalProperties"
}

func (r *reader) isUnshadowedGlobalObject(n syntax.Node) bool {
	return isGlobalObject(n) && !r.b.IsLocal(n.Text())
}

// isOwnGlobal recognises what a program keeps on the global object, which may be any value of its own: window.$events.
func (r *reader) isOwnGlobal(object syntax.Node, name string) bool {
	return r.isUnshadowedGlobalObject(object) && !globals()[name] && !isPlatformName(name)
}

// ownGlobal is the value of such a property. TypeScript may declare its type: interface Window { $events: Bus }
func (r *reader) ownGlobal(name string) facts.ExprID {
	if !r.typed {
		return 0
	}
	return r.b.Union(r.b.Member(r.b.Of(facts.OpInstance, r.b.Global("Window", facts.WantType)), name), 0)
}

// passesOnGlobals recognises the global object where it gets another name, under which its own properties cannot be told.
func (r *reader) passesOnGlobals(name syntax.Node) bool {
	return r.isUnshadowedGlobalObject(name) && name.Parent().Field("name").Kind() != "object_pattern"
}

// isSlot recognises a key under which a program keeps one value of its own, and reads it back the same way: globalThis[CLIENT].
func isSlot(key syntax.Node) bool {
	text := key.Text()
	return strings.HasPrefix(text, "Symbol") || key.Kind() == "identifier" && len(text) > 1 && text == strings.ToUpper(text)
}

func (r *reader) makesGlobal(what, name string, at syntax.Node) {
	r.b.Dynamic(what, 0, name, name, at.Line(), facts.DefinesGlobal)
}

// makesGlobalsOf records the keys of a literal as globals, and reports whether it spells them all.
func (r *reader) makesGlobalsOf(what string, literal syntax.Node) bool {
	for entry := range literal.Named() {
		key := entry
		if entry.Kind() == "pair" {
			key = entry.Field("key")
		}
		name, _ := keyName(key)
		if literal.Kind() != "object" || !isName(name) {
			return false
		}
		r.makesGlobal(what, name, key)
	}
	return literal.Kind() == "object"
}

// registration observes app.component("user-card", Card) and vi.stubGlobal("track", fake).
func (r *reader) registration(c *callSite) {
	if len(c.args) != 2 || c.name != "component" && c.name != "stubGlobal" {
		return
	}
	name, _ := literalText(c.args[0])
	r.makesGlobal(c.name, markup.Camel(name, c.name == "component"), c.node)
}
