package risk

import (
	"strings"
	"unicode"

	"github.com/zeroproof/zeroproof/internal/words"
)

// sensitive is set for code that bears on security: by its name, or by what it calls.
func sensitive() Signal {
	return Signal{
		Name:    "sensitive",
		Measure: func(e *Edit) float64 { return oneIf(sensitivity(e) != "") },
		Detail:  sensitivity,
	}
}

func sensitivity(e *Edit) string {
	for _, call := range e.OutsideCalls {
		if isSensitiveCall(call) {
			return "security: calls " + call
		}
	}
	if word := sensitiveWord(e.Name); word != "" && e.Kind != "file" {
		return "security: named for " + word
	}
	return ""
}

// sensitiveWord looks at whole words, so that an author is not auth. Words with
// everyday meanings, such as token, key and session, count only in a pair.
func sensitiveWord(name string) string {
	previous := ""
	for _, word := range strings.FieldsFunc(words.Spaced(name), func(r rune) bool { return !unicode.IsLetter(r) }) {
		switch strings.TrimSuffix(word, "s") {
		case "auth", "authn", "authz", "authenticate", "authenticated", "authentication", "authorize", "authorized", "authorization",
			"oauth", "login", "logout", "password", "passwd", "credential", "secret", "permission", "privilege", "acl", "rbac",
			"jwt", "csrf", "xsrf", "hmac", "crypto", "encrypt", "decrypt", "cipher", "sanitize", "nonce":
			return word
		}
		switch pair := previous + " " + word; strings.TrimSuffix(pair, "s") {
		case "api key", "private key", "signing key", "access token", "refresh token", "bearer token", "session token",
			"verify token", "verify signature", "session cookie", "signed cookie", "sign in":
			return pair
		}
		if word == "tls" || word == "cors" || word == "xss" {
			return word
		}
		previous = word
	}
	return ""
}

// isSensitiveCall knows the APIs for cryptography, for running commands and code, and for loading objects.
func isSensitiveCall(call string) bool {
	call = strings.TrimPrefix(call, "node:")
	if call == "eval" || call == "exec" {
		return true
	}
	parts := strings.FieldsFunc(strings.ToLower(call), func(r rune) bool { return strings.ContainsRune("./:\\", r) })
	for i, part := range parts {
		switch part {
		case "crypto", "cryptography", "hashlib", "hmac", "secrets", "ssl", "openssl", "bcrypt", "argon2", "jwt", "jsonwebtoken", "jose",
			"subprocess", "child_process", "processbuilder", "shell_exec", "pickle", "objectinputstream", "unserialize":
			return true
		}
		if i > 0 {
			switch parts[i-1] + "." + part {
			case "os.exec", "os.system", "os.popen", "syscall.exec", "process.command", "java.security":
				return true
			}
		}
	}
	return false
}
