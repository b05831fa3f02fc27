package graph

import (
	"fmt"
	"path"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// holderEscapes lists the places where the module or object that holds s is passed on whole,
// so that its members can be reached by code that never names them.
func (g *Graph) holderEscapes(s Symbol) []Doubt {
	f, d := g.file(s.File), g.Decl(s)
	if !f.family.Has(lang.Untyped) || d.Flags.Has(facts.Local|facts.Private) {
		return nil
	}
	var doubts []Doubt
	add := func(what string, from Symbol, line int) {
		text := fmt.Sprintf("its %s is passed on whole at %s", what, g.place(from.File, line))
		doubts = append(doubts, g.siteDoubt(answer.PossibleUse, from, line, what+" used as a value", text))
	}
	if g.isMember(s) {
		if owner := g.ownerType(s); owner != nil && g.Decl(owner.symbol).Kind == facts.KindObject {
			for _, use := range g.Uses(g.file(owner.symbol.File).visible(owner.symbol.Decl)) {
				if use.Use == facts.UseValue {
					add("object", use.From, use.Line)
				}
			}
		}
		return doubts
	}
	if f.family.Has(lang.PlainRecords) && d.Flags.Has(facts.Exported) {
		for _, site := range g.computedImporters(s.File) {
			// A name with no fixed start is taken to mean a file that is not loaded in any other way.
			// A whole file name only says where a script is, as for a worker.
			if site.Spec == "" && len(g.Importers(int(s.File))) == 0 || site.Spec != "" && path.Ext(site.Spec) != path.Ext(g.Path(s)) {
				add("module", Symbol{File: int32(site.File)}, site.Line)
			}
		}
		for _, site := range g.Importers(int(s.File)) {
			if from := (Symbol{File: int32(site.File)}); site.Indirect && len(g.file(from.File).sitesOf(g.nameOf(s))) > 0 {
				text := fmt.Sprintf("the import at %s leads to its file in another runtime", g.place(from.File, site.Line))
				doubts = append(doubts, g.siteDoubt(answer.PossibleUse, from, site.Line, "conditional import", text))
			}
		}
	}
	for _, n := range g.incomingOf(s).names {
		isNamed := func() bool { return len(g.linksOf(n).untyped.list)+len(g.linksOf(n).unlikely.list) > 0 }
		if f.family.Has(lang.ImportsAreMembers) && d.Flags.Has(facts.Exported) {
			for _, site := range g.computedImporters(s.File) {
				// A plug-in is a file that nothing else imports, or one in the folder that the name starts with.
				unimported, inFolder := len(g.Importers(int(s.File))) == 0, site.Spec != ""
				if unimported && inFolder || (unimported || inFolder) && isNamed() {
					add("module", Symbol{File: int32(site.File)}, site.Line)
				}
			}
		}
		for _, escape := range g.moduleEscapes(s.File) {
			// Tests pass modules around to patch them, and then name the member.
			if (isNamed() || !g.IsTestCode(escape.from)) && g.exposes(escape.module, n, s) {
				add("module", escape.from, escape.line)
			}
		}
	}
	return doubts
}

type moduleEscape struct {
	module *module
	from   Symbol
	line   int
}

// moduleEscapes finds where a module that may hold a file's symbols is used as a value.
func (g *Graph) moduleEscapes(index int32) []moduleEscape {
	f := g.file(index)
	if f.escapesKnown {
		return f.escapes
	}
	f.escapesKnown = true
	holders := []int32{index}
	for i := 0; i < len(holders); i++ {
		for _, site := range g.Importers(int(holders[i])) {
			if site.Indirect {
				continue
			}
			importer := g.file(int32(site.File))
			for _, escape := range g.escapesIn(importer) {
				if slices.ContainsFunc(escape.module.files, func(held int32) bool { return slices.Contains(holders, held) }) {
					f.escapes = appendNew(f.escapes, escape)
				}
			}
			if importer.reexports() {
				holders = appendNew(holders, importer.index)
			}
		}
	}
	return f.escapes
}

func (f *file) reexports() bool {
	return slices.ContainsFunc(f.Opens, func(o facts.Open) bool { return o.Flags&facts.Reexported != 0 })
}

// escapesIn looks at the values of a file that are imported names.
func (g *Graph) escapesIn(f *file) []moduleEscape {
	if f.passedModules != nil {
		return f.passedModules
	}
	f.passedModules = []moduleEscape{}
	isImported := func(id facts.ExprID) bool {
		switch e := &f.Exprs[id]; e.Op {
		case facts.OpName:
			return f.firstNamed[e.Name] != 0 && f.Decls[f.firstNamed[e.Name]].Kind == facts.KindAlias
		case facts.OpDecl:
			return f.Decls[e.N].Kind == facts.KindAlias
		default:
			return e.Op == facts.OpModule
		}
	}
	for i := range f.Sites {
		if site := &f.Sites[i]; site.Use == facts.UseValue && isImported(site.Expr) {
			if rest := g.bind(f, site.Expr).rest; rest != nil {
				for _, v := range rest.parts() {
					if v.kind == kindModule {
						f.passedModules = append(f.passedModules, moduleEscape{v.module, f.visible(site.Owner), int(site.Line)})
					}
				}
			}
		}
	}
	return f.passedModules
}
