package answer

// Cause says why a reference fails.
type Cause string

// The ways in which a reference fails. The first three say what a change did to the symbol that it meant.
const (
	SymbolRemoved Cause = "removed"
	SymbolRenamed Cause = "renamed"
	SymbolMoved   Cause = "moved"
	// Undefined is a name that nothing defines where it is looked for.
	Undefined Cause = "undefined"
	// FileGone is an import, an asset or a template that has no file.
	FileGone Cause = "missing_file"
	// RouteGone is a route, or the name of one, that nothing registers.
	RouteGone  Cause = "missing_route"
	CallMisfit Cause = "arguments"
	// ResultMisfit is a call whose results are not as many as its caller takes.
	ResultMisfit Cause = "results"
	// OutOfReach is a symbol that is there, and that this code may not use.
	OutOfReach Cause = "access"
	// Unimplemented is a type that lacks what its interface requires.
	Unimplemented Cause = "unimplemented"
)

// Causes lists them all.
func Causes() []Cause {
	return []Cause{
		SymbolRemoved, SymbolRenamed, SymbolMoved, Undefined, FileGone, RouteGone, CallMisfit, ResultMisfit, OutOfReach, Unimplemented,
	}
}
