package ruby_test

import (
	"testing"

	"github.com/zeroproof/zeroproof/internal/lang/ruby"
	"github.com/zeroproof/zeroproof/internal/langtest"
)

func TestFixtures(t *testing.T) { langtest.Run(t, "testdata/*.txtar", ruby.Languages...) }

func FuzzExtract(f *testing.F) { langtest.Fuzz(f, "testdata/*.txtar", ruby.Languages[0]) }
