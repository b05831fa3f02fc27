package answer

// Symbol is a named piece of code, or a file for code outside any.
type Symbol struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Kind    string `json:"kind"`
	Path    string `json:"path"`
	Line    int    `json:"line"`
	EndLine int    `json:"end_line"`
}

// Link says how sure a relation is.
type Link string

// The kinds of link, surest first.
const (
	Direct   Link = "direct"
	Dispatch Link = "dispatch"
	Inferred Link = "inferred"
)

// Result is a symbol that stands in some relation to a target.
type Result struct {
	Symbol
	// Sites are the lines where the relation is written.
	Sites []int `json:"sites,omitempty"`
	Link  Link  `json:"link,omitempty"`
	// Via lists the ids on the best path, from this result to the target, both included.
	Via []string `json:"via,omitempty"`
	// Entry says how control enters: "GET /users/:id", "main", "command serve".
	Entry string `json:"entry,omitempty"`
	// Distance is the number of steps to the target, where a walk found the result.
	Distance int `json:"distance,omitempty"`
}
