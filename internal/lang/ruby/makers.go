package ruby

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// makingCall observes a call that may define a method or a constant which no statement declares.
func (w *walker) makingCall(m *message, receiver facts.ExprID) {
	called, name := m.name, m.argument(0)
	if sent, isLiteral := literalName(name); isLiteral && (called == "send" || called == "__send__" || called == "public_send") {
		called, name = sent, m.argument(1)
	}
	if called != "define_method" && called != "define_singleton_method" && called != "alias_method" && called != "const_set" {
		w.namingCall(m)
		return
	}
	prefix, suffix := nameEnds(name)
	if text, isLiteral := literalName(name); isLiteral {
		prefix, suffix = text, text
	}
	w.Dynamic(called, receiver, prefix, suffix, m.line, facts.DefinesMember)
	if m.isToSelf() && w.frame.isMethod {
		w.Dynamic(called, 0, prefix, suffix, m.line, facts.DefinesMember) // A macro works on the class that calls it.
	}
}

// plainMacros are given names, and define no method for them.
var plainMacros = lang.WordSet(`
attr attr_accessor attr_reader attr_writer autoload extend include layout module_function prepend private private_class_method
private_constant protected public public_class_method require require_relative scope undef_method remove_method`)

// namingCall observes a call that may define methods after the names which it is given: a macro in a class's body, or a column.
func (w *walker) namingCall(m *message) {
	f := w.frame
	isInTable := m.receiver.Text() == "t" && f.blocks > 0 // create_table "orders" do |t|
	switch {
	case isInTable || m.name == "add_column" || m.name == "rename_column" || m.name == "add_reference":
		w.namesIn(m.arguments, 0, m)
	case !m.isToSelf() || f.holder == 0 || f.inGroup || f.isMethod && !f.onClass || f.blocks > 1 || plainMacros()[m.name]:
	case takesCallbacks(m.name) || strings.HasPrefix(m.name, "validates_") || strings.HasPrefix(m.name, "skip_") || m.name == "test":
	default:
		w.namesIn(m.arguments, w.Ref(f.holder), m)
		isComputed := m.option("prefix").Exists() || m.arguments.Has("splat_argument") || f.blocks > 0
		if m.name == "delegate_missing_to" {
			w.hiddenField(f.holder, "method_missing", 0, m.node)
		} else if isDelegation(m.name) && isComputed {
			w.makesAnyMethod(m)
		}
	}
}

func isDelegation(macro string) bool {
	return macro == "delegate" || strings.Contains(macro, "_delegator")
}

func (w *walker) namesIn(list syntax.Node, receiver facts.ExprID, m *message) {
	for n := range list.Named() {
		switch name, isLiteral := literalName(n); {
		case isLiteral && isMethodName(name):
			w.Dynamic(m.name, receiver, name, name, m.line, facts.DefinesMember)
		case n.Kind() == "pair" || n.Kind() == "hash" || strings.HasSuffix(n.Kind(), "array"):
			w.namesIn(n, receiver, m)
		}
	}
}

// makesAnyMethod notes a call that gives the current class methods whose names are not written out.
func (w *walker) makesAnyMethod(m *message) {
	w.Decl(w.frame.holder).Flags |= facts.OpenEnded
	w.Dynamic(m.name, w.Ref(w.frame.holder), "", "", m.line, facts.DefinesMember)
}
