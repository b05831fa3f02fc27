package link

import (
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/framework/urlpath"
	"github.com/zeroproof/zeroproof/internal/graph/resolve"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

// request is what test code asks for. Its method is empty if that is not known, and its URL may have holes.
type request struct {
	method, url string
	from        Symbol
	line        int
	// isUnsent says that it is built, and nothing is seen to send it.
	isUnsent bool
}

// requests lists what test code asks for.
func (g *Graph) requests() (found []request) {
	for _, r := range g.entryTable().routings {
		if r.requested == nil {
			r.requested = append([]request{}, r.tableRequests()...)
		}
		found = append(found, r.requested...)
	}
	return found
}

// TestRequest is a request that test code makes. Its Method is empty if that is not known, and its URL may have holes.
type TestRequest struct {
	Method, URL string
	From        Symbol
	Line        int
}

// TestRequests lists those that are seen to be sent.
func (g *Graph) TestRequests() (sent []TestRequest) {
	for _, r := range g.requests() {
		if !r.isUnsent {
			sent = append(sent, TestRequest{r.method, r.url, r.from, r.line})
		}
	}
	return sent
}

// requestCall is a call that a Request row selects, with the calls of the wrappers around it, innermost first.
type requestCall struct {
	tableCall
	row      *framework.Request
	wrappers []tableCall
}

func (r *routing) tableRequests() (found []request) {
	mayHoldTests := func(file int32) bool { return r.Tree().Files[file].Test || r.Summary(file).Has&facts.HasTests != 0 }
	var calls []requestCall
	for _, fw := range r.frameworks {
		for i := range fw.Requests {
			for c := range r.callsOf(r.family, fw, fw.Requests[i].Call, mayHoldTests) {
				if !r.taken[c.key()] && !r.taken[r.asMark(c).key()] && r.IsTestCode(c.owner) {
					calls = append(calls, requestCall{tableCall: c, row: &fw.Requests[i]})
				}
			}
		}
	}
	made, wrappers := make([][]request, len(calls)), map[Symbol]bool{}
	for i, c := range calls {
		made[i] = r.followRequest(c)
		isElsewhere := func(each request) bool { return each.from != c.owner }
		wrappers[c.owner] = wrappers[c.owner] || slices.ContainsFunc(made[i], isElsewhere)
	}
	// A wrapper that is named like a client's method has been followed already, with whatever it adds to the path.
	isWrapper := func(t resolve.Target) bool { return wrappers[t.Symbol] }
	for i, c := range calls {
		if !slices.ContainsFunc(r.Bind(c.File, calleeOf(c.Origin)).Targets, isWrapper) {
			found = append(found, slices.DeleteFunc(made[i], func(each request) bool { return !mayBeRequest(c.Origin, each.url) })...)
		}
	}
	return found
}

// mayBeRequest tells client.get(url) from headers.get(key), where nothing is known of either argument.
func mayBeRequest(call resolve.Origin, url string) bool {
	if _, isAddress := urlpath.ParseAddress(url); isAddress || !strings.HasPrefix(url, resolve.Hole) {
		return isAddress
	}
	receiver, hasReceiver := receiverOf(call)
	return !hasReceiver || clientWords.MatchString(calledName(receiver))
}

var clientWords = lazy.Compile(`(?i)client|request|agent|http|app$|api$`)

// asMark returns the mark that a call is, if it is one: @app.get("/") requests nothing.
func (r *routing) asMark(c tableCall) tableCall {
	for id := range c.File.Children(c.owner.Decl) {
		for _, mark := range marksOn(c.File, id) {
			if mark.Origin == c.Origin {
				mark.line = c.line
				return mark
			}
		}
	}
	return c
}

// maxRequestWrappers bounds the helpers between a test and its client.
const maxRequestWrappers = 3

// followRequest gives a request to the callers of the function that makes it, if their arguments say more of it.
func (r *routing) followRequest(c requestCall) []request {
	outermost, frame := c.tableCall, (*resolve.Frame)(nil)
	for i, call := range slices.Backward(c.wrappers) {
		callee := c.owner
		if i > 0 {
			callee = c.wrappers[i-1].owner
		}
		if frame == nil {
			outermost = call
		}
		frame = &resolve.Frame{Callee: callee, Call: call.Origin, Outer: frame}
	}
	urls := r.requestedURLs(c, frame)
	if urls == nil {
		return nil
	}
	var own []request
	isUnsent := c.row.SentBy != "" && !r.sends(outermost.owner, c.row.SentBy)
	for _, method := range r.httpMethods(c.tableCall, c.row.Method, c.row.Default, frame) {
		for _, text := range urls {
			text = r.withoutFormat(text)
			own = append(own, request{method: method, url: text, from: outermost.owner, line: outermost.line, isUnsent: isUnsent})
		}
	}
	isOpen := func(each request) bool { return each.method == "" || !isKnown(each.url) }
	if !slices.ContainsFunc(own, isOpen) || len(c.wrappers) == maxRequestWrappers || r.Decl(outermost.owner).Params.Len == 0 {
		return own
	}
	var theirs []request
	for _, call := range r.callersOf(outermost.owner) {
		if r.IsTestCode(call.owner) {
			theirs = append(theirs, r.followRequest(requestCall{c.tableCall, c.row, append(slices.Clip(c.wrappers), call)})...)
		}
	}
	saysMore := func(each request) bool {
		return !slices.ContainsFunc(own, func(known request) bool { return known.method == each.method && known.url == each.url })
	}
	if slices.ContainsFunc(theirs, saysMore) {
		return theirs
	}
	return own
}

// urls is the texts of a value, with the path of a route wherever it starts with a call that names one.
func (r *routing) urls(value resolve.Origin, frame *resolve.Frame, depth int) []string {
	texts := r.TextsIn(value.File, value.Expr, frame)
	if !slices.ContainsFunc(texts, func(text string) bool { return strings.HasPrefix(text, resolve.Hole) }) {
		return texts
	}
	starts := r.namedPaths(value, frame, depth)
	var urls []string
	for _, text := range texts {
		rest, isOpen := strings.CutPrefix(text, resolve.Hole)
		if !isOpen || starts == nil {
			urls = append(urls, text)
			continue
		}
		for _, start := range starts {
			urls = append(urls, start+rest)
		}
	}
	return urls
}
