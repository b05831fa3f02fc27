package broken

import (
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/graph/check"
)

// probablyMeant returns the name of ours that a new reference replaced, if it is nearly that name and the repository has never seen it.
func (c *Checker) probablyMeant(ref *graph.Reference) string {
	isLibrarys := ref.Use == facts.UseImport && ref.Standing == check.Unchecked && !ref.MayBeOurs
	if ref.Use == facts.UseWrite || isLibrarys || c.base.IsMentioned(ref.Key) || c.head.IsDeclared(ref.Key) {
		return ""
	}
	for _, name := range c.replacedNames(ref.From.File) {
		if check.IsSlip(ref.Key, name) && c.head.IsDeclared(name) {
			return name
		}
	}
	return ""
}

// replacedNames lists the names on the lines that the change took out of a file.
func (c *Checker) replacedNames(file int32) []string {
	names, known := c.replaced[file]
	if f := c.diff.AtHead(int(file)); !known && f != nil && len(f.Base.Symbols()) > 0 {
		before := c.base.Facts(f.Base.Index)
		for _, site := range before.Sites {
			name := before.Name(site.Name)
			if _, kept := f.Base.Counterpart(int(site.Line)); !kept && (len(names) == 0 || names[len(names)-1] != name) {
				names = append(names, name)
			}
		}
		c.replaced[file] = names
	}
	return names
}
