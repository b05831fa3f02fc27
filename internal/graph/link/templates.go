package link

import (
	"path"
	"slices"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/framework/template"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// templateTable holds the templates of a tree.
type templateTable struct {
	files   []int32
	scanned map[int32]*template.Template
	// byStem finds them by the last part of their names, and defined by the names that they give themselves.
	byStem, defined map[string][]int32

	// The rest is filled once it is asked for. mentions is by the file that holds them.
	renderers map[int32][]Use
	mentions  map[int32][]TemplateMention
	// users holds the templates that use each name.
	users map[string][]Use
	words map[string][]TemplateWord
	// sources holds the lines of the files whose handlers return views.
	sources map[int32][]string
}

// TemplateMention is one place that names a template.
type TemplateMention struct {
	From Symbol
	Line int
	// Name may have holes.
	Name   string
	Naming framework.Naming
	// Through is the function of ours that is given the name, if there is one.
	Through Symbol
	// Meant holds the templates that fit. IsExact says that they stand where a framework would look for the name.
	Meant   []int32
	IsExact bool
}

// IsRenderable reports whether a file is a template: one that code may render.
func (g *Graph) IsRenderable(file int32) bool {
	return int(file) < len(g.Tree().Files) && framework.IsTemplate(g.Tree().Files[file].Path)
}

// Renderers lists the code that renders a template, and the templates that include or extend it.
// The link is Inferred where the name may mean another template.
func (g *Graph) Renderers(file int32) []Use {
	if !g.IsRenderable(file) {
		return nil
	}
	return g.linkedTemplates().renderers[file]
}

// Templates lists the files that code may render.
func (g *Graph) Templates() []int32 { return g.templateTable().files }

// Template returns what a template says, or nil if the file is none.
func (g *Graph) Template(file int32) *template.Template {
	if !g.IsRenderable(file) {
		return nil
	}
	t := g.templateTable()
	if t.scanned == nil {
		t.scanned = map[int32]*template.Template{}
		entries := make([]*tree.File, len(t.files))
		for i, other := range t.files {
			entries[i] = &g.Tree().Files[other]
		}
		for i, text := range g.ReadTexts(entries) {
			t.scanned[t.files[i]] = template.Scan(entries[i].Path, string(text))
		}
	}
	return t.scanned[file]
}

// TemplateMentions holds the places that name a template, by their files.
func (g *Graph) TemplateMentions() map[int32][]TemplateMention { return g.linkedTemplates().mentions }

func (g *Graph) templateTable() *templateTable {
	if g.templates == nil {
		t := &templateTable{byStem: map[string][]int32{}, sources: map[int32][]string{}}
		for i := range g.Tree().Files {
			if file := int32(i); g.IsRenderable(file) {
				stem := path.Base(BareName(g.Tree().Files[i].Path))
				t.files, t.byStem[stem] = append(t.files, file), append(t.byStem[stem], file)
			}
		}
		g.templates = t
	}
	return g.templates
}

func (g *Graph) linkedTemplates() *templateTable {
	t := g.templateTable()
	if t.renderers != nil {
		return t
	}
	t.defined, t.renderers, t.mentions = map[string][]int32{}, map[int32][]Use{}, map[int32][]TemplateMention{}
	for _, file := range t.files {
		for _, name := range framework.Definitions(g.Template(file)) {
			t.defined[name] = resolve.AppendNew(t.defined[name], file)
		}
	}
	g.addIncludes()
	g.addRenderingCode()
	for _, uses := range t.renderers {
		slices.SortStableFunc(uses, Use.Compare)
	}
	return t
}

func (g *Graph) addIncludes() {
	for _, file := range g.templates.files {
		for _, include := range framework.Includes(g.Template(file)) {
			m := g.addMention(TemplateMention{From: Symbol{File: file}, Line: include.Line, Name: include.Name, Naming: include.Naming})
			// A name that several files define is a slot in a layout, which each of them fills.
			fillers := g.templates.defined[m.Name]
			if len(fillers) < 2 {
				g.addRenderer(m, m.From, m.Line)
				continue
			}
			for _, filler := range fillers {
				g.templates.add(file, Use{Symbol{File: filler}, 1, facts.UseCall, answer.Inferred})
			}
		}
	}
}

// TemplatesUsing lists the templates that use a name, each with the first line that does.
func (g *Graph) TemplatesUsing(word string) []Use {
	t := g.templateTable()
	if t.users == nil {
		t.users = map[string][]Use{}
		for _, file := range t.files {
			for _, name := range g.Template(file).Names {
				uses := t.users[name.Text]
				if uses == nil || uses[len(uses)-1].From.File != file {
					uses = append(uses, Use{Symbol{File: file}, name.Line, facts.UseText, answer.Direct})
				}
				if name.Role != template.Member {
					uses[len(uses)-1].Use = facts.UseCall
				}
				t.users[name.Text] = uses
			}
		}
	}
	return t.users[word]
}

// addMention finds what a name means, and records it. Of two mentions of one name on a line, the surer is kept.
func (g *Graph) addMention(m TemplateMention) TemplateMention {
	m.Meant, m.IsExact = g.templatesNamed(m.Name, m.From)
	known := g.templates.mentions[m.From.File]
	switch at := slices.IndexFunc(known, func(other TemplateMention) bool { return other.Line == m.Line && other.Name == m.Name }); {
	case m.Name == resolve.Hole && !g.IsRenderable(m.From.File), m.Name == "":
	case at < 0:
		g.templates.mentions[m.From.File] = append(known, m)
	case known[at].Naming < m.Naming:
		known[at] = m
	}
	return m
}

// addRenderer notes that some code renders whichever templates a mention means.
func (g *Graph) addRenderer(m TemplateMention, from Symbol, line int) {
	link := answer.Direct
	if len(m.Meant) > 1 || !isKnown(m.Name) {
		link = answer.Inferred
	}
	for _, file := range m.Meant {
		g.templates.add(file, Use{from, line, facts.UseCall, link})
	}
}

func (t *templateTable) add(file int32, use Use) {
	if use.From != (Symbol{File: file}) && !slices.Contains(t.renderers[file], use) {
		t.renderers[file] = append(t.renderers[file], use)
	}
}
