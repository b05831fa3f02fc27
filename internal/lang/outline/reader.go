package outline

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// reader walks one file.
type reader struct {
	*build.Builder
	*table
	// holder is the type whose members are being read.
	holder facts.DeclID
	// variables hide the symbols of their names. A variable is given no site, so its word stays open:
	// a wrong idea of its scope can cost a link, but cannot make an absence.
	variables map[string]bool
	hidden    []string
	// taken are the nodes ahead that a declaration has already accounted for.
	taken map[syntax.Node]bool
	// objects are the tables that hold functions, by their names.
	objects  map[string]facts.DeclID
	computed map[facts.Dynamic]bool
}

func (t *table) extract(source []byte) (*facts.File, error) {
	tree, err := t.parse(source)
	if err != nil {
		return nil, err
	}
	defer tree.Release()
	r := &reader{
		Builder: build.New(source, t.family.Traits), table: t, variables: map[string]bool{},
		taken: map[syntax.Node]bool{}, objects: map[string]facts.DeclID{}, computed: map[facts.Dynamic]bool{},
	}
	r.children(tree.Root())
	r.Tokens(tree.Root(), build.Hashing{RoleOf: t.role, Spell: t.spell})
	r.DismissSyntax(tree.Root(), func(n syntax.Node) bool { return t.classes[n.Kind()] == inert || t.isProse != nil && t.isProse(n) })
	return r.Finish(), nil
}

func (t *table) role(n syntax.Node) build.Role {
	switch {
	case n.IsExtra() && (n.Start() == 0 && strings.HasPrefix(n.Text(), "#!") || t.directive != nil && t.directive().MatchString(n.Text())):
		return build.Atom
	case t.isProse != nil && t.isProse(n):
		return build.Ignored
	case t.roleOf != nil:
		if role := t.roleOf(n); role != build.Plain {
			return role
		}
	}
	return t.roles[n.Kind()]
}

func (r *reader) children(n syntax.Node) { r.childrenAfter(n, syntax.Node{}) }

// childrenAfter reads the children of n but one.
func (r *reader) childrenAfter(n, done syntax.Node) {
	for child := range n.Named() {
		if child != done {
			r.read(child)
		}
	}
}

func (r *reader) read(n syntax.Node) {
	kind := n.Kind()
	if r.taken[n] {
		delete(r.taken, n)
		return
	}
	if special := r.special[kind]; special != nil && special(r, n) {
		return
	}
	if declared, declares := r.declarations[kind]; declares {
		r.declareNode(n, declared)
		return
	}
	switch r.classes[kind] {
	case identifier, member, generic:
		r.mention(n, facts.UseValue)
	case typeName:
		r.mention(n, facts.UseType)
	case call:
		r.mention(n.NamedChild(0), facts.UseCall)
		r.childrenAfter(n, n.NamedChild(0))
	case block:
		r.inBlock(func() { r.children(n) })
	case importing:
		r.Import(importedName(n), n.Line(), facts.TypesOnly)
	case inert:
	default:
		r.children(n)
	}
}

// importedName is a.b for `import a.b.{C, D}`.
func importedName(n syntax.Node) string {
	_, written, _ := strings.Cut(n.Text(), "import")
	written, _, _ = strings.Cut(written, "{")
	for word := range strings.FieldsSeq(written) {
		if word != "static" && word != "class" && word != "struct" && word != "func" && word != "enum" {
			return strings.TrimRight(word, "._*,;")
		}
	}
	return ""
}

func (r *reader) inBlock(read func()) {
	r.Push()
	r.inScope(read)
}

// inScope reads the scope that has just been opened, and leaves it.
func (r *reader) inScope(read func()) {
	outer := len(r.hidden)
	read()
	for _, name := range r.hidden[outer:] {
		delete(r.variables, name)
	}
	r.hidden = r.hidden[:outer]
	r.Leave()
}

func (r *reader) hide(name string) {
	if !r.variables[name] {
		r.variables[name], r.hidden = true, append(r.hidden, name)
	}
}

// mention records a use of what a node names, and returns that if it is worth following.
func (r *reader) mention(n syntax.Node, use facts.Use) facts.ExprID {
	switch text := nameIn(n); {
	case r.holder != 0 && text == r.self && text != "":
		return r.Of(facts.OpSelf, r.Ref(r.holder))
	case r.holder != 0 && text == r.super && text != "":
		return r.Of(facts.OpSuper, r.Ref(r.holder))
	}
	switch r.classes[n.Kind()] {
	case identifier, typeName:
		if r.binds != nil && r.binds(n) {
			r.hide(nameIn(n))
		}
		if name := lastSegment(nameIn(n)); !r.variables[name] {
			return r.site(r.Name(name), name, n, use)
		}
	case member:
		if first, name := n.NamedChild(0), lastName(n); first != name && name.IsLeaf() {
			return r.selection(r.mention(first, facts.UseQualifier), name, use)
		}
		r.children(n)
	case generic:
		defer r.childrenAfter(n, n.NamedChild(0))
		return r.mention(n.NamedChild(0), use)
	default:
		r.read(n)
	}
	if use == facts.UseCall && n.Exists() {
		r.Call(0, n.Line())
	}
	return 0
}

// mentionTypes records the nodes of one kind below n as types, which is no use of them as values.
func (r *reader) mentionTypes(n syntax.Node, kind string) {
	for part := range n.Descendants() {
		if part.Kind() == kind {
			r.mention(part, facts.UseType)
		}
	}
}

func (r *reader) selection(receiver facts.ExprID, name syntax.Node, use facts.Use) facts.ExprID {
	return r.site(r.Member(receiver, nameIn(name)), nameIn(name), name, use)
}

func (r *reader) site(x facts.ExprID, name string, at syntax.Node, use facts.Use) facts.ExprID {
	if r.lookups != nil && r.lookups()[name] {
		r.compute(name, "", at)
	} else if r.typeLookups != nil && r.typeLookups()[name] {
		r.Dynamic(name, 0, "", "", at.Line(), facts.SkipsFunctions)
	}
	if use == facts.UseCall {
		r.Call(x, at.Line())
		return 0
	}
	r.Use(x, at.Line(), use)
	// Any other name may be an inherited variable, which the graph would take for a library.
	if first, _ := utf8.DecodeRuneInString(name); unicode.IsUpper(first) || r.family.Has(lang.ImportsRun) {
		return x
	}
	return 0
}

// compute records a lookup by a name of which only the start is known, once for each symbol.
func (r *reader) compute(what, prefix string, at syntax.Node) {
	if key := (facts.Dynamic{Prefix: prefix, Owner: r.Current()}); !r.computed[key] {
		r.computed[key] = true
		r.Dynamic(what, 0, prefix, "", at.Line(), 0)
	}
}

// nameIn returns a node's text without the backquotes that let any text be a name.
func nameIn(n syntax.Node) string { return strings.Trim(n.Text(), "`") }

// lastSegment is C for A.B.C.
func lastSegment(name string) string { return cmp.Or(name[strings.LastIndexByte(name, '.')+1:], name) }

func lastChild(n syntax.Node) syntax.Node { return n.NamedChild(n.NamedCount() - 1) }

// lastName looks into the node that some grammars put around a dot and the name after it.
func lastName(n syntax.Node) syntax.Node {
	last := lastChild(n)
	if last.FirstChild().Kind() == "." {
		return last.NamedChild(0)
	}
	return last
}

func unquoted(literal string) string { return strings.Trim(literal, `"'`) }
