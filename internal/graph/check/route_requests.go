package check

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/framework/urlpath"
	"github.com/zeroproof/zeroproof/internal/graph/doubt"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// Request is a place that asks for a URL, or spells one out for other code to ask for. It can be tried on the routes of any tree.
type Request struct {
	From Symbol
	Line int
	// Method is empty if it is not known. URL may have holes.
	Method, URL string
	// IsSent says that it is seen to be requested, and IsLink that a browser goes to it as it stands.
	IsSent, IsLink bool
	address        urlpath.Address
}

// RequestsSpelling lists the requests, in any language or template, that have one of some words as a segment.
func (g *Graph) RequestsSpelling(words []string) (requests []Request) {
	for _, made := range g.TestRequests() {
		requests = append(requests, Request{From: made.From, Line: made.Line, Method: made.Method, URL: made.URL, IsSent: true})
	}
	for _, file := range g.readWanted(mayRequest) {
		requests = append(requests, g.requestsWrittenIn(file, words)...)
	}
	type place struct {
		file int32
		line int
	}
	declares := map[place]bool{}
	for _, route := range g.Routes() {
		declares[place{route.DeclaredAt.File, route.Line}] = true
	}
	var kept []Request
	for _, r := range requests {
		var isAddress bool
		r.address, isAddress = urlpath.ParseAddress(r.URL)
		if isAddress && !r.address.Remote && !declares[place{r.From.File, r.Line}] && slices.ContainsFunc(words, r.address.Spells) {
			// A table's default method does not hold where the options give another.
			r.Method = cmp.Or(methodOption(g.linesOf(r.From.File, r.Line, r.Line+1)), r.Method)
			kept = append(kept, r)
		}
	}
	return kept
}

func mayRequest(file *tree.File) bool {
	isCode := file.Class == tree.Source && (file.Skip == nil || file.Language == nil && file.Skip.Cause != tree.ThirdParty)
	isPage := file.Class != tree.Passive && file.Skip == nil && (framework.IsTemplate(file.Path) || lang.HasExtension(file.Path, ".html"))
	return (isCode || isPage) && !doubt.IsSample(file.Path) && !strings.Contains(file.Path, "docs/")
}

func (g *Graph) requestsWrittenIn(file int32, words []string) (requests []Request) {
	text := g.textOf(file)
	words = slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		return !strings.Contains(text, "/"+word) && !strings.Contains(text, word+"/")
	})
	if len(words) == 0 {
		return nil
	}
	lines, shown := strings.Split(text, "\n"), strings.Split(text, "\n")
	if scanned := g.Template(file); scanned != nil && strings.Count(scanned.Markup, "\n") == len(lines)-1 {
		shown = strings.Split(scanned.Markup, "\n") // Its comments are blank.
	}
	for i, line := range lines {
		holds := func(word string) bool { return strings.Contains(line, word) }
		mayHoldURL := strings.Contains(line, "/") && slices.ContainsFunc(words, holds)
		if !mayHoldURL || strings.TrimSpace(shown[i]) == "" || framework.NoRequest.MatchString(line) {
			continue
		}
		for _, written := range urlpath.WrittenOn(line) {
			before := written.Before
			if strings.TrimSpace(before) == "" && i > 0 {
				before = strings.TrimSpace(lines[i-1])
			}
			r := Request{From: g.symbolAround(file, i+1), Line: i + 1, URL: written.URL, IsLink: framework.Linking.MatchString(before)}
			if sending := framework.Sending.FindStringSubmatch(before); sending != nil {
				r.IsSent, r.Method = true, framework.Verb(sending[1])
			}
			requests = append(requests, r)
		}
	}
	return requests
}

// methodOption reads fetch(url, {method: "POST"}), which may go on to the next line.
func methodOption(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	text := lines[0]
	if len(lines) > 1 && strings.HasSuffix(strings.TrimSpace(text), "{") {
		text += lines[1]
	}
	if option := framework.MethodOption.FindStringSubmatch(text); option != nil {
		return framework.Verb(option[1])
	}
	return ""
}

