package script

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/script/pathexpr"
	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// taking says what is known to be done with a path.
type taking uint8

const (
	// onlyHeld paths are only written down.
	onlyHeld taking = iota
	// loaded paths name a script, or a folder of them where a part is computed.
	loaded
	// searched paths name a folder whose files are listed.
	searched
	// commanded paths stand among the words of a command line.
	commanded
)

// pathTakers are the functions and classes that take a path among their first two arguments, by their last name.
var pathTakers = map[string]taking{
	"fork": loaded, "Worker": loaded, "SharedWorker": loaded, "JestWorker": loaded, "Piscina": loaded, "Tinypool": loaded, "pool": loaded,
	"execaNode": loaded, "runScript": loaded, "importScripts": loaded, "addModule": loaded, "rewire": loaded, "esmock": loaded,
	"importFresh": loaded, "jiti": loaded, "ssrLoadModule": loaded, "addScriptTag": loaded,

	"spawn": commanded, "spawnSync": commanded, "exec": commanded, "execSync": commanded, "execFile": commanded, "execFileSync": commanded,
	"execa": commanded, "execaSync": commanded, "execaCommand": commanded, "execAsync": commanded, "Command": commanded,

	"readdir": searched, "readdirSync": searched, "opendir": searched, "opendirSync": searched, "readDir": searched, "glob": searched,
	"globSync": searched, "globby": searched, "globbySync": searched, "fg": searched, "fastGlob": searched, "requireDir": searched,
	"requireAll": searched, "requireDirectory": searched, "commandDir": searched, "loadModules": searched,
}

var (
	// pathOptions are the keys under which those functions take the path in an object.
	pathOptions = [...]string{"filename", "dirname", "dir", "cwd", "path", "cmd", "args"}
	// loadedKinds starts the name of a setting that a runner of such files takes: migrationsDirectory, seeds.
	loadedKinds = lazy.Compile(`^(?i:migrations?|seed(?:s|ers)?|entities|subscribers|` +
		`(?:plugins?|commands?|jobs?|tasks?)(?:dir|directory|folder|path))(?i:dir|directory|folder|path|ts)?$`)
	folderKeys = []string{"directory", "dir", "path", "pathTs", "glob", "folder"}
)

// noteTakenPaths records the paths that a call starts, loads or searches.
func (r *reader) noteTakenPaths(c *callSite) {
	name := c.name
	if name == "sync" || name == "async" {
		name = lastName(c.callee.Field("object"))
	}
	how, takes := pathTakers[name]
	if !takes || chainRoot(c.callee).Text() == "import.meta" {
		return
	}
	for _, argument := range c.args[:min(len(c.args), 2)] {
		if argument.Kind() != "object" {
			if how == commanded || argument == c.args[0] {
				r.handOver(argument, how)
			}
			continue
		}
		for _, key := range pathOptions {
			r.handOver(property(argument, key), how)
		}
	}
}

// noteFolderSetting records `migrationsDirectory: folder` and `migrations: { directory: folder }`.
func (r *reader) noteFolderSetting(key string, value syntax.Node) {
	const shortest = len("seed")
	if len(key) < shortest || !strings.ContainsRune("mMsSepcjt", rune(key[0])) || !loadedKinds.MatchString(key) {
		return
	}
	r.handOver(value, searched)
	for _, inner := range folderKeys {
		r.handOver(property(value, inner), searched)
	}
}

// noteHeldPath records a string, or an expression that joins strings, if it is written like a path.
func (r *reader) noteHeldPath(n syntax.Node) {
	place := placeOf(n)
	isPart := isConcatenation(place) || place.Kind() == "arguments" && pathexpr.IsJoin(place.Parent().Field("function"))
	if isPart || isSpecifier(place) {
		return
	}
	text := r.paths.Text(n)
	switch hasFolder := strings.Contains(text, "/"); {
	case isScriptName(text) && (hasFolder || r.testDepth == 0):
	case !hasFolder || strings.HasPrefix(text, "/"): // The last is most often a route.
		return
	case n.Kind() != "call_expression" && strings.HasPrefix(text, pathexpr.Any): // And this one a URL.
		return
	}
	r.addPath(text, n.Line(), onlyHeld)
}

