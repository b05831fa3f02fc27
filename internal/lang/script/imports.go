package script

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lang/script/pathexpr"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

func (r *reader) alias(name string, target facts.ExprID, flags facts.Flags, at syntax.Node) {
	s := slot{Decl: build.Decl{Name: name, Flags: flags, Whole: build.At(at)}}
	if flags.Has(facts.ExportOnly) && (r.b.Current() == 0 || !r.b.AtMemberLevel()) {
		s.owner = r.moduleOwner()
	}
	r.b.Decl(r.declare(s, facts.KindAlias)).Value = target
}

func (r *reader) importModule(spec string, line int, flags facts.ImportFlags) facts.ExprID {
	switch strings.TrimPrefix(spec, "node:") {
	case "child_process", "execa", "cross-spawn", "tinyexec", "zx", "shelljs", "worker_threads", "selenium-webdriver", "webdriverio":
		r.b.File.Flags |= facts.Spawns
	}
	module := r.b.Import(spec, line, flags)
	if strings.Contains(spec, "?") {
		// A bundler makes something else of the file: its text, its URL, a worker.
		return 0
	}
	return module
}

// source records the module that an import or export statement names.
func (r *reader) source(statement, source, specifiers syntax.Node) facts.ExprID {
	typesOnly := specifiers.NamedChild(0).Exists()
	for specifier := range specifiers.Named() {
		typesOnly = typesOnly && specifier.Has("type")
	}
	var flags facts.ImportFlags
	if typesOnly || statement.Has("type") {
		flags = facts.TypesOnly
	}
	spec, _ := literalText(source)
	return r.importModule(spec, source.Line(), flags)
}

func (r *reader) importStatement(n syntax.Node) {
	r.isES = r.isES || r.atFileLevel() // One inside `declare module` leaves the file's own names global.
	if clause := n.ChildOfKind("import_require_clause"); clause.Exists() {
		r.bindModule(clause.NamedChild(0), r.source(n, clause.Field("source"), syntax.Node{}), 0)
		return
	}
	clause := n.ChildOfKind("import_clause")
	var specifiers syntax.Node
	if clause.NamedCount() == 1 {
		specifiers = clause.ChildOfKind("named_imports")
	}
	module := r.source(n, n.Field("source"), specifiers)
	for part := range clause.Named() {
		switch part.Kind() {
		case "identifier":
			r.alias(part.Text(), r.b.Use(r.b.Member(module, "default"), part.Line(), facts.UseImport), 0, part)
		case "namespace_import":
			r.bindModule(part.NamedChild(0), module, 0)
		case "named_imports":
			for specifier := range part.Named() {
				name, local := specifierNames(specifier)
				r.alias(local, r.memberOf(module, name, facts.UseImport), 0, specifier)
			}
		}
	}
}

func specifierNames(specifier syntax.Node) (name syntax.Node, as string) {
	name = specifier.Field("name")
	if alias := specifier.Field("alias"); alias.Exists() {
		as, _ = keyName(alias)
	} else {
		as, _ = keyName(name)
	}
	return name, as
}

func (r *reader) bindModule(name syntax.Node, module facts.ExprID, flags facts.Flags) {
	r.namespaces[name.Text()] = true
	r.alias(name.Text(), r.b.UseAs(mainExport, module, name.Line(), facts.UseImport), flags, name)
}

// loader says how a call loads a module: at once, as require does, or as a promise.
func (r *reader) loader(call syntax.Node) (loads, promised bool) {
	if call.Kind() != "call_expression" {
		return false, false
	}
	switch callee := call.Field("function"); callee.Text() {
	case "require", "jest.requireActual", "module.require", "proxyquire":
		r.isCommonJS = true
		return call.Field("arguments").NamedChild(0).Exists(), false
	case "import", "vi.importActual":
		return true, true
	}
	return false, false
}

// importedVariable reads `const x = require("m")`, `require("m").x` and their destructured
// and awaited forms as the imports that they are. It reports whether the variable was one.
func (r *reader) importedVariable(name, value syntax.Node, flags facts.Flags) bool {
	call, key, selected := selection(value)
	if call = bare(call); !selected {
		call = value
	}
	awaited := call.Kind() == "await_expression"
	if awaited {
		call = call.NamedChild(0)
	}
	if loads, promised := r.loader(call); !loads || promised && !awaited || call.Field("arguments").NamedCount() != 1 {
		return false
	}
	spec, literal := r.specifier(call.Field("arguments").NamedChild(0))
	if !literal || name.Kind() != "identifier" && (selected || !isPlainPattern(name)) {
		return false
	}
	if argument := call.Field("arguments").NamedChild(0); argument.Kind() != "string" {
		r.value(argument)
	}
	module := r.importModule(spec, call.Line(), r.loadFlags(call))
	switch {
	case selected:
		r.alias(name.Text(), r.memberOf(module, key, facts.UseImport), flags, name)
	case name.Kind() == "identifier":
		r.bindModule(name, module, flags)
	default:
		for part := range name.Named() {
			key, local := part, part
			if part.Kind() == "pair_pattern" {
				key, local = part.Field("key"), part.Field("value")
			}
			r.alias(local.Text(), r.memberOf(module, key, facts.UseImport), flags, part)
		}
	}
	return true
}

