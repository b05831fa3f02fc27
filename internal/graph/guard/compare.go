package guard

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/words"
)

// key is the same for two uses of one check, however they are laid out.
func (c *Check) key() string {
	if c.IsCondition {
		return words.Spaced(c.Name)
	}
	return c.Label()
}

// use is a check as one piece of code makes it.
type use struct {
	key, user, subject string
	isSure, isLayer    bool
}

func (c *Check) usedBy(user string) use { return use{c.key(), user, c.Subject, c.IsSure, c.IsLayer} }

// inventory holds every check of some protections, at any depth.
type inventory struct {
	keys map[string]bool
	uses map[use]bool
}

func inventoryOf(protections ...*Protection) inventory {
	all := inventory{map[string]bool{}, map[use]bool{}}
	for _, p := range protections {
		walk(p.Checks, func(c *Check, user string) bool {
			all.keys[c.key()], all.uses[c.usedBy(user)] = true, true
			return true
		})
	}
	return all
}

// walk visits checks with the names of their users, and goes into those for which visit returns true.
func walk(checks []*Check, visit func(c *Check, user string) bool) {
	seen := map[*Check]bool{}
	var into func(checks []*Check, user string)
	into = func(checks []*Check, user string) {
		for _, c := range checks {
			if visit(c, user) && !seen[c] {
				seen[c] = true
				into(c.Inner, c.Name)
			}
		}
	}
	into(checks, "")
}

// comparison sets a protection against those that it is expected to match.
type comparison struct {
	has inventory
	// fresh holds the checks that only it has, and moved those that it makes from another place.
	fresh, moved []*Check
	// firm holds the checks that every request meets, and rights what the outermost ones ask for.
	firm   []*Check
	rights map[string]bool
	// demandsLogin goes by the name of a layer, and refusesStrangers by its code.
	demandsLogin, refusesStrangers bool
}

func compare(now *Protection, expected ...*Protection) *comparison {
	had := inventoryOf(expected...)
	c := &comparison{has: inventoryOf(now), rights: map[string]bool{}}
	inFresh := map[*Check]bool{}
	walk(now.Checks, func(check *Check, user string) bool {
		// What a new check does inside says no more than its name does.
		switch isDetail := inFresh[check] && (check.IsCondition || !check.IsSure); {
		case check.Kind == framework.NoGuard:
		case !had.keys[check.key()] && !isDetail, user == "" && check.IsSure && check.says.Asks && !had.uses[check.usedBy(user)]:
			c.fresh = append(c.fresh, check)
			for _, inner := range check.Inner {
				inFresh[inner] = true
			}
		case had.keys[check.key()] && !had.uses[check.usedBy(user)]:
			c.moved = append(c.moved, check)
		}
		return true
	})
	walk(now.Checks, func(check *Check, _ string) bool {
		if check.IsSure && check.Subject == "" {
			c.firm = append(c.firm, check)
		}
		return !check.IsConditional
	})
	for _, check := range now.outermost() {
		if check.Kind == framework.Permission && !check.IsConditional {
			c.rights[framework.RightAsked(check.Label())] = true
		}
		c.demandsLogin = c.demandsLogin || check.IsLayer && check.says.DemandsLogin
		c.refusesStrangers = c.refusesStrangers || check.IsLayer && strongest(check.Inner, true) != framework.NoGuard
	}
	delete(c.rights, "")
	return c
}

// keeps reports whether a check is still made, in its place or in one that is as good.
func (c *comparison) keeps(check *Check, user string) bool {
	key := check.key()
	if !check.IsSure {
		return c.has.keys[key]
	}
	isSame := func(other *Check) bool { return other.key() == key }
	// A question in other code may share only its name with a layer: auth().
	isAsFirm := func(other *Check) bool { return isSame(other) && (other.IsLayer || !check.IsLayer || !other.says.Asks) }
	return c.has.uses[check.usedBy(user)] || slices.ContainsFunc(c.firm, isAsFirm) || slices.ContainsFunc(c.moved, isSame)
}

// replaces reports whether another check does the work of one.
func (c *comparison) replaces(check *Check) bool {
	isAsGood := func(other *Check) bool {
		// The kind of a condition is a guess, so it tells only a CSRF check from the rest.
		isGuess := (other.IsCondition || check.IsCondition) && other.Kind != framework.CSRF && check.Kind != framework.CSRF
		covers := other.Kind == check.Kind || other.Kind.Covers(check.Kind) && (other.IsSure || other.IsLayer)
		return (isGuess || covers) && !framework.AsksLess(other.Label(), check.Label())
	}
	isPlainLogin := check.Kind == framework.Login && !framework.AboutCredentials.MatchString(check.Name)
	// Code that fetches something, and refuses a stranger on the way, adds nothing to another check of the login.
	isIncidental := check.Kind == framework.Login && check.says.Loads && check.says.Kind == framework.NoGuard
	switch {
	case slices.ContainsFunc(c.fresh, isAsGood), isPlainLogin && c.demandsLogin, isIncidental && c.refusesStrangers:
		return true
	case c.weakens(check):
		return false
	}
	if check.Kind == framework.Permission && c.rights[framework.RightAsked(check.Label())] {
		return true
	}
	// Its code may have been written out in its place.
	parts := inventoryOf(&Protection{Checks: check.Inner})
	isPart := func(other *Check) bool { return parts.keys[other.key()] && other.Kind.Covers(check.Kind) }
	return slices.ContainsFunc(c.moved, isPart) && !slices.ContainsFunc(check.Inner, func(inner *Check) bool {
		return inner.Kind != framework.NoGuard && !c.has.keys[inner.key()]
	})
}

