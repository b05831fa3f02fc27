// Command gointerfaces lists the interfaces through which Go's standard library can call a program's methods.
//
//	go run ./internal/tools/gointerfaces OUTPUT
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: gointerfaces OUTPUT")
	}
	if err := run(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(output string) error {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return err
	}
	lines := []string{"Error/0/1"}
	err = filepath.WalkDir(filepath.Join(strings.TrimSpace(string(root)), "src"), func(path string, entry fs.DirEntry, err error) error {
		switch name := filepath.Base(path); {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{"cmd", "internal", "testdata", "vendor", "_gen"}, name):
			return filepath.SkipDir
		case entry.IsDir() || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err == nil && file.Name.Name != "main" {
			lines = append(lines, interfacesIn(file)...)
		}
		return err
	})
	if err != nil {
		return err
	}
	slices.Sort(lines)
	return os.WriteFile(output, []byte(strings.Join(slices.Compact(lines), "\n")+"\n"), 0o600)
}

// interfacesIn leaves out those with an unexported method, which no other package can implement.
func interfacesIn(file *ast.File) []string {
	var lines []string
	for node := range ast.Preorder(file) {
		declared, ok := node.(*ast.InterfaceType)
		if !ok {
			continue
		}
		var methods []string
		sealed := false
		for _, field := range declared.Methods.List {
			if signature, ok := field.Type.(*ast.FuncType); ok {
				sealed = sealed || !field.Names[0].IsExported()
				methods = append(methods, fmt.Sprintf("%s/%d/%d", field.Names[0].Name, signature.Params.NumFields(), signature.Results.NumFields()))
			}
		}
		if slices.Sort(methods); methods != nil && !sealed {
			lines = append(lines, strings.Join(methods, " "))
		}
	}
	return lines
}
