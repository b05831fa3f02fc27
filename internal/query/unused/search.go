// Package unused finds dead code: the product's symbols that nothing uses, or only other dead code does.
//
// It searches backward from a symbol, and stops at the first chain of uses that starts at code which runs in any case.
// Most symbols cost one resolved site. Only those that are left need every mention and every doubt.
package unused

import (
	"github.com/zeroproof/zeroproof/internal/graph"
	"github.com/zeroproof/zeroproof/internal/query"
	"github.com/zeroproof/zeroproof/internal/query/projects"
)

// life says how surely a symbol is in use. A chain of uses is as sure as its weakest step.
type life uint8

const (
	// dead is a proof.
	dead life = iota
	// remote says that only remote doubts stand against that proof.
	remote
	possible
	sure
)

// node is what the search knows of one symbol. Its life only ever rises.
type node struct {
	life    life
	visited bool
	// claims lists all that could keep it, unless the search found enough and stopped.
	claims []claim
	// waiting are the symbols that rise when it does.
	waiting []waiter
}

type waiter struct {
	*node
	upTo life
}

// Finder judges the symbols of one graph, and remembers what it has found.
type Finder struct {
	ask *query.Engine
	g   *graph.Graph
	// enough is the life at which the search for a symbol stops.
	enough   life
	files    []*file
	projects *projects.Projects
}

// New does no work yet.
func New(ask *query.Engine) *Finder {
	return &Finder{ask: ask, g: ask.Graph(), enough: possible, files: make([]*file, len(ask.Graph().Tree().Files))}
}

// visit searches from s. Inside a cycle its life may still rise; once the outermost call returns, every life is final.
func (f *Finder) visit(s graph.Symbol) *node {
	if f.runsAnyway(s) {
		return &node{life: sure}
	}
	n := &f.file(s.File).nodes[s.Decl]
	if n.visited {
		return n
	}
	n.visited = true
	for c := range f.claimsOn(s) {
		user := f.visit(c.from)
		if n.raise(min(c.upTo, user.life)); n.life >= f.enough {
			break
		}
		if user.life < c.upTo {
			user.waiting = append(user.waiting, waiter{n, c.upTo})
		}
		n.claims = append(n.claims, c)
	}
	return n
}

func (n *node) raise(to life) {
	if to <= n.life {
		return
	}
	n.life = to
	for _, w := range n.waiting {
		w.raise(min(to, w.upTo))
	}
}
