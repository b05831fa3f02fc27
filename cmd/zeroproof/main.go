// Command zeroproof reviews changes and answers questions about a repository's code graph.
package main

import (
	"context"
	"os"

	"github.com/zeroproof/zeroproof/internal/cli"
)

// version is set by release builds, with -X main.version=1.2.3.
var version string

func main() {
	os.Exit(cli.Run(context.Background(), os.Args[1:], cli.Environment{
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv, Version: version,
	}))
}
