package review_test

import (
	"fmt"
	"testing"

	"github.com/zeroproof/zeroproof/internal/review"
	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/testkit/gittest"
)

func TestAWideRenameIsLowUnlessItChangesMore(t *testing.T) {
	project := func(name, argument string) gittest.Files {
		files := gittest.Files{"kiln.py": fmt.Sprintf("def %s(pot):\n    return pot.heat + 1\n", name)}
		for i := range 40 {
			files[fmt.Sprintf("shelf%d.py", i)] = fmt.Sprintf("from kiln import %s\n\n\ndef load(pot):\n    return %[1]s(%s)\n", name, argument)
		}
		return files
	}
	equal(t, "the rename", edited(t, project("fire", "pot"), project("bake", "pot"), review.Options{}).Risk.Level, result.Low)
	if risk := edited(t, project("fire", "pot"), project("bake", "pot.lid"), review.Options{}).Risk; risk.Score < result.MediumScore {
		t.Errorf("forty real edits score only %v", risk.Score)
	}
}
