package clang

import (
	"slices"

	cgrammar "github.com/tree-sitter/tree-sitter-c/bindings/go"
	cppgrammar "github.com/tree-sitter/tree-sitter-cpp/bindings/go"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lang/clang/preprocess"
	"github.com/zeroproof/zeroproof/internal/syntax"
	"github.com/zeroproof/zeroproof/internal/words"
)

var (
	cGrammar   = syntax.NewGrammar(cgrammar.Language)
	cppGrammar = syntax.NewGrammar(cppgrammar.Language)
)

// dialect is what a file's extension says about it.
type dialect uint8

const (
	cSource dialect = iota
	cppSource
	// header files are in either language, and whoever includes them sees their static functions.
	header
)

// extractor walks one file.
type extractor struct {
	*build.Builder
	dialect dialect
	source  *preprocess.Source
	// asides are the masked runs that the walk has not passed yet.
	asides []preprocess.Aside
	place
	// localTypes holds the names of template parameters and of the types declared in functions.
	// hiddenTypes are those of them that a variable has been named after.
	localTypes, hiddenTypes map[string]bool
	// namespaces holds the names that this file shows to be namespaces.
	namespaces map[string]bool
	// prototypes and definitions hold the file's functions, by what makes two of them the same.
	prototypes  map[functionKey][]facts.DeclID
	definitions map[functionKey]bool
	// inHead is set among a declaration's bases and qualifiers, whose names are looked up around it.
	inHead bool
	// spaceAnchor is a hidden declaration from which names are looked up in the current namespace.
	spaceAnchor facts.DeclID
	types       map[typeUse]facts.ExprID
	// internal holds the names that have been declared static.
	internal map[string]bool
	hints    linkerHints
	// hasFaults is set if some of the file could not be parsed.
	hasFaults bool
}

// place is where the walk stands.
type place struct {
	space     string
	anonymous bool
	// class evaluates to the type whose members are in scope.
	class facts.ExprID
	// className is the dotted name of the class whose body is being read.
	className        string
	derived, private bool
	// returns collects what the function being read returns.
	returns *[]facts.ExprID
	// result is its declared result.
	result facts.ExprID
}

func (d dialect) extract(text []byte) (*facts.File, error) {
	source := preprocess.New(string(text))
	tree, err := d.parse(source)
	if err != nil {
		return nil, err
	}
	defer tree.Release()
	x := &extractor{
		Builder: build.New(text, traits), dialect: d, source: source, asides: source.Asides(),
		localTypes: map[string]bool{}, hiddenTypes: map[string]bool{}, namespaces: map[string]bool{}, internal: map[string]bool{}, types: map[typeUse]facts.ExprID{},
		prototypes: map[functionKey][]facts.DeclID{}, definitions: map[functionKey]bool{},
		hints: readLinkerHints(source.Tokens), hasFaults: tree.Root().HasError(),
	}
	x.members(tree.Root())
	x.catchUp(len(text))
	x.hideRedundantPrototypes()
	for _, fault := range faults(tree.Root()) {
		x.Unread(build.Range(fault))
	}
	x.noteJoinedWords()
	x.hashTokens()
	x.dismissInert(tree.Root())
	return x.Finish(), nil
}

// noteJoinedWords makes a syntax error of a no-break space, which the grammar takes for a letter and only some compilers for a space.
func (x *extractor) noteJoinedWords() {
	for _, token := range x.source.Tokens {
		if token.Kind != preprocess.String && words.HasOddSpace(token.Text) {
			x.Unread(build.Range{Start: token.Start, End: token.End()})
		}
	}
}

func (d dialect) parse(source *preprocess.Source) (*syntax.Tree, error) {
	grammar := cppGrammar
	if d == cSource {
		grammar = cGrammar
	}
	tree, err := grammar.Parse(source.Masked())
	if err != nil || !tree.Root().HasError() {
		return tree, err
	}
	found := faults(tree.Root())
	tree.Release()
	if d == header && !slices.ContainsFunc(source.Tokens, isScopeOperator) && len(faultsIn(cGrammar, source.Masked())) == 0 {
		return cGrammar.Parse(source.Masked())
	}
	source.Repair(found, func(text []byte) []preprocess.Fault { return faultsIn(grammar, text) })
	return grammar.Parse(source.Masked())
}

func isScopeOperator(token preprocess.Token) bool { return token.Text == "::" }

func faultsIn(grammar *syntax.Grammar, text []byte) []preprocess.Fault {
	tree, err := grammar.Parse(text)
	if err != nil {
		return []preprocess.Fault{{End: len(text)}}
	}
	defer tree.Release()
	return faults(tree.Root())
}

// faults returns the outermost ranges that could not be parsed.
func faults(n syntax.Node) []preprocess.Fault {
	if n.IsError() || n.IsMissing() {
		return []preprocess.Fault{{Start: n.Start(), End: n.End()}}
	}
	var found []preprocess.Fault
	for child := range n.Children() {
		if child.HasError() {
			found = append(found, faults(child)...)
		}
	}
	return found
}

// extent returns all that belongs to the declaration n, and the comment above it.
func (x *extractor) extent(n syntax.Node) (whole, doc build.Range) {
	for n.Parent().Kind() == "template_declaration" || n.Parent().Kind() == "friend_declaration" {
		n = n.Parent()
	}
	whole = build.At(n)
	if lead := x.source.Lead(n.Start()); len(lead) > 0 {
		whole.Start = lead[0].Start
	}
	doc.Start, doc.End = x.source.CommentAbove(whole.Start)
	return whole, doc
}
