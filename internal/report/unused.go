package report

import (
	"strconv"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/query/ask"
	"github.com/zeroproof/zeroproof/internal/query/unused"
)

// Unused writes the dead code that is proven, then that which is likely, each with the doubt that is left.
func Unused(found ask.Unused, colored bool) string {
	p := newPage(colored)
	p.line(0, say("%s: %s", strong("unused code"), tally(found.Wire)))
	p.evidence(found.Evidence)
	for i, result := range found.Results {
		switch i {
		case found.Proven:
			p.line(0, say("%s, not proof: %s", strong("likely"), plain(strconv.Itoa(found.Count-found.Proven))))
		case 0:
			p.line(0, say("%s, a real absence of uses in this repository: %s", strong("proven"), plain(strconv.Itoa(found.Proven))))
		}
		p.line(1, unusedRow(result))
		if result.Reason != answer.Absent {
			p.line(2, plain(result.Confidence))
		}
	}
	return p.String()
}

func unusedRow(r unused.Result) phrase {
	var users phrase
	if len(r.UsedBy) > 0 {
		users = say("(used only by %s)", some(r.UsedBy, namesInHeadline, len(r.UsedBy), func(id string) phrase { return plain(nameIn(id)) }))
	}
	return join("  ", code(Place{Path: r.Path, Line: r.Line}.String()), join(" ", named(r.Symbol), users))
}
