package python

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

var inertBases = []string{
	"object", "Generic", "Protocol", "ABC", "NamedTuple", "TypedDict", "Exception", "BaseException", "ValueError",
	"TypeError", "KeyError", "LookupError", "AttributeError", "RuntimeError", "OSError", "AssertionError",
	"Enum", "IntEnum", "StrEnum", "Flag", "IntFlag",
}

var weighHook = lang.ByHookName(`save delete clean clean_* full_clean get_absolute_url natural_key ready handle add_arguments dispatch get post put patch head options
	form_valid form_invalid get_queryset get_context_data get_object get_form* get_success_url get_serializer* get_permissions perform_*
	has_permission has_object_permission has_add_permission has_change_permission has_delete_permission has_view_permission
	save_model formfield_for_* lookups queryset to_representation to_internal_value to_python from_db_value get_prep_value deconstruct
	validate validate_* process_request process_response process_view process_exception process_bind_param process_result_value
	load_dialect_impl model_post_init authenticate get_user run emit default handle_* do_* visit_* generic_visit on_*
	setUp tearDown setUpClass tearDownClass setUpTestData`)

var blindSpots = []lang.BlindSpot{
	{
		ID: "decorator", Note: "its decorator may register it and call it later", Wakes: lang.WithScope,
		Fires: func(s lang.Subject) bool {
			return isRegistered(s) && !isOnPlainClass(s) || isConstructor(s) && isRegistered(s.Owner())
		},
		Weigh: weighDecorator,
	},
	{
		ID: "method-decorator", Note: "its decorator may hand it to other code", Wakes: lang.WithScope, Unlikely: true,
		Fires: func(s lang.Subject) bool { return isRegistered(s) && isOnPlainClass(s) },
	},
	{
		ID: "tool-method", Note: "debuggers, pickle and the garbage collector call this special method", Wakes: lang.WithType,
		Unlikely: true,
		Fires:    func(s lang.Subject) bool { return isMethod(s) && toolMethods()[s.Name()] },
	},
	{
		ID: "special-method", Note: "Python calls special methods through operators, statements and builtins", Wakes: lang.WithType,
		Fires: func(s lang.Subject) bool {
			return isMethod(s) && (!isConstructor(s) || s.Owner().Decl().Kind == facts.KindEnum) && !toolMethods()[s.Name()] && (isSpecial(s.Name()) || isEnumHook(s.Name()))
		},
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "outside-base", Note: "its class extends a library's, which may call it", Wakes: lang.WithType,
		Fires: func(s lang.Subject) bool {
			return isMethod(s) && !s.Decl().Flags.Has(facts.Private) && slices.ContainsFunc(s.Owner().OutsideBases(), func(base string) bool {
				return !isValueBase(base) || isCommonMember(s.Name())
			})
		},
		Weigh: weighHook,
	},
	{
		ID: "metaclass", Note: "its class has a metaclass, which may collect and call it", Wakes: lang.WithScope,
		Fires: func(s lang.Subject) bool {
			return slices.Contains(s.Marks(), metaclassMark) || isMethod(s) && slices.Contains(s.Owner().Marks(), metaclassMark)
		},
		Weigh: weighHook,
	},
	{
		ID: "duck-typing", Note: "the standard library calls this method on any object that is passed as a file, mapping or loader",
		Wakes: lang.WithType,
		Fires: func(s lang.Subject) bool { return isMethod(s) && completesProtocol(s) },
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "handed-out", Note: "its object is given to a library, which may call any public method", Wakes: lang.WithType, Unlikely: true,
		Fires: func(s lang.Subject) bool {
			return isMethod(s) && !strings.HasPrefix(s.Name(), "_") && s.Owner().HandedOut()
		},
		Weigh: weighHook,
	},
	{
		ID: "hook-name", Note: "Python or a tool calls a function of this name in this place", Wakes: lang.WithAnything,
		Fires: isHook,
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "scanned-class", Note: "a framework finds such a class by its base or its place", Wakes: lang.WithAnything,
		Fires: func(s lang.Subject) bool { return isScanned(s) || isMethod(s) && isScanned(s.Owner()) },
		Weigh: weighScanned,
	},
	lang.RegisteredSubclass(isValueBase),
	{
		ID: "serialized", Note: "a serializer or a schema has a field of its name, and may read it from any object", Wakes: lang.WithType,
		Values: true, Unlikely: true,
		Fires: func(s lang.Subject) bool {
			return s.Owner() != nil && slices.ContainsFunc(s.Namesakes(), isSchemaField)
		},
	},
	{
		ID: "declared-value", Note: "Python or a framework reads a value that is declared in this place", Wakes: lang.WithScope,
		Values: true, Fires: isReadByOthers,
	},
	{
		ID: "doctest", Note: "an example in its docstring calls it, and doctest may run that", Wakes: lang.WithAnything,
		Fires: func(s lang.Subject) bool { return slices.Contains(s.Marks(), doctestMark) },
		Weigh: lang.Always(lang.Expected),
	},
}

