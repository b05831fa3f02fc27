package python

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang/build"
	"github.com/zeroproof/zeroproof/internal/syntax"
)

// testFlags says whether a test runner calls a function, or offers its result to tests.
func (w *walker) testFlags(d *definition) facts.Flags {
	if fixture, ok := d.decorator("fixture"); ok {
		if argument(fixture.node, byKeyword, "autouse").Kind() == "true" {
			return facts.Injectable | facts.Test
		}
		return facts.Injectable
	}
	if w.frame.kind != functionFrame && (strings.HasPrefix(d.name, "test") || isTestHook(d.name) || isStep(d)) {
		return facts.Test
	}
	return 0
}

// isStep tells a step of behave or pytest-bdd, which has a text, from Hypothesis's @given(integers()).
func isStep(d *definition) bool {
	return d.has("given", "when", "then", "step") && !strings.HasPrefix(d.name, "test")
}

// testing says how a runner treats a function that has the flag Test, or a class.
func (w *walker) testing(d *definition, flags facts.Flags) facts.Testing {
	switch isClass := d.node.Kind() == "class_definition"; {
	case !isClass && !flags.Has(facts.Test):
		return 0
	case !isClass && isStep(d):
		return facts.GlobalHook
	case !isClass && (flags.Has(facts.Injectable) || isTestHook(d.name) && d.name != "runTest"):
		return facts.Hook
	case slices.ContainsFunc(d.decorators, func(c decorator) bool { return w.isSkipMark(c.node) }), w.skipsAll(d.node.Field("body")):
		return facts.Skipped
	}
	return 0
}

// isSkipMark recognises a mark that skips whatever happens, or a list that holds one.
func (w *walker) isSkipMark(n syntax.Node) bool {
	if n.Kind() == "list" || n.Kind() == "tuple" {
		return slices.ContainsFunc(slices.Collect(n.Named()), w.isSkipMark)
	}
	switch w.origin(n) {
	case "pytest.mark.skip", "unittest.skip", "unittest.case.skip":
		return true
	case "pytest.mark.skipif", "unittest.skipIf":
		return argument(n, 0, "condition").Kind() == "true"
	case "unittest.skipUnless":
		return argument(n, 0, "condition").Kind() == "false"
	}
	return false
}

// skipsAll reports whether the body of a function starts by skipping, or that of a class or a module skips its tests.
func (w *walker) skipsAll(body syntax.Node) bool {
	isFunction := body.Parent().Kind() == "function_definition"
	for statement := range body.Named() {
		first := statement.NamedChild(0)
		switch kind := statement.Kind(); {
		case kind == "expression_statement" && first.Kind() == "string":
			continue
		case kind == "raise_statement":
			return lastName(first) == "SkipTest"
		case kind != "expression_statement":
		case first.Kind() == "call" && (w.origin(first) == "pytest.skip" || first.Field("function").Text() == "self.skipTest"):
			return true
		case first.Kind() == "assignment" && first.Field("left").Text() == "pytestmark":
			return w.isSkipMark(first.Field("right"))
		}
		if isFunction {
			break
		}
	}
	return false
}

// isTestCase recognises unittest's TestCase, and those of libraries: django.test.TestCase, rest_framework.test.APITestCase.
func (w *walker) isTestCase(base syntax.Node) bool {
	origin := w.origin(base)
	module, isTestCase := strings.CutSuffix(origin, "TestCase")
	return isTestCase && (strings.Contains(module, "test") || origin == "TestCase" && !w.isRebound(origin))
}

func isTestHook(name string) bool {
	switch name {
	case "setUp", "tearDown", "setUpClass", "tearDownClass", "setUpModule", "tearDownModule", "asyncSetUp", "asyncTearDown",
		"setUpTestData", "runTest", "load_tests", "setup", "teardown", "setup_method", "teardown_method", "setup_class",
		"teardown_class", "setup_module", "teardown_module", "setup_function", "teardown_function":
		return true
	}
	return strings.HasPrefix(name, "pytest_")
}

// injectFixtures gives the parameters of a test or fixture the values of the fixtures that they name.
func (w *walker) injectFixtures(d *definition, id facts.DeclID, params []parameter) {
	if !w.Decl(id).Flags.Has(facts.Test | facts.Injectable) {
		return
	}
	var supplied []string
	for _, c := range d.decorators {
		supplied = append(supplied, parametrizedNames(c)...)
	}
	for i := range params {
		p := &params[i]
		if p.Flags&^facts.KeywordOnly != 0 || slices.Contains(supplied, p.name.Text()) {
			continue
		}
		if fixture := w.Use(w.Injected(p.name.Text()), p.name.Line(), facts.UseCall); !p.annotated {
			p.inside = fixture
		}
	}
}

// aliasFixture offers a fixture under the name that its decorator gives it.
func (w *walker) aliasFixture(d *definition, id facts.DeclID) {
	fixture, _ := d.decorator("fixture")
	if name, ok := literalArgument(fixture.node, byKeyword, "name"); ok && name != d.name {
		alias := w.Declare(build.Decl{Name: name, Kind: w.Decl(id).Kind, Flags: facts.Hidden | facts.Injectable, Whole: d.whole})
		w.Decl(alias).Value = w.Decl(id).Value
	}
}
