// Package syntax parses source with tree-sitter. One call into C parses a file and lays its tree out as a
// flat array, so walking the tree costs neither cgo calls nor allocations. A Writer builds the same tree for a
// parser that is written in Go.
package syntax

/*
#include <stdlib.h>
#include "arena.h"
#include "dense.h"
#include "flatten.h"
#include "runtime.h"
*/
import "C"

import (
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"unsafe"

	_ "github.com/smacker/go-tree-sitter" // The one tree-sitter runtime.
)

// MaxDepth is the deepest tree that Parse returns. Each link of an else-if or operator chain is a level or two.
const MaxDepth = 10000

// The budget of a parse is counted in allocations and text read, so a file gets the same verdict on any machine.
const (
	baseWork     = 8_000_000
	workPerByte  = 6
	maxMemory    = 768 << 20
	baseMemory   = 32 << 20
	memoryFactor = 400
)

// Errors from Parse.
var (
	ErrTooDeep    = fmt.Errorf("nested more than %d levels deep", MaxDepth)
	ErrTooComplex = errors.New("too complex to parse")
	errBadGrammar = errors.New("the grammar does not fit the tree-sitter runtime")
)

const (
	flagNamed    = C.FLAG_NAMED
	flagExtra    = C.FLAG_EXTRA
	flagMissing  = C.FLAG_MISSING
	flagHasError = C.FLAG_HAS_ERROR
	flagError    = C.FLAG_ERROR
)

// flatNode has the layout of FlatNode in flatten.h, where its fields are described.
type flatNode struct {
	start, end              uint32
	line, endLine           uint32
	parent, previous, after uint32
	symbol                  uint16
	field, flags            uint8
}

var (
	installArena = sync.OnceFunc(func() { C.arena_install() })
	nodeArrays   = sync.Pool{New: func() any { return new([]flatNode) }}
)

// A Grammar parses one language. It is safe for concurrent use.
type Grammar struct {
	load     func() unsafe.Pointer
	once     sync.Once
	language unsafe.Pointer
	kinds    []string
	fields   []string // Field 0 is "no field".
	parsed   atomic.Int64
	dense    func() unsafe.Pointer
}

// NewGrammar wraps a grammar's Language function. It does no work until the first Parse.
func NewGrammar(language func() unsafe.Pointer) *Grammar {
	return &Grammar{load: language}
}

func (g *Grammar) readNames() {
	installArena()
	g.language = g.load()
	g.dense = sync.OnceValue(func() unsafe.Pointer { return C.dense_language(g.language) })
	g.kinds = make([]string, C.ts_language_symbol_count(g.language))
	for i := range g.kinds {
		g.kinds[i] = C.GoString(C.ts_language_symbol_name(g.language, C.uint16_t(i)))
	}
	g.fields = make([]string, C.ts_language_field_count(g.language)+1)
	for i := 1; i < len(g.fields); i++ {
		g.fields[i] = C.GoString(C.ts_language_field_name_for_id(g.language, C.uint16_t(i)))
	}
}

// tables switches to the faster form of the grammar, which gives the same trees, once enough source has come to
// repay the milliseconds and megabytes that it takes to build.
func (g *Grammar) tables(size int) unsafe.Pointer {
	const worthwhile = 512 << 10
	if g.parsed.Add(int64(size)) > worthwhile {
		return g.dense()
	}
	return g.language
}

// Parse returns the tree of src, which it copies. Syntax errors are nodes of the tree, not failures.
func (g *Grammar) Parse(src []byte) (*Tree, error) {
	g.once.Do(g.readNames)
	if len(g.fields) > math.MaxUint8 {
		return nil, errBadGrammar
	}
	if len(src) > math.MaxInt32 {
		return nil, ErrTooComplex
	}
	size := C.int64_t(len(src))
	limits := C.Limits{work: baseWork + workPerByte*size, bytes: min(baseMemory+memoryFactor*size, maxMemory), depth: MaxDepth}
	parsed := C.parse_and_flatten(g.tables(len(src)), (*C.char)(unsafe.Pointer(unsafe.SliceData(src))), C.uint32_t(size), limits)
	switch parsed.status {
	case C.PARSE_TOO_DEEP:
		return nil, ErrTooDeep
	case C.PARSE_TOO_COMPLEX:
		return nil, ErrTooComplex
	case C.PARSE_BAD_GRAMMAR:
		return nil, errBadGrammar
	}
	defer C.free(unsafe.Pointer(parsed.nodes))
	array, _ := nodeArrays.Get().(*[]flatNode)
	*array = append((*array)[:0], unsafe.Slice((*flatNode)(unsafe.Pointer(parsed.nodes)), parsed.count)...)
	return &Tree{grammar: g, source: string(src), nodes: *array, pooled: array}, nil
}

// A Tree is the syntax of one file.
type Tree struct {
	grammar *Grammar
	source  string
	nodes   []flatNode
	pooled  *[]flatNode
}

// Root returns the node that holds all others.
func (t *Tree) Root() Node { return Node{tree: t} }

// Release lets a later Parse reuse the tree's memory. Its nodes must not be used afterwards; their Text stays valid.
func (t *Tree) Release() {
	if t.pooled != nil {
		nodeArrays.Put(t.pooled)
		t.nodes, t.pooled = nil, nil
	}
}
