package ruby

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/words"
)

// inertBases call only methods that implicitMethods lists.
var inertBases = []string{
	"Object", "BasicObject", "Comparable", "Enumerable", "Forwardable", "Singleton", "Concern", "FileUtils",
	"StandardError", "RuntimeError", "ArgumentError", "Exception",
}

var weighHook = lang.ByHookName(`perform call to_param to_s as_json serializable_hash validate validate_each cast
	serialize deserialize connect subscribed unsubscribed
	receive default_url_options append_info_to_payload after_* before_* up down change`)

var blindSpots = []lang.BlindSpot{
	{
		ID: "implicit-method", Note: "Ruby and its libraries call this method through operators, conversions and protocols", Wakes: lang.WithType,
		Fires: func(s lang.Subject) bool {
			name := s.Name()
			return isMethod(s) && (!isMethodName(name) || strings.HasPrefix(name, "to_") || implicitMethods()[name] ||
				name == instantiation && s.Decl().Flags.Has(facts.Static))
		},
	},
	{
		ID: "load-hook", Note: "Ruby calls this hook when the class or module is inherited or mixed in", Wakes: lang.WithScope,
		Fires: func(s lang.Subject) bool { return isMethod(s) && loadHooks()[s.Name()] },
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "method-missing", Note: "method_missing answers calls of any name that its class lacks", Wakes: lang.WithType,
		Fires: func(s lang.Subject) bool { return isMethod(s) && strings.Contains(s.Name(), "_missing") },
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "outside-base", Note: "its class extends or mixes in a library's, which may call it", Wakes: lang.WithType, Values: true,
		Fires: func(s lang.Subject) bool { return isMember(s) && hasOutsideBase(s) },
		Weigh: weighHook,
	},
	lang.RegisteredSubclass(func(base string) bool {
		return strings.HasSuffix(base, "Error") || base == "Struct" || base == "Comparable"
	}),
	{
		ID: "core-extension", Note: "it is added to a core class, so any value may receive it", Wakes: lang.WithAnything,
		Fires: func(s lang.Subject) bool {
			return isMethod(s) && coreClasses()[s.Owner().Name()] && s.Owner().Decl().Parent == 0
		},
		Weigh: weighHook,
	},
	{
		ID: "reopened-class", Note: "its class seems to be a library's, reopened here, and the library may call it", Wakes: lang.WithAnything,
		Fires: func(s lang.Subject) bool { return isMethod(s) && patchesLibrary(s) },
	},
	{
		ID: "own-macro", Note: "it is given to a macro of the project's, which may run it", Wakes: lang.WithScope, Unlikely: true,
		Fires: func(s lang.Subject) bool { return isMethod(s) && len(s.Marks()) > 0 && !hasOutsideBase(s) },
	},
	{
		ID: "inherited-test", Note: "its class descends from a test case, so a test runner may call it", Wakes: lang.WithAnything,
		Fires: func(s lang.Subject) bool {
			isRun := strings.HasPrefix(s.Name(), "test") || isTestHook(s.Name())
			return isRun && isMethod(s) && slices.ContainsFunc(s.OutsideBases(), isNamedLikeTestCase)
		},
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "migration", Note: "a runner finds migrations in this folder and calls them", Wakes: lang.WithAnything,
		Fires: func(s lang.Subject) bool {
			return lang.InFolder(s.Path(), migrationFolders...) && (s.Decl().Kind.IsType() || isMethod(s) && migrationSteps()[s.Name()])
		},
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "rails-convention", Note: "Rails finds code in this folder by its name", Wakes: lang.WithAnything,
		Fires: func(s lang.Subject) bool {
			switch file := s.Path(); {
			case lang.InFolder(file, "app/policies", "app/serializers", "app/decorators", "config/initializers"):
				return true
			case lang.InFolder(file, "app", "db", "config", "generators"):
				return hasOutsideBase(s) && (!lang.InFolder(file, "app/models") || !isMethod(s)) || !isMethod(s) && lang.InFolder(file, "app/helpers")
			}
			return false
		},
		Weigh: func(s lang.Subject) lang.Weight {
			if isMethod(s) && lang.InFolder(s.Path(), "app/controllers") && s.Used() {
				return lang.Remote // A route or a filter names it, and that has been followed.
			}
			return lang.Pointed
		},
	},
}

var (
	migrationFolders = []string{"migrate", "migrations", "post_migrate", "db/data"}
	migrationSteps   = lang.WordSet("up down change")
)

func isMember(s lang.Subject) bool { return !s.Decl().Kind.HasMembers() && s.Owner() != nil }

func isMethod(s lang.Subject) bool { return s.Decl().Kind.IsFunction() && s.Owner() != nil }

