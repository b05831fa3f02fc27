package query

import (
	"fmt"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/graph"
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
		text := plural(len(state.Changed), "file") + " changed after the index was built; run without --no-sync"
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

func doubted(doubts []graph.Doubt) answer.Why {
	top := doubts[0]
	for _, doubt := range doubts {
		if doubt.Reason.Outranks(top.Reason) {
			top = doubt
		}
	}
	var evidence []answer.Evidence
	seen := map[answer.Evidence]bool{}
	for _, doubt := range doubts {
		if place := doubt.Evidence; doubt.Reason == top.Reason && place.Path != "" && !seen[place] {
			seen[place], evidence = true, append(evidence, place)
		}
	}
	more := ""
	if len(evidence) > 1 {
		more = fmt.Sprintf(" (%s in all)", plural(len(evidence), "place"))
	}
	return answer.Because(top.Reason, answer.Clip(top.Text, answer.MaxConfidence-len(more))+more, evidence...)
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

func plural(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
