package check

import (
	"strings"

	"github.com/zeroproof/zeroproof/internal/framework"
	"github.com/zeroproof/zeroproof/internal/graph/link"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// routeMemory holds what the checks of routes have read and worked out.
type routeMemory struct {
	sources    map[int32]string
	nameUses   map[int32][]link.RouteNameUse
	unseen     map[*framework.RouteNaming][]string
	knownNames []string
}

func newRouteMemory() routeMemory {
	return routeMemory{sources: map[int32]string{}, nameUses: map[int32][]link.RouteNameUse{}, unseen: map[*framework.RouteNaming][]string{}}
}

func (g *Graph) readSources(files []int32) {
	var unread []int32
	var entries []*tree.File
	for _, file := range files {
		if _, isRead := g.sources[file]; !isRead {
			unread, entries = append(unread, file), append(entries, &g.Tree().Files[file])
		}
	}
	for i, text := range g.ReadTexts(entries) {
		g.sources[unread[i]] = string(text)
	}
}

func (g *Graph) textOf(file int32) string {
	g.readSources([]int32{file})
	return g.sources[file]
}

// linesOf returns those of the lines from first to last that a file has.
func (g *Graph) linesOf(file int32, first, last int) []string {
	lines := strings.SplitN(g.textOf(file), "\n", last+1)
	return lines[min(max(first-1, 0), len(lines)):min(last, len(lines))]
}

// filesHolding lists the wanted files whose text has a word.
func (g *Graph) filesHolding(word string, isWanted func(*tree.File) bool) (holding []int32) {
	wanted := g.readWanted(isWanted)
	for _, file := range wanted {
		if strings.Contains(g.sources[file], word) {
			holding = append(holding, file)
		}
	}
	return holding
}

func (g *Graph) readWanted(isWanted func(*tree.File) bool) (wanted []int32) {
	for i := range g.Tree().Files {
		if isWanted(&g.Tree().Files[i]) {
			wanted = append(wanted, int32(i))
		}
	}
	g.readSources(wanted)
	return wanted
}
