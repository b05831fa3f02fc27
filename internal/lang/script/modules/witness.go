package modules

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

func certainIf(condition bool) lang.Certainty {
	if condition {
		return lang.Certain
	}
	return lang.Excused
}

// Confirms makes the resolver a lang.Witness.
func (r *resolver) Confirms(miss *lang.Miss) bool { return r.Weigh(miss) == lang.Certain }

// Weigh makes it a lang.WaryWitness.
func (r *resolver) Weigh(miss *lang.Miss) (found lang.Certainty) {
	from := miss.From.Path
	switch {
	case miss.Expr == nil && miss.Module == nil:
		return lang.Excused // Whether a value fits a type is for the compiler to say.
	case miss.Expr == nil:
		found = certainIf(!r.toolMaySupply(from, miss.Name, miss.Module.Key) && !r.written(from).hasOwnRequire())
	case miss.Callees != nil:
		found = certainIf(r.isTyped(from) && !slices.ContainsFunc(miss.Callees, mayTakeOthers))
		if lang.HasExtension(from, ".vue", ".svelte") {
			found = min(found, lang.Unexplained) // Many builds do not check the types in a component.
		}
	case miss.Types != nil:
		found = r.weighMember(miss)
	case miss.Module != nil:
		found = r.weighExport(miss)
	default:
		found = r.weighGlobal(miss)
	}
	if found == lang.Excused || r.written(from).vouches(miss.Line, miss.Name, miss.Expr != nil && miss.Expr.Op == facts.OpMember) {
		return lang.Excused
	}
	// Where a whole file goes unchecked, only a misspelt call is sure to fail.
	if miss.Expr != nil && r.written(from).isSilenced() && (miss.Use != facts.UseCall || !miss.IsSlip()) {
		return lang.Excused
	}
	return found
}

// mayTakeOthers covers a signature without a body, to which any other declaration may add, and a member of a generic type,
// whose parameter may be void: new Subject<void>().next().
func mayTakeOthers(callee lang.Place) bool {
	owner := callee.Decl.Parent
	isTypeParameter := func(d facts.Decl) bool { return d.Kind == facts.KindTypeParam && d.Parent == owner }
	return callee.Decl.Flags.Has(facts.Abstract) && (isDeclarations(callee.Path) || owner == 0) ||
		owner != 0 && slices.ContainsFunc(callee.File.Decls, isTypeParameter)
}

func (r *resolver) written(file string) *source {
	if r.sources[file] == nil {
		if r.sources == nil {
			r.sources = map[string]*source{}
		}
		r.sources[file] = newSource(string(r.tree.Read(file)[0]))
	}
	return r.sources[file]
}

func (r *resolver) text(file string) string { return r.written(file).text }

// isTyped reports whether a file is TypeScript, in which even a read of what is not there is an error.
func (r *resolver) isTyped(file string) bool {
	return lang.HasExtension(file, ".ts", ".tsx", ".mts", ".cts") ||
		lang.HasExtension(file, ".vue", ".svelte") && strings.Contains(r.text(file), `lang="ts"`)
}

func isDeclarations(file string) bool { return strings.Contains(path.Base(file), ".d.") }
