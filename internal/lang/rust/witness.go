package rust

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/words"
)

// Confirms is true unless a macro, a dependency or the prelude may supply the name.
func (m *modules) Confirms(miss *lang.Miss) bool {
	from := miss.From
	switch {
	case !m.isCompiled(from.Path) || strings.HasSuffix(miss.Name, "!") || miss.Name == "_":
		return false
	case miss.Expr == nil:
		isPlain := strings.HasPrefix(miss.Name, modPrefix) && !strings.Contains(miss.Name, modAt) && !strings.Contains(miss.Name, "/")
		return isPlain && !hasItemMacros(miss, from.File, false) && !m.tree.Has(path.Join(m.packages.holding(from.Path).folder, "build.rs"))
	case isRewritten(from) || m.mayBePinned(miss):
		return false
	case miss.Callees != nil:
		return hasPlainReceiver(miss) && !slices.ContainsFunc(miss.Callees, func(callee lang.Place) bool {
			return mayTakeOtherArguments(callee) || hasItemMacros(miss, callee.File, true)
		})
	case mayBeGenerated(miss):
		return false
	case miss.Types != nil:
		return lacksMember(miss)
	case len(miss.Declarations(miss.Name+"!")) > 0 && miss.Use == facts.UseImport, isDeclaredInScopes(miss):
		return false
	case miss.Module != nil:
		return miss.Module.Status == lang.Found && len(miss.Scopes) > 0
	case inPrelude()[miss.Name]:
		return false
	case miss.Expr.Want == facts.WantType && !words.IsCapitalised(miss.Name):
		return m.isNoCrate(from.Path, miss.Name)
	}
	// A macro among the statements may declare a function or a type.
	return !callsUnknownMacro(from) || miss.IsSlip()
}

// Lacks looks past the repository's own macros, and past the standard library's traits, whose methods are known.
func (m *modules) Lacks(miss *lang.Miss) bool {
	isUnreadable := func(p lang.Place) bool { return len(p.File.Errors) > 0 || !m.isCompiled(p.Path) }
	isMethod := miss.Types != nil && miss.Types[0].Decl.Kind != facts.KindModule && miss.Types[0].Decl.Kind != facts.KindType
	switch {
	case words.IsCapitalised(miss.Name) || miss.Expr.Want != facts.WantFunction || strings.HasSuffix(miss.Name, "!"):
		return false
	case miss.OpensOutside || m.mayBePinned(miss) || slices.ContainsFunc(slices.Concat(miss.Scopes, miss.Types), isUnreadable):
		return false
	case miss.Types == nil:
		return len(miss.Scopes) > 0 && !inPrelude()[miss.Name] && !isDeclaredInScopes(miss) && !mayBeGenerated(miss)
	}
	return isMethod && !standardMethods()[miss.Name] && !slices.ContainsFunc(miss.OutsideBases, isUnknownTrait) &&
		(miss.IsStatic || !slices.ContainsFunc(miss.Types, derefsToUnknown)) && !mayBeGenerated(miss)
}

// isUnknownTrait is false of the standard library's, and of those that are named without a path, as only the prelude's can be.
func isUnknownTrait(trait string) bool {
	crate, _, _ := strings.Cut(strings.ReplaceAll(trait, "::", "."), ".")
	return crate != "std" && crate != "core" && crate != "alloc" && !inPrelude()[trait]
}

// derefsToUnknown is true of an implementation of Deref whose target is neither a slice nor str.
func derefsToUnknown(block lang.Place) bool {
	f := block.File
	return slices.ContainsFunc(f.Decls, func(d facts.Decl) bool {
		target := &f.Exprs[d.Value]
		isKnown := target.Op == facts.OpBuiltin && (f.Name(target.Name) == "Vec" || f.Name(target.Name) == "str") // [T] is read as Vec.
		return &f.Decls[d.Parent] == block.Decl && f.Name(d.Name) == "Target" && !isKnown
	})
}

// mayBePinned reports whether a lookup left its own package, which takes the published version of one in the repository.
func (m *modules) mayBePinned(miss *lang.Miss) bool {
	home := m.packages.holding(miss.From.Path)
	for p := home; ; p = m.packages.holding(p.folder) {
		if slices.ContainsFunc(slices.Concat(miss.Scopes, miss.Types, miss.Callees), func(place lang.Place) bool {
			other := m.packages.holding(place.Path)
			return other != home && slices.ContainsFunc(p.published, func(name string) bool { return len(m.packages.byName[name]) > 0 })
		}) {
			return true
		}
		if p.folder == "." {
			return false
		}
	}
}

// isCompiled reports whether a chain of `mod` lines leads from the root of a crate to a file.
func (m *modules) isCompiled(file string) bool {
	return m.compiled[file] && m.packages.holding(file).hasManifest
}

// hasPlainReceiver rules out a method of a value whose type had to be inferred: client.get(url).await.json().
func hasPlainReceiver(miss *lang.Miss) bool {
	if miss.Expr.Op != facts.OpMember {
		return true
	}
	plain := []facts.Op{facts.OpSelf, facts.OpInstance, facts.OpTypeOf, facts.OpName, facts.OpMember, facts.OpModule}
	return slices.Contains(plain, miss.From.File.Exprs[miss.Expr.X].Op)
}

// mayTakeOtherArguments is true of a trait's method too, since another trait may have one of the same name.
func mayTakeOtherArguments(callee lang.Place) bool {
	isTraits := callee.Decl.Flags.Has(facts.Overrides) || callee.File.Decls[callee.Decl.Parent].Kind == facts.KindInterface
	return isTraits || isRewritten(callee)
}

// isDeclaredInScopes covers a name that is imported by a path which could not be followed, as through a cycle of wildcards.
func isDeclaredInScopes(miss *lang.Miss) bool {
	return slices.ContainsFunc(miss.Declarations(miss.Name), func(declared lang.Place) bool {
		isMember := declared.Decl.Kind == facts.KindMethod || declared.Decl.Kind == facts.KindField
		return !isMember && slices.ContainsFunc(miss.Scopes, func(scope lang.Place) bool { return scope.Path == declared.Path })
	})
}

// lacksMember trusts the list of a type's fields and variants. A library's trait can give a method to every type, so that must be a slip.
func lacksMember(miss *lang.Miss) bool {
	switch t := miss.Types[0]; t.Decl.Kind {
	case facts.KindClass:
		if miss.Expr.Want == facts.WantValue {
			return true
		}
	case facts.KindEnum:
		isNamedAsVariant := words.IsCapitalised(miss.Name) && strings.ToUpper(miss.Name) != miss.Name
		if isNamedAsVariant && miss.Use != facts.UseType && miss.Use != facts.UseQualifier {
			return true
		}
	case facts.KindInterface:
	default:
		return false
	}
	return !standardMethods()[miss.Name] && miss.IsSlip()
}

// isNoCrate reports whether the first name of a path is surely meant as a module. A crate's name need not be its package's.
func (m *modules) isNoCrate(file, name string) bool {
	if _, hasFile := m.locate(file, name, ""); !hasFile && !standardModules()[name] {
		return false
	}
	for p := m.packages.holding(file); ; p = m.packages.holding(p.folder) {
		if slices.ContainsFunc(p.dependencies, func(dependency string) bool { return slices.Contains(spellings(dependency), name) }) {
			return false
		}
		if p.folder == "." {
			return true
		}
	}
}

// spellings lists the names that the crate of a package is likely to have: md5 for md-5, xml for xml-rs.
func spellings(dependency string) []string {
	return append(strings.Split(dependency, "_"), dependency, strings.ReplaceAll(dependency, "_", ""))
}
