package rust

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Confirms is true unless a macro, a dependency or the prelude may supply the name.
func (m *modules) Confirms(miss *lang.Miss) bool {
	from := miss.From
	switch {
	case !m.isCompiled(from.Path) || strings.HasSuffix(miss.Name, "!") || miss.Name == "_":
		return false
	case miss.Expr == nil:
		isPlain := strings.HasPrefix(miss.Name, modPrefix) && !strings.Contains(miss.Name, modAt) && !strings.Contains(miss.Name, "/")
		return isPlain && !hasItemMacros(from.File) && !m.tree.Has(path.Join(m.packages.holding(from.Path).folder, "build.rs"))
	case isRewritten(from):
		return false
	case miss.Callees != nil:
		return hasPlainReceiver(miss) && !slices.ContainsFunc(miss.Callees, mayTakeOtherArguments)
	case slices.ContainsFunc(slices.Concat(miss.Scopes, miss.Types), func(p lang.Place) bool { return mayGenerate(p.File) }):
		return false
	case miss.Types != nil:
		return lacksMember(miss)
	case len(miss.Declarations(miss.Name+"!")) > 0 && miss.Use == facts.UseImport, isDeclaredInScopes(miss):
		return false
	case miss.Module != nil:
		return miss.Module.Status == lang.Found && len(miss.Scopes) > 0
	case inPrelude()[miss.Name]:
		return false
	case miss.Expr.Want == facts.WantType && !isCapitalized(miss.Name):
		return m.isNoCrate(from.Path, miss.Name)
	}
	// A macro among the statements may declare a function or a type.
	return !callsUnknownMacro(from) || miss.IsSlip()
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
	return isTraits || isRewritten(callee) || hasItemMacros(callee.File)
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
		if isCapitalized(miss.Name) && strings.ToUpper(miss.Name) != miss.Name && miss.Use != facts.UseType && miss.Use != facts.UseQualifier {
			return true
		}
	case facts.KindInterface:
	default:
		return false
	}
	return !isCommonMember(miss.Name) && !fromStandardTrait()[miss.Name] && miss.IsSlip()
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

// mayGenerate reports whether a macro or an attribute in a file may declare what the file does not spell.
func mayGenerate(f *facts.File) bool {
	return hasItemMacros(f) || slices.ContainsFunc(f.Decls, func(d facts.Decl) bool { return hasMark(f, &d, generatesMark) })
}

func hasItemMacros(f *facts.File) bool {
	return slices.ContainsFunc(f.Sites, func(site facts.Site) bool {
		owner := f.Decls[site.Owner].Kind
		return (owner == facts.KindFile || owner.HasMembers()) && isUnknownMacro(f, site)
	})
}

func callsUnknownMacro(p lang.Place) bool {
	return slices.ContainsFunc(p.File.Sites, func(site facts.Site) bool {
		return p.File.Decls[site.Owner].Span.Overlaps(p.Decl.Span) && site.Owner != 0 && isUnknownMacro(p.File, site)
	})
}

func isUnknownMacro(f *facts.File, site facts.Site) bool {
	name, isMacro := strings.CutSuffix(f.Name(site.Name), "!")
	return isMacro && site.Use == facts.UseCall && !isExpressionMacro(name) && !declaresWhatItSpells()[name]
}

// isRewritten reports whether an attribute that is not known stands on a declaration, or on one around it.
func isRewritten(p lang.Place) bool {
	for d := p.Decl; d.Kind != facts.KindFile; d = &p.File.Decls[d.Parent] {
		if hasMark(p.File, d, generatesMark) {
			return true
		}
	}
	return false
}

func hasMark(f *facts.File, d *facts.Decl, name string) bool {
	return slices.ContainsFunc(f.Operands(d.Marks), func(mark facts.Operand) bool { return f.Name(mark.Name) == name })
}
