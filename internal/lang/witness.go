package lang

import (
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/zeroproof/zeroproof/internal/facts"
)

// Witness is a Modules that knows what a build adds to the code that was read: generated files, macros, a library's headers.
// In a family that has one, a Closed lookup is a proof only if the witness confirms it.
type Witness interface {
	Confirms(miss *Miss) bool
}

// Closer is a Witness that can also tell when a lookup is complete, though it met a macro, an outside base or a syntax error.
type Closer interface {
	// Lacks reports whether nothing unread can supply a name that was the repository's own.
	Lacks(miss *Miss) bool
}

// WaryWitness can also say how near it is to confirming a miss.
type WaryWitness interface {
	Weigh(miss *Miss) Certainty
}

// Certainty is how sure it is that a miss is a fault.
type Certainty uint8

const (
	// Excused misses may be served by something that the witness knows of.
	Excused Certainty = iota
	// Unexplained ones have nothing for or against them, so they are faults if the name used to be declared there.
	Unexplained
	// Probable ones are faults nine times in ten.
	Probable
	// Certain ones are confirmed.
	Certain
)

// Miss is a reference that finds nothing, or nothing that takes its arguments.
type Miss struct {
	// From is the code that holds the reference.
	From Place
	Line int
	Name string
	Use  facts.Use
	// Expr is what it names, or nil for an import.
	Expr *facts.Expr

	// At most one of the next three is set, and none for a bare name.

	// Module is the one that is not there, or that lacks the name.
	Module *Module
	// Types are the type that lacks the name and its ancestors, each in all of its parts.
	Types []Place
	// Callees are the functions that do not take the arguments.
	Callees []Place

	// Around are the types whose members a bare name could mean.
	Around []Place
	// OutsideBases are the paths of the library's types that Types or Around inherit from. One that is not known is "".
	OutsideBases []string
	// IsStatic says that the member is asked of the type, and not of a value.
	IsStatic bool
	// DefinedBy lists the unread files that may define a function which is only declared.
	DefinedBy []string
	// OpensOutside says that a wildcard brings a library's names into the Scopes.
	OpensOutside bool

	// Scopes are the files in which a bare name, or a member of a module, was looked for: those that are opened or included too.
	Scopes []Place
	// IsSlip reports whether the name is nearly one that the lookup could find, and the repository spells it nowhere else.
	IsSlip func() bool
	// IsUnheardOf reports just that the repository spells it nowhere else.
	IsUnheardOf func() bool
	// IsOnType says that the receiver is a type, and IsInferred that its type is not written out.
	IsOnType, IsInferred bool
	// IsIncomplete says that a type which was searched, or holds a callee, may have members that were not read.
	IsIncomplete bool
	// FitsByShape says that a callee takes the number and the names of the arguments, and only their types are against it.
	FitsByShape bool
	// IsWaived asks Family.Waives about the site.
	IsWaived func() bool
	// IsInOtherFiles reports whether a file that is no code of the family holds a word.
	IsInOtherFiles func(word string) bool
	// Imported lists the specifiers, in any file, that end in the name.
	Imported func() []string
	// Declarations lists whatever has a name, anywhere in the family.
	Declarations func(name string) []Place
}

// Place is a declaration, with its file.
type Place struct {
	Path string
	File *facts.File
	Decl *facts.Decl
}

// IsNearMiss reports whether a slip of the fingers could turn one name into the other. Both must be long enough to tell.
func IsNearMiss(a, b string) bool {
	const shortestTelling, maxSlips = 5, 2
	if min(len(a), len(b)) < shortestTelling || max(len(a)-len(b), len(b)-len(a)) > maxSlips {
		return false
	}
	return levenshtein.ComputeDistance(strings.ToLower(a), strings.ToLower(b)) <= maxSlips
}
