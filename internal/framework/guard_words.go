package framework

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/lazy"
	"github.com/zeroproof/zeroproof/internal/words"
)

// GuardKind is what a check asks of a request.
type GuardKind uint8

// The kinds of check. A permission takes a login, so it is the greater of the two.
const (
	NoGuard GuardKind = iota
	Login
	Permission
	CSRF
)

func (k GuardKind) String() string {
	return [...]string{"nothing", "login", "permission", "CSRF token"}[k]
}

// Covers reports whether a check of this kind can take the place of one of another.
func (k GuardKind) Covers(other GuardKind) bool {
	return k == other || k == Permission && other == Login
}

// GuardName is what a name says about the code that has it.
type GuardName struct {
	Kind GuardKind
	// IsExemption says that it lifts the checks of its kind.
	IsExemption bool
	// IsOptional marks code that looks for a user, and does without one.
	IsOptional bool
	// Refuses marks a command to check, such as require_admin. Asks marks a question, such as is_admin.
	Refuses, Asks bool
	// Loads marks a name that only promises to fetch something: set_role.
	Loads bool
	// Prepares marks a helper that does no work of its own for a request, so that its checks are its caller's.
	Prepares bool
	// DemandsLogin marks a name that leaves no doubt that it keeps a stranger out.
	DemandsLogin bool
}

// The patterns below match the words of a name, in lower case with spaces between them.
const (
	loginWords = `auth|authn|authed|authenticated?|authentication|authenticator|jwt|bearer|logged in|loggedin|signed in|api key|` +
		`current (active )?user|protect|protected|claims`
	permissionWords = `permissions?|perms?|authz|authori[sz](ed?|ation)|roles?|admins?|administrator|staff|superuser|moderator|mod|owner|` +
		`ownership|granted|policy|policies|acl|rbac|abilit(y|ies)|privileges?|sudo|secured|deny all|can|passes test|verified|` +
		`(has|check|require|ensure|verify|assert)( \w+)? access|access (control|required|check)|belongs to|(user|require|ensure).* allowed`
	csrfWords     = `csrf|xsrf|anti ?forgery|forgery|authenticity|sea surf`
	demandingVerb = `requires?|required|requiring|ensure|verify|check|assert|enforce|must|needs?|only|deny|prevent|restrict|guard`
)

func anyOf(words string) lazy.Regexp { return lazy.Compile(`\b(` + words + `)\b`) }

var (
	aboutLogin      = anyOf(loginWords)
	aboutPermission = anyOf(permissionWords)
	aboutCSRF       = anyOf(csrfWords)
	demanding       = anyOf(demandingVerb)
	// These are about a login only beside a demanding verb.
	credentials = anyOf(`login|log in|signin|sign in|user|session|(access|api|id|bearer|auth) token|(verify|require|check) token|` +
		`token required|signature|guest access|require (\w+ )?(client|token|account|member)`)

	exempting = lazy.Compile(`\b(exempt|not required)\b|^(skip|no|without|ignore|disable|bypass) `)
	opening   = lazy.Compile(`^(allow (anonymous|any|unauth\w+|guests?)|permit all|anonymous( allowed| access)?|unprotected|` +
		`(is )?public( route| api| endpoint)?)( access)?$`)
	optional = anyOf(`optional|optionally|try|maybe|or none|or null|if present`)
	// unrelated is documentation, plumbing, and code for those who are not logged in.
	unrelated = lazy.Compile(`^api \w+ (auth|response)$|^(redirect if|log|track|register|new \w+ handler)\b|\b(` +
		`throttle\w*|limit\w*|cors|cookie|headers?|layout|schema|dto|serializer|validation|validator|routes|router|controller|` +
		`service|repository|response|requirement|not|no user|unauthenticated|logs?|logger|logging|content security|access control allow)\b`)
	loading   = lazy.Compile(`^(set|load|find|get|fetch|build|prepare|init|assign|store|update|create|delete|remove|add|show|clear)\b`)
	preparing = lazy.Compile(`^(get|find|load|fetch|parse|resolve|lookup|current|with|validate|authori[sz]e|` + demandingVerb + `)\b`)
	refusing  = lazy.Compile(`^(` + demandingVerb + `|with|authori[sz]e)\b|\brequired$|^(validate (csrf|xsrf)|authenticate \w)`)
	// Libraries have these names for logging a user in elsewhere.
	loggingIn = lazy.Compile(`^(authori[sz]e|authenticate) (redirect|access token|url|request|totp|client|with)`)
	asking    = lazy.Compile(`^(user |current user )?(can|cannot|cant|may)\b|^(allows|denies|permitted|allowed|authenticate|auth)$|` +
		`^(is|has|have) .*\b(` + permissionWords + `|authenticated|logged in|signed in|allowed( to|$)|member|csrf|access)\b|able (by|to)\b|` +
		`^(admin|moderator|staff|owner|authori[sz]ed|authenticated|(user )?(logged|signed) in)$|` +
		`^get (server session|current user|auth( user| session)?)$`)
	demandingLogin = lazy.Compile(`^(login required|is authenticated$|(staff member|permission) required|is admin user$|` +
		`authori[sz]e$|require authori[sz]ation$|authenticated$|` +
		`(require|ensure) (login|authentication|authenticated|auth|logged in|signed in)\b|has (any )?(role|authority)$)`)
)

