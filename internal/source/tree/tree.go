// Package tree is the plain value that the graph reads: every file of one commit
// or working tree, each indexed or left out with a reason.
package tree

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Tree is one state of a repository.
type Tree struct {
	// Commit is the commit that was read, or HEAD for a working tree.
	Commit string
	// Files is sorted by path.
	Files  []File
	Loader Loader
	// Freshness is what is known against a tree that was not brought up to date.
	Freshness Freshness
}

// Loader fetches what a Tree does not hold. It is safe for concurrent use.
type Loader interface {
	// Facts returns the facts of a file that has a Summary. They are shared and must not be changed.
	Facts(file *File) (*facts.File, error)
	// Text returns each file's text as its extractor would see it, or nil where there is none to read.
	Text(files []*File) ([][]byte, error)
	// Searchable is Text, and also gives a binary file without its NUL bytes, so that the words in it can be found.
	Searchable(files []*File) ([][]byte, error)
}

// File is one path in a Tree.
type File struct {
	Path, Blob string
	Class      Class
	// Executable and Link are its mode in git.
	Executable, Link bool
	// Language is set if the file is in a supported language, even if it was skipped.
	Language *lang.Language
	// Summary is set if the file was indexed, whole or in part.
	Summary *facts.Summary
	// Skip is set for Source that was left out.
	Skip *Skip
	// Test marks what is named or listed as a test or a test's helper. Generated code is indexed but not scored.
	Test, Generated bool
	// OnlyTest marks a Test that stays one whatever uses it, because the settings or the compiler say so.
	OnlyTest bool
	// Script marks a program of the class Other that its name does not give away, such as bin/changelog.
	Script bool
	// StartedByTests marks a program that the build runs as a test, though it may be the product.
	StartedByTests bool
}

// Has reports whether the file is in a supported language that has any of the traits.
func (f *File) Has(traits lang.Traits) bool {
	return f.Language != nil && f.Language.Family.Has(traits)
}

// IsReadInFull is false for a file that is unread or read in outline, whose words may mean a symbol of any language.
func (f *File) IsReadInFull() bool { return f.Summary != nil && !f.Has(lang.Outline) }

// Class is the role of a file in a review.
type Class uint8

const (
	// Source is code, in a supported language or not.
	Source Class = iota
	// Other is configuration, SQL, schemas, templates, shell scripts and Dockerfiles. Of these, only a script is indexed.
	Other
	// Passive is documentation, assets, data and lock files.
	Passive
)

// Skip says why source was left out.
type Skip struct {
	Cause Cause
	// Why is a short phrase: "language not supported".
	Why string
	// Cure is the configuration line that would include the file, if there is one.
	Cure string
}

// Cause is the sort of a Skip.
type Cause uint8

// The reasons to leave source out. Mentions in ThirdParty code never count.
const (
	Unsupported Cause = iota
	ThirdParty
	Excluded
	Minified
	TooLarge
	Unparsable
	Binary
	MissingObject
	Symlink
	Submodule
)

// Freshness compares a tree with the repository as it is now. The zero value is up to date.
type Freshness struct {
	// MovedTo is HEAD, if the tree was indexed at another commit.
	MovedTo string
	// Changed lists the files that were edited, added or deleted since.
	Changed []string
	// Unverified says why the comparison could not be made.
	Unverified string
}

// Index returns the position of path in Files.
func (t *Tree) Index(path string) (int, bool) {
	return slices.BinarySearchFunc(t.Files, path, func(f File, path string) int { return strings.Compare(f.Path, path) })
}

// Texts returns the text of each file, or none if they cannot be read. It is for callers to whom an unread file says nothing.
func (t *Tree) Texts(files []*File) [][]byte {
	texts, err := t.Loader.Text(files)
	if err != nil {
		return nil
	}
	return texts
}

// Text is Texts for one file.
func (t *Tree) Text(file *File) []byte {
	if texts := t.Texts([]*File{file}); len(texts) > 0 {
		return texts[0]
	}
	return nil
}

// Find returns the file at path, or nil.
func (t *Tree) Find(path string) *File {
	if i, ok := t.Index(path); ok {
		return &t.Files[i]
	}
	return nil
}
