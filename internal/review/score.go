package review

import (
	"cmp"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/review/risk"
)

// measure fills in what the risk model reads.
func (a *analysis) measure() {
	entries, nearest := map[string]string{}, map[string][]answer.Result{}
	for _, flow := range a.flows.Results() {
		entries[flow.ID] = flow.Entry
		nearest[endOf(flow)] = append(nearest[endOf(flow)], flow)
	}
	users := userCache{a.head, map[graph.Symbol][]graph.Symbol{}}
	for _, c := range a.scored() {
		added, deleted := a.diff.Size(c.Change)
		if !c.isFunction() && risk.IsTranslation(c.out.Path) {
			added, deleted = 0, 0
		}
		c.edit = risk.Edit{
			Symbol: c.out.Symbol, Change: c.Kind, Function: c.isFunction(), Public: c.out.Public,
			Added: added, Deleted: deleted,
			Tests: c.out.TestStatus, Broken: len(c.breaks), SensitivePath: a.settings.Sensitive.Match(c.out.Path),
		}
		if c.Head == nil {
			continue
		}
		c.edit.Branches = int(c.Head.Decl.Branches)
		c.edit.NewBranches = c.edit.Branches
		if c.Base != nil {
			c.edit.NewBranches = max(0, c.edit.Branches-int(c.Base.Decl.Branches))
		}
		c.edit.OutsideCalls = a.head.OutsideCalls(c.Head.Ref)
		if c.Head.IsFile() {
			continue
		}
		dependents := users.dependents(c.Head.Ref)
		c.edit.Reach = len(dependents)
		c.edit.Callers, c.edit.CallerFiles = users.count(c.Head.Ref)
		// The one walk credits an entry point only to the changed symbol nearest to it.
		flows := map[string]bool{}
		reached := func(id, entry string) {
			if !flows[id] {
				flows[id], c.out.Serves = true, append(c.out.Serves, entry)
			}
		}
		for _, flow := range nearest[c.out.ID] {
			reached(flow.ID, flow.Entry)
		}
		for i := 0; i < len(dependents) && len(entries) > 0; i++ {
			if id := a.head.ID(dependents[i]); entries[id] != "" {
				reached(id, a.entryThrough(dependents[i], entries[id], c.Head.Ref, dependents[:i]))
			}
		}
		if c.edit.Flows, c.out.EntryPoints = len(flows), len(flows); len(flows) > 0 {
			c.out.Serves = routesFirst(c.out.Serves)[:min(len(flows), maxServes)]
			c.edit.Entry = c.out.Serves[0]
		}
	}
}

// entryThrough corrects the label of an entry point whose code holds several handlers, to that of the one that leads to a change.
func (a *analysis) entryThrough(s graph.Symbol, label string, changed graph.Symbol, nearer []graph.Symbol) string {
	if !a.head.HasInlineHandlers(s) {
		return label
	}
	isOnTheWay := func(callee graph.Symbol) bool { return callee == changed || slices.Contains(nearer, callee) }
	return a.ask.EntriesThrough(s, isOnTheWay, nil)[0].Label()
}

// maxServes is how many entry points a change names.
const maxServes = 3

func routesFirst(entries []string) []string {
	routes := slices.DeleteFunc(slices.Clone(entries), func(entry string) bool { return !result.IsRoute(entry) })
	return append(routes, slices.DeleteFunc(entries, result.IsRoute)...)
}

// userCache remembers which product code uses each symbol, up to risk.MaxCallers.
type userCache struct {
	graph *graph.Graph
	users map[graph.Symbol][]graph.Symbol
}

func (u userCache) of(s graph.Symbol) []graph.Symbol {
	users, known := u.users[s]
	if known || s.Decl == 0 {
		return users
	}
	seen := map[graph.Symbol]bool{s: true}
	for use := range u.graph.EachUse(s) {
		if !seen[use.From] && use.Use != facts.UseImport && use.Link != answer.Inferred && !u.graph.IsTestCode(use.From) {
			if seen[use.From], users = true, append(users, use.From); len(users) == risk.MaxCallers {
				break
			}
		}
	}
	slices.SortFunc(users, graph.Symbol.Compare)
	u.users[s] = users
	return users
}

func (u userCache) count(s graph.Symbol) (users, files int) {
	seen := map[int32]bool{}
	for _, user := range u.of(s) {
		seen[user.File] = true
	}
	return len(u.of(s)), len(seen)
}

// dependents returns the users of a symbol and theirs in turn, nearest first, up to risk.MaxReach.
func (u userCache) dependents(s graph.Symbol) []graph.Symbol {
	found, seen := []graph.Symbol{s}, map[graph.Symbol]bool{s: true}
	for next := 0; next < len(found); next++ {
		for _, user := range u.of(found[next]) {
			if !seen[user] {
				seen[user], found = true, append(found, user)
			}
			if len(found) > risk.MaxReach {
				return found[1:]
			}
		}
	}
	return found[1:]
}

// edits are what the review's score adds up. Those with no new logic, such as the parts of a rename, count as one: the most used.
func (a *analysis) edits() []*risk.Edit {
	var edits, mechanical []*risk.Edit
	for _, c := range a.scored() {
		if c.edit.Added+c.edit.Deleted+c.edit.Broken == 0 {
			mechanical = append(mechanical, &c.edit)
		} else {
			edits = append(edits, &c.edit)
		}
	}
	if len(mechanical) > 0 {
		edits = append(edits, slices.MaxFunc(mechanical, func(x, y *risk.Edit) int { return x.Reach - y.Reach }))
	}
	return edits
}

// rank scores every change and puts the riskiest first.
func (a *analysis) rank(model risk.Model) {
	for _, c := range a.scored() {
		c.out.Risk = model.Assess(&c.edit)
	}
	a.out.Risk = risk.WithFindings(model.AssessAll(a.edits(), len(a.checked.Breaks)), a.out.Findings)
	a.out.Risk.Level = a.out.Level()
	roles := []result.Role{result.Product, result.Generated, result.TestCode}
	slices.SortStableFunc(a.changes, func(x, y *change) int {
		return cmp.Or(slices.Index(roles, x.out.Role)-slices.Index(roles, y.out.Role), cmp.Compare(y.out.Risk.Score, x.out.Risk.Score))
	})
}
