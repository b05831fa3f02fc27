package review_test

import (
	"strings"
	"testing"

	"github.com/zeroproof/zeroproof/internal/review"
	"github.com/zeroproof/zeroproof/internal/testkit/gittest"
)

func TestAFileOfRoutesThatCannotBeReadIsNotAnalysed(t *testing.T) {
	const file, routes = "config/routes.yaml", "water:\n  path: /water\n  controller: App\\Pots::water\n"
	application := func(routes string) gittest.Files {
		return gittest.Files{
			file: routes, "templates/pot.html.twig": "{{ path('water') }}\n",
			"src/Pots.php": "<?php\nnamespace App;\nuse Symfony\\Component\\Routing\\Route;\nclass Pots { function water() {} }\n",
		}
	}
	tabbed, pasted := strings.ReplaceAll(routes, "  ", "\t"), strings.ReplaceAll(routes, "  ", "\u00a0")
	for _, c := range []struct{ base, head, why string }{
		{routes, tabbed, "not valid: yaml: line 2"},
		{routes, pasted, `not valid: line 1: "water" has no keys`},
		{tabbed, routes, "at base: not valid"},
	} {
		r := edited(t, application(c.base), gittest.Files{file: c.head}, review.Options{})
		if len(r.Unanalyzed) != 1 || !strings.HasPrefix(r.Unanalyzed[0].Why, c.why) {
			t.Errorf("not analysed: %v, want %q", r.Unanalyzed, c.why)
		}
		if len(r.Routes) > 0 || len(r.Findings) > 0 || r.BrokenReferences.Count() > 0 {
			t.Errorf("%s: got the routes %v, the findings %v and %d breaks", c.why, r.Routes, r.Findings, r.BrokenReferences.Count())
		}
	}
	if r := edited(t, gittest.Files{file: routes}, gittest.Files{file: tabbed}, review.Options{}); len(r.Unanalyzed) > 0 {
		t.Errorf("without the framework, not analysed: %v", r.Unanalyzed)
	}
}

func TestRulesOfAccessThatCannotBeReadAreNotAnalysed(t *testing.T) {
	const file, rules = "config/packages/security.yaml", "security:\n  access_control:\n    - { path: ^/pots, roles: ROLE_ADMIN }\n"
	const pots = "<?php\nuse Symfony\\Component\\Routing\\Attribute\\Route;\nclass Pots { #[Route('/pots')] function index() {} }\n"
	tabbed := gittest.Files{file: strings.ReplaceAll(rules, "  ", "\t")}
	r := edited(t, gittest.Files{file: rules, "src/Pots.php": pots}, tabbed, review.Options{})
	if len(r.Unanalyzed) != 1 || !strings.HasPrefix(r.Unanalyzed[0].Why, "not valid: yaml: line 2") {
		t.Errorf("not analysed: %v", r.Unanalyzed)
	}
}
