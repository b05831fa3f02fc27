package query

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// Miss says why a target matches no single symbol.
type Miss struct {
	Why answer.Why
	// Candidates are all the matches of an ambiguous target.
	Candidates []answer.Symbol
}

// shownLength is how much of a target an explanation repeats.
const shownLength = 48

// Find resolves a target: a name, Type.name, path::Type.name, path:LINE or a path.
func (e *Engine) Find(target string) (graph.Symbol, *Miss) {
	target = strings.TrimSpace(target)
	if index, ok := e.fileAt(target); ok {
		return graph.Symbol{File: int32(index)}, e.unindexed(index)
	}
	// A path may itself hold "::", and so may a name.
	for at := 0; ; at += 2 {
		next := strings.Index(target[at:], "::")
		if next < 0 {
			break
		}
		at += next
		if index, ok := e.fileAt(target[:at]); ok {
			return e.findIn(index, target[at+2:])
		}
	}
	if at := strings.LastIndexByte(target, ':'); at > 0 {
		line, err := strconv.Atoi(target[at+1:])
		if index, ok := e.fileAt(target[:at]); ok && err == nil {
			return e.findAtLine(index, line)
		}
	}
	return e.findByName(target)
}

// FindReached is Find for a question about what leads to the target, which can also be asked of a template that is rendered.
func (e *Engine) FindReached(target string) (graph.Symbol, *Miss) {
	if index, ok := e.fileAt(strings.TrimSpace(target)); ok && len(e.g.Renderers(int32(index))) > 0 {
		return graph.Symbol{File: int32(index)}, nil
	}
	return e.Find(target)
}

