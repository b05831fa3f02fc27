package link

import (
	"cmp"
	"slices"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
)

// TemplateWord is a filter, a tag, a function or a macro that the repository gives its templates.
type TemplateWord struct {
	// Text has a hole if it is computed.
	Text string
	// By is the function that it stands for, or else the code that registers it.
	By Symbol
}

// TemplateWords lists the places that define a word for templates. Those that define a computed one are under a Hole.
func (g *Graph) TemplateWords(text string) []TemplateWord {
	t := g.templateTable()
	if t.words != nil {
		return t.words[text]
	}
	t.words = map[string][]TemplateWord{}
	files := slices.Clone(t.files)
	for _, fam := range g.Families {
		for _, row := range framework.Registrars {
			files = append(files, g.filesWithSigns(fam, row)...)
		}
	}
	slices.Sort(files)
	for _, file := range slices.Compact(files) {
		for _, word := range g.TemplateWordsIn(file) {
			if !isKnown(word.Text) {
				word.Text = resolve.Hole
			}
			t.words[word.Text] = append(t.words[word.Text], word)
		}
	}
	return t.words[text]
}

func (g *Graph) filesWithSigns(fam *resolve.Family, row framework.Registrar) (files []int32) {
	for sign := range cmp.Or(row.Signs, row.Names).All() {
		files = append(files, g.Mentioning(fam, fam.Intern(sign))...)
	}
	return files
}

// TemplateWordsIn lists the words that one file defines for templates.
func (g *Graph) TemplateWordsIn(file int32) (words []TemplateWord) {
	if t := g.Template(file); t != nil {
		for _, macro := range framework.Macros(t) {
			words = append(words, TemplateWord{macro.Text, Symbol{File: file}})
		}
		return words
	}
	if library := framework.TagLibraryOf(g.Path(Symbol{File: file})); library != "" {
		words = append(words, TemplateWord{library, Symbol{File: file}})
	}
	for _, row := range framework.Registrars {
		if fam := g.FamilyOf[file]; fam != nil && slices.Contains(g.filesWithSigns(fam, row), file) {
			words = append(words, g.registeredIn(g.File(file), row)...)
		}
	}
	return words
}

func (g *Graph) registeredIn(f *resolve.File, row framework.Registrar) (words []TemplateWord) {
	if row.Pattern != nil {
		for _, match := range row.Pattern().FindAllSubmatch(g.ReadText(f.Index), -1) {
			words = append(words, TemplateWord{string(match[1]), Symbol{File: f.Index}})
		}
	}
	for name := range row.Names.All() {
		n := f.Family.Intern(name)
		marks := marksNamed(f, n)
		isMark := func(c tableCall) bool {
			return slices.ContainsFunc(marks, func(mark tableCall) bool { return mark.Origin == c.Origin })
		}
		for _, c := range append(slices.DeleteFunc(callsNamed(f, n), isMark), marks...) {
			for _, text := range g.wordsOfCall(c, row) {
				words = append(words, TemplateWord{text, c.owner})
			}
		}
	}
	return words
}

func (g *Graph) wordsOfCall(c tableCall, row framework.Registrar) (texts []string) {
	if row.KeysOn != "" {
		if receiver, _ := receiverOf(c.Origin); row.KeysOn.Has(calledName(receiver)) {
			return g.keysGivenTo(c.Origin)
		}
		return nil
	}
	for arg := row.Word; ; arg.At++ {
		given := g.texts(c, arg)
		if texts = append(texts, given...); given == nil || !arg.Repeats {
			break
		}
	}
	if slices.ContainsFunc(texts, isKnown) {
		return texts
	}
	if c.isMark {
		return []string{g.Name(c.owner)}
	}
	if first, isGiven := operandOf(c.Origin, 1, ""); isGiven {
		if functions := g.symbolsIn(first.File, first.Expr); len(functions) == 1 && g.Decl(functions[0]).Kind.IsFunction() {
			return []string{g.Name(functions[0])}
		}
	}
	return texts
}

// keysGivenTo lists the keywords of a call and the keys of the tables that it is given, with a Hole for a table that is not known.
func (g *Graph) keysGivenTo(call resolve.Origin) (keys []string) {
	for _, arg := range call.Operands() {
		if hasKeyword(arg) {
			keys = append(keys, call.File.Name(arg.Name))
			continue
		}
		for _, table := range g.Origins(call.File, arg.Expr) {
			if table.Op() != facts.OpItems {
				keys = append(keys, resolve.Hole)
				continue
			}
			for _, item := range table.Operands() {
				keys = append(keys, cmp.Or(table.File.Name(item.Name), resolve.Hole))
			}
		}
	}
	return keys
}
