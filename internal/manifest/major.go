package manifest

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/module"
)

// firstYear is where a leading number is a date, which promises nothing: 2024.2.
const firstYear = 1000

// IsMajor reports whether a change takes a library to a higher major version.
func (c Change) IsMajor() bool {
	before, after := majorOf(c.Before), majorOf(c.After)
	return before >= 0 && after > before && after < firstYear
}

// majorOf returns the leading number of a version or of a range's lower bound, and -1 for a path, a commit or an upper bound.
func majorOf(version string) int {
	version = strings.TrimLeft(version, "^~>=v[ ")
	if end := strings.IndexAny(version, ".,|-+ "); end >= 0 {
		version = version[:end]
	}
	if major, err := strconv.Atoi(version); err == nil {
		return major
	}
	return -1
}

// joinSuccessors makes one change of a Go module that is dropped and its next major version, which has another path: x and x/v2.
func joinSuccessors(changes []Change) []Change {
	dropped := map[string]*Change{}
	for i, change := range changes {
		if prefix, _, _ := module.SplitPathVersion(change.Library); change.After == "" {
			dropped[prefix] = &changes[i]
		}
	}
	for i, change := range changes {
		if prefix, _, _ := module.SplitPathVersion(change.Library); change.Before == "" && dropped[prefix] != nil {
			changes[i].Before, dropped[prefix].Before = dropped[prefix].Before, ""
		}
	}
	return slices.DeleteFunc(changes, func(change Change) bool { return change.Before == change.After })
}
