package rust

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// mayBeGenerated reports whether a macro or an attribute in the files that were searched may declare a name.
func mayBeGenerated(miss *lang.Miss) bool {
	var files []*facts.File
	for _, p := range slices.Concat(miss.Scopes, miss.Types) {
		if !slices.Contains(files, p.File) {
			files = append(files, p.File)
		}
	}
	return slices.ContainsFunc(files, func(f *facts.File) bool {
		isMarked := func(d facts.Decl) bool { return hasMark(f, &d, generatesMark) }
		return spellsDeclaration(f, miss.Name) || hasItemMacros(miss, f, miss.Expr.Want == facts.WantFunction) ||
			slices.ContainsFunc(f.Decls, isMarked)
	})
}

// hasItemMacros reports whether a file calls a macro outside its functions. With trustOwn, one that hides no name does not count.
func hasItemMacros(miss *lang.Miss, f *facts.File, trustOwn bool) bool {
	return slices.ContainsFunc(f.Sites, func(site facts.Site) bool {
		owner := f.Decls[site.Owner].Kind
		return (owner == facts.KindFile || owner.HasMembers()) && isUnknownMacro(f, site) &&
			(!trustOwn || !hidesNoName(miss, f.Name(site.Name), 0))
	})
}

// hidesNoName reports whether a macro is the repository's, and builds no name: all that it declares is spelt in it or in its arguments.
func hidesNoName(miss *lang.Miss, macro string, depth int) bool {
	const deepest = 3
	definitions := miss.Declarations(macro)
	return len(definitions) > 0 && depth < deepest && !slices.ContainsFunc(definitions, func(p lang.Place) bool {
		return p.Decl.Kind == facts.KindAlias || spellsDeclaration(p.File, miss.Name) ||
			slices.ContainsFunc(p.File.Sites, func(site facts.Site) bool {
				inner := p.File.Name(site.Name)
				isInside := &p.File.Decls[site.Owner] == p.Decl
				return isInside && (inner == miss.Name && site.Use != facts.UseCall ||
					inner != macro && isUnknownMacro(p.File, site) && !hidesNoName(miss, inner, depth+1))
			})
	})
}

func spellsDeclaration(f *facts.File, name string) bool {
	return hasMark(f, &f.Decls[0], unreadMark+name) || hasMark(f, &f.Decls[0], unreadMark+"*")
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
