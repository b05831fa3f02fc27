package python

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// add notes a member of a module or class, and reports whether it is new.
func (f *frame) add(name string) bool {
	if f.members == nil || f.members[name] {
		return false
	}
	f.members[name] = true
	return true
}

func (f *frame) isGlobal(name string) bool {
	return f.allGlobal || f.kind != moduleFrame && slices.Contains(f.globals, name)
}

// binding is what an assignment gives to its targets.
type binding struct {
	value facts.ExprID
	typed bool
	// statement is set if a module's or class's first binding of a name is a symbol.
	statement syntax.Node
}

func (b binding) flags() facts.Flags {
	if b.typed {
		return facts.Typed
	}
	return facts.Inferred
}

func (w *walker) assignment(n syntax.Node) facts.ExprID {
	left, annotation, right := n.Field("left"), n.Field("type"), n.Field("right")
	if left.Kind() == "identifier" && right.Exists() && w.specialAssignment(n, left, right) {
		return 0
	}
	b := binding{value: w.expr(right), statement: n}
	assigned := b.value
	if right.Kind() == "call" {
		w.Takes(assigned, unpacked(left))
	}
	if declared := w.annotation(annotation); declared != 0 {
		b.value, b.typed = w.Given(declared, assigned), true
	} else if annotation.Exists() && lastName(annotation.NamedChild(0)) != "Final" {
		b.value = w.Given(w.Union(assigned, 0), assigned)
	} else if right.Kind() == "none" && (left.Kind() != "identifier" || w.frame.kind != functionFrame) {
		b.value = 0 // A placeholder, which code in any file may fill.
	}
	w.store(left, b)
	if right.Exists() {
		w.rememberName(left, right)
		w.rememberSubcommand(left, right)
	}
	return assigned
}

// unpacked is the number of values that a target takes apart, or 0 if any number will do.
func unpacked(target syntax.Node) int {
	if kind := target.Kind(); kind != "pattern_list" && kind != "tuple_pattern" || !target.Has(",") || target.Has("list_splat_pattern") {
		return 0
	}
	return target.NamedCount()
}

// specialAssignment reads the assignments that declare something other than a variable.
func (w *walker) specialAssignment(n, left, right syntax.Node) bool {
	name := left.Text()
	switch {
	case right.Kind() == "lambda" && !w.frame.isGlobal(name) && !slices.Contains(w.frame.nonlocals, name):
		w.annotation(n.Field("type"))
		w.namedLambda(n, left, right)
	case w.frame.kind == functionFrame:
		return false
	case name == "__all__":
		w.exportList(right)
		w.store(left, binding{value: w.Builtin(plainList), statement: n})
	case right.Kind() == "call" && isTypeVarMaker(lastName(right)):
		w.typeVar(n, left, right)
	case lastName(n.Field("type").NamedChild(0)) == "TypeAlias" || isClassName(name) && w.isTypeExpression(right):
		w.annotation(n.Field("type"))
		w.typeAlias(n, left, syntax.Node{}, right)
	default:
		return false
	}
	return true
}

func (w *walker) augmentedAssignment(n syntax.Node) {
	left, right := n.Field("left"), n.Field("right")
	if left.Text() == "__all__" {
		w.exportList(right)
		return
	}
	if target, added := w.expr(left), w.expr(right); n.Field("operator").Kind() == "+=" {
		w.Store(target, w.Join(target, added))
	}
	if left.Kind() == "attribute" {
		w.Use(w.path(left), left.EndLine(), facts.UseWrite)
	}
}

// bind gives a value to the target of a loop, a with or the like.
func (w *walker) bind(target syntax.Node, value facts.ExprID) { w.store(target, binding{value: value}) }

func (w *walker) store(target syntax.Node, b binding) {
	w.assigning(target)
	switch target.Kind() {
	case "":
	case "identifier":
		w.storeName(target, b)
	case "attribute":
		w.storeAttribute(target, b)
	case "pattern_list", "tuple_pattern", "list_pattern":
		if target.Kind() == "tuple_pattern" && isOnlyParenthesized(target) {
			w.store(target.NamedChild(0), b)
			return
		}
		position, whole := 0, b.value
		for part := range target.Named() {
			if part.Kind() == "list_splat_pattern" {
				w.store(part.NamedChild(0), binding{value: w.Builtin(plainList, w.Of(facts.OpIter, whole)), statement: b.statement})
				whole = 0 // Positions after the star count from the end.
				continue
			}
			w.store(part, binding{value: w.Nth(facts.OpPart, whole, position), statement: b.statement})
			position++
		}
	default:
		w.expr(target)
	}
}

func (w *walker) storeName(target syntax.Node, b binding) {
	name, f := target.Text(), w.frame
	for i := range w.narrowed {
		if w.narrowed[i].name == name {
			w.narrowed[i].name = ""
		}
	}
	switch {
	case f.nested > 0:
		w.Local(name, b.value)
	case f.isGlobal(name):
		if !f.allGlobal {
			w.Use(w.Global(name, facts.WantAny), target.Line(), facts.UseWrite)
		}
		w.hiddenMember(0, facts.KindVariable, target, b)
	case slices.Contains(f.nonlocals, name):
		w.Dismiss(build.At(target))
		w.Assign(name, b.value)
	case f.kind == functionFrame && b.typed:
		w.TypedLocal(name, b.value)
	case f.kind == functionFrame:
		w.Local(name, b.value)
	default:
		w.declareVariable(target, b)
	}
}

func (w *walker) declareVariable(target syntax.Node, b binding) {
	name, kind := target.Text(), facts.KindVariable
	if w.frame.kind == classFrame {
		kind = facts.KindField
	} else if name == strings.ToUpper(name) && name != "_" {
		kind = facts.KindConstant
	}
	if !w.frame.add(name) || !b.statement.Exists() {
		w.hiddenMember(w.frame.decl, kind, target, b)
		return
	}
	d := build.Decl{Name: name, Kind: kind, Flags: w.visibility(name) | b.flags(), Whole: build.At(b.statement), NameAt: build.At(target)}
	w.Decl(w.Declare(d)).Value = b.value
}

func (w *walker) hiddenMember(parent facts.DeclID, kind facts.Kind, name syntax.Node, b binding) *facts.Decl {
	d := w.Decl(w.DeclareIn(parent, build.Decl{Name: name.Text(), Kind: kind, Flags: facts.Hidden | b.flags(), Whole: build.At(name)}))
	d.Value = b.value
	return d
}

func (w *walker) storeAttribute(target syntax.Node, b binding) {
	w.mention(target, facts.UseWrite)
	if f := w.frame; f.class != 0 && target.FirstChild().Text() == f.receiver {
		w.hiddenMember(f.class, facts.KindField, target.Field("attribute"), b)
	} else if object := w.path(target.FirstChild()); object != 0 && isClassName(lastName(b.statement.Field("right"))) {
		// Code outside a class may put another class, or an instance of one, in its field.
		w.hiddenMember(0, facts.KindField, target.Field("attribute"), b).Receiver = object
	}
}

// isClassName reports whether a name is in CapWords.
func isClassName(name string) bool {
	name = strings.TrimLeft(name, "_")
	return name != "" && name[0] >= 'A' && name[0] <= 'Z' && name != strings.ToUpper(name)
}
