package lex

import (
	"path"
	"regexp"
	"strings"
)

// Dialect says how a language writes comments, strings and blocks.
type Dialect struct {
	lineComments []string
	blockComment [2]string
	// shortQuotes end with their line, and longQuotes may pass it. nameQuotes hold a name.
	shortQuotes, longQuotes, nameQuotes string
	// hole opens code inside a long string.
	hole string
	// letters are the characters that names may hold beside the usual ones.
	letters string
	// heredoc has the word that ends the string as its first group.
	heredoc *regexp.Regexp
	// annotation finds the code in a block comment.
	annotation *regexp.Regexp

	tripleQuotes, stringPrefixes, symbols, patterns, isSQL bool
	// Indented blocks have no braces.
	Indented bool
}

var (
	slashes     = []string{"//"}
	starComment = [2]string{"/*", "*/"}
)

// The dialects.
var (
	Python = &Dialect{lineComments: []string{"#"}, shortQuotes: `'"`, tripleQuotes: true, stringPrefixes: true, Indented: true}
	Ruby   = &Dialect{
		lineComments: []string{"#"}, blockComment: [2]string{"=begin", "=end"}, longQuotes: `'"`, hole: "#{", letters: "@",
		heredoc: regexp.MustCompile(`^<<[~-]?['"]?([A-Z_]+)['"]?`), symbols: true, patterns: true, Indented: true,
	}
	PHP = &Dialect{
		lineComments: []string{"//", "#"}, blockComment: starComment, longQuotes: `'"`, letters: "$",
		heredoc: regexp.MustCompile(`^<<< *['"]?(\w+)['"]?`), annotation: regexp.MustCompile(`@ORM\\\w+(\([^()]*\))?`),
	}
	Script = &Dialect{lineComments: slashes, blockComment: starComment, shortQuotes: `'"`, longQuotes: "`", hole: "${", letters: "$", patterns: true}
	// Braced serves Go, Java, Kotlin, C# and Prisma.
	Braced = &Dialect{lineComments: slashes, blockComment: starComment, shortQuotes: `'"`, longQuotes: "`", tripleQuotes: true}
	// SQL takes the holes of its host language for parts of names: ${prefix}users.
	SQL = &Dialect{lineComments: []string{"--", "# "}, blockComment: starComment, longQuotes: "'", nameQuotes: "\"`[", letters: Holes, isSQL: true}
)

// Holes are the characters that give away a computed name in SQL.
const Holes = "${}#%@"

var byExtension = map[string]*Dialect{
	".py": Python, ".rb": Ruby, ".rake": Ruby, ".php": PHP, ".sql": SQL,
	".js": Script, ".cjs": Script, ".mjs": Script, ".jsx": Script, ".ts": Script, ".cts": Script, ".mts": Script, ".tsx": Script,
	".go": Braced, ".java": Braced, ".kt": Braced, ".cs": Braced, ".prisma": Braced, ".rs": Braced,
}

// DialectOf returns the dialect of a file, or nil.
func DialectOf(file string) *Dialect { return byExtension[strings.ToLower(path.Ext(file))] }
