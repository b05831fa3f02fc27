// Package build assembles a file's facts. It does what all languages share:
// lexical scope, interning, token hashes and compaction.
//
// An extractor walks its syntax once. It declares symbols, turns each expression
// into a facts.ExprID, and records a site for every name that it meets. Then it
// feeds the tokens, dismisses the words that name nothing, and calls Finish.
package build

import (
	"bytes"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Builder collects the facts of one file.
type Builder struct {
	// File takes what needs no help: Package and Flags.
	File facts.File

	source     []byte
	traits     lang.Traits
	lineStarts []int
	decls      []*declaration
	scopes
	*scratch
	tokens     tokenSweep
	unreadUpTo int
	// hasOddSpace spares looking for a no-break space in each name of a source that has none.
	hasOddSpace bool
	stores      []store
}

// Range is a half-open range of byte offsets.
type Range struct{ Start, End int }

// Decl describes a declaration to Declare.
type Decl struct {
	Name     string
	Kind     facts.Kind
	Flags    facts.Flags
	Access   facts.Access
	Contract facts.Contract
	// Whole covers everything that is the declaration's: decorators, modifiers, `export`.
	Whole Range
	// NameAt is where the name is written. Its tokens are not hashed, so that renames can be seen.
	NameAt Range
	// Signature covers what callers depend on, defaults included; decorators and the body are outside it.
	Signature Range
	Doc       Range
}

type declaration struct {
	facts.Decl
	id                       facts.DeclID
	whole, nameAt, signature Range
	header, body             tokenSum
	// own counts its tokens but those of its fields. serial is that of the newest node at the latest of them.
	own, serial int
	// placed is set once its first token has been met.
	placed bool
	given  []facts.ExprID
}

// New starts a file. Decl 0, the file itself, is current.
func New(source []byte, traits lang.Traits) *Builder {
	b := &Builder{
		source: source, traits: traits,
		lineStarts: make([]int, 1, bytes.Count(source, []byte{'\n'})+1),
		scratch:    scratches.Get().(*scratch),
	}
	for at := 0; ; {
		next := bytes.IndexByte(source[at:], '\n')
		if next < 0 {
			break
		}
		at += next + 1
		b.lineStarts = append(b.lineStarts, at)
	}
	b.Intern("")
	b.exprs = append(slices.Grow(b.exprs, len(source)/12), expression{})
	b.sites = slices.Grow(b.sites, len(source)/20)
	b.dismissed = append(b.dismissed, make([]uint64, len(source)/64+1)...)
	file := &declaration{whole: Range{0, len(source)}}
	file.Line, file.Span = 1, b.span(file.whole)
	b.decls = []*declaration{file}
	b.stack = []scope{{holdsMembers: true}}
	return b
}

// Intern returns the id of a name.
func (b *Builder) Intern(name string) facts.NameID {
	id, ok := b.nameIDs[name]
	if ok {
		return id
	}
	if normal := b.normalForm(name); normal != name {
		id = b.Intern(normal)
	} else {
		id = facts.NameID(len(b.File.Names))
		b.File.Names = append(b.File.Names, name)
		b.innermost = append(b.innermost, nil)
	}
	b.nameIDs[name] = id
	return id
}

// normalForm spells an identifier as the language compares it. Any other text, such as a path, is left as it is.
func (b *Builder) normalForm(name string) string {
	form := norm.NFC
	if b.traits&lang.CompatibleNames != 0 {
		form = norm.NFKC
	} else if b.traits&lang.ComposedNames == 0 {
		return name
	}
	if form.QuickSpanString(name) == len(name) || !lang.IsWord(strings.TrimRight(name, "?!")) {
		return name
	}
	return form.String(name)
}

// LineAt returns the line, from 1, that holds a byte offset.
func (b *Builder) LineAt(offset int) int {
	line, _ := slices.BinarySearch(b.lineStarts, offset+1)
	return max(line, 1)
}

func (b *Builder) span(r Range) facts.Span {
	return facts.Span{Line: uint32(b.LineAt(r.Start)), EndLine: uint32(b.LineAt(max(r.Start, r.End-1)))}
}

// Declare adds a declaration to the current one. Inside a function or block it is
// Local, and its name is bound in the current scope; so is a type parameter's anywhere.
func (b *Builder) Declare(d Decl) facts.DeclID {
	if b.top().holdsMembers && d.Kind != facts.KindTypeParam {
		return b.DeclareIn(b.Current(), d)
	}
	d.Flags |= facts.Local
	id := b.DeclareIn(b.Current(), d)
	if d.Kind != facts.KindTest && d.Name != "" {
		b.Bind(d.Name, id)
	}
	return id
}

// DeclareIn adds a member to parent and binds no name: a field assigned in a method,
// or, with parent 0, a declaration that will get a Receiver.
func (b *Builder) DeclareIn(parent facts.DeclID, d Decl) facts.DeclID {
	if d.Kind == facts.KindAlias || d.Kind == facts.KindTypeParam || d.Name == "" {
		d.Flags |= facts.Hidden
	}
	if d.NameAt == (Range{}) {
		d.NameAt = Range{d.Whole.Start, d.Whole.Start}
	}
	decl := &declaration{whole: d.Whole, nameAt: d.NameAt, signature: d.Signature, Decl: facts.Decl{
		Name: b.Intern(d.Name), Kind: d.Kind, Flags: d.Flags | b.decls[parent].Flags&facts.TestCode, Parent: parent,
		Access: d.Access, Contract: d.Contract, Line: uint32(b.LineAt(d.NameAt.Start)), Span: b.span(d.Whole),
		Signature: facts.Bytes{Start: uint32(d.Signature.Start), End: uint32(d.Signature.End)},
		Doc:       facts.Bytes{Start: uint32(d.Doc.Start), End: uint32(d.Doc.End)},
	}}
	if parent == 0 {
		decl.Space = b.space
	}
	decl.id = facts.DeclID(len(b.decls))
	b.decls = append(b.decls, decl)
	return decl.id
}

// Decl returns a declaration, to set its Value, Params, Bases and the rest.
// The pointer stays valid until Finish.
func (b *Builder) Decl(id facts.DeclID) *facts.Decl { return &b.decls[id].Decl }

// Alias declares name for target in the current scope, as an import or an export does.
// The caller records target's site, with UseImport.
func (b *Builder) Alias(name string, target facts.ExprID, flags facts.Flags, at Range) facts.DeclID {
	id := b.Declare(Decl{Name: name, Kind: facts.KindAlias, Flags: flags, Whole: at})
	b.decls[id].Value = target
	return id
}

// InSpace puts the top-level declarations that follow, and the names looked up beside them,
// in a dot-separated namespace. It is for files that have several; "" returns to File.Package.
func (b *Builder) InSpace(space string) {
	b.space, b.spaceAnchor = b.Intern(space), 0
	if space == "" {
		return
	}
	if !slices.Contains(b.File.Spaces, space) {
		b.File.Spaces = append(b.File.Spaces, space)
	}
	b.spaceAnchor = b.DeclareIn(0, Decl{Kind: facts.KindAlias})
}

// Import records a dependency and returns its module.
func (b *Builder) Import(spec string, line int, flags facts.ImportFlags) facts.ExprID {
	b.File.Imports = append(b.File.Imports, facts.Import{Spec: spec, Line: uint32(line), Flags: flags, Owner: b.Current()})
	return b.Module(spec)
}

// Open brings the members of target into the innermost module or type, or the file.
func (b *Builder) Open(target facts.ExprID, flags facts.OpenFlags) {
	b.File.Opens = append(b.File.Opens, facts.Open{Target: target, Scope: b.top().context, Flags: flags})
}

// Dynamic records a lookup on receiver by a name of which only the ends are known.
func (b *Builder) Dynamic(what string, receiver facts.ExprID, prefix, suffix string, line int, flags facts.DynamicFlags) {
	b.File.Dynamics = append(b.File.Dynamics, facts.Dynamic{
		Receiver: receiver, Prefix: prefix, Suffix: suffix, What: what, Owner: b.Current(), Line: uint32(line), Flags: flags,
	})
}

// Entry records an entry point. With handler 0 it is the current declaration.
func (b *Builder) Entry(kind facts.EntryKind, method, name string, handler facts.ExprID, line int) {
	b.File.Entries = append(b.File.Entries, facts.Entry{
		Kind: kind, Method: method, Name: name, Handler: handler, Owner: b.Current(), Line: uint32(line),
	})
}

// Unread records a region that could not be parsed. Each word in it may be a mention.
func (b *Builder) Unread(r Range) {
	b.File.Errors = append(b.File.Errors, b.span(r))
	b.Dismiss(r)
	seen := map[facts.NameID]bool{}
	for at, word := range lang.Words(string(b.source[r.Start:r.End])) {
		if name := b.Intern(word); !seen[name] {
			seen[name] = true
			b.sites = append(b.sites, facts.Site{Name: name, Line: uint32(b.LineAt(r.Start + at)), Use: facts.UseUnread})
		}
	}
}
