package lang

import (
	"strings"
	"sync"
)

// Bases lists the members of some types of a platform, so that extending one does not make a type unknowable.
type Bases struct {
	members func() map[string]func() map[string]bool
}

// NewBases takes, for each group of type names, every member that one of them has in any version.
func NewBases(groups map[string]string) Bases {
	return Bases{sync.OnceValue(func() map[string]func() map[string]bool {
		byType := map[string]func() map[string]bool{}
		for types, members := range groups {
			for _, name := range strings.Fields(types) {
				byType[name] = WordSet(members)
			}
		}
		return byType
	})}
}

// Lacks reports whether a type is listed, and has no such member.
func (b Bases) Lacks(base, member string) bool {
	members, isListed := b.members()[base]
	return isListed && !members()[member]
}
