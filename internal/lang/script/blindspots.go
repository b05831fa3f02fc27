package script

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/words"
)

var weighHook = lang.ByHookName(`render componentDidMount componentDidUpdate componentWillUnmount
	componentDidCatch shouldComponentUpdate getSnapshotBeforeUpdate
	getDerivedStateFromProps getDerivedStateFromError componentWill* UNSAFE_* connectedCallback disconnectedCallback adoptedCallback
	attributeChangedCallback observedAttributes firstUpdated updated willUpdate ngOn* ngAfter* ngDoCheck canActivate intercept
	_read _write _writev _transform _flush _final _destroy _construct`)

var blindSpots = []lang.BlindSpot{
	{
		ID: "implicit-method", Wakes: lang.WithType, Fires: isImplicitMethod,
		Note: "the language calls methods of this name itself: in conversions, loops, await or JSON.stringify",
	},
	{
		ID: "computed-name", Wakes: lang.WithType,
		Note:  "its name is computed, so a use need not spell it",
		Fires: func(s lang.Subject) bool { return strings.HasPrefix(s.Name(), "[") },
	},
	{
		ID: "copied-accessor", Wakes: lang.WithType,
		Note: "spreading, Object.assign and JSON.stringify run this accessor without naming it",
		Fires: func(s lang.Subject) bool {
			flags := s.Decl().Flags
			return isOpenMember(s) && (flags.Has(facts.Setter) || flags.Has(facts.Getter) && s.Owner().Decl().Kind == facts.KindObject)
		},
	},
	{
		ID: "literal-key", Wakes: lang.WithType, Values: true,
		Note: "an object literal or an attribute can set it by its key alone",
		Fires: func(s lang.Subject) bool {
			return s.Decl().Kind == facts.KindField && s.Owner() != nil && s.Owner().Decl().Kind == facts.KindInterface
		},
	},
	{
		ID: "decorated", Wakes: lang.WithScope,
		Note: "a decorator on it or on its class may register it with a framework",
		Fires: func(s lang.Subject) bool {
			return len(s.Marks()) > 0 || isOpenMember(s) && len(s.Owner().Marks()) > 0 && (isLifecycleHook(s) || s.FamilyImports("@angular/"))
		},
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "outside-base", Wakes: lang.WithType,
		Note: "its type extends or implements one from outside the repository, which may call it",
		Fires: func(s lang.Subject) bool {
			return isOpenMember(s) && s.Decl().Kind != facts.KindConstructor && len(s.Owner().OutsideBases()) > 0
		},
		Weigh: weighHook,
	},
	{
		ID: "handed-out", Wakes: lang.WithType,
		Note:  "its object is given to code outside the repository, which may call it",
		Fires: func(s lang.Subject) bool { return isOpenMember(s) && s.Owner().HandedOut() },
		Weigh: weighHook,
	},
	{
		ID: "jsx-runtime", Wakes: lang.WithAnything,
		Note:  "compilers turn JSX into calls of a JSX runtime's exports",
		Fires: func(s lang.Subject) bool { return isModuleExport(s) && isJSXRuntime(s.Path()) },
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "loaded-export", Wakes: lang.WithProcess, Fires: isLoadedExport, Values: true,
		Note:  "a framework or tool may load its file by path and use what it exports",
		Weigh: weighLoadedExport,
	},
	{
		ID: "loaded-member", Wakes: lang.WithProcess, Fires: isLoadedMember, Values: true,
		Note: "a framework or tool may load its file by path and use the members of what it exports",
	},
	{
		ID: "platform-file", Wakes: lang.WithAnything, Values: true,
		Note:  "a build for one platform takes its file in place of the one that is imported",
		Fires: func(s lang.Subject) bool { return isModuleExport(s) && isPlatformFile(s.Path()) },
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "ambient", Wakes: lang.WithAnything, Fires: isAmbient, Values: true,
		Note: "it is declared ambiently, and merges with a declaration that is elsewhere",
	},
	{
		ID: "component-export", Wakes: lang.WithScope, Values: true,
		Note:  "a component's exports are reached through its instances",
		Fires: func(s lang.Subject) bool { return isModuleExport(s) && path.Ext(s.Path()) == ".svelte" },
	},
	{
		ID: "platform-callback", Wakes: lang.WithType, Fires: isPlatformCallback,
		Note:  "a Proxy or a stream that is given its object calls methods of this name",
		Weigh: lang.Always(lang.Expected),
	},
	{
		ID: "eval", Wakes: lang.WithScope, Fires: standsBesideEval,
		Note:  "its file calls eval, which can reach any name in scope",
		Weigh: lang.Always(lang.Remote),
	},
}

