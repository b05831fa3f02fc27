package golang

import (
	"errors"
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/scanner"
	"go/token"
	"path"
	"strconv"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/build"
)

type extractor struct {
	*build.Builder
	source string
	// imports maps each package name in the file to its import path.
	imports    map[string]string
	typeParams map[string]bool
	// results are the declared results of the function being read.
	results []facts.ExprID
	// returnsTo is that function, or 0 if it has no name.
	returnsTo facts.DeclID
	inTest    bool
	// prefixes maps the names of router variables to the paths that they are mounted at, to name inline handlers.
	prefixes map[string]string
	// taken holds the calls ahead from which the code takes some other number of values than one.
	taken map[*ast.CallExpr]int
}

func extract(source []byte) (*facts.File, error) {
	const mode = parser.ParseComments | parser.SkipObjectResolution | parser.AllErrors
	file, err := parser.ParseFile(token.NewFileSet(), "", source, mode)
	x := &extractor{
		Builder: build.New(source, traits), source: string(source),
		imports: map[string]string{}, typeParams: map[string]bool{}, prefixes: map[string]string{}, taken: map[*ast.CallExpr]int{},
	}
	x.File.Package = file.Name.Name
	x.Dismiss(x.at(file.Name))
	for _, spec := range file.Imports {
		x.importSpec(spec)
	}
	for _, decl := range file.Decls {
		x.declaration(decl)
	}
	for _, group := range file.Comments {
		x.directives(group)
	}
	var syntaxErrors scanner.ErrorList
	if errors.As(err, &syntaxErrors) {
		x.unreadFrom(file, syntaxErrors)
	}
	x.hashTokens(source, file)
	return x.Finish(), nil
}

// offset relies on the file being the first of its FileSet.
func (x *extractor) offset(pos token.Pos) int { return min(max(int(pos)-1, 0), len(x.source)) }

func (x *extractor) line(n ast.Node) int { return x.LineAt(x.offset(n.Pos())) }

func (x *extractor) between(start, end token.Pos) build.Range {
	return build.Range{Start: x.offset(start), End: max(x.offset(start), x.offset(end))}
}

func (x *extractor) at(n ast.Node) build.Range { return x.between(n.Pos(), n.End()) }

func (x *extractor) doc(groups ...*ast.CommentGroup) build.Range {
	for _, group := range groups {
		if group != nil {
			return x.at(group)
		}
	}
	return build.Range{}
}

// unreadFrom gives up on each declaration with an error, and on whatever lies between its sound neighbours.
func (x *extractor) unreadFrom(file *ast.File, syntaxErrors scanner.ErrorList) {
	covered := -1
	for _, e := range syntaxErrors {
		if e.Pos.Offset <= covered {
			continue
		}
		region := build.Range{End: len(x.source)}
		for _, decl := range file.Decls {
			if start := x.offset(decl.Pos()); start <= e.Pos.Offset {
				region.Start = start
			} else if _, bad := decl.(*ast.BadDecl); !bad {
				region.End = start
				break
			}
		}
		x.Unread(region)
		covered = max(region.End-1, e.Pos.Offset)
	}
}

func (x *extractor) importSpec(spec *ast.ImportSpec) {
	target, err := strconv.Unquote(spec.Path.Value)
	if err != nil {
		return
	}
	name, flags := packageName(target), facts.NamedByTarget
	if spec.Name != nil {
		name, flags = spec.Name.Name, 0
	}
	module := x.Import(target, x.line(spec), flags)
	if target == "os/exec" || strings.HasSuffix(target, "/testscript") || strings.HasSuffix(target, "/gexec") || strings.HasSuffix(target, "/icmd") {
		x.File.Flags |= facts.Spawns
	}
	switch name {
	case "_":
	case ".":
		x.Open(module, facts.Visible)
	default:
		x.imports[name] = target
		x.Alias(name, module, 0, x.at(spec))
	}
}

// packageName guesses as goimports does.
func packageName(importPath string) string {
	name := path.Base(importPath)
	if _, err := strconv.Atoi(strings.TrimPrefix(name, "v")); err == nil && name[0] == 'v' && path.Dir(importPath) != "." {
		name = path.Base(path.Dir(importPath))
	}
	for _, word := range lang.Words(strings.TrimPrefix(name, "go-")) {
		return word
	}
	return name
}

// importPath returns the package that e names, or "".
func (x *extractor) importPath(e ast.Expr) string {
	if id, ok := e.(*ast.Ident); ok && x.imports[id.Name] != "" && !x.IsLocal(id.Name) {
		return x.imports[id.Name]
	}
	return ""
}

func isDirective(comment string) bool {
	return strings.HasPrefix(comment, "//go:") || strings.HasPrefix(comment, "//export ") || strings.HasPrefix(comment, "// +build")
}

// isNeverBuilt recognises the constraint that, by convention, no build meets.
func isNeverBuilt(directive string) bool {
	line, err := constraint.Parse(directive)
	return err == nil && needsIgnore(line)
}

func needsIgnore(condition constraint.Expr) bool {
	switch c := condition.(type) {
	case *constraint.TagExpr:
		return c.Tag == "ignore"
	case *constraint.AndExpr:
		return needsIgnore(c.X) || needsIgnore(c.Y)
	}
	return false
}

// directives reads the comments that link code by name, or keep the file from being built.
func (x *extractor) directives(group *ast.CommentGroup) {
	for _, comment := range group.List {
		if !isDirective(comment.Text) {
			continue
		}
		switch words := strings.Fields(comment.Text); {
		case len(words) < 2:
		case isNeverBuilt(comment.Text):
			x.File.Flags |= facts.Unbuilt
		case words[0] == "//go:embed":
			x.embeds(words[1:], x.line(comment))
		case words[0] == "//go:linkname":
			x.Use(x.Global(words[1], facts.WantAny), x.line(comment), facts.UseValue)
			if dot := strings.LastIndexByte(words[len(words)-1], '.'); dot > 0 {
				remote := words[len(words)-1]
				x.Use(x.Member(x.Module(remote[:dot]), remote[dot+1:]), x.line(comment), facts.UseText)
			}
		}
	}
}
