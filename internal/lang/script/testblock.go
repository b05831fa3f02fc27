package script

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

var (
	testFunctions = lang.WordSet("it test specify fit xit xtest xspecify")
	skipWords     = lang.WordSet("skip todo fixme xit xtest xspecify xdescribe xcontext")
)

// testBlock reads it("title", fn) as a test and describe("title", fn) as the scope of some.
func (r *reader) testBlock(c *callSite) bool {
	if r.skipping && isHookName(c.name) && len(c.args) > 0 && isFunction(c.args[0]) {
		r.skippedHook(c)
		return true
	}
	if len(c.args) < 2 || !slices.ContainsFunc(c.args[1:], isFunction) {
		return false
	}
	root := chainRoot(c.callee).Text()
	skipping := r.skipping || isSkipped(c)
	switch {
	case root == "describe" || root == "xdescribe" || root == "fdescribe" || root == "xcontext" || root == "suite" ||
		root == "context" && c.name == root || c.name == "describe":
	case strings.HasPrefix(c.name, "before") || strings.HasPrefix(c.name, "after") || c.name == "step":
		return false
	case testFunctions()[root] || c.name == "test" || c.name == "it":
		title, ok := literalText(c.args[0])
		if !ok {
			title = strings.Trim(c.args[0].Text(), "`")
		}
		whole := wholeStatement(c.node)
		d := build.Decl{
			Name: oneLine(title), Kind: facts.KindTest, Flags: facts.FileLocal | facts.Local | facts.Test,
			Whole: build.At(whole), NameAt: build.At(c.args[0]), Doc: build.DocBefore(whole),
		}
		if r.inTemplate || d.Name == "" {
			return false
		}
		if r.testDepth == 0 {
			d.Flags |= facts.Escapes // It may be no test at all: schema.test("positive", check).
		}
		if r.besideCode {
			d.Flags |= facts.TestCode
		}
		r.b.Enter(r.b.DeclareIn(0, d))
		defer r.b.Leave()
		if skipping {
			r.b.Decl(r.b.Current()).Testing = facts.Skipped
		}
	default:
		return false
	}
	outer := r.skipping
	r.testDepth, r.skipping = r.testDepth+1, skipping
	for i, arg := range c.args {
		if i > 0 || arg.Kind() != "string" {
			r.argument(c, i)
		}
	}
	r.testDepth, r.skipping = r.testDepth-1, outer
	return true
}

// isSkipped recognises xit(...), it.skip.each(rows)(...), test("title", { skip: true }, fn) and a body that starts with this.skip().
func isSkipped(c *callSite) bool {
	for n := bare(c.callee); n.Exists(); {
		if n.Kind() == "call_expression" {
			n = bare(n.Field("function"))
			continue
		}
		if skipWords()[lastName(n)] {
			return true
		}
		n = bare(n.Field("object"))
	}
	return slices.ContainsFunc(c.args[1:], func(arg syntax.Node) bool { return hasSkipOption(arg) || startsBySkipping(arg) })
}

func hasSkipOption(options syntax.Node) bool {
	if options.Kind() != "object" {
		return false
	}
	for option := range options.Named() {
		if value := option.Field("value"); option.Field("key").Text() == "skip" {
			return value.Text() == "true" || value.Kind() == "string"
		}
	}
	return false
}

// startsBySkipping leaves out a skip with arguments: they may be a condition, and node:test goes on after one.
func startsBySkipping(function syntax.Node) bool {
	if !isFunction(function) {
		return false
	}
	statement := function.Field("body").NamedChild(0)
	first := strings.TrimSuffix(statement.Text(), ";")
	return first == "this.skip()" || first == "test.skip()" || first == "ctx.skip()" || first == "context.skip()"
}

func isHookName(name string) bool {
	return name == "before" || name == "after" || name == "beforeEach" || name == "afterEach" || name == "beforeAll" || name == "afterAll"
}

// skippedHook makes a symbol of a hook in a skipped suite, or its calls would count as the file's, which do run.
func (r *reader) skippedHook(c *callSite) {
	r.b.Enter(r.b.DeclareIn(0, build.Decl{
		Name: c.name, Kind: facts.KindTest, Flags: facts.FileLocal | facts.Local | facts.Test, Whole: build.At(wholeStatement(c.node)),
	}))
	defer r.b.Leave()
	r.b.Decl(r.b.Current()).Testing = facts.Skipped
	for i := range c.args {
		r.argument(c, i)
	}
}
