package review_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/zeroproof/zeroproof/internal/report"
	"github.com/zeroproof/zeroproof/internal/review"
	"github.com/zeroproof/zeroproof/internal/testkit/gittest"
)

func TestALockFileGivesTheVersionsThatReallyChanged(t *testing.T) {
	const lock = "chalk@*:\n  version \"%s\"\n\nms@^2.0.0:\n  version \"%s\"\n\nindirect@^1.0.0:\n  version \"%[2]s\"\n"
	r := edited(t, gittest.Files{
		"package.json": `{"dependencies": {"chalk": "*", "ms": "^2.0.0"}}`, "yarn.lock": fmt.Sprintf(lock, "4.1.2", "2.0.0"),
		"apart/package.json": `{"dependencies": {"chalk": "*"}}`, "apart/yarn.lock": fmt.Sprintf(lock, "4.1.2", "2.0.0"),
		"paint.js": "import chalk from 'chalk';\n",
	}, gittest.Files{"yarn.lock": fmt.Sprintf(lock, "5.0.0", "2.1.0")}, review.Options{})
	var got []string
	for _, d := range r.Dependencies.Results() {
		got = append(got, fmt.Sprint(d.Manifest, " ", d.Lock, " ", d.Name, " ", d.Before, " ", d.After, " ", d.Major))
	}
	equal(t, "dependencies", got, []string{"package.json yarn.lock chalk 4.1.2 5.0.0 true", "package.json yarn.lock ms 2.0.0 2.1.0 false"})
	const want = "**New major version** of `chalk` (`4.1.2` → `5.0.0`), imported by `paint.js:1`. Changes the version of `ms`."
	if comment := report.Markdown(r, report.Options{}); !strings.Contains(comment, want) {
		t.Errorf("the comment lacks %q:\n%s", want, comment)
	}
}

func TestALockFileWithAMergeConflictIsNotAnalysed(t *testing.T) {
	const before = "ms@^2.0.0:\n  version \"2.0.0\"\n"
	const merged = "ms@^2.0.0:\r\n<<<<<<< ours\r\n  version \"2.1.0\"\r\n=======\r\n  version \"2.2.0\"\r\n>>>>>>> theirs\r\n"
	r := edited(t, gittest.Files{"yarn.lock": before}, gittest.Files{"yarn.lock": merged}, review.Options{})
	if len(r.Unanalyzed) != 1 || !strings.Contains(r.Unanalyzed[0].Why, "merge conflict") {
		t.Errorf("not analysed: %v", r.Unanalyzed)
	}
}
