package modules

import (
	"strings"
	"sync"

	"github.com/zeroproof/zeroproof/internal/lazy"
)

var (
	// silencer is a comment that tells a compiler or a linter not to look for what a line names.
	silencer = lazy.Compile(`@ts-ignore|@ts-expect-error|\$Flow[A-Z]|@vite-ignore|webpackIgnore|` +
		`no-undef\b|no-unresolved|no-missing-(import|require)|noUndeclaredVariables`)
	fileSilencer = lazy.Compile(`@ts-nocheck|eslint-disable\s[^*]*no-undef\b|eslint\s[^*]*no-undef"?:\s*["']?(0|off)`)
	castToAny    = lazy.Compile(`\bas any\b|<any>`)
	// ownRequire is how a bundle or an AMD module gets a require that need not look for files.
	ownRequire = lazy.Compile(`function\s*\(require\b`)
	// probe matches `/* global track */`, `typeof track === "function"`, `"track" in window` and `if (window.track)`.
	probe = lazy.Compile(`/\*\s*globals?\s([^*]*)|["']([\w$]+)["'] in |\b(?:window|globalThis|self)\.([\w$]+)|` +
		`typeof[ (]+(?:[\w.]+\.)?([\w$]+)[ )]*[!=]=|[!=]=\s*typeof[ (]+([\w$.]+)`)
	word = lazy.Compile(`[\w$]+`)
)

// longestWrittenLine tells a person's line from a minifier's.
const longestWrittenLine = 2000

// source is the text of a file. Each search of all of it is made once, since a bundle can have thousands of misses.
type source struct {
	text                      string
	lines                     func() []string
	probed                    func() map[string]bool
	isSilenced, hasOwnRequire func() bool
}

func newSource(text string) *source {
	return &source{
		text:          text,
		lines:         sync.OnceValue(func() []string { return strings.Split(text, "\n") }),
		probed:        sync.OnceValue(func() map[string]bool { return probedIn(text) }),
		isSilenced:    sync.OnceValue(func() bool { return fileSilencer.MatchString(text) }),
		hasOwnRequire: sync.OnceValue(func() bool { return ownRequire.MatchString(text) }),
	}
}

// vouches reports whether the text expects that what a line names cannot be found.
func (s *source) vouches(line int, name string, isMember bool) bool {
	lines := s.lines()
	if line < 1 || line > len(lines) || len(lines[line-1]) > longestWrittenLine {
		return true
	}
	near := strings.Join(lines[max(line-2, 0):line], "\n")
	return silencer.MatchString(near) || isMember && castToAny.MatchString(near) || s.probed()[name]
}

func probedIn(text string) map[string]bool {
	names := map[string]bool{}
	for _, groups := range probe().FindAllStringSubmatch(text, -1) {
		for _, name := range word().FindAllString(strings.Join(groups[1:], " "), -1) {
			names[name] = true
		}
	}
	return names
}
