package report

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/zeroproof/zeroproof/internal/answer"
)

const (
	pathsInDiagram = 5
	maxLabel       = 40
)

// mermaid draws the first flows. Ids are generated, and labels hold nothing that Mermaid reads as syntax.
func mermaid(flows []answer.Result) string {
	var lines []string
	ids, drawn := map[string]string{}, map[string]bool{}
	draw := func(line string) {
		if !drawn[line] {
			drawn[line] = true
			lines = append(lines, "  "+line+"\n")
		}
	}
	node := func(key, shape, label string) string {
		if ids[key] == "" {
			ids[key] = fmt.Sprintf("n%d", len(ids))
			draw(ids[key] + fmt.Sprintf(shape, mermaidLabel(label)))
		}
		return ids[key]
	}
	for i, flow := range flows[:min(len(flows), pathsInDiagram)] {
		if len(flow.Via) == 0 {
			continue
		}
		arrow := " --> "
		if linkNote(flow.Link) != nil {
			arrow = " -.-> "
		}
		from := node("entry "+flow.Entry+flow.ID, `(["%s"])`, flow.Entry)
		for _, id := range shortRoute(flow.Via) {
			key, label := "symbol "+id, nameIn(id)
			if id == "" {
				key, label = fmt.Sprint("gap ", i), "…"
			}
			to := node(key, `["%s"]`, label)
			draw(from + arrow + to)
			from = to
		}
		draw("style " + from + " stroke:#d1242f,stroke-width:3px")
	}
	if len(lines) == 0 {
		return ""
	}
	return "\n```mermaid\nflowchart LR\n" + strings.Join(lines, "") + "```\n"
}

func mermaidLabel(text string) string {
	if text == "" {
		return "entry"
	}
	var b strings.Builder
	for _, r := range answer.Clip(Printable(text), maxLabel) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" ./…", r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return b.String()
}
