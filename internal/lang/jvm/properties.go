package jvm

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang/jvm/platform"
)

// propertyOf returns the property that Kotlin sees in an accessor: name for getName, urlPath for getURLPath, isOpen for isOpen.
func propertyOf(accessor string) string {
	if rest, ok := strings.CutPrefix(accessor, "is"); ok && platform.IsCapitalized(rest) {
		return accessor
	}
	if !strings.HasPrefix(accessor, "get") && !strings.HasPrefix(accessor, "set") || !platform.IsCapitalized(accessor[3:]) {
		return ""
	}
	rest := accessor[3:]
	capitals := len(rest) - len(strings.TrimLeft(rest, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
	if capitals > 1 && capitals < len(rest) {
		capitals--
	}
	return strings.ToLower(rest[:capitals]) + rest[capitals:]
}
