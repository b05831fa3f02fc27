package doubt

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

func (g *Graph) isImported(file int32) bool { return len(g.Importers(int(file))) > 0 }

// conventionDoubts covers a file that a tool or a framework loads by its name or its place.
func (g *Graph) conventionDoubts(s Symbol) []Doubt {
	if why := g.whyLoadedByName(s.File); why != "" {
		return []Doubt{{Reason: answer.LanguageGap, Text: why, Weight: Expected}}
	}
	if g.isImported(s.File) || g.IsTestCode(s) {
		return nil
	}
	if preloads := g.Preloads(s.File); len(preloads) > 0 {
		return []Doubt{{Reason: answer.LanguageGap, Text: preloads[0].Why}} // The tests that it serves are not ones that we can read.
	}
	if g.FamilyOf[s.File].Has(lang.ScriptsArePrograms) && g.Summary(s.File).Has&(facts.HasTests|facts.HasEntries) == facts.HasTests {
		text := path.Base(g.Path(s)) + " holds tests, and a runner may be told of it"
		return []Doubt{{Reason: answer.Unverified, Text: text, IsEntry: true}}
	}
	return nil
}

// preloadedExportDoubts covers the exports of a set-up file or a mock, which are used in the tests that load it.
func (g *Graph) preloadedExportDoubts(s Symbol) []Doubt {
	for _, preload := range g.Preloads(s.File) {
		if _, isOffered := g.exportAround(s); isOffered && preload.Called {
			return []Doubt{g.SiteDoubt(answer.LanguageGap, Symbol{File: s.File}, int(g.Decl(s).Line), "loaded for tests", preload.Why)}
		}
	}
	return nil
}

func (g *Graph) computedImportDoubts(s Symbol) []Doubt {
	var doubts []Doubt
	for _, site := range g.ComputedImporters(s.File) {
		doubts = append(doubts, g.computedImportDoubt(site, "it"))
	}
	for _, handover := range g.Handovers(s.File) {
		doubt := g.handoverDoubt(handover, "may start or load it")
		if g.isOnlyNamedAlike(handover, s.File) {
			doubt.Weight = Remote
		}
		doubts = append(doubts, doubt)
	}
	return doubts
}

// isOnlyNamedAlike recognises a path such as ./index.js that was matched with a file of another folder, which imports load.
func (g *Graph) isOnlyNamedAlike(handover resolve.Handover, file int32) bool {
	folder := path.Dir(g.Tree().Files[file].Path)
	isAround := slices.Contains(slices.Collect(lang.Ancestors(g.Tree().Files[handover.File].Path)), folder)
	return !handover.ByFolder && path.Dir(handover.Spec) == "." && stemOf(handover.Spec) == "index" && !isAround && g.IsImportedByProduct(file)
}

// computedImportDoubt takes a name with no fixed start as remote, since it fits every file alike.
func (g *Graph) computedImportDoubt(site resolve.ImportSite, loaded string) Doubt {
	from := g.holderOf(site)
	text := fmt.Sprintf("the import at %s has a computed name and may load %s", g.place(from.File, site.Line), loaded)
	doubt := g.SiteDoubt(answer.PossibleUse, from, site.Line, "computed import", text)
	if site.Spec == "" {
		doubt.Weight = Remote
	}
	return doubt
}

// holderOf returns the code that has to run for an import or a path to be evaluated.
func (g *Graph) holderOf(site resolve.ImportSite) Symbol {
	if site.Owner == 0 {
		return Symbol{File: int32(site.File)}
	}
	holder := g.File(int32(site.File)).Visible(site.Owner)
	if holder.Decl != 0 && g.Decl(holder).Kind.HasMembers() {
		return g.RunsAround(holder)
	}
	return holder
}

