// Package graph is the front door of the code graph. Behind it are six rooms. Each of resolve, link and doubt
// sees only those before it; check and walk stand side by side on top of them, and guard on top of link.
//
// Nothing is resolved until it is asked for. A question about a symbol loads the
// files that mention its name, and each mention ends up bound to it, bound to
// something else, or open. Open mentions are kept: they are the evidence against
// an absence. A Graph is not safe for concurrent use.
package graph

import (
	"iter"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/check"
	"github.com/zeroproof/zeroproof/internal/graph/doubt"
	"github.com/zeroproof/zeroproof/internal/graph/guard"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/graph/walk"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// Graph answers questions about one tree. It shows each room's answers, and none of its workings.
type Graph struct {
	resolving
	linking
	doubting
	checking
	guarding
	templating
	walking
}

// New returns the graph of a tree. It does no work yet.
func New(t *tree.Tree) *Graph {
	resolved := resolve.New(t)
	linked := link.New(resolved)
	doubted := doubt.New(linked)
	checked := check.New(doubted)
	return &Graph{resolved, linked, doubted, checked, guard.New(linked), checked, walk.New(doubted)}
}

type resolving interface {
	Tree() *tree.Tree
	Err() error
	Facts(file int) *facts.File

	Symbols(file int) []Symbol
	Named(text string) []Symbol
	NamedLike(text string) []Symbol
	Members(s Symbol) []Symbol
	Parent(s Symbol) Symbol
	IsMember(s Symbol) bool
	TypeOfMember(s Symbol) (Symbol, bool)

	Decl(s Symbol) *facts.Decl
	Path(s Symbol) string
	Name(s Symbol) string
	QualifiedName(s Symbol) string
	ID(s Symbol) string
	Container(s Symbol) string
	AsContainer(s Symbol) string
	Describe(s Symbol) answer.Symbol
	IsTestCode(s Symbol) bool
	IsTest(s Symbol) bool
	IsShipped(file int32) bool
	IsDeclaredTest(s Symbol) bool
	IsSkipped(s Symbol) bool
	HoldsTests(file int32) bool
	IsNamedByTests(file int32, name facts.NameID) bool
	Preloads(file int32) []lang.Preload
	IsPublic(s Symbol) bool

	Imports(file int) []ResolvedImport
	Importers(file int) []resolve.ImportSite
	AllLoadByImport(symbols []Symbol) bool
	TestFilesLoading(files []int32) []int32
}

type linking interface {
	Uses(s Symbol) []Use
	EachUse(s Symbol) iter.Seq[Use]
	FirstUses(s Symbol) iter.Seq[Use]
	UsedFiles(index int) map[int][]int
	Inheritors(s Symbol) []link.Inheritor
	Renderers(file int32) []Use

	AddEntry(s Symbol, label string)
	EntriesOf(s Symbol) []Entry
	EntriesOnLines(s Symbol, lines []int) []Entry
	HasInlineHandlers(s Symbol) bool
	Routes() []*Route
	RouteFiles() []int32
	LayersOf(route *Route) []Layer
	ListError(file int32) error
	RequestsFor(s Symbol) []link.Requester
	Entries() (resolved, unresolved []Entry)
}

type doubting interface {
	TextReader(file int32) (read func())
	Doubts(s Symbol) []Doubt
	EachDoubt(s Symbol) iter.Seq2[Doubt, Symbol]
	Reexporters(s Symbol) []doubt.Reexport
	UntracedDoubts(s Symbol, withProcess bool) []Doubt
	InheritanceDoubts(s Symbol) []Doubt
	OpenCalls(s Symbol) int
	ComputedLookups(s Symbol) int
	TestsSpawn() bool

	Outgoing(s Symbol) doubt.Outgoing
	OutsideCalls(s Symbol) []string

	SkippedMention(word string) (*tree.File, int)
}

type checking interface {
	NamesIn(file int32, lines check.Lines) []Reference
	NamesOf(text string) []Reference
	NamesOfIn(file int32, text string) []Reference
	GuessedMisfitsOf(s Symbol) []Reference
	NamesBoundTo(s Symbol) []Reference
	IsDeclared(text string) bool
	IsMentioned(text string) bool
	InheritedNames(s Symbol) []string
	IsInProduct(file int32) bool
	ConversionsIn(file int32, lines check.Lines) []Reference
	ConversionsOf(name string) []Reference
	ConversionsAround(s Symbol) []Reference

	ContractsIn(file int32, lines check.Lines) []Reference
	ContractsOf(name string) []Reference
	ContractsUnder(s Symbol) []Reference

	ImportsIn(file int32, lines check.Lines) []Reference
	ImportsOf(spec string) []Reference
	IsIgnored(file string) bool

	HandlersIn(file int32, lines check.Lines) []Reference
	HandlersOf(key string) []Reference
	RouteNamesIn(file int32, lines check.Lines) []Reference
	RouteNamesOf(name string) []Reference
	RoutesCalled(name string) []*Route
	RequestsSpelling(words []string) []check.Request
	Answers(r check.Request) []check.Answer
	IsConvincing(r check.Request, a check.Answer) bool
	MayBeRewritten(r check.Request) bool
	MayBePrefix(r check.Request) bool
	ExpectsNoRoute(r check.Request) bool
	OutOfScopeIn(file int32) []Reference
	ComponentsIn(file int32, lines check.Lines) []Reference
	ComponentUses(fileName string) []Reference
}

type guarding interface {
	ProtectionOf(route *Route) *guard.Protection
	ProtectionAround(s Symbol) *guard.Protection
	HasOwnLayers(s Symbol) bool
	Outline(route *Route) string
}

type walking interface {
	Walk(from ...Symbol) *Walk
	Steps(s Symbol, tier Tier, isStart bool) iter.Seq[Step]
	IsServing(s Symbol) bool
	IsStray(s Symbol) bool
	Select(from []Symbol, untraced func(Symbol) []Doubt) (reached []Symbol, open *Doubt)
	Probe(upTo Tier, isGoal func(Symbol) bool) *Probe
}

// The values that the rooms answer with.
type (
	Symbol         = resolve.Symbol
	ResolvedImport = resolve.ResolvedImport
	Use            = link.Use
	Callee         = link.Callee
	Entry          = link.Entry
	Route          = link.Route
	Layer          = link.Layer
	Doubt          = doubt.Doubt
	Reference      = check.Reference
	Maker          = doubt.Maker
	Walk           = walk.Walk
	Probe          = walk.Probe
	Visit          = walk.Visit
	Tier           = walk.Tier
	Step           = walk.Step
)

// The tiers of a Walk, surest first.
const (
	TierDirect    = walk.TierDirect
	TierDispatch  = walk.TierDispatch
	TierGuess     = walk.TierGuess
	TierReference = walk.TierReference
	TierImplicit  = walk.TierImplicit
	TierDoubt     = walk.TierDoubt
)

// The weights of a Doubt.
const (
	Pointed  = doubt.Pointed
	Remote   = doubt.Remote
	Expected = doubt.Expected
)

// The ways of a Step.
const (
	ByRunning      = walk.ByRunning
	ByMention      = walk.ByMention
	ByRequest      = walk.ByRequest
	ByLooseRequest = walk.ByLooseRequest
	ByEscape       = walk.ByEscape
	ByWiring       = walk.ByWiring
)
