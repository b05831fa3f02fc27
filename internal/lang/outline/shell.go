package outline

import (
	"bytes"
	"strings"

	grammar "github.com/smacker/go-tree-sitter/bash"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

var shell = &table{
	name: "shell", extensions: []string{".sh", ".bash", ".bats"}, interpreters: []string{"sh", "bash", "dash", "ash", "bats"},
	family: lang.Family{
		Name: "Shell", Traits: lang.Untyped | lang.ImportsRun | lang.RootSpace | lang.ScriptsArePrograms | lang.RunsCommands,
		Reads: "The functions of sh and bash, and the files that `source`, `.` and `load` bring in. The tests of bats and shunit2. " +
			"A changed script is still listed under `other_files`, because the programs that it runs are not followed.",
		IsTest: lang.Paths{Folders: []string{"test", "tests"}, Names: []string{"*.bats"}, Stems: []string{"*_test", "test_*"}}.Match,
		BlindSpots: []lang.BlindSpot{hostSpot, syntaxSpot("the shell calls a function of this name, or the name is not made of words",
			"command_not_found_handle command_not_found_handler", lazy.Compile(`^\W|\W$|[^-:.+@\w]`))},
	},
	parse:   parseShell,
	classes: map[string]class{"variable_name": inert},
	special: specials{
		"function_definition": declareShell, "command": readCommand, "declaration_command": readListing,
		"word": readShellText, "raw_string": readShellText, "string_content": readShellText,
		"ansi_c_string": readShellText, "heredoc_body": readShellText, "ERROR": readShellText,
	},
	common: lang.WordSet(""),
	roles: map[string]build.Role{
		"string": build.Atom, "expansion": build.Atom, "heredoc_redirect": build.Atom, "test_command": build.Atom, ";": build.Ignored,
		"if_statement": build.Branch, "elif_clause": build.Branch, "case_item": build.Branch, "for_statement": build.Branch,
		"while_statement": build.Branch, "&&": build.Branch, "||": build.Branch,
	},
	roleOf: func(n syntax.Node) build.Role {
		// A backslash at the end of a line joins two words, unless a space stands beside it.
		isJoined := n.Start()-n.Prev().End() == len("\\\n") && n.Line() > n.Prev().EndLine() && n.Parent().Kind() == "command"
		if n.Kind() == "word" && (isJoined || n.Text() == ",") {
			return build.Mark
		}
		return build.Plain
	},
	// Other programs read these comments: #SBATCH --time=1, # bats test_tags=slow, # Required-Start: $network.
	directive: lazy.Compile(`^#(?:SBATCH|PBS|BSUB|\$ -|compdef| *bats | *@test| *(?:Provides|Required-St\w+|Default-St\w+|chkconfig):)`),
	locate: func(f *files, from, spec string) lang.Module {
		return f.ending(from, lang.Module{Status: lang.Missing, Key: spec}, spec, spec+".bash")
	},
}

var (
	// The grammar wants a semicolon in `for arg do`, which every Gradle wrapper has.
	parseScript = masking(bundled(grammar.GetLanguage), lazy.Compile(`\bfor \w+ do\b`), func(found []byte) {
		found[len(found)-len(" do")] = ';'
	})
	batsTest = lazy.Compile(`(?m)^[ \t]*(@test[ \t]+\S.*?)[ \t]+\{(?:[ \t].*)?$`)
	// joinedName matches a name that is more than one word: git-sync, log::info.
	joinedName = lazy.Compile(`\w+(?:[-:.+@]+\w+)+`)
	// tidying matches the usual code of a trap, which runs no function whatever its variables hold.
	tidying    = lazy.Compile(`^'?(?:rm|kill|exit|echo) [^;&|(\n\x60]*$`)
	shellHooks = lang.WordSet(`setup teardown setup_file teardown_file setup_suite teardown_suite
		setUp tearDown oneTimeSetUp oneTimeTearDown suite`)
	shellRunners = lang.WordSet("run time exec command trap")
)

// parseShell shows the grammar `@test "adds" {` as a function.
func parseShell(source []byte) (*syntax.Tree, error) {
	if bytes.Contains(source, []byte("@test")) {
		source = bytes.Clone(source)
		for _, at := range batsTest().FindAllSubmatchIndex(source, -1) {
			copy(source[at[2]:], strings.Repeat("_", at[3]-at[2]-len("()"))+"()")
		}
	}
	return parseScript(source)
}

func declareShell(r *reader, n syntax.Node) bool {
	d := newDeclaration(n, n.Field("name"), facts.KindFunction)
	if strings.HasPrefix(r.Written(d.named), "@test") && d.body.Exists() {
		header, _, _ := strings.Cut(r.Written(n), "\n")
		title := header[len("@test"):min(len(header), d.body.Start()-n.Start())]
		d = r.newTest(n, d.named, d.body.NamedChild(0).Field("name").Text() == "skip")
		d.Name, d.NameAt = unquoted(strings.TrimSpace(title)), build.Range{Start: n.Start(), End: d.body.Start()}
		r.Dismiss(d.NameAt)
	} else {
		// A function is global, wherever it is written.
		d.Flags, d.isPlaced = facts.Exported, true
		d.markTest(strings.HasPrefix(d.Name, "test"), shellHooks()[d.Name], false)
	}
	r.declare(d)
	return true
}

func readCommand(r *reader, n syntax.Node) bool {
	word, next := n.Field("name").NamedChild(0), n.Field("argument")
	switch name := word.Text(); {
	case name == "source" || name == "." || name == "load":
		readSource(r, next)
	case name == "eval" || name == "compgen":
		r.compute(name, "", n)
	case shellRunners()[name]:
		for strings.HasPrefix(next.Text(), "-") || next.Text() == "!" {
			next = next.Next()
		}
		if name == "run" || name == "time" || next.Kind() != "word" {
			readCommandName(r, next)
		}
	}
	readCommandName(r, word)
	return false
}

// readListing notes `declare -F`, which lists every function.
func readListing(r *reader, n syntax.Node) bool {
	if n.NamedCount() == 1 && strings.EqualFold(n.NamedChild(0).Text(), "-f") {
		r.compute("a list of all functions", "", n)
	}
	return false
}

func readCommandName(r *reader, word syntax.Node) {
	text := strings.ReplaceAll(word.Text(), `"`, "")
	switch start := strings.IndexAny(text, "$`"); {
	case text == "", tidying().MatchString(text):
	case word.Kind() == "word" && !strings.Contains(text, "/"):
		r.Call(r.Name(strings.TrimPrefix(text, `\`)), word.Line())
		r.taken[word] = true
	case strings.Contains(afterExpansions(text), "/"):
		r.Import(literalEnd(text), word.Line(), facts.Computed|facts.HandedPath)
	case start >= 0 && strings.ContainsAny(text[:start], " ';"):
		r.compute("a command in a string", "", word)
	case start >= 0:
		r.compute("a computed command", text[:start], word)
	}
}

func afterExpansions(text string) string { return text[strings.LastIndexAny(text, "$})`")+1:] }

// literalEnd is lib/log.sh for $DIR/lib/log.sh, and empty if the name of the file is not written out.
func literalEnd(text string) string {
	end := afterExpansions(text)
	if end != text {
		_, end, _ = strings.Cut(end, "/")
	}
	return end
}

func readSource(r *reader, file syntax.Node) {
	if spec := literalEnd(strings.NewReplacer(`"`, "", "'", "").Replace(file.Text())); spec != "" {
		r.Import(spec, file.Line(), 0)
	} else if file.Exists() {
		r.Import("", file.Line(), facts.Computed)
		r.compute("a file that is sourced", "", file)
	}
}

// readShellText leaves open the names and the paths in any text, since a script can run any text.
func readShellText(r *reader, n syntax.Node) bool {
	text := n.Text()
	if !strings.ContainsAny(text, "-:.+@") {
		return false
	}
	for _, at := range joinedName().FindAllStringIndex(text, -1) {
		r.UseAs(text[at[0]:at[1]], 0, r.LineAt(n.Start()+at[0]), facts.UseUnclaimed)
	}
	for _, script := range append(lang.ScriptPaths(text, ".sh"), lang.ScriptPaths(text, ".bash")...) {
		r.Import(script, n.Line(), facts.Computed|facts.HandedPath)
	}
	return false
}
