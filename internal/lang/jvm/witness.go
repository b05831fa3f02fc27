package jvm

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/jvm/platform"
	"github.com/zeroproof/zeroproof/internal/words"
)

// witness knows that a build may add types to any package, and that Kotlin's library adds functions to every type.
type witness struct{}

func (witness) Confirms(miss *lang.Miss) bool {
	switch {
	case miss.Expr == nil || miss.IsIncomplete || path.Ext(miss.From.Path) == ".kts" || objectMembers()[miss.Name]:
		return false
	case len(miss.Callees) > 0:
		return confirmsCall(miss)
	case miss.Module != nil:
		return false
	case len(miss.Types) > 0:
		return confirmsMember(miss)
	case slices.ContainsFunc(miss.Declarations(miss.Name), func(at lang.Place) bool { return at.Path == miss.From.Path && isImport(at) }):
		return false // What the file imports from a package of ours may be generated.
	case isTypeName(miss):
		return confirmsType(miss)
	case isJava(miss.From):
		return miss.Use != facts.UseQualifier && miss.Expr.Want != facts.WantType || miss.IsCalledOn()
	}
	return miss.Use != facts.UseQualifier && miss.Expr.Want != facts.WantType && miss.IsSlip() && !isKotlinFunction(miss.Name)
}

var objectMembers = lang.WordSet(platform.Constructor + " getClass javaClass toString equals hashCode clone wait notify notifyAll finalize")

func isImport(at lang.Place) bool { return at.Decl.Kind == facts.KindAlias }

func isJava(at lang.Place) bool { return path.Ext(at.Path) == ".java" }

// confirmsCall trusts the number and the names of the arguments, and not their types.
func confirmsCall(miss *lang.Miss) bool {
	// The other language sees other parameters, as with @JvmOverloads. An extension may share its name with a library's member.
	isForeign := func(callee lang.Place) bool {
		return isJava(callee) != isJava(miss.From) || callee.Decl.Flags.Has(facts.Extension)
	}
	switch {
	case miss.FitsByShape || slices.ContainsFunc(miss.Callees, isForeign):
		return false
	case miss.Expr.Op == facts.OpMember || miss.Callees[0].Decl.Kind.IsType():
		return isJava(miss.From) || !isKotlinFunction(miss.Name) && !isImported(miss)
	case isJava(miss.From):
		return miss.Callees[0].Path == miss.From.Path || len(miss.From.File.Opens) == 0
	}
	return miss.Expr.List.Len == 0 && !miss.From.IsInHeir() && !isKotlinFunction(miss.Name)
}

// isImported reports whether the file imports the name of a member, which is then also an extension's.
func isImported(miss *lang.Miss) bool {
	return miss.Expr.Op == facts.OpMember && slices.ContainsFunc(miss.From.File.Imports, func(i facts.Import) bool {
		return platform.LastName(i.Spec) == miss.Name
	})
}

func confirmsMember(miss *lang.Miss) bool {
	isAllJava := isJava(miss.From) && !slices.ContainsFunc(miss.Types, func(t lang.Place) bool { return !isJava(t) })
	switch {
	case !isAllJava:
		return miss.Use != facts.UseImport && miss.IsSlip() && !isKotlinFunction(miss.Name) && !isImported(miss) && !isKotlinMember(miss)
	case miss.Use == facts.UseWrite && miss.Expr.Want == facts.WantFunction:
		return miss.Types[0].Decl.Kind == facts.KindInterface // It is an element of an annotation.
	}
	return !miss.IsInferred || len(miss.Declarations(miss.Name)) == 0
}

// isKotlinMember covers the names that the compiler and its plugins give to members: getSize for size, serializer.
func isKotlinMember(miss *lang.Miss) bool {
	isDeclared := func(name string) bool { return len(miss.Declarations(name)) > 0 }
	return miss.Name == "serializer" || miss.Name == "Companion" || strings.HasPrefix(miss.Name, "component") ||
		strings.Contains(miss.Name, "$") || slices.ContainsFunc(otherNames(miss.Name), isDeclared)
}

func isTypeName(miss *lang.Miss) bool {
	isConstant := miss.Name == strings.ToUpper(miss.Name) && miss.Use == facts.UseValue && miss.Expr.Want != facts.WantType
	return words.IsCapitalised(miss.Name) && !isConstant && miss.Expr.Want != facts.WantFunction
}

// confirmsType takes a type for generated into the file's package, unless it is known to belong to another.
func confirmsType(miss *lang.Miss) bool {
	ownPackage := miss.From.File.Package + "." + miss.Name
	switch {
	case !isJava(miss.From) && isKotlinType(miss.Name), miss.Name == "R", miss.Name == "BuildConfig", slices.Contains(miss.Imported(), ownPackage):
		return false
	case importedTypes()[miss.Name] || len(miss.Imported()) > 0:
		return true
	}
	return !miss.IsInOtherFiles(miss.Name) && slices.ContainsFunc(miss.Declarations(miss.Name), isTopLevelType)
}

func isTopLevelType(at lang.Place) bool { return at.Decl.Kind.IsType() && at.Decl.Parent == 0 }
