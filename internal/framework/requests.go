package framework

import "github.com/zeroproof/zeroproof/internal/lazy"

// What stands around a URL in the source of any client, test or template.
var (
	// Sending ends the text before a URL that is requested. Its first group is the method, if the call's name gives one.
	Sending = lazy.Compile(`(?i)(?:\b(?:http|use)?(get|post|put|patch|delete|del)(?:json|async|for\w+|\w*jsonasync)?|` +
		`\w*(?:fetch|request|query|mutation|axios|ajax|swr|api|http|client|visit|goto)\w*)(?:<.*>)?[(\s]\s*(?:["'][a-z]+["'],\s*)?[f$]?$|` +
		`\b(?:url|uri|endpoint|action)\s*[:=]\s*[{f]?$`)
	// Linking ends the text before a URL that a browser goes to, and which no client's base is put before.
	Linking = lazy.Compile(`(?i)\b(?:href|to|src|action|push|replace|navigate\w*|redirect\w*|visit|goto|location)\W{0,4}$`)
	// MethodOption finds the method among the options of a request.
	MethodOption = lazy.Compile(`\bmethod:\s*["'](\w+)["']`)
	// NoRequest matches a line whose strings are no requests: a comment, a test's title, an import, or a page of a front end's router.
	NoRequest = lazy.Compile(`^\s*(?://|/?\*|#\s|<!--|\{#|\{\{--|<%#|"""|import\b|.*\bfrom\s+["']|` +
		`(?:it|test|describe|context)\b[\s(]*["'])|\bpath[:=]\s*["']|\b(?:require\w*|import|include\w*|extends|render\w*|mock)[\s(]+["']`)
	// Rewrite finds, in RewriteFiles, a path that is passed on to another. Its groups are the first segment, and the rest.
	Rewrite      = lazy.Compile(`\bsource"?:\s*["']/([\w-]+)([^"'\n]*)["'],\s*"?destination`)
	RewriteFiles = lazy.Compile(`(?:^|/)(?:next\.config\.\w+|vercel\.json)$`)
	// ExpectsNoRoute finds a test's claim that a request is not answered.
	ExpectsNoRoute = lazy.Compile(`(?i)\b4(?:04|05|10)\b|_4(?:04|05|10)|not_?found|not_?allowed|isGone|` +
		`RoutingError|be_routable|Resolver404`)
	// TestStart matches a line that starts a test.
	TestStart = lazy.Compile(`^\s*(?:(?:async )?def |func |fun |fn |(?:public )?function |` +
		`@Test|\[Fact|(?:it|test|scenario)\b[\s(.]*["'])`)
)
