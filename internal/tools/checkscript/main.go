// Checkscript compares the script parser with TypeScript's own, on every script file of a checkout.
//
//	NODE_PATH=FOLDER/node_modules go run ./internal/tools/checkscript CHECKOUT
//
// It needs node, and the npm package typescript 5 in FOLDER. It prints each call and declaration that TypeScript sees and our
// facts lack, each call that only our facts have, and each region that we could not read. It ends with the counts, and with
// status 1 if there was a difference. None of the checkout's code is run.
package main

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/source/tree"
	"github.com/zeroproof/zeroproof/internal/source/workspace"
	"github.com/zeroproof/zeroproof/internal/tools/fitting"
)

//go:embed list.cjs
var lister string

type source struct {
	Path  string `json:"path"`
	Text  string `json:"text"`
	facts *facts.File
}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: NODE_PATH=FOLDER/node_modules checkscript CHECKOUT")
		os.Exit(2)
	}
	result, err := check(context.Background(), os.Args[1])
	if err != nil {
		fmt.Fprintln(os.Stderr, "checkscript:", err)
		os.Exit(2)
	}
	for _, difference := range result.differences {
		fmt.Println(difference)
	}
	fmt.Printf("%d files\n", result.files)
	for _, kind := range slices.Sorted(maps.Keys(result.seen)) {
		fmt.Printf("%s: missed %d of %d\n", kind, result.missed[kind], result.seen[kind])
	}
	if len(result.differences) > 0 {
		os.Exit(1)
	}
}

func check(ctx context.Context, checkout string) (*comparison, error) {
	var sources []source
	err := fitting.InCheckout(ctx, checkout, func(ws *workspace.Workspace) error {
		t, err := ws.WorkTree(ctx, true)
		if err == nil {
			sources, err = scriptsOf(t)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(sources) == 0 {
		return nil, fmt.Errorf("%s has no TypeScript or JavaScript files", checkout)
	}
	theirs, err := askTypeScript(ctx, sources)
	if err != nil {
		return nil, err
	}
	result := newComparison()
	for i, s := range sources {
		result.add(s.Path, s.facts, theirs[i])
	}
	return result, nil
}

func scriptsOf(t *tree.Tree) ([]source, error) {
	var files []*tree.File
	for i := range t.Files {
		if f := &t.Files[i]; f.Summary != nil && lang.HasExtension(f.Path, ".ts", ".mts", ".cts", ".tsx", ".js", ".jsx", ".mjs", ".cjs") {
			files = append(files, f)
		}
	}
	texts, err := t.Loader.Searchable(files)
	if err != nil {
		return nil, err
	}
	sources := make([]source, len(files))
	for i, f := range files {
		sources[i] = source{Path: f.Path, Text: string(texts[i])}
		if sources[i].facts, err = t.Loader.Facts(f); err != nil {
			return nil, err
		}
	}
	return sources, nil
}

func askTypeScript(ctx context.Context, sources []source) (items [][]item, err error) {
	input, err := json.Marshal(sources)
	if err != nil {
		return nil, err
	}
	node := exec.CommandContext(ctx, "node", "--eval", lister)
	// In the checkout, node would load that checkout's own copy of typescript.
	node.Dir, node.Stdin, node.Stderr = string(os.PathSeparator), bytes.NewReader(input), os.Stderr
	output, err := node.Output()
	if err != nil {
		return nil, fmt.Errorf("node: %w", err)
	}
	err = json.Unmarshal(output, &items)
	return items, err
}
