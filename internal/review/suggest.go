package review

import (
	"cmp"
	"path"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/review/diff"
)

// testFile is a place where a new test could go.
type testFile struct {
	index   int
	family  *lang.Family
	folders []string
	// subject is its name without the marks of a test. A helper has no such marks.
	subject string
	helper  bool
}

func (a *analysis) listTestFiles() []testFile {
	var tests []testFile
	for i, file := range a.head.Tree().Files {
		if file.Test && file.Summary != nil {
			name := bareName(file.Path)
			subject := withoutTestMarks(name)
			tests = append(tests, testFile{i, file.Language.Family, foldersOf(file.Path), subject, subject == name || name == "conftest"})
		}
	}
	return tests
}

// nearestTestFile prefers a test file that is named after the source, and one that imports
// it or stands beside it; among equals, the one fewest folders away.
func (a *analysis) nearestTestFile(source *diff.Side) string {
	for _, s := range source.Symbols() {
		if a.head.IsTest(s.Ref) {
			return source.File.Path
		}
	}
	imports := map[int]bool{}
	for _, site := range a.head.Importers(source.Index) {
		imports[site.File] = imports[site.File] || !site.Indirect
	}
	name, folders := bareName(source.File.Path), foldersOf(source.File.Path)
	best, bestEvidence, bestDistance := "", 0, 0
	for _, test := range a.testFiles() {
		if test.family != source.File.Language.Family {
			continue
		}
		evidence, distance := 0, folderDistance(test.folders, folders)
		if imports[test.index] || distance == 0 {
			evidence += 2
		}
		if test.subject == name {
			evidence += 2
		}
		if test.helper {
			evidence--
		}
		if best == "" || cmp.Or(bestEvidence-evidence, distance-bestDistance) < 0 {
			best, bestEvidence, bestDistance = a.head.Tree().Files[test.index].Path, evidence, distance
		}
	}
	return best
}

func bareName(file string) string {
	name := strings.ToLower(path.Base(file))
	return strings.TrimSuffix(name, path.Ext(name))
}

func withoutTestMarks(name string) string {
	for _, mark := range []string{"tests", "test", "spec"} {
		if rest, ok := strings.CutSuffix(name, mark); ok {
			return strings.TrimRight(rest, "._-")
		}
	}
	return strings.TrimPrefix(name, "test_")
}

func foldersOf(file string) []string {
	parts := strings.Split(file, "/")
	return parts[:len(parts)-1]
}

// folderDistance counts the steps up from one folder and down to another.
func folderDistance(up, down []string) int {
	for len(up) > 0 && len(down) > 0 && up[0] == down[0] {
		up, down = up[1:], down[1:]
	}
	return len(up) + len(down)
}