// ReadGuardName judges the name of a layer or of a function.
func ReadGuardName(name string) GuardName {
	spaced := strings.TrimSuffix(words.Spaced(name), " attribute")
	kind := kindOfWords(spaced)
	switch {
	case opening.MatchString(spaced):
		return GuardName{Kind: Permission, IsExemption: true}
	case exempting.MatchString(spaced) && (kind != NoGuard || credentials.MatchString(spaced)):
		return GuardName{Kind: max(kind, Permission), IsExemption: true}
	case optional.MatchString(spaced):
		return GuardName{IsOptional: true}
	case unrelated.MatchString(spaced) || kind == CSRF && strings.HasPrefix(spaced, "requires"):
		return GuardName{Prepares: preparing.MatchString(spaced)}
	}
	n := GuardName{
		Kind: kind, Asks: asking.MatchString(spaced), Loads: loading.MatchString(spaced), Prepares: preparing.MatchString(spaced),
		DemandsLogin: demandingLogin.MatchString(spaced),
	}
	if n.Refuses = kind != NoGuard && refusing.MatchString(spaced) && !loggingIn.MatchString(spaced); n.Asks && kind == NoGuard {
		n.Kind = Permission
	}
	return n
}

func kindOfWords(spaced string) GuardKind {
	switch {
	case aboutCSRF.MatchString(spaced):
		return CSRF
	case demanding.MatchString(spaced) && (strings.Contains(spaced, "access token") || strings.Contains(spaced, "guest access")):
		return Login
	case aboutPermission.MatchString(spaced), strings.HasPrefix(spaced, "has ") && strings.HasSuffix(spaced, "authority"):
		return Permission
	case aboutLogin.MatchString(spaced), demanding.MatchString(spaced) && credentials.MatchString(spaced), spaced == "get server session":
		return Login
	case strings.HasSuffix(spaced, " guard"):
		return Permission
	}
	return NoGuard
}

// VagueNames say nothing without the name before them: csrf.Protect.
const VagueNames Names = `New new handle Handle handler Handler Middleware middleware MiddlewareFunc Wrap wrap required Required Protect
	exempt check Check verify Verify require Require`

var (
	// plainDetail is what a check is given when any user will do, or to say how users log in.
	plainDetail = lazy.Compile(`^((has (any )?(role|authority) )?(\w+ )?(role )?user|is (fully )?authenticated.*|` +
		`(jwt|api|web|sanctum|bearer|session|local|basic|token|passport|auth|oauth2?)\b.*|true|false)$`)
	reading = anyOf(`view|read|show|list|readonly|viewer|reader`)
	writing = anyOf(`update|edit|write|manage|delete|destroy|create|change|add|admin|owner|rw|editor`)
)

// KindWithDetails corrects the kind of a layer by what it is given: Authorize alone asks for a login, and auth("admin") for more.
func KindWithDetails(name string, kind GuardKind, details []string, hasArguments bool) GuardKind {
	switch spaced := words.Spaced(name); {
	case kind != Login && kind != Permission:
		return kind
	case !hasArguments && (spaced == "authorize" || spaced == "require authorization"):
		return Login
	case len(details) == 0:
		return kind
	}
	for _, detail := range details {
		if plainDetail.MatchString(words.Spaced(detail)) {
			return Login
		}
	}
	return Permission
}

var filler = anyOf(`has|any|is|get|current|user|roles?|authority|permissions?|can|pre|authori[sz]e|` +
	`granted|allowed|access|control|unless|` + demandingVerb)

// RightAsked is what is left of a check's name and details without the words that any may have: "admin".
func RightAsked(check string) string {
	return strings.Join(strings.Fields(filler.ReplaceAllString(words.Spaced(check), "")), " ")
}

// AsksLess reports whether a check asks only for the right to read, where another asked for more.
func AsksLess(check, than string) bool {
	now, before := words.Spaced(check), words.Spaced(than)
	onlyReads := reading.MatchString(now) && !writing.MatchString(now)
	return onlyReads && !reading.MatchString(before) && (writing.MatchString(before) || strings.HasPrefix(now, before))
}
