package cli

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestUnusedTakesFilesAndFolders(t *testing.T) {
	dir := shop(t).Dir
	cart := filepath.Join(dir, "cart")
	for _, c := range []struct {
		dir  string
		args []string
		want string
	}{
		{dir, nil, "unused code: 2\n"},
		{dir, []string{"cart/", "cart/refund.go"}, "unused code: 1\n"},
		{dir, []string{cart + "/"}, "unused code: 1\n"},
		{cart, []string{"."}, "unused code: 1\n"},
		{cart, []string{"../build"}, "stamp_version"},
		{dir, []string{"--limit", "1"}, "2, the first 1 listed"},
		{dir, []string{"main.go"}, "[absent]"},
		{dir, []string{"vendor"}, "[not_indexed]"},
		{dir, []string{"carts"}, `no file at "carts"`},
		{dir, []string{"../cart"}, "outside the repository"},
	} {
		got := run(t, c.dir, append([]string{"unused"}, c.args...)...)
		if !strings.Contains(got.stdout+got.stderr, c.want) || (got.status == exitDone) != (got.stderr == "") {
			t.Errorf("unused %v: want %q, got %+v", c.args, c.want, got)
		}
	}
}
