// Package result is the report of a review: what `review --format json` prints,
// and all that a renderer or a publisher needs to know.
package result

import "github.com/zeroproof/zeroproof/internal/answer"

// Schema is the version of the report's JSON.
const Schema = 1

// Review is the outcome of comparing a base with a head.
type Review struct {
	Schema int    `json:"schema"`
	Base   string `json:"base"`
	Head   string `json:"head"`
	// WorkingTree says that the files on disk were reviewed, with Head as their last commit.
	WorkingTree bool `json:"working_tree,omitempty"`
	Risk        Risk `json:"risk"`

	// Changes lists product code, riskiest first, then generated code and test code.
	Changes answer.Answer[Change] `json:"changes"`
	// TestGaps and Flows lead with the riskiest changed symbol.
	TestGaps         answer.Answer[Gap]    `json:"test_gaps"`
	BrokenReferences answer.Answer[Broken] `json:"broken_references"`
	// Flows holds entry points, each with Entry and a Via that ends at a changed symbol.
	Flows answer.Answer[answer.Result] `json:"flows"`
	// AffectedTests is nearest first.
	AffectedTests     answer.Answer[answer.Result] `json:"affected_tests"`
	AffectedTestFiles TestFiles                    `json:"affected_test_files"`

	// These findings claim no absence: with nothing to report, each is left out.
	PublicAPI    answer.Answer[APIChange]  `json:"public_api,omitzero"`
	LostTests    answer.Answer[LostTest]   `json:"lost_tests,omitzero"`
	Dependencies answer.Answer[Dependency] `json:"dependencies,omitzero"`
	Routes       []RouteChange             `json:"routes,omitempty"`
	AcceptedGaps answer.Answer[Gap]        `json:"accepted_gaps,omitzero"`
	Findings     []Finding                 `json:"findings,omitempty"`
	// AcceptedFindings are those that the configuration accepts. They move no level and fail no gate.
	AcceptedFindings []Finding `json:"accepted_findings,omitempty"`
	// LikelyTestGaps are the added and edited functions that no test is expected to run, though that is not proven.
	LikelyTestGaps answer.Answer[Gap] `json:"likely_test_gaps,omitzero"`
	// ConfigEdits lists changed files that steer a review. This one followed the base's copies.
	ConfigEdits []string `json:"config_edits,omitempty"`
	// ConfigWarning says that the change breaks the configuration, or mends one that could not be followed.
	ConfigWarning string `json:"config_warning,omitempty"`

	// OtherFiles are changed configuration, SQL, schemas and scripts. Of these, only the functions of a shell script are scored.
	OtherFiles []string `json:"other_files"`
	// ScoredScripts are those of the OtherFiles in which functions changed, and nothing else.
	ScoredScripts []string     `json:"scored_scripts,omitempty"`
	Unanalyzed    []Unanalyzed `json:"unanalyzed"`
	// AddedGenerated and AddedThirdParty are the new source files that are not scored, because the base vouches for what they are.
	AddedGenerated  []string `json:"added_generated,omitempty"`
	AddedThirdParty []string `json:"added_third_party,omitempty"`

	Counts Counts `json:"counts"`
	// Coverage is set if a coverage report was applied.
	Coverage *Coverage `json:"coverage,omitempty"`
	Tokens   Tokens    `json:"estimated_tokens,omitzero"`
	Gate     Gate      `json:"gate"`
}

// Gap is a changed function that no test reaches, or that never ran.
type Gap struct {
	answer.Symbol
	Change     ChangeKind `json:"change"`
	TestStatus TestStatus `json:"test_status"`
	// ChangedLines and UncoveredLines are those of the Change.
	ChangedLines   []Lines `json:"changed_lines,omitempty"`
	UncoveredLines []int   `json:"uncovered_lines,omitempty"`
	// SuggestedTestFile is the existing test file nearest to the function.
	SuggestedTestFile string `json:"suggested_test_file,omitempty"`
	// Accepted is the reason that the configuration gives for living with the gap.
	Accepted string `json:"accepted,omitempty"`
}

// Broken is code at head that is certain to fail because of the change.
type Broken struct {
	answer.Symbol
	Sites []int `json:"sites"`
	// Target is the id, or the path, that the sites mean.
	Target string       `json:"target"`
	Cause  answer.Cause `json:"cause"`
	// Detail says what is wrong in one line: "uses parse, which was renamed to load".
	Detail string `json:"detail"`
}

// BrokenSites counts the lines that hold a broken reference. Every count of breaks that a reader sees is this one.
func (r *Review) BrokenSites() (count int) {
	for _, b := range r.BrokenReferences.Results() {
		count += len(b.Sites)
	}
	return max(count, r.Counts.BrokenSites) // A report of an earlier version has no such count.
}

