package link

import "slices"

// EntriesOnLines lists the entry points of s that some of its lines belong to. A handler with no name is part of the code that
// registers it, as in router.get("/pots", () => ...), and holds the lines from there to the next. In doubt, it lists all.
func (g *Graph) EntriesOnLines(s Symbol, lines []int) []Entry {
	all := g.EntriesOf(s)
	if !g.HasInlineHandlers(s) {
		return all
	}
	starts := make([]int, len(all))
	for i, entry := range all {
		starts[i] = int(entry.Line)
	}
	slices.Sort(starts)
	isHit := map[int]bool{}
	for _, line := range lines {
		if next, _ := slices.BinarySearch(starts, line+1); next > 0 {
			isHit[starts[next-1]] = true
		}
	}
	if len(isHit) == 0 {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(entry Entry) bool { return !isHit[int(entry.Line)] })
}

// HasInlineHandlers reports whether s registers several routes, and handles each of them itself.
func (g *Graph) HasInlineHandlers(s Symbol) bool {
	all := g.EntriesOf(s)
	isElsewhere := func(entry Entry) bool {
		return entry.route == nil || entry.DeclaredAt != s || entry.Line <= g.Decl(s).Line && s.Decl != 0
	}
	return len(all) > 1 && !slices.ContainsFunc(all, isElsewhere)
}
