package review

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/source/tree"
	"github.com/zeroproof/zeroproof/internal/words"
)

// doubtFromOtherFiles stands for changes that the graph has no edges from.
func (a *analysis) doubtFromOtherFiles() answer.Why {
	n := len(a.out.OtherFiles) + a.out.Counts.ExcludedFiles
	var evidence []answer.Evidence
	for _, file := range a.out.OtherFiles {
		evidence = append(evidence, answer.Evidence{Path: file, Note: "changed, and not code"})
	}
	for _, f := range a.files {
		if f.Latest().File.Class == tree.Passive && !isProse(f.Path()) {
			n, evidence = n+1, append(evidence, answer.Evidence{Path: f.Path(), Note: "changed, and not code"})
		}
	}
	if n == 0 {
		return a.ask.Absent("only code and documentation changed")
	}
	text := "any test may depend on the " + words.Count(n, "changed file") + " outside the code graph"
	mayBeRead := func(file answer.Evidence) bool { return !isSeldomReadByTests(file.Path) && !a.isRendered(file.Path) }
	if first := slices.IndexFunc(evidence, mayBeRead); first >= 0 || a.out.Counts.ExcludedFiles > 0 {
		return answer.Because(answer.Unverified, text, evidence[max(first, 0):]...)
	}
	return answer.Because(answer.Unverified, text, evidence...).Leaning(answer.LikelyNone)
}

// aroundTheCode are the files that ship, check or describe a program, and are no part of a test run.
var aroundTheCode = lang.Paths{
	Roots: []string{".github/", ".circleci/", ".vscode/", ".idea/", ".devcontainer/", "doc/", "docs/", ".gitlab-ci.yml"},
	Names: []string{
		"Dockerfile*", "docker-compose*", ".*ignore", ".editorconfig", ".gitkeep", ".env.example*", ".eslintrc*", ".prettierrc*",
		".golangci.*", ".rubocop*", ".pre-commit-config.yaml", "*.css", "*.scss", "*.sass", "*.less", "*.1",
	},
}

func isSeldomReadByTests(file string) bool {
	return !mentionsTests(file) && (aroundTheCode.Match(file) || tree.IsMedia(strings.ToLower(path.Base(file))))
}

func mentionsTests(file string) bool {
	return strings.Contains(file, "test") || strings.Contains(file, "fixture")
}

// isProse tells documentation from the data, fixtures and lock files that a test run can read.
func isProse(file string) bool {
	if mentionsTests(file) {
		return false
	}
	switch strings.ToLower(path.Ext(file)) {
	case ".md", ".mdx", ".rst", ".adoc", "":
		return true
	}
	return strings.HasPrefix(file, "doc/") || strings.HasPrefix(file, "docs/")
}
