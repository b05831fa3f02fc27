package lang

import "github.com/zeroproof/zeroproof/internal/facts"

// Tree is what a module resolver may see of the repository.
type Tree interface {
	// Paths lists every file, sorted, whether indexed or not.
	Paths() []string
	Has(path string) bool
	// Imports returns those of an indexed file, at no cost.
	Imports(path string) []facts.Import
	// Read returns the decoded text of files such as manifests, with nil for any that cannot be read.
	// Each call costs a round trip to git, so ask for many at once.
	Read(paths ...string) [][]byte
}

// Modules maps one tree's imports to its files. Results are cached by the caller.
type Modules interface {
	// Space names the namespace that a file's top-level declarations join, given the
	// one that it declares. With shared false, the file is a module of its own.
	Space(path, declared string) (space string, shared bool)
	// Resolve finds what the file at path means by an import specifier.
	Resolve(path, spec string) Module
	// Child finds a module nested in another, for a member that the parent does not declare.
	Child(parent Module, name string) (Module, bool)
}

// Module is the target of an import.
type Module struct {
	Status ModuleStatus
	// Key identifies the module: equal keys mean the same one. For an Outside module it is
	// the name that users know it by; for a Missing one, the path where it would be.
	Key string
	// Files hold its members. If Shared, Key is a namespace and the files that joined it do.
	Files  []string
	Shared bool
	// Runs lists further files that importing it runs, such as parent packages.
	Runs []string
	// IsMissingAsset marks an Outside module that is a file without code, such as a picture, which the tree should have at Key.
	IsMissingAsset bool
}

// ModuleStatus says where an import leads.
type ModuleStatus uint8

const (
	// Outside modules belong to a library.
	Outside ModuleStatus = iota
	// Found modules are in the tree.
	Found
	// Missing modules should be in the tree and are not: deleted, generated or ignored.
	Missing
	// Unsure modules could be ours or a library's.
	Unsure
)
