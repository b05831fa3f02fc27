package modules

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lazy"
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
		found = certainIf(!r.toolMaySupply(from, miss.Name, miss.Module.Key) && !ownRequire.MatchString(r.text(from)))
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
	if found == lang.Excused || vouches(r.text(from), miss.Line, miss.Name, miss.Expr != nil && miss.Expr.Op == facts.OpMember) {
		return lang.Excused
	}
	// Where a whole file goes unchecked, only a misspelt call is sure to fail.
	if miss.Expr != nil && fileSilencer.MatchString(r.text(from)) && (miss.Use != facts.UseCall || !miss.IsSlip()) {
		return lang.Excused
	}
	return found
}

// ownRequire is how a bundle or an AMD module gets a require that need not look for files.
var ownRequire = lazy.Compile(`function\s*\(require\b`)

// mayTakeOthers covers a signature without a body, to which any other declaration may add, and a member of a generic type,
// whose parameter may be void: new Subject<void>().next().
func mayTakeOthers(callee lang.Place) bool {
	owner := callee.Decl.Parent
	isTypeParameter := func(d facts.Decl) bool { return d.Kind == facts.KindTypeParam && d.Parent == owner }
	return callee.Decl.Flags.Has(facts.Abstract) && (isDeclarations(callee.Path) || owner == 0) ||
		owner != 0 && slices.ContainsFunc(callee.File.Decls, isTypeParameter)
}

func (r *resolver) text(file string) string {
	text, known := r.texts[file]
	if !known {
		if r.texts == nil {
			r.texts = map[string]string{}
		}
		text = string(r.tree.Read(file)[0])
		r.texts[file] = text
	}
	return text
}

// isTyped reports whether a file is TypeScript, in which even a read of what is not there is an error.
func (r *resolver) isTyped(file string) bool {
	return lang.HasExtension(file, ".ts", ".tsx", ".mts", ".cts") ||
		lang.HasExtension(file, ".vue", ".svelte") && strings.Contains(r.text(file), `lang="ts"`)
}

func isDeclarations(file string) bool { return strings.Contains(path.Base(file), ".d.") }
