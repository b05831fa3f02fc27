// Package buildfiles finds the test programs of C and C++ in the files of CMake, Meson, Automake, Make and Bazel.
// It reads them and never runs them.
package buildfiles

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

// system is one kind of build file.
type system struct {
	names []string
	read  func(p *project, scripts []script)
}

var systems = []system{
	{[]string{"CMakeLists.txt", "*.cmake"}, readCMake},
	{[]string{"meson.build"}, readMeson},
	{[]string{"BUILD", "BUILD.bazel", "BUCK"}, readBazel},
	{[]string{"Makefile.am", "Makemodule.am"}, readAutomake},
	{[]string{"Makefile", "makefile", "GNUmakefile", "Makefile.in", "*.mk"}, readMake},
}

// script is one build file.
type script struct{ folder, text string }

// Tests returns the role of each source file that the build treats as a test. Only candidates are considered.
func Tests(tree lang.Tree, isCandidate func(file string) bool) map[string]lang.TestRole {
	roles, paths := map[string]lang.TestRole{}, tree.Paths()
	for _, s := range systems {
		if scripts := s.scriptsIn(tree, paths); scripts != nil {
			p := &project{tree: tree, paths: paths, named: map[string]*target{}}
			s.read(p, scripts)
			for file, role := range p.roles() {
				if isCandidate(file) {
					roles[file] = max(roles[file], role)
				}
			}
		}
	}
	spareProductCode(tree, roles)
	return roles
}

// scriptsIn returns the system's files, outer folders first, or nil if none speaks of tests.
func (s system) scriptsIn(tree lang.Tree, paths []string) (scripts []script) {
	var files []string
	for _, file := range paths {
		if name := path.Base(file); slices.Contains(s.names, name) || slices.Contains(s.names, "*"+path.Ext(name)) {
			files = append(files, file)
		}
	}
	slices.SortStableFunc(files, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	hasTests := false
	for i, text := range tree.Read(files...) {
		hasTests = hasTests || isTestLike(string(text))
		scripts = append(scripts, script{path.Dir(files[i]), string(text)})
	}
	if !hasTests {
		return nil
	}
	return scripts
}

func isTestLike(text string) bool {
	text = strings.ToLower(text)
	return strings.Contains(text, "test") || strings.Contains(text, "check")
}

// testStart finds a main, or a test that a macro heads.
var testStart = lazy.Compile(`(?m)^(?:[\w \t]*\bw?main|\w*(?:TEST|SCENARIO)\w*)[ \t]*\(`)

// spareProductCode demotes the files that a test program only compiles, and those whose tests stand behind an #if.
func spareProductCode(tree lang.Tree, roles map[string]lang.TestRole) {
	var files []string
	for file, role := range roles {
		if role == lang.TestFile {
			files = append(files, file)
		}
	}
	for i, text := range tree.Read(files...) {
		at := testStart().FindIndex(text)
		if at == nil || bytes.Count(text[:at[0]], []byte("#if")) > bytes.Count(text[:at[0]], []byte("#endif")) {
			roles[files[i]] = lang.StartedByTests
		}
	}
}
