package review

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/manifest"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/source/tree"
	"github.com/zeroproof/zeroproof/internal/words"
)

// manifestEdit is a manifest whose libraries changed, in the manifest itself or in a lock file.
type manifestEdit struct {
	path          string
	format        *manifest.Format
	before, after manifest.Versions
	changes       []manifest.Change
	// lock is the lock file that the versions in changes come from, for each library that has one.
	lock map[string]string
}

// readManifests passes over a manifest that cannot be read; it still stands among the other files.
func (a *analysis) readManifests() []manifestEdit {
	var edits []manifestEdit
	for _, f := range a.diff.Files {
		format := manifest.FormatOf(f.Path())
		if format == nil || f.Latest().File.Class == tree.Passive {
			continue
		}
		before, beforeErr := format.Read(textOf(f.Base))
		after, afterErr := format.Read(textOf(f.Head))
		if changes := manifest.Compare(before, after); beforeErr == nil && afterErr == nil && len(changes) > 0 {
			edits = append(edits, manifestEdit{f.Path(), format, before, after, changes, map[string]string{}})
		}
	}
	return edits
}

// dependencies lists changed libraries: new major versions first, and then the most imported.
func (a *analysis) dependencies() []result.Dependency {
	var found []result.Dependency
	for _, edit := range a.withLocks(a.manifestEdits()) {
		if !a.scope.holdsPath(edit.path) {
			continue
		}
		users := a.usersOf(edit.path, edit.format)
		for _, change := range edit.changes {
			found = append(found, result.Dependency{
				Name: change.Library, Manifest: edit.path, Lock: edit.lock[change.Library],
				Before: change.Before, After: change.After, Major: change.IsMajor(),
				Importers: a.importersOf(change.Library, edit.format, users, edit.after),
			})
		}
	}
	slices.SortStableFunc(found, func(x, y result.Dependency) int {
		return cmp.Or(majorFirst(x)-majorFirst(y), y.Importers.Count()-x.Importers.Count())
	})
	return found
}

func majorFirst(d result.Dependency) int {
	if d.Major {
		return 0
	}
	return 1
}

func textOf(side *diff.Side) []byte {
	if side == nil {
		return nil
	}
	return side.Text
}

// usersOf returns the source files that a manifest supplies with libraries.
func (a *analysis) usersOf(manifestPath string, format *manifest.Format) []int {
	var users []int
	root := manifest.Root(manifestPath)
	canImport := func(extension string) bool { return slices.Contains(format.Extensions, extension) }
	for i, file := range a.head.Tree().Files {
		// A script with a shebang, or a file that the configuration gives a language, is not told by its name.
		byLanguage := file.Language != nil && slices.ContainsFunc(file.Language.Extensions, canImport)
		if strings.HasPrefix(file.Path, root) && (byLanguage || canImport(strings.ToLower(path.Ext(file.Path)))) {
			users = append(users, i)
		}
	}
	return users
}

func (a *analysis) importersOf(library string, format *manifest.Format, users []int, all manifest.Versions) answer.Answer[answer.Result] {
	var importers []answer.Result
	var unread []answer.Evidence
	for _, i := range users {
		file := &a.head.Tree().Files[i]
		if file.Summary == nil {
			if file.Skip == nil || file.Skip.Cause != tree.ThirdParty {
				unread = append(unread, answer.Evidence{Path: file.Path, Note: "not indexed"})
			}
			continue
		}
		var sites []int
		for _, imported := range file.Summary.Imports {
			if format.Imports(imported.Spec, library, all) {
				sites = append(sites, int(imported.Line))
			}
		}
		if len(sites) > 0 {
			slices.Sort(sites)
			importers = append(importers, answer.Result{Symbol: a.head.Describe(graph.Symbol{File: int32(i)}), Sites: slices.Compact(sites), Link: answer.Direct})
		} else if errors := file.Summary.Errors; len(errors) > 0 {
			unread = append(unread, answer.Evidence{Path: file.Path, Line: int(errors[0].Line), Note: "syntax error"})
		}
	}
	return answer.Of(importers, func() answer.Why {
		switch {
		case len(unread) > 0:
			return answer.Because(answer.UnreadCode, words.Count(len(unread), "file")+" could not be read in full and may import it", unread...)
		case !format.Exact:
			return answer.Because(answer.LanguageGap, "no import matches its name, but a library may be used under another name, or with no import")
		}
		return a.ask.Absent("no file imports it; tools and other libraries may still use it")
	})
}
