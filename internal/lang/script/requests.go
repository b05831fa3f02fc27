package script

import (
	"net/url"
	"strings"

	"github.com/zeroproof/zeroproof/internal/syntax"
)

// noteRequest records what supertest, fetch, inject and their like ask for.
func (r *reader) noteRequest(c *callSite) {
	if len(c.args) == 0 {
		return
	}
	method, isVerb := httpMethod(c.name)
	target, options := c.args[0], syntax.Node{}
	switch {
	case isVerb && method != "":
		if _, known := r.routerOf(c); len(c.args) > 1 && (known || isFunction(c.args[len(c.args)-1])) {
			return
		}
	case c.name == "request" || c.name == "fetch" || c.name == "inject" || c.name == "Request" || c.name == "$fetch":
		if target.Kind() == "object" {
			target, options = property(target, "url"), target
		} else if len(c.args) > 1 {
			options = c.args[1]
		}
		method = "GET"
		if written := property(options, "method"); written.Exists() {
			method, _ = literalText(written)
		}
	default:
		return
	}
	if path, ok := requestPath(target); ok {
		r.b.Request(strings.ToUpper(method), path, c.callee.EndLine())
	}
}

// requestPath returns the path of a URL. A substitution stands for one segment, or at the start for the host.
func requestPath(n syntax.Node) (string, bool) {
	text, ok := literalText(n)
	if !ok && n.Kind() == "template_string" {
		for part := range n.Named() {
			if part.Kind() != "template_substitution" {
				text += part.Text()
			} else if text != "" {
				text += "0"
			}
		}
	}
	if !strings.HasPrefix(text, "/") && !strings.HasPrefix(text, "http") {
		return "", false
	}
	address, err := url.Parse(text)
	if err != nil || address.Path == "" && address.Host == "" {
		return "", false
	}
	return joinPath("", address.Path), true
}