// isOpenMember reports whether s is a member that code outside its class can reach.
func isOpenMember(s lang.Subject) bool { return s.Owner() != nil && !s.Decl().Flags.Has(facts.Private) }

func isModuleExport(s lang.Subject) bool {
	return s.Decl().Flags.Has(facts.Exported) && (s.Owner() == nil || s.Decl().Kind == facts.KindConstructor)
}

func isAmbient(s lang.Subject) bool {
	if s.Decl().Kind == facts.KindInterface && (isGlobal(s) || strings.HasSuffix(s.Path(), ".d.ts") && !isModuleExport(s)) {
		return true // In a file that is no module, interface Window {} adds to the platform's.
	}
	for d := s.Decl(); d.Kind != facts.KindFile; d = &s.File().Decls[d.Parent] {
		if d.Kind == facts.KindModule && d.Flags.Has(facts.Abstract) {
			return true
		}
	}
	return false
}

func isImplicitMethod(s lang.Subject) bool {
	switch s.Name() {
	case "toString", "toLocaleString", "valueOf", "toJSON", "then", "next", "return", "throw", "handleEvent":
		return s.Owner() != nil
	case "message", "name", "stack", "cause", "length":
		return s.Decl().Flags.Has(facts.Getter)
	}
	return false
}

// isLifecycleHook recognises what frameworks call on a class that they create.
func isLifecycleHook(s lang.Subject) bool {
	name := s.Name()
	for _, prefix := range [...]string{"on", "ngOn", "before", "after", "handle"} {
		if rest, ok := strings.CutPrefix(name, prefix); ok && (rest == "" || words.IsCapitalised(rest)) {
			return true
		}
	}
	switch name {
	case constructorName, "use", "canActivate", "intercept", "transform", "catch", "configure", "validate", "execute", "run", "process", "render":
		return true
	}
	return false
}

func isLoadedExport(s lang.Subject) bool {
	if !isModuleExport(s) {
		return false
	}
	if loadedByName(s.Path()) != "" && !isPlacedByConvention(s.Path()) {
		return true
	}
	if s.Imported() {
		return false
	}
	if lang.InFolder(s.Path(), "routes") {
		return true // Each router that loads such files has its own names: clientLoader, Route, onGet.
	}
	switch s.Name() {
	case "default", mainExport, "handler", "main", "loader", "action", "activate", "deactivate", "up", "down", "setup", "teardown",
		"resolve", "load", "GET", "POST", "PUT", "PATCH", "DELETE":
		return true
	}
	// What is exported and yet FileLocal goes by another name, such as the default.
	return s.Decl().Flags.Has(facts.FileLocal) || strings.HasPrefix(s.Name(), "onRequest")
}

// isLoadedMember recognises the hooks in a tool's settings: const config = { webpack() {} }; module.exports = config.
func isLoadedMember(s lang.Subject) bool {
	const deepest = 8 // Assignments can make an object its own owner.
	top := s
	for depth := 0; depth < deepest && top.Owner() != nil; depth++ {
		top = top.Owner()
	}
	if !isOpenMember(s) || top.Decl().Parent != 0 || top.Decl().Kind != facts.KindObject {
		return false
	}
	return isLoadedExport(top) || loadedByName(s.Path()) != "" && top.Used()
}

// weighLoadedExport expects no use of a JSX component that stands among the others, since only an import loads those.
func weighLoadedExport(s lang.Subject) lang.Weight {
	if lang.HasExtension(s.Path(), ".jsx", ".tsx") && lang.InFolder(s.Path(), "components") && loadedByName(s.Path()) == "" {
		return lang.Remote
	}
	return lang.Expected
}

func isPlatformCallback(s lang.Subject) bool {
	var takers []string
	switch s.Name() {
	case "get", "set", "has", "apply", "construct", "ownKeys", "deleteProperty", "defineProperty", "getOwnPropertyDescriptor",
		"getPrototypeOf", "setPrototypeOf", "isExtensible", "preventExtensions":
		takers = []string{"Proxy"}
	case "start", "pull", "cancel", "write", "close", "abort", "transform", "flush":
		takers = []string{"ReadableStream", "WritableStream", "TransformStream"}
	}
	return s.Owner() != nil && slices.ContainsFunc(takers, func(name string) bool { return slices.Contains(s.File().Names, name) })
}

