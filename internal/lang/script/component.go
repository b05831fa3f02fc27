package script

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lang/script/markup"
	"github.com/zeroproof/zeroproof/internal/lang/script/parser"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// component is what reading a Vue or Svelte file adds to reading a script.
type component struct {
	inTemplate bool
	// spelled holds every word that may declare a name for the template. It is nil if mixins or imported props may add more.
	spelled map[string]bool
	// options are the functions under `methods` and `computed`, which a template names directly.
	options map[string]facts.DeclID
	noted   map[string]bool
}

func extractComponent(split func([]byte) markup.Component) func([]byte) (*facts.File, error) {
	return func(source []byte) (*facts.File, error) {
		parts := split(source)
		d := javaScript
		switch parts.Language {
		case "ts", "typescript":
			d = typeScript
		case "tsx":
			d = tsx
		}
		script, err := parser.Parse(parts.Script, d)
		if err != nil {
			return nil, err
		}
		defer script.Release()
		template, err := parser.Parse(parts.Template, typeScript)
		if err != nil {
			return nil, err
		}
		defer template.Release()

		r := newReader(source, d.Types)
		r.isES, r.options, r.noted = true, map[string]facts.DeclID{}, map[string]bool{}
		for _, name := range parts.TypeParameters {
			r.declare(slot{Decl: build.Decl{Name: name, Flags: facts.Hidden}}, facts.KindTypeParam)
		}
		r.program(script.Root())
		for _, external := range parts.Sources {
			r.b.Open(r.b.Import(external.Spec, r.b.LineAt(external.Offset), 0), facts.Reexported)
		}
		r.declareComponent(script.Root())
		r.spelled = spelledNames(script.Root(), parts)
		r.template(template.Root())
		// The markup is code outside any symbol, so it counts as the file's own.
		r.b.Tokens(script.Root(), build.Hashing{RoleOf: roleOf, Spell: spell, Outside: markupSpeller(parts)})
		r.b.DismissSyntax(script.Root(), namesNothing)
		r.dismissMarkup(parts, template.Root())
		return r.b.Finish(), nil
	}
}

// dismissMarkup goes by lines for the template's code, whose offsets are not the source's.
func (r *reader) dismissMarkup(parts markup.Component, template syntax.Node) {
	for _, inert := range parts.Inert {
		r.b.Dismiss(inert)
	}
	for n := range build.Inert(template, namesNothing) {
		for i, line := range strings.Split(n.Text(), "\n") {
			for _, word := range lang.Words(line) {
				r.b.DismissWord(word, n.Line()+i)
			}
		}
	}
}

// declareComponent adds the default export that the compiler writes, if there is none.
func (r *reader) declareComponent(script syntax.Node) {
	for n := range script.Named() {
		if n.Kind() == "export_statement" && n.Has("default") {
			return
		}
	}
	r.declare(slot{owner: r.moduleOwner(), Decl: build.Decl{Name: "default", Flags: exportedAlias | facts.Hidden}}, facts.KindConstant)
}

func (r *reader) noteOption(literal syntax.Node, name string, id facts.DeclID) {
	if r.options != nil && id != 0 {
		if key := literal.Parent().Field("key").Text(); key == "methods" || key == "computed" {
			r.options[name] = id
			if d := r.b.Decl(id); key == "computed" && d.Kind.IsFunction() {
				d.Flags |= facts.Getter
			}
		}
	}
}

// template reads the code that was taken from the markup. In code that does not parse, every name may be a use.
func (r *reader) template(root syntax.Node) {
	r.inTemplate = true
	r.block(func() { r.statements(root) })
	if !root.HasError() {
		return
	}
	for n := range root.Descendants() {
		if !n.IsError() {
			continue
		}
		for i, line := range strings.Split(n.Text(), "\n") {
			for _, word := range lang.Words(line) {
				r.b.Use(r.templateName(word, n.Line()+i, facts.UseText), n.Line()+i, facts.UseValue)
			}
		}
	}
}

// templateName resolves a name in a template. One that the script does not declare is a prop, a loop variable or a mixin's member,
// and gets a site of its own with the given use.
func (r *reader) templateName(name string, line int, use facts.Use) facts.ExprID {
	if id, ok := r.options[name]; ok {
		return r.b.Ref(id)
	}
	if r.topLevel[name] != nil || r.b.IsLocal(name) {
		return r.b.Name(name)
	}
	// The build may import it unasked, as Nuxt does.
	if use == facts.UseCall {
		r.b.Call(r.b.Name(name), line, facts.Operand{Flags: facts.Spread})
	} else {
		r.b.Use(r.b.Name(name), line, use)
	}
	return r.b.Member(0, name)
}
