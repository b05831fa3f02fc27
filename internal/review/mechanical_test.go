package review_test

import (
	"fmt"
	"strings"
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

func TestTranslationsAreNotLogic(t *testing.T) {
	texts := func(folder, word string) gittest.Files {
		files := gittest.Files{}
		for _, locale := range []string{"de", "pt-BR", "fr", "it", "nl", "sv", "da", "pl"} {
			var text strings.Builder
			for i := range 100 {
				fmt.Fprintf(&text, "  '%s %d',\n", word, i)
			}
			files[folder+"/"+locale+".ts"] = "export const texts = [\n" + text.String() + "];\n"
		}
		return files
	}
	equal(t, "in locales", edited(t, texts("locales", "pot"), texts("locales", "vase"), review.Options{}).Risk.Level, result.Low)
	equal(t, "elsewhere", edited(t, texts("rules", "pot"), texts("rules", "vase"), review.Options{}).Risk.Score >= result.MediumScore, true)
}
