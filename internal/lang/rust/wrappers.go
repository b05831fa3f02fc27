package rust

import (
	"bytes"
	"slices"

	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// wrapper is a macro call whose arguments are items, such as cfg_if! or lazy_static!.
type wrapper struct {
	name  syntax.Node
	whole build.Range
	// shell is what has to go for the items to stand in the call's place.
	shell []build.Range
}

// openWrappers parses the file again with the items of macro calls in the open, so that they become symbols.
// A call whose arguments turn out not to be Rust stays closed. It returns nil if nothing was opened.
func openWrappers(text []byte, root syntax.Node) (*syntax.Tree, []wrapper) {
	var wrappers []wrapper
	for n := range root.Descendants() {
		if n.Kind() == "macro_invocation" {
			wrappers = findWrappers(wrappers, n.Field("macro"), n.ChildOfKind("token_tree"))
		}
	}
	const attempts = 3
	for range attempts {
		if len(wrappers) == 0 {
			break
		}
		masked := bytes.Clone(text)
		for _, w := range wrappers {
			for _, r := range w.shell {
				build.Blank(masked, r)
			}
		}
		opened, err := grammar.Parse(masked)
		if err != nil {
			break
		}
		sound := withoutFailures(wrappers, opened.Root())
		if len(sound) == len(wrappers) && (root.HasError() || !opened.Root().HasError()) {
			return opened, wrappers
		}
		opened.Release()
		wrappers = sound
	}
	return nil, nil
}

// isWrapped reports whether n stands in a wrapper or holds one, so that a macro may rewrite it.
func (x *extractor) isWrapped(n syntax.Node) bool {
	return slices.ContainsFunc(x.wrappers, func(w wrapper) bool { return w.whole.Start < n.End() && n.Start() < w.whole.End })
}

// withoutFailures drops the wrappers in which a syntax error starts or ends.
func withoutFailures(wrappers []wrapper, root syntax.Node) []wrapper {
	var failures []int
	for n := range root.Descendants() {
		if n.IsError() || n.IsMissing() {
			failures = append(failures, n.Start(), n.End())
		}
	}
	slices.Sort(failures)
	return slices.DeleteFunc(slices.Clone(wrappers), func(w wrapper) bool {
		i, _ := slices.BinarySearch(failures, w.whole.Start+1)
		return i < len(failures) && failures[i] < w.whole.End
	})
}

func findWrappers(found []wrapper, name, arguments syntax.Node) []wrapper {
	if !arguments.Exists() || quotesCode(lastName(name)) {
		return found
	}
	w := wrapper{name: name, whole: build.Range{Start: name.Start(), End: arguments.End()}}
	for path := name; path.Prev().Kind() == "::"; path = path.Prev().Prev() {
		w.whole.Start = path.Prev().Prev().Start()
	}
	bodies := []syntax.Node{arguments}
	if lastName(name) == "cfg_if" || lastName(name) == "cfg_select" {
		bodies = slices.DeleteFunc(slices.Collect(arguments.Named()), func(n syntax.Node) bool { return !isGroup(n, "{") })
	}
	if !slices.ContainsFunc(bodies, holdsItems) {
		return found
	}
	at := w.whole.Start
	for _, body := range bodies {
		w.shell = append(w.shell, build.Range{Start: at, End: body.Start() + 1})
		at = body.End() - 1
		for token := range body.Children() {
			switch {
			case token.Text() == "ref" && token.Prev().Text() == "static":
				w.shell = append(w.shell, build.At(token))
			case token.Kind() == "identifier" && token.Next().Kind() == "!" && isGroup(token.Next().Next(), "{"):
				found = findWrappers(found, token, token.Next().Next())
			}
		}
	}
	w.shell = append(w.shell, build.Range{Start: at, End: w.whole.End})
	return append(found, w)
}

// quotesCode reports whether a macro's arguments are code for somewhere else.
func quotesCode(name string) bool {
	switch name {
	case "quote", "quote_spanned", "parse_quote", "parse_quote_spanned", "stringify", "macro_rules":
		return true
	}
	return false
}

// holdsItems reports whether a macro's arguments start the way an item does.
func holdsItems(arguments syntax.Node) bool {
	for token := arguments.FirstChild().Next(); token.Exists(); token = token.Next() {
		if token.IsExtra() || token.Kind() == "#" || token.Kind() == "!" || isGroup(token, "[") {
			continue
		}
		switch token.Text() {
		case "pub", "fn", "struct", "enum", "mod", "use", "impl", "trait", "type", "static", "extern", "macro_rules":
			return true
		case "const", "async", "unsafe":
			return token.Next().Kind() != "token_tree" && token.Next().Text() != "move"
		}
		return token.Next().Kind() == "!" && isGroup(token.Next().Next(), "{") && holdsItems(token.Next().Next())
	}
	return false
}
