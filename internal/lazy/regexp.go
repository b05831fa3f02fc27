// Package lazy compiles a regular expression when it is first used. A run needs few of the hundreds that the program has,
// and compiling them all would cost each command milliseconds.
package lazy

import (
	"os"
	"regexp"
	"strings"
	"sync"
)

// Regexp returns the compiled expression. Its methods are the commonest of those that the expression has.
type Regexp func() *regexp.Regexp

// Compile is regexp.MustCompile for a variable of a package. A test compiles at once, so that no mistake waits for a user.
func Compile(expression string) Regexp {
	compiled := sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
	if len(os.Args) > 0 && strings.HasSuffix(os.Args[0], ".test") {
		compiled()
	}
	return compiled
}

// Match reports whether the text holds a match.
func (r Regexp) Match(text []byte) bool { return r().Match(text) }

// MatchString reports whether the text holds a match.
func (r Regexp) MatchString(text string) bool { return r().MatchString(text) }

// FindString returns the first match, or "".
func (r Regexp) FindString(text string) string { return r().FindString(text) }

// FindStringSubmatch returns the first match and its groups, or nil.
func (r Regexp) FindStringSubmatch(text string) []string { return r().FindStringSubmatch(text) }

// ReplaceAllString replaces each match, with $1 for its first group.
func (r Regexp) ReplaceAllString(text, by string) string { return r().ReplaceAllString(text, by) }
