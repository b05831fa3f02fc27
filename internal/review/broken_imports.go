package review

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/config"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/review/diff"
	"github.com/zeroproof/zeroproof/internal/review/manifest"
	"github.com/zeroproof/zeroproof/internal/review/result"
	"github.com/zeroproof/zeroproof/internal/tree"
)

// findLostExports blames other files' uses of a name that a module used to pass on from elsewhere.
func (a *analysis) findLostExports() {
	for _, c := range a.changes {
		if c.Base == nil || c.Head == nil || !c.Base.IsFile() {
			continue
		}
		before := a.base.Facts(c.Base.Side.Index)
		for id, decl := range before.Decls {
			name := before.Name(decl.Name)
			if _, kept := slices.BinarySearch(c.Head.Side.File.Summary.Declares, facts.Key(name)); kept || decl.Kind != facts.KindAlias || decl.Parent != 0 || name == "" {
				continue
			}
			for _, site := range a.unbound(name) {
				if site.From.File != c.Head.Ref.File && site.Container == a.base.Container(graph.Symbol{File: c.Base.Ref.File, Decl: facts.DeclID(id)}) {
					detail := fmt.Sprintf("uses %s, which %s no longer exports", name, c.out.Path)
					a.addBreak(site.From, site.Line, fault{c.out.Path + "::" + name, detail, result.SymbolRemoved, c})
				}
			}
		}
	}
}

// findMissingFiles blames the imports that led to a deleted or moved file and now lead nowhere.
func (a *analysis) findMissingFiles() {
	changeOf := map[*diff.Symbol]*change{}
	for _, c := range a.changes {
		changeOf[c.Base] = c
	}
	for _, f := range a.files {
		if !f.Gone() || !f.Comparable() || f.Base.File.Summary == nil || a.mayBeBuilt(f.Base) {
			continue
		}
		gone := f.Base.File.Path
		fault := fault{gone, "imports " + gone + ", which was deleted", result.FileGone, changeOf[f.Base.Symbols()[0]]}
		if f.Head != nil {
			fault.detail = fmt.Sprintf("imports %s, which moved to %s", gone, f.Path())
		}
		stranded := map[int32]int32{}
		for _, site := range a.base.Importers(f.Base.Index) {
			if importer, exists := a.fileAtHead(site.File); exists && a.findDeadImports(importer, site.Spec, fault) {
				stranded[int32(site.File)] = int32(importer)
			}
		}
		for _, s := range f.Base.Symbols()[1:] {
			if c := changeOf[s]; c != nil && len(stranded) > 0 && s.Parent.IsFile() {
				a.findStrandedUses(c, stranded)
			}
		}
	}
}

func (a *analysis) fileAtHead(atBase int) (int, bool) {
	if f := a.diff.AtBase(atBase); f != nil {
		if f.Head == nil || !f.Comparable() {
			return 0, false
		}
		return f.Head.Index, f.Head.File.Summary != nil
	}
	return a.head.Tree().Index(a.base.Tree().Files[atBase].Path)
}

func (a *analysis) findDeadImports(importer int, spec string, f fault) (found bool) {
	family := a.head.Tree().Files[importer].Language.Family
	for _, imported := range a.head.Imports(importer) {
		if imported.Spec != spec || imported.Flags&(facts.Optional|facts.Computed) != 0 {
			continue
		}
		status := imported.Module.Status
		if status == lang.Missing || status == lang.Outside && !a.mayBeLibrary(spec, family) {
			a.addBreak(graph.Symbol{File: int32(importer)}, int(imported.Line), f)
			found = true
		}
	}
	return found
}

// findStrandedUses blames the uses of a symbol in the files that can no longer import it.
func (a *analysis) findStrandedUses(c *change, stranded map[int32]int32) {
	stillBound := map[int32]bool{}
	if c.Head != nil {
		for _, use := range a.head.Uses(c.Head.Ref) {
			stillBound[use.From.File] = true
		}
	}
	for _, use := range a.base.Uses(c.Base.Ref) {
		file, isStranded := stranded[use.From.File]
		if !isStranded || stillBound[file] || use.Link != answer.Direct {
			continue
		}
		user, line, untouched := graph.Symbol{File: file, Decl: use.From.Decl}, use.Line, true
		if f := a.diff.AtHead(int(file)); f != nil {
			partner := f.Base.Holder(use.From.Decl).Partner
			if line, untouched = f.Base.Counterpart(use.Line); partner == nil || !untouched {
				continue
			}
			user = partner.Ref
		}
		a.addBreak(user, line, c.withdrawal())
	}
}

// mayBeLibrary reports whether an import that used to be the repository's own could be served from outside.
func (a *analysis) mayBeLibrary(spec string, family *lang.Family) bool {
	if family.IsStandard != nil && family.IsStandard(spec) {
		return true
	}
	return slices.ContainsFunc(a.diff.Files, func(f *diff.File) bool {
		format := manifest.FormatOf(f.Path())
		if format == nil {
			return false
		}
		// A library that the change brings in may hold the module, under any name.
		before, _ := format.Read(textOf(f.Base))
		after, err := format.Read(textOf(f.Head))
		return err != nil || len(manifest.Compare(before, after)) > 0
	})
}

// mayBeBuilt reports whether a file that left the repository may be written by a build instead.
func (a *analysis) mayBeBuilt(base *diff.Side) bool {
	file := base.File
	if gone := a.diff.AtBase(base.Index).Gone(); !gone || file.Generated {
		return gone
	}
	for _, f := range a.diff.Files {
		folder, name := path.Split(f.Path())
		rest, inside := strings.CutPrefix(file.Path, folder)
		if name != ".gitignore" || !inside || f.Head == nil {
			continue
		}
		if f.Head.Text == nil {
			texts, _ := a.head.Tree().Loader.Text([]*tree.File{f.Head.File})
			f.Head.Text = slices.Concat(texts...)
		}
		for line := range strings.Lines(string(f.Head.Text)) {
			if glob, err := config.NewGlob(strings.TrimSpace(line)); err == nil && glob.Match(rest) {
				return true
			}
		}
	}
	return false
}
