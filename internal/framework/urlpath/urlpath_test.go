package urlpath

import (
	"strings"
	"testing"
)

func TestParametersAreWrittenAlike(t *testing.T) {
	for written, want := range map[string]string{
		"":                         "/",
		"pots/<int:id>/":           "/pots/{id}/",
		`/pots/:id(\d+)/:lid?`:     "/pots/{id}/{lid}",
		"/pots/{id:[0-9]{2}}.json": "/pots/{id}.json",
		"/files/{name...}":         "/files/{name}",
		"/files/*":                 "/files/{path}",
		"/" + Hole + "/pots":       "/{?}/pots",
		FromRegex(`^a/(?P<year>[0-9]{4})/([^/]+)\.txt$`): "/a/{year}/{value}.txt",
	} {
		if got := Parse(written).Text; got != want {
			t.Errorf("%q is written %q, want %q", written, got, want)
		}
	}
}

// fit writes a hole as ~.
func fit(route, request string) (Fit, bool) {
	address, ok := ParseAddress(strings.ReplaceAll(request, "~", Hole))
	if !ok {
		return Fit{}, false
	}
	return Parse(strings.ReplaceAll(route, "~", Hole)).Match(address, false)
}

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		route, request string
		fits, whole    bool
	}{
		{"/pots/{id}", "/pots/~?full=1", true, true},
		{"/pots/{id}", "http://localhost:80/pots/3", true, true},
		{"/pots/<int:id>", "/pots/red", false, false},
		{"/pots/new", "/pots/~", true, false},
		{"/pots/{id}.svg", "/pots/~.svg", true, true},
		{"/pots/{id}.svg", "/pots/3.png", false, false},
		{"/pots/", "/pots/~", true, false},
		{"/pots/{id}/lid", "/pots//lid", true, true},
		{"/pots/:id?", "/pots", true, true},
		{"/pots{/:id}", "/pots", true, true},
		{"/pots{/id:[a-z]+}", "/pots/red", true, true},
		{"/pots{?max,offset}", "/pots?max=1", true, true},
		{"/pots/<id>?wave&<name>", "/pots/3", true, true},
		{"/files{/*rest}", "/files/a/b", true, true},
		{"/:file{.:ext}", "/a.txt", true, true},
		{`/blog/{page<\d+>?1}`, "/blog/two", false, false},
		{"/files/<path:name>", "/files/a/b", true, true},
		{"/api/pots", "~/pots", true, false},
		{"/api/pots", "/pots", false, false},
		{"/~/pots", "/a/b/pots", true, false},
		{"/{id}", "~", false, false},
		{"/pots", "pots", false, false},
	} {
		if got, fits := fit(c.route, c.request); fits != c.fits || fits && got.Whole() != c.whole {
			t.Errorf("%s for %s: fits %v, whole %v", c.route, c.request, fits, got.Whole())
		}
	}
}

func TestTheMoreSpecificRouteFitsBetter(t *testing.T) {
	for _, c := range [][3]string{
		{"/pots/new", "/pots/new", "/pots/{id}"},
		{"/pots/~", "/pots/{id}", "/pots/new"},
		{"/pots/3", "/pots/<int:id>", "/pots/<name>"},
		{"/pots/3", "/pots/{id}", "/pots/*"},
		{"/pots/", "/pots/", "/pots"},
	} {
		better, _ := fit(c[1], c[0])
		if worse, fits := fit(c[2], c[0]); !fits || better.Compare(worse) <= 0 {
			t.Errorf("%s should prefer %s to %s", c[0], c[1], c[2])
		}
	}
}
