package review_test

import (
	"testing"

	"github.com/zeroproof/zeroproof/internal/review"
	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/testkit/gittest"
)

func TestScriptIsAnOtherFileWhoseFunctionsAreScored(t *testing.T) {
	const script = "#!/bin/sh\nupload() { cp a b; }\nupload now\n"
	for name, edit := range map[string]struct {
		text             string
		scored, unscored int
	}{
		"function":     {"#!/bin/sh\nupload() { cp a c; }\nupload now\n", 1, 0},
		"command":      {"#!/bin/sh\nupload() { cp a b; }\nupload later\n", 0, 1},
		"both":         {"#!/bin/sh\nupload() { cp a c; }\nupload later\n", 1, 1},
		"comment":      {script + "# Done.\n", 0, 1},
		"syntax error": {script + "if (\n", 0, 1},
	} {
		for _, path := range []string{"deploy.sh", "bin/deploy"} {
			t.Run(name+" in "+path, func(t *testing.T) {
				repo := gittest.New(t)
				repo.Commit(gittest.Files{path: script})
				repo.Commit(gittest.Files{path: edit.text})
				r := run(t, repo, review.Options{Base: "HEAD~1", Head: "HEAD"})
				equal(t, "other files", r.OtherFiles, []string{path})
				equal(t, "unanalyzed", len(r.Unanalyzed), 0)
				equal(t, "scored symbols", r.Counts.Scored, edit.scored)
				equal(t, "unscored files", len(r.UnscoredFiles()), edit.unscored)
				equal(t, "unrated", r.Risk.Level == result.Unrated, edit.scored == 0)
			})
		}
	}
}
