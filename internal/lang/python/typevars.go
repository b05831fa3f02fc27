package python

import (
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

func isTypeVarMaker(name string) bool {
	return name == "TypeVar" || name == "ParamSpec" || name == "TypeVarTuple"
}

// typeVar declares T = TypeVar("T", bound=B). Other files see it as an alias of its bound.
func (w *walker) typeVar(whole, name, call syntax.Node) {
	w.Call(w.callee(call.FirstChild()))
	var bound facts.ExprID
	for arg := range call.Field("arguments").Named() {
		if arg.Kind() != "keyword_argument" {
			if arg.Prev().Kind() != "(" {
				w.annotation(arg)
			}
		} else if value := w.annotation(arg.Field("value")); arg.FirstChild().Text() == "bound" {
			bound = value
		}
	}
	w.typeVars[name.Text()] = bound
	w.frame.add(name.Text())
	w.Decl(w.declareAlias(whole, name)).Value = bound
}

// noteTypeVar records the mention of a TypeVar, which a type parameter of the same name would hide.
func (w *walker) noteTypeVar(name string, line int) {
	if _, ok := w.typeVars[name]; ok && w.IsLocal(name) {
		if w.frame.kind == classFrame {
			defer w.Excuse(facts.Probing)() // It may be the class's own, which a method's header sees and its scope does not.
		}
		w.Use(w.Global(name, facts.WantAny), line, facts.UseType)
	}
}

// typeParameters declares the [T, U: Bound] of a definition.
func (w *walker) typeParameters(list syntax.Node) []facts.DeclID {
	var declared []facts.DeclID
	for param := range list.Named() {
		id := w.typeParameter(param.Field("name"), 0)
		bound := w.annotation(param.Field("bound"))
		w.Decl(id).Value = bound
		w.annotation(param.Field("default"))
		declared = append(declared, id)
	}
	return declared
}

func (w *walker) typeParameter(name syntax.Node, bound facts.ExprID) facts.DeclID {
	id := w.Declare(build.Decl{Name: name.Text(), Kind: facts.KindTypeParam, Whole: build.At(name)})
	w.Decl(id).Value = bound
	return id
}

// implicitTypeParameters declares the file's TypeVars that a signature or a base list is the first to use.
func (w *walker) implicitTypeParameters(n syntax.Node) []facts.DeclID {
	if len(w.typeVars) == 0 {
		return nil
	}
	var declared []facts.DeclID
	for name := range n.Descendants() {
		if name.Kind() != "identifier" {
			continue
		}
		if bound, ok := w.typeVars[name.Text()]; ok && !w.IsLocal(name.Text()) {
			declared = append(declared, w.typeParameter(name, bound))
		}
	}
	return declared
}
