package preprocess

import (
	"strings"
	"testing"
)

func TestMasked(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"export macro", "API_EXPORT int open(int flags) NONNULL(1);", "int open(int flags) ;"},
		{"macro as the type", "API(int) open(void);", "_T_ open(void);"},
		{"type in capitals", "DWORD WINAPI run(IN HANDLE h);", "DWORD run( HANDLE h);"},
		{"function in capitals", "int CRC32(int n);", "int CRC32(int n);"},
		{"annotated field", "class API A { int n GUARDED_BY(lock); };", "class A { int n ; };"},
		{"macro without a semicolon", "BEGIN_NAMESPACE\nvoid f();\nEND_NAMESPACE", "void f();"},
		{"test head", `TEST_CASE("adds", "[math]") {}`, "T f ( ) {}"},
		{"loop macro", "void f() { each(item, all) { g(); } }", "void f() { { g(); } }"},
		{"whole branches", "#if A\nint a;\n#else\nint b;\n#endif", "int a; int b;"},
		{"rival heads", "#if A\nint f(int a) {\n#else\nint f() {\n#endif\n}", "int f(int a) { }"},
		{"dead branch", "#if 0\nit's off\n#else\nint b;\n#endif", "int b;"},
		{"continued comment", "// a \\\nint a;\nint b;", "int b;"},
		{"raw string", `auto s = R"x(/* )" )x";`, `auto s = R"x(/* )" )x";`},
	} {
		t.Run(c.name, func(t *testing.T) {
			masked := string(New(c.text).Masked())
			if len(masked) != len(c.text) || strings.Count(masked, "\n") != strings.Count(c.text, "\n") {
				t.Errorf("offsets or lines moved: %q", masked)
			}
			if got := strings.Join(strings.Fields(masked), " "); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
