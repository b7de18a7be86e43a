package workspace

import (
	"io/fs"
	"maps"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// An overlay lays unsaved buffers over the folders that the walk lists, so
// that one gate judges both.
type overlay struct {
	texts    map[string]string           // by path
	children map[string]map[string]entry // by folder, then by name
	// alone hides the files on disk, which then only supply the ignore rules.
	alone bool
}

func newOverlay(w *Workspace, buffers map[string]string) overlay {
	o := overlay{texts: map[string]string{}, children: map[string]map[string]entry{}}
	for _, spelled := range slices.Sorted(maps.Keys(buffers)) {
		path, err := w.Rel(spelled)
		if err != nil || path == "" {
			continue
		}
		text := buffers[spelled]
		o.texts[path] = text
		o.add(path, entry{size: int64(len(text)), stamp: xxhash.Sum64String(text), unsaved: true})
	}
	return o
}

// add enters a file, and the folders above it.
func (o overlay) add(path string, child entry) {
	for path != "" {
		path, child.name = splitPath(path)
		if o.children[path] == nil {
			o.children[path] = map[string]entry{}
		}
		o.children[path][child.name] = child
		child = entry{kind: fs.ModeDir, unsaved: true}
	}
}

// apply returns a folder's entries with its buffers in place. A buffer only
// replaces a regular file.
func (o overlay) apply(folder string, entries []entry) []entry {
	if o.alone {
		entries = nil
	}
	if o.children[folder] == nil {
		return entries
	}
	missing := maps.Clone(o.children[folder])
	for i, onDisk := range entries {
		if buffer, ok := missing[onDisk.name]; ok && buffer.kind.IsRegular() && onDisk.kind.IsRegular() {
			entries[i] = buffer
		}
		delete(missing, onDisk.name)
	}
	return slices.AppendSeq(entries, maps.Values(missing))
}

func (o overlay) read(path string) outcome {
	text, err := admit(path, []byte(o.texts[path]))
	if err != nil {
		return outcome{err: err}
	}
	return outcome{document: newDocument(path, string(text))}
}
