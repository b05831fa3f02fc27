package review

import (
	"fmt"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

// whyUnbroken says how sure it is that nothing at head still counts on what the changes took away.
func (a *analysis) whyUnbroken(changes []*change) answer.Why {
	absence := "nothing was removed, renamed or moved, and no function's signature changed"
	var doubts []graph.Doubt
	for _, c := range changes {
		resigned := c.Kind == result.Signature && c.isFunction()
		if !resigned && !c.withdrawsName() && !c.losesFile() {
			continue
		}
		absence = "nothing in this repository uses an old name, path or argument list; users outside it cannot be seen"
		if len(doubts) >= answer.MaxEvidence {
			break
		}
		switch {
		case len(c.breaks) > 0:
			doubts = append(doubts, a.doubtAt(c.breaks[0].user, c.breaks[0].line, answer.PossibleUse, c.breaks[0].detail))
		case c.losesFile():
			doubts = append(doubts, a.doubtsAboutFile(c)...)
		case c.withdrawsName():
			doubts = append(doubts, a.doubtsAboutName(c)...)
		}
		if resigned {
			doubts = append(doubts, a.doubtsAboutCalls(c)...)
		}
	}
	return a.ask.Explain(doubts, absence)
}

func (c *change) losesFile() bool {
	return c.Base != nil && c.Base.IsFile() && (c.Head == nil || c.Relocated())
}

func (a *analysis) doubtAt(user graph.Symbol, line int, reason answer.Reason, note string) graph.Doubt {
	return doubtFrom(reason, answer.Evidence{Path: a.head.Path(user), Line: line, Note: note})
}

func doubtFrom(reason answer.Reason, place answer.Evidence) graph.Doubt {
	return graph.Doubt{Reason: reason, Evidence: place, Text: fmt.Sprintf("%s (%s:%d)", place.Note, place.Path, place.Line)}
}

// lineAtHead returns where a line of the base is now, and false if the change touched it.
func (a *analysis) lineAtHead(file, line int) (headFile, headLine int, kept bool) {
	f := a.diff.AtBase(file)
	if f == nil {
		headFile, kept = a.head.Tree().Index(a.base.Tree().Files[file].Path)
		return headFile, line, kept
	}
	if f.Head == nil {
		return 0, 0, false
	}
	headLine, kept = f.Base.Counterpart(line)
	return f.Head.Index, headLine, kept
}

// surviving keeps the doubts about a symbol of the base that other code caused, and that still stands.
func (a *analysis) surviving(c *change) []graph.Doubt {
	var doubts []graph.Doubt
	for _, doubt := range a.base.Doubts(c.Base.Ref) {
		file, known := a.base.Tree().Index(doubt.Evidence.Path)
		if !known || file == c.Base.Side.Index && doubt.Evidence.Line == int(c.Base.Decl.Line) {
			continue
		}
		if file, line, kept := a.lineAtHead(file, doubt.Evidence.Line); kept {
			note := fmt.Sprintf("%s may still be used: %s", describe(c.Base).Name, doubt.Evidence.Note)
			doubts = append(doubts, a.doubtAt(graph.Symbol{File: int32(file)}, line, doubt.Reason, note))
		}
	}
	return doubts
}

func (a *analysis) doubtsAboutFile(c *change) []graph.Doubt {
	doubts := a.surviving(c)
	for _, site := range a.base.Importers(c.Base.Side.Index) {
		file, line, kept := a.lineAtHead(site.File, site.Line)
		if kept && !slices.ContainsFunc(a.head.Imports(file), func(i graph.ResolvedImport) bool { return i.Spec == site.Spec && i.Module.Status == lang.Found }) {
			doubts = append(doubts, a.doubtAt(graph.Symbol{File: int32(file)}, line, answer.PossibleUse, site.Spec+" is still imported, and no longer in the repository"))
		}
	}
	return doubts
}

func (a *analysis) doubtsAboutName(c *change) []graph.Doubt {
	name := c.Base.Name
	if c.Head != nil && c.Head.Name == name && c.Head.Decl.Flags == c.Base.Decl.Flags && a.head.Container(c.Head.Ref) == a.base.Container(c.Base.Ref) {
		return nil
	}
	doubts := a.surviving(c)
	for _, place := range a.head.OpenSites(name) {
		if file, _ := a.head.Tree().Index(place.Path); a.isNewLine(graph.Symbol{File: int32(file)}, place.Line) {
			place.Note = name + " may still be used: " + place.Note
			doubts = append(doubts, doubtFrom(answer.PossibleUse, place))
		}
	}
	// A site that used the symbol and is unchanged must now mean something else, or something unknown.
	for _, use := range a.base.Uses(c.Base.Ref) {
		if file, line, kept := a.lineAtHead(int(use.From.File), use.Line); kept && !a.isBound(name, int32(file), line) {
			doubts = append(doubts, a.doubtAt(graph.Symbol{File: int32(file)}, line, answer.PossibleUse, name+" is still written, and means nothing in the repository"))
		}
	}
	return doubts
}

// isBound reports whether a line of the head uses a symbol by a name, or by an alias of that name.
func (a *analysis) isBound(name string, file int32, line int) bool {
	bound, known := a.boundByName[name]
	if !known {
		bound = map[place]bool{}
		symbols := slices.Clone(a.head.Named(name))
		for _, c := range a.diff.Changes {
			if c.Relocated() && c.Base.Name == name {
				symbols = append(symbols, c.Head.Ref)
			}
		}
		for _, s := range symbols {
			for _, use := range a.head.Uses(s) {
				bound[place{use.From.File, use.Line}] = true
			}
		}
		a.boundByName[name] = bound
	}
	return bound[place{file, line}]
}

// place is a line of a file.
type place struct {
	file int32
	line int
}

// doubtsAboutCalls covers what Misfits cannot see: calls that are not resolved, and more than the shape of the arguments.
func (a *analysis) doubtsAboutCalls(c *change) []graph.Doubt {
	// Only in a language that checks the shape of a call, and nothing else, is a fitting shape enough.
	family := c.Head.Side.File.Language.Family
	shapeSuffices := family.Has(lang.StrictArity) && family.Has(lang.Untyped)
	if shapeSuffices && c.TakesOldArguments() {
		return nil
	}
	var doubts []graph.Doubt
	for _, doubt := range a.head.Doubts(c.Head.Ref) {
		if doubt.Call || doubt.Reason == answer.UnreadCode {
			doubt.Evidence.Note = c.Head.Name + " has a new signature and may be called: " + doubt.Evidence.Note
			doubts = append(doubts, doubtFrom(doubt.Reason, doubt.Evidence))
		}
	}
	for _, use := range a.head.Uses(c.Head.Ref) {
		checked := shapeSuffices && use.Link == answer.Direct && use.Use == facts.UseCall && !c.Head.Decl.Flags.Has(facts.Wrapped)
		if !checked && use.Use != facts.UseImport && !a.isNewLine(use.From, use.Line) {
			doubts = append(doubts, a.doubtAt(use.From, use.Line, answer.Unverified, c.Head.Name+" has a new signature, and an unchanged use could not be checked in full"))
		}
	}
	return doubts
}
