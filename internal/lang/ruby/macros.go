package ruby

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// declaration reads the calls in a class's body that define or arrange its methods.
// It reports whether it has read the whole call.
func (w *walker) declaration(m *message) bool {
	f := w.frame
	if m.receiver.Exists() || f.isMethod || f.rebound != nil {
		return false
	}
	switch m.name {
	case "include", "extend", "prepend":
		return w.mixin(m)
	case "private", "protected", "public", "module_function", "private_class_method", "public_class_method", "private_constant":
		w.visibility(m)
		return true
	case "alias_method":
		w.alias(m.argument(0), m.argument(1))
		return true
	}
	if f.holder == 0 {
		return false
	}
	switch m.name {
	case "attr_reader", "attr_writer", "attr_accessor", "attr":
		w.accessors(m)
		return true
	case "define_method", "define_singleton_method":
		return w.blockMethod(m, m.block, m.block.Field("body"), m.name != "define_method" || f.isSingleton)
	case "scope":
		lambda := m.argument(1)
		if block := lambda.Field("block"); block.Exists() && lambda.Field("method").Text() == "lambda" {
			w.Dismiss(build.At(lambda.Field("method")))
			return w.blockMethod(m, block, block.Field("body"), true)
		}
		return lambda.Kind() == "lambda" && w.blockMethod(m, lambda, lambda.Field("body").Field("body"), true)
	case "included", "prepended", "class_methods":
		if m.block.Exists() {
			body := *f
			body.isSingleton = m.name == "class_methods"
			w.within(&body, func() { w.block(m.block, 0) })
		}
		return m.block.Exists()
	case "delegate", "def_delegators", "def_delegator", "delegate_missing_to":
		w.Decl(f.holder).Flags |= facts.OpenEnded
	default:
		if takesCallbacks(m.name) {
			w.callbacks(m)
		}
	}
	return false
}

func (w *walker) mixin(m *message) bool {
	f := w.frame
	if f.holder == 0 && f.blocks == 0 && m.name == "include" && isConstant(m.argument(0)) {
		// At the top level it mixes the module into every object.
		for arg := range m.arguments.Named() {
			w.Open(w.mention(arg, facts.UseValue), facts.Visible|facts.Everywhere)
		}
		return true
	}
	if f.bases == nil || f.blocks > 0 {
		return false
	}
	for arg := range m.arguments.Named() {
		if arg.Kind() == "self" {
			continue
		}
		w.mixedIn(arg)
		if m.name == "prepend" && isConstant(arg) {
			// Its methods run in place of the class's own, which a base's never do.
			w.anyMethodOf(w.constantPath(arg.Text()), m)
		}
	}
	return true
}

func (w *walker) visibility(m *message) {
	f, hides := w.frame, strings.HasPrefix(m.name, "private") || m.name == "protected"
	if !m.arguments.Exists() {
		f.isHidden = hides
		return
	}
	was := f.isHidden
	f.isHidden = hides
	for arg := range m.arguments.Named() {
		if _, isName := literalName(arg); !isName {
			w.expr(arg)
		}
	}
	f.isHidden = was
}

func (w *walker) accessors(m *message) {
	f := w.frame
	for arg := range m.arguments.Named() {
		name, ok := literalName(arg)
		if !ok {
			w.expr(arg)
			w.makesAnyMethod(m)
			continue
		}
		d := build.Decl{Name: name, Kind: facts.KindField, Flags: facts.Inferred, Whole: build.At(arg), NameAt: build.At(arg)}
		if !f.isHidden {
			d.Flags |= facts.Exported
		}
		if f.isSingleton {
			d.Flags |= facts.Static
		}
		if m.name != "attr_writer" {
			w.Decl(w.DeclareIn(f.holder, d)).Value = w.Func(w.Member(w.self(), "@"+name))
		}
		if m.name == "attr_writer" || m.name == "attr_accessor" {
			d.Name += "="
			w.DeclareIn(f.holder, d)
			w.hiddenField(f.holder, "@"+name, 0, arg)
		}
	}
}

// blockMethod reads a method whose name is the first argument and whose body is a block or a lambda.
func (w *walker) blockMethod(m *message, closure, body syntax.Node, static bool) bool {
	name, ok := literalName(m.argument(0))
	if !ok || !closure.Exists() {
		w.Decl(w.frame.holder).Flags |= facts.OpenEnded
		return false
	}
	params := closure.Field("parameters")
	id := w.declareMethod(w.frame.holder, name, static, build.Decl{
		Whole: build.At(m.node), NameAt: build.At(m.argument(0)), Doc: docOf(m.node),
		Signature: build.Range{Start: m.node.Start(), End: max(m.argument(0).End(), params.End())},
	})
	if m.name == "scope" {
		w.Decl(id).Marks = w.List(facts.Operand{Name: w.Intern(m.name)})
	}
	w.methodBody(id, w.frame.locals, params, body)
	return true
}

func takesCallbacks(macro string) bool {
	return strings.HasPrefix(macro, "before_") || strings.HasPrefix(macro, "after_") || strings.HasPrefix(macro, "around_") ||
		strings.HasSuffix(macro, "_action") && !strings.HasPrefix(macro, "skip_") ||
		macro == "validate" || macro == "validates" || macro == "rescue_from" || macro == "helper_method"
}

// callbacks records the methods that a macro will call on each instance.
func (w *walker) callbacks(m *message) {
	names := []syntax.Node{m.option("if"), m.option("unless"), m.option("with")}
	if m.name != "validates" {
		for arg := range m.arguments.Named() {
			names = append(names, arg)
		}
	}
	for _, n := range names {
		if n.Kind() == "simple_symbol" {
			w.Use(w.Member(w.Of(facts.OpSelf, w.Ref(w.frame.holder)), n.Text()[1:]), n.Line(), facts.UseValue)
		}
	}
}
