package rust

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// macroDefinition declares macro_rules! name as the function "name!", which no function can be mistaken for.
func (x *extractor) macroDefinition(n syntax.Node) {
	p := prefaceOf(n)
	d := x.describe(n, facts.KindFunction, p)
	d.Name += "!"
	d.Flags |= facts.Wrapped
	d.Signature.End = d.NameAt.End
	if p.has("macro_export") {
		d.Flags |= facts.Exported
	}
	var id facts.DeclID
	if x.AtMemberLevel() {
		x.InSpace(macroSpace)
		id = x.DeclareIn(0, d)
		x.InSpace("")
		x.macros[d.Name] = append(x.macros[d.Name], x.Ref(id))
	} else {
		id = x.Declare(d)
	}
	x.inside(id, p, func() {
		x.Decl(x.Current()).Params = x.List(facts.Operand{Flags: facts.Spread})
		defer x.Excuse(facts.Probing)()
		outer := x.inTemplate
		x.inTemplate = true
		for rule := range n.Named() {
			x.tokens(rule.Field("right"))
		}
		x.inTemplate = outer
	})
}

// macroSpace is the namespace of all macros. They are in scope by the order of the text, across files, and not by path.
const macroSpace = "macros"

// mostTwins bounds how many definitions of one macro, such as one for each platform, a call is bound to.
const mostTwins = 8

// callMacro records a call of the file's own macro of that name, or else of any.
func (x *extractor) callMacro(path syntax.Node) {
	name := lastName(path) + "!"
	macro := x.NameAs(name, facts.WantFunction)
	if own := x.macros[name]; own != nil && !x.IsLocal(name) {
		if len(own) > mostTwins {
			x.UseAs(name, macro, path.Line(), facts.UseUnclaimed) // The earlier definitions stay in doubt.
		}
		macro = x.Union(own[max(0, len(own)-mostTwins):]...)
	}
	x.UseAs(name, x.Result(macro), path.Line(), facts.UseCall)
}

func (x *extractor) macroCall(path syntax.Node, arguments syntax.Node) facts.ExprID {
	name := lastName(path)
	x.callMacro(path)
	if !takesPlainRust(name) {
		defer x.Excuse(facts.Probing)()
	}
	if name == "paste" {
		x.pastes(arguments)
	}
	if !isExpressionMacro(name) && !x.inArguments {
		// Once for the outermost call, which holds the tokens of all inner ones.
		x.inArguments = true
		defer func() { x.inArguments = false }()
		if x.AtMemberLevel() {
			x.markOpenEnded()
		}
		x.handedToMacro(arguments)
	}
	values := append(x.tokens(arguments), 0)
	switch name {
	case "vec":
		return x.Given(x.Builtin("Vec", values[0]), x.Items(values[:len(values)-1]...))
	case "write", "writeln":
		x.Call(x.MemberAs(values[0], "write_fmt", facts.WantFunction), path.Line(), facts.Operand{})
	case "format":
		return x.Given(x.Builtin("String"), x.format(arguments.NamedChild(0), values))
	case "concat":
		return x.Given(0, x.Join(values[:len(values)-1]...))
	case "panic", "unreachable", "todo", "unimplemented", "bail":
		return x.Nothing()
	case "include":
		if file, ok := stringValue(arguments.NamedChild(0)); ok {
			x.Open(x.Import(includeSpec+file, path.Line(), 0), facts.Visible|facts.Reexported)
		}
	case "env":
		if variable, _ := stringValue(arguments.NamedChild(0)); strings.HasPrefix(variable, "CARGO_BIN_EXE_") {
			x.File.Flags |= facts.Spawns
		}
	}
	return 0
}

// format is the string that format! makes of its values, and of the variables that its first one names: "{id}".
func (x *extractor) format(literal syntax.Node, values []facts.ExprID) facts.ExprID {
	var args []facts.Operand
	for _, value := range values[1:] {
		args = append(args, facts.Operand{Expr: value})
	}
	text, _ := stringValue(literal)
	for at, word := range lang.Words(text) {
		if at > 0 && text[at-1] == '{' {
			args = append(args, facts.Operand{Name: x.Intern(word), Expr: x.NameAs(word, facts.WantValue)})
		}
	}
	return x.Format(values[0], args...)
}

// markOpenEnded notes that a macro may declare things here. What an impl block holds counts for the module around it too.
func (x *extractor) markOpenEnded() {
	d := x.Decl(x.Current())
	if d.Flags |= facts.OpenEnded; d.Flags.Has(facts.Hidden) && x.Decl(d.Parent).Kind != facts.KindFunction {
		x.Decl(d.Parent).Flags |= facts.OpenEnded
	}
}

// isExpressionMacro reports whether a well-known macro uses its arguments as they are written.
func isExpressionMacro(name string) bool {
	switch name {
	case "bail", "ensure", "anyhow", "cfg", "json", "trace", "debug", "info", "warn", "error":
		return true
	}
	return takesPlainRust(name)
}

// takesPlainRust reports whether a macro is a standard one, whose arguments have no syntax of their own.
func takesPlainRust(name string) bool {
	switch name {
	case "vec", "format", "format_args", "print", "println", "eprint", "eprintln", "write", "writeln", "panic", "dbg",
		"matches", "todo", "unreachable", "unimplemented", "assert", "assert_eq", "assert_ne",
		"debug_assert", "debug_assert_eq", "debug_assert_ne":
		return true
	}
	return false
}

// handedToMacro records the lone names among a macro's arguments: it may use them as the names of methods, fields or macros.
func (x *extractor) handedToMacro(arguments syntax.Node) {
	for token := range arguments.Descendants() {
		if token.Kind() != "identifier" || token.Prev().Kind() == "." || token.Prev().Kind() == "::" {
			continue
		}
		isLone := token.Next().Kind() != "." && token.Next().Kind() != "::" && token.Next().Kind() != "!" && token.Next().Kind() != ":" && !isGroup(token.Next(), "(")
		if isLone && !x.IsLocal(nameOf(token)) {
			x.Use(x.Member(0, nameOf(token)), token.Line(), facts.UseValue)
			x.Use(x.NameAs(nameOf(token)+"!", facts.WantFunction), token.Line(), facts.UseValue)
		}
	}
}

// pastes records the names that paste! builds, as in [<get_ $field>], by their literal ends.
func (x *extractor) pastes(arguments syntax.Node) {
	literal := func(token syntax.Node) string {
		if token.Kind() == "identifier" && token.Prev().Kind() != ":" {
			return token.Text()
		}
		return ""
	}
	for group := range arguments.Descendants() {
		if !isGroup(group, "[") || !strings.HasPrefix(group.Text(), "[<") || group.Prev().Kind() == "fn" {
			continue
		}
		prefix, suffix := literal(group.NamedChild(0)), literal(group.NamedChild(group.NamedCount()-1))
		if prefix+suffix != "" {
			x.Dynamic("paste!", 0, prefix, suffix, group.Line(), 0)
			x.Dynamic("paste!", x.Space(""), prefix, suffix, group.Line(), 0)
		}
	}
}
