package golang

import (
	"cmp"
	"go/ast"
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

// hasher holds what the tokens so far say about the next.
type hasher struct {
	*extractor
	// endsAt is the offset of a statement's end that is not yet hashed, or -1. A closing bracket makes it needless.
	endsAt int
	depth  int
	// remarks are directives that wait for the declaration which they are about.
	remarks string
}

// hashTokens hashes the file. The grouping and order of imports are layout.
func (x *extractor) hashTokens(source []byte, file *ast.File) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", 1, len(source)), source, nil, scanner.ScanComments)
	h, imports, asCode := hasher{extractor: x, endsAt: -1}, x.importsRange(file), x.commentsAsCode(file)
	for pos, kind, text := s.Scan(); kind != token.EOF; pos, kind, text = s.Scan() {
		at := x.offset(pos)
		if kind != token.IDENT && kind != token.SEMICOLON {
			x.Dismiss(build.Range{Start: at, End: at + len(text)})
		}
		switch {
		case kind == token.COMMENT && (asCode[pos] || fileDirective.MatchString(text)):
			x.Token(at, strings.TrimSpace(text))
		case kind == token.COMMENT:
			if isDirective(text) || marker.MatchString(text) {
				h.remarks += text
			}
		case at == imports.Start && kind == token.IMPORT:
			x.Token(at, sortedImports(file))
		case at < imports.Start || at >= imports.End:
			h.token(at, kind, text)
		}
	}
	if h.remarks != "" {
		x.Token(len(source), h.remarks)
	}
}

func (h *hasher) token(at int, kind token.Token, text string) {
	if kind == token.SEMICOLON {
		h.endsAt = at
		return
	}
	if h.endsAt >= 0 && kind != token.RBRACE && kind != token.RPAREN && h.depth > 0 {
		h.Token(h.endsAt, ";")
	}
	switch h.endsAt = -1; kind {
	case token.IF, token.FOR, token.CASE, token.LAND, token.LOR:
		h.Branch(at)
	case token.LBRACE:
		h.depth++
	case token.RBRACE:
		h.depth--
	case token.INT, token.FLOAT, token.IMAG:
		text = strings.ToLower(text)
	case token.IDENT:
		h.Remark(h.remarks)
		h.remarks = ""
	default:
	}
	h.Token(at, cmp.Or(text, kind.String()))
}

var (
	fileDirective = lazy.Compile(`^//(go:(build|generate|debug|linkname|cgo_)| ?\+build |line \S+:\d|sys(nb)?\s)`)
	// marker is what a generator reads, as in "+kubebuilder:validation:Minimum=1".
	marker        = lazy.Compile(`^// ?\+[a-z][\w-]*(:|=|$)`)
	exampleOutput = lazy.Compile(`(?i)^\s*(unordered )?output:`)
)

// commentsAsCode finds the C code above import "C", and the output that an example must print.
func (x *extractor) commentsAsCode(file *ast.File) map[token.Pos]bool {
	found := map[token.Pos]bool{}
	add := func(group *ast.CommentGroup) {
		if group != nil {
			for _, comment := range group.List {
				found[comment.Pos()] = true
			}
		}
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if spec, ok := spec.(*ast.ImportSpec); ok && spec.Path.Value == `"C"` {
					add(cmp.Or(spec.Doc, decl.Doc))
				}
			}
		case *ast.FuncDecl:
			if strings.HasPrefix(decl.Name.Name, "Example") {
				add(outputOf(decl, file.Comments))
			}
		}
	}
	return found
}

// outputOf returns an example's last comment, if it gives the output.
func outputOf(example *ast.FuncDecl, comments []*ast.CommentGroup) *ast.CommentGroup {
	byStart := func(c *ast.CommentGroup, at token.Pos) int { return cmp.Compare(c.Pos(), at) }
	after, _ := slices.BinarySearchFunc(comments, example.End(), byStart)
	if after == 0 || comments[after-1].Pos() < example.Pos() || !exampleOutput.MatchString(comments[after-1].Text()) {
		return nil
	}
	return comments[after-1]
}

// importsRange covers the import declarations that the file starts with.
func (x *extractor) importsRange(file *ast.File) build.Range {
	var imports build.Range
	for _, decl := range file.Decls {
		if group, ok := decl.(*ast.GenDecl); !ok || group.Tok != token.IMPORT {
			break
		}
		imports = x.between(file.Decls[0].Pos(), decl.End())
	}
	return imports
}

func sortedImports(file *ast.File) string {
	var specs []string
	for _, spec := range file.Imports {
		specs = append(specs, spec.Path.Value+spec.Name.String())
	}
	slices.Sort(specs)
	return strings.Join(specs, ";")
}
