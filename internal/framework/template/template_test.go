package template_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/zeroproof/zeroproof/internal/framework/template"
)

// scans gives each name as it is written in Jinja: receiver.member, |filter and %tag.
var scans = []struct{ file, text, want string }{
	{"a.html", `{% if pot.size|big:2 %}{# {{ no }} #}{% comment %}{{ no }}{% endcomment %}{{ "no" }}`, "%if pot pot.size |big"},
	{"a.twig", `{%- apply upper %}{{ "a #{pot.size}" }}{% verbatim %}{{ no }}{% endverbatim %}`, "%apply |upper pot pot.size"},
	{"a.erb", `<%= tag @pot.full?, class: :no # no %><%# no %><%% no %><% "#{Pot::MAX}" %>`, "tag @pot pot.full? Pot Pot.MAX"},
	{"a.haml", "%p{id: pot.id}= label pot,\n  size\n-# no\n  = no\nno #{yes}\n", "pot pot.id label pot size yes"},
	{"a.slim", "a href=link(pot) Go\n/ no\np = pot.size\n| no\n", "href link pot Go pot pot.size"},
	{"a.blade.php", `a@no.org @if ($pot?->size()) {{-- {{ no }} --}} @{{ no }} {!! 'a'.up() !!}`, "%if $pot pot.size up"},
	{"a.html", `{{ range .pots }}{{ up .Size }}{{/* no */}}{{ end }}{{ .Shed.Name }}`, "range .pots up pots.Size end .Shed Shed.Name"},
	{"a.html", "{{ up\n\t.Size\u00a0}}", "up .Size"},
	{"a.html", `<form th:object="${pot}"><!-- ${no} --><i th:text="*{size}">no</i>`, "pot pot.size"},
	{"a.cshtml", "@model Shop.Pot\n<p>@Model.Size. No a@no.org @* @no *@</p>\n  var n = Up(1);\n",
		"model Shop Shop.Pot Model Pot.Size var n Up"},
}

func TestNames(t *testing.T) {
	for _, c := range scans {
		var got []string
		for _, name := range template.Scan(c.file, c.text).Names {
			prefixes := map[template.Role]string{template.Member: name.Receiver + ".", template.Filter: "|", template.Tag: "%"}
			got = append(got, prefixes[name.Role]+name.Text)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestArgs(t *testing.T) {
	for _, c := range []struct{ file, text, want string }{
		{"a.html", `{% url "pots" pot.id size=2 as link -%}`, "=pots =? size=? =? =?"},
		{"a.twig", `{% include "pots/" ~ kind ~ ".twig" with {a: 1} %}`, "=pots/?.twig =? =?"},
		{"a.html", `{% include "pots/"|add:kind %}`, "=?"},
		{"a.erb", `<%= render partial: "pots/#{kind}", as: :pot if shown %>`, "partial=pots/? as=pot"},
		{"a.blade.php", `@include('pots.'.$kind, ['a' => f(1, 2)])`, "=pots.? =?"},
		{"a.blade.php", `{{ route($all ? 'pots' : 'pot') }}`, "=?"},
		{"a.tmpl", `{{ template "pot" . }}`, "=pot =?"},
	} {
		var got []string
		for _, arg := range template.Scan(c.file, c.text).Names[0].Args() {
			got = append(got, arg.Key+"="+strings.ReplaceAll(arg.Text, template.Hole, "?"))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestAGoActionIsKnownHoweverItIsSpaced(t *testing.T) {
	for _, text := range []string{"{{ template `pot` }}", `{{ template  "pot" }}`, "{{define\t\"pot\"}}", "{{ up\n  .Size }}"} {
		if got := template.Scan("a.html", text).Dialect; got != template.Go {
			t.Errorf("%q has the dialect %d", text, got)
		}
	}
}

func TestElements(t *testing.T) {
	elements := slices.Collect(template.Scan("a.erb", "<%# <a> %>\n<form\n action=\"/pots/<%= a > b %>/fill\">").Elements())
	if got, want := fmt.Sprint(elements), "[{form 2 [{action /pots/\x00/fill 3}]}]"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzScan(f *testing.F) {
	for _, c := range scans {
		for end := range len(c.text) + 1 {
			f.Add(c.file, c.text[:end])
		}
	}
	f.Fuzz(func(t *testing.T, file, text string) {
		scanned := template.Scan(file, text)
		lines := strings.Split(text, "\n")
		for _, name := range scanned.Names {
			if name.Args(); !strings.Contains(lines[name.Line-1], name.Text) {
				t.Errorf("%q is not on line %d of %q", name.Text, name.Line, text)
			}
		}
	})
}
