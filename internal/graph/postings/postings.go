// Package postings turns the words of many files around, to find the files that hold one.
package postings

import "math/bits"

// Index maps a name's key to the files that list it, in file order.
type Index struct {
	shift  int
	starts []uint32
	keys   []uint32
	files  []int32
}

// Built is false for the zero value.
func (p *Index) Built() bool { return p.starts != nil }

// Build is a counting sort on the keys' top bits, which is far quicker than a map.
func (p *Index) Build(files []int32, keysOf func(int32) []uint32) {
	total := 0
	for _, file := range files {
		total += len(keysOf(file))
	}
	p.reserve(total)
	for _, file := range files {
		p.count(keysOf(file))
	}
	p.layOut()
	for _, file := range files {
		for _, key := range keysOf(file) {
			p.put(key, file)
		}
	}
}

// BuildPlaces indexes the words of one text, so that Find lists their places and not files.
func (p *Index) BuildPlaces(keys []uint32, places []int32) {
	p.reserve(len(keys))
	p.count(keys)
	p.layOut()
	for i, key := range keys {
		p.put(key, places[i])
	}
}

func (p *Index) reserve(total int) {
	width := max(bits.Len(uint(total))-2, 1)
	p.shift = 32 - width
	p.starts = make([]uint32, 1<<width+2)
	p.keys, p.files = make([]uint32, total), make([]int32, total)
}

func (p *Index) count(keys []uint32) {
	for _, key := range keys {
		p.starts[key>>p.shift+2]++
	}
}

func (p *Index) layOut() {
	for i := 2; i < len(p.starts); i++ {
		p.starts[i] += p.starts[i-1]
	}
}

func (p *Index) put(key uint32, file int32) {
	at := &p.starts[key>>p.shift+1]
	p.keys[*at], p.files[*at] = key, file
	*at++
}

// Find lists the files that have a key.
func (p *Index) Find(key uint32) []int32 {
	var files []int32
	for at := p.starts[key>>p.shift]; at < p.starts[key>>p.shift+1]; at++ {
		if p.keys[at] == key {
			files = append(files, p.files[at])
		}
	}
	return files
}
