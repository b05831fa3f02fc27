package resolve

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// fileTests are the tests that one file declares, the skipped ones included.
type fileTests struct {
	all []Symbol
	// byType lists each test under every type around it.
	byType map[*Type][]Symbol
	lends  bool
}

func (g *Graph) testsIn(file int32) *fileTests {
	f := g.File(file)
	if f.tests != nil {
		return f.tests
	}
	found := &fileTests{byType: map[*Type][]Symbol{}}
	f.tests = found
	for id := range f.Decls {
		s := f.Symbol(facts.DeclID(id))
		found.lends = found.lends || f.Decls[id].Testing.Has(facts.Hook|facts.GlobalHook) || f.Decls[id].Flags.Has(facts.Injectable)
		if !g.IsDeclaredTest(s) || f.Decls[id].Testing.Has(facts.GlobalHook) {
			continue
		}
		found.all = append(found.all, s)
		for at := s.Decl; at != 0; at = f.Decls[at].Parent {
			if t := g.typeAround(f.Symbol(at)); t != nil {
				found.byType[t] = append(found.byType[t], s)
			}
		}
	}
	return found
}

// typeAround is OwnerType, and also the type of a test that is written in a block: "adds" { }.
func (g *Graph) typeAround(s Symbol) *Type {
	parent := Symbol{s.File, g.Decl(s).Parent}
	if owner := g.OwnerType(s); owner != nil || !g.Decl(parent).Kind.HasMembers() {
		return owner
	}
	return g.TypeAt(parent)
}

// IsDeclaredTest reports whether s is written as a test, whether or not it is skipped.
func (g *Graph) IsDeclaredTest(s Symbol) bool {
	d := g.Decl(s)
	if !d.Flags.Has(facts.Test) || d.Testing.Has(facts.Hook) {
		return false
	}
	// A test in a test file is one even if the product imports that file, which is costly to find out.
	isInTestFile := d.Kind != facts.KindFile && g.tree.Files[s.File].Test && g.Summary(s.File).Has&facts.HasTests != 0
	return isInTestFile || g.IsTestCode(s)
}

// isWithin reports whether s, or anything around it, has a mark.
func (g *Graph) isWithin(s Symbol, mark facts.Testing) bool {
	f, id := g.File(s.File), s.Decl
	for id != 0 && !f.Decls[id].Testing.Has(mark) {
		id = f.Decls[id].Parent
	}
	return f.Decls[id].Testing.Has(mark)
}

// IsSkipped reports whether s is test code that is always skipped.
func (g *Graph) IsSkipped(s Symbol) bool { return g.isWithin(s, facts.Skipped) && g.IsTestCode(s) }

// IsTemplate reports whether a test runs only where its type is inherited or included.
// A class inside an abstract one may run on its own, but a group inside shared examples does not.
func (g *Graph) IsTemplate(test Symbol) bool {
	d := g.Decl(test)
	if d.Kind == facts.KindTest {
		return g.isWithin(test, facts.Template)
	}
	return d.Kind.IsFunction() && g.Decl(Symbol{test.File, d.Parent}).Testing.Has(facts.Template)
}

// IsTest reports whether a test runner runs the symbol for its own sake. A class is a test if it has
// only tests that it inherits, and a file is one if it holds any that run, since its top level runs with them.
func (g *Graph) IsTest(s Symbol) bool {
	switch {
	case !g.IsTestCode(s):
		return false
	case s.Decl != 0:
		return (g.IsDeclaredTest(s) || g.onlyInheritsTests(s)) && !g.IsSkipped(s)
	}
	return g.holdsTests(s.File, func(test Symbol) bool { return !g.IsSkipped(test) })
}

// HoldsTests reports whether a file is of use to a test runner. A skipped test counts, since it must still load.
func (g *Graph) HoldsTests(file int32) bool {
	return g.holdsTests(file, func(Symbol) bool { return true })
}

func (g *Graph) holdsTests(file int32, counts func(Symbol) bool) bool {
	if g.FamilyOf[file] == nil {
		return g.tree.Files[file].Test
	}
	isRun := func(test Symbol) bool { return counts(test) && !g.IsTemplate(test) }
	return slices.ContainsFunc(g.TestsOfFile(file), isRun) || g.isTestScript(file)
}

