package review

import (
	"path"
	"strings"

	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/source/index"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// isGenerated takes the base's word and not the change's, which could write a generator's mark on anything.
func (a *analysis) isGenerated(side *diff.Side) bool {
	if !side.Generated() {
		return false
	}
	if side.Graph != a.head || a.diff.AtHead(side.Index).Base != nil {
		return true
	}
	known, asked := a.vouched[side]
	if !asked {
		_, known = a.settings.Generated(side.File.Path)
		known = known || a.hasPrecedent(side)
		a.vouched[side] = known
	}
	return known
}

// hasPrecedent reports whether the base has the same generator's output, in a like place or under a like name.
func (a *analysis) hasPrecedent(added *diff.Side) bool {
	known := a.baseOutputs()
	for _, like := range outputsLike(added.File, added.Text) {
		if known[like] {
			return true
		}
	}
	return false
}

// output is one way to know a generator's files: by the name of a folder that they mostly fill, or by a word of their own name.
type output struct {
	mark, language string
	folder, affix  string
}

func outputsLike(file *tree.File, text []byte) []output {
	mark, language := index.GeneratorMark(text), file.Language.Name
	likes := []output{{mark: mark, language: language, folder: path.Base(path.Dir(file.Path))}}
	stem := strings.TrimSuffix(path.Base(file.Path), path.Ext(file.Path))
	words := strings.FieldsFunc(stem, func(r rune) bool { return r == '.' || r == '_' || r == '-' })
	if len(words) > 0 {
		// mock_store.go, user.pb.go
		likes = append(likes,
			output{mark: mark, language: language, affix: words[0]}, output{mark: mark, language: language, affix: words[len(words)-1]})
	}
	return likes
}

func (a *analysis) readBaseOutputs() map[output]bool {
	var files []*tree.File
	// surplus counts, by folder, the generated files less those written by hand.
	surplus := map[string]int{}
	for i := range a.base.Tree().Files {
		switch file := &a.base.Tree().Files[i]; {
		case file.Generated && file.Language != nil:
			files = append(files, file)
			surplus[path.Dir(file.Path)]++
		case file.Summary != nil && file.Summary.Symbols > 0 && !file.Test:
			surplus[path.Dir(file.Path)]--
		}
	}
	known := map[output]bool{}
	for i, text := range a.base.Tree().Texts(files) {
		for _, like := range outputsLike(files[i], text) {
			known[like] = known[like] || like.folder == "" || surplus[path.Dir(files[i].Path)] > 0
		}
	}
	return known
}
