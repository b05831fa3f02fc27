package urlpath

import (
	"cmp"
	"strings"
)

// Fit says how well a request agrees with a route.
type Fit struct {
	// literals counts the segments whose text agrees, and narrowed the parameters whose type or surrounding text does.
	literals, narrowed int
	// guesses counts the places where an unknown part of one side was taken to be what the other has.
	guesses int
	// rests counts the parameters that take any number of segments.
	rests     int
	sameSlash int
	// conditions counts the places where the route may yet refuse the request, by a rule that is not read.
	conditions int
}

// Whole reports whether the two agree from end to end, with nothing guessed.
func (f Fit) Whole() bool { return f.guesses == 0 }

// Sure reports whether the route is certain to accept the path.
func (f Fit) Sure() bool { return f.Whole() && f.conditions == 0 && f.sameSlash == 1 }

// Compare orders fits, the best last.
func (f Fit) Compare(other Fit) int {
	return cmp.Or(f.literals-other.literals, other.guesses-f.guesses, other.rests-f.rests, f.narrowed-other.narrowed,
		f.sameSlash-other.sameSlash)
}

// Match fits a request to a route. With openStart, the route may stand under a prefix that is not known.
func (p Pattern) Match(a Address, openStart bool) (best Fit, found bool) {
	try := func(route []segment, request []string, start Fit) {
		m := matcher{steps: maxSteps}
		m.match(route, request, start)
		if m.found && (!found || m.best.Compare(best) > 0) {
			best, found = m.best, true
		}
	}
	try(p.segments, a.segments, Fit{})
	if last := len(a.segments) - 1; last > 0 && a.segments[last] == Hole {
		try(p.segments, a.segments[:last], Fit{guesses: 1}) // It may be a query.
	}
	for skipped := 1; openStart && skipped < len(a.segments); skipped++ {
		try(p.segments, a.segments[skipped:], Fit{guesses: 1})
	}
	for skipped := 1; a.open && skipped < len(p.segments); skipped++ {
		try(p.segments[skipped:], a.segments, Fit{guesses: 1})
	}
	if a.endsInSlash == strings.HasSuffix(p.Text, "/") {
		best.sameSlash = 1
	}
	return best, found
}

// MatchEnds fits a request to a route though either may lack a prefix that the other has.
func (p Pattern) MatchEnds(a Address) (Fit, bool) {
	a.open = true
	return p.Match(a, true)
}

// maxSteps bounds the search through a route that has many parts of any length.
const maxSteps = 2000

type matcher struct {
	best  Fit
	found bool
	steps int
}

func (m *matcher) match(route []segment, request []string, fit Fit) {
	if m.steps--; m.steps < 0 {
		return
	}
	if len(route) == 0 {
		// A guess needs some text in its favour.
		if len(request) == 0 && (fit.Whole() || fit.literals > 0) && (!m.found || fit.Compare(m.best) > 0) {
			m.best, m.found = fit, true
		}
		return
	}
	first := &route[0]
	if first.kind == rest || first.kind == unknown {
		if fit.rests++; first.kind == unknown {
			fit.guesses++
		}
		for taken := range len(request) + 1 {
			own := fit
			if taken == 0 || first.isConstrained {
				own.conditions++ // Not every framework lets the rest be empty.
			}
			m.match(route[1:], request[taken:], own)
		}
		return
	}
	if first.optional {
		m.match(route[1:], request, fit)
	}
	if len(request) > 0 && first.takes(request[0], &fit) {
		m.match(route[1:], request[1:], fit)
	}
}

func (s *segment) takes(asked string, fit *Fit) bool {
	isKnown := !strings.Contains(asked, Hole)
	if isChecked := s.accepts != nil && isKnown; s.isConstrained && !isChecked || s.kind != parameter && s.text != asked {
		fit.conditions++
	}
	switch {
	case s.kind == parameter && s.accepts != nil && isKnown:
		fit.narrowed++
		return s.accepts.MatchString(asked)
	case s.kind == parameter:
		return true
	case s.kind == mixed && Spells(s.text, asked):
		fit.narrowed++
		return true
	case s.kind == mixed:
		fit.guesses++
		return !isKnown
	case isKnown:
		fit.literals++
		return strings.EqualFold(s.text, asked)
	case strings.TrimRight(asked, Hole) == s.text:
		fit.literals++ // What follows is a query, or nothing.
		return true
	}
	fit.guesses++
	return Spells(asked, s.text)
}

// Spells reports whether filling the holes of a template can give a text.
func Spells(template, text string) bool {
	start, template, hasHole := strings.Cut(template, Hole)
	text, ok := strings.CutPrefix(text, start)
	for ok && hasHole {
		var part string
		if part, template, hasHole = strings.Cut(template, Hole); !hasHole {
			return strings.HasSuffix(text, part)
		}
		_, text, ok = strings.Cut(text, part)
	}
	return ok && text == ""
}
