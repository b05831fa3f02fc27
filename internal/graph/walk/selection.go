package walk

import (
	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/doubt"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// selection is a backward search for the test code that is worth running. Unlike a Walk it takes the doubts that
// point at a symbol as steps, passes over the remote ones, and knows that to register a handler is not to run it.
type selection struct {
	g *Graph
	// untraced lists the uses of a symbol that no step stands for.
	untraced func(Symbol) []doubt.Doubt
	found    []selected
	seen     map[selected]bool
	taken    map[crossing]bool
	// changed marks the files that the search starts in.
	changed map[int32]bool
	// hasClients says that the code which makes requests has been added.
	hasClients bool
}

type crossing struct {
	list      *stepList
	registers bool
}

type selected struct {
	Symbol
	// registers marks a path on which a function is handed on and not called, so that loading a file need not run it.
	registers bool
}

// Select lists the code that is expected to run the symbols, nearest first. If a doubt that is not remote leads to
// tests that it cannot name, it returns that doubt, and the list ends with the symbol that the doubt concerns.
func (g *Graph) Select(from []Symbol, untraced func(Symbol) []doubt.Doubt) (reached []Symbol, open *doubt.Doubt) {
	s := &selection{g: g, untraced: untraced, changed: map[int32]bool{}, seen: map[selected]bool{}, taken: map[crossing]bool{}}
	for _, start := range from {
		s.changed[start.File] = true
		s.add(selected{Symbol: start})
	}
	starts := len(s.found)
	for i := 0; i < len(s.found) && open == nil; i++ {
		reached, open = append(reached, s.found[i].Symbol), s.expand(s.found[i], i < starts)
	}
	return reached, open
}

func (s *selection) add(code selected) {
	if !s.seen[code] && !s.seen[selected{Symbol: code.Symbol}] && (s.g.FamilyOf[code.File] != nil || s.g.IsRenderable(code.File)) {
		s.seen[code], s.found = true, append(s.found, code)
	}
}

// subject is what decides which of the steps to a symbol are taken.
type subject struct {
	selected
	// isHandler says that it serves a route, and that tests are known to make requests.
	isHandler bool
	// isExplained says that code of its own side, product or test, is known to use it. Then a weak doubt adds little.
	isExplained bool
	// isHooked says that the code for which a framework runs it is known.
	isHooked bool
}

func (s *selection) expand(code selected, isStart bool) (open *doubt.Doubt) {
	g := s.g
	isRoute := g.servesRoute(code.Symbol)
	isStartedByName := g.isStartedByName(code.Symbol)
	to := subject{selected: code, isHandler: isRoute && len(g.Clients()) > 0, isHooked: isStartedByName || g.isHooked(code.Symbol)}
	to.isExplained = isRoute || to.isHooked || g.isExplained(code.Symbol)
	for tier := range tierCount {
		for _, list := range g.stepsAt(code.Symbol, tier, isStart) {
			s.take(list, tier, to)
		}
	}
	if to.isHandler {
		for _, client := range g.StrayClients(code.Symbol) {
			s.add(selected{client, true})
		}
	}
	if isStartedByName {
		s.addOwner(code.Symbol)
		s.addSpawners()
	}
	for _, d := range s.untraced(code.Symbol) {
		isFollowed := isRoute || d.Reason == answer.LanguageGap && (to.isHooked || code.Decl == 0 && len(g.Renderers(code.File)) > 0)
		if d.Weight != doubt.Remote && !isFollowed && !s.stepAround(to, d) {
			return &d
		}
	}
	return nil
}

func (s *selection) take(list *stepList, tier Tier, to subject) {
	key := crossing{list, to.registers}
	if s.taken[key] {
		return
	}
	isWhole := true
	for _, step := range list.from {
		if !s.g.isWorthTaking(step, tier, to) {
			isWhole = false
			continue
		}
		isCall := tier < TierReference || step.Way == ByMention && step.Use == facts.UseCall
		isHandedOn := !isCall && to.Decl != 0 && !s.g.Decl(to.Symbol).Kind.HoldsValue()
		s.add(selected{step.From, to.registers || isHandedOn})
	}
	s.taken[key] = isWhole
}

// stepAround stands in for a use that cannot be traced. A framework runs code for the tests that send it requests,
// and a method only for those that come by its type. Nothing stands in for a runner's hook.
func (s *selection) stepAround(to subject, d doubt.Doubt) bool {
	g := s.g
	isWeak := to.isExplained && d.Weight == doubt.Pointed
	switch {
	case g.IsTestCode(to.Symbol):
		return s.stepAroundTestCode(to.Symbol, d)
	case g.Tree().Files[to.File].Has(lang.RunsCommands):
		return false // No framework runs a script for a request.
	case d.IsEntry && g.isProgramEntry(to.Symbol):
		return s.addSpawners()
	case to.Decl == 0 && (!to.registers || s.changed[to.File]):
		return s.addLoaders(to.File, d)
	case isWeak && (d.Reason == answer.LanguageGap || !lang.IsCompound(g.Name(to.Symbol))):
		return true
	case !isWeak:
		s.addOwner(to.Symbol)
	}
	s.addClients()
	return true
}

// addOwner adds the type of a member, and reports whether there is one.
func (s *selection) addOwner(member Symbol) bool {
	owner := s.g.OwnerType(member)
	if owner == nil || member.Decl == 0 {
		return false
	}
	s.add(selected{s.g.File(owner.Symbol.File).Visible(owner.Symbol.Decl), true})
	return true
}

// stepAroundTestCode takes a helper to run for the tests that import its file, or that inherit from its class.
func (s *selection) stepAroundTestCode(code Symbol, d doubt.Doubt) bool {
	g := s.g
	switch {
	case d.Evidence.Path != "" && d.Evidence.Path != g.Path(code):
		return true
	case g.Decl(code).Testing.Has(facts.GlobalHook) || g.IsStray(code):
		return false
	case g.HoldsTests(code.File):
		return true
	case code.Decl == 0:
		return len(g.Importers(int(code.File))) > 0
	}
	return s.addOwner(code) || g.Decl(code).Kind.IsType() && g.isExplained(code)
}

// addLoaders covers a file that holds the change or whose top level runs it, and that something loads by its name or its path.
// A tool's settings name it for that tool. A framework loads it for every test, unless each test loads its own modules.
func (s *selection) addLoaders(file int32, d doubt.Doubt) bool {
	g := s.g
	switch {
	case d.IsEntry:
		return false
	case d.Weight == doubt.Expected && !g.FamilyOf[file].Has(lang.WholeModuleLoads):
		for _, other := range g.FamilyOf[file].Files {
			if g.Tree().Files[other].Test && g.Summary(other).Has&facts.HasTests != 0 {
				s.add(selected{Symbol: Symbol{File: other}})
			}
		}
	default:
		s.addClients()
	}
	return true
}

// addSpawners adds the test code that starts a process, and reports whether any of it could be read.
func (s *selection) addSpawners() (found bool) {
	for i := range s.g.Tree().Files {
		if f := &s.g.Tree().Files[i]; f.Test && f.Summary != nil && f.Summary.Flags&facts.Spawns != 0 {
			found = true
			for _, code := range append(s.g.Symbols(i), Symbol{File: int32(i)}) {
				s.add(selected{Symbol: code})
			}
		}
	}
	return found
}

func (s *selection) addClients() {
	if !s.hasClients {
		s.hasClients = true
		for _, client := range s.g.Clients() {
			s.add(selected{Symbol: client})
		}
	}
}
