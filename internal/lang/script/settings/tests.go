package settings

import (
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/script/pathexpr"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

var testBlock = lazy.Compile(`(?m)^\s*(describe|it|test|suite|context|specify|setup|Deno\.test)(\.\w+)*\s*\(`)

// ListedTests finds which of the candidates the runners' settings take for tests. A pattern can be wide enough to
// hold the product, so a file with no test in it stays product code.
func ListedTests(tree lang.Tree, isCandidate func(file string) bool) map[string]lang.TestRole {
	var matchers []func(string) bool
	for _, s := range Read(tree) {
		matchers = append(matchers, s.testMatchers()...)
	}
	if len(matchers) == 0 {
		return nil
	}
	files := slices.DeleteFunc(slices.Clone(tree.Paths()), func(file string) bool {
		return !slices.ContainsFunc(matchers, func(matches func(string) bool) bool { return matches(file) }) || !isCandidate(file)
	})
	roles := map[string]lang.TestRole{}
	for i, text := range tree.Read(files...) {
		if roles[files[i]] = lang.StartedByTests; testBlock.Match(text) {
			roles[files[i]] = lang.TestFile
		}
	}
	return roles
}

func (s *Settings) testMatchers() (matchers []func(string) bool) {
	for _, e := range s.entries {
		isGlob, isFolder := e.isUnder(s.tool.tests), e.isUnder(s.tool.testFolders)
		switch {
		case e.text == pathexpr.Any || strings.HasPrefix(e.text, "!"):
		case e.isUnder(s.tool.testPatterns) || isGlob && e.isPattern:
			if pattern, err := regexp.Compile(lookAround.ReplaceAllString(e.text, "")); err == nil {
				matchers = append(matchers, func(file string) bool { return s.Covers(file) && pattern.MatchString("/"+file) })
			}
		case isGlob || isFolder:
			for _, place := range s.places(e.file, e.text) {
				if !isFolder || place != s.Folder && !strings.HasSuffix(place, "src") {
					matchers = append(matchers, Glob(place), func(file string) bool { return strings.HasPrefix(file, place+"/") })
				}
			}
		}
	}
	return matchers
}

var extendedGlob = lazy.Compile(`([?*+@]?)\(([^()]*)\)`)

// Glob compiles a pattern as runners write it, with groups such as ?(*.)+(spec|test).
func Glob(pattern string) func(file string) bool {
	pattern = extendedGlob().ReplaceAllStringFunc(pattern, func(group string) string {
		choices := strings.ReplaceAll(group[strings.IndexByte(group, '(')+1:len(group)-1], "|", ",")
		if group[0] == '?' || group[0] == '*' {
			choices += ","
		}
		return "{" + choices + "}"
	})
	// Each group multiplies the work of a match, so a pattern with too many stands for all below its fixed start.
	const maxGroups = 6
	start := pattern[:strings.IndexAny(pattern+"*", "*?{[")]
	isTooCostly := strings.Count(pattern, "{")+strings.Count(pattern, "**") > maxGroups
	return func(file string) bool {
		return strings.HasPrefix(file, start) && (isTooCostly || doublestar.MatchUnvalidated(pattern, file))
	}
}