// weighDecorator expects a use where the decorator is taken from an object, or is known to register: @app.task, @receiver(saved).
func weighDecorator(s lang.Subject) lang.Weight {
	registers := func(mark string) bool {
		return !isPlainDecorator(mark) && (strings.Contains(mark, ".") || registrars()[mark])
	}
	if slices.ContainsFunc(s.Marks(), registers) {
		return lang.Expected
	}
	return lang.Pointed
}

var registrars = lang.WordSet(`receiver shared_task task fixture action validator root_validator field_validator model_validator
	field_serializer model_serializer computed_field validates listens_for hookimpl`)

func weighScanned(s lang.Subject) lang.Weight {
	if !isMethod(s) || isConstructor(s) {
		return lang.Expected
	}
	return weighHook(s)
}

func isSchemaField(field lang.Subject) bool {
	return !field.Decl().Flags.Has(facts.Hidden) && slices.ContainsFunc(field.Owner().OutsideBases(), func(base string) bool {
		return strings.HasSuffix(base, "Serializer") || strings.HasSuffix(base, "Schema") || strings.HasSuffix(base, "ObjectType") ||
			base == "BaseModel" || base == "SQLModel"
	})
}

func isMethod(s lang.Subject) bool { return s.Decl().Kind.IsFunction() && s.Owner() != nil }

func isConstructor(s lang.Subject) bool { return isMethod(s) && s.Decl().Kind == facts.KindConstructor }

// isOnPlainClass reports whether no framework is likely to collect a method: its decorators probably only wrap it.
func isOnPlainClass(s lang.Subject) bool {
	return isMethod(s) && len(s.Owner().OutsideBases()) == 0 && len(s.Owner().Marks()) == 0 &&
		!slices.ContainsFunc(s.Marks(), func(mark string) bool { return strings.HasSuffix(mark, ".register") })
}

func isRegistered(s lang.Subject) bool {
	return slices.ContainsFunc(s.Marks(), func(mark string) bool {
		return mark != metaclassMark && mark != doctestMark && !isPlainDecorator(mark)
	})
}

// isReadByOthers recognises settings, and the fields of records, enums and a library's classes.
func isReadByOthers(s lang.Subject) bool {
	if !s.Decl().Kind.HoldsValue() {
		return false
	}
	if class := s.Owner(); class != nil && (class.Decl().Bases.Len > 0 && (len(class.OutsideBases()) > 0 || s.Decl().Flags.Has(facts.Typed)) ||
		len(class.Marks()) > 0 || class.Decl().Kind == facts.KindEnum || isScanned(class)) {
		return true
	}
	return isSpecial(s.Name()) || loadedByName(s.Path()) != "" || strings.Contains(s.Path(), "settings") || strings.Contains(s.Path(), "config")
}

