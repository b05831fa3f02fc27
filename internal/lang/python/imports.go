package python

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// importModules reads `import a.b` and `import a.b as c`.
func (w *walker) importModules(n syntax.Node) {
	for item := range n.Fields("name") {
		spec, alias := importedName(item)
		module := w.Import(spec, item.Line(), w.importFlags)
		if alias == "" {
			spec, _, _ = strings.Cut(spec, ".")
			alias, module = spec, w.Module(spec)
		}
		w.bindImport(alias, spec, module, item)
	}
}

// importNames reads `from a import b as c` and `from a import *`.
func (w *walker) importNames(n syntax.Node) {
	spec := dottedName(n.Field("module_name").Text())
	if isGuardedOverride(n, spec) {
		defer func(flags facts.ImportFlags) { w.importFlags = flags }(w.importFlags)
		w.importFlags |= facts.Optional
	}
	defer w.probeIf(w.importFlags&facts.Optional != 0)()
	module := w.Import(spec, n.Line(), w.importFlags)
	if n.Has("wildcard_import") {
		w.Open(module, facts.Visible|facts.Reexported)
	}
	if w.importFlags&facts.Optional != 0 && !isStandard(spec) {
		module = w.Union(module, w.Builtin(plainStr)) // The code expects that a name may be missing, so none is a certain break.
	}
	if !strings.HasSuffix(spec, ".") {
		spec += "."
	}
	for item := range n.Fields("name") {
		name, alias := importedName(item)
		if alias == "" {
			alias = name
		}
		if spec != "typing." && spec != "collections.abc." {
			w.Import(spec+name, item.Line(), w.importFlags|facts.Optional) // The name may be a submodule.
		}
		w.bindImport(alias, spec+name, w.Use(w.Member(module, name), item.Line(), facts.UseImport), item)
	}
}

var overrideWords = lang.WordSet("settings config conf local override overrides secrets")

// isGuardedOverride recognises the import of one installation's own settings, which the repository works without:
//
//	if (BASE / "local_settings.py").exists():
//	    from .local_settings import *
func isGuardedOverride(statement syntax.Node, spec string) bool {
	guard := statement.Parent().Parent().Field("condition").Text()
	testsExistence := slices.ContainsFunc([]string{"exists(", "isfile(", "is_file(", "find_spec("}, func(test string) bool {
		return strings.Contains(guard, test)
	})
	return testsExistence && slices.ContainsFunc(strings.Split(lastPart(spec), "_"), func(word string) bool { return overrideWords()[word] })
}

func importedName(item syntax.Node) (name, alias string) {
	if item.Kind() == "aliased_import" {
		return dottedName(item.Field("name").Text()), item.Field("alias").Text()
	}
	return dottedName(item.Text()), ""
}

// dottedName joins a name that may be continued over lines.
func dottedName(text string) string { return lang.WithoutSpaces(strings.ReplaceAll(text, "\\", "")) }

func (w *walker) bindImport(name, origin string, target facts.ExprID, at syntax.Node) {
	w.origins[name] = origin
	if w.frame.isGlobal(name) {
		w.Decl(w.DeclareIn(0, build.Decl{Name: name, Kind: facts.KindAlias, Whole: build.At(at)})).Value = target
		return
	}
	w.frame.add(name)
	w.Alias(name, target, 0, build.At(at))
}

// exportList reads the names that __all__ is given.
func (w *walker) exportList(n syntax.Node) {
	switch n.Kind() {
	case "string":
		if name, ok := literal(n); ok {
			defer w.Excuse(facts.Probing)() // It may name a submodule.
			w.Use(w.Global(name, facts.WantAny), n.Line(), facts.UseImport)
			return
		}
	case "list", "tuple", "expression_list", "binary_operator", "parenthesized_expression":
		for item := range n.Named() {
			w.exportList(item)
		}
		return
	}
	w.expr(n)
}

// importByName reads a call that imports the module which its first argument spells.
func (w *walker) importByName(call syntax.Node) facts.ExprID {
	name := argument(call, 0, "name")
	if spec, ok := literal(name); ok && isDottedName(strings.TrimLeft(spec, ".")) {
		return w.Import(spec, call.Line(), facts.Optional)
	}
	w.Import(w.patternOf(name).prefix, call.Line(), facts.Computed|facts.Optional)
	w.loadsAt = call.Line()
	return w.Module(anyModule)
}
