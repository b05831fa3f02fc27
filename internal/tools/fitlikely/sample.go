package main

import (
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"

	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/query"
	"github.com/zeroproof/zeroproof/internal/query/forecast"
	"github.com/zeroproof/zeroproof/internal/source/workspace"
	"github.com/zeroproof/zeroproof/internal/tools/fitting"
)

// function is a row of a truth file. The first row is a header, and has no path.
type function struct {
	Path     string `json:"path"`
	Line     int    `json:"line"`
	Test     bool   `json:"test"`
	Executed bool   `json:"executed"`
}

// sample is a function with what the graph says of it.
type sample struct {
	function
	Status string           `json:"status"`
	Seen   forecast.Reading `json:"seen"`
	// Via is the path of the best witness, for those who study the misses.
	Via []string `json:"via"`
}

type repo struct {
	name          string
	isApplication bool
	samples       []sample
}

// notProduct matches the folders that no suite is expected to run, as the scorer does.
var notProduct = regexp.MustCompile(`(^|/)_*(bench\w*|perf[\w-]*|examples?|docs?|website|scripts)_*/`)

func readTruth(name string) (rows []function, err error) {
	file, err := os.Open(filepath.Clean(name))
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return fitting.Rows[function](unpacked)
}

func measure(ctx context.Context, truthFile, checkout string, out io.Writer) error {
	functions, err := readTruth(truthFile)
	if err != nil {
		return err
	}
	return fitting.InCheckout(ctx, checkout, func(ws *workspace.Workspace) error {
		tree, err := ws.WorkTree(ctx, true)
		if err != nil {
			return err
		}
		return writeSamples(graph.New(tree), functions, out)
	})
}

func writeSamples(g *graph.Graph, functions []function, out io.Writer) error {
	engine, forecaster := query.New(g), forecast.New(g, forecast.Fitted())
	for _, f := range functions {
		if f.Path == "" || f.Test || !f.Executed && notProduct.MatchString(f.Path) {
			continue
		}
		measured := sample{function: f, Status: unindexed}
		if s, miss := engine.Find(fmt.Sprintf("%s:%d", f.Path, f.Line)); miss == nil {
			made := forecaster.Of(s)
			measured.Status, measured.Seen = engine.Reach([]graph.Symbol{s}).Status(), made.Seen
			for i := 0; len(made.Witnesses) > 0 && i < len(made.Witnesses[0].Path); i++ {
				measured.Via = append(measured.Via, g.ID(made.Witnesses[0].Path[i]))
			}
		}
		if err := json.NewEncoder(out).Encode(measured); err != nil {
			return err
		}
	}
	return g.Err()
}