// TestFiles is the plain list of test files to run for a change. Limit never shortens it.
type TestFiles struct {
	Paths []string `json:"paths"`
	// Incomplete says why other tests may also be affected. It is empty if none can be.
	Incomplete string `json:"incomplete,omitempty"`
	// LikelyComplete says that only remote doubts make it incomplete. It is a forecast.
	LikelyComplete bool `json:"likely_complete,omitempty"`
}

// APIChange is a change that users outside the repository can see.
type APIChange struct {
	answer.Symbol
	Change     ChangeKind `json:"change"`
	PreviousID string     `json:"previous_id,omitempty"`
	Before     string     `json:"before,omitempty"`
	After      string     `json:"after,omitempty"`
}

// LostTest is a symbol that a test reached at base and that none reaches at head.
type LostTest struct {
	answer.Symbol
	// PreviousTest is the id, at base, of the nearest test that reached it.
	PreviousTest string `json:"previous_test"`
}

// Dependency is a library whose version changed in a manifest.
type Dependency struct {
	Name     string `json:"name"`
	Manifest string `json:"manifest"`
	// Before is empty for a new dependency, After for a dropped one.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
	// Lock names the lock file that those two come from. Without it they are what the manifest asks for.
	Lock string `json:"lock,omitempty"`
	// Major says that After is a higher major version.
	Major bool `json:"major,omitempty"`
	// Importers are files, each with the lines of its imports as Sites.
	Importers answer.Answer[answer.Result] `json:"importers"`
}

// RouteChange is a route that was added or removed, or whose handler or registration was modified.
type RouteChange struct {
	// Route has its method and its whole path: "GET /api/users/{id}".
	Route  string     `json:"route"`
	Change ChangeKind `json:"change"`
	// Path and Line are those of its registration, at base if it was removed.
	Path string `json:"path"`
	Line int    `json:"line"`
}

// Unanalyzed is changed source that could not be read.
type Unanalyzed struct {
	Path string `json:"path"`
	// Line is that of the first syntax error in a changed region, if that is the cause.
	Line int    `json:"line,omitempty"`
	Why  string `json:"why"`
	// Removed says that the head no longer has the file.
	Removed bool `json:"removed,omitempty"`
}

// Counts sums up a whole change, however short its lists were cut.
type Counts struct {
	// Files counts every changed file. The next three are parts of it.
	Files int `json:"files"`
	// PassiveFiles are documentation, assets and lock files.
	PassiveFiles int `json:"passive_files,omitempty"`
	// CosmeticFiles are source files in which only comments or layout changed.
	CosmeticFiles int `json:"cosmetic_files,omitempty"`
	// ExcludedFiles are third-party code, or left out by the configuration.
	ExcludedFiles int `json:"excluded_files,omitempty"`

	// Scored, TestCode and Generated split the changed symbols by Role.
	Scored    int `json:"scored_symbols,omitempty"`
	TestCode  int `json:"test_symbols,omitempty"`
	Generated int `json:"generated_symbols,omitempty"`
	// TestStatus counts the scored functions by status.
	TestStatus map[TestStatus]int `json:"test_status,omitempty"`
	// Forecast counts those of them that are possible or unknown, and are expected to be run or expected not to be.
	Forecast int `json:"forecast,omitempty"`
	// BrokenSites counts the lines that hold a broken reference.
	BrokenSites int `json:"broken_sites,omitempty"`
	// Edited splits the functions that the change adds or edits by what is known of their tests.
	Edited EditedFunctions `json:"edited_functions,omitzero"`
}

// EditedFunctions counts each function once. The rest of All are gaps: proven, likely or accepted.
type EditedFunctions struct {
	All int `json:"all"`
	// Measured ran, by a coverage report. Reached have a path of direct calls from a test, and Likely are only expected to run.
	Measured  int `json:"measured,omitempty"`
	Reached   int `json:"reached,omitempty"`
	Likely    int `json:"likely,omitempty"`
	Undecided int `json:"undecided,omitempty"`
}

// Coverage says how far the coverage reports went.
type Coverage struct {
	// MeasuredLines are the changed lines that a report holds; CoveredLines are those that ran.
	MeasuredLines int `json:"measured_lines"`
	CoveredLines  int `json:"covered_lines"`
	// MissingFiles are changed files that no report holds. Their status comes from the graph.
	MissingFiles []string `json:"missing_files,omitempty"`
}

// Tokens compares two ways to learn what a change does, at four bytes a token.
type Tokens struct {
	// ChangedFiles is the size of the changed source files.
	ChangedFiles int `json:"changed_files"`
	// Review is the size of this report as JSON, with its lists as they stand.
	Review int `json:"review"`
}