func isPlainPattern(n syntax.Node) bool {
	for part := range n.Named() {
		renames := part.Field("key").Kind() == "property_identifier" && part.Field("value").Kind() == "identifier"
		if !renames && part.Kind() != "shorthand_property_identifier_pattern" {
			return false
		}
	}
	return n.Kind() == "object_pattern"
}

// maxTryDistance bounds the search for a try block around a load.
const maxTryDistance = 8

// loadFlags marks a load that the program expects may fail, or whose specifier was worked out.
func (r *reader) loadFlags(call syntax.Node) facts.ImportFlags {
	if call.Field("arguments").NamedChild(0).Kind() != "string" {
		return facts.Optional
	}
	for range maxTryDistance {
		if call = call.Parent(); call.Kind() == "try_statement" {
			return facts.Optional
		}
	}
	return 0
}

// loadedModule reads require(...) and import(...) anywhere else.
func (r *reader) loadedModule(call syntax.Node, use facts.Use) (facts.ExprID, bool) {
	loads, promised := r.loader(call)
	if !loads {
		return 0, false
	}
	line, first := call.Line(), call.Field("arguments").NamedChild(0)
	r.typeOf(call.Field("type_arguments"))
	spec, literal := r.specifier(first)
	for argument := range call.Field("arguments").Named() {
		if argument != first || first.Kind() != "string" {
			r.value(argument)
		}
	}
	if !literal {
		r.b.Import(spec, line, facts.Computed)
		return 0, true
	}
	if use == facts.UseType {
		return r.b.Import(spec, line, facts.TypesOnly), true
	}
	module := r.importModule(spec, line, r.loadFlags(call))
	switch {
	case placeOf(call).Kind() == "expression_statement":
	case promised && selectsFromPromise(call):
	case promised:
		if placeOf(call).Kind() == "arrow_function" {
			// Routers and lazy() take the default export of `() => import(...)`.
			r.b.Use(r.b.Member(module, "default"), line, facts.UseValue)
		}
		r.b.UseAs(mainExport, module, line, facts.UseValue)
	case use == facts.UseCall:
		return r.b.Member(module, mainExport), true
	case placeOf(call).Field("name").Kind() == "object_pattern":
		r.b.UseAs(mainExport, module, line, facts.UseQualifier)
	default:
		r.b.UseAs(mainExport, module, line, use)
	}
	if promised {
		return r.b.Builtin("Promise", module), true
	}
	return module, true
}

// specifier returns what a load asks for or, if that is not all known, how it starts.
func (r *reader) specifier(n syntax.Node) (spec string, complete bool) {
	if n.Kind() == "identifier" {
		if value := r.paths.ValueOf(n); value.Parent().Parent().Has("const") {
			n = value
		}
	}
	if text, ok := literalText(n); ok {
		return text, true
	}
	if relative, ok := pathexpr.FromHere(r.paths.Text(n)); ok {
		start, _, isComputed := strings.Cut(relative, pathexpr.Any)
		if isComputed {
			start = withoutBuildFolder(start)
		}
		return start, !isComputed
	}
	if spec, _ = literalEnds(n); spec == "" {
		spec = fixedPart(r.paths.Text(n))
	}
	return spec, false
}

// fixedPart returns what narrows a path whose start is not known: the name of a JSON file, or else its first folders.
//
//	require(path.resolve(process.cwd(), `src/lang/${file}`))
func fixedPart(path string) string {
	parts := strings.Split(path, pathexpr.Any)
	if last := parts[len(parts)-1]; strings.HasSuffix(last, ".json") {
		return strings.TrimLeft(last, "./")
	}
	for _, part := range parts[:len(parts)-1] {
		if folders := strings.TrimLeft(part, "./"); strings.HasSuffix(folders, "/") {
			return strings.TrimLeft(withoutBuildFolder("./"+folders), "./")
		}
	}
	return ""
}

// selectsFromPromise reports whether what is taken from a promised module is written right there.
func selectsFromPromise(call syntax.Node) bool {
	place := placeOf(call)
	if place.Kind() == "await_expression" {
		place = placeOf(place)
		return place.Kind() == "member_expression" || place.Kind() == "expression_statement" || place.Field("name").Kind() == "object_pattern"
	}
	callback := place.Parent().Field("arguments").NamedChild(0)
	return lastName(place) == "then" && strings.HasPrefix(callback.Field("parameters").NamedChild(0).Text(), "{")
}
