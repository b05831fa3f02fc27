// Package forecast says how likely it is that a test runs a function, where the graph cannot prove it either way.
//
// Every step from a test to the function has a cost, which is the sum of the weights of its signs. The cheapest path
// and a few signs of the function itself give the odds. internal/tools/fitlikely fits the weights to real test runs.
package forecast

import "math"

//go:generate go run golang.org/x/tools/cmd/stringer -type Sign

// Sign is one thing that tells for or against a function being run.
type Sign uint8

// The signs of a step. Their weights are never negative, so that the cheapest path can be searched for.
const (
	Call Sign = iota
	CallInTest
	CallFromTest
	Dispatch
	Guess
	Value
	ValueInTest
	Registration
	TypeUse
	Inheritance
	Initialiser
	Unread
	Loading
	Import
	Escape
	Request
	LooseRequest
	Wiring
	PointedPath
	RemotePath
	ExpectedPath
	OpenCall
	OpenMention
	OpenType
	PointedLead
	RemoteLead
	ExpectedLead
	PointedUntraced
	RemoteUntraced
	ExpectedUntraced
	LoadedByConvention
	NewProcess
	UnusedTestCode
	Branches
	Exits
	InCase
	InLoop
	Guarded
	InCallback
	OnFailure
	OnEvent
	AfterSkip
	StrangeCondition
	StrangeName
	HandlerName
	AtTopLevel
)

// The signs of the function and of the search as a whole, which may weigh either way.
const (
	Always Sign = AtTopLevel + 1 + iota
	NoPath
	OutOfBudget
	LongWay
	Witnesses
	ForksPerWitness
	Users
	OwnTypeUnmade
	FileUsedByTest
	Nested
	InLiteral
	TestShare
	// SignCount is the number of all signs.
	SignCount
)

// IsOfStep reports whether the sign belongs to a step, so that its weight must not be negative.
func (s Sign) IsOfStep() bool { return s < Always }

// Reading holds a number for each sign: how much of it was seen or, in a model, what it weighs.
type Reading [SignCount]float64

// Chance is the probability that a test runs the function whose signs were seen.
func (weights *Reading) Chance(seen *Reading) float64 {
	cost := 0.0
	for sign, amount := range seen {
		cost += weights[sign] * amount
	}
	return 1 / (1 + math.Exp(cost))
}
