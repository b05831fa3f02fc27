package findings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/framework/schema"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// maxEdited is the number of old migrations past which an edit is a sweep, such as a port to another database.
const maxEdited = 3

// editedMigrations finds the migrations of the base whose effect the change alters.
func editedMigrations(r *Review) (findings []result.Finding) {
	if r.isSweeping() || len(r.migrations().edited) > maxEdited {
		return nil
	}
	for _, m := range r.migrations().edited {
		edited := migrationAt(m.file.Head)
		if slices.ContainsFunc(r.migrations().added, func(added *schema.Migration) bool { return added.FollowsUp(edited) }) {
			continue
		}
		message := fmt.Sprintf("an existing migration now does something else%s, and a database that has run it will not follow", m.detail())
		findings = append(findings, result.Finding{Path: m.file.Path(), Line: m.line(), Message: message})
	}
	return findings
}

// detail quotes an edit of one short value.
func (m editedMigration) detail() string {
	const longest = 30
	isShort := func(text string) bool { return text != "" && len(text) <= longest && !strings.Contains(text, "`") }
	if len(m.Gone) != 1 || len(m.New) != 1 || !isShort(m.Gone[0].Text) || !isShort(m.New[0].Text) {
		return ""
	}
	return fmt.Sprintf(" (`%s` became `%s`)", m.Gone[0].Text, m.New[0].Text)
}

// line is that of the first new word or, where words only went, of the place that they left.
func (m editedMigration) line() (line int) {
	if len(m.New) > 0 {
		return m.New[0].Line
	}
	for i, hunk := range m.file.Hunks {
		if i == 0 || len(m.Gone) > 0 && hunk.OldStart <= m.Gone[0].Line {
			line = max(1, hunk.NewStart)
		}
	}
	return line
}