// isSpecifier reports whether a place is the arguments of a call that is recorded as an import.
func isSpecifier(place syntax.Node) bool {
	switch place.Parent().Field("function").Text() {
	case "require", "import", "jest.mock", "jest.doMock", "vi.mock", "vi.doMock":
		return true
	}
	return false
}

func isConcatenation(n syntax.Node) bool {
	return n.Kind() == "binary_expression" && n.Field("operator").Kind() == "+"
}

func (r *reader) handOver(n syntax.Node, how taking) {
	switch n = bare(n); {
	case !n.Exists():
	case n.Kind() == "array":
		for element := range n.Named() {
			r.handOver(element, how)
		}
	case how == commanded:
		for word := range strings.FieldsSeq(r.paths.Text(n)) {
			if word = strings.Trim(word, `"'`); strings.ContainsAny(word, "/.") {
				r.addPath(word, n.Line(), loaded)
			}
		}
	default:
		r.addPath(r.paths.Text(n), n.Line(), how)
	}
}

func (r *reader) addPath(text string, line int, how taking) {
	if spec := handedSpec(text, how); spec != "" {
		r.b.Import(spec, line, facts.Computed|facts.HandedPath)
	}
}

// handedSpec writes a path as facts.HandedPath wants it, or returns "" for one that cannot lead to a script.
func handedSpec(text string, how taking) string {
	if relative, ok := pathexpr.FromHere(text); ok {
		text = relative
	} else {
		text = strings.TrimLeft(strings.TrimPrefix(text, "<rootDir>"), pathexpr.Any+"/")
	}
	text = withoutBuildFolder(text)
	if at := strings.LastIndex(text, "*/"); at >= 0 && how == onlyHeld && isScriptName(text) && !strings.Contains(text[at+1:], "*") {
		text = text[at+2:] // Of "./*/worker.js", the end says most.
	}
	start, isPattern := text, false
	if at := strings.IndexAny(text, "*{[?("); at >= 0 {
		start, isPattern = text[:strings.LastIndexByte(text[:at], '/')+1], true
	}
	switch {
	case strings.ContainsAny(start, " :<>=,\n"+pathexpr.Here) || strings.Contains(start, "node_modules") || namesData(text):
		return ""
	case start == "":
		return ""
	case how == searched && !isPattern && !isScriptName(text):
		return strings.TrimSuffix(text, "/") + "/*"
	case isPattern && (how != onlyHeld || isScriptName(text) && !strings.Contains(text, "**")):
		return start + "*" + patternEnd(text)
	}
	return strings.TrimSuffix(start, "/")
}

// patternEnd returns the fixed end of a pattern's last part: ".job.js" of "jobs/*.job.js".
func patternEnd(pattern string) string { return pattern[strings.LastIndexAny(pattern, "*}])?/")+1:] }

// withoutBuildFolder cuts a path into a build's output down to the end that it shares with its source.
func withoutBuildFolder(text string) string {
	for _, folder := range [...]string{"/dist/", "/build/", "/out/"} {
		if _, inside, found := strings.Cut("/"+text, folder); found {
			return inside
		}
	}
	return text
}

var scriptExtensions = []string{".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".tsx", ".jsx", ".vue", ".svelte"}

func isScriptName(text string) bool {
	return slices.Contains(scriptExtensions, path.Ext(text)) && len(path.Base(text)) > len(path.Ext(text))
}

func namesData(text string) bool {
	return lang.HasExtension(text, ".json", ".sql", ".md", ".txt", ".css", ".scss", ".html", ".svg", ".png", ".jpg", ".yml", ".yaml")
}