// unreadFileDoubts lists the unparsed places that name a file, and so may load it.
func (g *Graph) unreadFileDoubts(s Symbol) (doubts []Doubt) {
	fam, file := g.FamilyOf[s.File], g.Path(s)
	stem := stemOf(file)
	if g.isNamedByFolder(s.File) {
		stem = path.Base(path.Dir(file))
	}
	for _, word := range lang.Words(stem) {
		for _, m := range g.LinksOf(fam.Intern(word)).Unread {
			if m.From.File != s.File {
				doubts = append(doubts, g.syntaxErrorDoubt(m))
			}
		}
		break
	}
	doubts = append(doubts, g.skippedDoubts(fam, stem, seenEverywhere)...)
	// Configuration names a file by its path or its dotted name, never by a bare word.
	isQualified := func(line string) bool {
		return strings.Contains(line, "/"+stem) || strings.Contains(line, "."+stem) || strings.Contains(line, path.Base(file))
	}
	others, isCompiledWhole := g.otherFilesOf(fam), !fam.Has(lang.Untyped) && g.isNamedByFolder(s.File)
	for _, t := range g.textsNaming(others, s, stem) {
		for _, rule := range others.rules[t.index] {
			if rule.Foreign {
				continue // Its dots and slashes belong to the other language.
			}
			if isLockFile(g.Tree().Files[t.index].Path) {
				continue // It lists libraries.
			}
			if isCompiledWhole && !rule.Code {
				continue // Only code can import a package.
			}
			if line := t.find(stem, func(line string) bool { return rule.Code || isQualified(line) }); line > 0 {
				doubt := g.ruleDoubt(rule, t, line)
				if byPath := g.lineNamingFile(t, s.File); byPath > 0 {
					doubt = g.weighPath(g.ruleDoubt(rule, t, byPath), t, s.File)
				} else if !rule.HandsClasses {
					doubt = g.wordOfFileDoubt(rule, t, line, stem)
				}
				doubts = append(doubts, doubt)
			}
		}
	}
	return append(doubts, g.pathsInText(s.File)...)
}

// wordOfFileDoubt is for a text that gives no path. A template may include a script by the word: javascript_tag "app".
func (g *Graph) wordOfFileDoubt(rule *lang.TextRule, t *text, line int, stem string) Doubt {
	isIncluded := func(line string) bool {
		return (strings.Contains(line, `"`+stem+`"`) || strings.Contains(line, "'"+stem+"'")) && strings.Contains(line, "script")
	}
	if included := t.find(stem, isIncluded); included > 0 && g.IsRenderable(t.index) {
		return g.ruleDoubt(rule, t, included)
	}
	doubt := g.ruleDoubt(rule, t, line)
	doubt.Text = fmt.Sprintf("only the name matches: %s (%s) has the word %s", g.place(t.index, line), rule.What, stem)
	return doubt.weighing(Remote)
}

// weighPath takes ./index.js as remote unless the file is in the text's own folder.
func (g *Graph) weighPath(doubt Doubt, t *text, index int32) Doubt {
	file := g.Tree().Files[index].Path
	saysMore := func(line string) bool {
		return slices.ContainsFunc(pathsAround(line, stemOf(file)), func(written string) bool {
			return mayBePathTo(written, file) && written != "./"+path.Base(written)
		})
	}
	if path.Dir(doubt.Evidence.Path) != path.Dir(file) && t.find(stemOf(file), saysMore) == 0 {
		const text = "only the name matches: %s gives ./%s, and it is not known which folder that starts from"
		doubt.Text, doubt.Weight = fmt.Sprintf(text, g.place(t.index, doubt.Evidence.Line), stemOf(file)), Remote
	}
	return doubt
}

func isLockFile(file string) bool { return strings.Contains(path.Base(file), "-lock.") }

func stemOf(file string) string {
	stem, _, _ := strings.Cut(strings.TrimPrefix(path.Base(file), "."), ".")
	return stem
}

// pathsInText lists the unread files that give a file's path. Only an interpreter loads source that way.
func (g *Graph) pathsInText(file int32) []Doubt {
	doubts, known := g.namedByPath[file]
	if fam := g.FamilyOf[file]; !known && fam.Has(lang.Untyped) {
		for _, t := range g.textsNaming(g.otherFilesOf(fam), Symbol{File: file}, stemOf(g.Tree().Files[file].Path)) {
			if line := g.lineNamingFile(t, file); line > 0 && isSearchedFor(fam, &g.Tree().Files[t.index]) {
				doubts = append(doubts, g.weighPath(g.unlistedDoubt(t, line), t, file))
			}
		}
		g.namedByPath[file] = slices.Clip(doubts)
	}
	return doubts
}

