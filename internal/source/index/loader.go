package index

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/zeroproof/zeroproof/internal/facts"
	"github.com/zeroproof/zeroproof/internal/source/gitrepo"
	"github.com/zeroproof/zeroproof/internal/source/store"
	"github.com/zeroproof/zeroproof/internal/source/textfile"
	"github.com/zeroproof/zeroproof/internal/source/tree"
)

// loader is the tree.Loader of one tree. Its slices run parallel to the tree's files.
type loader struct {
	indexer *Indexer
	tree    *tree.Tree
	entries []gitrepo.Entry
	records []*record
	loads   atomic.Int64
}

func (l *loader) Facts(file *tree.File) (*facts.File, error) {
	i, found := l.tree.Index(file.Path)
	if !found || l.tree.Files[i].Summary == nil {
		return nil, fmt.Errorf("%q was not indexed", file.Path)
	}
	l.noteLoad(l.tree.Files[i].Language.Family)
	return l.factsAt(i)
}

func (l *loader) factsAt(i int) (*facts.File, error) {
	r, file := l.records[i], &l.tree.Files[i]
	r.loading.Lock()
	defer r.loading.Unlock()
	if r.facts == nil {
		var err error
		if r.facts, err = l.indexer.load(r, file.Path); err != nil {
			return nil, fmt.Errorf("cannot load the facts of %q: %w; run again without --no-sync", file.Path, err)
		}
	}
	return r.facts, nil
}

// load parses the file again if the cache has lost its facts, to damage or to another process's trimming.
func (x *Indexer) load(r *record, path string) (*facts.File, error) {
	body := r.unsaved
	if body == nil {
		body, _ = x.store.Body(r.key())
	}
	if file, err := facts.Decode(body); err == nil {
		return file, nil
	}
	ctx := context.Background()
	contents, err := x.read(ctx, []gitrepo.Entry{{Path: path, Blob: r.blob}})
	if err != nil {
		return nil, err
	}
	found, body := x.catalog.examine(r.reading, gitrepo.Blob{Content: contents[0], Size: int64(len(contents[0])), Missing: contents[0] == nil})
	if found.skip != nil {
		return nil, fmt.Errorf("they are no longer cached, and the file gave %q", found.skip.Why)
	}
	x.store.Put(ctx, []store.Row{{Key: r.key(), Head: found.encode(), Body: body}})
	return facts.Decode(body)
}

func (l *loader) Text(files []*tree.File) ([][]byte, error) {
	return l.indexer.Text(context.Background(), l.entriesOf(files))
}

func (l *loader) Searchable(files []*tree.File) ([][]byte, error) {
	texts, err := l.indexer.read(context.Background(), l.entriesOf(files))
	for i, content := range texts {
		// A compiled file is not worth decoding, since only its ASCII words are searched.
		if textfile.IsMarked(content) || !textfile.IsBinary(content) {
			texts[i] = textfile.Decode(content)
		}
		if textfile.IsBinary(texts[i]) {
			texts[i] = slices.DeleteFunc(texts[i], func(c byte) bool { return c == 0 })
		}
	}
	return texts, err
}

func (l *loader) entriesOf(files []*tree.File) []gitrepo.Entry {
	entries := make([]gitrepo.Entry, len(files))
	for i, file := range files {
		if file == nil {
			continue
		}
		if at, found := l.tree.Index(file.Path); found {
			entries[i] = l.entries[at]
		}
	}
	return entries
}

// Text returns each entry's decoded text, or nil if it is missing, binary, too large or no regular file.
func (x *Indexer) Text(ctx context.Context, entries []gitrepo.Entry) ([][]byte, error) {
	texts, err := x.read(ctx, entries)
	for i, content := range texts {
		if texts[i] = textfile.Decode(content); textfile.IsBinary(texts[i]) {
			texts[i] = nil
		}
	}
	return texts, err
}

func (x *Indexer) read(ctx context.Context, entries []gitrepo.Entry) ([][]byte, error) {
	contents := make([][]byte, len(entries))
	readable := func(i int) bool { return entries[i].Blob != "" && entries[i].Kind == gitrepo.Regular }
	var group errgroup.Group
	workers := min(runtime.GOMAXPROCS(0), len(entries))
	for first := range workers {
		group.Go(func() error {
			for i := first; i < len(entries); i += workers {
				if !readable(i) {
					continue
				}
				if content, found := x.repo.ReadFromDisk(entries[i].Path, entries[i].Blob, MaxIncludedSize); found {
					contents[i] = content
				}
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var ids []string
	var positions []int
	for i, entry := range entries {
		if contents[i] == nil && readable(i) {
			ids, positions = append(ids, entry.Blob), append(positions, i)
		}
	}
	return contents, x.repo.ReadBlobs(ctx, ids, MaxIncludedSize, func(i int, blob gitrepo.Blob) error {
		contents[positions[i]] = blob.Content
		return nil
	})
}
