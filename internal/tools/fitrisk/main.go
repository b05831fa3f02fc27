// Fitrisk fits the risk model to commits that later needed a bug fix, and tests it across repositories.
//
//	fitrisk measure LABELS.jsonl CHECKOUT > NAME.samples
//	fitrisk fit WEIGHTS.go NAME.samples...
//
// docs/risk.md describes the labels, the model and the figures.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
)

func main() {
	if err := run(context.Background(), os.Args[1:], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "fitrisk:", err)
		os.Exit(2)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	switch {
	case len(args) == 3 && args[0] == "measure":
		return measure(ctx, args[1], args[2], out)
	case len(args) >= 4 && args[0] == "fit":
		return fitAndTest(args[1], args[2:], out)
	}
	return errors.New("usage: fitrisk measure LABELS.jsonl CHECKOUT, or fitrisk fit WEIGHTS.go SAMPLES... with the samples of two or more repositories")
}

func fitAndTest(weightsFile string, sampleFiles []string, out io.Writer) error {
	var repos []repo
	for _, file := range sampleFiles {
		r, err := readRepo(file)
		if err != nil {
			return err
		}
		repos = append(repos, r)
	}
	model := fit(repos)
	source, err := weightsSource(model)
	if err != nil {
		return err
	}
	if err := os.WriteFile(weightsFile, source, 0o600); err != nil {
		return err
	}
	_, err = io.WriteString(out, tables(model, crossValidate(repos)))
	return err
}
