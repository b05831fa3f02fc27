package all_test

import (
	"regexp"
	"strings"
)

// This tokeniser shares nothing with the extractors. Where a pattern cannot tell code from text, it skips both.

const (
	slashComments = `//.*|(?s:/\*.*?\*/)`
	quotedLine    = `"(?:\\.|\\\n|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`
	quotedLines   = `"(?:\\(?s:.)|[^"\\])*"|'(?:\\(?s:.)|[^'\\])*'`
	tripleQuoted  = `(?s:""".*?""")`
	backQuoted    = "`(?:\\\\(?s:.)|[^`\\\\])*`"
	regexLiteral  = `/(?:\\.|\[(?:\\.|[^\]\n])*\]|[^/\n])+/\w*`
	hereDocument  = `<<[<~-] ?['"]?\w+(?s:.*?)\n\s*[A-Z_]{2,}[;,)]*\n`
	markup        = `(?s:<style.*?</style>|<!--.*?-->)|</[\w.]*>|/>|\s(?:[:@#]|v-)[\w.:-]+|>[\w\s.,()]+(?:</[\w.]*>)`
	cStyle        = slashComments + `|` + quotedLine
)

// skipped matches, for each family, comments, literals, and the statements that name modules.
var skipped = map[string]string{
	"Go":              cStyle + "|`[^`]*`",
	"Python":          `#.*|[a-zA-Z]{0,2}(?:` + tripleQuoted + `|(?s:'''.*?''')|` + quotedLine + `)|(?m:^\s*(?:from \S+|import .*))`,
	"script":          cStyle + `|` + backQuoted + `|` + markup + `|` + regexLiteral,
	"Java and Kotlin": tripleQuoted + `|/\*.*\*/|` + cStyle + "|`.*`" + `|(?m:^\s*(?:import|package|module|requires|exports|opens) .*)`,
	"C#":              tripleQuoted + `|@"(?:""|[^"])*"|` + cStyle + `|(?m:^\s*(?:#|(?:global )?using [^(]|namespace |\[).*)|\[[A-Z]\w*\(`,
	"PHP": hereDocument + `|` + slashComments + `|#.*|` + quotedLines +
		`|(?s:(?:\?>|\A[^<]|\A<[^?]).*?(?:<\?|\z))|(?m:^(?:use|namespace) .*)`,
	"Rust": slashComments + `|(?s:r#+".*?"#)|b?"(?:\\(?s:.)|[^"\\])*"|b?'(?:\\.|[^'\\])'|'\w+|#!?\[(?s:.*?)\]|\$\w+`,
	"Ruby": hereDocument + `|#.*|` + quotedLines + `|` + regexLiteral +
		`|%\w?(?:\[[^\]]*\]|\([^)]*\)|\{.*\})|(?s:\n=begin.*?\n=end|\n__END__.*)`,
	"Swift":     tripleQuoted + `|` + slashComments + `|"(?:\\.|[^"\\\n])*"|#\w+|\w+:|(?m:^\s*(?:@\w+ )?import .*)`,
	"Scala":     tripleQuoted + `|` + cStyle + `|(?m:^\s*(?:import|package) .*)`,
	"Groovy":    tripleQuoted + `|` + cStyle + `|(?m:^\s*(?:import|package) .*)`,
	"Elixir":    tripleQuoted + `|#.*|` + quotedLine + `|@(?:spec|typep?) (?s:.*?)\n(?:\n| *def)|@\w+`,
	"Lua":       `(?s:\[=*\[.*?\]=*\])|--\[\[(?s:.*?)\]\]|--.*|` + quotedLine,
	"Shell":     `#.*|\w+\+?=|\$\{.*\}|\(\(.*\)\)|@test .*`,
	"C and C++": cStyle + `|(?m:^\s*#\s*(?:include|error|warning).*)|(?s:#if 0.*?#endif|R"\w*\(.*?\)\w*")`,
}

// keywords are those of any language that can be followed by a bracket or stand as a value.
var keywords = strings.Fields(`if elif elsif elseif else for foreach while until unless switch when match case catch except try finally do
	return yield await async throw raise assert not and or in is of as new delete typeof instanceof sizeof alignof nameof default defined
	func function fn fun def lambda class struct enum union interface map chan var let val const static import export pub crate unsafe
	this self Self super base parent true false True False nil null None NULL nullptr undefined iota void with using lock synchronized
	get set init constructor operator template typename decltype noexcept static_assert static_cast const_cast dynamic_cast reinterpret_cast
	array list unset exit declare use object begin loop move mut ref keyof readonly type meta print checked unchecked stackalloc
	bool boolean byte char short int long float double decimal string number any unknown never error rune uint uintptr symbol bigint
	int8 int16 int32 int64 uint8 uint16 uint32 uint64 float32 float64 u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64 str
	std __attribute__ __declspec asm __asm__ volatile __volatile__ extern suspend dyn impl unique abstract`)

// usedWord is an identifier in a place where it can only be a use.
type usedWord struct {
	text      string
	end, line int
}

var (
	usePrefix = regexp.MustCompile(`(?:[\w)\]](?:\??\.|->|::)|(?:\breturn|\bnew| ==?| !=| &&| \|\|| \+) )$`)
	// These mark a variable that is being bound, as in `Table t(n)`, `x = y = 1` or `x => 1`, a key, and a part of a namespace.
	typeBefore = regexp.MustCompile(`[\w>*&] +$`)
	noUseAfter = regexp.MustCompile(`^(?:\\|: | [-=]>|[, \w]* = )`)
)

func newTokeniser(family string) *regexp.Regexp {
	return regexp.MustCompile(skipped[family] + `|\d[\w.]*|([$@:]?[\pL_][\pL\w$]*)`)
}

// usedWords lists the identifiers that are called, selected, returned or operands.
func usedWords(tokeniser *regexp.Regexp, source string) (words []usedWord) {
	const longestContext = 20
	line, counted := 1, 0
	for _, at := range tokeniser.FindAllStringSubmatchIndex(source, -1) {
		start, end := at[2], at[3]
		if start < 0 {
			continue
		}
		if start > 0 && strings.HasPrefix(source[start-1:], "::") {
			start++
		}
		before, after := source[max(start-longestContext, 0):start], source[end:min(end+longestContext, len(source))]
		isCalled := strings.HasPrefix(after, "(") && !typeBefore.MatchString(before)
		isOperand := usePrefix.MatchString(before) && (strings.HasSuffix(before, ".") || !noUseAfter.MatchString(after))
		if hasSigil := strings.ContainsAny(source[start:start+1], "$@:"); hasSigil || !isCalled && !isOperand {
			continue
		}
		line, counted = line+strings.Count(source[counted:start], "\n"), start
		words = append(words, usedWord{source[start:end], end, line})
	}
	return words
}
