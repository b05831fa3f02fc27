package lexer

import (
	"path"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lazy"
)

// Dialect says how a language writes comments, strings and blocks.
type Dialect struct {
	lineComments []string
	blockComment [2]string
	// shortQuotes end with their line, and longQuotes may pass it. rawQuotes know no escapes, and nameQuotes hold a name.
	shortQuotes, longQuotes, rawQuotes, nameQuotes string
	// doubledString opens a string in which a quote is written twice.
	doubledString string
	// rawString matches the start of a string that knows no escapes. Its group follows the quote that ends it.
	rawString lazy.Regexp
	// hole opens code inside a long string.
	hole string
	// heredoc matches what opens one, which ends with the word that will close it.
	heredoc lazy.Regexp
	// characters says that an apostrophe quotes one character or nothing: 'a', but &'a str.
	characters             bool
	tripleQuotes, patterns bool
	// Indented blocks have no braces.
	Indented bool

	// The rest matters only to ReadValues.

	// letters are the characters that names may hold beside the usual ones.
	letters string
	// longValueQuotes are long here, and short to Read. Ruby has other uses for them, as in $', and one misread would cost the whole file.
	longValueQuotes string
	// annotation finds the code in a block comment.
	annotation lazy.Regexp
}

const quotes = "'\"`"

var (
	hash, slashes, slashesOrHash = []string{"#"}, []string{"//"}, []string{"//", "#"}
	stars                        = [2]string{"/*", "*/"}
)

// The dialects that other code asks for by name.
var (
	Python = &Dialect{lineComments: hash, shortQuotes: quotes, tripleQuotes: true, Indented: true}
	Ruby   = &Dialect{
		lineComments: hash, blockComment: [2]string{"=begin", "=end"}, shortQuotes: quotes, hole: "#{", patterns: true,
		heredoc: lazy.Compile(`^<<([~-]['"]?\w+|['"]?[A-Z_]+\b)['"]?`), Indented: true, letters: "@", longValueQuotes: `'"`,
	}
	PHP = &Dialect{
		lineComments: slashesOrHash, blockComment: stars, shortQuotes: "`", longQuotes: `'"`, heredoc: lazy.Compile(`^<<< *['"]?\w+['"]?`),
		letters: "$", annotation: lazy.Compile(`@ORM\\\w+(\([^()]*\))?`),
	}
	Script = &Dialect{lineComments: slashes, blockComment: stars, shortQuotes: `'"`, longQuotes: "`", hole: "${", patterns: true, letters: "$"}
	// Braced serves Java, Prisma and others that are written much as they are.
	Braced = &Dialect{lineComments: slashes, blockComment: stars, shortQuotes: quotes, tripleQuotes: true}
	// SQL takes the holes of its host language for parts of names: ${prefix}users.
	SQL = &Dialect{lineComments: []string{"--", "# "}, blockComment: stars, doubledString: "'", nameQuotes: "\"`[", letters: Holes}
)

// Holes are the characters that give away a computed name in SQL.
const Holes = "${}#%@"

var (
	golang = &Dialect{lineComments: slashes, blockComment: stars, shortQuotes: `'"`, longQuotes: "`", rawQuotes: "`"}
	csharp = &Dialect{lineComments: slashesOrHash, blockComment: stars, shortQuotes: quotes, tripleQuotes: true, doubledString: `@"`}
	rust   = &Dialect{
		lineComments: slashes, blockComment: stars, shortQuotes: "'", longQuotes: `"`, characters: true, rawString: lazy.Compile(`^b?r(#*)"`),
	}
)

var byFamily = map[string]*Dialect{
	"Go": golang, "Python": Python, "script": Script, "C#": csharp, "PHP": PHP, "Rust": rust, "Ruby": Ruby,
	"Java and Kotlin": Braced, "Swift": Braced, "Groovy": Braced,

	"C and C++": {lineComments: slashesOrHash, blockComment: stars, shortQuotes: quotes, characters: true},
	"Scala":     {lineComments: slashes, blockComment: stars, shortQuotes: quotes, tripleQuotes: true, characters: true},
	"Elixir":    {lineComments: hash, shortQuotes: quotes, tripleQuotes: true},
	"Lua":       {lineComments: []string{"--"}, blockComment: [2]string{"--[[", "]]"}, shortQuotes: quotes},
	"Shell":     {lineComments: hash, shortQuotes: "`", longQuotes: `'"`, rawQuotes: "'"},
}

// ForFamily returns the dialect of a family of languages, by its name.
func ForFamily(name string) *Dialect { return byFamily[name] }

var byExtension = map[string]*Dialect{
	".py": Python, ".rb": Ruby, ".rake": Ruby, ".php": PHP, ".sql": SQL,
	".js": Script, ".cjs": Script, ".mjs": Script, ".jsx": Script, ".ts": Script, ".cts": Script, ".mts": Script, ".tsx": Script,
	".go": golang, ".java": Braced, ".kt": Braced, ".cs": csharp, ".prisma": Braced, ".rs": rust,
}

// ForFile returns the dialect of a file that may hold a migration, a model or a query, or nil.
func ForFile(file string) *Dialect { return byExtension[strings.ToLower(path.Ext(file))] }
