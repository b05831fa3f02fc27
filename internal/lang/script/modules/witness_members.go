package modules

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// everyObjectHas lists the members of all objects, functions and errors.
var everyObjectHas = lang.WordSet(`__proto__ apply bind call captureStackTrace cause constructor hasOwnProperty isPrototypeOf length
	message name propertyIsEnumerable prototype stack stackTraceLimit toLocaleString toString valueOf`)

// weighMember judges a name that a class, an interface, an enumeration or an object does not declare.
func (r *resolver) weighMember(miss *lang.Miss) lang.Certainty {
	isSpecialName := !lang.IsWord(miss.Name) || strings.HasPrefix(miss.Name, "$")
	if everyObjectHas()[miss.Name] || isSpecialName || slices.ContainsFunc(miss.Types, isAmbient) {
		return lang.Excused
	}
	owner, receiver := miss.Types[0].Decl, miss.From.File.Exprs[miss.Expr.X].Op
	isCall, isTyped := miss.Use == facts.UseCall, r.isTyped(miss.From.Path)
	isThis := receiver == facts.OpSelf || receiver == facts.OpSuper
	// Any other receiver is only inferred, and may have been narrowed to a library's type.
	isNamedThere := receiver == facts.OpName &&
		miss.From.File.Name(miss.From.File.Exprs[miss.Expr.X].Name) == miss.Types[0].File.Name(owner.Name)
	isUnknown := len(miss.Declarations(miss.Name)) == 0
	isHere := func(p lang.Place) bool { return p.Path == miss.From.Path }
	isGlobal := isNamedThere && !slices.ContainsFunc(miss.Declarations(miss.Types[0].File.Name(owner.Name)), isHere)
	switch {
	case isGlobal && owner.Kind == facts.KindObject:
		// A global object may only stand in for the platform's: global.document = { ... }.
		return certainIf(miss.IsSlip())
	case isNamedThere && owner.Kind == facts.KindEnum:
		return lang.Certain
	case isNamedThere && owner.Kind == facts.KindObject && isTyped && r.isTyped(miss.Types[0].Path):
		return lang.Certain
	case isNamedThere && isTyped && owner.Kind == facts.KindClass && isUnknown:
		return lang.Certain
	case isThis && owner.Kind == facts.KindClass && isUnknown && (isTyped || receiver == facts.OpSuper && isCall):
		return lang.Certain
	case (isCall || isTyped && owner.Name != 0 || isNamedThere) && miss.IsSlip():
		return lang.Certain
	case isCall && isUnknown && (isNamedThere || isTyped && owner.Kind == facts.KindClass) && miss.IsUnheardOf():
		return lang.Probable
	}
	return lang.Excused
}

// isAmbient reports whether a type may only add to one that a library or the platform declares.
func isAmbient(t lang.Place) bool {
	around := t.File.Decls[t.Decl.Parent]
	isGlobal := t.File.Flags&facts.Script != 0 && t.Decl.Kind == facts.KindInterface
	return isGlobal || isDeclarations(t.Path) ||
		t.Decl.Kind == facts.KindModule && t.Decl.Flags.Has(facts.Abstract) || around.Kind == facts.KindModule && around.Flags.Has(facts.Abstract)
}

// weighExport judges a name that a module does not export.
func (r *resolver) weighExport(miss *lang.Miss) lang.Certainty {
	isElsewhere := func(other lang.Place) bool { return isAmbient(other) || isVariantOf(miss.Module.Key, other.Path) }
	if !lang.IsWord(miss.Name) || everyObjectHas()[miss.Name] || slices.ContainsFunc(miss.Declarations(miss.Name), isElsewhere) {
		return lang.Excused
	}
	isImport, isTyped := miss.Use == facts.UseImport, r.isTyped(miss.From.Path)
	// A mock may export more than what it stands for.
	mayBeMocked := slices.ContainsFunc(miss.From.File.Imports, func(i facts.Import) bool { return i.Flags&facts.Mocked != 0 })
	switch {
	case miss.Name == "default" && !isImport, r.asksForRelease(miss.From.Path, miss.Module.Key):
		return lang.Excused
	case lang.InFolder(miss.Module.Key, "fixtures", "__fixtures__"): // A package there may only share a library's name.
		return lang.Excused
	case r.isInOtherPackage(miss.From.Path, miss.Module.Key) && !miss.IsSlip():
		return lang.Unexplained // Its source was guessed from the name of a built file.
	case !mayBeMocked && !slices.ContainsFunc(miss.Scopes, r.mayExportMore):
		return certainIf(isImport || isTyped || miss.Use == facts.UseCall || miss.IsSlip())
	}
	return certainIf((isImport || miss.Use == facts.UseCall) && miss.IsSlip())
}

// asksForRelease reports whether a file's manifest names a version of the package that holds target, which may be an older one.
func (r *resolver) asksForRelease(from, target string) bool {
	r.readManifests()
	for own := range r.packagesAround(target) {
		for user := range r.packagesAround(from) {
			if version, ok := user.dependency(own.Name); ok && user != own {
				return strings.ContainsAny(version, "123456789") && !strings.Contains(version, ":")
			}
		}
		break
	}
	return false
}

func (r *resolver) isInOtherPackage(from, target string) bool {
	for own := range r.packagesAround(target) {
		for user := range r.packagesAround(from) {
			return user != own
		}
	}
	return false
}

// mayExportMore reports whether a file is anything but a plain ES module, whose exports are all written out.
func (r *resolver) mayExportMore(file lang.Place) bool {
	if file.File.Flags&facts.Script != 0 || isDeclarations(file.Path) {
		return true
	}
	text := r.text(file.Path)
	return !strings.Contains(text, "export ") && !lang.HasExtension(file.Path, ".vue", ".svelte") ||
		slices.ContainsFunc([]string{"module.exports", "exports.", "export =", "@typedef", "@callback"}, func(sign string) bool {
			return strings.Contains(text, sign)
		})
}

// isVariantOf recognises share.ios.ts beside share.ts.
func isVariantOf(file, other string) bool {
	return other != file && strings.HasPrefix(other, strings.TrimSuffix(file, path.Ext(file))+".") &&
		!strings.Contains(other, ".test.") && !strings.Contains(other, ".spec.")
}
