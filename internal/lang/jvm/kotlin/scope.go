package kotlin

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/kotlin/parser"
)

// scope is what the code being read stands in.
type scope struct {
	class *class
	// receivers are the values of `this`, innermost last.
	receivers []receiver
	lambdas   *openLambda
	// route is the path of the route blocks around, which goes into the names of their handlers.
	route string
}

// openLambda is a lambda that is being read.
type openLambda struct {
	label    string
	returned []facts.ExprID
	outer    *openLambda
}

type receiver struct {
	label string
	value facts.ExprID
	// isClass marks one whose members the resolver finds by itself.
	isClass bool
	// maybe marks a lambda's: whether it has a receiver depends on the function that takes it.
	maybe bool
}

// notes hold what is known, within a block, about locals and about paths such as a.b.
type notes struct {
	byPath map[string]note
	undo   []pathNote
}

type note struct {
	// narrowed are the types that a smart cast may give it.
	narrowed []facts.ExprID
	// callable marks a local that holds a function. Any other does not hide a function of its name.
	callable bool
}

type pathNote struct {
	path string
	note note
}

func (n *notes) set(path string, to note) {
	if n.byPath == nil {
		n.byPath = map[string]note{}
	}
	n.undo = append(n.undo, pathNote{path, n.byPath[path]})
	n.byPath[path] = to
}

// mark is what leave restores.
type mark struct {
	scope scope
	notes int
}

// enter opens the scope of a declaration or, with id 0, of a block.
func (r *reader) enter(id facts.DeclID) mark {
	if id == 0 {
		r.Push()
	} else {
		r.Enter(id)
	}
	return mark{r.scope, len(r.notes.undo)}
}

func (r *reader) leave(m mark) {
	for _, old := range slices.Backward(r.notes.undo[m.notes:]) {
		r.notes.byPath[old.path] = old.note
	}
	r.scope, r.notes.undo = m.scope, r.notes.undo[:m.notes]
	r.Leave()
}

func (r *reader) local(name string, value facts.ExprID, callable bool) {
	r.TypedLocal(name, value)
	if old := r.notes.byPath[name]; old.callable != callable || old.narrowed != nil {
		r.notes.set(name, note{callable: callable})
	}
}

// mostAlternatives bounds the smart casts of one path and the receivers of one name.
// Past it the value counts as unknown.
const mostAlternatives = 12

// pathOf spells a name, `this` or a short chain of properties, which a smart cast can narrow.
func pathOf(n parser.Node, links int) string {
	switch n := n.(type) {
	case *parser.Name:
		return n.Text
	case *parser.Self:
		return n.Text
	case *parser.Member:
		if links > 0 {
			if of := pathOf(n.Of, links-1); of != "" {
				return of + "." + n.Name.Text
			}
		}
	}
	return ""
}

const longestPath = 4

// narrow lets n have a further type for the rest of the block.
func (r *reader) narrow(n parser.Node, instance facts.ExprID) {
	path := pathOf(n, longestPath)
	if path == "" {
		return
	}
	known := r.notes.byPath[path]
	if len(known.narrowed) >= mostAlternatives {
		known.narrowed = []facts.ExprID{0}
	}
	known.narrowed = append(slices.Clip(known.narrowed), instance)
	r.notes.set(path, known)
}

// narrowed is the value of n with the types that tests and casts have given it.
func (r *reader) narrowed(n parser.Node, declared facts.ExprID) facts.ExprID {
	if len(r.notes.undo) == 0 {
		return declared
	}
	tested := r.notes.byPath[pathOf(n, longestPath)].narrowed
	if tested == nil {
		return declared
	}
	return r.Expr(facts.Expr{Op: facts.OpUnion, N: facts.Narrowed, List: r.Exprs(append(slices.Clip(tested), declared)...)})
}

// name is a bare name, which the implicit receivers may supply.
func (r *reader) name(x facts.ExprID) facts.ExprID {
	values := slices.Clone(r.notes.byPath["this"].narrowed)
	needed := len(values)
	for _, receiver := range slices.Backward(r.receivers) {
		if len(values) >= mostAlternatives {
			return r.Within(x, append(values, 0)...)
		}
		if values = append(values, receiver.value); !receiver.isClass {
			needed = len(values)
		}
	}
	return r.Within(x, values[:needed]...)
}

// member is of.name, which may be an extension that one of the implicit receivers declares.
func (r *reader) member(of facts.ExprID, name string, want facts.Want) facts.ExprID {
	return r.name(r.Expr(facts.Expr{Op: facts.OpMember, Want: want, Name: r.Intern(name), X: of, N: uint32(r.Current())}))
}

// self is this or this@label.
func (r *reader) self(label string) facts.ExprID {
	var values []facts.ExprID
	for _, receiver := range slices.Backward(r.receivers) {
		if label != "" && label != receiver.label {
			continue
		}
		if values = append(values, receiver.value); label != "" || !receiver.maybe {
			return r.Union(values...)
		}
		if len(values) >= mostAlternatives {
			break
		}
	}
	return r.Union(append(values, 0)...)
}
