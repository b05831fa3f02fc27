package platform

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/words"
)

// Text is what is known of an argument as a string.
type Text struct {
	// Prefix is all of a literal, or the literal start of a computed string.
	Prefix, Suffix string
	Computed       bool
}

// Concat is the text of a + b.
func Concat(a, b Text) Text {
	switch {
	case !a.Computed:
		b.Prefix = a.Prefix + b.Prefix
		return b
	case !b.Computed:
		a.Suffix = b.Prefix
		return a
	}
	return Text{Prefix: a.Prefix, Suffix: b.Suffix, Computed: true}
}

// Call is a call, as far as libraries that are known by name need it.
type Call struct {
	Name string
	// After is the name of the call whose result is the Receiver.
	After string
	// OnLiteral says that the Receiver is a class literal, so its class is known.
	OnLiteral bool
	Receiver  facts.ExprID
	Arguments []facts.Operand
	// Strings has one item for each argument.
	Strings []Text
	Line    int
	// Bare is the whole call, if it has no receiver and no type arguments.
	Bare build.Range
}

// reflection holds the lookups that count only if the file goes on to use what they find.
type reflection struct {
	invokes bool
	lookups []facts.Dynamic
	words   []facts.Site
	// facades are the packages whose Kotlin top level the file names as a class, and named are its lookups by a computed name.
	facades []string
	named   []facts.Dynamic
	// spelled are its lookups by a literal name, in a class that is not known.
	spelled []facts.Site
}

// Called completes a call and returns its result.
func (f *File) Called(call facts.ExprID, c Call) facts.ExprID {
	f.SetArgs(call, c.Arguments...)
	f.libraryCall(c)
	// Every object has these, whatever its type.
	switch {
	case c.Name == "toString" && len(c.Arguments) == 0:
		return f.Given(f.Builtin("String"), call)
	case c.Name == "hashCode" && len(c.Arguments) == 0:
		return f.Builtin("int")
	case c.Name == "equals" && len(c.Arguments) == 1:
		return f.Builtin("boolean")
	}
	return call
}

// libraryCall records what a call means beyond its callee: reflection or a subprocess.
func (f *File) libraryCall(c Call) {
	switch c.Name {
	case "invoke", "invokeExact", "invokeWithArguments", "call", "callBy", "callSuspend":
		f.invokes = f.invokes || len(c.Arguments) > 0
	case "ProcessBuilder":
		f.File.Flags |= facts.Spawns
	case "exec":
		if c.After == "getRuntime" {
			f.File.Flags |= facts.Spawns
		}
	case "forName", "loadClass":
		if len(c.Strings) > 0 {
			f.loadsClass(c, c.Strings[0])
		}
	case "getMethods", "getDeclaredMethods":
		f.ListsMembers(c.Name, c.Receiver, c.Line)
	case "getMethod", "getDeclaredMethod":
		if len(c.Strings) > 0 {
			f.lookup(c, c.Receiver, c.Strings[0])
		}
		return
	case "findVirtual", "findStatic", "findSpecial", "findMethod":
		if len(c.Strings) > 1 {
			f.lookup(c, c.Arguments[0].Expr, c.Strings[1])
		}
	}
	// Such helpers take a member's name: ReflectionTestUtils.invokeMethod, FieldUtils.readField, newUpdater.
	takesName := strings.HasSuffix(c.Name, "Method") || strings.HasSuffix(c.Name, "Field") ||
		strings.HasSuffix(c.Name, "MethodName") || c.Name == "newUpdater" || c.Name == "findVarHandle"
	for _, text := range c.Strings {
		if takesName && !text.Computed && lang.IsWord(text.Prefix) {
			f.Use(f.Member(0, text.Prefix), c.Line, facts.UseText)
		}
	}
}

