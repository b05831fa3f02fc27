package findings

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/framework/schema"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// maxUsesPerLoss is enough to show that a column is not ready to go.
const maxUsesPerLoss = 20

type placedUse struct {
	schema.Use
	path string
}

// usesOfLostColumns finds the product code that still names a table or a column that a new migration takes away.
func usesOfLostColumns(r *Review) (findings []result.Finding) {
	var searches []*schema.Search
	for _, loss := range r.migrations().losses {
		if !loss.Returns && !loss.IsReplaced && !loss.IsComputed {
			searches = append(searches, schema.NewSearch(loss))
		}
	}
	if len(searches) == 0 {
		return nil
	}
	files := filesOf(r.Head.Tree(), schema.MayQuery)
	texts := r.Head.Tree().Texts(files)
	uses := make([][]placedUse, len(searches))
	for i, text := range texts {
		lowered := bytes.ToLower(text)
		for s, search := range searches {
			for _, use := range search.In(files[i].Path, text, lowered) {
				uses[s] = append(uses[s], placedUse{use, files[i].Path})
			}
		}
	}
	type line struct {
		path   string
		number int
	}
	isReported := map[line]bool{}
	for _, fault := range slices.Concat(r.Breaks, r.Suspects) {
		isReported[line{r.Head.Path(fault.User), fault.Line}] = true
	}
	for s, search := range searches {
		limit := len(findings) + maxUsesPerLoss
		for _, use := range r.failingUses(search.Loss, uses[s]) {
			if at := (line{use.path, use.Line}); !isReported[at] && len(findings) < limit {
				isReported[at], findings = true, append(findings, describeUse(use, search.Loss))
			}
		}
	}
	return findings
}

// failingUses leaves out what goes through a model that still has the name. If the model stores it, the model is the one fault.
func (r *Review) failingUses(loss schema.Loss, uses []placedUse) []placedUse {
	isOwnMember := func(s graph.Symbol) bool { return schema.NamesTable(r.Head.Name(r.Head.Parent(s)), loss.Table) }
	modelHasName := slices.ContainsFunc(uses, func(u placedUse) bool { return u.Way == schema.InModel || u.Way == schema.Served }) ||
		loss.Column != "" && slices.ContainsFunc(r.Head.Named(loss.Column), isOwnMember)
	return slices.DeleteFunc(uses, func(u placedUse) bool { return u.Way == schema.Served || u.Way == schema.ThroughModel && modelHasName })
}

func describeUse(use placedUse, loss schema.Loss) result.Finding {
	verb, fate, advice := "uses", "drops", "Stop using it before it is dropped."
	if use.Way == schema.InModel {
		verb = "stores data in"
	}
	if loss.Action == schema.Rename {
		fate, advice = fmt.Sprintf("renames to `%s`", loss.To), "Use the new name."
	}
	return result.Finding{
		Path: use.path, Line: use.Line, Subject: loss.Name(), Advice: advice,
		Message:  fmt.Sprintf("probably still %s %s, which a new migration %s", verb, lostThing(loss), fate),
		Evidence: []answer.Evidence{{Path: loss.Path, Line: loss.Line, Note: "the migration"}},
	}
}