func standsBesideEval(s lang.Subject) bool {
	f := s.File()
	name := slices.Index(f.Names, "eval")
	return name > 0 && s.Owner() == nil && slices.ContainsFunc(f.Sites, func(site facts.Site) bool {
		return site.Name == facts.NameID(name) && site.Use == facts.UseCall && f.Exprs[f.Exprs[site.Expr].X].Op == facts.OpName
	})
}

var textRules = []lang.TextRule{
	{
		ID: "embedded-script", What: "a file with script in it that is not read", Code: true,
		Matches: lang.WithExtension(".astro", ".mdx", ".marko", ".coffee", ".gts", ".gjs", ".svx", ".riot"),
		Reaches: func(s lang.Subject, _ string) bool { return isSeenByOtherFiles(s) },
	},
	{
		ID: "page-template", What: "a template",
		Matches: lang.WithExtension(".html", ".htm", ".ejs", ".hbs", ".handlebars", ".pug", ".jade", ".njk", ".mustache", ".liquid", ".erb",
			".twig", ".jinja", ".jinja2", ".j2", ".tmpl", ".gohtml", ".cshtml", ".jsp", ".wxml"),
		Reaches: templateReaches,
	},
	{
		ID: "inline-handler", What: "a server's code, which may write it into a page", Foreign: true,
		Matches: lang.WithExtension(".rb", ".py", ".php", ".java", ".kt", ".cs", ".go", ".rs"),
		Only: func(s lang.Subject) bool {
			return isGlobal(s) && !s.Decl().Kind.HoldsValue() && path.Ext(s.Path()) == ".js"
		},
		Reaches: isCalledInString,
	},
	{
		ID: "handler-setting", What: "a configuration file",
		Matches: lang.WithExtension(".yml", ".yaml", ".json", ".toml", ".tf"),
		Reaches: func(s lang.Subject, line string) bool {
			stem := strings.TrimSuffix(path.Base(s.Path()), path.Ext(s.Path()))
			return isModuleExport(s) && (strings.Contains(line, stem+"."+s.Name()) || hasHandlerKey(line))
		},
	},
}

var (
	handlerKey = lazy.Compile(`(?i)(operationid|entry_?point)\w*["']?\s*[:=]`)
	// plainAttribute is an HTML attribute whose value is never code: method="post".
	plainAttribute = lazy.Compile(`\s(method|type|class|rel|role|target|autocomplete|unselectable|loading|title|alt)="[\w\s-]*"`)
)

// hasHandlerKey looks for plain words first, since the files of this rule can hold thousands of lines of translations.
func hasHandlerKey(line string) bool {
	lowered := strings.ToLower(line)
	return (strings.Contains(lowered, "operationid") || strings.Contains(lowered, "point")) && handlerKey.MatchString(line)
}

func isSeenByOtherFiles(s lang.Subject) bool {
	return s.Decl().Flags.Has(facts.Exported) || isOpenMember(s) || isGlobal(s)
}

func isGlobal(s lang.Subject) bool {
	return s.File().Flags&facts.Script != 0 && s.Decl().Parent == 0 && !s.Decl().Flags.Has(facts.Local)
}

// isCalledInString recognises onclick: "toggleAll(this)", and a line of script in a longer string.
func isCalledInString(s lang.Subject, line string) bool {
	before, _, isCalled := strings.Cut(line, s.Name()+"(")
	return isCalled && !strings.HasSuffix(before, ".") && (strings.ContainsAny(before, "\"'`") || lang.IsCompound(s.Name()))
}

// templateReaches tells code in a template from its prose: the name is called, imported, or stands in a binding.
func templateReaches(s lang.Subject, line string) bool {
	if !isSeenByOtherFiles(s) {
		return false
	}
	signs := []string{s.Name() + "(", "." + s.Name(), `="` + s.Name(), "{{", "<%", "import ", `]="`, `)="`, "*ng", "@if", "@for"}
	mayBeCode := isGlobal(s) || slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(line, sign) })
	return mayBeCode && !isOnlyMarkup(line, s.Name())
}

// isOnlyMarkup reports whether a line holds a name in plain attributes and messages alone.
func isOnlyMarkup(line, name string) bool {
	holds := func(text string) bool {
		for _, word := range lang.Words(text) {
			if word == name {
				return true
			}
		}
		return false
	}
	return strings.Contains(line, `"`) && holds(line) && !holds(lang.WithoutSentences(plainAttribute.ReplaceAllString(line, "")))
}
