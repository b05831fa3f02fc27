package facts

import (
	"path"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"
)

// Summary is the part of a file's facts that is loaded for every file. It says
// which files a question needs, so that the rest are never decoded.
type Summary struct {
	Package string
	Spaces  []string
	Flags   FileFlags
	Has     Contents
	// Declares and Mentions hold the sorted, distinct Key of every Decl's name and every Site's,
	// with a BaseKey or a FoldedKey where one applies.
	Declares, Mentions []uint32
	Imports            []Import
	Errors             []Span
	// Symbols counts the declarations that are not hidden, the file left out.
	Symbols uint32
}

// MayDeclare reports whether the file declares a name with this key.
func (s *Summary) MayDeclare(key uint32) bool {
	_, found := slices.BinarySearch(s.Declares, key)
	return found
}

// MayMention reports whether the file mentions a name with this key.
func (s *Summary) MayMention(key uint32) bool {
	_, found := slices.BinarySearch(s.Mentions, key)
	return found
}

// Contents says which of the rarer facts a file has.
type Contents uint8

// The facts that a Summary reports.
const (
	HasDynamics Contents = 1 << iota
	HasEntries
	HasOpensEverywhere
	// HasReceivers marks declarations that are attached to a type from outside it,
	// and HasAttachedTypes those among them that have members of their own.
	HasReceivers
	HasAttachedTypes
	HasTests
)

// Key is the hash under which a Summary lists a name.
func Key(name string) uint32 { return uint32(xxh3.HashString(name)) }

// BaseKey is listed among the Mentions of a name that may be made a base type, or is given another name.
func BaseKey(key uint32) uint32 { return ^key }

// FoldedKey is listed beside the Key of a function or a call in a file that FoldsCase.
func FoldedKey(name string) uint32 { return Key(" " + strings.ToLower(name)) }

// ExtensionName is the name under which Mentions lists a string that ends like the name of a file: ".html".
func ExtensionName(extension string) string { return " " + extension }

func (s *Summary) addExtensionKeys(f *File) {
	const longestExtension = 12
	for i := range f.Exprs {
		if e := &f.Exprs[i]; e.Op == OpText {
			if extension := path.Ext(f.Name(e.Name)); len(extension) > 1 && len(extension) <= longestExtension {
				s.Mentions = append(s.Mentions, Key(ExtensionName(extension)))
			}
		}
	}
}

func (s *Summary) addFoldedKeys(f *File) {
	for _, d := range f.Decls {
		if d.Kind.IsFunction() {
			s.Declares = append(s.Declares, FoldedKey(f.Name(d.Name)))
		}
	}
	for _, site := range f.Sites {
		if site.Use == UseCall {
			s.Mentions = append(s.Mentions, FoldedKey(f.Name(site.Name)))
		}
	}
}

func (f *File) hasComputedBase() bool {
	for _, d := range f.Decls {
		if slices.ContainsFunc(f.Operands(d.Bases), func(base Operand) bool { return f.Exprs[base.Expr].Op == OpCall || f.Exprs[base.Expr].Op == OpUnion }) {
			return true
		}
	}
	return false
}

// Summarize derives a file's Summary.
func Summarize(f *File) *Summary {
	s := &Summary{Package: f.Package, Spaces: f.Spaces, Flags: f.Flags, Imports: f.Imports, Errors: f.Errors}
	for _, d := range f.Decls[1:] {
		s.Declares = append(s.Declares, Key(f.Name(d.Name)))
		if !d.Flags.Has(Hidden) {
			s.Symbols++
		}
		if d.Flags.Has(Test) {
			s.Has |= HasTests
		}
		if d.Receiver != 0 {
			s.Has |= HasReceivers
			if d.Kind.HasMembers() {
				s.Has |= HasAttachedTypes
			}
		}
	}
	for i, site := range f.Sites {
		if i == 0 || site.Name != f.Sites[i-1].Name {
			s.Mentions = append(s.Mentions, Key(f.Name(site.Name)))
		}
	}
	computesBases := s.Has&HasAttachedTypes != 0 || f.hasComputedBase()
	for _, site := range f.Sites {
		if site.Use == UseInherit || site.Alias != 0 || site.Use == UseValue && computesBases {
			s.Mentions = append(s.Mentions, BaseKey(Key(f.Name(site.Name))))
		}
	}
	if f.Flags&FoldsCase != 0 {
		s.addFoldedKeys(f)
	}
	s.addExtensionKeys(f)
	slices.Sort(s.Declares)
	slices.Sort(s.Mentions)
	s.Declares, s.Mentions = slices.Compact(s.Declares), slices.Compact(s.Mentions)
	if len(f.Dynamics) > 0 {
		s.Has |= HasDynamics
	}
	if len(f.Entries) > 0 {
		s.Has |= HasEntries
	}
	if slices.ContainsFunc(f.Opens, func(o Open) bool { return o.Flags&Everywhere != 0 }) {
		s.Has |= HasOpensEverywhere
	}
	return s
}