// completesProtocol recognises the methods that the standard library calls on any object of the right shape.
func completesProtocol(s lang.Subject) bool {
	// A proxy passes on whatever it lacks.
	has := func(names ...string) bool {
		return s.HasMember("__getattr__") || slices.ContainsFunc(names, s.HasMember)
	}
	switch s.Name() {
	case "read", "readinto", "readline", "write", "find_spec", "find_module", "load_module", "create_module", "exec_module",
		"find_distributions", "read1", "readlines", "readable", "writelines", "writable", "seekable", "fileno", "isatty":
		return true
	case "flush", "close", "closed", "seek", "tell", "truncate", "encoding", "errors", "buffer", "detach", "peek", "name", "mode":
		return has("read", "readinto", "readline", "write", "__iter__")
	case "invalidate_caches", "get_data", "get_source", "get_code", "get_filename", "is_package", "get_resource_reader":
		return has("find_spec", "exec_module", "load_module")
	case "keys", "items", "values", "get":
		return has("__getitem__") || s.Name() == "items" && has("keys")
	case "send", "throw", "aclose":
		return has("__next__", "__anext__", "__await__")
	case "acquire", "release":
		return has("acquire") && has("release")
	case "step", "finalize":
		return has("step") && has("finalize")
	case "filter", "format":
		return s.Decl().Params.Len == 1 && s.FamilyImports("logging")
	}
	return false
}

func isEnumHook(name string) bool { return name == "_missing_" || name == "_generate_next_value_" }

// isValueBase recognises the standard bases that call no methods but their own.
func isValueBase(name string) bool {
	switch name {
	case "str", "int", "float", "bytes", "list", "dict", "set", "frozenset", "tuple", "List", "Dict",
		"OrderedDict", "defaultdict", "deque", "UserDict", "Mapping", "MutableMapping",
		"Sequence", "MutableSequence", "Iterable", "Iterator":
		return true
	}
	return false
}

func isHook(s lang.Subject) bool {
	if !s.Decl().Kind.IsFunction() {
		return false
	}
	name, file := s.Name(), s.Path()
	if strings.HasPrefix(name, "pytest_") {
		return true
	}
	if step, _, _ := strings.Cut(name, "_"); isMigration(file) && migrationSteps()[step] && !s.Decl().Flags.Has(facts.Local) {
		return true
	}
	if s.Decl().Parent != 0 {
		return false
	}
	switch base := path.Base(file); name {
	case "__getattr__", "__dir__", "lambda_handler", "load_ipython_extension", "unload_ipython_extension":
		return true
	case "create_app", "make_app":
		return s.FamilyImports("flask")
	case "setup":
		return base == "conf.py" || s.FamilyImports("sphinx") || s.FamilyImports("docutils")
	case "upgrade", "downgrade":
		return s.FamilyImports("alembic")
	case "handler":
		return takesEventAndContext(s)
	default:
		return strings.HasPrefix(base, "gunicorn") || base == "fabfile.py" || base == "dodo.py" ||
			base == "environment.py" && strings.HasSuffix(path.Dir(file), "features") ||
			strings.HasPrefix(name, "on_") && strings.Contains(file, "hooks") && s.FamilyImports("mkdocs")
	}
}

var migrationSteps = lang.WordSet("up down upgrade downgrade migrate rollback forward forwards backward backwards apply revert")

func isMigration(file string) bool {
	return lang.InFolder(file, "migrations", "migrate") || strings.Contains(file, "alembic/")
}

func takesEventAndContext(s lang.Subject) bool {
	params := s.File().Operands(s.Decl().Params)
	return len(params) == 2 && strings.HasSuffix(s.File().Name(params[0].Name), "event")
}

func isScanned(s lang.Subject) bool {
	if !s.Decl().Kind.IsType() {
		return false
	}
	if s.Owner() != nil && (s.Name() == "Meta" || s.Name() == "Config" || s.Name() == "Media") {
		return true
	}
	return slices.ContainsFunc(s.OutsideBases(), func(base string) bool {
		switch base {
		case "BaseCommand", "AppConfig", "Migration", "Spider", "CrawlSpider", "HttpUser", "BuildHookInterface":
			return true
		}
		return false
	})
}

