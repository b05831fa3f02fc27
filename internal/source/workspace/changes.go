package workspace

import (
	"context"
	"iter"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/source/gitrepo"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// Change is a file whose bytes, mode or path differ between two trees.
type Change struct {
	// Old is nil for an added file and New for a deleted one. Their paths differ for a rename.
	Old, New *tree.File
	// OldText and NewText are the decoded texts that Hunks compare. They are nil for a side that does not exist,
	// and all three are empty for a file that is Passive, third-party or without readable text.
	OldText, NewText []byte
	// Hunks is also empty if only the path, the mode, the encoding or the line ends changed.
	Hunks []gitrepo.Hunk
}

// Changes compares two trees and returns their differences sorted by their latest path.
func Changes(ctx context.Context, base, head *tree.Tree) ([]Change, error) {
	var changes []Change
	for old, current := range differing(base.Files, head.Files, fileVersion) {
		changes = append(changes, Change{Old: old, New: current})
	}
	versions, err := readVersions(base, head, changes)
	if err != nil {
		return nil, err
	}
	edits, err := gitrepo.Diff(ctx, versions)
	if err != nil {
		return nil, err
	}
	for i, texts := range versions {
		changes[i].OldText, changes[i].NewText = texts.Old, texts.New
	}
	for _, edit := range edits {
		at := edit.New
		if at < 0 {
			at = edit.Old
		} else if edit.Old >= 0 && edit.Old != at {
			changes[at].Old, changes[at].OldText = changes[edit.Old].Old, changes[edit.Old].OldText
			changes[edit.Old] = Change{}
		}
		changes[at].Hunks = edit.Hunks
	}
	return slices.DeleteFunc(changes, func(c Change) bool { return c.Old == nil && c.New == nil }), nil
}

func readVersions(base, head *tree.Tree, changes []Change) ([]gitrepo.Versions, error) {
	oldFiles, newFiles := make([]*tree.File, len(changes)), make([]*tree.File, len(changes))
	for i, change := range changes {
		if worthComparing(change.Old) || worthComparing(change.New) {
			oldFiles[i], newFiles[i] = change.Old, change.New
		}
	}
	var oldTexts, newTexts [][]byte
	var group errgroup.Group
	group.Go(func() (err error) { oldTexts, err = base.Loader.Text(oldFiles); return err })
	group.Go(func() (err error) { newTexts, err = head.Loader.Text(newFiles); return err })
	if err := group.Wait(); err != nil {
		return nil, err
	}
	versions := make([]gitrepo.Versions, len(changes))
	for i, change := range changes {
		if (change.Old == nil) == (oldTexts[i] == nil) && (change.New == nil) == (newTexts[i] == nil) {
			versions[i] = gitrepo.Versions{Old: oldTexts[i], New: newTexts[i]}
		}
	}
	return versions, nil
}

func worthComparing(file *tree.File) bool {
	if file == nil || file.Class == tree.Passive && !framework.IsTemplate(file.Path) {
		return false
	}
	return file.Skip == nil || file.Skip.Cause != tree.ThirdParty
}

// version is what two files must share to be the same.
type version struct {
	path, blob       string
	executable, link bool
}

func fileVersion(f *tree.File) version { return version{f.Path, f.Blob, f.Executable, f.Link} }

// differing joins two lists that are sorted by path, and yields the pairs whose versions differ, with nil for a missing side.
func differing[T any](before, after []T, identify func(*T) version) iter.Seq2[*T, *T] {
	return func(yield func(*T, *T) bool) {
		for len(before) > 0 || len(after) > 0 {
			var old, current *T
			order, same := len(before)-len(after), false
			if len(before) > 0 && len(after) > 0 {
				was, is := identify(&before[0]), identify(&after[0])
				order, same = strings.Compare(is.path, was.path), was == is
			}
			if order >= 0 {
				old, before = &before[0], before[1:]
			}
			if order <= 0 {
				current, after = &after[0], after[1:]
			}
			if !same && !yield(old, current) {
				return
			}
		}
	}
}
