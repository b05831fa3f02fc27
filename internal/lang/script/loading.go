package script

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// importURL records `new URL("./worker.js", import.meta.url)`, by which bundlers load a file.
func (r *reader) importURL(arguments syntax.Node) {
	if spec, ok := literalText(arguments.NamedChild(0)); ok && arguments.NamedChild(1).Text() == "import.meta.url" && strings.HasPrefix(spec, ".") {
		r.b.Import(spec, arguments.Line(), facts.Optional)
	}
}

// importFolder records a folder whose files a framework is told to load.
func (r *reader) importFolder(n syntax.Node) {
	if folder, _ := r.specifier(n); strings.Trim(folder, "./") != "" {
		r.b.Import(strings.TrimPrefix(folder, "./")+"/", n.Line(), facts.Computed)
	}
}

// importGlobs records the patterns of import.meta.glob and require.context.
func (r *reader) importGlobs(patterns syntax.Node) {
	if patterns.Kind() == "array" {
		for pattern := range patterns.Named() {
			r.importGlobs(pattern)
		}
	} else if pattern, _ := literalEnds(patterns); !strings.HasPrefix(pattern, "!") {
		if wildcard := strings.IndexAny(pattern, "*{[?("); wildcard >= 0 {
			pattern = pattern[:wildcard]
		}
		r.b.Import(pattern, patterns.Line(), facts.Computed)
	}
}

// noteLoading records calls that load files without importing them, or that start a process or open a page in a browser.
func (r *reader) noteLoading(c *callSite) {
	if len(c.args) == 0 {
		return
	}
	r.noteTakenPaths(c)
	r.noteFakes(c)
	if strings.Contains(strings.ToLower(c.name), "autoload") {
		r.importFolder(c.args[0])
	}
	switch c.name {
	case "register":
		if len(c.args) == 2 {
			r.importFolder(property(c.args[1], "dir"))
		}
	case "spawn", "spawnSync", "Command":
		if root := chainRoot(c.callee).Text(); root == "Bun" || root == "Deno" {
			r.b.File.Flags |= facts.Spawns
		}
	case "visit", "goto":
		if object := c.callee.Field("object").Text(); object == "cy" || strings.HasSuffix(strings.ToLower(object), "page") {
			r.b.File.Flags |= facts.Spawns
		}
	case "glob", "globEager", "context":
		if object := c.callee.Field("object").Text(); object == "import.meta" || object == "require" {
			r.importGlobs(c.args[0])
		}
	case "mock", "doMock", "unmock", "unstable_mockModule", "resolve":
		named := c.args[0]
		if named.Field("function").Text() == "import" {
			named = named.Field("arguments").NamedChild(0) // vi.mock(import("./db"))
		}
		spec, ok := literalText(named)
		object := c.callee.Field("object").Text()
		isPath := len(c.args) == 1 && strings.HasPrefix(spec, ".") && strings.Count(spec, "/") > 1
		if ok && (object == "vi" || object == "jest" || object == "require" || isPath) {
			r.b.Import(spec, c.node.Line(), facts.Optional|mockFlags(c))
		}
	case "requireMock", "importMock":
		if spec, ok := literalText(c.args[0]); ok {
			r.b.Import(spec, c.node.Line(), facts.Optional|facts.Mocked)
		}
	}
}
