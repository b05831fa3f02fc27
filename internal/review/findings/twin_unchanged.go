package findings

import (
	"fmt"
	"path"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
)

const (
	// minTwinTokens keeps out the short functions that are alike by chance.
	minTwinTokens = 40
	// maxTwins is the number of copies past which they are a pattern, whose members are meant to differ in time.
	maxTwins = 3
	// maxMended is the number of changed symbols past which a change is a feature, which a copy may not want.
	maxMended = 5
)

// twinsUnchanged finds the copies of an edited function that the change leaves as they were.
func twinsUnchanged(r *Review) (findings []result.Finding) {
	if len(r.Product) > maxMended {
		return nil
	}
	seen := map[graph.Symbol]bool{}
	for _, c := range r.Product {
		if c.Kind != result.Modified || !c.Edited() || !c.Base.Decl.Kind.IsFunction() || c.Base.Decl.Tokens < minTwinTokens || !isMend(c) {
			continue
		}
		twins := r.twinsOf(c)
		if len(twins) == 0 || len(twins) > maxTwins || seen[twins[0]] || r.followsAnotherChange(c) {
			continue
		}
		for _, twin := range twins {
			seen[twin] = true
			message := fmt.Sprintf("`%s` was a copy of `%s` in `%s`, and only that one was edited",
				r.Head.QualifiedName(twin), c.Head.Qualified, path.Base(c.Head.Side.File.Path))
			finding := r.at(twin, message)
			finding.Evidence = []answer.Evidence{{Path: c.Head.Side.File.Path, Line: int(c.Head.Decl.Line), Note: "the copy that was edited"}}
			findings = append(findings, finding)
		}
	}
	return findings
}

// isMend reports whether an edit leaves a function in its file, with most of its lines. A rewrite is mostly a matter of style.
func isMend(c *diff.Change) bool {
	return c.Base.Side.File.Path == c.Head.Side.File.Path && 2*len(c.Base.TouchedLines()) <= len(c.Base.CodeLines())
}

// twinsOf lists the functions that have the tokens which an edited one had. It looks among its namesakes and in its file.
func (r *Review) twinsOf(c *diff.Change) (twins []graph.Symbol) {
	for _, s := range slices.Concat(r.Head.Named(c.Base.Name), r.Head.Symbols(c.Head.Side.Index)) {
		isSame := areCopies(r.Head.Decl(s), c.Base.Decl)
		if !isSame || s == c.Head.Ref || slices.Contains(twins, s) || r.Head.IsTestCode(s) || r.Head.Tree().Files[s.File].Generated {
			continue
		}
		if _, existed := r.Diff.SymbolAtBase(s); existed {
			twins = append(twins, s)
		}
	}
	return twins
}

// followsAnotherChange reports whether an edit uses something that the change declares. That is a feature, which a copy may not want.
// What comes from another file counts only if no second copy is edited too.
func (r *Review) followsAnotherChange(c *diff.Change) bool {
	isAlone := !slices.ContainsFunc(r.Product, func(other *diff.Change) bool {
		return other != c && other.Base != nil && other.Head != nil && areCopies(other.Base.Decl, c.Base.Decl)
	})
	file := r.Head.Facts(c.Head.Side.Index)
	return slices.ContainsFunc(r.Product, func(other *diff.Change) bool {
		if other.Head == nil || other.Head.Side != c.Head.Side && !isAlone || other.Kind == result.Modified {
			return false
		}
		return slices.ContainsFunc(file.Sites, func(site facts.Site) bool {
			return file.Name(site.Name) == other.Head.Name && c.Head.Decl.Span.Holds(int(site.Line))
		})
	})
}

func areCopies(a, b *facts.Decl) bool {
	return a.Kind.IsFunction() && a.BodyHash == b.BodyHash && a.SignatureHash == b.SignatureHash && a.Tokens == b.Tokens
}
