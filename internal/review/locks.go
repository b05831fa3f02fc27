package review

import (
	"bytes"
	"maps"
	"slices"

	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/manifest"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// withLocks adds what changed lock files say of the libraries that manifests ask for. A file that cannot be read adds nothing.
func (a *analysis) withLocks(edited []manifestEdit) []manifestEdit {
	edits := slices.Clone(edited)
	for _, f := range a.diff.Files {
		if f.Base == nil || f.Head == nil || !manifest.IsLock(f.Path()) {
			continue
		}
		var before manifest.Lock
		awaitBase := graph.Meanwhile(func() { before = readLock(f.Base) })
		after := readLock(f.Head)
		awaitBase()
		for _, file := range a.manifestsUnder(f.Path()) {
			at := slices.IndexFunc(edits, func(edit manifestEdit) bool { return edit.path == file.Path })
			if at < 0 {
				at, edits = len(edits), append(edits, a.unchangedManifest(file))
			}
			edits[at].follow(f.Path(), before, after)
		}
	}
	return slices.DeleteFunc(edits, func(edit manifestEdit) bool { return len(edit.changes) == 0 })
}

// hasConflictMarks reports whether a lock file was committed in the middle of a merge. No version in it can be trusted.
func hasConflictMarks(f *diff.File) bool {
	return f.Head != nil && manifest.IsLock(f.Path()) && bytes.Contains(f.Head.Graph.Tree().Text(f.Head.File), []byte("\n<<<<<<< "))
}

func readLock(side *diff.Side) manifest.Lock {
	lock, _ := manifest.ReadLock(side.File.Path, side.Graph.Tree().Text(side.File))
	return lock
}

// manifestsUnder leaves out a manifest that has a lock file of its own, nearer than this one.
func (a *analysis) manifestsUnder(lock string) (found []*tree.File) {
	files := a.head.Tree().Files
	var nearer []string
	for i := range files {
		switch file := &files[i]; {
		case manifest.IsLock(file.Path) && len(manifest.Root(file.Path)) > len(manifest.Root(lock)):
			nearer = append(nearer, file.Path)
		case file.Class != tree.Passive && manifest.Locks(lock, file.Path) && manifest.FormatOf(file.Path) != nil:
			found = append(found, file)
		}
	}
	return slices.DeleteFunc(found, func(file *tree.File) bool {
		return slices.ContainsFunc(nearer, func(other string) bool { return manifest.Locks(other, file.Path) })
	})
}

func (a *analysis) unchangedManifest(file *tree.File) manifestEdit {
	format := manifest.FormatOf(file.Path)
	asked, _ := format.Read(a.head.Tree().Text(file))
	return manifestEdit{path: file.Path, format: format, before: asked, after: asked, lock: map[string]string{}}
}

// follow puts the versions that are installed in place of those that are asked for, where they differ.
func (e *manifestEdit) follow(lock string, before, after manifest.Lock) {
	for _, library := range slices.Sorted(maps.Keys(e.after)) {
		from, to := before.Version(library, e.before[library]), after.Version(library, e.after[library])
		if e.before[library] == "" || from == "" || to == "" || from == to {
			continue
		}
		others := slices.DeleteFunc(slices.Clone(e.changes), func(c manifest.Change) bool { return c.Library == library })
		e.changes, e.lock[library] = append(others, manifest.Change{Library: library, Before: from, After: to}), lock
	}
}
