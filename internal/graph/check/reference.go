// Package check is a room of the graph. It says of each reference in one tree whether it binds and fits.
//
// It knows nothing of changes. Whether a change is to blame for a fault is for internal/review/broken to say.
package check

import (
	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/config"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/doubt"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// Symbol is a declaration in a tree.
type Symbol = resolve.Symbol

// Graph adds the checking of references to a graph that has its links and doubts.
type Graph struct {
	*doubt.Graph
	routeMemory
	// ignored holds the patterns of the .gitignore in each folder that has been asked about.
	ignored map[string]config.Globs
}

// New does no work yet.
func New(doubted *doubt.Graph) *Graph {
	return &Graph{Graph: doubted, routeMemory: newRouteMemory(), ignored: map[string]config.Globs{}}
}

// Standing says how a reference fares, from best to worst.
type Standing uint8

const (
	// Sound references bind, and fit as far as they can be checked.
	Sound Standing = iota
	// Unchecked references lead out of the repository, or through a value whose type is not known.
	Unchecked
	// Unbound references find nothing that fits where they look. That is a proof only if what they used to find has changed.
	Unbound
	// Suspect references probably fail.
	Suspect
	// Broken references certainly fail.
	Broken
)

// Reference is one place that names something, with the outcome of checking it.
type Reference struct {
	From Symbol
	Line int
	// Key is what it names, as written. Nth counts the earlier references to that on its line.
	Key string
	Nth int
	Use facts.Use

	Standing Standing
	// Cause is set from Unbound on. Problem then says what the code does, as in "uses total, which Order does not have".
	// For one that is Unchecked it follows the Key, and says why.
	Cause   answer.Cause
	Problem string

	// Bound is what it means. IsGuess says that this is not certain.
	Bound   []Symbol
	IsGuess bool
	// MayBeOurs marks an unchecked one that could mean something in the repository.
	MayBeOurs bool
	// OnUnknown marks a member of a value about which nothing is known.
	OnUnknown bool
	// IsOutOfScope marks a bare name that no scope declares, and that nothing is known to make a global.
	IsOutOfScope bool
	// HasCatchAll marks a member of a type that answers to names which it does not declare, as with __getattr__.
	HasCatchAll bool
	// HasLibraryBase marks a member of a class whose base lacks it in the versions that are known. TakesPlugins says that
	// further libraries often add to that base.
	HasLibraryBase, TakesPlugins bool
	// Containers name the modules and types that certainly lack it.
	Containers []string
	// Makers may define it as the program runs.
	Makers []doubt.Maker
	// IsExcused says that the language has ways to supply it which declare nothing, such as a key with a plain value.
	IsExcused bool
	// MayBeStandard says that some standard libraries would supply it.
	MayBeStandard bool
	// MayBeOpened says that a project file may bring it into scope.
	MayBeOpened bool
}

func (r *Reference) fail(standing Standing, cause answer.Cause, problem string) {
	r.Standing, r.Cause, r.Problem = standing, cause, problem
}

func (r *Reference) bind(to *link.Resolved) {
	r.IsGuess = true
	for _, target := range to.Bound {
		r.Bound, r.IsGuess = append(r.Bound, target.Symbol), r.IsGuess && target.Weak
	}
}

// Lines selects lines of a file.
type Lines func(line int) bool

// AllLines selects every one.
func AllLines(int) bool { return true }
