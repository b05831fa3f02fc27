package facts

// Access says which code the language lets use a declaration. A greater one admits less.
type Access uint8

const (
	// OpenAccess also stands for a limit that is not checked, such as C#'s internal.
	OpenAccess Access = iota
	// HeirOrPackageAccess is Java's protected.
	HeirOrPackageAccess
	// HeirAccess admits the types that are related to the member's by inheritance.
	HeirAccess
	// PackageAccess admits the files that declare the same Package.
	PackageAccess
	// TypeAccess admits the outermost type around the member.
	TypeAccess
)

// Contract says what part a declaration has in the rules of inheritance that its language enforces.
type Contract uint8

const (
	// Required marks a member that a Concrete heir must implement.
	Required Contract = 1 << iota
	// Enforced marks a type under those rules: each member of it that Overrides must have something to override.
	Enforced
	// Concrete marks a type that must implement all that its bases require.
	Concrete
	// RefusesInstances marks a type of which no heir can be instantiated while it lacks something Required: Python's ABC.
	RefusesInstances
)

// Has reports whether any of the given parts is set.
func (c Contract) Has(parts Contract) bool { return c&parts != 0 }

// TypeContract is that of a type whose language checks it where it is declared.
func TypeContract(isConcrete bool) Contract {
	if isConcrete {
		return Enforced | Concrete
	}
	return Enforced
}
