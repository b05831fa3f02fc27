package cli

import (
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/zeroproof/zeroproof/internal/testkit/gittest"
)

// connect starts `zeroproof mcp` and joins the SDK's client to its standard streams.
func connect(t *testing.T, dir string) *sdk.ClientSession {
	t.Helper()
	stdin, requests := io.Pipe()
	responses, stdout := io.Pipe()
	var stderr strings.Builder
	done := make(chan int)
	go func() {
		status := Run(t.Context(), []string{"mcp", "-C", dir}, Environment{Stdin: stdin, Stdout: stdout, Stderr: &stderr, Getenv: noVariables})
		_, _ = stdout.Close(), stdin.Close()
		done <- status
	}()
	client, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.IOTransport{Reader: responses, Writer: requests}, nil)
	if err != nil {
		t.Fatal(err, <-done, stderr.String())
	}
	t.Cleanup(func() { _ = client.Close(); <-done })
	return client
}

func call(t *testing.T, client *sdk.ClientSession, tool, arguments string) (text string, isError bool) {
	t.Helper()
	got, err := client.CallTool(t.Context(), &sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		t.Fatal(err)
	}
	content, isText := got.Content[0].(*sdk.TextContent)
	if !isText || got.IsError != (got.StructuredContent == nil) {
		t.Fatalf("%s: %+v", tool, got)
	}
	return content.Text, got.IsError
}

func TestEveryToolSeesAnEdit(t *testing.T) {
	repo := shop(t)
	client := connect(t, repo.Dir)
	arguments := map[string]string{
		"review": `{}`, "query": `{"pattern":"callers_of","target":"refund"}`, "impact": `{"targets":["refund"]}`,
		"search": `{"query":"cancel order"}`, "explore": `{"query":"cancel order"}`, "status": `{}`, "unused": `{}`,
	}
	tools, err := client.ListTools(t.Context(), nil)
	if err != nil || len(tools.Tools) != len(arguments) {
		t.Fatal(tools, err)
	}
	// An agent reads the whole list before it asks anything.
	if listed, err := json.Marshal(tools); err != nil || len(listed) >= 10_000 {
		t.Errorf("the list of tools takes %d bytes: %v", len(listed), err)
	} else {
		t.Logf("the list of tools takes %d bytes", len(listed))
	}
	for _, isEdited := range []bool{false, true} {
		for _, tool := range tools.Tools {
			text, isError := call(t, client, tool.Name, arguments[tool.Name])
			if isError || strings.Contains(text, "cart/cancel") != isEdited || !tool.Annotations.ReadOnlyHint || tool.OutputSchema == nil {
				t.Errorf("%s, edited %v: %s", tool.Name, isEdited, text)
			}
		}
		repo.Write(gittest.Files{"cart/cancel.go": "package cart\n\nfunc cancelOrder() int { return refund(1) }\n", "cart/cancel.erl": "-module(c).\n"})
	}
}

func TestToolsAnswerAsTheCommandLineDoes(t *testing.T) {
	dir := shop(t).Dir
	client := connect(t, dir)
	for command, arguments := range map[string]string{
		"query tests_for withTax": `{"pattern":"tests_for","target":"withTax"}`, "impact withTax --limit 1": `{"targets":["withTax"],"limit":1}`,
		"search tax": `{"query":"tax"}`, "explore checkout tax": `{"query":"checkout tax"}`, "unused cart": `{"paths":["cart"]}`,
	} {
		args := strings.Fields(command)
		text, _ := call(t, client, args[0], arguments)
		var got map[string]any
		if err := json.Unmarshal([]byte(text), &got); err != nil || got["confidence"] != nil {
			t.Errorf("%s: %s", command, text)
		}
		if diff := cmp.Diff(asJSON[map[string]any](t, dir, args...), got); diff != "" {
			t.Errorf("%s: %s", command, diff)
		}
	}
}

func TestABadCallIsAnErrorThatAnAgentCanRead(t *testing.T) {
	client := connect(t, shop(t).Dir)
	for _, c := range [][3]string{
		{"query", `{"pattern":"callers","target":"Total"}`, "callers_of"},
		{"query", `{"pattern":"callers_of","target":"../a.go"}`, "outside the repository"},
		{"impact", `{"targets":[]}`, "targets"},
		{"search", `{"query":"tax","limit":-1}`, "limit"},
		{"review", `{"base":"nope"}`, "nope"},
		{"review", `{"coverage":["../cover.out"]}`, "outside the repository"},
	} {
		if text, isError := call(t, client, c[0], c[1]); !isError || !strings.Contains(text, c[2]) {
			t.Errorf("%s %s: %s", c[0], c[1], text)
		}
	}
}

func TestRequestsInAPipeAreAnswered(t *testing.T) {
	const requests = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"sh"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"search","arguments":{"query":"tax"}}}
`
	if got := runWithInput(t, shop(t).Dir, requests, "mcp"); got.status != exitDone || !strings.Contains(got.stdout, "withTax") {
		t.Errorf("%+v", got)
	}
}
