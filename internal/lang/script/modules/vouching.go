package modules

import (
	"regexp"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
)

// silencer is a comment that tells a compiler or a linter not to look for what a line names.
var silencer = regexp.MustCompile(`@ts-ignore|@ts-expect-error|\$Flow[A-Z]|@vite-ignore|webpackIgnore|` +
	`no-undef\b|no-unresolved|no-missing-(import|require)|noUndeclaredVariables`)

// vouches reports whether a file's text expects that what a line names cannot be found.
func vouches(text string, line int, name string) bool {
	lines := strings.SplitN(text, "\n", line+1)
	if line > len(lines) || silencer.MatchString(lines[line-1]) || line > 1 && silencer.MatchString(lines[line-2]) {
		return true
	}
	if !lang.IsWord(name) {
		return false
	}
	// /* global gtag */, typeof gtag === "function", and a file that opts out of the checks.
	word := regexp.QuoteMeta(name)
	declared := `/\*\s*globals?\s[^*]*\b` + word + `\b|typeof[ (]+` + word + `[ )]*[!=]=|[!=]=\s*typeof[ (]+` + word + `\b`
	return regexp.MustCompile(declared + `|@ts-nocheck|eslint-disable\s[^*]*no-undef\b|eslint\s[^*]*no-undef"?:\s*["']?(0|off)`).MatchString(text)
}
