package outline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// declaration is a symbol that is about to be declared.
type declaration struct {
	build.Decl
	// named is where the name is written, and body what follows the signature.
	named, body syntax.Node
	// parts are read as its code.
	parts   []syntax.Node
	testing facts.Testing
	marks   []string
	bases   []syntax.Node
	// hasUnknownBase says that a library may know it by more than its bases.
	hasUnknownBase bool
	// extended is the type to which it only adds members.
	extended syntax.Node
	// isPlaced puts it in parent, wherever it is written.
	isPlaced  bool
	parent    facts.DeclID
	qualifier string
}

func newDeclaration(n, named syntax.Node, kind facts.Kind) *declaration {
	return &declaration{
		Decl:  build.Decl{Name: nameIn(named), Kind: kind, Whole: build.At(n), Doc: build.DocBefore(n)},
		named: named, body: n.Field("body"), parts: slices.Collect(n.Named()),
	}
}

func (d *declaration) isMarked(names ...string) bool {
	return slices.ContainsFunc(d.marks, func(mark string) bool { return slices.Contains(names, mark) })
}

// markTest makes it a test, or what runs around tests.
func (d *declaration) markTest(isTest, isHook, isSkipped bool) {
	if isTest || isHook {
		d.Flags |= facts.Test
	}
	if isHook {
		d.testing |= facts.Hook
	}
	if isSkipped {
		d.testing |= facts.Skipped
	}
}

// declareNode declares a node of one of the table's kinds.
func (r *reader) declareNode(n syntax.Node, kind facts.Kind) {
	d := newDeclaration(n, n.Field("name"), kind)
	r.readModifiers(n, d)
	r.readModifiers(n.ChildOfKind("modifiers"), d)
	r.describe(r, n, d)
	if d.Name == "" || d.Kind.HoldsValue() && !r.AtMemberLevel() {
		r.children(n)
		return
	}
	r.declare(d)
}

func (r *reader) readModifiers(holder syntax.Node, d *declaration) {
	for child := range holder.Children() {
		if written, isMark := strings.CutPrefix(child.Text(), "@"); isMark {
			end := strings.IndexAny(written+" ", "([< \n")
			d.marks = append(d.marks, lastSegment(written[:end]))
		} else if child != d.named {
			d.Flags |= r.modifiers[child.Text()]
		}
	}
}

// declare adds a symbol, and reads its code.
func (r *reader) declare(d *declaration) facts.DeclID {
	id := r.add(d)
	outer := r.holder
	if d.Kind.HasMembers() {
		r.holder = id
	} else if d.isPlaced && d.parent != 0 {
		r.holder = d.parent
	}
	r.Enter(id)
	r.inScope(func() {
		r.readBases(id, d)
		for _, part := range d.parts {
			r.read(part)
		}
	})
	delete(r.taken, d.named)
	r.holder = outer
	return id
}

func (r *reader) add(d *declaration) (id facts.DeclID) {
	if d.named.Exists() && d.NameAt == (build.Range{}) {
		d.NameAt, r.taken[d.named] = build.At(d.named), true
	}
	if d.Kind != facts.KindTest {
		d.Signature = build.Range{Start: cmp.Or(d.Signature.Start, d.Whole.Start), End: cmp.Or(d.body.Start(), d.Whole.End)}
		delete(r.variables, d.Name)
	}
	isMember := r.AtMemberLevel() && r.Current() != 0 && !d.isPlaced || d.parent != 0
	switch {
	case d.Kind == facts.KindFunction && isMember:
		d.Kind = facts.KindMethod
	case d.Kind == facts.KindVariable && isMember:
		d.Kind = facts.KindField
	}
	var receiver facts.ExprID
	if d.extended.Exists() {
		receiver, d.Flags = r.mention(d.extended, facts.UseType), d.Flags|facts.Hidden
	}
	if d.isPlaced {
		id = r.DeclareIn(d.parent, d.Decl)
	} else {
		id = r.Declare(d.Decl)
	}
	marks := make([]facts.Operand, len(d.marks))
	for i, mark := range d.marks {
		marks[i].Name = r.Intern(mark)
	}
	decl := r.Decl(id)
	decl.Testing, decl.Receiver, decl.Marks = d.testing, receiver, r.List(marks...)
	decl.Qualifier, decl.Overload = r.Intern(d.qualifier), r.Intern(overloadOf(d))
	return id
}

func (r *reader) readBases(id facts.DeclID, d *declaration) {
	var bases []facts.ExprID
	if d.hasUnknownBase {
		bases = append(bases, 0)
	}
	r.PushHeader()
	for _, base := range d.bases {
		bases, r.taken[base] = append(bases, r.mention(base, facts.UseInherit)), true
	}
	r.Leave()
	r.Decl(id).Bases = r.Exprs(bases...)
}

// overloadOf tells functions of one name apart by their parameters, as these are written but for their defaults.
func overloadOf(d *declaration) string {
	if !d.Kind.IsFunction() {
		return ""
	}
	var parameters []string
	add := func(n syntax.Node) {
		if n.Kind() == "parameter" {
			written, _, _ := strings.Cut(n.Text(), " = ")
			parameters = append(parameters, lang.WithoutSpaces(written))
		}
	}
	for _, part := range d.parts {
		if add(part); part.Kind() == "parameters" {
			for child := range part.Named() {
				add(child)
			}
		}
	}
	return "(" + strings.Join(parameters, ",") + ")"
}

// newTest describes a test that has a title in place of a name.
func (r *reader) newTest(n, title syntax.Node, isSkipped bool) *declaration {
	d := newDeclaration(n, title, facts.KindTest)
	d.Name = cmp.Or(unquoted(title.Text()), "test")
	d.markTest(true, false, isSkipped)
	r.Dismiss(build.At(title))
	return d
}

// readMain makes a function the entry point of a program, if it is named so.
func (r *reader) readMain(n syntax.Node) bool {
	if r.Decl(r.Current()).Kind.IsFunction() && n.Parent().Field("name").Text() == "main" {
		r.Entry(facts.EntryMain, "", "", 0, n.Parent().Line())
	}
	return false
}

// object returns the hidden symbol that holds the functions which a file puts in a table of some name.
func (r *reader) object(name string, at build.Range) facts.DeclID {
	if r.objects[name] == 0 {
		r.objects[name] = r.DeclareIn(0, build.Decl{Name: name, Kind: facts.KindObject, Flags: facts.Hidden | facts.FileLocal, Whole: at})
		r.Decl(r.objects[name]).Bases = r.Exprs(0) // Any code may add to it.
	}
	if r.AtMemberLevel() {
		delete(r.variables, name)
	}
	return r.objects[name]
}

func (r *reader) placeInObject(d *declaration, written string) *declaration {
	d.Flags, d.isPlaced, d.qualifier = facts.Exported, true, lang.WithoutSpaces(written)
	d.parent = r.object(d.qualifier, d.Whole)
	return d
}
