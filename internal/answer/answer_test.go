package answer_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/zeroproof/zeroproof/internal/answer"
)

func TestTheZeroValueIsNoBareZero(t *testing.T) {
	var zero answer.Answer[int]
	for _, a := range []answer.Answer[int]{zero, zero.AtLeast(), zero.Counted(3), answer.Of([]int{}, func() answer.Why { return answer.Why{} })} {
		if wire := a.Wire(); wire.Count != 0 || wire.Reason != answer.Unverified || wire.Confidence == "" || wire.Results == nil {
			t.Errorf("got %+v", wire)
		}
	}
}

func TestALimitKeepsTheCount(t *testing.T) {
	text, err := json.Marshal(answer.Of([]int{1, 2, 3}, nil).Limit(2))
	if want := `{"result_count":3,"results":[1,2]}`; err != nil || string(text) != want {
		t.Errorf("got %s, %v; want %s", text, err, want)
	}
}

func TestReadingRefusesABareZero(t *testing.T) {
	for text, valid := range map[string]bool{
		`{"result_count":0,"results":[]}`:                                    false,
		`{"result_count":0,"results":[],"reason":"fine","confidence":"x"}`:   false,
		`{"result_count":0,"results":[1]}`:                                   false,
		`{"result_count":2,"results":[]}`:                                    false,
		`{"result_count":0,"results":[],"reason":"absent","confidence":"x"}`: true,
	} {
		var a answer.Answer[int]
		if err := json.Unmarshal([]byte(text), &a); (err == nil) != valid {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestAnExplanationIsOneShortLine(t *testing.T) {
	why := answer.Because(answer.PossibleUse, strings.Repeat("é\n\u2028", 200), make([]answer.Evidence, 9)...)
	if text := why.Confidence(); utf8.RuneCountInString(text) != answer.MaxConfidence || strings.ContainsAny(text, "\n\u2028") {
		t.Errorf("got %q", text)
	}
	if len(why.Evidence()) != answer.MaxEvidence {
		t.Errorf("got %d places", len(why.Evidence()))
	}
}

func TestTheFirstReasonOnTheLadderWins(t *testing.T) {
	got := answer.First(answer.Because(answer.Absent, "a"), answer.Because(answer.UnreadCode, "b"), answer.Because(answer.LanguageGap, "c"))
	if got.Reason() != answer.UnreadCode {
		t.Errorf("got %s", got.Reason())
	}
}
