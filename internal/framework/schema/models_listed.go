package schema

import (
	"cmp"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lexer"
)

// attribute is a statement of a Python class: `name: hint = module.maker(args)`.
type attribute struct {
	name          lexer.Token
	hint, value   lexer.Tokens
	module, maker string
	args          arguments
}

func attributeOf(line lexer.Tokens) attribute {
	equals := line.Find("=")
	a := attribute{name: line[0], hint: line[min(2, equals):equals], value: line[min(equals+1, len(line)):]}
	if a.value.Is(0, "(") {
		a.value = a.value.Inside(0)
	}
	if a.value.Is(0, "deferred") {
		a.value = a.value.Inside(1)
	}
	open := a.value.Find("(", "[")
	if a.value.Is(open, "[") { // models.JSONField[dict](...)
		a.args = argumentsOf(a.value.Inside(a.value.Next(open)))
	} else {
		a.args = argumentsOf(a.value.Inside(open))
	}
	if open < len(a.value) {
		a.module, a.maker = a.value.At(open-3).Text, a.value.At(open-1).Text
	}
	return a
}

// pythonClass has the attributes of a class, and the settings among them and in its Meta.
type pythonClass struct {
	Model
	attributes []attribute
	settings   map[string]string
}

func pythonClasses(c code) (classes []pythonClass) {
	for i := 0; i < len(c.Tokens); i++ {
		if !c.Is(i, "class") || !c.Tokens[i].StartsLine {
			continue
		}
		model := Model{Name: c.At(i + 1).Text, Line: c.Tokens[i].Line, Bases: spell(c.Inside(i + 2))}
		class := pythonClass{Model: model, settings: map[string]string{}}
		end, depth, isInMeta := c.end(i), 0, false
		for line := range c.Tokens[i:end].Lines() {
			if depth == 0 && line[0].Indent > c.Tokens[i].Indent {
				depth = line[0].Indent
			}
			if line[0].Indent == depth {
				isInMeta = line.Is(0, "class") && line.Is(1, "Meta")
			}
			if line[0].Kind != lexer.Word || !line.Is(1, "=", ":") || line[0].Indent != depth && !isInMeta {
				continue
			}
			a := attributeOf(line)
			if class.settings[a.name.Text] = a.value.At(0).Text; !isInMeta {
				class.attributes = append(class.attributes, a)
			}
		}
		classes, i = append(classes, class), end-1
	}
	return classes
}

const (
	djangoLinks names = "ForeignKey OneToOneField ManyToManyField TreeForeignKey ParentalKey"
	// otherFields are the modules and makers whose fields store nothing.
	otherFields names = "forms serializers filters ImageSpecField"
)

func djangoModels(c code) (models []Model) {
	for _, class := range pythonClasses(c) {
		isModel := strings.Contains(class.Bases, "models.Model") || strings.HasPrefix(class.Bases, "Abstract") || class.Bases == "Model"
		for _, a := range class.attributes {
			isField := strings.HasSuffix(a.maker, "Field") && a.maker != "Field" || djangoLinks.Has(a.maker)
			if isField && !otherFields.Has(a.module) && !otherFields.Has(a.maker) {
				isModel = isModel || a.module == "models"
				column := cmp.Or(literal(a.args.named["db_column"]), a.name.Text)
				class.Fields = append(class.Fields, Field{Name: a.name.Text, Column: column, Line: a.name.Line})
			}
		}
		class.Table, class.IsAbstract = class.settings["db_table"], class.settings["abstract"] == "True"
		if isModel && class.settings["managed"] != "False" && class.settings["proxy"] != "True" {
			models = append(models, class.Model)
		}
	}
	return models
}

func alchemyModels(c code) (models []Model) {
	for _, class := range pythonClasses(c) {
		storesHints := strings.Contains(class.Bases, "table=True") // SQLModel
		for _, a := range class.attributes {
			isColumn := (a.maker == "Column" || a.maker == "mapped_column") && a.module != "tables"
			isHinted := a.hint.Is(0, "Mapped") && len(a.value) == 0 ||
				storesHints && len(a.hint) > 0 && !a.hint.Has("ClassVar") && a.maker != "Relationship" && a.name.Text[0] != '_'
			field := Field{Name: a.name.Text, Column: a.name.Text, Line: a.name.Line}
			if isColumn {
				field.Column = cmp.Or(a.args.text("name"), field.Name)
			}
			if isColumn || isHinted {
				class.Fields = append(class.Fields, field)
			}
		}
		class.Table = class.settings["__tablename__"]
		class.IsAbstract = class.Table == "" && !storesHints && class.Bases != "db.Model" || class.settings["__abstract__"] == "True"
		if len(class.Fields) > 0 || class.Table != "" {
			models = append(models, class.Model)
		}
	}
	return append(models, alchemyTables(c)...)
}

// alchemyTables reads Table("name", metadata, Column("id", ...)).
func alchemyTables(c code) (models []Model) {
	for i, t := range c.Tokens {
		if !c.Is(i, "Table") || !c.Is(i+1, "(") || c.At(i+2).Kind != lexer.String || t.Indent > 0 {
			continue
		}
		model := Model{Name: c.Tokens[i+2].Text, Table: c.Tokens[i+2].Text, Line: t.Line}
		for _, item := range c.Inside(i + 1).Split(",") {
			if open := item.Find("("); item.Is(open-1, "Column") && item.At(open+1).Kind == lexer.String {
				model.Fields = append(model.Fields, Field{Name: item[open+1].Text, Column: item[open+1].Text, Line: item[0].Line})
			}
		}
		models = append(models, model)
	}
	return models
}

const prismaScalars names = "String Boolean Int BigInt Float Decimal DateTime Json Bytes Unsupported"

func prismaModels(c code) (models []Model) {
	enums := map[string]bool{}
	for i := range c.Tokens {
		if c.Is(i, "enum") {
			enums[c.At(i+1).Text] = true
		}
	}
	for i, t := range c.Tokens {
		if !c.Is(i, "model") || t.Bracket != 0 || !c.Is(i+2, "{") {
			continue
		}
		model := Model{Name: c.Tokens[i+1].Text, Line: t.Line}
		for line := range c.Inside(i + 2).Lines() {
			mapped := ""
			if at := 1 + line[1:].Find("map"); line.Is(at-1, "@") {
				mapped = argumentsOf(line.Inside(at + 1)).text("name")
			}
			if kind := line.At(1).Text; line.Is(0, "@") {
				model.Table = cmp.Or(mapped, model.Table)
			} else if prismaScalars.Has(kind) || enums[kind] || mapped != "" || line.Has("default") {
				model.Fields = append(model.Fields, Field{Name: line[0].Text, Column: cmp.Or(mapped, line[0].Text), Line: line[0].Line})
			}
		}
		models = append(models, model)
	}
	return models
}

const notRailsColumns names = "index check_constraint unique_constraint exclusion_constraint foreign_key"

func railsTables(c code) (models []Model) {
	for line := range c.Lines() {
		if name := line.At(1); line.Is(0, "create_table") && name.Kind == lexer.String {
			models = append(models, Model{Name: name.Text, Table: name.Text, Line: name.Line})
		} else if name = line.At(3); len(models) > 0 && line.Is(1, ".") && name.Kind == lexer.String && !notRailsColumns.Has(line[2].Text) {
			last := &models[len(models)-1]
			last.Fields = append(last.Fields, Field{Name: name.Text, Column: name.Text, Line: name.Line})
		}
	}
	return models
}
