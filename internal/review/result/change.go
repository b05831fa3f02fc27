package result

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
)

// Change is one changed symbol. A removed one has its id and lines at base.
type Change struct {
	answer.Symbol
	Change ChangeKind `json:"change"`
	// PreviousID is the id at base of a symbol that was renamed or moved.
	PreviousID string `json:"previous_id,omitempty"`
	// Before and After are the two headers of a changed signature.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
	// ChangedLines are the lines at head, inside the symbol, that the diff touches. Where
	// lines were only deleted, it is the line beside them. A removed symbol has none.
	ChangedLines []Lines `json:"changed_lines,omitempty"`
	Role         Role    `json:"role,omitempty"`
	Public       bool    `json:"public,omitempty"`

	// Risk is zero, with no factors, for code that is not Scored.
	Risk Risk `json:"risk"`
	// TestStatus is empty for removed symbols and for code that is not Scored.
	TestStatus     TestStatus `json:"test_status,omitempty"`
	UncoveredLines []int      `json:"uncovered_lines,omitempty"`
	// Callers is left out for code that is not Scored. For a symbol that cannot be
	// called it lists references, and for a file its importers.
	Callers answer.Answer[answer.Result] `json:"callers,omitzero"`
	// OpenSites counts unresolved sites that could raise the number of callers.
	OpenSites int `json:"open_sites,omitempty"`
	// Serves names the first few of the EntryPoints that lead to it, routes first.
	Serves      []string `json:"serves,omitempty"`
	EntryPoints int      `json:"entry_points,omitempty"`
	// Tests is left out where TestStatus is empty.
	Tests answer.Answer[answer.Result] `json:"tests,omitzero"`
}

// Scored reports whether the change is ranked and can be a test gap.
func (c *Change) Scored() bool { return c.Role == Product }

// Lines is a range of lines, counted from 1, both ends included.
type Lines struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// ChangeKind says what happened to a symbol.
type ChangeKind string

// The kinds of change.
const (
	Added     ChangeKind = "added"
	Removed   ChangeKind = "removed"
	Modified  ChangeKind = "modified"
	Signature ChangeKind = "signature"
	Renamed   ChangeKind = "renamed"
	Moved     ChangeKind = "moved"
)

// Role tells product code from code that is listed but not scored.
type Role string

// The roles of changed code.
const (
	Product   Role = ""
	TestCode  Role = "test"
	Generated Role = "generated"
)

// TestStatus says how well a symbol is tested.
type TestStatus string

// The statuses that the graph gives, then those that a coverage report gives.
const (
	Direct   TestStatus = "direct"
	Indirect TestStatus = "indirect"
	Possible TestStatus = "possible"
	NoTest   TestStatus = "gap"
	Unknown  TestStatus = "unknown"

	Covered   TestStatus = "covered"
	Partial   TestStatus = "partial"
	Uncovered TestStatus = "uncovered"
)

// IsGap reports whether it is certain that no test runs the code.
func (s TestStatus) IsGap() bool { return s == NoTest || s == Uncovered }

// IsRoute tells the label of a route, "GET /orders", from that of another entry point.
func IsRoute(entry string) bool { return strings.Contains(entry, " /") }
