package framework

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/words"
)

// RefusalCarriers are parts of the names of the calls and constants by which code may refuse a request.
var RefusalCarriers = strings.Fields("status abort json respon exception error render head redirect halt fail deny denied forbid auth 40")

var identifiers = lazy.Compile(`(\w+)(\s*\()?`)

// MayHoldCheck reports whether a line of code may make a check, or call a helper that does.
func MayHoldCheck(line string) bool {
	if Refusal.MatchString(line) || strings.Contains(line, "Depends") {
		return true
	}
	var all []string
	for _, found := range identifiers().FindAllStringSubmatch(line, maxNamesOnLine) {
		spaced := words.Spaced(found[1])
		callsHelper := preparing.MatchString(spaced) && (found[2] != "" || strings.Contains(spaced, " "))
		if all = append(all, spaced); asking.MatchString(spaced) || callsHelper {
			return true
		}
	}
	return kindOfWords(strings.Join(all, " ")) != NoGuard
}

const maxNamesOnLine = 30

// MayHoldExemption reports whether a line in a handler may lift a check.
func MayHoldExemption(line string) bool {
	return WaiverOption.MatchString(line) || strings.Contains(line, "AllowAnonymous")
}

// The patterns below match code as it is written.
var (
	// Refusal turns a request away.
	Refusal = lazy.Compile(`(?i)(^|[^\d.])40[13](\D|$)|forbid|unauthori[sz]ed|unauthenticated|not_?authori[sz]ed|` +
		`permission_?(denied|error)|access_?denied|authori[sz]ation(exception|error)|authentication(failed|exception)|notauthenticated|` +
		`redirect.*(login|sign[_-]?in)`)
	// RefusalOfRights is a refusal, or a condition, that is about more than a login.
	RefusalOfRights = lazy.Compile(`(?i)403|forbid|denied|permission|admin|role|owner|staff`)
	// AboutUser says that a condition is about who asks.
	AboutUser = lazy.Compile(`(?i)user|auth|polic|abilit|gate|session|permi|admin|role|owner|staff|moderator|csrf|logged|signed`)
	// AboutCredentials says that it is about what a request shows, or whose a thing is.
	AboutCredentials = lazy.Compile(`(?i)token|secret|key|signature|hmac|password|member|allowed|access|` +
		`client|account|\brw\b|\bcan|id\)? *!=|!=.*id\b`)
	// OwnLookup fetches only what belongs to the user who asks, and so may take the place of a check.
	OwnLookup = lazy.Compile(`(?i)(visible|accessible|owned_?by|for_?user|policy_scope).*(find|first|get)|` +
		`(@user|current_?user|user\(\)|request\.(user|project))(\.|->)\w+(\(\))?(\.|->)(find|get|where|filter)|` +
		`(get|find|where|filter|first)\w*\(.*(user|owner|project|account|team)\w*['"]? *(=>?|:|` +
		`,) *\W?(request|req|self|current|auth|session|user)`)
	// WaiverOption switches off the check of the helper that it is passed to: {skipAuth: true}.
	WaiverOption = lazy.Compile(`(?i)\b((?:skip|no|bypass|disable)_?(?:auth\w*|csrf\w*|permission\w*))['"]?\s*(?::|=>?)\s*true\b`)
	// SignOfGuards is in most lines that put a check on routes, or take one off.
	SignOfGuards = lazy.Compile(`(?i)auth|login|permi|csrf|xsrf|forgery|role|admin|guard|middleware|before_|public|anonymous|` +
		`allow|secur|grant|polic|\buse\(|depends|only|except|jwt|\bcan\b`)
	// OpenPath is a path that is meant for strangers.
	OpenPath = lazy.Compile(`(?i)\b(log_?-?(in|out)|sign_?-?(in|up)|register|forgot|reset.password|password.reset|callback|` +
		`webhooks?|health\w*|ping|public|robots|sitemap|manifest|favicon|well-known|unsubscribe|oauth2?|sso)\b`)
)
