// Package cli is the command line: flags in, text or JSON out.
package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zeroproof/zeroproof/internal/report"
)

// The exit statuses.
const (
	exitDone       = 0
	exitGateFailed = 1
	exitCannotRun  = 2
)

// Environment is all that a run takes from its process.
type Environment struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Getenv         func(string) string
	// Version defaults to that of the module's build.
	Version string
}

// program is one run, with the flags that every command takes.
type program struct {
	Environment
	out                   *bufio.Writer
	dir, cacheDir, format string
	noSync                bool
	status                int
}

// Run executes a command line and returns its exit status.
func Run(ctx context.Context, args []string, env Environment) int {
	p := &program{Environment: env, out: bufio.NewWriterSize(env.Stdout, 64<<10)}
	root := p.root()
	root.SetArgs(append([]string{}, args...))
	err := p.profiled(func() error { return root.ExecuteContext(ctx) })
	if err = errors.Join(err, p.out.Flush()); err != nil {
		p.log(err.Error())
		return exitCannotRun
	}
	return p.status
}

// log writes one line to standard error.
func (p *program) log(message string) {
	_, _ = fmt.Fprintln(p.Stderr, "zeroproof:", report.Printable(strings.Join(strings.Fields(message), " ")))
}

func (p *program) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "zeroproof",
		Short: "Review changes against a repository's code graph, with a reason for every zero",
		Long: `zeroproof builds a repository's code graph, reviews changes against it, and answers questions about it.
An empty answer always says why it is empty, and says "real absence" only when it is one.

Exit status: 0 done, 1 a gate failed, 2 could not run.`,
		Example: `  zeroproof review --base HEAD~1
  zeroproof query callers_of Lexer.Next
  zeroproof explore how are tokens parsed`,
		Version:       p.version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(p.Stdin)
	root.SetOut(p.Stdout)
	root.SetErr(p.Stderr)
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, command.CommandPath())
	})

	flags := root.PersistentFlags()
	flags.StringVarP(&p.dir, "directory", "C", "", "run as if started in `DIR`")
	flags.StringVar(&p.cacheDir, "cache-dir", "", "keep the index in `DIR` (default: zeroproof/ in the git directory)")
	flags.StringVar(&p.format, "format", formatText, "print `text` or json; a review also markdown or sarif")
	flags.BoolVar(&p.noSync, "no-sync", false, "answer from the index as it is, without reading changed files")
	// These fail only for a flag that does not exist.
	_ = root.MarkPersistentFlagDirname("directory")
	_ = root.MarkPersistentFlagDirname("cache-dir")
	_ = root.RegisterFlagCompletionFunc("format", func(command *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
		return formatsOf(command), cobra.ShellCompDirectiveNoFileComp
	})
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error { return p.checkFormat(command) }

	root.AddCommand(p.review(), p.action(), p.query(), p.impact(), p.search(), p.explore(), p.unused(), p.index(), p.indexStatus(), p.mcp())
	return root
}

func (p *program) version() string {
	if p.Version != "" {
		return p.Version
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" {
		return build.Main.Version
	}
	return "(devel)"
}

// atLeast asks for n arguments, and shows the usage line otherwise.
func atLeast(n int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < n {
			return fmt.Errorf("too few arguments; use %s", command.UseLine())
		}
		return nil
	}
}

func noArguments(command *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("%s takes flags only, not %.40q; see %s --help", command.Name(), args[0], command.CommandPath())
	}
	return nil
}
