package csharp

import (
	"slices"
	"strings"
	"unicode"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// witness knows that a project file may bring in any namespace, and that a library may extend any type with a method.
type witness struct{}

func (witness) Confirms(miss *lang.Miss) bool {
	switch {
	case miss.Expr == nil || miss.Module != nil || miss.IsIncomplete || unwritten()[miss.Name]:
		return false
	case len(miss.Callees) > 0:
		return !slices.ContainsFunc(miss.Callees, func(callee lang.Place) bool { return callee.Decl.Flags.Has(facts.Extension) })
	case len(miss.Types) > 0:
		return confirmsMember(miss)
	}
	isNoType := miss.Expr.Want == facts.WantNoType || miss.Expr.Want != facts.WantType && !unicode.IsUpper(rune(miss.Name[0]))
	// <Using Include="System.Math" Static="true" />
	return isNoType && miss.From.IsInType() && !strings.HasPrefix(miss.Name, "__") && !miss.IsInOtherFiles("Static")
}

// unwritten are the members that the compiler or the platform gives to types of ours, and the names that are keywords in some places.
var unwritten = lang.WordSet(constructorName + " " + indexerName + ` Equals ReferenceEquals GetType MemberwiseClone ToString GetHashCode
	Finalize Value HasValue GetValueOrDefault HasFlag CompareTo GetTypeCode Deconstruct EqualityContract PrintMembers Invoke BeginInvoke
	EndInvoke DynamicInvoke GetInvocationList Method Target Add GetEnumerator
	value field args var dynamic nint nuint nameof async await global _`)

func confirmsMember(miss *lang.Miss) bool {
	// A property may have the name of a type: User.Identity.
	mayBeProperty := miss.IsOnType && miss.From.IsInHeir()
	switch class := miss.Types[0]; {
	case mayBeStandard(class.File.Name(class.Decl.Name)) || slices.ContainsFunc(class.File.Spaces, isPlatformSpace):
		return false // It stands in for the platform's type, in only some builds.
	case miss.IsSlip():
		return !mayBeProperty || miss.From.Path == miss.Types[0].Path || len(miss.Types) == 1 && miss.Types[0].Decl.Flags.Has(facts.Static)
	case miss.IsInferred || mayBeProperty:
		return false
	}
	isOnBase := miss.From.File.Exprs[miss.Expr.X].Op == facts.OpSuper
	return miss.Use != facts.UseCall || miss.IsOnType || isOnBase
}
