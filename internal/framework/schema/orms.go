package schema

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lexer"
)

// ORM is a library whose models declare what is stored.
type ORM struct {
	extensions names
	// One of the signs is in the text of each file of models.
	signs []string
	read  func(code) []Model
	// migrations are the extensions that its migrations may have.
	migrations names
	// areBeside says that they are in a folder called migrations, beside the models or above them.
	areBeside bool
	// Command makes a migration.
	Command string
	// Snapshot ends the name of the file that lists its models, where nothing in a class says that it is one.
	Snapshot string
	// IsDump marks a file that migrations write. Any migration may explain an edit to it.
	IsDump bool
}

var orms = []*ORM{
	{
		extensions: ".py", signs: []string{"django"}, read: djangoModels, migrations: ".py", areBeside: true, Command: "manage.py makemigrations",
	},
	{
		extensions: ".py", signs: []string{"Column(", "Mapped[", "mapped_column(", "table=True"}, read: alchemyModels,
		migrations: ".py .sql", Command: "alembic revision --autogenerate",
	},
	{extensions: ".prisma", signs: []string{"model"}, read: prismaModels, migrations: ".sql", areBeside: true, Command: "prisma migrate dev"},
	{
		extensions: ".rb", signs: []string{"ActiveRecord::Schema"}, read: railsTables, migrations: ".rb", IsDump: true, Command: "rails generate migration",
	},
	{ // JPA
		extensions: ".java .kt", signs: []string{".persistence."}, migrations: ".sql .xml .yaml .yml .json",
		read: annotated{
			concrete: "Entity", abstract: "MappedSuperclass Embeddable",
			unstored: "static transient Transient Formula",
		}.models,
	},
	{ // TypeORM
		extensions: scripts, signs: []string{"typeorm"}, migrations: scripts + " .sql", Command: "typeorm migration:generate",
		read: annotated{
			concrete: "Entity ChildEntity",
			stored:   "Column PrimaryColumn PrimaryGeneratedColumn CreateDateColumn UpdateDateColumn DeleteDateColumn VersionColumn " + links,
		}.models,
	},
	{ // Doctrine
		extensions: ".php", signs: []string{`Doctrine\ORM\Mapping`}, migrations: ".php", Command: "doctrine:migrations:diff",
		read: annotated{concrete: "Entity", stored: "Column Embedded " + links}.models,
	},
	{ // EF Core
		extensions: ".cs", signs: []string{"get;"}, migrations: ".cs", Snapshot: "ModelSnapshot.cs", Command: "dotnet ef migrations add",
		read: annotated{
			unstored: "static NotMapped => List ICollection IList IEnumerable",
			types:    "string int long short byte bool decimal double float char Guid DateTime DateTimeOffset DateOnly TimeOnly TimeSpan",
		}.models,
	},
}

// links mark a field whose columns have other names than its own.
const links names = "ManyToOne OneToOne ManyToMany OneToMany JoinColumn JoinTable Embedded EmbeddedId ElementCollection"

// Model is a class, or a table in a schema, with the fields that it stores.
type Model struct {
	ORM *ORM
	// Table is empty unless the model states it. Space is its namespace.
	Name, Table, Space string
	// Bases is the rest of its header, as one text.
	Bases string
	// IsAbstract marks one that only lends its fields to others.
	IsAbstract bool
	Line       int
	Fields     []Field
}

// Field is a stored field. Its Column is its Name unless it states another.
type Field struct {
	Name, Column string
	// IsLink marks a relation, whose columns are not known by name.
	IsLink bool
	Line   int
}

// Key is equal for two fields that are stored in the same column.
func (f Field) Key() string { return fold(f.Column) }

func (orm *ORM) mayOwn(file string, content []byte) bool {
	isInText := func(sign string) bool { return bytes.Contains(content, []byte(sign)) }
	return orm.extensions.Has(strings.ToLower(path.Ext(file))) && slices.ContainsFunc(orm.signs, isInText)
}

// MayHoldModels is a quick test that every file of models passes.
func MayHoldModels(file string, content []byte) bool {
	return slices.ContainsFunc(orms, func(orm *ORM) bool { return orm.mayOwn(file, content) })
}

// Models reads the models of a file.
func Models(file string, content []byte) (models []Model) {
	for _, orm := range orms {
		if !orm.mayOwn(file, content) {
			continue
		}
		for _, model := range orm.read(scan(file, string(content))) {
			model.ORM = orm
			models = append(models, model)
		}
	}
	return models
}

// IsServedBy reports whether a migration is of the kind, and in the place, to serve a model of this file.
func (m Model) IsServedBy(migration, file string) bool {
	if !m.ORM.migrations.Has(strings.ToLower(path.Ext(migration))) {
		return false
	}
	home, _, isInFolder := strings.Cut("/"+migration, "/migrations/")
	return !m.ORM.areBeside || m.IsAbstract || isInFolder && strings.HasPrefix("/"+file, home+"/")
}

func spell(ts lexer.Tokens) string {
	words := make([]string, len(ts))
	for i, t := range ts {
		words[i] = t.Text
	}
	return strings.Join(words, "")
}
