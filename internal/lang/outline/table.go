// Package outline reads languages in outline: their declarations and the names that they mention, but no types.
// There is one reader, and each language is a table of its grammar's node kinds.
package outline

import (
	"bytes"
	"reflect"
	"unsafe"

	sitter "github.com/smacker/go-tree-sitter"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// Languages are the syntaxes that this package reads. Each is a family of its own.
var Languages = []*lang.Language{
	swift.language(), scala.language(), elixir.language(), lua.language(), groovy.language(), shell.language(),
}

// class says what the reader does with a kind of node. A word in a node of no class is left open, which is a doubt.
type class uint8

const (
	// identifier and typeName mention their text.
	identifier class = iota + 1
	typeName
	// member selects its last name from its first child: a.b
	member
	// call calls its first child.
	call
	// generic stands for its first child: f[Int]
	generic
	// block holds variables and functions that nothing outside it can name.
	block
	// importing names a module. Its words are left open, since it may give them other names.
	importing
	// inert nodes hold no word that could mean a symbol.
	inert
)

type specials map[string]func(r *reader, n syntax.Node) bool

// table describes one language.
type table struct {
	name                     string
	extensions, interpreters []string
	// family lacks what all tables share, which language adds.
	family lang.Family
	parse  func(source []byte) (*syntax.Tree, error)

	classes map[string]class
	// declarations are the kinds of node that declare what their field "name" holds. describe corrects the details.
	declarations map[string]facts.Kind
	describe     func(r *reader, n syntax.Node, d *declaration)
	// modifiers gives the flags for the words before a declaration.
	modifiers map[string]facts.Flags
	// special reads the nodes that a class cannot describe, and reports whether nothing is left to do.
	special specials
	// binds reports whether an identifier declares a variable.
	binds func(n syntax.Node) bool
	// self and super are the words for a method's receiver.
	self, super string
	// lookups are the names of the functions that find code by a computed name. typeLookups find only a type.
	lookups, typeLookups func() map[string]bool
	// common are the names of the standard library's methods, which are never guessed to be ours.
	common func() map[string]bool

	// roles and roleOf say how nodes count toward a symbol's hash. roleOf is asked first, and Plain passes.
	roles  map[string]build.Role
	roleOf func(n syntax.Node) build.Role
	spell  func(n syntax.Node) string
	// directive matches the comments that a tool acts on, so that they count as code. A shebang always does.
	directive lazy.Regexp
	// isProse picks the documentation that the grammar does not take for a comment.
	isProse func(n syntax.Node) bool

	// locate finds the file that an import names. Without it, no import is followed.
	locate func(files *files, from, spec string) lang.Module
	// loaded are the files that a tool runs because of their names.
	loaded lang.Paths
}

func (t *table) language() *lang.Language {
	family := t.family
	family.Traits |= lang.Outline
	family.Modules = func(tree lang.Tree) lang.Modules { return &files{Tree: tree, locate: t.locate} }
	family.IsCommonMember = func(name string) bool { return t.common()[name] }
	family.LoadedByName = func(file string) string {
		if t.loaded.Match(file) {
			return "a tool runs a file of this name"
		}
		return ""
	}
	return &lang.Language{Name: t.name, Extensions: t.extensions, Interpreters: t.interpreters, Family: &family, Extract: t.extract}
}

// classTraits are those of the languages whose code stands in types.
const classTraits = lang.ImplicitSelf | lang.Virtual | lang.UsesAreImports

// bundled wraps a grammar that comes with the runtime, whose binding keeps the pointer to itself.
func bundled(language func() *sitter.Language) *syntax.Grammar {
	return syntax.NewGrammar(func() unsafe.Pointer { return reflect.ValueOf(language()).Elem().Field(0).UnsafePointer() })
}

// masking parses a file that has errors again, after mask has rewritten each piece of the syntax that the grammar lacks.
func masking(grammar *syntax.Grammar, lacking lazy.Regexp, mask func(found []byte)) func([]byte) (*syntax.Tree, error) {
	return func(source []byte) (*syntax.Tree, error) {
		tree, err := grammar.Parse(source)
		if err != nil || !tree.Root().HasError() || !lacking().Match(source) {
			return tree, err
		}
		tree.Release()
		masked := bytes.Clone(source)
		for _, found := range lacking().FindAll(masked, -1) {
			mask(found)
		}
		return grammar.Parse(masked)
	}
}
