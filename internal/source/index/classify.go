package index

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/config"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/source/gitrepo"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// catalog finds a file's language.
type catalog struct {
	all                             []*lang.Language
	byName, byExtension, byFileName map[string]*lang.Language
}

func newCatalog(languages []*lang.Language) catalog {
	c := catalog{languages, map[string]*lang.Language{}, map[string]*lang.Language{}, map[string]*lang.Language{}}
	for _, language := range languages {
		c.byName[language.Name] = language
		for _, extension := range language.Extensions {
			c.byExtension[extension] = language
		}
		for _, name := range language.FileNames {
			c.byFileName[strings.ToLower(name)] = language
		}
	}
	return c
}

// forName takes a base name in lower case. The longest extension wins, so that .blade.php can differ from .php.
func (c *catalog) forName(name string) *lang.Language {
	if language := c.byFileName[name]; language != nil {
		return language
	}
	for i := range len(name) {
		if name[i] == '.' && c.byExtension[name[i:]] != nil {
			return c.byExtension[name[i:]]
		}
	}
	return nil
}

func (c *catalog) forInterpreter(interpreter string) *lang.Language {
	for _, language := range c.all {
		if slices.Contains(language.Interpreters, interpreter) {
			return language
		}
	}
	return nil
}

// classifier decides what can be decided about a tree's files without reading them.
type classifier struct {
	*catalog
	settings *config.Settings
	entries  listing
	// unvouched holds the files that stand in a third-party folder on a change's word alone.
	unvouched map[string]bool
}

// listing is a tree's files, sorted by path.
type listing []gitrepo.Entry

func (l listing) find(path string) (int, bool) {
	return slices.BinarySearchFunc(l, path, func(e gitrepo.Entry, path string) int { return strings.Compare(e.Path, path) })
}

func (l listing) has(path string) bool {
	_, found := l.find(path)
	return found
}

// classify returns the file, and whether its content has to be read.
func (c *classifier) classify(entry gitrepo.Entry) (file tree.File, read bool) {
	file = tree.File{Path: entry.Path, Blob: entry.Blob, Executable: entry.Executable, Link: entry.Kind == gitrepo.Symlink}
	name := strings.ToLower(path.Base(entry.Path))
	if entry.Kind == gitrepo.Submodule {
		if file.Skip = c.skipByRequest(entry.Path); file.Skip == nil {
			file.Skip = &tree.Skip{Cause: tree.Submodule, Why: "submodule"}
		}
		return file, false
	}
	if file.Language = c.language(entry.Path, name); file.Language == nil || file.Has(lang.RunsCommands) {
		file.Class = classByName(entry.Path, name)
	}
	skip := c.skipByPath(entry.Path, name)
	if file.Has(lang.RunsCommands) {
		if file.Class == tree.Other && skip == nil && entry.Kind == gitrepo.Regular {
			return file, true
		}
		file.Language = nil
	}
	switch {
	case file.Class != tree.Source && skip != nil && skip.Cause == tree.ThirdParty:
		file.Class = tree.Passive
	case file.Class != tree.Source:
		mayRun := file.Class == tree.Other || tree.IsProse(name)
		read = mayRun && skip == nil && entry.Kind == gitrepo.Regular && mayBeScript(name)
	case skip != nil:
		file.Skip = skip
	case entry.Kind == gitrepo.Symlink:
		file.Skip = &tree.Skip{Cause: tree.Symlink, Why: "symbolic link, not followed"}
	case file.Language == nil:
		file.Skip = unsupported()
	default:
		read = true
	}
	return file, read
}

func unsupported() *tree.Skip {
	return &tree.Skip{Cause: tree.Unsupported, Why: "language not supported"}
}

func (c *classifier) language(path, name string) *lang.Language {
	for _, rule := range slices.Backward(c.settings.Languages) {
		if rule.Files.Match(path) {
			return c.byName[rule.Language]
		}
	}
	return c.forName(name)
}

func (c *classifier) skipByRequest(path string) *tree.Skip {
	vendored, _ := c.settings.Vendored(path)
	switch {
	case c.settings.Include.Match(path):
		return nil
	case vendored:
		return &tree.Skip{Cause: tree.ThirdParty, Why: "marked linguist-vendored", Cure: config.IncludeLine(path)}
	case c.settings.Exclude.Match(path):
		return &tree.Skip{Cause: tree.Excluded, Why: "excluded by the configuration", Cure: config.IncludeLine(path)}
	}
	return nil
}

func (c *classifier) skipByPath(file, name string) *tree.Skip {
	if c.settings.Include.Match(file) {
		return nil
	}
	if _, specified := c.settings.Vendored(file); !specified && !c.unvouched[file] {
		if folder := thirdPartyFolder(file, c.entries.has); folder != "" {
			return &tree.Skip{Cause: tree.ThirdParty, Why: "third-party code", Cure: config.IncludeLine(folder)}
		}
	}
	if skip := c.skipByRequest(file); skip != nil {
		return skip
	}
	if path.Ext(strings.TrimSuffix(name, path.Ext(name))) == ".min" {
		return &tree.Skip{Cause: tree.Minified, Why: whyMinified, Cure: config.IncludeLine(file)}
	}
	return nil
}

// complete adds what reading the file showed, if it was read, and what depends on its language.
func (c *classifier) complete(file *tree.File, found *verdict) {
	if found != nil {
		c.apply(file, found)
	}
	if generated, specified := c.settings.Generated(file.Path); specified {
		file.Generated = generated
	}
	file.OnlyTest = c.settings.Tests.Match(file.Path)
	file.Test = file.OnlyTest
	if language := file.Language; language != nil && language.Family.IsTest != nil && !file.Test {
		family, extension := language.Family, path.Ext(file.Path)
		name := strings.TrimSuffix(file.Path, extension) + strings.ToLower(extension)
		file.Test = family.IsTest(name)
		file.OnlyTest = file.Test && family.IsOnlyTest != nil && family.IsOnlyTest(name)
	}
}

func (c *classifier) apply(file *tree.File, found *verdict) {
	if language := cmp.Or(file.Language, c.byName[found.language]); language != nil && language.Family.Has(lang.RunsCommands) {
		// A script that cannot be read is still searched, like any other file.
		file.Class, file.Script, file.Language = tree.Other, found.shebang, nil
		if found.skip == nil {
			file.Language, file.Summary, file.Generated = language, found.summary, found.generated
		}
		return
	}
	if file.Language == nil {
		if !found.code {
			if found.shebang {
				file.Class, file.Script = tree.Other, true
			}
			return
		}
		file.Class, file.Language = tree.Source, c.byName[found.language]
	}
	file.Summary, file.Generated = found.summary, found.generated
	if found.skip != nil {
		skip := *found.skip
		if (skip.Cause == tree.Minified || skip.Cause == tree.TooLarge && found.size <= MaxIncludedSize) && !c.settings.Include.Match(file.Path) {
			skip.Cure = config.IncludeLine(file.Path)
		}
		file.Skip = &skip
	}
}
