package findings

import (
	"fmt"
	"maps"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/query"
	"github.com/zeroproof/zeroproof/internal/query/unused"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// deadCode is a symbol that the change leaves unused.
type deadCode struct {
	unused.Verdict
	symbol graph.Symbol
	isNew  bool
}

// unusedCode finds the code that the change adds and nothing uses, and that whose last use it takes away.
func unusedCode(r *Review) (findings []result.Finding) {
	for _, dead := range withoutBulk(headsOfChains(r.leftUnused())) {
		who, name := "nothing in this repository", r.Head.QualifiedName(dead.symbol)
		if len(dead.Users) > 0 {
			who = "only unused code"
		}
		if dead.Why.Reason() != answer.Absent {
			who = "probably " + who
		}
		message := fmt.Sprintf("%s uses `%s` any more", who, name)
		switch {
		case dead.isNew:
			message = fmt.Sprintf("%s uses the new `%s`", who, name)
		case len(dead.Users) > 0:
			message = fmt.Sprintf("%s still uses `%s`", who, name)
		}
		finding := r.at(dead.symbol, message)
		finding.Evidence = dead.Why.Evidence()
		findings = append(findings, finding)
	}
	return findings
}

// withoutBulk drops the new code if there is much of it. That is a library or a set of components brought in whole.
func withoutBulk(all []deadCode) []deadCode {
	const mostNew = 3
	rest := slices.DeleteFunc(slices.Clone(all), func(dead deadCode) bool { return dead.isNew })
	if len(all)-len(rest) > mostNew {
		return rest
	}
	return all
}

func (r *Review) leftUnused() (found []deadCode) {
	now, before := unused.New(r.Ask), unused.New(query.New(r.Base))
	seen := map[graph.Symbol]bool{}
	for _, c := range r.Product {
		if c.Kind != result.Added || !r.holdsLogic(c.Head.Ref) {
			continue
		}
		if verdict, isUnused := now.Judge(c.Head.Ref); isUnused {
			found, seen[c.Head.Ref] = append(found, deadCode{verdict, c.Head.Ref, true}), true
		}
	}
	for _, was := range slices.Concat(r.DroppedCallees(), r.namedLessOften()) {
		s, exists := r.Diff.SymbolAtHead(was)
		if !exists || seen[s] {
			continue
		}
		seen[s] = true
		if verdict, isUnused := now.Judge(s); isUnused && before.IsInUse(was) {
			found = append(found, deadCode{verdict, s, false})
		}
	}
	return slices.DeleteFunc(found, func(dead deadCode) bool {
		isFarFetched := r.isSweeping() || len(dead.Users) > 0
		return dead.Why.Reason() != answer.Absent && (isFarFetched || r.mayBeUsedUnseen(dead.symbol, now))
	})
}

// mayBeUsedUnseen keeps a forecast to the code whose uses are mostly seen. A value may be made for its effect, and an object's
// keys are often computed. Where the methods beside one look unused too, a library or a computed name probably calls them all.
func (r *Review) mayBeUsedUnseen(s graph.Symbol, now *unused.Finder) bool {
	d := r.Head.Decl(s)
	owner, isOwned := r.Head.TypeOfMember(s)
	switch {
	case !d.Kind.IsFunction() && !d.Kind.IsType():
		return true
	case !r.Head.IsMember(s):
		return false
	case !isOwned || !r.Head.Decl(owner).Kind.IsType():
		return true
	}
	var unseen, all int
	for _, other := range r.Head.Members(owner) {
		if other != s && r.Head.Decl(other).Kind == facts.KindMethod {
			if all++; !now.IsInUse(other) {
				unseen++
			}
		}
	}
	const share = 4
	return unseen > 0 && unseen*share >= all
}

// holdsLogic leaves out new constants and plain types. They often come as a whole set, of which a project needs only some.
func (r *Review) holdsLogic(s graph.Symbol) bool {
	isFunction := func(s graph.Symbol) bool {
		return r.Head.Decl(s).Kind.IsFunction() && !r.Head.Decl(s).Flags.Has(facts.Abstract)
	}
	return isFunction(s) || slices.ContainsFunc(r.Head.Members(s), isFunction)
}

// maxNamesakes keeps a common word from putting every symbol of its name to the question.
const maxNamesakes = 3

// namedLessOften lists the symbols of the base whose name a changed file no longer holds as often: a class, a constant, a handler.
func (r *Review) namedLessOften() (symbols []graph.Symbol) {
	lost := map[string]int{}
	count := func(side *diff.Side, step int) {
		if side == nil || side.File.Summary == nil {
			return
		}
		file := side.Graph.Facts(side.Index)
		byName := make([]int, len(file.Names))
		for i := range file.Sites {
			if site := &file.Sites[i]; site.Use != facts.UseImport {
				byName[site.Name] += step
			}
		}
		for id := 1; id < len(byName); id++ {
			lost[file.Names[id]] += byName[id]
		}
	}
	for _, f := range r.Files {
		count(f.Base, 1)
		count(f.Head, -1)
	}
	maps.DeleteFunc(lost, func(_ string, fewer int) bool { return fewer <= 0 })
	for _, name := range slices.Sorted(maps.Keys(lost)) {
		if named := r.Base.Named(name); len(named) <= maxNamesakes {
			symbols = append(symbols, named...)
		}
	}
	return symbols
}

// headsOfChains leaves out what is unused only because another of the symbols is. Of a cycle it keeps the first.
func headsOfChains(all []deadCode) (heads []deadCode) {
	uses, isUsed := map[graph.Symbol][]graph.Symbol{}, map[graph.Symbol]bool{}
	for _, dead := range all {
		for _, user := range dead.Users {
			uses[user] = append(uses[user], dead.symbol)
		}
	}
	for _, dead := range all {
		for _, used := range uses[dead.symbol] {
			isUsed[used] = true
		}
	}
	covered := map[graph.Symbol]bool{}
	var cover func(graph.Symbol)
	cover = func(s graph.Symbol) {
		if !covered[s] {
			covered[s] = true
			for _, used := range uses[s] {
				cover(used)
			}
		}
	}
	for _, takesUsed := range []bool{false, true} {
		for _, dead := range all {
			if isUsed[dead.symbol] == takesUsed && !covered[dead.symbol] {
				heads = append(heads, dead)
				cover(dead.symbol)
			}
		}
	}
	return heads
}
