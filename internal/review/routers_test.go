package review_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/zeroproof/zeroproof/internal/testkit/gittest"
)

func TestAHandlerIsServedThoughItsRouterComesFromTooManyValuesToFollow(t *testing.T) {
	var text strings.Builder
	text.WriteString("package main\n\nimport \"github.com/gin-gonic/gin\"\n\nfunc list(c *gin.Context) {}\n\n")
	text.WriteString("func mount(g *gin.RouterGroup) { g.GET(\"/pots\", list) }\n\nfunc main() {\n\tr := gin.New()\n")
	for i := range 600 {
		fmt.Fprintf(&text, "\tmount(r.Group(\"/shop%d\"))\n", i)
	}
	files := gittest.Files{"go.mod": "module shop\n", "main.go": text.String() + "}\n"}
	checkQueries(t, files, [][]string{{"likely", "callers_of", "list", "some"}, {"doubt", "endpoints_for", "list"}})
}
