package query_test

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"

	"github.com/zeroproof/zeroproof/internal/testkit/gittest"
)

// A program is a few modules of functions and methods that reach each other in known ways.
// Every module uses the same names, so that a link by name alone goes wrong.
type program struct {
	dialect *dialect
	edges   []edge
}

const modules, slots = 3, 5

type function struct {
	module, slot int
	method       bool
}

type edge struct {
	from, to function
	way      way
}

// way is how one function reaches another. MOD, NAME and SLOT in its text stand for the target.
type way struct {
	text string
	// written is set if the call names its target where a type checker could bind it.
	written bool
}

// A dialect writes programs in one language. In its texts MOD and NAME stand for the module
// and the function that are being written, and BODY for that function's statements.
type dialect struct {
	// others holds the manifests, and a test that calls the entry.
	others gittest.Files
	// A module's file holds a header, an import for each later module, the functions and the class.
	path, header, imports string
	functionsStart        string
	function, method      string
	classStart, classEnd  string
	indent                string
	// functionID and methodID follow the path in an id. They are NAME and Box.NAME unless set.
	functionID, methodID string
	toFunction, toMethod []way
	// hasNoGaps says that whatever another module can call is always in doubt.
	hasNoGaps bool
}

func (f function) name() string {
	if f.method {
		return fmt.Sprintf("Act%d", f.slot)
	}
	return fmt.Sprintf("Do%d", f.slot)
}

// fill writes the function's module, name and slot into a text.
func (f function) fill(text string) string {
	return strings.NewReplacer("MOD", fmt.Sprint("m", f.module), "NAME", f.name(), "SLOT", fmt.Sprint(f.slot)).Replace(text)
}

func (d *dialect) id(f function) string {
	if f.method {
		return f.fill(d.path + "::" + cmp.Or(d.methodID, "Box.NAME"))
	}
	return f.fill(d.path + "::" + cmp.Or(d.functionID, "NAME"))
}

func (d *dialect) waysTo(f function) []way {
	if f.method {
		return d.toMethod
	}
	return d.toFunction
}

func allFunctions() []function {
	var all []function
	for i := range modules * slots * 2 {
		all = append(all, function{i / (slots * 2), i / 2 % slots, i%2 == 1})
	}
	return all
}

// grow adds edges. They lead to later modules only, since Go forbids import cycles.
func (p *program) grow(random *rand.Rand, count int) {
	for range count {
		from := function{random.IntN(modules - 1), random.IntN(slots), random.IntN(2) == 0}
		to := function{from.module + 1 + random.IntN(modules-1-from.module), random.IntN(slots), random.IntN(2) == 0}
		ways := p.dialect.waysTo(to)
		p.edges = append(p.edges, edge{from, to, ways[random.IntN(len(ways))]})
	}
}

// entry is the one function that the program's test calls: Do0 of m0.
var entry = function{}

func (p *program) files() gittest.Files {
	d := p.dialect
	files := maps.Clone(d.others)
	for module := range modules {
		here := function{module: module}
		text := here.fill(d.header)
		for later := module + 1; later < modules; later++ {
			text += function{module: later}.fill(d.imports)
		}
		text += here.fill(d.functionsStart) + p.definitions(module, false, d.function)
		text += here.fill(d.classStart) + p.definitions(module, true, d.method) + here.fill(d.classEnd)
		files[here.fill(d.path)] = text
	}
	return files
}

func (p *program) definitions(module int, method bool, template string) string {
	var text strings.Builder
	for slot := range slots {
		f, body := function{module, slot, method}, ""
		for _, e := range p.edges {
			if e.from == f {
				body += p.dialect.indent + e.to.fill(e.way.text) + "\n"
			}
		}
		text.WriteString(strings.Replace(f.fill(template), "BODY", body, 1))
	}
	return text.String()
}

// tested returns the functions that the program's test really runs.
func (p *program) tested() map[function]bool {
	run := map[function]bool{entry: true}
	for range modules {
		for _, e := range p.edges {
			run[e.to] = run[e.to] || run[e.from]
		}
	}
	return run
}
