package broken

import (
	"bytes"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/review/diff"
)

// failsOnPurpose reports whether a site stands in a test that the change taught to expect an error.
func (c *Checker) failsOnPurpose(user graph.Symbol, line int) bool {
	const linesAbove = 3
	f := c.diff.AtHead(int(user.File))
	if f == nil || f.Head.File.Language == nil || !f.Head.File.Language.Family.Has(lang.Untyped) || !c.head.IsTestCode(user) {
		return false
	}
	lines := bytes.SplitN(f.Head.Text, []byte{'\n'}, line+2)
	for at := max(1, line-linesAbove); at <= min(line+1, len(lines)); at++ {
		text := strings.ToLower(string(lines[at-1]))
		expects := slices.ContainsFunc([]string{"raise", "throw", "rejects", "expect-error", "exception", "undefined"}, func(sign string) bool {
			return strings.Contains(text, sign)
		})
		if expects && c.diff.IsNew(diff.Place{File: user.File, Line: at}) {
			return true
		}
	}
	return false
}

// guardsAgainst reports whether the user's file imports a file of the base only on a line that is allowed to fail.
func (c *Checker) guardsAgainst(user graph.Symbol, target int) bool {
	if target < 0 || c.head.Tree().Files[user.File].Summary == nil {
		return false
	}
	imports := c.head.Tree().Files[user.File].Summary.Imports
	required, guarded := map[uint32]bool{}, map[string]bool{}
	for _, imported := range imports {
		required[imported.Line] = required[imported.Line] || imported.Flags&facts.Optional == 0
	}
	for _, imported := range imports {
		if !required[imported.Line] {
			guarded[imported.Spec] = true
		}
	}
	before, existed := c.diff.SymbolAtBase(graph.Symbol{File: user.File})
	return len(guarded) > 0 && existed && slices.ContainsFunc(c.base.Imports(int(before.File)), func(imported graph.ResolvedImport) bool {
		return guarded[imported.Spec] && slices.Contains(imported.Files, target)
	})
}

// mayBeBuilt reports whether a file that left the repository may be written by a build instead.
func (c *Checker) mayBeBuilt(base *diff.Side) bool {
	return c.diff.AtBase(base.Index).Gone() && (base.File.Generated || c.head.IsIgnored(base.File.Path))
}
