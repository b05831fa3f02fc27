// Package all lists the supported languages.
package all

import (
	"slices"

	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/lang/clang"
	"github.com/zeroproof/zeroproof/internal/lang/csharp"
	"github.com/zeroproof/zeroproof/internal/lang/golang"
	"github.com/zeroproof/zeroproof/internal/lang/jvm"
	"github.com/zeroproof/zeroproof/internal/lang/outline"
	"github.com/zeroproof/zeroproof/internal/lang/php"
	"github.com/zeroproof/zeroproof/internal/lang/python"
	"github.com/zeroproof/zeroproof/internal/lang/ruby"
	"github.com/zeroproof/zeroproof/internal/lang/rust"
	"github.com/zeroproof/zeroproof/internal/lang/script"
)

// Languages returns every supported language.
func Languages() []*lang.Language {
	return slices.Concat(
		golang.Languages,
		python.Languages,
		script.Languages,
		jvm.Languages,
		csharp.Languages,
		php.Languages,
		rust.Languages,
		ruby.Languages,
		clang.Languages,
		outline.Languages,
	)
}
