package ruby

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// walker turns one file's syntax into facts.
type walker struct {
	*build.Builder
	frame  *frame
	routes *routeScope
	// concerns holds the blocks of routes that are put aside by name, and rereadBytes counts those that were read again.
	concerns    map[string]syntax.Node
	rereadBytes int
	routeNames  map[string]bool
	// testedController is the controller that the RSpec group being read describes.
	testedController facts.ExprID
	// declared lists the locals in the order that they appeared, so that a block can forget its own.
	declared []string
	// scripts are the Ruby files that strings name, and evaluates is set once code from elsewhere is evaluated.
	scripts   []facts.Import
	evaluates bool
	// builtNames holds, for each local that is given built text, the last such expression.
	builtNames map[builtLocal]syntax.Node
}

type builtLocal struct {
	owner facts.DeclID
	name  string
}

// frame is a body that has its own locals: a file, a class, a module or a method.
type frame struct {
	// holder takes the methods that are defined here; namespace, the classes. Either may be 0, the file.
	holder, namespace facts.DeclID
	// context is where bare names are looked up from.
	context facts.DeclID
	// isMethod is set where a def only runs later; isSingleton, where a def belongs to the class itself.
	isMethod, isSingleton bool
	// onClass is set where self is the class and not an instance.
	onClass bool
	// method is the name that super calls.
	method string
	// isHidden is set where private or protected applies to the methods that are defined.
	isHidden bool
	// blocks counts the enclosing blocks whose owner decides what self is.
	blocks int
	// lent is set in a block that may be run on any object, so that a bare name may be anyone's method.
	lent bool
	// rebound is the self of a block given to instance_eval or its kin, and is nil elsewhere.
	rebound *facts.ExprID

	locals  map[string]bool
	returns []facts.ExprID
	// bases collects the holder's superclass and mixins, in the order that they were written.
	bases *[]facts.ExprID
	// described is the class that the innermost RSpec group describes.
	described facts.ExprID
	inGroup   bool
}

func extract(source []byte) (*facts.File, error) {
	tree, err := parser.Parse(source)
	if err != nil {
		return nil, err
	}
	defer tree.Release()
	w := &walker{Builder: build.New(source, traits), frame: &frame{locals: map[string]bool{}}, builtNames: map[builtLocal]syntax.Node{}}
	if isRoutesFile(tree.Root()) {
		w.routes = &routeScope{}
	}
	w.sequence(tree.Root())
	w.importScripts()
	w.hashTokens(tree.Root())
	w.DismissSyntax(tree.Root(), namesNothing)
	return w.Finish(), nil
}

// within reads a body in a frame of its own.
func (w *walker) within(f *frame, read func()) {
	outer := w.frame
	if f.locals == nil {
		f.locals = map[string]bool{}
	}
	w.frame = f
	forget := w.blockLocals()
	read()
	forget()
	w.frame = outer
}

// self is the receiver here, or 0 if it is not known.
func (w *walker) self() facts.ExprID {
	if w.frame.rebound != nil {
		return *w.frame.rebound
	}
	if w.frame.holder == 0 {
		return 0
	}
	instance := w.Of(facts.OpSelf, w.Ref(w.frame.holder))
	if w.frame.onClass {
		return w.Of(facts.OpTypeOf, instance)
	}
	return instance
}

// bare is a method that is named without a receiver.
func (w *walker) bare(name string) facts.ExprID {
	if w.frame.rebound != nil {
		return w.Union(w.Member(w.self(), name), w.lookUpFrom(0, name, facts.WantAny))
	}
	return w.lookUp(name, facts.WantAny)
}

// callAs records a call under a name that the callee's expression may not spell.
func (w *walker) callAs(name string, callee facts.ExprID, line int, args ...facts.Operand) facts.ExprID {
	return w.UseAs(name, w.Result(callee, args...), line, facts.UseCall)
}

// callValue records a call of a block, a Proc or a Method, which may run anything.
func (w *walker) callValue(line int) { w.Call(0, line, anyArguments) }

func (w *walker) lookUp(name string, want facts.Want) facts.ExprID {
	return w.lookUpFrom(w.frame.context, name, want)
}

func (w *walker) lookUpFrom(context facts.DeclID, name string, want facts.Want) facts.ExprID {
	return w.Expr(facts.Expr{Op: facts.OpName, Want: want, Name: w.Intern(name), N: uint32(context)})
}

// constant reads A, A::B or ::A, and leaves the site of the last name to the caller.
func (w *walker) constant(n syntax.Node) facts.ExprID {
	if n.Kind() == "constant" {
		return w.lookUp(n.Text(), facts.WantValue)
	}
	scope, name := n.Field("scope"), n.Field("name").Text()
	if !scope.Exists() {
		return w.lookUpFrom(0, name, facts.WantValue)
	}
	return w.MemberAs(w.mention(scope, facts.UseQualifier), name, facts.WantValue)
}

func isConstant(n syntax.Node) bool { return n.Kind() == "constant" || n.Kind() == "scope_resolution" }

// mention records a use of a constant, and reads any other expression as usual.
func (w *walker) mention(n syntax.Node, use facts.Use) facts.ExprID {
	if !isConstant(n) {
		return w.expr(n)
	}
	return w.Use(w.constant(n), n.EndLine(), use)
}

// constantPath is the constant that text such as "Admin::User" spells, with no site recorded.
func (w *walker) constantPath(text string) facts.ExprID { return w.pathAs(text, facts.WantValue) }

// mixedIn records the mention of a mixin and adds it to the bases. The base is an expression of its own:
// looking the mention up searches the bases, and must not meet itself there.
func (w *walker) mixedIn(module syntax.Node) {
	value := w.mention(module, facts.UseInherit)
	if isConstantName(module.Text()) {
		value = w.pathAs(module.Text(), facts.WantType)
	}
	w.addBase(value)
}

func (w *walker) pathAs(text string, want facts.Want) facts.ExprID {
	var value facts.ExprID
	for name := range strings.SplitSeq(strings.TrimPrefix(text, "::"), "::") {
		switch {
		case value != 0:
			value = w.MemberAs(value, name, want)
		case strings.HasPrefix(text, "::"):
			value = w.lookUpFrom(0, name, want)
		default:
			value = w.lookUp(name, want)
		}
	}
	return value
}

// anyArguments stands for arguments that are not written out.
var anyArguments = facts.Operand{Flags: facts.Spread | facts.KeywordSpread}
