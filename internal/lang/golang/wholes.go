package golang

import (
	"go/ast"
	"go/token"
	"strings"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
	"github.com/zeroproof/zeroproof/internal/words"
)

// readsWhole says which fields a function of the standard library, or of an assertion library, uses.
// A method comes without its package, so it goes by its name alone.
func readsWhole(callee, name string) lang.Whole {
	switch {
	case words.HasPrefix(callee, "fmt.", "log.", "log/", "reflect.", "unsafe.", "unique.", "syscall.", "encoding/binary.", "github.com/"),
		words.HasPrefix(name, "Print", "Error", "Fatal", "Panic", "Log", "Skip", "Info", "Debug", "Warn", "Equal", "NotEqual", "Contains"),
		words.HasPrefix(callee, "slices.Index", "slices.Compact", "errors.Is"), name == "panic", strings.HasSuffix(name, "Swap"):
		return lang.AllFields
	case words.HasPrefix(callee, "encoding/", "expvar.", "net/rpc", "testing/quick."),
		words.HasPrefix(name, "Encode", "Decode", "Marshal", "Unmarshal", "Execute"):
		return lang.ExportedFields
	}
	return lang.NoFields
}

// compared notes that a value is compared, or is the key of a map. A pointer is compared by its address alone.
func (x *extractor) compared(e ast.Expr, value facts.ExprID) {
	if address, ok := ast.Unparen(e).(*ast.UnaryExpr); mayMakeValue(e) && (!ok || address.Op != token.AND) {
		x.Flow(x.Builtin(lang.Compared), value, x.line(e))
	}
}
