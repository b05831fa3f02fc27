package script

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// command reads the commands of commander, yargs and their like, and scheduled tasks.
func (r *reader) command(c *callSite) bool {
	if r.testDepth > 0 || len(c.args) == 0 || c.callee.Kind() != "member_expression" {
		return false
	}
	last := len(c.args) - 1
	kind, title := facts.EntryCommand, c.args[0]
	switch {
	case c.name == "action" && last == 0:
		if title = chainedArgument(c, "command"); !title.Exists() && chainRoot(c.callee).Text() != "program" {
			return false
		}
	case c.name == "command" && last >= 2 && !isPrimitive(c.args[last]) && c.args[last].Kind() != "object":
	case (c.name == "schedule" || c.name == "scheduleJob" || c.name == "task") && last >= 1 && isFunction(c.args[last]):
		kind = facts.EntryTask
	default:
		return false
	}
	name, ok := literalText(title)
	if !ok && title.Exists() {
		return false
	}
	if kind == facts.EntryCommand {
		name, _, _ = strings.Cut(name, " ")
	}
	for i := range last {
		r.argument(c, i)
	}
	if handler := r.handler(c, last, strings.TrimSpace(kind.String()+" "+name)); handler != 0 {
		r.b.Entry(kind, "", name, handler, c.callee.EndLine())
	}
	return true
}

// noteMainGuard records `if (require.main === module)` and `if (import.meta.main)`.
func (r *reader) noteMainGuard(condition syntax.Node) {
	if r.atFileLevel() && (strings.Contains(condition.Text(), "require.main") || strings.Contains(condition.Text(), "import.meta.main")) {
		r.b.Entry(facts.EntryMain, "", "", 0, condition.Line())
	}
}
