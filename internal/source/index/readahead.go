package index

import (
	"bytes"
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/lang"
)

// The graph asks for one file after another. Once it has asked for a good share of a tree it
// usually wants most, so a spare core decodes the rest. In a large tree that would cost too much memory.
const (
	readAheadAfter    = 128
	readAheadMaxFiles = 4000
	readAheadBatch    = 32
)

// background tracks the goroutines that read ahead.
type background struct {
	running sync.WaitGroup
	stopped atomic.Bool
}

// Stop ends any reading ahead. Call it before the store is closed.
func (x *Indexer) Stop() {
	x.background.stopped.Store(true)
	x.background.running.Wait()
}

func (l *loader) noteLoad(family *lang.Family) {
	if l.loads.Add(1) != readAheadAfter || len(l.tree.Files) > readAheadMaxFiles || runtime.GOMAXPROCS(0) == 1 {
		return
	}
	l.indexer.background.running.Go(func() {
		var records []*record
		for i := range l.tree.Files {
			if file := &l.tree.Files[i]; file.Summary != nil && file.Language.Family == family {
				records = append(records, l.records[i])
			}
		}
		var buffer bytes.Buffer
		for batch := range slices.Chunk(records, readAheadBatch) {
			if !l.indexer.background.stopped.Load() {
				l.indexer.decodeCached(batch, &buffer)
			}
		}
	})
}

// decodeCached leaves out what the cache has lost. If such a file matters, the graph asks for it.
func (x *Indexer) decodeCached(records []*record, buffer *bytes.Buffer) {
	records = slices.DeleteFunc(records, func(r *record) bool {
		r.loading.Lock()
		defer r.loading.Unlock()
		return r.facts != nil
	})
	keys, bodies := make([]string, len(records)), make([][]byte, len(records))
	for i, r := range records {
		keys[i] = r.key()
	}
	buffer.Reset()
	x.store.Bodies(context.Background(), keys, func(i int, body []byte) {
		buffer.Write(body)
		bodies[i] = buffer.Bytes()[buffer.Len()-len(body):]
	})
	for i, r := range records {
		r.loading.Lock()
		if r.facts == nil {
			r.facts, _ = facts.Decode(bodies[i])
		}
		r.loading.Unlock()
	}
}
