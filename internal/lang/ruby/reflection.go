package ruby

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// reflection reads the calls that find code by name. It reports whether it has read the whole call.
func (w *walker) reflection(m *message, receiver facts.ExprID) (facts.ExprID, bool) {
	first := m.argument(0)
	name, isLiteral := literalName(first)
	switch m.name {
	case "send", "public_send", "__send__", "try", "try!":
		if !isLiteral {
			w.computedMethod(m, receiver)
			break
		}
		if name == "include" || name == "extend" || name == "prepend" {
			w.mixedIntoOther(m)
		}
		// A class may have a send of its own.
		w.UseAs(m.name, w.callee(m, receiver, m.name), m.line, facts.UseText)
		w.DismissWord(m.name, m.line)
		w.arguments(m, 1, 0)
		w.yieldTo(m, 0)
		return w.callNamed(name, w.callee(m, receiver, name), receiver, first.Line()), true
	case "method", "public_method", "singleton_method", "instance_method", "public_instance_method":
		if isLiteral {
			w.methodObject(m, receiver, name)
		} else {
			w.computedMethod(m, receiver)
		}
	case "enum_for", "to_enum":
		w.callValue(m.line)
	case "def_delegator", "def_delegators", "delegate":
		// The target is code: def_delegator "owner.account", :name.
		for _, target := range [...]syntax.Node{first, m.option("to")} {
			if text, _ := literalName(target); strings.Contains(text, ".") {
				w.embeddedCode(text, target.Line())
			}
		}
	case "call", "yield", "bind_call":
		if m.receiver.Exists() && !isConstant(m.receiver) {
			w.callValue(m.line)
		}
	case "methods", "public_methods", "instance_methods", "public_instance_methods", "singleton_methods":
		w.anyMethodOf(receiver, m)
	case "const_get":
		if !isLiteral {
			w.computedConstant(m, first)
		}
	case "constantize", "safe_constantize":
		if _, isLiteral := literalName(m.receiver); !isLiteral {
			w.computedConstant(m, m.receiver)
		}
	case "descendants", "subclasses":
		if receiver != 0 && (m.isToSelf() && w.frame.onClass || isConstant(m.receiver)) {
			w.Dynamic(m.name, receiver, constructor, "", m.line, 0)
		}
	case "eval", "class_eval", "module_eval", "instance_eval":
		w.runsGivenCode(m)
		w.evaluated(m, receiver)
	case "class_exec", "module_exec", "instance_exec":
		w.runsGivenCode(m)
	case "include", "extend", "prepend", "helper", "helpers", "use":
		w.mixedIntoOther(m)
	default:
		if strings.HasPrefix(m.name, "register") && m.receiver.Exists() {
			w.mixedIntoOther(m)
		}
	}
	return 0, false
}

// callNamed records the call of a method that a symbol names.
func (w *walker) callNamed(name string, method, receiver facts.ExprID, line int) facts.ExprID {
	result := w.callAs(name, method, line, anyArguments)
	if name == instantiation {
		return w.Union(result, w.callClass(receiver, line, anyArguments))
	}
	return result
}

// methodObject reads method(:name), which is a call of that method if `.call` follows.
func (w *walker) methodObject(m *message, receiver facts.ExprID, name string) {
	line, method := m.argument(0).Line(), w.callee(m, receiver, name)
	if isRequire(name) {
		w.Import("", line, facts.Computed)
	}
	outer := m.node.Parent()
	if then := outer.Field("method"); outer.Kind() == "call" && (!then.Exists() || then.Text() == "call") {
		w.callNamed(name, method, receiver, line)
		return
	}
	w.UseAs(name, method, line, facts.UseValue)
	w.callValue(line)
}

// rebindsSelf reports whether a method runs its block with its own receiver as self.
func rebindsSelf(method string) bool {
	owner, verb, _ := strings.Cut(method, "_")
	return (owner == "instance" || owner == "class" || owner == "module") && (verb == "eval" || verb == "exec")
}

// runsGivenCode notes an eval of code that is written elsewhere.
func (w *walker) runsGivenCode(m *message) {
	if m.block.Exists() || !m.arguments.Exists() {
		return
	}
	w.callValue(m.line)
	w.evaluates = true
	if strings.HasPrefix(m.name, "instance_") && m.isToSelf() && w.frame.holder != 0 {
		w.Decl(w.frame.holder).Flags |= facts.HostsBlocks
	}
}

// computedMethod records a lookup by name. On a receiver of unknown type it counts only if the name is
// built: any other has to come from a symbol or a string somewhere, and those are mentions.
func (w *walker) computedMethod(m *message, receiver facts.ExprID) {
	name := m.argument(0)
	if !name.Exists() {
		return
	}
	if built, found := w.builtNames[builtLocal{w.Current(), name.Text()}]; found {
		name = built
	}
	if prefix, suffix := nameEnds(name); prefix+suffix != "" || isBuilt(name) {
		w.Dynamic(m.name, receiver, prefix, suffix, m.line, 0)
		if m.isToSelf() && !strings.HasPrefix(m.name, "public_") {
			w.Dynamic(m.name, w.Space(""), prefix, suffix, m.line, facts.FindsFunctions) // Those of the top level are every object's.
		}
	} else {
		w.anyMethodOf(receiver, m)
	}
}

// isBuilt reports whether a name is made from other text, so that no literal spells it.
func isBuilt(name syntax.Node) bool {
	switch name.Kind() {
	case "string", "delimited_symbol":
		return name.NamedCount() > 1
	case "binary":
		return name.Field("operator").Kind() == "+" || name.Field("operator").Kind() == "%"
	case "parenthesized_statements":
		return isBuilt(name.NamedChild(0))
	case "call":
		method := name.Field("method").Text()
		return textBuilders()[method] || (method == "to_sym" || method == "to_s" || method == "intern") && isBuilt(name.Field("receiver"))
	case "element_reference":
		return name.FirstChild().Text() == "params" || name.FirstChild().Text() == "ARGV"
	}
	return false
}

func (w *walker) computedConstant(m *message, name syntax.Node) {
	prefix, suffix := nameEnds(name)
	prefix, suffix = prefix[strings.LastIndexByte(prefix, ':')+1:], suffix[strings.LastIndexByte(suffix, ':')+1:]
	w.Dynamic(m.name, w.Space(""), prefix, suffix, m.line, facts.SkipsFunctions)
}

// anyMethodOf notes that a call may run any method of a receiver, if the receiver's type is known.
func (w *walker) anyMethodOf(receiver facts.ExprID, m *message) {
	w.Dynamic(m.name, receiver, "", "", m.line, facts.IfTyped)
}

// evaluated reads code that is given as a string or a heredoc.
func (w *walker) evaluated(m *message, receiver facts.ExprID) {
	code := m.argument(0)
	if code.Kind() == "heredoc_beginning" {
		for code = m.node; code.Exists() && code.Next().Kind() != "heredoc_body" && code.EndLine() == m.node.EndLine(); {
			code = code.Parent()
		}
		code = code.Next()
	}
	if kind := code.Kind(); kind != "string" && kind != "heredoc_body" {
		if code.Exists() && kind != "block_argument" {
			w.anyMethodOf(receiver, m) // The code comes from elsewhere, as a configuration file's does.
		}
		return
	}
	w.embeddedCode(code.Text(), code.Line())
	if w.frame.holder != 0 {
		w.makesAnyMethod(m)
	}
}
