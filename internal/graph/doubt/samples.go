package doubt

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

var (
	testFolders   = lang.Paths{AnyCaseFolders: []string{"test", "tests", "__tests__", "spec", "specs", "e2e", "cypress"}}
	sampleFolders = lang.Paths{AnyCaseFolders: []string{"testdata", "test[-_]data", "fixtures", "__fixtures__", "cassettes"}}
	dataFolders   = lang.Paths{AnyCaseFolders: []string{"data", "files", "samples", "pages", "html"}}
	// asides speak of the code, or of the work on it, and are seldom part of the program.
	asides = lang.Paths{Roots: []string{"doc/", "*docs/", "website/", ".github/", ".vscode/", ".idea/", ".devcontainer/", "contrib/"}}
)

// IsSample reports whether a file lies where tests keep their input.
func IsSample(file string) bool {
	return (sampleFolders.Match(file) || testFolders.Match(file) && dataFolders.Match(file)) && !lang.InFolder(file, "templates", "views")
}

// savedPageSigns are what a site writes for search engines, and nobody writes in a template for a test.
var savedPageSigns = []string{`property="og:`, `rel="canonical"`, "application/ld+json", "saved from url="}

// isSavedPage reports whether a text is a web page that tests read as data, so that it is nobody's template.
func (t *text) isSavedPage(file string) bool {
	if t.isSaved == nil {
		holds := func(sign string) bool { return strings.Contains(t.content, sign) }
		t.isSaved = new(lang.HasExtension(file, ".html", ".htm") && IsSample(file) &&
			(slices.ContainsFunc(savedPageSigns, holds) || !slices.ContainsFunc(templateSigns, holds)))
	}
	return *t.isSaved
}

// templateSigns open an expression in some template language.
var templateSigns = []string{"{{", "{%", "<%", "<?", "${", "*{", "#{", " th:"}

// textsNaming lists the texts that may name s. A page runs the scripts that it loads, so their globals are looked for in every one.
func (g *Graph) textsNaming(files *otherFiles, s Symbol, name string) []*text {
	texts := files.mayHold(name)
	if g.File(s.File).Flags&facts.Script != 0 && !g.IsMember(s) {
		return texts
	}
	return slices.DeleteFunc(slices.Clone(texts), func(t *text) bool { return t.isSavedPage(g.Tree().Files[t.index].Path) })
}

// weighText is Remote for a file in which a name is most likely there by chance.
func weighText(file *tree.File) Weight {
	isBundle := file.Skip != nil && file.Skip.Cause == tree.Minified
	if isBundle || IsSample(file.Path) || asides.Match(file.Path) && (file.Language == nil || file.Has(lang.Outline)) {
		return Remote
	}
	return Pointed
}
