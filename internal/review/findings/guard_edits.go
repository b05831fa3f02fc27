package findings

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/guard"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// weakenedCode lists the edited symbols that lost a check of their own, or gained an exemption.
func (r *Review) weakenedCode() (weakened []*diff.Symbol) {
	for _, c := range r.Product {
		s := c.Head
		if field := c.Latest(); framework.LayerFields.Has(field.Name) && field.Parent.Decl.Kind.IsType() {
			if s = field.Parent; c.Head == nil {
				s = s.Partner
			}
		} else if c.Base == nil || s == nil || s.IsFile() || !c.Edited() || !mayWeaken(c) || !r.mayExpose(c) {
			continue
		}
		if s != nil && s.Partner != nil && !slices.Contains(weakened, s) && len(r.ownLosses(s)) > 0 {
			weakened = append(weakened, s)
		}
	}
	return weakened
}

func (r *Review) ownLosses(s *diff.Symbol) []guard.Loss {
	return guard.Losses(r.Base.ProtectionAround(s.Partner.Ref), r.Head.ProtectionAround(s.Ref))
}

// mayExpose reports whether the loss of a check could be reported: through a route, or as that of a symbol's own layer.
func (r *Review) mayExpose(c *diff.Change) bool {
	return r.familiesAtRisk()[c.Head.Side.File.Language.Family] || r.Base.HasOwnLayers(c.Base.Ref) || r.Head.HasOwnLayers(c.Head.Ref) ||
		slices.ContainsFunc(editedText(c.Head), framework.MayHoldExemption)
}

// fewRoutes is a number of routes that are quicker to compare than edited helpers are to read.
const fewRoutes = 10

// familiesAtRisk are those with a route that may have lost a check.
func (r *Review) familiesAtRisk() map[*lang.Family]bool {
	if r.knownFamiliesAtRisk != nil {
		return r.knownFamiliesAtRisk
	}
	r.knownFamiliesAtRisk = map[*lang.Family]bool{}
	routes := slices.DeleteFunc(slices.Clone(r.Head.Routes()), func(route *graph.Route) bool { return route.ForTests })
	hasLoss := func(pair routePair) bool {
		return pair.base != nil && len(guard.Losses(r.Base.ProtectionOf(pair.base), r.Head.ProtectionOf(pair.head))) > 0
	}
	if len(routes) > fewRoutes || slices.ContainsFunc(r.routePairs(), hasLoss) {
		for _, route := range routes {
			if language := r.Head.Tree().Files[handlerOf(route).File].Language; language != nil {
				r.knownFamiliesAtRisk[language.Family] = true
			}
		}
	}
	return r.knownFamiliesAtRisk
}

// mayWeaken spares reading a symbol whose edit neither touches its header, nor drops a name or a line that may be a check,
// nor adds an option that may lift one.
func mayWeaken(c *diff.Change) bool {
	if len(c.Head.Side.File.Language.Family.Frameworks) == 0 {
		return false
	}
	if c.Kind != result.Modified || c.Base.Decl.Kind.HoldsValue() && len(c.Base.ChangedLines()) > 0 && c.Base.Decl.Tokens < maxAliasTokens {
		return true
	}
	touchesMarks := func(s *diff.Symbol) bool {
		return slices.ContainsFunc(s.ChangedLines(), func(lines result.Lines) bool { return lines.Start <= int(s.Decl.Line) })
	}
	if c.Base.Decl.Marks.Len+c.Head.Decl.Marks.Len > 0 && (touchesMarks(c.Base) || touchesMarks(c.Head)) {
		return true
	}
	return slices.ContainsFunc(editedText(c.Base), framework.MayHoldCheck) ||
		slices.ContainsFunc(editedText(c.Head), framework.MayHoldExemption)
}

// maxAliasTokens is the size of a variable past which it is no short list of layers.
const maxAliasTokens = 40

func editedText(s *diff.Symbol) (edited []string) {
	for _, lines := range s.ChangedLines() {
		edited = append(edited, strings.Split(s.Side.TextOf(facts.SpanOf(lines.Start, lines.End)), "\n")...)
	}
	return edited
}

// mayChangeLayers reports whether the change may have put a route under other layers.
func (r *Review) mayChangeLayers() bool {
	isList := func(f *diff.File) bool { return framework.IsAccessList(f.Path()) }
	return slices.ContainsFunc(r.Files, isList) || r.MayMoveRoutes() || diff.AnyChangedLine(r.Product, framework.SignOfGuards.MatchString)
}