func hasOutsideBase(s lang.Subject) bool {
	return slices.ContainsFunc(s.OutsideBases(), func(base string) bool { return base != "Struct" })
}

// patchesLibrary goes by custom: a project's own code lies on a path that spells its outermost module.
func patchesLibrary(s lang.Subject) bool {
	file := s.Path()
	if lang.InFolder(file, "ext", "core_ext", "patches", "monkey_patches", "monkeypatches", "freedom_patches") {
		return true
	}
	outermost := s.Decl()
	for outermost.Parent != 0 {
		outermost = &s.File().Decls[outermost.Parent]
	}
	name := s.File().Name(outermost.Name)
	joined := strings.ToLower(name)
	return name != "" && !strings.Contains(strings.NewReplacer("_", "", "-", "").Replace(file), joined) &&
		(s.FamilyImports(joined+"/") || s.FamilyImports(words.Snake(name)+"/") || requires(s.File(), words.Snake(name)))
}

func requires(file *facts.File, library string) bool {
	return slices.ContainsFunc(file.Imports, func(i facts.Import) bool { return i.Spec == library })
}

func loadedByName(file string) string {
	switch {
	case isTestPath(file):
		return "the test runner loads it"
	case lang.InFolder(file, "config", "db", "app/views", "_plugins") || lang.InFolder(file, migrationFolders...) || path.Ext(file) != ".rb":
		return "a framework or tool loads it by its place"
	case path.Base(path.Dir(file)) == "lib":
		return "Bundler loads a gem's main file by its name"
	}
	return ""
}

var textRules = []lang.TextRule{
	{
		ID: "template", What: "a template",
		Matches: func(file string) bool {
			return slices.Contains([]string{".erb", ".haml", ".slim", ".liquid", ".mustache", ".rhtml", ".rabl", ".html"}, path.Ext(file))
		},
		Reaches: func(s lang.Subject, line string) bool { return isCodeInTemplate(s.Name(), line) },
	},
	{
		ID: "native-extension", What: "a native extension", Foreign: true,
		Matches: func(file string) bool {
			return slices.Contains([]string{".c", ".h", ".cc", ".cpp", ".hpp", ".java", ".rs"}, path.Ext(file)) && lang.InFolder(file, "ext")
		},
		Reaches: func(s lang.Subject, line string) bool {
			name := s.Name()
			if s.Decl().Kind == facts.KindConstructor && s.Owner() != nil {
				name = s.Owner().Name()
			}
			return strings.Contains(line, `"`+name+`"`) || strings.Contains(line, "::"+name+`"`)
		},
	},
	{
		ID: "class-in-settings", What: "a settings file", HandsClasses: true,
		Matches: func(file string) bool {
			return lang.HasExtension(file, ".yml", ".yaml") && !strings.HasPrefix(file, ".") && !lang.InFolder(file, "locales", "fixtures")
		},
		Reaches: func(s lang.Subject, line string) bool {
			return s.Decl().Kind.IsType() && standsAloneInYAML(s.Name(), line)
		},
	},
	{
		ID: "configuration", What: "a configuration file or script",
		Matches: func(file string) bool {
			return slices.Contains([]string{".yml", ".yaml", ".sh", ".cron"}, path.Ext(file)) || path.Base(file) == "Procfile" || path.Base(file) == "Gemfile"
		},
		Reaches: func(s lang.Subject, line string) bool {
			return !isMethod(s) || s.Decl().Kind == facts.KindConstructor || strings.Contains(line, s.Owner().Name()) || strings.Contains(line, "<%")
		},
	},
}

// standsAloneInYAML reports whether a class's name is a whole key, value or item, and so is no word of a sentence.
func standsAloneInYAML(name, line string) bool {
	line, _, _ = strings.Cut(" "+line, " #")
	line = strings.NewReplacer("::", "/", "!ruby/object:", "", "!ruby/class", "").Replace(line)
	for part := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(":,[]{}", r) }) {
		if part = strings.Trim(part, ` -"'`); !strings.Contains(part, " ") && path.Base(part) == name {
			return true
		}
	}
	return false
}

// isCodeInTemplate tells code from the prose around it. A tag may span lines, so a line without one goes by its looks.
func isCodeInTemplate(name, line string) bool {
	line = strings.TrimSpace(line)
	for _, sign := range [...]string{"<%", "%>", "{{", "{%", "#{", "." + name, name + "(", name + ".new", name + "::", name + ","} {
		if strings.Contains(line, sign) {
			return true
		}
	}
	const shortLine = 4
	return strings.ContainsAny(name, "_?!") || strings.HasPrefix(line, "-") ||
		!strings.Contains(line, "<") && (strings.ContainsAny(line, "=:") || len(strings.Fields(line)) <= shortLine)
}
