package forecast

import (
	"math"
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
)

// tierUntraced follows the graph's tiers. Its steps end at no known test, since any may take them.
const tierUntraced = graph.TierDoubt + 1

// kinds lists the signs of which every step in a tier has one.
var kinds = [...][]Sign{
	graph.TierDirect:    {Call, CallInTest, CallFromTest},
	graph.TierDispatch:  {Dispatch},
	graph.TierGuess:     {Guess},
	graph.TierReference: {Value, ValueInTest, Registration, TypeUse, Inheritance, Initialiser, Unread, Escape, Request, LooseRequest},
	graph.TierImplicit:  {Loading, Import, Unread, Escape, Request, LooseRequest, Wiring, PointedPath, RemotePath, ExpectedPath},
	graph.TierDoubt:     {OpenCall, OpenMention, OpenType, PointedLead, RemoteLead, ExpectedLead},
	tierUntraced:        {PointedUntraced, RemoteUntraced, ExpectedUntraced, LoadedByConvention, UnusedTestCode},
}

// stage is a symbol on a path. A function that a variable holds runs when the variable is read, not when its file loads:
//
//	const Panel = memo(() => draw())
//
// Likewise the function that a handler returns waits for a request: mux.Handle("/about", s.about()).
type stage struct {
	graph.Symbol
	mustBeRead bool
}

// move is a step with all that its cost depends on.
type move struct {
	graph.Step
	to   stage
	tier graph.Tier
	kind Sign
	// inTest says that the step starts in test code, and needsProcess that a test must start a program for it.
	inTest, needsProcess bool
}

func byWeight(step graph.Step, pointed, remote, expected Sign) Sign {
	switch step.Weight {
	case graph.Remote:
		return remote
	case graph.Expected:
		return expected
	default:
		return pointed
	}
}

func (f *Forecaster) kindOf(m move) Sign {
	switch {
	case m.Way == graph.ByRequest:
		return Request
	case m.Way == graph.ByLooseRequest:
		return LooseRequest
	case m.to.mustBeRead && !m.inTest && f.isHandler(m.to.Symbol):
		return Registration
	case m.tier == graph.TierDirect && m.inTest && f.g.IsTestCode(m.to.Symbol):
		return CallInTest
	case m.tier == graph.TierDirect && m.inTest:
		return CallFromTest
	case m.tier > graph.TierDispatch && (m.tier != graph.TierReference || !m.inTest) && f.isHandler(m.to.Symbol):
		return Registration // To hand a handler to a router, or to share its name, is not to request it.
	case m.tier <= graph.TierGuess:
		return kinds[m.tier][0]
	case m.Way == graph.ByMention:
		return m.kindOfMention()
	case m.tier == graph.TierDoubt:
		return byWeight(m.Step, PointedLead, RemoteLead, ExpectedLead)
	case m.Way == graph.ByWiring && m.Weight != graph.Remote:
		return Wiring
	case m.Way == graph.ByEscape || m.Weight == graph.Expected && f.isHandedOn(m.to.Symbol):
		return Escape
	case m.Way != graph.ByRunning:
		return byWeight(m.Step, PointedPath, RemotePath, ExpectedPath)
	case m.to.mustBeRead:
		return Unread
	case m.to.Decl == 0 && m.From.Decl == 0:
		return Import
	case m.tier == graph.TierImplicit:
		return Loading
	}
	return Initialiser
}

func (m move) kindOfMention() Sign {
	switch isOpen := m.tier == graph.TierDoubt; {
	case isOpen && m.Use == facts.UseCall:
		return OpenCall
	case isOpen && m.Use == facts.UseType:
		return OpenType
	case isOpen:
		return OpenMention
	case m.Use == facts.UseType:
		return TypeUse
	case m.Use == facts.UseInherit:
		return Inheritance
	case m.inTest:
		return ValueInTest
	}
	return Value
}

func (f *Forecaster) isHandedOn(s graph.Symbol) bool {
	return s.Decl != 0 && (f.g.Decl(s).Flags | f.g.Decl(f.g.Parent(s)).Flags).Has(facts.Escapes)
}

// origin returns the stage at which a move starts.
func (f *Forecaster) origin(m move) stage {
	isPutOff := m.Guard.Has(facts.InCallback|facts.OnEvent) || m.kind == Value || m.kind == Escape
	if !isPutOff || m.inTest || m.From.Decl == 0 {
		return stage{Symbol: m.From}
	}
	return stage{m.From, f.g.Decl(m.From).Kind.HoldsValue() || m.Guard.Has(facts.InCallback) && f.isHandler(m.From)}
}

func (f *Forecaster) isHandler(s graph.Symbol) bool {
	isRoute := func(entry graph.Entry) bool {
		return entry.Kind == facts.EntryRoute && !f.g.IsTestCode(entry.DeclaredAt)
	}
	return f.g.Decl(s).Kind.IsFunction() && slices.ContainsFunc(f.g.EntriesOf(s), isRoute)
}

var guardSigns = [...]struct {
	mark facts.Guard
	sign Sign
}{
	{facts.InCase, InCase}, {facts.InLoop, InLoop}, {facts.InCallback, InCallback}, {facts.OnFailure, OnFailure}, {facts.OnEvent, OnEvent},
}

// signsOf yields the signs of a move.
func (f *Forecaster) signsOf(m move, see func(Sign, float64)) {
	share := f.shareOf(m)
	see(m.kind, share)
	note := func(sign Sign, holds bool) {
		if holds {
			see(sign, share)
		}
	}
	note(NewProcess, m.needsProcess)
	if m.inTest || m.tier == tierUntraced {
		// A test is written to take its own branches.
		note(AfterSkip, m.Guard.Has(facts.AfterSkip))
		return
	}
	if m.Guard != 0 {
		see(Guarded, share)
		see(Branches, share*float64(m.Guard.Branches()))
		see(Exits, share*float64(m.Guard.Exits()))
		for _, guard := range guardSigns {
			note(guard.sign, m.Guard.Has(guard.mark))
		}
		note(StrangeCondition, f.hasStrangeCondition(m))
	}
	if m.to.Decl != 0 {
		note(StrangeName, m.Way == graph.ByMention && m.From.File != m.to.File && f.isStrange(m.to.File, f.g.Decl(m.to.Symbol).Name))
		note(AtTopLevel, m.From.Decl == 0 && m.kind != Wiring)
		note(HandlerName, m.tier != graph.TierDirect && isNamedLikeHandler(f.g.Name(m.to.Symbol)))
	}
}

// shareOf is how much of a move's cost counts. Where one caller does not get to a function, another may.
func (f *Forecaster) shareOf(m move) float64 {
	if m.tier != graph.TierDirect || m.inTest {
		return 1
	}
	return 1 / math.Sqrt(float64(max(f.userCount(m.to.Symbol), 1)))
}

// maxUsers is the count of users past which more tell nothing.
const maxUsers = 16

func (f *Forecaster) userCount(s graph.Symbol) int {
	count, known := f.users[s]
	if !known {
		for range f.g.Steps(s, graph.TierDirect, false) {
			if count++; count == maxUsers {
				break
			}
		}
		f.users[s] = count
	}
	return count
}