func (e *Engine) fileAt(written string) (int, bool) {
	if index, ok := e.g.Tree().Index(written); ok {
		return index, true
	}
	return e.g.Tree().Index(path.Clean(strings.ReplaceAll(written, `\`, "/")))
}

// unindexed returns nil for a file that was indexed.
func (e *Engine) unindexed(index int) *Miss {
	file := &e.g.Tree().Files[index]
	if file.Summary != nil {
		return nil
	}
	return notIndexed(answer.Clip(file.Path, shownLength)+" is not indexed: "+leftOut(file), answer.Evidence{Path: file.Path, Note: "not indexed"})
}

func leftOut(file *tree.File) string {
	switch {
	case file.Skip == nil:
		return "it is not source code"
	case file.Skip.Cure == "":
		return file.Skip.Why
	}
	return file.Skip.Why + "; to include it: " + file.Skip.Cure
}

func notIndexed(text string, evidence ...answer.Evidence) *Miss {
	return &Miss{Why: answer.Because(answer.NotIndexed, text, evidence...)}
}

func (e *Engine) findAtLine(index, line int) (graph.Symbol, *Miss) {
	best := graph.Symbol{File: int32(index)}
	if miss := e.unindexed(index); miss != nil {
		return best, miss
	}
	decls := e.g.Facts(index).Decls
	if line < 1 || line > int(decls[0].Span.EndLine) {
		return best, notIndexed(fmt.Sprintf("%s has no line %d", answer.Clip(e.g.Path(best), shownLength), line))
	}
	// A function that is named on the line beats anything else there.
	bestRank := -1
	for id := 1; id < len(decls); id++ {
		d := &decls[id]
		if d.Flags.Has(facts.Hidden) || !d.Span.Holds(line) {
			continue
		}
		rank := 0
		if int(d.Line) == line && d.Kind.IsFunction() {
			rank = 1
		}
		old := decls[best.Decl].Span
		if rank > bestRank || rank == bestRank && d.Span.EndLine-d.Span.Line <= old.EndLine-old.Line {
			best.Decl, bestRank = facts.DeclID(id), rank
		}
	}
	return best, nil
}

func (e *Engine) findIn(index int, name string) (graph.Symbol, *Miss) {
	if miss := e.unindexed(index); miss != nil {
		return graph.Symbol{}, miss
	}
	symbols := e.g.Symbols(index)
	id := e.g.Tree().Files[index].Path + "::" + name
	mayMatch := slices.DeleteFunc(slices.Clone(symbols), func(s graph.Symbol) bool { return !strings.Contains(name, e.g.Name(s)) })
	if i := slices.IndexFunc(mayMatch, func(s graph.Symbol) bool { return e.g.ID(s) == id }); i >= 0 {
		return mayMatch[i], nil
	}
	if matches := e.matching(mayMatch, name); len(matches) > 0 {
		return e.single(matches, name)
	}
	text := fmt.Sprintf("no symbol %s in that file%s", answer.Clip(name, shownLength), e.nearNames(lastName(name), symbols))
	if broken := e.g.Facts(index).Errors; len(broken) > 0 {
		return graph.Symbol{}, notIndexed(text+"; part of it could not be parsed", e.syntaxDoubts(graph.Symbol{File: int32(index)})[0].Evidence)
	}
	return graph.Symbol{}, notIndexed(text)
}

func lastName(qualified string) string {
	if at := strings.IndexByte(qualified, '('); at > 0 {
		qualified = qualified[:at]
	}
	return qualified[strings.LastIndexAny(qualified, ".:")+1:]
}

// matching keeps the symbols whose qualified name is the given one, or failing that ends with it.
func (e *Engine) matching(symbols []graph.Symbol, name string) []graph.Symbol {
	name = strings.ReplaceAll(name, "::", ".")
	var whole, partial []graph.Symbol
	for _, s := range symbols {
		_, suffixed, _ := strings.Cut(strings.TrimPrefix(e.g.ID(s), e.g.Path(s)), "::")
		switch qualified := e.g.QualifiedName(s); {
		case qualified == name || suffixed == name:
			whole = append(whole, s)
		case strings.HasSuffix(qualified, "."+name) || e.nameThroughClass(s) == name:
			partial = append(partial, s)
		}
	}
	if whole != nil && strings.Contains(name, ".") || whole != nil && len(symbols) > 0 && symbols[0].File == symbols[len(symbols)-1].File {
		return whole
	}
	return slices.Concat(whole, partial)
}

// nameThroughClass returns Type.member for a member of a type's companion, as its callers write it.
func (e *Engine) nameThroughClass(s graph.Symbol) string {
	if holder := e.g.Parent(s); e.g.Decl(holder).Flags.Has(facts.Companion) {
		return e.g.QualifiedName(e.g.Parent(holder)) + "." + e.g.Name(s)
	}
	return e.g.QualifiedName(s)
}

// single picks the one match, where the others only repeat it: prototypes, parts, a class's constructors.
func (e *Engine) single(matches []graph.Symbol, name string) (graph.Symbol, *Miss) {
	repeats := func(s graph.Symbol) bool {
		d := e.g.Decl(s)
		return slices.ContainsFunc(matches, func(other graph.Symbol) bool {
			o, same := e.g.Decl(other), e.g.Container(s) == e.g.Container(other)
			return other != s && (d.Kind == facts.KindConstructor && o.Kind.IsType() ||
				same && d.Flags.Has(facts.Abstract) && !o.Flags.Has(facts.Abstract) && o.Params.Len == d.Params.Len ||
				same && d.Flags.Has(facts.Partial) && o.Flags.Has(facts.Partial) && other.Compare(s) < 0)
		})
	}
	const worthComparing = 64
	distinct := matches
	if len(matches) <= worthComparing {
		distinct = slices.DeleteFunc(slices.Clone(matches), repeats)
	}
	if len(distinct) == 1 {
		return distinct[0], nil
	}
	text := fmt.Sprintf("%d symbols match %s; ask again with one of the candidates' ids", len(matches), answer.Clip(name, shownLength))
	miss := &Miss{Why: answer.Because(answer.Ambiguous, text)}
	for _, s := range matches {
		miss.Candidates = append(miss.Candidates, e.g.Describe(s))
	}
	return graph.Symbol{}, miss
}

func (e *Engine) findByName(target string) (graph.Symbol, *Miss) {
	name := lastName(target)
	candidates := e.g.Named(name)
	if name != target {
		candidates = append(candidates, e.g.Named(target)...)
	}
	if matches := e.matching(candidates, target); len(matches) > 0 {
		return e.single(matches, target)
	}
	// The qualifier may be a package or a module, which ids leave out.
	if qualifier, rest, found := strings.Cut(strings.ReplaceAll(target, "::", "."), "."); found && !strings.Contains(target, "/") {
		inModule := slices.DeleteFunc(e.matching(candidates, rest), func(s graph.Symbol) bool {
			return !slices.Contains(strings.FieldsFunc(e.g.Path(s), func(r rune) bool { return r == '/' || r == '.' }), qualifier)
		})
		if len(inModule) > 0 {
			return e.single(inModule, target)
		}
	}
	shown := answer.Clip(target, shownLength)
	if file, _, _ := strings.Cut(target, ":"); strings.Contains(file, "/") {
		return graph.Symbol{}, notIndexed("no file " + answer.Clip(file, shownLength) + " in the repository" + e.nearPaths(file))
	}
	if file, line := e.g.SkippedMention(name); file != nil {
		text := fmt.Sprintf("%s is only in a file that was left out: %s", answer.Clip(name, shownLength/2), leftOut(file))
		return graph.Symbol{}, notIndexed(text, answer.Evidence{Path: file.Path, Line: line, Note: leftOut(file)})
	}
	if len(candidates) == 0 {
		candidates = e.g.NamedLike(name)
	}
	return graph.Symbol{}, notIndexed("no symbol or file named " + shown + " is indexed" + e.nearNames(name, candidates) + e.nearPaths(target))
}

const maxSuggestions = 3

// nearNames suggests the symbols whose names are a slip away.
func (e *Engine) nearNames(name string, symbols []graph.Symbol) string {
	if len(name) > shownLength*2 {
		return ""
	}
	var near []string
	for edits := 0; edits <= min(len(name)/3, 2) && len(near) == 0; edits++ {
		for _, s := range symbols {
			other := e.g.Name(s)
			if len(near) < maxSuggestions && !slices.Contains(near, e.g.QualifiedName(s)) &&
				levenshtein.ComputeDistance(strings.ToLower(name), strings.ToLower(other)) == edits {
				near = append(near, e.g.QualifiedName(s))
			}
		}
	}
	return suggest(near)
}

func (e *Engine) nearPaths(written string) string {
	var near []string
	for i := range e.g.Tree().Files {
		if file := e.g.Tree().Files[i].Path; len(near) < maxSuggestions && strings.EqualFold(path.Base(file), path.Base(written)) {
			near = append(near, file)
		}
	}
	return suggest(near)
}

func suggest(near []string) string {
	if len(near) == 0 {
		return ""
	}
	return "; did you mean " + strings.Join(near, ", ") + "?"
}
