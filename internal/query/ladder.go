package query

import (
	"fmt"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/words"
)

// Absent is a real absence, unless the tree is stale or could not be checked.
func (e *Engine) Absent(text string) answer.Why {
	return e.fresh(answer.Because(answer.Absent, text))
}

// fresh puts what is known against the tree itself on the ladder.
func (e *Engine) fresh(why answer.Why) answer.Why {
	t := e.g.Tree()
	switch state := t.Freshness; {
	case state.MovedTo != "":
		text := fmt.Sprintf("the index was built at %.10s and HEAD is %.10s; run without --no-sync", t.Commit, state.MovedTo)
		return answer.First(why, answer.Because(answer.StaleCommit, text))
	case len(state.Changed) > 0:
		var evidence []answer.Evidence
		for _, path := range state.Changed[:min(len(state.Changed), answer.MaxEvidence)] {
			evidence = append(evidence, answer.Evidence{Path: path, Note: "changed since it was indexed"})
		}
		text := words.Count(len(state.Changed), "file") + " changed after the index was built; run without --no-sync"
		return answer.First(why, answer.Because(answer.StaleFile, text, evidence...))
	case state.Unverified != "":
		return answer.First(why, answer.Because(answer.Unverified, "nothing found, but the index may be stale: "+state.Unverified))
	}
	return why
}

// Explain gives the reason for an empty answer: the highest of the doubts, or else the absence.
func (e *Engine) Explain(doubts []graph.Doubt, absence string) answer.Why {
	if len(doubts) == 0 {
		return e.Absent(absence)
	}
	return e.fresh(doubted(doubts))
}

// Forecast is Explain for an answer about uses, which also says how the doubts lean.
func (e *Engine) Forecast(doubts []graph.Doubt, absence string) answer.Why {
	if len(doubts) == 0 {
		return e.Absent(absence)
	}
	return e.fresh(doubted(doubts).Leaning(lean(doubts)))
}

// lean forecasts the uses of a symbol that has none listed, and these doubts.
func lean(doubts []graph.Doubt) answer.Likely {
	likely := answer.LikelyNone
	for _, d := range doubts {
		switch d.Weight {
		case graph.Expected:
			return answer.LikelySome
		case graph.Pointed:
			likely = ""
		case graph.Remote:
		}
	}
	return likely
}

// AllRemote reports whether none of the doubts points at its symbol.
func AllRemote(doubts []graph.Doubt) bool { return lean(doubts) == answer.LikelyNone }

// ExplainOrDismiss is Explain, and likely none if all the doubts are remote. It suits an answer that no expected use would add to.
func (e *Engine) ExplainOrDismiss(doubts []graph.Doubt, absence string) answer.Why {
	if AllRemote(doubts) {
		return e.Forecast(doubts, absence)
	}
	return e.Explain(doubts, absence)
}

// doubted takes its reason from the ladder, and its words and evidence from the doubts that tell most.
func doubted(doubts []graph.Doubt) answer.Why {
	top, reason := doubts[0], doubts[0].Reason
	for _, d := range doubts {
		if tellsMore(d, top) {
			top = d
		}
		if d.Reason.Outranks(reason) {
			reason = d.Reason
		}
	}
	var evidence []answer.Evidence
	seen := map[answer.Evidence]bool{}
	for _, d := range doubts {
		if place := d.Evidence; d.Reason == top.Reason && d.Weight == top.Weight && place.Path != "" && !seen[place] {
			seen[place], evidence = true, append(evidence, place)
		}
	}
	more := ""
	if len(evidence) > 1 {
		more = fmt.Sprintf(" (%s in all)", words.Count(len(evidence), "place"))
	}
	return answer.Because(reason, answer.Clip(top.Text, answer.MaxConfidence-len(more))+more, evidence...)
}

// tellsMore orders doubts by weight. Of the expected ones an entry point says most, and of the pointed ones the higher rung.
func tellsMore(d, other graph.Doubt) bool {
	switch {
	case d.Weight != other.Weight:
		return d.Weight.Outweighs(other.Weight)
	case d.Weight == graph.Expected && d.IsEntry != other.IsEntry:
		return d.IsEntry
	}
	return d.Weight != graph.Remote && d.Reason.Outranks(other.Reason)
}

// outside adds what cannot be seen from here to an absence that concerns public symbols.
func (e *Engine) outside(absence string, symbols ...graph.Symbol) string {
	for _, s := range symbols {
		if e.g.IsPublic(s) {
			return absence + "; it is exported, and users outside cannot be seen"
		}
	}
	return absence
}

// syntaxDoubts lists the regions inside a symbol that could not be parsed.
func (e *Engine) syntaxDoubts(s graph.Symbol) []graph.Doubt {
	var doubts []graph.Doubt
	span := e.g.Decl(s).Span
	for _, region := range e.g.Facts(int(s.File)).Errors {
		if region.Overlaps(span) {
			doubts = append(doubts, graph.Doubt{
				Reason: answer.UnreadCode, Text: fmt.Sprintf("the code at line %d could not be parsed", region.Line),
				Evidence: answer.Evidence{Path: e.g.Path(s), Line: int(region.Line), Note: "syntax error"},
			})
		}
	}
	return doubts
}
