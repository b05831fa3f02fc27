package php

import (
	"slices"
	"strings"
	"unicode"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Confirms knows that a library may declare any global name, and that a value may have more members than its declared type.
func (includes) Confirms(miss *lang.Miss) bool {
	switch {
	case miss.Expr == nil || miss.IsIncomplete || strings.HasPrefix(miss.Name, "__") && len(miss.Callees) == 0 && !isOnParent(miss):
		return false
	case len(miss.Callees) > 0:
		return !slices.ContainsFunc(miss.Callees, isVariadic)
	case len(miss.Types) > 0:
		return confirmsMember(miss)
	case miss.Module != nil:
		return confirmsClass(miss)
	}
	return miss.Use == facts.UseCall && !mayBeLibraryFunction(miss.Name) && miss.IsSlip()
}

// isVariadic knows ...$rest, which takes named arguments too.
func isVariadic(callee lang.Place) bool {
	return slices.ContainsFunc(callee.File.Operands(callee.Decl.Params), func(p facts.Operand) bool {
		return p.Flags.Has(facts.Spread) && p.Name != 0
	})
}

func isOnParent(miss *lang.Miss) bool {
	return miss.Expr.Op == facts.OpMember && miss.From.File.Exprs[miss.Expr.X].Op == facts.OpSuper
}

func confirmsMember(miss *lang.Miss) bool {
	class, isOnSelf := miss.Types[0].Decl, miss.From.File.Exprs[miss.Expr.X].Op == facts.OpSelf
	switch isTrait := !class.Contract.Has(facts.Enforced); {
	case isTrait:
		return false // Its users supply what it lacks.
	case miss.IsSlip():
		return true
	case strings.HasPrefix(miss.Name, "$") || miss.IsWaived() || miss.Use == facts.UseValue && miss.Expr.Want == facts.WantFunction:
		return false // Any code may add a property, and a pair that looks like a callable may be data.
	case isOnParent(miss):
		return true
	case testPaths.Match(miss.From.Path) && !miss.IsOnType:
		return false // It may be meant to fail, or be a mock.
	}
	return class.Contract.Has(facts.Concrete) && (isOnSelf || miss.IsOnType || !miss.IsInferred)
}

// confirmsClass covers a class that is used without its import, and so is looked for in the file's own namespace.
func confirmsClass(miss *lang.Miss) bool {
	file := miss.From.File
	// Naming a class loads nothing, and neither does an attribute.
	isLoaded := miss.Use != facts.UseValue && miss.Use != facts.UseImport && !slices.ContainsFunc(file.Lists, func(o facts.Operand) bool {
		return o.Name != 0 && file.Name(o.Name) == miss.Name && file.Exprs[o.Expr].Op == facts.OpCall
	})
	isOwnSpace := miss.Module.Key != "" && slices.Contains(file.Spaces, miss.Module.Key)
	if !isLoaded || !isOwnSpace || miss.Expr.Want != facts.WantType || !unicode.IsUpper(rune(miss.Name[0])) || miss.IsWaived() {
		return false
	}
	isHere := func(spec string) bool { return dotted(spec) == miss.Module.Key+"."+miss.Name }
	isImportedInOtherCase := func(i facts.Import) bool { return strings.EqualFold(lastName(i.Spec), miss.Name) }
	if slices.ContainsFunc(miss.Imported(), isHere) || slices.ContainsFunc(file.Imports, isImportedInOtherCase) {
		return false
	}
	isClass := func(at lang.Place) bool { return at.Decl.Kind.IsType() }
	return len(miss.Imported()) > 0 || globalClasses()[miss.Name] || slices.ContainsFunc(miss.Declarations(miss.Name), isClass)
}

var globalClasses = lang.WordSet(`ArrayAccess ArrayIterator BadMethodCallException Closure Countable DateInterval DateTime
	DateTimeImmutable DateTimeInterface DateTimeZone DomainException Exception Generator InvalidArgumentException IteratorAggregate
	JsonException JsonSerializable LogicException PDO ReflectionClass RuntimeException SplFileInfo Stringable Throwable Traversable
	UnexpectedValueException`)
