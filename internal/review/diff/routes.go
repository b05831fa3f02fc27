package diff

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

// linesToPath is how far a route's path may stand from the line that registers it.
const linesToPath = 2

var quoted = lazy.Compile("\"[^\"\n]+\"|'[^'\n]+'|`[^`\n]+`")

// MayRegisterAnew reports whether a route of the base, which the head seems to lack, has only taken a form that is not read:
// the change edits its registration, and its file still has that path in code where no known route stands.
func (d *Diff) MayRegisterAnew(lost *graph.Route) bool {
	f, words := d.AtBase(int(lost.DeclaredAt.File)), lost.Pattern.Words()
	if _, isKept := d.Follow(lost.DeclaredAt.File, lost.Line); isKept || f == nil || f.Head == nil || words == nil {
		return false
	}
	written := quoted().FindString(f.Base.TextOf(facts.SpanOf(lost.Line, lost.Line+linesToPath)))
	if !strings.Contains(written, words[len(words)-1]) {
		return false
	}
	for span := range f.Head.ChangedSpans() {
		for line := int(span.Line); line <= int(span.EndLine); line++ {
			standsHere := func(route *graph.Route) bool {
				return int(route.DeclaredAt.File) == f.Head.Index && route.Line >= line-linesToPath && route.Line <= line+linesToPath
			}
			hasPath := f.Head.IsCode(line) && strings.Contains(f.Head.TextOf(facts.SpanOf(line, line+linesToPath)), written)
			if hasPath && !slices.ContainsFunc(f.Head.Graph.Routes(), standsHere) {
				return true
			}
		}
	}
	return false
}
