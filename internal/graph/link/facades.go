package link

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// isOnFacade reports whether a chain of calls starts at one of a framework's classes: Route::prefix('a')->group(...).
func isOnFacade(fw *framework.Framework, call resolve.Origin) bool {
	if chain := chainOf(call); chain != nil {
		call = chain[len(chain)-1]
	}
	receiver, ok := receiverOf(call)
	return ok && fw.Facades.Has(calledName(receiver))
}

func (g *Graph) mentionsFacade(fam *resolve.Family, fw *framework.Framework, file int32) bool {
	for name := range fw.Facades.All() {
		if slices.Contains(g.Mentioning(fam, fam.Intern(name)), file) {
			return true
		}
	}
	return false
}

// handlingByName finds a handler that a string names: "PotController@show". The class may be in any namespace.
func (r *routing) handlingByName(fw *framework.Framework, value resolve.Origin) (h handling) {
	for _, text := range r.Texts(value.File, value.Expr) {
		class, action, _ := strings.Cut(text, fw.ActionSeparator)
		h.handlers = append(h.handlers, r.methodsNamed(class, action)...)
	}
	h.isUnresolved = h.handlers == nil
	return h
}

// methodsNamed finds a method in every class whose last name is that of class.
func (r *routing) methodsNamed(class, action string) (methods []Symbol) {
	for _, t := range r.classesNamed(class) {
		for _, method := range r.methodsOfName(t, action) {
			methods = resolve.AppendNew(methods, method)
		}
	}
	return methods
}

func (g *Graph) methodsOfName(class *resolve.Type, name string) (methods []Symbol) {
	for _, m := range g.TypeMember(class, g.FamilyOfType(class).Intern(name), facts.WantFunction).Members {
		methods = append(methods, m.Symbol)
	}
	return methods
}

func (r *routing) classesNamed(class string) (types []*resolve.Type) {
	for _, declared := range r.Declarations(r.family, r.family.Intern(class[strings.LastIndexAny(class, `\.`)+1:])) {
		if r.Decl(declared).Kind.IsType() {
			types = append(types, r.TypeAt(declared))
		}
	}
	return types
}
