package ruby

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// message is a call, with or without a receiver, arguments and parentheses.
type message struct {
	node, receiver, arguments, block syntax.Node
	name                             string
	line                             int
}

func (m *message) argument(i int) syntax.Node { return m.arguments.NamedChild(i) }

// option finds the value of `key: value` or `:key => value`.
func (m *message) option(key string) syntax.Node {
	for arg := range m.arguments.Named() {
		if name, _ := literalName(arg.Field("key")); arg.Kind() == "pair" && name == key {
			return arg.Field("value")
		}
	}
	return syntax.Node{}
}

func (m *message) isToSelf() bool { return !m.receiver.Exists() || m.receiver.Kind() == "self" }

func (w *walker) call(n syntax.Node) facts.ExprID {
	method := n.Field("method")
	m := &message{
		node: n, receiver: n.Field("receiver"), arguments: n.Field("arguments"), block: n.Field("block"),
		name: method.Text(), line: method.Line(),
	}
	switch {
	case !method.Exists():
		m.name, m.line = "call", n.Line()
	case method.Kind() == "super":
		args := []facts.Operand{anyArguments}
		if m.arguments.Exists() {
			args = w.arguments(m, 0, 0)
		}
		w.yieldTo(m, 0)
		return w.super(m.line, args...)
	case makesClass(n):
		return w.anonymousClass(n)
	}
	return w.send(m)
}

func (w *walker) super(line int, args ...facts.Operand) facts.ExprID {
	f := w.frame
	if f.holder == 0 || f.method == "" {
		return 0
	}
	above := w.Of(facts.OpSuper, w.Ref(f.holder))
	if f.onClass {
		above = w.Of(facts.OpTypeOf, above)
	}
	return w.Call(w.Member(above, f.method), line, args...)
}

// callee is a method of a message's receiver.
func (w *walker) callee(m *message, receiver facts.ExprID, name string) facts.ExprID {
	if !m.receiver.Exists() {
		return w.bare(name)
	}
	want := facts.WantAny
	if m.isToSelf() || name != m.name {
		want = facts.WantCallable // Self and reflection reach private methods, as those of the top level are.
	}
	return w.MemberAs(w.knownAs(camelize(wordOf(m.receiver)), receiver), name, want)
}

func (w *walker) send(m *message) facts.ExprID {
	if m.name == instantiation {
		return w.instantiate(m)
	}
	receiver := w.mention(m.receiver, facts.UseQualifier)
	if !m.receiver.Exists() {
		receiver = w.self()
	}
	callee := w.callee(m, receiver, m.name)
	w.makingCall(m, receiver)
	if w.declaration(m) || w.testBlock(m) || w.route(m) {
		// It is still a call, and the method may be the project's own.
		w.callAs(m.name, callee, m.line, anyArguments)
		return 0
	}
	if m.name == "described_class" && w.frame.described != 0 {
		w.callAs(m.name, callee, m.line)
		return w.frame.described
	}
	if m.name == "autoload" && w.autoload(m, receiver) {
		return w.callAs(m.name, callee, m.line, anyArguments)
	}
	if result, ok := w.reflection(m, receiver); ok {
		return result
	}
	w.noteEffects(m)
	w.matcher(m)
	if m.isToSelf() && (w.frame.lent || w.frame.blocks > 0 && isBuiltin(m.name)) {
		w.Use(w.Member(0, m.name), m.line, facts.UseValue) // The block may be run on an object that has its own.
	}
	args := w.arguments(m, 0, receiver)
	endProbe := w.Excuse(w.excuseFor(m))
	result := w.callAs(m.name, callee, m.line, args...)
	endProbe()
	w.yieldTo(m, receiver)
	switch m.name {
	case "class":
		return w.Of(facts.OpTypeOf, receiver)
	case "freeze", "dup", "clone", "tap", "itself":
		return receiver
	case "instance":
		if isConstant(m.receiver) {
			return w.Union(result, w.Of(facts.OpInstance, receiver))
		}
	case "raise", "fail":
		return w.Nothing()
	}
	return result
}

// instantiate reads X.new as a call of the class X.
func (w *walker) instantiate(m *message) facts.ExprID {
	var made facts.ExprID
	switch {
	case isConstant(m.receiver):
		// The call of the class stands for its `new`.
		w.DismissWord(instantiation, m.line)
		made = w.Call(w.constant(m.receiver), m.line, w.arguments(m, 0, 0)...)
	case m.isToSelf() && !w.frame.onClass:
		made = w.callAs(instantiation, w.bare(instantiation), m.line, w.arguments(m, 0, 0)...)
	default:
		class := w.expr(m.receiver)
		if !m.receiver.Exists() {
			class = w.self()
		}
		made = w.callClass(class, m.line, w.arguments(m, 0, 0)...)
	}
	w.yieldTo(m, 0)
	return made
}

// callClass records that an instance is made of a class whose own mention is recorded elsewhere.
func (w *walker) callClass(class facts.ExprID, line int, args ...facts.Operand) facts.ExprID {
	// The wrapper keeps the site from being a second mention of whatever gave the class.
	class = w.Expr(facts.Expr{Op: facts.OpLocal, X: class})
	return w.callAs(instantiation, class, line, args...)
}

