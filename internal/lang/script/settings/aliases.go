package settings

import (
	"path"
	"regexp"
	"strings"

	"github.com/zeroproof/zeroproof/internal/lang/script/pathexpr"
	"github.com/zeroproof/zeroproof/internal/lazy"
)

// alias is a rule that rewrites specifiers. With neither start nor pattern, it is a folder to look for them in.
type alias struct {
	entry
	start   string
	pattern *regexp.Regexp
}

// Rewrite is what an alias makes of a specifier.
type Rewrite struct {
	// Spec is the result if it is another specifier. Places are where it may lead as a path, likeliest first.
	Spec   string
	Places []string
	// Unknown is set if the result cannot be worked out without running the settings.
	Unknown bool
	// InProduct is set if the alias holds outside tests too, and IsFallback if it only applies to what is not found otherwise.
	InProduct, IsFallback bool
}

var groupReference = lazy.Compile(`[$\\](\d)`)

func (s *Settings) findAliases() {
	for _, e := range s.entries {
		table, key := entry{keys: e.keys[:len(e.keys)-1]}, e.keys[len(e.keys)-1]
		switch {
		case e.isUnder(s.tool.folders):
			if e.text != "node_modules" && e.text != pathexpr.Any {
				s.aliases = append(s.aliases, alias{entry: e})
			}
		case !table.isUnder(s.tool.aliases) || key == "" || key == pathexpr.Any:
		case s.tool.patternKeys || e.keyIsPattern || strings.HasPrefix(key, "^"):
			// Go has no look-ahead. Without it a pattern matches more, and a rewrite that leads nowhere is dropped.
			if pattern, err := regexp.Compile(lookAround.ReplaceAllString(key, "")); err == nil {
				e.text = groupReference.ReplaceAllString(e.text, "$${$1}")
				s.aliases = append(s.aliases, alias{entry: e, pattern: pattern})
			}
		default:
			s.aliases = append(s.aliases, alias{entry: e, start: key})
		}
	}
}

var lookAround = lazy.Compile(`\(\?<?[=!][^()]*\)`)

// Rewrites lists, in the order written, what the aliases make of a specifier.
func (s *Settings) Rewrites(spec string) (rewrites []Rewrite) {
	for _, a := range s.aliases {
		written, matches := s.apply(a, spec)
		if !matches {
			continue
		}
		rewrite := Rewrite{IsFallback: a.start == "" && a.pattern == nil}
		rewrite.InProduct = s.tool.isBundler && !(entry{keys: a.keys[:len(a.keys)-1]}).isUnder([]string{"test.alias"})
		if rewrite.Unknown = a.text == pathexpr.Any; !rewrite.Unknown {
			rewrite.Places = s.places(a.file, written)
		}
		if !strings.HasPrefix(written, pathexpr.Here) && !rewrite.IsFallback && !rewrite.Unknown {
			rewrite.Spec = written
		}
		rewrites = append(rewrites, rewrite)
	}
	return rewrites
}

func (s *Settings) apply(a alias, spec string) (written string, matches bool) {
	switch {
	case a.pattern != nil:
		at := a.pattern.FindStringSubmatchIndex(spec)
		if at == nil {
			return "", false
		}
		written = string(a.pattern.ExpandString(nil, a.text, spec, at))
		if !s.tool.patternKeys {
			written = spec[:at[0]] + written + spec[at[1]:]
		}
		return written, true
	case a.start == "":
		return a.text + "/" + spec, !strings.HasPrefix(spec, ".") && !path.IsAbs(spec)
	case strings.HasSuffix(a.start, "$") && len(a.start) > 1:
		return a.text, spec+"$" == a.start
	}
	rest, ok := strings.CutPrefix(spec, strings.TrimSuffix(strings.TrimSuffix(a.start, "*"), "/"))
	return strings.TrimSuffix(a.text, "/*") + rest, ok && (rest == "" || rest[0] == '/')
}

// HasAliases reports whether Rewrites can find anything.
func (s *Settings) HasAliases() bool { return len(s.aliases) > 0 }
