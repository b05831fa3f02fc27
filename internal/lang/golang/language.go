package golang

import "github.com/zeroproof/zeroproof/internal/lang"

// Languages are the syntaxes that this package reads.
var Languages []*lang.Language
