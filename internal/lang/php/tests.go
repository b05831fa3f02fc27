package php

import (
	"path"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

var (
	testHooks = lang.WordSet("setUp tearDown setUpBeforeClass tearDownAfterClass assertPreConditions assertPostConditions")
	hookMark  = lazy.Compile(`@(before|after)(Class)?\b|[\[\\, ](Before|After)(Class)?[\](,]`)
)

func isTestMethod(name string, n syntax.Node) bool {
	marked := strings.Contains(string(docblockOf(n)), "@test") || strings.Contains(n.Field("attributes").Text(), "Test]")
	return marked || strings.HasPrefix(name, "test") || strings.HasPrefix(name, "it_")
}

func isTestHook(name string, n syntax.Node) bool {
	doc := string(docblockOf(n))
	mayBeMarked := strings.Contains(doc, "@before") || strings.Contains(doc, "@after")
	return testHooks()[name] || mayBeMarked && hookMark.MatchString(doc) || hookMark.MatchString(n.Field("attributes").Text())
}

// markTest says how PHPUnit treats a method that it calls. A setUp that skips takes its class's tests with it.
func (x *extractor) markTest(id facts.DeclID, name string, n syntax.Node) {
	skips := startsBySkipping(n.Field("body"))
	switch {
	case !isTestMethod(name, n):
		if x.Decl(id).Testing = facts.Hook; skips && strings.HasPrefix(name, "setUp") {
			x.Decl(x.class).Testing |= facts.Skipped
		}
	case skips:
		x.Decl(id).Testing = facts.Skipped
	}
}

func startsBySkipping(body syntax.Node) bool {
	statement := body.NamedChild(0)
	called := statement.NamedChild(0).Field("name").Text()
	return statement.Kind() == "expression_statement" && (called == "markTestSkipped" || called == "markTestIncomplete")
}

// isChainedToSkip recognises it(...)->skip() and ->skip('why'). Any other argument is a condition.
func isChainedToSkip(call syntax.Node) bool {
	for link := call.Parent(); link.Kind() == "member_call_expression"; link = link.Parent() {
		first := argumentAt(link.Field("arguments"), 0)
		_, isReason := stringOf(first)
		if name := link.Field("name").Text(); name == "todo" || name == "skip" && (!first.Exists() || isReason) {
			return true
		}
	}
	return false
}

// isPestTest recognises it('title', function () {...}).
func (x *extractor) isPestTest(name string, args syntax.Node) bool {
	title, _ := stringOf(argumentAt(args, 0))
	return (name == "it" || name == "test") && title != "" && args.NamedCount() == 2 && x.Current() == 0
}

// pestTest declares a test, and returns the arguments of its call.
func (x *extractor) pestTest(call syntax.Node) []facts.Operand {
	args := call.Field("arguments")
	title, _ := stringOf(argumentAt(args, 0))
	x.Enter(x.DeclareIn(0, build.Decl{Name: title, Kind: facts.KindTest, Flags: facts.Test, Whole: build.At(call)}))
	defer x.Leave()
	if isChainedToSkip(call) || startsBySkipping(argumentAt(args, 1).Field("body")) {
		x.Decl(x.Current()).Testing = facts.Skipped
	}
	return x.arguments(args, x.value)
}

// isTestCase recognises a class that extends PHPUnit's TestCase, or a framework's.
func (x *extractor) isTestCase(class syntax.Node) bool {
	space, base := split(x.resolve(class.ChildOfKind("base_clause").NamedChild(0).Text()))
	isRunners := strings.HasPrefix(space+base, "PHPUnit") || space != x.namespace && strings.Contains(space, "Test")
	return isRunners && strings.HasSuffix(base, "TestCase")
}

var (
	phpunitSettings = []string{"phpunit.xml", "phpunit.xml.dist", "phpunit.dist.xml"}
	// commentOrBootstrap matches a comment as a whole, so that an old setting inside it is passed over.
	commentOrBootstrap = lazy.Compile(`(?s)<!--.*?-->|\sbootstrap\s*=\s*["']([^"']+)["']`)
)

// bootstrapIn returns the path that PHPUnit's settings give, which on Windows may have backslashes.
func bootstrapIn(settings []byte) string {
	for _, found := range commentOrBootstrap().FindAllSubmatch(settings, -1) {
		if found[1] != nil {
			return strings.ReplaceAll(strings.TrimSpace(string(found[1])), `\`, "/")
		}
	}
	return ""
}

// Preloads lists PHPUnit's bootstrap files, and those that Pest and Codeception load by name.
func (m includes) Preloads() (preloads []lang.Preload) {
	var settings []string
	for _, file := range m.tree.Paths() {
		switch name := path.Base(file); {
		case slices.Contains(phpunitSettings, name):
			settings = append(settings, file)
		case (name == "Pest.php" || name == "_bootstrap.php") && testPaths.Match(file):
			preloads = append(preloads, lang.Preload{File: file, Why: "a test runner loads it by name", TestsBelow: path.Dir(file)})
		}
	}
	for i, text := range m.tree.Read(settings...) {
		if bootstrap := bootstrapIn(text); bootstrap != "" {
			folder, why := path.Dir(settings[i]), "PHPUnit loads it, as "+path.Base(settings[i])+" says"
			file := path.Join(folder, bootstrap)
			preloads = append(preloads, lang.Preload{File: file, Why: why, Settings: settings[i], TestsBelow: folder})
		}
	}
	return preloads
}
