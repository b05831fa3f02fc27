package schema

import (
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

type names = framework.Names

// tool is a library whose migrations are code. SQL in their strings is read whatever the tool.
type tool struct {
	extensions names
	// sign is in the text of each of its migrations.
	sign  lazy.Regexp
	calls []call
	// inert names the arguments, calls and attributes that do nothing to the database on the way up.
	inert names
	// undoneBySecond lists the calls whose second argument is the way down.
	undoneBySecond names
	// namesModels says that its steps name a model of the folder's application, and not a table.
	namesModels bool
}

// call is one way to write a step. The first row whose arguments are all there applies.
type call struct {
	names  names
	action Action
	// shape lists the arguments in order. `table=name` may also be given by the key `name`, `to:name` only so, and
	// `columns` takes all that are left. With no table, the step is on the table that was last opened.
	shape string
	// spelt is the column's name, with * for the argument.
	spelt string
}

const columnTypes names = "string text integer bigint bigInteger tinyInteger smallInteger unsignedInteger unsignedBigInteger float " +
	"double decimal boolean date datetime dateTime time timestamp binary json jsonb uuid enum char longText mediumText foreignId column"

var tools = []tool{
	{ // Django
		extensions: ".py", sign: lazy.Compile(`class Migration\(`), namesModels: true, undoneBySecond: "RunSQL RunPython",
		inert: "reverse_sql reverse_code state_operations dependencies run_before initial elidable atomic help_text verbose_name " +
			"verbose_name_plural choices related_name related_query_name on_delete blank validators editable upload_to storage " +
			"error_messages limit_choices_to ordering managers bases serialize auto_created preserve_default AlterModelOptions",
		calls: []call{
			{names: "CreateModel", action: CreateTable, shape: "table=name"},
			{names: "DeleteModel", action: Drop, shape: "table=name"},
			{names: "RenameModel", action: Rename, shape: "table=old_name to=new_name"},
			{names: "AddField", action: AddColumn, shape: "table=model_name column=name"},
			{names: "RemoveField", action: Drop, shape: "table=model_name column=name"},
			{names: "RenameField", action: Rename, shape: "table=model_name column=old_name to=new_name"},
		},
	},
	{ // Alembic
		extensions: ".py", sign: lazy.Compile(`def upgrade\w*\(`), inert: "down_revision branch_labels depends_on",
		calls: []call{
			{names: "batch_alter_table", action: open, shape: "table=table_name"},
			{names: "create_table", action: CreateTable, shape: "table=table_name"},
			{names: "drop_table", action: Drop, shape: "table=table_name"},
			{names: "rename_table", action: Rename, shape: "table=old_table_name to=new_table_name"},
			{names: "add_column", action: AddColumn, shape: "table=table_name column=column"},
			{names: "add_column", action: AddColumn, shape: "column=column"},
			{names: "drop_column", action: Drop, shape: "table=table_name column=column_name"},
			{names: "drop_column", action: Drop, shape: "column=column_name"},
			{names: "alter_column", action: Rename, shape: "table=table_name column=column_name to:new_column_name"},
			{names: "alter_column", action: Rename, shape: "column=column_name to:new_column_name"},
		},
	},
	{ // Rails and Sequel
		extensions: ".rb", sign: lazy.Compile(`Migration\b|Sequel\.migration`), inert: "revert if_exists if_not_exists bulk algorithm validate",
		calls: []call{
			{names: "change_table alter_table", action: open, shape: "table"},
			{names: "create_table", action: CreateTable, shape: "table"},
			{names: "drop_table", action: Drop, shape: "table"},
			{names: "drop_join_table", action: Drop, shape: "table joined"},
			{names: "create_join_table", action: CreateTable, shape: "table joined"},
			{names: "rename_table", action: Rename, shape: "table to"},
			{names: "add_column", action: AddColumn, shape: "table column"},
			{names: "add_reference add_belongs_to", action: AddColumn, shape: "table column", spelt: "*_id"},
			{names: "references belongs_to", action: AddColumn, shape: "column", spelt: "*_id"},
			{names: columnTypes, action: AddColumn, shape: "column"},
			{names: "remove_column drop_column", action: Drop, shape: "table column"},
			{names: "remove_columns", action: Drop, shape: "table columns"},
			{names: "remove drop_column", action: Drop, shape: "columns"},
			{names: "remove_reference remove_belongs_to", action: Drop, shape: "table column", spelt: "*_id"},
			{names: "remove_references remove_belongs_to", action: Drop, shape: "columns", spelt: "*_id"},
			{names: "remove_timestamps", action: Drop, shape: "table", spelt: "created_at"},
			{names: "rename_column", action: Rename, shape: "table column to"},
			{names: "rename rename_column", action: Rename, shape: "column to"},
		},
	},
	{ // Laravel
		extensions: ".php", sign: lazy.Compile(`Illuminate\\|Schema::|extends Migration\b`),
		calls: []call{
			{names: "table", action: open, shape: "table"},
			{names: "Schema.create", action: CreateTable, shape: "table"},
			{names: "Schema.drop Schema.dropIfExists", action: Drop, shape: "table"},
			{names: "Schema.rename", action: Rename, shape: "table to"},
			{names: "Schema.dropColumns", action: Drop, shape: "table columns"},
			{names: columnTypes, action: AddColumn, shape: "column"},
			{names: "dropColumn dropConstrainedForeignId", action: Drop, shape: "columns"},
			{names: "dropMorphs", action: Drop, shape: "column", spelt: "*_id"},
			{names: "dropSoftDeletes dropSoftDeletesTz", action: Drop, spelt: "deleted_at"},
			{names: "dropTimestamps dropTimestampsTz", action: Drop, spelt: "created_at"},
			{names: "dropRememberToken", action: Drop, spelt: "remember_token"},
			{names: "renameColumn", action: Rename, shape: "column to"},
		},
	},
	{ // Doctrine and Phinx
		extensions: ".php", sign: lazy.Compile(`extends \S*Migration\b`), inert: "getDescription abortIf skipIf isTransactional",
		calls: []call{
			{names: "getTable table", action: open, shape: "table"},
			{names: "createTable", action: CreateTable, shape: "table"},
			{names: "dropTable", action: Drop, shape: "table"},
			{names: "drop", action: Drop},
			{names: "renameTable", action: Rename, shape: "table to"},
			{names: "rename", action: Rename, shape: "to"},
			{names: "addColumn", action: AddColumn, shape: "column"},
			{names: "dropColumn removeColumn", action: Drop, shape: "column"},
			{names: "renameColumn", action: Rename, shape: "column to"},
		},
	},
	{ // TypeORM, Sequelize and node-pg-migrate
		extensions: scripts, sign: lazy.Compile(`[qQ]uery(Runner|Interface)|\bpgm\b`), inert: "transaction",
		calls: []call{
			{names: "createTable", action: CreateTable, shape: "table"},
			{names: "dropTable", action: Drop, shape: "table"},
			{names: "renameTable", action: Rename, shape: "table to"},
			{names: "addColumn addColumns", action: AddColumn, shape: "table column"},
			{names: "dropColumn dropColumns removeColumn", action: Drop, shape: "table column"},
			{names: "renameColumn", action: Rename, shape: "table column to"},
		},
	},
	{ // Knex, Kysely and MikroORM
		extensions: scripts, sign: lazy.Compile(`\bup\s*[(=:]`),
		calls: []call{
			{names: "table alterTable", action: open, shape: "table"},
			{names: "createTable createTableIfNotExists", action: CreateTable, shape: "table"},
			{names: "dropTable dropTableIfExists", action: Drop, shape: "table"},
			{names: "renameTable", action: Rename, shape: "table to"},
			{names: "renameTo", action: Rename, shape: "to"},
			{names: columnTypes + " addColumn", action: AddColumn, shape: "column"},
			{names: "dropColumn dropColumns", action: Drop, shape: "columns"},
			{names: "dropTimestamps", action: Drop, spelt: "created_at"},
			{names: "renameColumn", action: Rename, shape: "column to"},
		},
	},
	{ // EF Core
		extensions: ".cs", sign: lazy.Compile(`\bMigrationBuilder\b`),
		calls: []call{
			{names: "CreateTable", action: CreateTable, shape: "table=name"},
			{names: "DropTable", action: Drop, shape: "table=name"},
			{names: "RenameTable", action: Rename, shape: "table=name to:newName"},
			{names: "AddColumn", action: AddColumn, shape: "column=name table=table"},
			{names: "DropColumn", action: Drop, shape: "column=name table=table"},
			{names: "RenameColumn", action: Rename, shape: "column=name table=table to=newName"},
		},
	},
	{extensions: ".java .kt", sign: lazy.Compile(`JavaMigration\b`)}, // Flyway
	{extensions: ".go", sign: lazy.Compile(`\.AddMigration|\.MustRegister\(|\bfunc [uU]p`)},
}

const scripts names = ".js .cjs .mjs .ts .cts .mts"

// liquibase is read from XML and YAML, whose elements are first written as calls.
var liquibase = tool{
	inert: "rollback comment remarks validCheckSum preConditions author objectQuotingStrategy usePreparedStatements",
	calls: []call{
		{names: "createTable", action: CreateTable, shape: "table:tableName"},
		{names: "dropTable", action: Drop, shape: "table:tableName"},
		{names: "renameTable", action: Rename, shape: "table:oldTableName to:newTableName"},
		{names: "addColumn", action: AddColumn, shape: "table:tableName columns"},
		{names: "dropColumn", action: Drop, shape: "table:tableName column:columnName"},
		{names: "dropColumn", action: Drop, shape: "table:tableName columns"},
		{names: "renameColumn", action: Rename, shape: "table:tableName column:oldColumnName to:newColumnName"},
	},
}

// wayDown matches the name of a function or a block that undoes a migration.
var wayDown = lazy.Compile(`^(?:(?:safe|pre|post)?[dD]own(?:[A-Z0-9]\w*)?|(?:schema_|data_)?downgrades?(?:_\w+)?|Rollback)$`)

// chatter lists the calls and objects that only talk.
const chatter names = "print puts say warn raise throw echo logger log logging console require require_relative declare"
