package kotlin

import (
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/kotlin/parser"
)

func (r *reader) localProperty(n *parser.Property) {
	r.bind(&n.Variable, r.initialValue(n, r.instance(n.Type)))
}

// initialValue reads a property's initializer or delegate.
func (r *reader) initialValue(n *parser.Property, declared facts.ExprID) facts.ExprID {
	if n.Delegate == nil {
		return r.expecting(n.Default, declared)
	}
	delegate := r.value(n.Delegate)
	return r.Result(r.member(delegate, "getValue", facts.WantCallable), facts.Operand{}, facts.Operand{})
}

// property declares a variable, or a getter if reading it runs code. A setter is a symbol of its own.
func (r *reader) property(n *parser.Property) {
	if !r.AtMemberLevel() || n.Parts != nil {
		r.localProperty(n)
		return
	}
	d := r.describe(&n.Header, facts.KindField)
	switch {
	case n.Getter != nil:
		d.Kind, d.Flags = r.callableKind(), d.Flags|facts.Getter
	case n.Is("const"):
		d.Kind = facts.KindConstant
	case r.Current() == 0:
		d.Kind = facts.KindVariable
	}
	if n.Is("abstract") || n.Is("expect") || r.class.isInterface && n.Getter == nil {
		d.Flags, d.Contract = d.Flags|facts.Abstract, r.requirement(&n.Header)
	}
	if n.Getter != nil && r.class.id != 0 && r.class.name == "" {
		d.Flags |= facts.Escapes
	}
	d.Flags |= facts.Typed
	id := r.declareExtensible(d, n.Receiver)
	decl := r.Decl(id)

	m := r.enter(id)
	annotations := r.head(id, &n.Header, n.Receiver)
	decl.Value = r.instance(n.Type)
	initializer := r.initializer(0)
	if value := r.initialValue(n, decl.Value); n.Type == nil {
		decl.Value = value
	} else if value != 0 {
		r.Give(id, value)
	}
	r.leave(initializer)
	if n.Getter != nil {
		r.local("field", decl.Value, false)
		annotations = append(annotations, r.annotations(n.Getter.Annotations)...)
		r.Annotate(annotations, nil)
		if value := r.body(n.Getter); decl.Value == 0 {
			decl.Value = value
		}
	}
	r.leave(m)
	r.jvmName(id, annotations)
	if n.Setter != nil {
		r.setter(n, d, decl.Value)
	}
}

func (r *reader) setter(n *parser.Property, d build.Decl, value facts.ExprID) {
	written := n.Setter
	d.Kind, d.Flags = r.callableKind(), d.Flags&^(facts.Getter|facts.Abstract)|facts.Setter
	d.Whole, d.NameAt, d.Signature = build.Range(written.Span), build.Range(written.Name.Span), build.Range(written.Signature)
	id := r.declareExtensible(d, n.Receiver)
	m := r.enter(id)
	header := n.Header
	header.Annotations = written.Annotations
	annotations := r.head(id, &header, n.Receiver)
	r.Decl(id).Params, r.Decl(id).Overload = r.List(facts.Operand{Expr: value}), r.Overload([]string{"set"})
	r.local("field", value, false)
	for _, p := range written.Parameters {
		r.bind(p, value)
	}
	r.body(written)
	r.leave(m)
	r.jvmName(id, annotations)
}