// arguments reads those from a position on.
func (w *walker) arguments(m *message, from int, receiver facts.ExprID) []facts.Operand {
	var args []facts.Operand
	for arg := range m.arguments.Children() {
		if !isCode(arg) {
			continue
		}
		if from--; from >= 0 {
			continue
		}
		switch arg.Kind() {
		case "heredoc_body":
			w.expr(arg)
		case "block_argument":
			if name, ok := literalName(arg.NamedChild(0)); ok {
				w.callNamed(name, w.Member(yielded(m, receiver), name), yielded(m, receiver), arg.Line())
			} else {
				w.children(arg)
				w.callValue(arg.Line())
			}
		case "pair":
			keyword := anyArguments
			if key := arg.Field("key"); key.Kind() == "hash_key_symbol" {
				keyword = facts.Operand{Name: w.Intern(key.Text())}
			}
			keyword.Expr = w.expr(arg)
			key, isLiteral := literalName(arg.Field("key"))
			if takesClass(key) {
				w.classInString(arg.Field("value"), key)
			}
			if isLiteral && keyword.Name == 0 {
				// `"/x" => "pages#show"` is no keyword, but a table of one entry.
				keyword.Expr = w.Given(keyword.Expr, w.Pairs(facts.Operand{Name: w.Intern(key), Expr: keyword.Expr}))
			}
			args = append(args, keyword)
		case "splat_argument", "hash_splat_argument", "forward_argument":
			w.expr(arg)
			args = append(args, anyArguments)
		default:
			use := facts.UseValue
			if checksType(m.name) {
				use = facts.UseType
			}
			value := w.mention(arg, use)
			if !m.isToSelf() && !isConstant(m.receiver) {
				value = w.knownAs(wordOf(arg), value)
			}
			args = append(args, facts.Operand{Expr: value})
		}
	}
	return args
}

// wordOf is what the code calls a value: story, for story, @story and comment.story.
func wordOf(n syntax.Node) string {
	switch n.Kind() {
	case "identifier", "instance_variable":
		return strings.TrimPrefix(n.Text(), "@")
	case "call":
		if !n.Field("arguments").Exists() {
			return n.Field("method").Text()
		}
	}
	return ""
}

// knownAs keeps the word for a value, from which the graph may guess what a call on it means.
func (w *walker) knownAs(word string, value facts.ExprID) facts.ExprID {
	if word == "" {
		return value
	}
	return w.Expr(facts.Expr{Op: facts.OpLocal, Name: w.Intern(word), X: value})
}

func checksType(method string) bool {
	return method == "is_a?" || method == "kind_of?" || method == "instance_of?"
}

// yielded is what a call gives to its block, if that is known.
func yielded(m *message, receiver facts.ExprID) facts.ExprID {
	if m.name == "tap" || m.name == "then" {
		return receiver
	}
	return 0
}

func (w *walker) yieldTo(m *message, receiver facts.ExprID) {
	if !m.block.Exists() {
		return
	}
	f := w.frame
	onClass, context, lent, rebound := f.onClass, f.context, f.lent, f.rebound
	f.lent = lent || mayRunElsewhere(m)
	if rebindsSelf(m.name) && !m.isToSelf() {
		f.rebound, f.lent = &receiver, false
	} else if !f.isMethod && !m.receiver.Exists() {
		// A block given to a class-level macro usually runs on an instance.
		f.onClass, f.context = false, f.holder
	}
	if expectsFailure(m) {
		defer w.Excuse(facts.Probing)()
	}
	f.blocks++
	w.block(m.block, yielded(m, receiver))
	f.blocks--
	f.onClass, f.context, f.lent, f.rebound = onClass, context, lent, rebound
}

// mayRunElsewhere is false for a block that is given to one of Ruby's own methods or to a test's hook, which leave its self alone.
func mayRunElsewhere(m *message) bool {
	switch m.name {
	case instantiation, "lambda", "proc":
		return true
	case "before", "after", "around", "expect", "change":
		return false
	}
	return !isCommonMember(m.name) && !strings.HasPrefix(m.name, "assert") && !strings.HasPrefix(m.name, "each_")
}

// noteEffects records what a call does beside calling: loading a file, starting a process, making a request.
func (w *walker) noteEffects(m *message) {
	receiver := m.receiver.Text()
	if isRequire(m.name) && (receiver == "" || receiver == "Kernel") {
		w.require(m.argument(0), m.name == "require_relative", m.line)
	}
	switch m.name {
	case "unshift", "push", "prepend", "append":
		w.extendLoadPath(m.receiver, m.arguments)
	case "system", "spawn", "exec", "popen", "popen2", "popen2e", "popen3", "capture2", "capture2e", "capture3", "sh", "run_command":
		w.File.Flags |= facts.Spawns
	case "raise", "fail":
		if class := m.argument(0); isConstant(class) && receiver == "" {
			w.callClass(w.constantPath(class.Text()), m.line, anyArguments)
		}
	default:
		if isVerb(m.name) {
			w.controllerRequest(m)
		}
	}
}
