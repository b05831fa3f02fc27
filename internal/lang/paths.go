package lang

import (
	"iter"
	"path"
	"slices"
	"strings"
)

// Ancestors yields the folders around a file, nearest first. The root is ".".
func Ancestors(file string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for dir := path.Dir(file); yield(dir) && dir != "." && dir != "/"; dir = parentOf(dir) {
		}
	}
}

// parentOf is path.Dir for a path that is clean already.
func parentOf(dir string) string {
	if slash := strings.LastIndexByte(dir, '/'); slash >= 0 {
		return dir[:max(slash, 1)]
	}
	return "."
}

// Below returns those of the sorted paths that lie anywhere below a folder. The root is ".".
func Below(sorted []string, folder string) []string {
	if folder == "." {
		return sorted
	}
	first, _ := slices.BinarySearch(sorted, folder+"/")
	end, _ := slices.BinarySearch(sorted, folder+"0") // The character after the slash.
	return sorted[first:end]
}

// HasExtension reports whether a file has one of the extensions, in any letter case. They are given in lower case.
func HasExtension(file string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(file)))
}

// WithExtension is HasExtension as a TextRule's Matches.
func WithExtension(extensions ...string) func(file string) bool {
	return func(file string) bool { return HasExtension(file, extensions...) }
}

// InFolder reports whether a file is anywhere below one of the folders, such as "spec" or "app/models".
func InFolder(file string, folders ...string) bool {
	rooted := "/" + file
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.Contains(rooted, "/"+folder+"/") })
}

// Paths is a naming convention, such as that of a family's tests. A file needs to meet only one entry.
// Entries are patterns for path.Match, but for those of Below and EdgeWords.
type Paths struct {
	// Folders match any one folder around the file. AnyCaseFolders match it in lower case.
	Folders, AnyCaseFolders []string
	// Below are runs of folders: "features/steps".
	Below []string
	// Roots match what stands at the top of the repository: a file, or a folder with its slash.
	Roots []string
	// Names match the file's name, and Stems that name without its extension.
	Names, Stems []string
	// EdgeWords are the first or last word of the stem, in lower case: "test" for Test-lexer.c.
	EdgeWords []string
}

// Match reports whether a file follows the convention.
func (p Paths) Match(file string) bool {
	dir, name := path.Split(file)
	for folder := range strings.SplitSeq(strings.TrimSuffix(dir, "/"), "/") {
		if matchesAny(p.Folders, folder) || matchesAny(p.AnyCaseFolders, strings.ToLower(folder)) {
			return true
		}
	}
	root := file
	if dir != "" {
		root = file[:strings.IndexByte(file, '/')+1]
	}
	stem := strings.TrimSuffix(name, path.Ext(name))
	return InFolder(file, p.Below...) || matchesAny(p.Roots, root) ||
		matchesAny(p.Names, name) || matchesAny(p.Stems, stem) || p.hasEdgeWord(stem)
}

func (p Paths) hasEdgeWord(stem string) bool {
	if len(p.EdgeWords) == 0 {
		return false
	}
	words := strings.FieldsFunc(strings.ToLower(stem), func(r rune) bool { return r == '_' || r == '-' || r == '.' })
	return len(words) > 0 && (slices.Contains(p.EdgeWords, words[0]) || slices.Contains(p.EdgeWords, words[len(words)-1]))
}

func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		if endsDiffer(pattern, name) {
			return false
		}
		matches, _ := path.Match(pattern, name) // A malformed pattern matches nothing.
		return matches
	})
}

// endsDiffer rules out most names by their first or last letter, which is far quicker than path.Match.
func endsDiffer(pattern, name string) bool {
	if pattern == "" || name == "" {
		return false
	}
	differs := func(wanted, found byte) bool {
		return wanted != found && wanted != '*' && wanted != '?' && wanted != '[' && wanted != ']' && wanted != '\\'
	}
	return differs(pattern[0], name[0]) || differs(pattern[len(pattern)-1], name[len(name)-1])
}
