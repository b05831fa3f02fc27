// Command zeroproof reviews changes and answers questions about a repository's code graph.
package main

import (
	"context"
	"os"
	"runtime/debug"

	"github.com/zeroproof/zeroproof/internal/cli"
)

// version is set by release builds, with -X main.version=1.2.3.
var version string

// Nearly all that a run allocates stays in use until it ends, so collecting early only costs time.
const (
	gcPercent   = 300
	softMaxHeap = 1 << 30
)

func main() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(gcPercent)
		debug.SetMemoryLimit(softMaxHeap)
	}
	os.Exit(cli.Run(context.Background(), os.Args[1:], cli.Environment{
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv, Version: version,
	}))
}
