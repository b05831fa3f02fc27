package lang

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/framework/urlpath"
)

// JoinRootedRoute puts a path under a prefix, so that it starts with a slash and never ends with one.
func JoinRootedRoute(prefix, path string) string {
	return "/" + strings.Trim(urlpath.Join(strings.Trim(prefix, "/"), strings.Trim(path, "/")), "/")
}
