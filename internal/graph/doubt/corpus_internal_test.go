package doubt

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestAnIndexFindsWhatAScanFinds(t *testing.T) {
	pieces := []string{"run", "runs", "job", "$", "?", "-", ".", " ", "\n", "é", "·", "_", "1"}
	names := []string{"run", "job", "$run", "run?", "run-job", "job.run", "éjob", "runé", "$", "é", "1", ""}
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var content strings.Builder
		for range random.IntN(200) {
			content.WriteString(pieces[random.IntN(len(pieces))])
		}
		indexed := &text{content: content.String(), hits: map[string][]int{}}
		c := &corpus{texts: []*text{indexed}, scanned: map[string][]*text{}}
		c.indexWords()
		indexed.indexWords()
		for _, name := range names {
			want, got := slices.Collect(wholeWords(indexed.content, name)), slices.Collect(indexed.offsetsOf(name))
			if !slices.Equal(got, want) {
				t.Fatalf("%q in %q: the index gives %v, and a scan %v", name, indexed.content, got, want)
			}
			if len(want) > 0 && len(c.mayHold(name)) != 1 {
				t.Fatalf("%q in %q: the corpus lists the text %d times", name, indexed.content, len(c.mayHold(name)))
			}
		}
	}
}
