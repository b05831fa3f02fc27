package check

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/config"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// IsIgnored reports whether a .gitignore covers a path, so that a build or a developer may put a file there.
// Exceptions to a pattern are passed over, which can only make more paths count.
func (g *Graph) IsIgnored(file string) bool {
	for dir := range lang.Ancestors(file) {
		if g.ignoredIn(dir).Match(file) {
			return true
		}
	}
	return false
}

func (g *Graph) ignoredIn(dir string) config.Globs {
	ignored, known := g.ignored[dir]
	if list := g.Tree().Find(path.Join(dir, ".gitignore")); !known && list != nil {
		for line := range strings.Lines(string(g.ReadTexts([]*tree.File{list})[0])) {
			if line = strings.TrimSpace(line); line == "" || line[0] == '#' || line[0] == '!' {
				continue
			}
			if !strings.Contains(strings.TrimSuffix(line, "/"), "/") {
				line = "**/" + line
			}
			if glob, err := config.NewGlob(path.Join("/", folderPattern.Replace(dir), line)); err == nil {
				ignored = append(ignored, glob)
			}
		}
		g.ignored[dir] = ignored
	}
	return ignored
}

var folderPattern = strings.NewReplacer("[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`)

// MayBeBuilt reports whether a file that the tree lacks may be there when the program runs.
// The target is a path as a file of the tree names it, so it may lack its extension, or be a folder.
func (g *Graph) MayBeBuilt(user int32, target string) bool {
	target = path.Clean(target)
	return strings.HasPrefix(target, "../") || isNamedAsOutput(target) || scaffolds.Match(g.Path(Symbol{File: user})) ||
		slices.ContainsFunc(g.spellings(user, target), g.IsIgnored) || g.liesBehindLink(target) || g.hasSourceBeside(target)
}

// scaffolds hold code that is copied to some other place before it runs.
var scaffolds = lang.Paths{Folders: []string{
	"template", "templates", "template-*", "*-template", "stubs", "skeleton", "scaffold*", "blueprints", "boilerplate", "snippets",
}}

// spellings lists the files that a target may stand for.
func (g *Graph) spellings(user int32, target string) []string {
	files, stem := []string{target}, strings.TrimSuffix(target, path.Ext(target))
	extensions := slices.Concat(g.Tree().Files[user].Language.Extensions, []string{".js", ".ts", ".d.ts", ".json", ".so"})
	for _, extension := range extensions {
		files = append(files, target+extension, target+"/index"+extension)
		if slices.Contains(extensions, path.Ext(target)) {
			files = append(files, stem+extension) // "./schema.js" may mean schema.ts.
		}
	}
	return files
}

var outputWords = lang.WordSet("generated gen autogen codegen pb pb2 grpc dist target node_modules vendor")

func isNamedAsOutput(target string) bool {
	words := strings.FieldsFunc(strings.ToLower(target), func(r rune) bool { return strings.ContainsRune("/._-", r) })
	return slices.ContainsFunc(words, func(word string) bool { return outputWords()[word] }) ||
		path.Base(target) == "_version" || lang.InFolder(target+"/", "build", "out", "node_modules")
}

// liesBehindLink covers a path that leads through a submodule or a symbolic link.
func (g *Graph) liesBehindLink(target string) bool {
	for dir := range lang.Ancestors(target + "/file") {
		if entry := g.Tree().Find(dir); entry != nil && (entry.Link || entry.Skip != nil && entry.Skip.Cause == tree.Submodule) {
			return true
		}
	}
	return false
}

// hasSourceBeside finds a file that the target may be made from: parser.y, speedups.pyx, settings.example.py, theme.scss.
func (g *Graph) hasSourceBeside(target string) bool {
	dir, name := path.Split(target)
	stem, _, _ := strings.Cut(name, ".")
	if stem == "" || tree.IsMedia(strings.ToLower(name)) || lang.HasExtension(name, ".svg") {
		return false
	}
	return slices.ContainsFunc(g.filesStarting(dir+stem+"."), func(other tree.File) bool {
		otherName := strings.ToLower(strings.TrimPrefix(other.Path, dir))
		if isStyle(name) || isStyle(otherName) {
			return lang.HasExtension(name, ".css") && isStyle(otherName) && !lang.HasExtension(otherName, ".css")
		}
		if other.Language != nil && !other.Has(lang.Outline) {
			// Its tests and stories only accompany a module.
			return strings.HasPrefix(other.Path, target+".") && !other.Test && !strings.Contains(otherName, ".stories.") ||
				slices.ContainsFunc(strings.Split(otherName, "."), func(word string) bool { return sampleWords()[word] })
		}
		return !other.IsInert() && !strings.Contains(otherName, "/") && !lang.HasExtension(otherName, ".svg", ".html", ".mdx")
	})
}

var sampleWords = lang.WordSet("example sample template dist default")

func isStyle(name string) bool {
	return lang.HasExtension(name, ".css", ".scss", ".sass", ".less", ".styl")
}

func (g *Graph) filesStarting(prefix string) []tree.File {
	files := g.Tree().Files
	first, _ := g.Tree().Index(prefix)
	end := first
	for end < len(files) && strings.HasPrefix(files[end].Path, prefix) {
		end++
	}
	return files[first:end]
}

// inOtherCase returns the file that a target would mean where the file system ignores letter case, or "".
func (g *Graph) inOtherCase(target string) string {
	for i := range g.Tree().Files {
		file := g.Tree().Files[i].Path
		if len(file) < len(target) || strings.HasPrefix(file, target) || !strings.EqualFold(file[:len(target)], target) {
			continue
		}
		if rest := file[len(target):]; rest == path.Ext(rest) || strings.HasPrefix(rest, "/index.") {
			return file
		}
	}
	return ""
}
