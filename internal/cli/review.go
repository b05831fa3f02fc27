package cli

import (
	"cmp"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/zeroproof/zeroproof/internal/action"
	"github.com/zeroproof/zeroproof/internal/query/ask"
	"github.com/zeroproof/zeroproof/internal/report"
	"github.com/zeroproof/zeroproof/internal/review"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

const reviewLimit = 50

func (p *program) review() *cobra.Command {
	command := &cobra.Command{
		Use:   "review",
		Short: "Score what a change risks, breaks and leaves untested",
		Long:  "Review the change from the merge base of --base and --head to --head.",
		Example: `  zeroproof review
  zeroproof review --base HEAD~1 --head HEAD --format markdown
  zeroproof review --coverage cover.out --fail-on test-gap,broken-reference`,
		Args: noArguments,
	}
	var options review.Options
	var failOn []string
	flags := command.Flags()
	flags.StringVar(&options.Base, "base", "", "compare with `REV` (default: the default branch)")
	flags.StringVar(&options.Head, "head", "", "review `REV` (default: the working tree)")
	flags.StringArrayVar(&options.Coverage, "coverage", nil, "read coverage reports that match `GLOB`, in any common format; repeatable")
	flags.StringArrayVar(&options.Paths, "path", nil, "review only changes under `GLOB`, from the root; repeatable")
	flags.StringArrayVar(&failOn, "fail-on", nil,
		"exit 1 on any of `LIST`: medium, high, critical, test-gap, likely-test-gap, broken-reference, unanalyzed, warning, or a finding's rule")
	limit := limitFlag(command, reviewLimit)

	command.RunE = func(*cobra.Command, []string) (err error) {
		if options.FailOn, err = result.ParseConditions(failOn...); err != nil {
			return err
		}
		if options.Limit = *limit; p.format == formatSARIF && !flags.Changed("limit") {
			options.Limit = report.MaxSARIFResults
		}
		return p.withRepository(command.Context(), func(repository *ask.Repository) error {
			// Reports are matched from the root, wherever their names were typed.
			options.CoverageDir = cmp.Or(repository.Repo().Root, p.dir, ".")
			for i, pattern := range options.Coverage {
				if !filepath.IsAbs(pattern) {
					options.Coverage[i] = filepath.Join(repository.Repo().Prefix, pattern)
				}
			}
			r, err := review.Run(command.Context(), repository.Workspace, options)
			if err != nil {
				return err
			}
			if !r.Gate.Passed {
				p.status = exitGateFailed
			}
			return p.writeReview(r)
		})
	}
	return command
}

func (p *program) writeReview(r *result.Review) error {
	switch p.format {
	case formatMarkdown:
		_, err := p.out.WriteString(report.Markdown(r, report.Options{}))
		return err
	case formatSARIF:
		encoded, err := report.SARIF(r, report.Findings(r, nil), nil)
		if err == nil {
			_, err = p.out.Write(encoded)
		}
		return err
	}
	return write(p, r, report.Text)
}

func (p *program) action() *cobra.Command {
	return &cobra.Command{
		Use:     "action",
		Short:   "Run as a GitHub Action: review the event's change and publish it",
		Long:    "Read the runner's GITHUB_* and INPUT_* variables, review the event's change, publish the review and set the step's outputs.",
		Example: "  zeroproof action",
		Args:    noArguments,
		Run: func(command *cobra.Command, _ []string) {
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			p.status = action.Run(ctx, p.actionVariable, p.Stdout)
		},
	}
}

// actionVariable lets the flags that every command takes stand for variables.
func (p *program) actionVariable(name string) string {
	switch name {
	case "GITHUB_WORKSPACE":
		return cmp.Or(p.dir, p.Getenv(name))
	case action.CacheDirVariable:
		return p.cacheDir
	}
	return p.Getenv(name)
}
