package facts

// Guard says what stands between the start of a site's symbol and the site. It is read from the layout
// of the code, so it may move a forecast and never a proof.
type Guard uint16

// The low four bits hold two counts, each from 0 to MaxGuardCount. The high six hold the distance to a condition.
const (
	// InCase marks one arm of a switch or a match.
	InCase Guard = 1 << (iota + 4)
	// InCallback marks the body of an anonymous function.
	InCallback
	// InLoop marks the body of a loop.
	InLoop
	// OnFailure marks the handling of an error.
	OnFailure
	// OnEvent marks what is handed over to be called on an event or by a timer.
	OnEvent
	// AfterSkip marks what follows a call that may skip the test.
	AfterSkip
)

// MaxGuardCount is the count that stands for any higher one.
const MaxGuardCount = 3

// Has reports whether any of the given marks is set.
func (g Guard) Has(marks Guard) bool { return g&marks != 0 }

// Branches counts the conditions around the site.
func (g Guard) Branches() int { return int(g & MaxGuardCount) }

// Exits is the number of binary digits in the count of the returns and throws before the site.
func (g Guard) Exits() int { return int(g >> 2 & MaxGuardCount) }

// Counting returns the guard with its two counts set.
func (g Guard) Counting(branches, exits int) Guard {
	return g&^0xF | Guard(min(branches, MaxGuardCount)) | Guard(min(exits, MaxGuardCount))<<2
}

const conditionShift = 10

// LinesBelowCondition is the distance to the nearest condition around the site, or 0 if there is none nearby.
func (g Guard) LinesBelowCondition() uint32 { return uint32(g >> conditionShift) }

// BelowCondition returns the guard with that distance set, if it fits.
func (g Guard) BelowCondition(lines uint32) Guard {
	if lines >= 1<<(16-conditionShift) {
		return g
	}
	return g | Guard(lines)<<conditionShift
}
