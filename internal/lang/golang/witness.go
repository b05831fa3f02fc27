package golang

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// Confirms is true unless the build may add a file to the package, or a library may supply the name.
func (m *modules) Confirms(miss *lang.Miss) bool {
	from := miss.From.Path
	switch {
	case miss.From.File.Flags&facts.Unbuilt != 0 || isPassedOver(from) || m.above(path.Dir(from), "go.mod") == "":
		return false
	case strings.HasPrefix(miss.Name, embedPrefix):
		// A build may fill a folder, or match a pattern, with files of any name.
		return path.Ext(miss.Name) != "" && !strings.ContainsAny(miss.Name, "*?[")
	case miss.Callees != nil:
		return !slices.ContainsFunc(miss.Callees, func(callee lang.Place) bool { return m.mayBePinned(from, path.Dir(callee.Path)) })
	case miss.Types != nil:
		isOpen := func(t lang.Place) bool { return !m.isWhole(from, path.Dir(t.Path)) || mayHaveMore(t, miss) }
		return !slices.ContainsFunc(miss.Types, isOpen) && !mayBeConstraint(miss)
	case miss.Module != nil:
		// A package that is not there is reported where it is imported.
		isReportedHere := miss.Expr == nil || miss.Module.Status == lang.Found
		return isReportedHere && m.isWhole(from, strings.TrimPrefix(miss.Module.Key, spaceOf("")))
	}
	isFromCgo := strings.HasPrefix(miss.Name, "_C") || strings.HasPrefix(miss.Name, "_cgo")
	return !isFromCgo && !m.mayNamePackage(miss) && !slices.ContainsFunc(miss.Scopes, func(scope lang.Place) bool {
		return !m.isWhole(from, path.Dir(scope.Path))
	})
}

// isPassedOver reports whether the go command leaves a path out of ./..., so that it need not compile.
func isPassedOver(file string) bool {
	return strings.Contains("/"+file, "/_") || strings.Contains("/"+file, "/.")
}

// mayNamePackage reports whether a name may be that of a library's package, which its import path only hints at.
func (m *modules) mayNamePackage(miss *lang.Miss) bool {
	f := miss.From.File
	isUsed := func(name string) bool {
		aliases := 0
		for _, d := range f.Decls {
			if d.Kind == facts.KindAlias && f.Name(d.Name) == name {
				aliases++
			}
		}
		return aliases == 1 && slices.ContainsFunc(f.Exprs, func(e facts.Expr) bool { return e.Op == facts.OpName && f.Name(e.Name) == name })
	}
	return miss.Use == facts.UseQualifier && slices.ContainsFunc(f.Imports, func(imported facts.Import) bool {
		isGuessed := imported.Flags&facts.NamedByTarget != 0 && !isStandard(imported.Spec) &&
			m.Resolve(miss.From.Path, imported.Spec).Status != lang.Found
		// An import must be used, so one whose guessed name never is, or is also another's, goes by a different one.
		return isGuessed && (!isUsed(packageName(imported.Spec)) || path.Base(imported.Spec) == miss.Name)
	})
}

// mayBeConstraint reports whether an interface may only stand in for a type argument that could not be inferred.
func mayBeConstraint(miss *lang.Miss) bool {
	if miss.Expr == nil || miss.Types[0].Decl.Kind != facts.KindInterface {
		return false
	}
	receiver := miss.From.File.Exprs[miss.Expr.X].Op
	isDeclared := receiver == facts.OpInstance || receiver == facts.OpMember && len(miss.Declarations(miss.Name)) == 0
	return !isDeclared && !miss.IsSlip()
}

// mayHaveMore reports whether a type may have a member that was not found in it.
func mayHaveMore(t lang.Place, miss *lang.Miss) bool {
	isTwin := func(other lang.Place) bool {
		return other.Decl != t.Decl && other.Decl.Kind.IsType() && !other.Decl.Flags.Has(facts.Local) &&
			path.Dir(other.Path) == path.Dir(t.Path)
	}
	if !t.Decl.Flags.Has(facts.Local) && slices.ContainsFunc(miss.Declarations(t.File.Name(t.Decl.Name)), isTwin) {
		return true // Each platform has its own.
	}
	if t.Decl.Kind != facts.KindType {
		return false
	}
	// `type Request http.Request` has the fields of the other, and the keys in the literal of a map type are values.
	madeOf := t.File.Exprs[t.Decl.Value].Op
	return madeOf != facts.OpBuiltin && madeOf != facts.OpFunc || miss.Expr != nil && miss.Expr.Want == facts.WantKey
}

// isWhole reports whether the code that a file sees of a folder's package is all in the repository.
func (m *modules) isWhole(from, dir string) bool {
	whole, known := m.whole[dir]
	if !known {
		whole = !m.holdsGeneratorInput(dir) && !m.mayHoldIgnoredCode(dir)
		m.whole[dir] = whole
	}
	return whole && !m.mayBePinned(from, dir)
}

// mayBePinned reports whether a file is in another module than a folder, and so may be built with an older version of it.
func (m *modules) mayBePinned(from, dir string) bool {
	return m.above(path.Dir(from), "go.mod") != m.above(dir, "go.mod") && m.above(path.Dir(from), "go.work") == ""
}

// above finds the nearest file of a name, from a folder upward.
func (m *modules) above(dir, name string) string {
	for folder := range lang.Ancestors(path.Join(dir, name)) {
		if file := path.Join(folder, name); m.tree.Has(file) {
			return file
		}
	}
	return ""
}

var generatorInputs = []string{".proto", ".templ", ".qtpl", ".y", ".peg", ".rl", ".g4", ".swig", ".swigcxx", ".thrift", ".capnp", ".fbs"}

// holdsGeneratorInput also counts a submodule or a link on the way to the folder, which hides what is in it.
func (m *modules) holdsGeneratorInput(dir string) bool {
	return slices.ContainsFunc(m.paths, func(file string) bool {
		if path.Dir(file) != dir {
			return strings.HasPrefix(dir+"/", file+"/")
		}
		return m.packages[dir] == nil || strings.HasPrefix(path.Base(file), "BUILD") ||
			lang.HasExtension(file, generatorInputs...)
	})
}
