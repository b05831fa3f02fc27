package python

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// makingCall observes a call that may define names which no statement declares.
func (w *walker) makingCall(n syntax.Node, name string, args []facts.Operand) {
	function := n.FirstChild()
	switch {
	case name == "setattr" && len(args) == 3 && function.Kind() == "identifier":
		flags := facts.DefinesMember
		if argument(n, 0, "").Text() == "builtins" {
			flags = facts.DefinesGlobal
		}
		w.maker(name, args[0].Expr, argument(n, 1, ""), n.Line(), flags)
	case name == "exec" && function.Kind() == "identifier" && w.frame.kind != functionFrame:
		w.maker(name, w.ownNamespace(), syntax.Node{}, n.Line(), facts.DefinesMember)
	case name == "update" && function.Kind() == "attribute":
		w.storeIn(function.FirstChild(), syntax.Node{}, n.Line())
	case (name == "setdefault" || name == "__setitem__") && function.Kind() == "attribute":
		w.storeIn(function.FirstChild(), argument(n, 0, ""), n.Line())
	case name == "globals" && n.Parent().Kind() != "subscript" && n.Parent().Kind() != "attribute":
		w.maker("globals()", w.Module(ownModule), syntax.Node{}, n.Line(), facts.DefinesMember|facts.MayDefine)
	case name == "install" && w.origins["gettext"] != "":
		w.Dynamic("gettext", 0, "_", "_", n.Line(), facts.DefinesGlobal)
		w.Dynamic("gettext", 0, "", "gettext", n.Line(), facts.DefinesGlobal)
	default:
		w.dataMakers(n, name, args)
	}
}

// dataMakers observes the relations and the queries that give members to the records of a database.
func (w *walker) dataMakers(n syntax.Node, called string, args []facts.Operand) {
	made := func(name string) { w.Dynamic(called, 0, name, name, n.Line(), facts.DefinesMember) }
	madeBy := func(text syntax.Node) {
		if name, ok := literal(text); ok {
			made(name)
		}
	}
	switch called {
	case "OneToOneField":
		made(strings.ToLower(w.File.Name(w.Decl(w.frame.class).Name)))
	case "backref", "add_to_class":
		madeBy(argument(n, 0, "name"))
	}
	for _, arg := range args {
		switch keyword := w.File.Name(arg.Name); {
		case keyword == "related_name" || keyword == "to_attr" || keyword == "backref":
			madeBy(argument(n, byKeyword, keyword))
		case keyword != "" && called == "annotate":
			made(keyword)
		case keyword == "extra" && strings.HasSuffix(called, "ConfigDict"):
			w.allowExtra(argument(n, byKeyword, keyword), w.frame.class)
		}
	}
}

// allowExtra observes the setting with which a pydantic model keeps the fields that it does not declare.
func (w *walker) allowExtra(value syntax.Node, model facts.DeclID) {
	if model != 0 && strings.Contains(value.Text(), "allow") {
		w.maker("extra fields", w.Ref(model), syntax.Node{}, value.Line(), facts.DefinesMember)
	}
}

// storeIn observes a store under a key, which defines a name if the dictionary is a namespace.
func (w *walker) storeIn(dictionary, key syntax.Node, line int) {
	name, isCall := lastName(dictionary), dictionary.Kind() == "call"
	switch {
	case dictionary.Text() == "sys.modules" && key.Text() == "__name__":
		w.maker("sys.modules", w.Module(ownModule), syntax.Node{}, line, facts.DefinesMember)
	case dictionary.Text() == "sys.modules":
		w.maker("sys.modules", 0, key, line, facts.DefinesModule)
	case name == "__dict__" && dictionary.Kind() == "attribute":
		w.maker(name, w.path(dictionary.FirstChild()), key, line, facts.DefinesMember)
	case isCall && name == "globals":
		w.maker("globals()", w.Module(ownModule), key, line, facts.DefinesMember)
	case isCall && name == "vars" && argument(dictionary, 0, "").Exists():
		w.maker("vars()", w.path(argument(dictionary, 0, "")), key, line, facts.DefinesMember)
	case isCall && (name == "vars" || name == "locals") && w.frame.kind != functionFrame:
		w.maker(name+"()", w.ownNamespace(), key, line, facts.DefinesMember)
	}
}

// assigning observes the target of an assignment.
func (w *walker) assigning(target syntax.Node) {
	switch object := target.FirstChild(); {
	case w.frame.kind == classFrame && target.Text() == "extra":
		w.allowExtra(target.Parent(), w.frame.outer.class) // class Config: extra = "allow"
	case w.frame.kind == classFrame && target.Text() == "model_config" && target.Parent().Field("right").Kind() == "dictionary":
		w.allowExtra(target.Parent(), w.frame.class)
	case target.Kind() == "attribute" && lastName(target) == "__dict__":
		w.storeIn(target, syntax.Node{}, target.Line())
	case target.Kind() == "subscript":
		w.storeIn(object, target.Field("subscript"), target.Line())
	case target.Kind() == "attribute" && object.Text() == "builtins":
		w.Dynamic("builtins", 0, lastName(target), lastName(target), target.Line(), facts.DefinesGlobal)
	}
}

// ownNamespace is the module or the class whose body is being read.
func (w *walker) ownNamespace() facts.ExprID {
	if w.frame.kind == moduleFrame {
		return w.Module(ownModule)
	}
	return w.Ref(w.frame.decl)
}

func (w *walker) maker(what string, receiver facts.ExprID, name syntax.Node, line int, flags facts.DynamicFlags) {
	p := w.literalEnds(name)
	if text, ok := literal(name); ok {
		p = namePattern{prefix: text, suffix: text}
	}
	w.Dynamic(what, receiver, p.prefix, p.suffix, line, flags)
}
