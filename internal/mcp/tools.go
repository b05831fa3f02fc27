package mcp

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/query"
	"github.com/zeroproof/zeroproof/internal/query/ask"
	"github.com/zeroproof/zeroproof/internal/query/explore"
	"github.com/zeroproof/zeroproof/internal/review"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// Lists are shorter by default than on the command line, since an agent pays for every byte.
const (
	shortList = 10
	longList  = 25
	// examples is how many callers, flows and tests a shortened review gives.
	examples = 3
)

type (
	pattern string
	targets []string

	reviewInput struct {
		Base     string    `json:"base,omitempty" jsonschema:"revision to compare with; default: the default branch. HEAD reviews uncommitted edits only"`
		Head     string    `json:"head,omitempty" jsonschema:"revision to review; default: the working tree"`
		Coverage []string  `json:"coverage,omitempty" jsonschema:"globs of coverage reports, from the root, in any common format"`
		Limit    ask.Count `json:"limit,omitempty" jsonschema:"most results in each list; 0 lists all"`
	}
	queryInput struct {
		Pattern pattern   `json:"pattern"`
		Target  string    `json:"target" jsonschema:"Name, Type.name, path::Type.name, path:LINE or path"`
		Limit   ask.Count `json:"limit,omitempty" jsonschema:"most results; 0 lists all"`
	}
	impactInput struct {
		Targets targets   `json:"targets" jsonschema:"symbols, files or folders, written as for query"`
		Depth   ask.Count `json:"depth,omitempty" jsonschema:"most steps from a target; 0 follows all"`
		Limit   ask.Count `json:"limit,omitempty" jsonschema:"most results in each list; 0 lists all"`
	}
	searchInput struct {
		Query string    `json:"query" jsonschema:"names or plain words"`
		Limit ask.Count `json:"limit,omitempty" jsonschema:"most results; 0 lists all"`
	}
	exploreInput struct {
		Query  string    `json:"query" jsonschema:"a question, or the names of symbols"`
		Limit  ask.Count `json:"limit,omitempty" jsonschema:"most symbols; 0 shows all that fit the question"`
		Budget ask.Count `json:"budget,omitempty" jsonschema:"most bytes of answer; 0 lifts the cap"`
	}
	unusedInput struct {
		Paths []string  `json:"paths,omitempty" jsonschema:"files or folders to list; default: all"`
		Limit ask.Count `json:"limit,omitempty" jsonschema:"most results; 0 lists all"`
	}
	statusInput struct {
		Limit ask.Count `json:"limit,omitempty" jsonschema:"most skipped files to list; 0 lists all"`
	}
)

func (s *server) addTools() error {
	var patterns []string
	for _, p := range query.Patterns() {
		patterns = append(patterns, p.Name+": "+p.Asks)
	}
	const unknownNames = ` Read "not_in_index" first: it lists names in the query that do not exist here, so the results match on other words.`
	return errors.Join(
		add(s, "review", "Review a change before you commit or merge it: changed symbols by risk, broken references, test gaps, and the tests to run.",
			map[string]int{"limit": shortList}, s.review),
		add(s, "query", "Ask one exact question about a symbol or a file. "+strings.Join(patterns, "; ")+".",
			map[string]int{"limit": longList},
			viewing(s, func(_ context.Context, view *ask.View, in queryInput) (query.Reply, error) {
				return view.Query(string(in.Pattern), in.Target, int(in.Limit))
			})),
		add(s, "impact", "Before you edit: what depends on these symbols or files, nearest first, and the tests and entry points that reach them.",
			map[string]int{"limit": shortList, "depth": ask.DefaultDepth},
			viewing(s, func(_ context.Context, view *ask.View, in impactInput) (ask.Impact, error) {
				return view.Impact(in.Targets, int(in.Depth), int(in.Limit))
			})),
		add(s, "search", "Find symbols by the words of their names, paths, signatures and doc comments, best first. Bodies are not searched."+unknownNames,
			map[string]int{"limit": shortList},
			viewing(s, func(ctx context.Context, view *ask.View, in searchInput) (ask.Search, error) {
				return view.Search(ctx, in.Query, int(in.Limit))
			})),
		add(s, "explore", "Read the code that answers a question: the best matching symbols' source with line numbers, by file, and the call paths between them."+unknownNames,
			map[string]int{"limit": explore.DefaultSymbols, "budget": explore.DefaultBudget},
			viewing(s, func(ctx context.Context, view *ask.View, in exploreInput) (explore.Exploration, error) {
				return view.Explore(ctx, in.Query, int(in.Limit), int(in.Budget))
			})),
		add(s, "unused", `Dead product code, proven first. Only the reason "absent" is proof; "used_by" names the dead code that still uses a result.`,
			map[string]int{"limit": longList},
			viewing(s, func(_ context.Context, view *ask.View, in unusedInput) (ask.Unused, error) {
				return view.Unused(in.Paths, int(in.Limit))
			})),
		add(s, "status", "What the index holds, and which source files it left out, why, and how to include them.",
			map[string]int{"limit": longList},
			viewing(s, func(_ context.Context, view *ask.View, in statusInput) (ask.Status, error) {
				return view.Status(int(in.Limit)), nil
			})),
	)
}

func (s *server) review(ctx context.Context, in reviewInput) (result.Review, error) {
	for _, pattern := range in.Coverage {
		if !filepath.IsLocal(pattern) {
			return result.Review{}, fmt.Errorf("%.200q is outside the repository; give a glob relative to its root", pattern)
		}
	}
	limit := int(in.Limit)
	r, err := review.Run(ctx, s.repository.Workspace, review.Options{Base: in.Base, Head: in.Head, Coverage: in.Coverage, Limit: limit})
	if err != nil {
		return result.Review{}, err
	}
	if limit > 0 {
		compact(r, limit)
	}
	return *r.Limit(limit), nil
}

// compact cuts the lists that query and impact can give in full. Their counts stay.
func compact(r *result.Review, limit int) {
	r.Changes = answer.Map(r.Changes, func(c result.Change) result.Change {
		c.Callers, c.Tests = c.Callers.Limit(examples), c.Tests.Limit(1)
		return c
	})
	r.Flows, r.AffectedTests = r.Flows.Limit(examples), r.AffectedTests.Limit(examples)
	if files := &r.AffectedTestFiles; len(files.Paths) > examples*limit {
		cut := fmt.Sprintf("these are the nearest of %d files, and limit 0 lists all", len(files.Paths))
		files.LikelyComplete = false
		files.Paths, files.Incomplete = files.Paths[:examples*limit], strings.TrimSuffix(cut+"; "+files.Incomplete, "; ")
	}
}
