package framework

import "testing"

func TestFileRoute(t *testing.T) {
	const notServed = ""
	for file, want := range map[string]string{
		"src/app/page.tsx":                          "/",
		"app/(shop)/@side/pots/[id]/route.ts":       "/pots/{id}",
		"app/docs/[[...slug]]/page.tsx":             "/docs/{*slug}",
		"app/feed/@modal/(..)photo/[id]/page.tsx":   "/photo/{id}",
		"app/feed/(.)photo/page.tsx":                "/feed/photo",
		"app/a/b/(...)photo/page.tsx":               "/photo",
		"app/%5Fown/page.tsx":                       "/_own",
		"app/_parts/page.tsx":                       notServed,
		"app/pots/list.tsx":                         notServed,
		"src/routes/[[lang]]/pot-[id=int]/+page.ts": "/{lang?}/pot-{id}",
		"src/routes/pots/+page@(shop).svelte":       "/pots",
		"src/routes/pots/+layout.ts":                notServed,
		"pages/index.tsx":                           "/",
		"pages/api/[...rest].ts":                    "/api/{*rest}",
		"pages/_app.tsx":                            notServed,
		"pages/about.test.tsx":                      notServed,
		"src/pages/Home/index.tsx":                  notServed,
		"src/subpages/about.tsx":                    notServed,
	} {
		if got, _ := FileRoute(file); got != want {
			t.Errorf("FileRoute(%q) = %q, want %q", file, got, want)
		}
	}
}
