package jvm

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/words"
)

// propertyOf returns the property that Kotlin sees in an accessor: name for getName, urlPath for getURLPath, isOpen for isOpen.
func propertyOf(accessor string) string {
	if rest, ok := strings.CutPrefix(accessor, "is"); ok && words.IsCapitalised(rest) {
		return accessor
	}
	if !strings.HasPrefix(accessor, "get") && !strings.HasPrefix(accessor, "set") || !words.IsCapitalised(accessor[3:]) {
		return ""
	}
	rest := accessor[3:]
	capitals := len(rest) - len(strings.TrimLeft(rest, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
	if capitals > 1 && capitals < len(rest) {
		capitals--
	}
	return strings.ToLower(rest[:capitals]) + rest[capitals:]
}

// otherNames gives a Java accessor the names of Kotlin's property, and a property those of its accessors.
func otherNames(name string) []string {
	property := propertyOf(name)
	switch {
	case name == "" || words.IsCapitalised(name):
		return nil
	case property == name:
		return []string{name, "set" + name[len("is"):]}
	case property != "" && name[0] == 's':
		return []string{property, "is" + name[len("set"):]}
	case property != "":
		return []string{property}
	}
	rest := strings.TrimLeft(name, "abcdefghijklmnopqrstuvwxyz")
	capitalized, acronym := strings.ToUpper(name[:1])+name[1:], strings.ToUpper(strings.TrimSuffix(name, rest))+rest
	return []string{"get" + capitalized, "set" + capitalized, "get" + acronym, "set" + acronym}
}
