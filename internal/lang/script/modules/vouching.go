package modules

import (
	"regexp"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

var (
	// silencer is a comment that tells a compiler or a linter not to look for what a line names.
	silencer = lazy.Compile(`@ts-ignore|@ts-expect-error|\$Flow[A-Z]|@vite-ignore|webpackIgnore|` +
		`no-undef\b|no-unresolved|no-missing-(import|require)|noUndeclaredVariables`)
	fileSilencer = lazy.Compile(`@ts-nocheck|eslint-disable\s[^*]*no-undef\b|eslint\s[^*]*no-undef"?:\s*["']?(0|off)`)
	castToAny    = lazy.Compile(`\bas any\b|<any>`)
)

// vouches reports whether a file's text expects that what a line names cannot be found.
func vouches(text string, line int, name string, isMember bool) bool {
	lines := strings.SplitN(text, "\n", line+1)
	if line < 1 || line > len(lines) {
		return true
	}
	near := strings.Join(lines[max(line-2, 0):line], "\n")
	if silencer.MatchString(near) || isMember && castToAny.MatchString(near) {
		return true
	}
	return lang.IsWord(name) && probeOf(name).MatchString(text)
}

// probeOf matches `/* global track */`, `typeof track === "function"`, `"track" in window` and `if (window.track)`.
func probeOf(name string) *regexp.Regexp {
	return regexp.MustCompile(strings.ReplaceAll(`/\*\s*globals?\s[^*]*\bNAME\b|["']NAME["'] in |\b(window|globalThis|self)\.NAME\b|`+
		`typeof[ (]+([\w.]+\.)?NAME[ )]*[!=]=|[!=]=\s*typeof[ (]+([\w.]+\.)?NAME\b`, "NAME", regexp.QuoteMeta(name)))
}
