package check

import (
	"fmt"
	"path"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/framework/template"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// TemplateNamesIn checks the members, filters, tags and helpers that some lines of a template use.
func (g *Graph) TemplateNamesIn(file int32, lines Lines) []Reference {
	t := g.Template(file)
	if t == nil || t.Dialect != template.Unknown || g.Summary(file) != nil {
		return g.checkNames(file, func(name *template.Name) bool { return lines(name.Line) })
	}
	for line := 1; line <= t.LineAt(len(t.Markup)-1); line++ {
		if lines(line) {
			key := path.Base(g.Path(Symbol{File: file}))
			return []Reference{{From: Symbol{File: file}, Line: line, Key: key, Standing: Unchecked, Problem: "is in a syntax that is not read"}}
		}
	}
	return nil
}

// TemplateNamesOf checks every use that a template makes of a name.
func (g *Graph) TemplateNamesOf(text string) (refs []Reference) {
	for _, use := range g.TemplatesUsing(text) {
		refs = append(refs, g.checkNames(use.From.File, func(name *template.Name) bool { return name.Text == text })...)
	}
	return refs
}

// checkNames gives each reference its Role for an Nth, since uses on one line differ by that alone.
func (g *Graph) checkNames(file int32, wanted func(*template.Name) bool) (refs []Reference) {
	t := g.Template(file)
	for i := 0; t != nil && i < len(t.Names); i++ {
		name := &t.Names[i]
		if !wanted(name) {
			continue
		}
		ref := Reference{From: Symbol{File: file}, Line: name.Line, Key: name.Text, Nth: int(name.Role)}
		switch {
		case name.Role == template.Member:
			ref.Standing, ref.Problem, ref.OnUnknown = Unchecked, "is used on a value whose type the template does not state", true
		case t.MustRegister(name):
			g.checkWord(&ref, t, name)
		case t.IsBuiltin(name) || t.Binds(name.Text) || t.Dialect.IsRuby() && g.HasHelper(name.Text):
		default:
			g.checkFree(&ref, t, name)
		}
		refs = append(refs, ref)
	}
	return refs
}

// WordsFor lists the definitions of a filter, a tag or a function that a dialect can use.
func (g *Graph) WordsFor(text string, dialect template.Dialect) []link.TemplateWord {
	return slices.DeleteFunc(slices.Clone(g.TemplateWords(text)), func(word link.TemplateWord) bool {
		return !framework.Hosts(g.Path(word.By), dialect) && (!g.IsRenderable(word.By.File) || !dialect.HasFilters())
	})
}

func (g *Graph) checkWord(ref *Reference, t *template.Template, name *template.Name) {
	if t.IsBuiltin(name) {
		return
	}
	words := g.WordsFor(name.Text, t.Dialect)
	if words == nil {
		ref.fail(Unbound, answer.Undefined, fmt.Sprintf("uses the %s %s, which nothing in the repository defines", name.Role, name.Text))
		if !g.mayBeLibrarys(ref.From.File, name) {
			ref.Standing = Suspect
		}
		return
	}
	if name.Role == template.Library {
		return
	}
	isInReach := func(word link.TemplateWord) bool {
		library := framework.TagLibraryOf(g.Path(word.By))
		return library == "" || slices.ContainsFunc(t.Loads(), func(loaded template.Name) bool { return loaded.Text == library })
	}
	if !slices.ContainsFunc(words, isInReach) && g.loadsOnlyKnown(t) && !g.mayLoadUnasked() {
		library := framework.TagLibraryOf(g.Path(words[0].By))
		ref.fail(Suspect, answer.Undefined, fmt.Sprintf("uses the %s %s, and does not load %s", name.Role, name.Text, library))
	}
}

// mayLoadUnasked reports whether the settings give templates a library that they do not load, or an engine that loads none.
func (g *Graph) mayLoadUnasked() bool {
	isSetting := func(f *resolve.File) bool { return slices.ContainsFunc(f.Names, framework.LoadsUnasked) }
	return slices.ContainsFunc(g.Families, func(fam *resolve.Family) bool {
		return slices.ContainsFunc(g.LoadAll(g.Declaring(fam, fam.Intern(framework.TemplateSetting))), isSetting)
	})
}

// loadsOnlyKnown reports whether every library that a template loads is Django's or ours.
func (g *Graph) loadsOnlyKnown(t *template.Template) bool {
	return !slices.ContainsFunc(t.Loads(), func(library template.Name) bool {
		return !t.IsBuiltin(&library) && g.TemplateWords(library.Text) == nil
	})
}

// mayBeLibrarys reports whether something unseen is likely to define a word that the repository does not.
func (g *Graph) mayBeLibrarys(file int32, name *template.Name) bool {
	t := g.Template(file)
	if !t.Dialect.HasClosedWords() || len(g.Renderers(file)) == 0 || g.IsMentioned(name.Text) && !g.IsDeclared(name.Text) {
		return true
	}
	if len(g.TemplatesUsing(name.Text)) == 1 && !g.IsMentioned(name.Text) && g.nearlyMeans(name.Text, t.Dialect, g.isWord) != "" {
		return false
	}
	isComputed := g.WordsFor(resolve.Hole, t.Dialect) != nil
	return name.Role == template.Library || isComputed || !g.loadsOnlyKnown(t) || g.othersUseUnknownWords(file, name.Text)
}

// othersUseUnknownWords reports whether a library that no template has to load shows among the other templates of a dialect.
func (g *Graph) othersUseUnknownWords(file int32, except string) bool {
	for _, other := range g.Templates() {
		peer := g.Template(other)
		if other == file || peer.Dialect != g.Template(file).Dialect || !g.loadsOnlyKnown(peer) || len(g.Renderers(other)) == 0 {
			continue
		}
		for i := range peer.Names {
			if word := &peer.Names[i]; word.Text != except && peer.MustRegister(word) && !g.isWord(peer, word) {
				return true
			}
		}
	}
	return false
}

func (g *Graph) isWord(t *template.Template, name *template.Name) bool {
	return t.MustRegister(name) && (t.IsBuiltin(name) || g.WordsFor(name.Text, t.Dialect) != nil)
}

// checkFree judges a variable, or a function that code or a library may supply. Only a slip in the name of one of ours can be told.
func (g *Graph) checkFree(ref *Reference, t *template.Template, name *template.Name) {
	if g.WordsFor(name.Text, t.Dialect) != nil && !t.Dialect.IsRuby() {
		return
	}
	ref.Standing, ref.Problem = Unchecked, "is given to the template by code that cannot be followed"
	if len(name.Args()) == 0 || len(g.TemplatesUsing(name.Text)) > 1 || g.IsMentioned(name.Text) || g.IsDeclared(name.Text) {
		return
	}
	isOurs := func(t *template.Template, other *template.Name) bool {
		isFunction := func(s Symbol) bool {
			return g.Decl(s).Kind == facts.KindFunction && framework.Hosts(g.Path(s), t.Dialect)
		}
		return other.Role == template.Free && (g.WordsFor(other.Text, t.Dialect) != nil || t.Dialect.IsRuby() && g.HasHelper(other.Text) ||
			t.Dialect == template.Blade && slices.ContainsFunc(g.Named(other.Text), isFunction))
	}
	if meant := g.nearlyMeans(name.Text, t.Dialect, isOurs); meant != "" {
		problem := fmt.Sprintf("uses %s, which nothing in the repository defines; perhaps it means %s", name.Text, meant)
		ref.fail(Suspect, answer.Undefined, problem)
	}
}

// nearlyMeans returns a name that templates use, that is wanted, and of which a text is a near miss.
func (g *Graph) nearlyMeans(text string, dialect template.Dialect, wanted func(*template.Template, *template.Name) bool) string {
	tried := map[string]bool{text: true}
	for _, file := range g.Templates() {
		t := g.Template(file)
		for i := 0; t.Dialect == dialect && i < len(t.Names); i++ {
			if name := &t.Names[i]; !tried[name.Text] && name.Role != template.Member {
				if tried[name.Text] = true; lang.IsNearMiss(name.Text, text) && wanted(t, name) {
					return name.Text
				}
			}
		}
	}
	return ""
}
