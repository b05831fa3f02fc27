package doubt

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// IsInOtherFiles reports whether a file that is not read as code, such as a makefile, holds a name.
func (g *Graph) IsInOtherFiles(n *resolve.Name) bool {
	return slices.ContainsFunc(g.otherFilesOf(n.Family).mayHold(n.Text), func(t *text) bool { return t.find(n.Text, nil) > 0 })
}
