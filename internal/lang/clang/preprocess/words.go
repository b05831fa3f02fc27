package preprocess

import "strings"

// role is what a keyword does in a declaration.
type role uint8

const (
	notKeyword role = iota
	primitive
	// specifier may stand anywhere among the words of a type.
	specifier
	// tag introduces a class or an enum.
	tag
	// computed types take their operand in parentheses.
	computed
	// annotation takes parentheses and says nothing that is read.
	annotation
	other
)

// roleOf knows only the keywords that C has too, or that C code does not use as names.
func roleOf(word string) role {
	switch word {
	case "void", "char", "short", "int", "long", "float", "double", "signed", "unsigned", "bool", "_Bool", "auto":
		return primitive
	case "const", "volatile", "static", "extern", "inline", "register", "typedef", "constexpr", "consteval", "constinit",
		"mutable", "typename", "thread_local", "restrict":
		return specifier
	case "struct", "union", "enum":
		return tag
	case "decltype", "typeof", "__typeof__", "__typeof":
		return computed
	case "__attribute__", "__attribute", "__declspec", "alignas", "_Alignas", "_Pragma", "__pragma":
		return annotation
	case "if", "else", "for", "while", "do", "switch", "case", "default", "return", "break", "continue", "goto", "sizeof",
		"noexcept", "co_return", "co_await", "co_yield", "nullptr":
		return other
	}
	return notKeyword
}

// IsMacroName reports whether a word is spelled as macros are: in capitals, or with the underscores of a compiler's own.
func IsMacroName(word string) bool {
	const shortest = 3
	if len(word) < shortest {
		return false
	}
	if strings.HasPrefix(word, "__") || word[0] == '_' && word[1] >= 'A' && word[1] <= 'Z' {
		return true
	}
	if _, rest, ok := strings.Cut(word, "_"); ok && len(rest) >= shortest && strings.HasPrefix(word, "Py") {
		word = rest // CPython's: PyObject_HEAD.
	}
	return isCapitals(word)
}

func isCapitals(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return r >= 'a' && r <= 'z' || r >= 0x80 })
}

// isDecoration reports whether a macro's name says that it is no type.
func isDecoration(word string) bool {
	for _, part := range [...]string{
		"API", "EXPORT", "IMPORT", "EXTERN", "INLINE", "CALL", "DECL", "PUBLIC", "PRIVATE", "STATIC", "CONST", "ATTR",
		"DEPRECATED", "UNUSED", "NODISCARD", "NORETURN", "VISIB", "HIDDEN", "NAMESPACE", "RESTRICT", "PACKED", "ALIGN",
	} {
		if strings.Contains(word, part) {
			return true
		}
	}
	return strings.HasPrefix(word, "_") && !strings.HasSuffix(word, "_t")
}