func loadedByName(file string) string {
	switch base := path.Base(file); {
	case base == "conftest.py" || testPaths.Match(file) && strings.HasPrefix(base, "test"):
		return "the test runner loads it"
	case isMigration(file) || lang.InFolder(file, "templatetags", "settings") || isDjangoCommand(file):
		return "a framework loads the files in its folder"
	case slices.Contains([]string{"settings.py", "urls.py", "wsgi.py", "asgi.py", "admin.py", "apps.py", "models.py", "tasks.py"}, base):
		return "Django and Celery load a file of this name"
	case slices.Contains([]string{"__main__.py", "setup.py", "conf.py", "noxfile.py", "sitecustomize.py"}, base):
		return "Python or a tool loads a file of this name"
	}
	return ""
}

var textRules = []lang.TextRule{
	{ID: "template", What: "a template", Matches: isTemplate, Reaches: templateReaches},
	{
		ID: "configuration", What: "a configuration file or script", HandsClasses: true,
		Matches: isConfiguration, Reaches: configurationReaches,
	},
	{
		ID: "native-extension", What: "a native extension", Foreign: true, Reaches: extensionReaches,
		Matches: lang.WithExtension(".c", ".cc", ".cpp", ".rs"),
	},
	{
		ID: "cython-or-notebook", What: "a Cython file or a notebook", Code: true,
		Matches: lang.WithExtension(".pyx", ".pxd", ".pxi", ".ipynb", ".robot"),
		Reaches: func(s lang.Subject, _ string) bool { return !s.Decl().Flags.Has(facts.Local) },
	},
}

// extensionReaches accepts a name that is looked up through the C API, pybind11 or PyO3.
func extensionReaches(s lang.Subject, line string) bool {
	name := s.Name()
	if isConstructor(s) {
		name = s.Owner().Name()
	}
	return strings.Contains(line, `"`+name+`"`) && slices.ContainsFunc(
		[]string{"CallMethod", "GetAttr", "InternFromString", "attr(", "call_method", "intern!"},
		func(lookup string) bool { return strings.Contains(line, lookup) })
}

func isTemplate(file string) bool {
	return lang.HasExtension(file, ".html", ".htm", ".jinja", ".jinja2", ".j2", ".mako", ".tmpl", ".tpl", ".pt", ".kv") ||
		strings.Contains("/"+file, "/templates/") && !lang.HasExtension(file, ".py")
}

// templateReaches accepts an attribute. A template sees a function only if code passes it in, which is a mention.
func templateReaches(s lang.Subject, line string) bool {
	return (s.Owner() != nil || strings.Contains(line, "{") || strings.Contains(line, "%")) && strings.Contains(line, "."+s.Name())
}

func isConfiguration(file string) bool {
	base := path.Base(file)
	return lang.HasExtension(file, ".toml", ".cfg", ".ini", ".yaml", ".yml", ".json", ".conf", ".env", ".flaskenv",
		".sh", ".tf", ".service", ".xml", ".mk") ||
		base == "Procfile" || base == "Makefile" || base == "entry_points.txt" || strings.HasPrefix(base, "Dockerfile")
}

// configurationReaches accepts a name that follows its class, its module or one of its packages: "app.cli:main".
func configurationReaches(s lang.Subject, line string) bool {
	if s.Decl().Flags.Has(facts.Local) {
		return false
	}
	qualifiers := strings.Split(moduleKey(s.Path()), "/")
	if s.Owner() != nil {
		qualifiers = []string{s.Owner().Name()}
	}
	return slices.ContainsFunc(qualifiers, func(qualifier string) bool {
		return strings.Contains(line, qualifier+"."+s.Name()) || strings.Contains(line, qualifier+":"+s.Name()) ||
			strings.Contains(line, qualifier+" import ")
	})
}
