// Package action runs a review as a step of a GitHub Actions job.
package action

import (
	"context"
	"fmt"
	"io"
)

// Run reviews the change that triggered the job and returns the exit status.
func Run(_ context.Context, _ func(string) string, stdout io.Writer) int {
	fmt.Fprintln(stdout, "::error::this build cannot review events yet")
	return 2
}
