// Sweep checks every reference in a checkout as if all of its code were new, and prints the faults.
//
//	sweep [-from unchecked|unbound|suspect|broken] CHECKOUT...
//
// In code that works, each broken or suspect line is a false alarm that a review could raise.
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/check"
	"github.com/zeroproof/zeroproof/internal/review/broken"
	"github.com/zeroproof/zeroproof/internal/source/workspace"
	"github.com/zeroproof/zeroproof/internal/tools/fitting"
)

var standings = []string{
	check.Sound: "sound", check.Unchecked: "unchecked", check.Unbound: "unbound", check.Suspect: "suspect", check.Broken: "broken",
}

func main() {
	from := flag.String("from", "suspect", "the mildest standing to print")
	flag.Parse()
	for _, checkout := range flag.Args() {
		if err := sweep(context.Background(), checkout, *from, os.Stdout); err != nil {
			fmt.Fprintln(os.Stderr, "sweep:", err)
			os.Exit(2)
		}
	}
}

func sweep(ctx context.Context, checkout, from string, out io.Writer) error {
	mildest := slices.Index(standings, from)
	if mildest < 0 {
		return fmt.Errorf("%q is none of %v", from, standings)
	}
	return fitting.InCheckout(ctx, checkout, func(ws *workspace.Workspace) error {
		tree, err := ws.WorkTree(ctx, true)
		if err != nil {
			return err
		}
		g := graph.New(tree)
		for _, ref := range broken.Sweep(g, check.Standing(mildest)) { //nolint:gosec // An index of five.
			place := fmt.Sprintf("%s/%s:%d", checkout, g.Path(ref.From), ref.Line)
			if _, err := fmt.Fprintf(out, "%s\t%s\t%s\t%s\n", standings[ref.Standing], place, ref.Key, ref.Problem); err != nil {
				return err
			}
		}
		return g.Err()
	})
}