func (g *Graph) symbolAround(file int32, line int) Symbol {
	around := Symbol{File: file}
	if g.Summary(file) == nil {
		return around
	}
	for _, s := range g.Symbols(int(file)) {
		if d := g.Decl(s); !d.Flags.Has(facts.Local) && d.Span.Holds(line) {
			around = s
		}
	}
	return around
}

// Answer is a route that may take a request.
type Answer struct {
	*link.Route
	// Literals counts the segments in which they agree. IsWhole says that neither needs a prefix to fit the other.
	Literals int
	IsWhole  bool
}

// Answers lists the application's routes that a request may be for, the best first.
func (g *Graph) Answers(r Request) (answers []Answer) {
	for _, route := range g.Routes() {
		takesMethod := route.Method == "" || r.Method == "" || route.Method == r.Method || r.Method == http.MethodHead
		if !takesMethod || route.ForTests {
			continue
		}
		if fit, fits := route.Pattern.MatchFromStart(r.address); fits {
			answers = append(answers, Answer{route, fit.Literals(), true})
		} else if fit, fits := route.Pattern.MatchEnds(r.address); fits {
			answers = append(answers, Answer{route, fit.Literals(), false})
		}
	}
	slices.SortStableFunc(answers, func(x, y Answer) int { return cmp.Or(y.Literals-x.Literals, x.Distance()-y.Distance()) })
	return answers
}

// Distance is how much has to be supposed for the request to fit.
func (a Answer) Distance() int {
	unspelt := len(a.Pattern.Words()) - a.Literals
	if a.IsWhole {
		return unspelt
	}
	return unspelt + 1
}

// IsConvincing reports whether a request says enough to be taken for one of a route.
func (g *Graph) IsConvincing(r Request, a Answer) bool {
	words := a.Pattern.Words()
	switch _, isBelowBase := a.Pattern.MatchBelowBase(r.address); {
	case len(words) == 0 || !r.address.Spells(words[len(words)-1]):
		return false
	case a.IsWhole:
		return r.IsSent || r.IsLink || a.Literals > 1
	case r.IsLink || !isBelowBase && a.Rooted:
		return false
	case isBelowBase:
		return r.IsSent || a.Literals > 1 && r.URL[0] == '/'
	}
	return r.IsSent && a.Literals >= r.address.Spelt()-1
}

// MayBePrefix reports whether a URL that is not seen to be requested has routes below it.
func (g *Graph) MayBePrefix(r Request) bool {
	isBelow := func(route *link.Route) bool { return route.Pattern.Continues(r.address) }
	return !r.IsSent && !r.IsLink && slices.ContainsFunc(g.Routes(), isBelow)
}

// ExpectsNoRoute reports whether a test makes a request to see it fail.
func (g *Graph) ExpectsNoRoute(r Request) bool {
	const above, below = 2, 12
	if !g.IsTestCode(r.From) {
		return false
	}
	lines := g.linesOf(r.From.File, r.Line-above, r.Line)
	for _, line := range g.linesOf(r.From.File, r.Line+1, r.Line+below) {
		if framework.TestStart.MatchString(line) {
			break
		}
		lines = append(lines, line)
	}
	return slices.ContainsFunc(lines, framework.ExpectsNoRoute.MatchString)
}

// MayBeRewritten reports whether a server's settings pass a URL on to another: {source: "/teams/:id/:path*", destination: "/:path*"}.
func (g *Graph) MayBeRewritten(r Request) bool {
	first, _, _ := strings.Cut(strings.TrimPrefix(r.URL, "/"), "/")
	for i := range g.Tree().Files {
		if !framework.RewriteFiles.MatchString(g.Tree().Files[i].Path) {
			continue
		}
		for _, rewrite := range framework.Rewrite().FindAllStringSubmatch(g.textOf(int32(i)), -1) {
			if rewrite[1] == first && (strings.Contains(rewrite[2], "*") || r.URL == "/"+first+rewrite[2]) {
				return true
			}
		}
	}
	return false
}
