package findings

import (
	"fmt"
	"strings"

	"github.com/zeroproof/zeroproof/internal/review/result"
)

// editedMigrations finds the migrations of the base whose effect the change alters.
func editedMigrations(r *Review) (findings []result.Finding) {
	for _, m := range r.migrations().edited {
		finding := result.Finding{Path: m.file.Path(), Message: "an existing migration now does something else" + m.detail()}
		if len(m.New) > 0 {
			finding.Line = m.New[0].Line
		} else if len(m.file.Hunks) > 0 {
			finding.Line = max(1, m.file.Hunks[0].NewStart)
		}
		finding.Message += ", and a database that has run it will not follow"
		findings = append(findings, finding)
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
