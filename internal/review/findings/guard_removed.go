package findings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/guard"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/words"
)

// exposure is an entry point of the head that has lost some checks.
type exposure struct {
	label   string
	handler graph.Symbol
	// declared is where it is registered.
	declared diff.Place
	losses   []guard.Loss
}

// guardsRemoved finds the entry points that lost a check, with one finding for each edit that is to blame.
func guardsRemoved(r *Review) []result.Finding {
	weakened := r.weakenedCode()
	if weakened == nil && !r.mayChangeLayers() {
		return nil
	}
	isHelper := func(s *diff.Symbol) bool { return !s.Decl.Kind.IsType() && r.Head.EntriesOf(s.Ref) == nil }
	readsAll := slices.ContainsFunc(weakened, isHelper)
	isWeakened := func(handler graph.Symbol) bool {
		return slices.ContainsFunc(weakened, func(s *diff.Symbol) bool { return s.Ref == handler })
	}
	pairs := slices.DeleteFunc(slices.Clone(r.routePairs()), func(pair routePair) bool {
		return pair.base == nil ||
			!readsAll && !slices.ContainsFunc(pair.head.Handlers, isWeakened) && r.Base.Outline(pair.base) == r.Head.Outline(pair.head)
	})
	r.readProtections(pairs)
	var exposures []exposure
	for _, pair := range pairs {
		had, now := r.Base.ProtectionOf(pair.base), pair.head
		losses := slices.DeleteFunc(guard.Losses(had, r.Head.ProtectionOf(now)), func(loss guard.Loss) bool {
			return !r.matters(loss, now.Method, had) || r.turnsToOwnThings(loss, now) || r.givesWayToNewLayer(loss, now)
		})
		if len(losses) > 0 {
			exposures = append(exposures, exposure{now.Label(), handlerOf(now), diff.Place{File: now.DeclaredAt.File, Line: now.Line}, losses})
		}
	}
	return r.groupExposures(append(exposures, r.unroutedExposures(weakened, exposures)...))
}

// readProtections has both graphs work theirs out at once. They remember them.
func (r *Review) readProtections(pairs []routePair) {
	awaitBase := graph.Meanwhile(func() {
		for _, pair := range pairs {
			r.Base.ProtectionOf(pair.base)
		}
	})
	defer awaitBase()
	for _, pair := range pairs {
		r.Head.ProtectionOf(pair.head)
	}
}

// matters leaves out a CSRF check on a request that changes nothing, and an exemption that only says what was so already.
func (r *Review) matters(loss guard.Loss, method string, had *guard.Protection) bool {
	if cmp.Or(loss.Check, loss.Cause).Kind == framework.CSRF {
		return !isSafe(method)
	}
	if r.isExplained(loss) {
		return false
	}
	// An exemption that was in use already shows that some check is on by default.
	return loss.Check != nil || !had.IsEmpty() && !loss.Cause.IsLayer ||
		loss.Cause.Name != "AllowAny" && (r.Base.IsMentioned(loss.Cause.Name) || r.Base.IsMentioned(loss.Cause.Name+"Attribute"))
}

// unroutedExposures covers code that no known route leads to, but whose marks show that it takes requests.
func (r *Review) unroutedExposures(weakened []*diff.Symbol, known []exposure) (found []exposure) {
	for _, edited := range weakened {
		s := edited.Ref
		if isRouted(r.Head, s) || isRouted(r.Base, edited.Partner.Ref) {
			continue
		}
		losses := slices.DeleteFunc(r.ownLosses(edited), func(loss guard.Loss) bool {
			if loss.Check == nil {
				return loss.Cause.Kind != framework.CSRF
			}
			isReported := slices.ContainsFunc(known, func(e exposure) bool {
				return slices.ContainsFunc(e.losses, func(other guard.Loss) bool { return other.Check != nil && other.Check.Name == loss.Check.Name })
			})
			return !loss.Check.IsLayer || isInherited(edited, loss.Check) || loss.Through != nil || isReported || r.writesAnew(loss.Check.Name) ||
				r.writesAnew(edited.Name+".") || r.writesAnew(edited.Name+")")
		})
		if len(losses) > 0 {
			found = append(found, exposure{edited.Qualified, s, diff.Place{File: s.File, Line: int(edited.Decl.Line)}, losses})
		}
	}
	return found
}

func isRouted(g *graph.Graph, s graph.Symbol) bool {
	return g.EntriesOf(s) != nil || slices.ContainsFunc(g.Members(s), func(member graph.Symbol) bool { return g.EntriesOf(member) != nil })
}

