package cli

import (
	"github.com/spf13/cobra"

	"github.com/zeroproof/zeroproof/internal/query/ask"
	"github.com/zeroproof/zeroproof/internal/report"
)

const unusedLimit = 500

func (p *program) unused() *cobra.Command {
	command := &cobra.Command{
		Use:   "unused [PATH...]",
		Short: "List the product code that nothing uses",
		Long: `List the functions, types and constants that nothing uses, or that only other unused code does.
What is proven comes first, and what is likely after. A library's public API is never listed.

Paths choose the files and folders to list. A use counts wherever it is, in a test too.`,
		Example: `  zeroproof unused
  zeroproof unused internal/storage --format json`,
	}
	limit := limitFlag(command, unusedLimit)
	command.RunE = func(_ *cobra.Command, paths []string) error {
		return answering(command.Context(), p, report.Unused, func(view *ask.View) (ask.Unused, error) {
			return view.Unused(paths, *limit)
		})
	}
	return command
}
