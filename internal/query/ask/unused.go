package ask

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeroproof/zeroproof/internal/answer"
	"github.com/zeroproof/zeroproof/internal/query/unused"
)

// Unused is the product code that nothing uses.
type Unused struct {
	answer.Wire[unused.Result]
	// Proven counts the results that are a real absence, listed or not. They come first.
	Proven int `json:"proven_count"`
}

// Unused lists the dead code in some files and folders, or with none in the whole repository. Uses count wherever they are.
func (v *View) Unused(paths []string, limit int) (Unused, error) {
	files, err := v.filesAt(paths)
	if err != nil {
		return Unused{}, err
	}
	found := unused.New(v.engine).List(files)
	reply := Unused{Wire: found.Limit(limit).Wire()}
	for _, result := range found.Results() {
		if result.Reason == answer.Absent {
			reply.Proven++
		}
	}
	return reply, v.engine.Graph().Err()
}

// filesAt refuses a path that matches nothing, since a slip would otherwise pass for clean code.
func (v *View) filesAt(paths []string) (files []int32, err error) {
	if len(paths) == 0 {
		return v.filesWithin("."), nil
	}
	for _, written := range paths {
		if filepath.IsAbs(written) {
			written = filepath.Clean(written)
		}
		rooted, err := v.rooted(written)
		if err != nil {
			return nil, err
		}
		starts := []string{rooted, path.Join(v.repository.Repo().Prefix, rooted)}
		if strings.HasPrefix(rooted, "./") || strings.HasPrefix(rooted, "../") || rooted == "." || rooted == ".." {
			starts = starts[1:]
		}
		if filepath.IsAbs(written) {
			starts = []string{rooted}
		}
		at := slices.IndexFunc(starts, func(start string) bool { return len(v.filesWithin(start)) > 0 })
		if at < 0 {
			return nil, fmt.Errorf("the repository has no file at %.200q; give a file or a folder that git does not ignore", written)
		}
		files = append(files, v.filesWithin(starts[at])...)
	}
	slices.Sort(files)
	return slices.Compact(files), nil
}

// filesWithin lists the file at a path, or all those below it.
func (v *View) filesWithin(place string) (files []int32) {
	place = path.Clean(filepath.ToSlash(place))
	if i, isFile := v.tree.Index(place); isFile {
		return []int32{int32(i)}
	}
	prefix := strings.TrimPrefix(place+"/", "./")
	for i, _ := v.tree.Index(prefix); i < len(v.tree.Files) && strings.HasPrefix(v.tree.Files[i].Path, prefix); i++ {
		files = append(files, int32(i))
	}
	return files
}
