package broken

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/framework/template"
	"github.com/zeroproof/zeroproof/internal/review/diff"
)

// isWrittenAnew reports whether a line that the change wrote, in code that a template is given, matches a pattern.
func (c *Checker) isWrittenAnew(use templateUse, matches func(line string) bool) bool {
	return slices.ContainsFunc(c.scope.Files, func(f *diff.File) bool {
		if f.Head == nil || f.Head.File.Test || !framework.Hosts(f.Path(), use.in.Dialect) || strings.Contains(f.Path(), "/migrat") {
			return false
		}
		for i, line := range strings.Split(string(f.Head.Text), "\n") {
			if strings.Contains(line, use.Text) && c.diff.IsNew(diff.Place{File: int32(f.Head.Index), Line: i + 1}) && matches(line) {
				return true
			}
		}
		return false
	})
}

// isDefinedByText reports whether something that is no declaration may supply a name: a column, a macro of the class, an annotation
// of a query. With orKey, a key in the code that renders the template counts too.
func (c *Checker) isDefinedByText(home int, use templateUse, orKey bool) bool {
	defines, assigns, isKey := framework.Definer(use.Text), framework.Assigner(use.Text), framework.AnyKey(use.Text)
	isBehindGetter := use.in.Dialect == template.Twig || use.in.Dialect == template.Thymeleaf
	supplies := func(line string) bool {
		return defines(line) || !isBehindGetter && assigns(line) || orKey && isKey(line)
	}
	if c.isWrittenAnew(use, supplies) {
		return true
	}
	renders := c.renderingFiles(use.file, map[int32]bool{})
	for i := range c.head.Tree().Files {
		file := &c.head.Tree().Files[i]
		if i != home && !renders[int32(i)] && !framework.IsSchema(file.Path) {
			continue
		}
		takesKeys := renders[int32(i)] && (orKey || use.Role == template.Free)
		for line := range strings.Lines(c.textAtHead(i)) {
			if strings.Contains(line, strings.TrimSuffix(use.Text, "?")) && (defines(line) || takesKeys && (isKey(line) || assigns(line))) {
				return true
			}
		}
	}
	return false
}

// homeOf returns the position at head of the file that held a withdrawn symbol, or -1.
func (c *Checker) homeOf(w withdrawal) int {
	if file, exists := c.diff.FileAtHead(int(w.symbol.File)); exists {
		return file
	}
	return -1
}

func (c *Checker) textAtHead(file int) string {
	if _, isRead := c.texts[file]; !isRead {
		c.texts[file] = string(c.head.Tree().Text(&c.head.Tree().Files[file]))
	}
	return c.texts[file]
}

// renderingFiles adds a template, and the files that render it by way of any others.
func (c *Checker) renderingFiles(file int32, found map[int32]bool) map[int32]bool {
	found[file] = true
	for _, use := range c.head.Renderers(file) {
		if !found[use.From.File] {
			c.renderingFiles(use.From.File, found)
		}
	}
	return found
}
