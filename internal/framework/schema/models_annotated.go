package schema

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lexer"
)

// annotated describes an ORM whose models are classes with annotations.
type annotated struct {
	// concrete and abstract mark the classes. With no abstract marks, any class may lend its fields; with neither, any is concrete.
	concrete, abstract names
	// stored marks the fields. With none, all are stored but those that hold a word of unstored.
	stored, unstored names
	// types are those that a stored property may have, where the rest are relations.
	types names
}

// member is a declaration in a file, a class or a list of parameters.
type member struct {
	marks, head lexer.Tokens
}

func members(c code) (found []member) {
	for i := 0; i < len(c.Tokens); {
		start := i
		for c.Is(i, "@", "#", "[") {
			i = c.afterMark(i)
		}
		end := c.end(i)
		for end < len(c.Tokens) && c.Is(end-1, ",") && c.opensGenerics(i, end) { // Map<String, Pot> pots;
			end = c.end(end)
		}
		found, i = append(found, member{c.Tokens[start:i], c.Tokens[i:end]}), max(end, start+1)
	}
	return found
}

func (c code) opensGenerics(from, to int) bool {
	const longestType = 40
	return to-from < longestType && c.Tokens[from:to].Has("<") && !c.Tokens[from:to].Has(">")
}

// afterMark passes @ORM\Column(...), @field:Id, #[Column] or [Key].
func (c code) afterMark(i int) int {
	if !c.Is(i, "@") {
		return c.Next(i)
	}
	for i += 2; c.Is(i, ".", ":"); {
		i += 2
	}
	if c.Is(i, "(") {
		return c.Next(i)
	}
	return min(i, len(c.Tokens))
}

func holdsAny(ts lexer.Tokens, words names) bool {
	return slices.ContainsFunc(ts, func(t lexer.Token) bool { return t.Kind != lexer.String && words.Has(t.Text) })
}

// named returns the name that one of these marks states. A name with no key counts only if takesBare.
func (m member) named(marks names, takesBare bool) string {
	for i, t := range m.marks {
		if t.Kind != lexer.Word || !marks.Has(t.Text) {
			continue
		}
		args := argumentsOf(m.marks.Inside(i + 1))
		if !takesBare {
			args.positional = nil
		}
		if name := args.text("name"); name != "" {
			return name
		}
	}
	return ""
}

func (a annotated) models(c code) []Model { return a.modelsIn(c, "") }

func (a annotated) modelsIn(c code, space string) (models []Model) {
	for _, m := range members(c) {
		body := m.head.Find("{")
		if m.head.Is(0, "namespace") {
			space = spell(m.head[1:m.head.Find("{", ";")])
			models = append(models, a.modelsIn(c.with(m.head.Inside(body)), space)...)
		}
		at := m.head.Find("class", "trait")
		isConcrete := a.concrete == "" || holdsAny(m.marks, a.concrete)
		isPlainClass := !isConcrete && a.abstract != "" && !holdsAny(m.marks, a.abstract)
		if at+1 >= body || isPlainClass || holdsAny(m.marks, "Immutable Subselect ViewEntity synchronize") {
			continue
		}
		header := m.head[at+2 : body]
		parameters := header.Find("(")
		name := m.head[at+1]
		model := Model{Name: name.Text, Table: m.named("Table Entity", true), Space: space, IsAbstract: !isConcrete, Line: name.Line}
		if model.Bases = spell(header); header.Is(0, "(", "constructor") {
			model.Bases, model.Fields = spell(header[header.Next(parameters):]), a.fields(c.with(header.Inside(parameters)), true)
		}
		for _, inner := range members(c.with(m.head.Inside(body))) {
			if inner.head.Is(0, "use") { // A PHP trait lends fields as a base does.
				model.Bases += spell(inner.head)
			}
		}
		model.Fields = append(model.Fields, a.fields(c.with(m.head.Inside(body)), false)...)
		models = append(models, model)
	}
	return models
}

func (a annotated) fields(c code, areParameters bool) (fields []Field) {
	for _, m := range members(c) {
		if m.head.Is(len(m.head)-1, ",") {
			m.head = m.head[:len(m.head)-1]
		}
		stop := m.head.Find(":", "=", ";", "{", "(", "=>")
		if m.head.Is(stop-1, "__construct") {
			fields = append(fields, a.fields(c.with(m.head.Inside(stop)), false)...)
		}
		at := stop - 1
		if m.head.Is(at, "?", "!") {
			at--
		}
		if m.head.At(at).Kind != lexer.Word || !a.isStored(m, stop) || areParameters && !m.head.Has("val", "var") {
			continue
		}
		name := strings.TrimPrefix(m.head[at].Text, "$")
		column := cmp.Or(m.named("Column JoinColumn CreateDateColumn UpdateDateColumn DeleteDateColumn PrimaryColumn", a.types != ""), name)
		fields = append(fields, Field{Name: name, Column: column, IsLink: holdsAny(m.marks, links), Line: m.head[at].Line})
	}
	return fields
}

// isStored judges a member whose name stands just before stop.
func (a annotated) isStored(m member, stop int) bool {
	switch {
	case m.head.Is(stop, "(") || m.head[:stop].Has("class", "enum", "interface", "object", "record"):
		return false
	case holdsAny(m.marks, a.unstored) || holdsAny(m.head[:min(stop+1, len(m.head))], a.unstored) || m.marks.Has("mappedBy"):
		return false
	case a.types != "":
		isPlainProperty := m.head.Inside(stop).Has("set", "init") && !m.head.Inside(stop).Has("=>", "{")
		return m.head.Is(0, "public") && holdsAny(m.head[:stop], a.types) && isPlainProperty
	case a.stored != "":
		isInverse := m.marks.Has("OneToMany", "ManyToMany", "OneToOne") && !m.marks.Has("JoinColumn", "JoinTable")
		return holdsAny(m.marks, a.stored) && !isInverse
	}
	isComputed := m.head.Is(stop, ":") && m.head.Find("get", "by") < len(m.head) // Kotlin
	return stop > 1 && !m.head.Is(stop, "{") && !isComputed
}
