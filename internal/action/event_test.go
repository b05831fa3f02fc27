package action

import (
	"encoding/json"
	"net/url"
	"os"
	"strings"
	"testing"
)

func TestPublishedPayloadsParse(t *testing.T) {
	path := os.Getenv("ZEROPROOF_TEST_PAYLOADS")
	if path == "" {
		t.Skip("needs the npm package @octokit/webhooks-examples; .ci/run installs it")
	}
	var webhooks []struct {
		Name     string
		Examples []json.RawMessage
	}
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &webhooks)
	}
	if err != nil {
		t.Fatal(err)
	}
	parsed := map[string]int{"pull_request": 0, "merge_group": 0, "push": 0, "workflow_run": 0}
	for _, webhook := range webhooks {
		if _, handled := parsed[webhook.Name]; !handled {
			continue
		}
		for i, example := range webhook.Examples {
			e, err := parseEvent(webhook.Name, example)
			if err != nil || e.kind == mergeGroup && e.pull == 0 {
				t.Errorf("%s example %d: %+v, %v", webhook.Name, i, e, err)
			}
			parsed[webhook.Name]++
		}
	}
	agree(t, "examples", map[string]int{"pull_request": 29, "merge_group": 2, "push": 7, "workflow_run": 5}, parsed)
}

func TestQueueRefNamesItsPullRequest(t *testing.T) {
	sha := strings.Repeat("a", 40)
	for ref, want := range map[string]int{
		"refs/heads/gh-readonly-queue/main/pr-104-" + sha:              104,
		"refs/heads/gh-readonly-queue/release/pr-9-abc/x/pr-12-" + sha: 12,
		"refs/heads/main": 0,
	} {
		e, err := parseEvent("merge_group", []byte(`{"merge_group":{"head_sha":"`+sha+`","base_sha":"`+sha+`","head_ref":"`+ref+`"}}`))
		if err != nil || e.pull != want {
			t.Errorf("%s: pull request %d, %v", ref, e.pull, err)
		}
	}
}

func TestOnlyCommitIDsGetPastAnEvent(t *testing.T) {
	for _, name := range []string{"pull_request", "pull_request_target", "merge_group", "push", "workflow_run"} {
		for _, payload := range []string{"", "null", "{}", "[]", `{"after":"--upload-pack=x"}`} {
			if e, err := parseEvent(name, []byte(payload)); err == nil {
				t.Errorf("%s %s gave %+v", name, payload, e)
			}
		}
	}
}

func TestRepositoryOnTheServer(t *testing.T) {
	server := &url.URL{Scheme: "https", Host: "git.example.com"}
	for address, want := range map[string]string{
		"https://git.example.com/acme/demo":            "acme/demo",
		"https://user:secret@GIT.example.com/a/b.git/": "a/b",
		"git@git.example.com:acme/demo.git":            "acme/demo",
		"ssh://git@git.example.com:2222/acme/demo":     "acme/demo",
		"https://git.example.com:8443/acme/demo":       "",
		"https://mirror.example.com/acme/demo":         "",
		"/srv/demo":                                    "",
		`C:\srv\demo`:                                  "",
	} {
		got, _ := repositoryOn(server, address)
		agree(t, address, want, got)
	}
}

func TestGlobsSplitOutsideBraces(t *testing.T) {
	agree(t, "globs", []string{"a b/*.{xml,info}", "c", "d"}, splitGlobs(" a b/*.{xml,info}, c\r\n\r\nd,"))
}
