package manifest

import (
	"regexp"
	"strings"
)

// A Gemfile and a Gradle build are programs, which are never run: only their literal requirements are read.

func gemFormat() *Format {
	provides := func(library, spec string) bool {
		return within(spec, library, "/") || within(spec, strings.ReplaceAll(library, "-", "/"), "/")
	}
	return &Format{Extensions: []string{".rb"}, Provides: provides, read: readGemfile}
}

func readGemfile(text []byte, into Versions) error {
	gem := regexp.MustCompile(`(?m)^[ \t]*gem[ (]+["']([^"'\n]+)["']((?:[ \t]*,[ \t]*["'][^"'\n]*["'])*)`)
	unquote := strings.NewReplacer(`"`, "", "'", "")
	for _, match := range gem.FindAllStringSubmatch(string(text), -1) {
		into.add(match[1], strings.TrimLeft(unquote.Replace(match[2]), ", \t"))
	}
	return nil
}

func readGradle(text []byte, into Versions) error {
	coordinates := regexp.MustCompile(`(?m)^[ \t]*\w[\w( \t]*["']([\w.-]+:[\w.-]+):([^"':\s]+)[^"'\n]*["']`)
	for _, match := range coordinates.FindAllStringSubmatch(string(text), -1) {
		into.add(match[1], match[2])
	}
	return nil
}
