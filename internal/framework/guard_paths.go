package framework

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/zeroproof/zeroproof/internal/lazy"
)

// Spring Security guards routes by their paths: https://docs.spring.io/spring-security/reference/servlet/authorization/.
const (
	// PathRulesImport switches these rows on.
	PathRulesImport = "org.springframework.security"
	// PathMatchers choose requests. The call after one is a PathVerdict, and the first that fits a request decides.
	PathMatchers Names = "requestMatchers antMatchers mvcMatchers pathMatchers anyRequest anyExchange"
	// PathVerdicts say who may make them.
	PathVerdicts Names = PathOpeners + " authenticated fullyAuthenticated hasRole hasAnyRole hasAuthority hasAnyAuthority access denyAll"
	// PathOpeners let anyone in.
	PathOpeners Names = "permitAll anonymous"
	// PathScopes limit the rules of their function to some paths.
	PathScopes Names = "securityMatcher antMatcher"
	// CSRFSetting configures the check, CSRFSwitch switches it off, and CSRFPathExemptions do so for some paths.
	CSRFSetting, CSRFSwitch, CSRFPathExemptions Names = "csrf", "disable", "ignoringRequestMatchers ignoringAntMatchers"
)

// Laravel lists the paths that need no CSRF token: https://laravel.com/docs/csrf#csrf-excluding-uris.
const (
	// CSRFExceptCalls take the list, and CSRFExceptField holds it in the class of the check.
	CSRFExceptCalls, CSRFExceptField Names = "validateCsrfTokens preventRequestForgery", "$except"
)

// PathRule says who may request some paths.
type PathRule struct {
	Paths *regexp.Regexp
	// Methods is empty for all.
	Methods []string
	// Roles is empty if anyone may.
	Roles []string
	Line  int
}

// Fits reports whether the rule decides every request for a route.
func (r PathRule) Fits(method, path string) bool {
	return (r.Methods == nil || slices.Contains(r.Methods, method)) && r.Paths.MatchString(path)
}

var antParts = lazy.Compile(`/\*\*|\*|\{[^{}]*\}|[^*{/]+|.`)

// AntPaths compiles patterns such as /pots/*/lid and /admin/**.
func AntPaths(patterns []string) *regexp.Regexp {
	return anyPath(patterns, func(pattern string) string {
		return antParts().ReplaceAllStringFunc(pattern, func(part string) string {
			switch {
			case part == "/**":
				return "(/.*)?"
			case part == "*" || len(part) > 1 && part[0] == '{':
				return "[^/]*"
			}
			return regexp.QuoteMeta(part)
		})
	})
}

// StarPaths compiles patterns in which a star stands for anything: hooks/*.
func StarPaths(patterns []string) *regexp.Regexp {
	return anyPath(patterns, func(pattern string) string {
		return "/" + strings.ReplaceAll(regexp.QuoteMeta(strings.Trim(pattern, "/")), `\*`, ".*")
	})
}

func anyPath(patterns []string, translate func(string) string) *regexp.Regexp {
	var choices []string
	for _, pattern := range patterns {
		choices = append(choices, translate(strings.ToValidUTF8(pattern, "")))
	}
	return regexp.MustCompile("^(" + strings.Join(choices, "|") + ")/?$")
}

// IsAccessList reports whether a file may hold Symfony's access_control: https://symfony.com/doc/current/security/access_control.html.
func IsAccessList(file string) bool {
	name := path.Base(file)
	return (name == "security.yaml" || name == "security.yml") && strings.Contains(file, "config/") && !strings.Contains(file, "test")
}

// ReadAccessList passes over the rules that hold only for some clients.
func ReadAccessList(text []byte) (rules []PathRule, err error) {
	var document yaml.Node
	if err := yaml.Unmarshal(text, &document); err != nil || len(document.Content) == 0 {
		return nil, err
	}
	isOpen := func(role string) bool { return role == "PUBLIC_ACCESS" || role == "IS_AUTHENTICATED_ANONYMOUSLY" }
	for _, row := range yamlField(yamlField(document.Content[0], "security"), "access_control").Content {
		paths, err := regexp.Compile(yamlField(row, "path").Value)
		isLimitedBy := func(key string) bool { return yamlField(row, key).Kind != 0 }
		if err != nil || slices.ContainsFunc([]string{"ip", "ips", "host", "route"}, isLimitedBy) {
			continue
		}
		rule := PathRule{Paths: paths, Line: row.Line}
		for _, key := range []string{"roles", "role", "allow_if"} {
			rule.Roles = append(rule.Roles, slices.DeleteFunc(yamlTexts(yamlField(row, key)), func(role string) bool { return role == "" })...)
		}
		for _, method := range yamlTexts(yamlField(row, "methods")) {
			if verb := Verb(method); verb != "" {
				rule.Methods = append(rule.Methods, verb)
			}
		}
		if slices.ContainsFunc(rule.Roles, isOpen) {
			rule.Roles = nil
		}
		rules = append(rules, rule)
	}
	return rules, nil
}