// lineNamingFile returns the first line of a text that holds a path to a file, or 0.
func (g *Graph) lineNamingFile(t *text, index int32) int {
	file := g.Tree().Files[index].Path
	stem := stemOf(file)
	return t.find(stem, func(line string) bool {
		// Most hits are the bare word, which is no path.
		leadsThere := func(written string) bool { return written != stem && mayBePathTo(written, file) }
		return !isComment(line) && slices.ContainsFunc(pathsAround(line, stem), leadsThere)
	})
}

// pathsAround returns the runs of a line that hold a word and could be a path or a dotted name.
func pathsAround(line, word string) (paths []string) {
	const longest = 200
	isOutside := func(r rune) bool {
		return r < utf8.RuneSelf && !lang.IsWordByte(byte(r)) && r != '.' && r != '/' && r != '\\' && r != '-'
	}
	for at := range wholeWords(line, word) {
		before, after := line[max(at-longest, 0):at], line[at:min(at+longest, len(line))]
		if end := strings.IndexFunc(after, isOutside); end >= 0 {
			after = after[:end]
		}
		paths = append(paths, before[strings.LastIndexFunc(before, isOutside)+1:]+after)
	}
	return paths
}

// mayBePathTo compares the ends of a written path and a file's, since the folder that it starts from is not known.
// Without its extension, a path needs a folder to tell it from a word: jobs/nightly, jobs.nightly.
func mayBePathTo(written, file string) bool {
	written = strings.ReplaceAll(written, `\`, "/")
	whole, folder := path.Base(file), path.Base(path.Dir(file))
	bare := strings.TrimSuffix(whole, path.Ext(whole))
	dir, name := path.Split(written)
	switch writtenFolder := path.Base(dir); {
	case name == whole && name != bare:
		isVariable := writtenFolder == strings.ToUpper(writtenFolder) // $ROOT/run.py, ../run.py
		return isVariable || writtenFolder == folder || folder == "."
	case name == bare && dir != "":
		return writtenFolder == folder || dir == "./"
	}
	return name == folder+"."+bare || strings.HasSuffix(name, "."+folder+"."+bare)
}

// exportsInTextDoubts covers what a file offers to a tool that is given its path: a plug-in, a hook, a handler.
func (g *Graph) exportsInTextDoubts(s Symbol) (doubts []Doubt) {
	if !g.isOfferedByFile(s) || g.isImported(s.File) || len(g.pathsInText(s.File)) == 0 || g.isMain(Symbol{File: s.File}) {
		return nil
	}
	for _, doubt := range g.pathsInText(s.File) {
		// A manifest gives a path to publish the file, and code that imports or starts one names what it uses.
		index, _ := g.Tree().Index(doubt.Evidence.Path)
		isHandedOver := func(line string) bool { return !importsOrStarts.MatchString(line) }
		if path.Base(doubt.Evidence.Path) != "package.json" && g.texts[index].find(path.Base(g.Path(s)), isHandedOver) > 0 {
			if text, isPlain := strings.CutSuffix(doubt.Text, "names it"); isPlain {
				doubt.Text = text + "names its file, whose exports a tool may call"
			}
			doubts = append(doubts, doubt)
		}
	}
	return doubts
}

var importsOrStarts = lazy.Compile(`\b(import|require)\(|\bfrom ["']|\bsrc=|\b(python[\d.]*|node|tsx|bun) +[\w./$"]`)

// isOfferedByFile reports whether code that is handed the module of s can get at s.
func (g *Graph) isOfferedByFile(s Symbol) bool {
	return g.FamilyOf[s.File].Has(lang.Untyped) && !g.FamilyOf[s.File].Has(lang.RootSpace) && g.IsPublic(s)
}

// isNamedByFolder reports whether imports reach a file by the name of its folder.
func (g *Graph) isNamedByFolder(index int32) bool {
	fam, file := g.FamilyOf[index], g.Tree().Files[index].Path
	if g.Home(g.File(index)).Shared {
		return !fam.Has(lang.UsesAreImports) && !fam.Has(lang.RootSpace)
	}
	if fam.Resolver == nil {
		return false
	}
	return slices.Contains(fam.Resolver.Resolve(file, ".").Files, file)
}