// isInherited reports whether a check stood outside a symbol, so that its loss is another's.
func isInherited(s *diff.Symbol, check *guard.Check) bool {
	return check.File != s.Partner.Ref.File || !s.Partner.Decl.Span.Holds(check.Line)
}

// writesAnew reports whether a line that the change adds names a check or its handler, which may be where the check went.
func (r *Review) writesAnew(name string) bool {
	return slices.ContainsFunc(r.Product, func(c *diff.Change) bool {
		return c.Head != nil && slices.ContainsFunc(c.Head.Side.ChangedText(), func(line string) bool {
			return strings.Contains(line, name) && !strings.Contains(line, "import")
		})
	})
}

// mostRoutesOfOneEdit is the size past which a group of routes that loses a check has more often gone over to another way of making it.
const mostRoutesOfOneEdit = 3

func (r *Review) groupExposures(exposures []exposure) (findings []result.Finding) {
	type cause struct {
		file int32
		what string
	}
	var order []cause
	groups, places := map[cause][]exposure{}, map[cause]diff.Place{}
	for _, e := range exposures {
		at := r.blame(e)
		key := cause{at.File, describeLostChecks(e.losses)}
		if groups[key] == nil {
			order, places[key] = append(order, key), at
		}
		if !slices.ContainsFunc(groups[key], func(other exposure) bool { return other.label == e.label }) {
			groups[key] = append(groups[key], e)
		}
	}
	for _, key := range order {
		group := groups[key]
		if len(group) > mostRoutesOfOneEdit && (r.isSweeping() || r.addsLayer()) {
			continue
		}
		who, verb := "`"+group[0].label+"`", "passes"
		if len(group) > 1 {
			who, verb = who+" and "+words.Count(len(group)-1, "other route"), "pass"
		}
		finding := result.Finding{
			Path: r.Head.Tree().Files[key.file].Path, Line: places[key].Line, Subject: group[0].label,
			Message: fmt.Sprintf("%s no longer %s through %s", who, verb, key.what),
		}
		for _, e := range group {
			finding.Evidence = append(finding.Evidence, answer.Evidence{
				Path: r.Head.Tree().Files[e.declared.File].Path, Line: e.declared.Line, Note: e.label,
			})
		}
		findings = append(findings, finding)
	}
	return findings
}

// blame returns the edited place that is nearest to the cause: the exemption, the check, the handler or its registration.
func (r *Review) blame(e exposure) diff.Place {
	loss := e.losses[0]
	var places []diff.Place
	if loss.Cause != nil {
		places = append(places, diff.Place{File: loss.Cause.File, Line: loss.Cause.Line})
	}
	for _, check := range [...]*guard.Check{loss.Through, loss.Check} {
		if check != nil {
			places = append(places, r.nearAtHead(check.File, check.Line)...)
		}
	}
	handler := e.declared
	if e.handler.Decl != 0 {
		handler = diff.Place{File: e.handler.File, Line: int(r.Head.Decl(e.handler).Line)}
	}
	places = append(places, handler, e.declared)
	if at := slices.IndexFunc(places, func(at diff.Place) bool { return r.Diff.AtHead(int(at.File)) != nil }); at >= 0 {
		return places[at]
	}
	return handler
}

// nearAtHead returns the line of the head that stands where one of the base did, unless its file is gone.
func (r *Review) nearAtHead(file int32, line int) []diff.Place {
	index, exists := r.Diff.FileAtHead(int(file))
	if !exists {
		return nil
	}
	for above := line; above > 0; above-- {
		if at, kept := r.Diff.Follow(file, above); kept {
			at.Line += min(line-above, 1)
			return []diff.Place{at}
		}
	}
	return []diff.Place{{File: int32(index), Line: 1}}
}

func describeLostChecks(losses []guard.Loss) string {
	const maxNamed = 2
	var names []string
	for _, loss := range losses {
		name := "its checks"
		switch {
		case loss.Check != nil && loss.Through != nil:
			name = "the check in `" + loss.Through.Name + "`"
		case loss.Check != nil:
			name = describeCheck(loss.Check)
		case loss.Cause.Kind == framework.CSRF:
			name = "the CSRF check"
		}
		if !slices.Contains(names, name) && len(names) < maxNamed {
			names = append(names, name)
		}
	}
	text := strings.Join(names, " or ")
	if cause := losses[0].Cause; cause != nil && cause.IsExemption {
		return text + ", because of " + describeCheck(cause)
	}
	return text
}
