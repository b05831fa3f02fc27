package script

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

func (r *reader) assignment(n syntax.Node) facts.ExprID {
	left, right := n.Field("left"), n.Field("right")
	if r.isExportsObject(left) {
		return r.assignExports(n, right)
	}
	if object, key, ok := selection(bare(left)); ok {
		r.assertedType(left, 0)
		return r.assignMember(n, object, key, right)
	}
	if left.Kind() == "identifier" {
		var expected facts.ExprID
		if r.typed && takesContext(right) {
			expected = r.b.Name(left.Text())
		}
		value := r.valueAs(right, expected)
		r.bindAssigned(left, value)
		return value
	}
	value := r.value(right)
	r.bindPattern(left, value, r.bindAssigned)
	if key := left.Field("index"); isSymbolKey(key) && left.Field("object").Kind() == "this" && r.takesField(r.this, key, right) {
		s := r.this.member(key, n)
		s.Name, s.Flags = "["+s.Name+"]", s.Flags&^facts.Escapes|facts.Hidden
		r.b.Decl(r.declare(s, facts.KindField)).Value = value
	}
	return value
}

// update reads `x += y`, `x ??= y` and `x++`, which both read and write.
func (r *reader) update(n, target syntax.Node) facts.ExprID {
	switch n.Field("operator").Kind() {
	case "??=", "||=", "&&=":
		// The target is read here and written below; only a chain without calls can be walked twice.
		if isPlainChain(target) {
			before := r.mention(target, facts.UseQualifier)
			return r.b.Union(before, r.assignment(n))
		}
		return r.b.Union(r.mention(target, facts.UseValue), r.value(n.Field("right")))
	}
	if x, line := r.reference(target, facts.UseWrite); line != 0 {
		r.b.Use(r.b.Use(x, line, facts.UseValue), line, facts.UseWrite)
	}
	r.value(n.Field("right"))
	return r.b.Builtin("number")
}

func isPlainChain(n syntax.Node) bool {
	for object, _, ok := selection(bare(n)); ok; object, _, ok = selection(bare(n)) {
		n = object
	}
	return bare(n).Kind() == "identifier" || bare(n).Kind() == "this"
}

func (r *reader) assignMember(n, object, key, value syntax.Node) facts.ExprID {
	if key.Text() == "prototype" {
		return r.assignPrototype(r.prototypeOwner(object), value)
	}
	if name, _ := keyName(key); isGlobalObject(object) {
		r.makesGlobal("an assignment to "+lastName(bare(object)), name, key)
	}
	o := r.ownerOf(object)
	s := o.member(key, wholeStatement(n))
	inner := bare(value)
	if isFunction(inner) || inner.Kind() == "class" || o.isModule() || r.takesField(o, key, inner) {
		if !isFunction(inner) && !o.isModule() {
			r.memberOf(o.self, key, facts.UseWrite)
		}
		var expected facts.ExprID
		if r.typed && !o.isModule() {
			expected = r.expectedOf(inner, o.self, s.Name)
		}
		if s.owner.decl != 0 && r.b.Current() != s.owner.decl {
			// Replacing a member at run time hands the function to whoever uses the object.
			s.Flags |= facts.Escapes
		}
		held, _ := r.setMember(s, value, expected)
		return held
	}
	target := r.memberOf(o.self, key, facts.UseWrite)
	if !takesContext(value) {
		target = 0
	}
	return r.valueAs(value, target)
}

// takesField reports whether an assignment tells what a member holds.
func (r *reader) takesField(o *owner, key, value syntax.Node) bool {
	if o.decl == 0 && (o.receiver == 0 || o.flags.Has(facts.Escapes)) || isPrimitive(value) && !strings.Contains(docAbove(value), "@type") {
		return false
	}
	if callee := value.Field("function"); lastName(callee) == "bind" && lastName(callee.Field("object")) == key.Text() {
		return false
	}
	return !r.typed || o.decl == 0 || o.untypedFields[key.Text()]
}

// ownerOf reads an expression that members are added to.
func (r *reader) ownerOf(n syntax.Node) *owner {
	inner := bare(n)
	if r.isExportsObject(inner) {
		r.assertedType(n, 0)
		r.isCommonJS = true
		return r.moduleOwner()
	}
	if object, key, ok := selection(inner); ok && key.Text() == "prototype" {
		r.assertedType(n, 0)
		return r.prototypeOwner(object)
	}
	if inner.Kind() == "this" && (r.this.decl != 0 || r.this.receiver != 0) {
		r.assertedType(n, 0)
		return r.this
	}
	receiver := r.mention(n, facts.UseQualifier)
	o := &owner{receiver: receiver, self: receiver, qualifier: lastName(inner)}
	switch kind, ours := r.holders[inner.Text()]; {
	case !ours:
		// It may be a library's object, and then the library calls what is put on it.
		o.flags = facts.Escapes
		if receiver == 0 {
			o.receiver = r.b.Member(0, "")
		}
	case kind == facts.KindClass:
		o.flags = facts.Static
	case kind == facts.KindObject:
		o.self = r.b.Of(facts.OpSelf, receiver)
	}
	return o
}

func (r *reader) prototypeOwner(class syntax.Node) *owner {
	receiver := r.mention(class, facts.UseQualifier)
	o := &owner{receiver: receiver, qualifier: lastName(class), self: r.b.Of(facts.OpSelf, receiver)}
	if _, ours := r.holders[class.Text()]; !ours {
		o.flags = facts.Escapes
	}
	if receiver == 0 {
		o.receiver = r.b.Member(0, "")
	}
	return o
}

// assignPrototype reads `X.prototype = {...}` and `X.prototype = Object.create(Base.prototype)`.
func (r *reader) assignPrototype(o *owner, value syntax.Node) facts.ExprID {
	if value.Kind() == "object" {
		spread, _ := r.entries(value, o, 0)
		r.inherit(o, value, spread...)
		return o.self
	}
	arguments := value.Field("arguments")
	if value.Field("function").Text() == "Object.create" && arguments.NamedCount() == 1 {
		r.noteCall(value)
		r.inherit(o, value, r.prototypeBase(arguments.NamedChild(0)))
	} else {
		r.inherit(o, value, r.b.Of(facts.OpTypeOf, r.value(value)))
	}
	return o.self
}

// prototypeBase reads the object that another one inherits from, and returns its type.
func (r *reader) prototypeBase(n syntax.Node) facts.ExprID {
	if class, key, ok := selection(n); ok && key.Text() == "prototype" {
		return r.mention(class, facts.UseInherit)
	}
	return r.b.Of(facts.OpTypeOf, r.value(n))
}

// inherit adds bases to a type that is declared elsewhere.
func (r *reader) inherit(o *owner, at syntax.Node, bases ...facts.ExprID) {
	if len(bases) == 0 || o.receiver == 0 {
		return
	}
	d := r.b.Decl(r.declare(slot{owner: o, Decl: build.Decl{Whole: build.At(at)}}, facts.KindClass))
	d.Bases = r.b.Exprs(bases...)
}
