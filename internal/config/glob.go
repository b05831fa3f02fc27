package config

import (
	"errors"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Glob selects files as a line of .gitignore does: without a slash it matches at any depth, and a folder
// stands for all that it holds.
type Glob struct{ self, below, literal string }

// Globs select what any of them selects.
type Globs []Glob

// NewGlob checks and prepares a pattern.
func NewGlob(pattern string) (Glob, error) {
	_, escaped, _ := strings.Cut(pattern, `\`)
	switch {
	case strings.Trim(pattern, "/ ") == "":
		return Glob{}, errors.New("is empty")
	case strings.HasPrefix(pattern, "!"):
		return Glob{}, errors.New("starts with !, which is not supported; list exceptions to exclude under include")
	case escaped != "" && (!strings.ContainsAny(escaped[:1], special) || strings.HasPrefix(escaped, "**")):
		return Glob{}, errors.New("has a backslash; separate folders with /")
	case !doublestar.ValidatePattern(pattern):
		return Glob{}, errors.New("has an unclosed bracket or brace")
	}
	self := anchor(strings.TrimSuffix(pattern, "/"))
	return Glob{self: self, below: self + "/**", literal: strings.TrimPrefix(self, "**/") + "/"}, nil
}

// anchor makes a pattern relative to its root.
func anchor(pattern string) string {
	if !strings.Contains(pattern, "/") {
		return "**/" + pattern
	}
	return strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
}

// Match says whether the glob selects the file.
func (g Glob) Match(path string) bool {
	// A path that was pasted in matches itself, though it has brackets: app/[id]/page.tsx.
	return strings.HasPrefix(path+"/", g.literal) || doublestar.MatchUnvalidated(g.self, path) || doublestar.MatchUnvalidated(g.below, path)
}

// Match says whether any of the globs selects the file.
func (globs Globs) Match(path string) bool {
	return slices.ContainsFunc(globs, func(g Glob) bool { return g.Match(path) })
}

const special = `\*?[]{}!`

func escape(literal, characters string) string {
	var pattern strings.Builder
	for _, c := range []byte(literal) {
		if strings.IndexByte(characters, c) >= 0 {
			pattern.WriteByte('\\')
		}
		pattern.WriteByte(c)
	}
	return pattern.String()
}

// IncludeLine is the line of configuration that includes one file or folder.
func IncludeLine(path string) string {
	if !strings.Contains(strings.TrimSuffix(path, "/"), "/") {
		path = "/" + path
	}
	return "include: [" + strconv.Quote(escape(path, special)) + "]"
}

// Selector selects symbols: "GLOB" takes all in some files, and "GLOB::NAME" those whose name matches too.
type Selector struct {
	// Files holds the symbols.
	Files Glob
	name  string
}

// Selectors select what any of them selects.
type Selectors []Selector

func newSelector(text string) (Selector, error) {
	files, name, named := strings.Cut(text, "::")
	if named && name == "" {
		return Selector{}, errors.New("has no name after its colons")
	}
	glob, err := NewGlob(files)
	return Selector{Files: glob, name: escape(name, `\[]`)}, err
}

// Match says whether the selector takes a symbol. Name is the part of its id after "::". A type stands for its
// members, and a name for its overloads.
func (s Selector) Match(file, name string) bool {
	if !s.Files.Match(file) {
		return false
	}
	for end := len(name); s.name != ""; end = strings.LastIndexAny(name[:end], ".(#") {
		if end <= 0 {
			return false
		}
		if matched, _ := path.Match(s.name, name[:end]); matched {
			break
		}
	}
	return true
}

// Match says whether any of the selectors takes a symbol.
func (selectors Selectors) Match(file, name string) bool {
	return slices.ContainsFunc(selectors, func(s Selector) bool { return s.Match(file, name) })
}