// TestsOfFile lists a file's tests, skipped or not, and its classes that only inherit theirs.
func (g *Graph) TestsOfFile(file int32) []Symbol {
	f, tests := g.File(file), slices.Clip(g.testsIn(file).all)
	for id := range f.Decls {
		if s := f.Symbol(facts.DeclID(id)); g.onlyInheritsTests(s) {
			tests = append(tests, s)
		}
	}
	return tests
}

// isTestScript recognises tests that have no symbols: a test file that nothing loads, and whose top level does something.
func (g *Graph) isTestScript(file int32) bool {
	f := g.File(file)
	if !g.tree.Files[file].Test || g.LendsToTests(file) || !f.Family.Has(lang.Untyped|lang.ScriptsArePrograms|lang.MacrosDeclare) {
		return false
	}
	hasOwnTests := slices.ContainsFunc(g.testsIn(file).all, func(test Symbol) bool { return !g.IsTemplate(test) })
	acts := func(site facts.Site) bool { return site.Use == facts.UseCall && f.Visible(site.Owner).Decl == 0 }
	return !hasOwnTests && (slices.ContainsFunc(f.Sites, acts) || f.Decls[0].Flags.Has(facts.OpenEnded)) && !g.IsLoaded(file)
}

// IsNamedLikeTest tells a test file from the helpers and samples in its folder, by its own name.
func (g *Graph) IsNamedLikeTest(file int32) bool {
	name := strings.ToLower(path.Base(g.tree.Files[file].Path))
	return g.tree.Files[file].Test && (strings.Contains(name, "test") || strings.Contains(name, "spec"))
}

// LendsToTests reports whether a file has hooks or fixtures.
func (g *Graph) LendsToTests(file int32) bool { return g.testsIn(file).lends }

// IsLoaded reports whether anything imports or preloads a file.
func (g *Graph) IsLoaded(file int32) bool {
	return len(g.Preloads(file)) > 0 || len(g.Importers(int(file))) > 0
}

func (g *Graph) onlyInheritsTests(s Symbol) bool {
	d := g.Decl(s)
	isHeir := d.Kind.IsType() && d.Bases.Len > 0 && !d.Flags.Has(facts.Hidden)
	if !isHeir || d.Testing.Has(facts.Template) || !g.IsTestCode(s) {
		return false
	}
	declaresTests := func(t *Type) bool { return len(g.TestsOfType(t)) > 0 }
	return !declaresTests(g.TypeAt(s)) && slices.ContainsFunc(g.Ancestry(g.TypeAt(s)), declaresTests)
}

// TestsOfType lists the tests that are declared in a type or attached to it, skipped or not.
func (g *Graph) TestsOfType(t *Type) []Symbol {
	if t.tests != nil || g.File(t.Symbol.File).IsPrelude() {
		return t.tests
	}
	var files []int32
	for _, part := range t.Parts {
		files = AppendNew(files, part.File)
	}
	if t.Name != "" && g.IsTestCode(t.Symbol) {
		const attachesTests = facts.HasReceivers | facts.HasTests
		for _, file := range g.Mentioning(g.FamilyOfType(t), g.NameOf(t.Symbol)) {
			if g.Summary(file).Has&attachesTests == attachesTests {
				files = AppendNew(files, file)
			}
		}
	}
	tests := []Symbol{}
	for _, file := range files {
		tests = append(tests, g.testsIn(file).byType[t]...)
	}
	t.tests = slices.Clip(tests)
	return t.tests
}

// IsNamedByTests reports whether any test file of the family mentions one of a file's names, whatever it means there.
func (g *Graph) IsNamedByTests(file int32, name facts.NameID) bool {
	f := g.File(file)
	return slices.ContainsFunc(g.Mentioning(f.Family, f.Interned(name)), func(other int32) bool {
		return g.tree.Files[other].Test || g.Summary(other).Has&facts.HasTests != 0
	})
}
