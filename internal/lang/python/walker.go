package python

import (
	"bytes"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lang/python/parser"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// walker turns one file's syntax into facts.
type walker struct {
	*build.Builder
	frame *frame
	// origins maps each imported name to its full dotted name, to recognise libraries under any alias.
	origins map[string]string
	// typeVars maps the file's TypeVar names to their bounds.
	typeVars    map[string]facts.ExprID
	importFlags facts.ImportFlags
	narrowed    []narrowing
	// defersAnnotations is set once the file has asked that no annotation be evaluated.
	defersAnnotations bool
	// callableParams holds the parameter list of the Callable being read.
	callableParams []facts.Operand
	// words are the strings that may turn out to spell a name of this module.
	words      []word
	ownLookups []ownLookup
	// methods lists the names of each class's methods.
	methods map[facts.DeclID][]string
	// subcommands maps a variable to the argparse command whose parser it holds.
	subcommands map[string]string
	loading
}

// frame is a module, class or function body.
type frame struct {
	outer *frame
	decl  facts.DeclID
	kind  frameKind
	// nested counts the comprehensions around the current expression.
	nested int
	// escaping are the names that := has bound inside them.
	escaping []syntax.Node
	// members holds the names that a module or class has bound so far.
	members map[string]bool
	// class is the class that a method, or a function inside one, belongs to; receiver names its self or cls.
	class    facts.DeclID
	receiver string

	globals, nonlocals []string
	// allGlobal is set in the block under `if __name__ == "__main__"`.
	allGlobal       bool
	returns, yields []facts.ExprID
	// names and lookups remember, by variable, the computed name or the index of the Dynamic that it was given.
	names   map[string]namePattern
	lookups map[string]int
}

type frameKind uint8

const (
	moduleFrame frameKind = iota
	classFrame
	functionFrame
)

// narrowing is a local's type inside a branch that isinstance guards.
type narrowing struct {
	name  string
	value facts.ExprID
}

func extract(source []byte) (*facts.File, error) {
	tree, err := parser.Parse(source)
	if err != nil {
		return nil, err
	}
	defer tree.Release()
	w := &walker{
		Builder:  build.New(source, traits),
		frame:    &frame{members: map[string]bool{}},
		origins:  map[string]string{},
		methods:  map[facts.DeclID][]string{},
		typeVars: map[string]facts.ExprID{},
	}
	root := tree.Root()
	if doc := docstring(root); doc.Exists() {
		w.Decl(0).Doc = facts.Bytes{Start: uint32(doc.Start()), End: uint32(doc.End())}
	}
	w.runsFiles = bytes.Contains(source, []byte("runpy")) || bytes.Contains(source, []byte("exec("))
	w.block(root)
	if w.skipsAll(root) {
		w.Decl(0).Testing = facts.Skipped
	}
	w.loadFolders()
	w.ownNamesInStrings()
	w.completeOwnLookups(root)
	w.excuseSilencedLines(source)
	w.Tokens(root, build.Hashing{RoleOf: roleOf, Spell: w.spell})
	w.DismissSyntax(root, namesNothing)
	return w.Finish(), nil
}

// nextCode returns the sibling after n, past comments.
func nextCode(n syntax.Node) syntax.Node {
	next := n.Next()
	for next.IsExtra() {
		next = next.Next()
	}
	return next
}

// isProse reports whether a statement is a lone string: a docstring of any kind.
func isProse(statement syntax.Node) bool {
	text := statement.FirstChild()
	return text.Kind() == "string" && !text.Next().Exists() && !text.Has("interpolation")
}

func docstring(body syntax.Node) syntax.Node {
	if first := body.NamedChild(0); first.Kind() == "expression_statement" && isProse(first) {
		return first
	}
	return syntax.Node{}
}

// origin is the dotted name of a name or attribute, with its first part traced to its import.
func (w *walker) origin(n syntax.Node) string {
	switch n.Kind() {
	case "identifier":
		if origin, ok := w.origins[n.Text()]; ok {
			return origin
		}
		return n.Text()
	case "attribute":
		return w.origin(n.FirstChild()) + "." + n.Field("attribute").Text()
	case "call", "subscript":
		return w.origin(n.FirstChild())
	}
	return ""
}

// lastName is c for c, a.b.c, a.b.c() and a.b.c[d].
func lastName(n syntax.Node) string {
	switch n.Kind() {
	case "identifier":
		return n.Text()
	case "attribute":
		return n.Field("attribute").Text()
	case "call", "subscript":
		return lastName(n.FirstChild())
	}
	return ""
}

func lastPart(dotted string) string { return dotted[strings.LastIndexByte(dotted, '.')+1:] }

func isSpecial(name string) bool {
	return len(name) > 4 && strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")
}

// visibility gives the flags that a name's underscores imply in the current frame.
func (w *walker) visibility(name string) facts.Flags {
	hidden := strings.HasPrefix(name, "_") && !isSpecial(name)
	switch f := w.frame; {
	case hidden && f.kind == classFrame && strings.HasPrefix(name, "__"):
		return facts.Private
	case !hidden && (f.kind == moduleFrame || f.kind == classFrame && w.Decl(f.decl).Flags.Has(facts.Exported)):
		return facts.Exported
	}
	return 0
}

func (w *walker) self(class facts.DeclID) facts.ExprID { return w.Of(facts.OpSelf, w.Ref(class)) }