func (f *File) lookup(c Call, class facts.ExprID, name Text) {
	instance := f.Nth(facts.OpTypeArg, class, 0)
	if name.Computed {
		f.Dynamic(c.Name, instance, name.Prefix, name.Suffix, c.Line, 0)
		f.named = append(f.named, f.File.Dynamics[len(f.File.Dynamics)-1])
		return
	}
	f.Use(f.Member(instance, name.Prefix), c.Line, facts.UseText)
	if !c.OnLiteral {
		// The class may be the one that holds the top level of a Kotlin file, whose functions are no members.
		f.spelled = append(f.spelled, facts.Site{Name: f.Intern(name.Prefix), Line: uint32(c.Line), Owner: f.Current()})
		f.Use(f.Expr(facts.Expr{Op: facts.OpName, Want: facts.WantFunction, Name: f.Intern(name.Prefix)}), c.Line, facts.UseText)
	}
}

// loadsClass covers the names that className does not: one without a package, and one that is computed in a package.
func (f *File) loadsClass(c Call, name Text) {
	switch dot := strings.LastIndexByte(name.Prefix, '.'); {
	case name.Computed && dot > 0:
		f.Dynamic(c.Name, f.Space(name.Prefix[:dot]), name.Prefix[dot+1:], name.Suffix, c.Line, 0)
	case !name.Computed && lang.IsWord(name.Prefix) && words.IsCapitalised(name.Prefix):
		f.Use(f.Member(f.Space(""), name.Prefix), c.Line, facts.UseText)
		f.noteFacade(name.Prefix)
	}
}

// IsFacade reports whether name is that of the class which holds the top level of a Kotlin file.
// That class stands for its package.
func IsFacade(name string) bool { return strings.HasSuffix(name, "Kt") && words.IsCapitalised(name) }

func (f *File) noteFacade(class string) {
	if name := LastName(class); IsFacade(name) {
		f.facades = append(f.facades, strings.TrimSuffix(strings.TrimSuffix(class, name), "."))
	}
}

// ListsMembers records that all methods of a class object are enumerated.
func (f *File) ListsMembers(what string, class facts.ExprID, line int) {
	f.lookups = append(f.lookups, facts.Dynamic{
		Receiver: f.Nth(facts.OpTypeArg, class, 0), What: what, Owner: f.Current(), Line: uint32(line),
	})
}

// Literal records a string literal, which may name a class or, beside reflection, a member.
func (f *File) Literal(text string, line int) {
	if lang.IsWord(text) {
		f.words = append(f.words, facts.Site{Name: f.Intern(text), Line: uint32(line), Owner: f.Current()})
	} else {
		f.className(text, line)
	}
}

// className records a string such as "com.acme.Outer$Inner", which Class.forName can load.
func (f *File) className(text string, line int) {
	if !strings.Contains(text, ".") || strings.ContainsAny(text, " /\n") || words.IsCapitalised(text) {
		return
	}
	parts := strings.FieldsFunc(text, func(c rune) bool { return c == '.' || c == '$' || c == '#' || c == '\\' })
	if slices.ContainsFunc(parts, words.IsCapitalised) && !slices.ContainsFunc(parts, func(p string) bool { return !lang.IsWord(p) }) {
		f.Qualified(parts, line, facts.UseText)
		f.noteFacade(text)
	}
}

func (f *File) recordLookups() {
	reflects := slices.ContainsFunc(f.File.Imports, func(i facts.Import) bool {
		return strings.HasSuffix(i.Spec, ".reflect.Method") || strings.HasSuffix(i.Spec, ".reflect.*") ||
			strings.HasPrefix(i.Spec, "kotlin.reflect.full.")
	})
	if f.invokes {
		f.File.Dynamics = append(f.File.Dynamics, f.lookups...)
		f.named = append(f.named, f.lookups...)
	}
	slices.Sort(f.facades)
	for _, space := range slices.Compact(f.facades) {
		for _, lookup := range f.named {
			lookup.Receiver = f.Space(space)
			f.File.Dynamics = append(f.File.Dynamics, lookup)
		}
		f.useInText(f.Space(space), f.spelled)
	}
	if !reflects && len(f.lookups) == 0 {
		return
	}
	f.useInText(0, f.words)
}

func (f *File) useInText(holder facts.ExprID, words []facts.Site) {
	for _, word := range words {
		f.Enter(word.Owner)
		f.Use(f.Member(holder, f.File.Name(word.Name)), int(word.Line), facts.UseText)
		f.Leave()
	}
}
