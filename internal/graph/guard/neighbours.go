package guard

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/framework"
)

// Lack is a check that a route lacks and its neighbours all have. Unless IsShared, it is one example of the kind that each has.
type Lack struct {
	Check    *Check
	IsShared bool
}

// neighbourhood sets a route's protection against those of the routes beside it.
type neighbourhood struct {
	*comparison
	own         *Protection
	others      []*Protection
	inventories []inventory
	// called holds the checks in the route's own code.
	called inventory
}

// Lacks compares a route's protection with that of its neighbours, of which there is at least one.
func Lacks(own *Protection, neighbours []*Protection) (lacks []Lack) {
	n := neighbourhood{comparison: compare(own, neighbours...), own: own, others: neighbours}
	for _, p := range neighbours {
		n.inventories = append(n.inventories, inventoryOf(p))
	}
	n.called = inventoryOf(&Protection{Checks: slices.DeleteFunc(slices.Clone(own.Checks), func(c *Check) bool { return c.IsLayer })})
	hasPermission := n.hasOwn(framework.Permission)
	for _, check := range neighbours[0].outermost() {
		isListed := slices.ContainsFunc(lacks, func(other Lack) bool { return other.Check.Kind == check.Kind })
		if !isListed && n.isShared(check) && n.misses(check) && (check.Kind != framework.Permission || !hasPermission) {
			lacks = append(lacks, Lack{check, true})
		}
	}
	for _, kind := range [...]framework.GuardKind{framework.Permission, framework.Login} {
		if example := n.exampleOf(kind); example != nil && !n.hasOwn(kind) {
			return append(lacks, Lack{Check: example})
		}
	}
	return lacks
}

func (n neighbourhood) isShared(check *Check) bool {
	return !slices.ContainsFunc(n.inventories, func(all inventory) bool { return !all.keys[check.key()] })
}

func (n neighbourhood) misses(check *Check) bool {
	isMade := n.keeps(check, "") || !check.IsLayer && n.called.keys[check.key()]
	isLifted := slices.ContainsFunc(n.own.Exemptions, func(e *Check) bool { return e.Kind.Covers(check.Kind) })
	return !isMade && !isLifted && !n.replaces(check)
}

// hasOwn reports whether the route has a check of a kind beyond those that come with its place.
func (n neighbourhood) hasOwn(kind framework.GuardKind) (has bool) {
	walk(n.own.Checks, func(check *Check, _ string) bool {
		has = has || check.Kind.Covers(kind) && (!n.isShared(check) || !check.IsLayer && check.IsSure)
		return check.Kind == framework.NoGuard
	})
	return has
}

// exampleOf returns a check of a kind that the route misses, if each of its neighbours has one.
func (n neighbourhood) exampleOf(kind framework.GuardKind) (example *Check) {
	for _, p := range slices.Backward(n.others) {
		checks := p.outermost()
		at := slices.IndexFunc(checks, func(check *Check) bool { return check.Kind == kind && n.misses(check) })
		if at < 0 {
			return nil
		}
		example = checks[at]
	}
	return example
}
