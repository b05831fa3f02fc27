package lang

// Openings are the wildcard imports that a tree's project files give to all its code.
type Openings struct {
	Written []Opening
	// Unwritten says whether a namespace may be opened in a way that is not read, as by a package or through a variable.
	Unwritten func(space string) bool
}

// Opening names a namespace, or a type whose members come into scope. With an Alias, only that name does.
type Opening struct {
	Path, Alias string
	IsType      bool
}