func (c *comparison) weakens(check *Check) bool {
	return slices.ContainsFunc(c.fresh, func(other *Check) bool { return framework.AsksLess(other.Label(), check.Label()) })
}

// Loss is a check that a route no longer passes through. Cause is the exemption or the skip that lifts it, if one does.
// Check is nil where an exemption lifts a check that the framework makes unasked.
type Loss struct {
	Check, Cause *Check
	// Through is the outermost helper on the way to the check, if the route no longer calls it.
	Through *Check
	// IsWeakened says that a check which asks for less has come in its place.
	IsWeakened bool
}

// Losses compares a route's protection with what it was.
func Losses(before, now *Protection) (losses []Loss) {
	c := compare(now, before)
	for _, e := range now.Exemptions {
		isKnown := func(other *Check) bool { return other.Kind.Covers(e.Kind) || e.Kind.Covers(other.Kind) }
		if !slices.ContainsFunc(before.Exemptions, isKnown) && !slices.ContainsFunc(c.fresh, isKnown) {
			losses = append(losses, Loss{Cause: e})
		}
	}
	for _, loss := range c.lost(before.Checks, "", 0, nil, map[use]bool{}) {
		lifts := func(other Loss) bool { return other.Cause != nil && other.Cause.Kind.Covers(loss.Check.Kind) }
		if at := slices.IndexFunc(now.Skipped, func(s *Check) bool { return s.Name == loss.Check.Name }); at >= 0 {
			loss.Cause = now.Skipped[at]
		} else if at := slices.IndexFunc(losses, lifts); at >= 0 {
			loss.Cause = losses[at].Cause
			if losses[at].Check == nil {
				losses = slices.Delete(losses, at, at+1)
			}
		}
		losses = append(losses, loss)
	}
	return losses
}

func (c *comparison) lost(checks []*Check, user string, depth int, through *Check, seen map[use]bool) (losses []Loss) {
	for _, check := range checks {
		at := check.usedBy(user)
		// The deepest checks only supply others, since one more helper would hide them. A deep question is mostly a rule of the domain.
		isDeep := depth >= maxDepth || depth > 1 && check.says.Asks
		if isDeep || seen[at] && check.Name != "" {
			continue
		}
		switch seen[at] = true; {
		case c.keeps(check, user):
			losses = append(losses, c.lost(check.Inner, check.Name, depth+1, through, seen)...)
		case check.Kind == framework.NoGuard && (check.IsLayer || check.says.Prepares && !check.IsConditional):
			// The checks of any other helper guard its own work, and went with it.
			outermost := through
			if outermost == nil && check.Name != "" {
				outermost = check
			}
			losses = append(losses, c.lost(check.Inner, check.Name, depth+1, outermost, seen)...)
		case check.Kind != framework.NoGuard && check.IsSure && !c.replaces(check):
			losses = append(losses, Loss{Check: check, Through: through, IsWeakened: c.weakens(check)})
		}
	}
	return losses
}

// IsEmpty reports whether there is no check that refuses requests.
func (p *Protection) IsEmpty() bool { return strongest(p.Checks, true) == framework.NoGuard }

// outermost lists the checks that refuse requests, and stand in no other check.
func (p *Protection) outermost() (checks []*Check) {
	walk(p.Checks, func(c *Check, _ string) bool {
		if c.Kind != framework.NoGuard && c.IsSure {
			checks = append(checks, c)
		}
		return c.Kind == framework.NoGuard && (c.IsLayer || c.says.Prepares)
	})
	return checks
}

// Leaves reports whether a line of code ends the handling of a request.
func Leaves(code string) bool { return leaving.MatchString(code) && !passingOn.MatchString(code) }

// BranchLeaves reports whether the branch that opens on a line of a file ends the handling of a request.
func BranchLeaves(text []byte, line int) bool {
	lines := newSource(text)
	for inner := int(lines.blockAt(line).EndLine); inner > line; inner-- {
		if lines.code(inner) != "" {
			return Leaves(lines.code(inner))
		}
	}
	return false
}

// MayLeaveEarly reports whether a function's code has a condition, and a way out on that line or soon after it.
func MayLeaveEarly(code string) bool {
	lines := newSource([]byte(code))
	for line := 1; line <= len(lines); line++ {
		if conditional.MatchString(lines.code(line)) && leaving.MatchString(lines.code(line)+" "+lines.code(line+1)+" "+lines.code(line+2)) {
			return true
		}
	}
	return false
}
