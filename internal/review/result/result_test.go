package result

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

const (
	none   = `{"result_count":0,"results":[],"reason":"absent","confidence":"real absence"}`
	symbol = `"id":"a.go::F","name":"F","kind":"function","path":"a.go","line":3,"end_line":5`
	commit = "0123456789012345678901234567890123456789"
	saved  = `{"schema":1,"base":"` + commit + `","head":"` + commit + `","risk":{"score":0.72,"level":"high"},
"changes":{"result_count":2,"results":[
 {` + symbol + `,"change":"modified","changed_lines":[{"start":4,"end":4}],"risk":{"score":0.5,"level":"medium"},"test_status":"gap",
  "callers":{"result_count":2,"results":[{` + symbol + `,"link":"direct"},{` + symbol + `}]}},
 {` + symbol + `,"change":"added","role":"test","risk":{"score":0,"level":"low"}}]},
"test_gaps":{"result_count":1,"results":[{` + symbol + `,"change":"modified","test_status":"gap"}]},
"broken_references":` + none + `,"flows":` + none + `,"affected_tests":` + none + `,
"other_files":[],"unanalyzed":[],"gate":{"passed":true,"failures":[]}}`
)

func decoded(t *testing.T) *Review {
	t.Helper()
	r, err := Decode(strings.NewReader(saved))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestDecodeRefusesWhatNoReviewWrites(t *testing.T) {
	for _, edit := range [][2]string{
		{`"schema":1`, `"schema":2`},
		{commit, "--upload-pack=x"},
		{`"level":"high"`, `"level":"low"`},
		{`"score":0.5`, `"score":-1`},
		{`"change":"modified"`, `"change":"<b>"`},
		{`"test_status":"gap"`, `"test_status":"fine"`},
		{`"kind":"function"`, `"kind":"[x](y)"`},
		{`"path":"a.go"`, `"path":"../../other"`},
		{`"link":"direct"`, `"link":"sure"`},
		{`"role":"test"`, `"role":"boss"`},
		{`"end":4`, `"end":2`},
		{`"flows":` + none, `"flows":{"result_count":0,"results":[]}`},
		{`"flows":`, `"other":`},
		{`"failures":[]`, `"failures":[{"condition":"high"}]`},
		{`"failures":[]}}`, `"failures":[]}} {}`},
		{`"failures":[]}}`, `"failures":[`},
	} {
		if _, err := Decode(strings.NewReader(strings.Replace(saved, edit[0], edit[1], 1))); err == nil {
			t.Errorf("accepted %s", edit[1])
		}
	}
	if _, err := Decode(bytes.NewReader(make([]byte, MaxSize+1))); err == nil || !strings.Contains(err.Error(), "larger") {
		t.Errorf("an oversized report: %v", err)
	}
}

func TestLimitKeepsCountsAndTheOriginal(t *testing.T) {
	whole := decoded(t)
	short := whole.Limit(1)
	callers := short.Changes.Results()[0].Callers
	if len(short.Changes.Results()) != 1 || short.Changes.Count() != 2 || len(callers.Results()) != 1 || callers.Count() != 2 {
		t.Errorf("shortened to %+v", short.Changes)
	}
	if len(whole.Changes.Results()[0].Callers.Results()) != 2 {
		t.Error("the original was cut")
	}
}

func TestGates(t *testing.T) {
	all, err := ParseConditions("Critical, high\nmedium", "test-gap,broken-reference,,unanalyzed", "none")
	if err != nil {
		t.Fatal(err)
	}
	gate := Evaluate(decoded(t), all)
	want := []Failure{{OnMedium, "risk is high (0.72)"}, {OnHigh, "risk is high (0.72)"}, {OnTestGap, "1 test gap"}}
	if gate.Passed || !slices.Equal(gate.Failures, want) || len(gate.FailOn) != 6 {
		t.Errorf("gate: %+v", gate)
	}
	if !Evaluate(decoded(t), nil).Passed {
		t.Error("failed with no condition")
	}
	if _, err := ParseConditions("hihg"); err == nil || !strings.Contains(err.Error(), "test-gap") {
		t.Errorf("a misspelt condition: %v", err)
	}
}

func TestLevels(t *testing.T) {
	for score, want := range map[float64]Level{0.399: Low, 0.4: Medium, 0.699: Medium, 0.7: High, 0.849: High, 0.85: Critical} {
		if got := LevelOf(score); got != want {
			t.Errorf("%v is %s", score, got)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte(saved))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := Decode(bytes.NewReader(data))
		if err != nil {
			return
		}
		again, err := json.Marshal(r.Limit(1))
		if err == nil {
			_, err = Decode(bytes.NewReader(again))
		}
		if err != nil {
			t.Errorf("an accepted report is refused once it is saved again: %v", err)
		}
	})
}
