package index

import (
	"bytes"
	"context"
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/cespare/xxhash/v2"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/table"
	"isolate-ls/internal/lang"
	"isolate-ls/internal/workspace"
)

const (
	// fullPackBytes is the size from which a pack is never merged with others.
	fullPackBytes = 1 << 20
	// maxSmallPacks is how many runs' worth of parses may pile up before a merge.
	maxSmallPacks = 12
)

// An outlineCache keeps parses by content, so they outlive a rename or a
// branch switch. Each run adds one pack with the parses that it made.
type outlineCache struct {
	mu         sync.Mutex
	folder     *table.Folder
	packs      []*table.Table // largest first
	fresh      map[uint64][]byte
	freshBytes int
}

func newOutlineCache(dir string) *outlineCache {
	return &outlineCache{folder: table.NewFolder(dir, outlinesSuffix), fresh: map[uint64][]byte{}}
}

// refresh takes in what other processes have saved.
func (c *outlineCache) refresh() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.packs = c.folder.Tables()
}

// outlineKey includes the file's name, which chooses the grammar.
func outlineKey(file string, content uint64) uint64 {
	return content ^ xxhash.Sum64String(lang.Of(file).Name+path.Ext(file)) + syntax.Version
}

func (c *outlineCache) get(ctx context.Context, document *workspace.Document) (outline *syntax.Outline, err error) {
	key := outlineKey(document.Path, document.Hash)
	if c.visit(key, func(encoded []byte) { outline = decodeOutline(encoded, document.Text) }) {
		return outline, nil
	}
	outline, err = syntax.Parse(ctx, document.Path, document.Text)
	// Prose is quicker to cut up again than to keep.
	if err == nil && !outline.TimedOut && (outline.Lang().IsCode() || outline.Lang().Class == lang.Config) {
		c.add(key, encodeOutline(outline, document.Text))
	}
	return outline, err
}

func (c *outlineCache) add(key uint64, encoded []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.fresh[key], c.freshBytes = encoded, c.freshBytes+len(encoded)
}

// visit lends out the parse with this key, and reports whether there is one.
func (c *outlineCache) visit(key uint64, visit func(encoded []byte)) bool {
	c.mu.Lock()
	packs, encoded := c.packs, c.fresh[key]
	c.mu.Unlock()
	if encoded != nil {
		visit(encoded)
		return true
	}
	return slices.ContainsFunc(packs, func(pack *table.Table) bool { return pack.Visit(key, visit) })
}

// SaveParses keeps the parses made so far for later runs.
func (v *View) SaveParses() error { return v.saveParses(1) }

// saveParses does nothing until the fresh parses have so many bytes.
func (v *View) saveParses(least int) error {
	c := v.outlines
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.freshBytes < least {
		return nil
	}
	entries := c.fresh
	merged := slices.DeleteFunc(c.folder.Tables(), func(pack *table.Table) bool { return pack.Size() >= fullPackBytes })
	if len(merged) < maxSmallPacks {
		merged = nil
	} else {
		live := v.outlineKeys()
		for _, pack := range merged {
			pack.Each(func(key uint64, value []byte) {
				if live[key] {
					entries[key] = bytes.Clone(value)
				}
			})
		}
	}
	var builder table.Builder
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		builder.Add(key, entries[key])
	}
	_, err := c.folder.Add(builder.Table())
	for _, pack := range merged {
		c.folder.Remove(pack)
	}
	c.packs, c.fresh, c.freshBytes = c.folder.Tables(), map[uint64][]byte{}, 0
	return err
}

// dropSpentPacks removes the full packs of which less than half is still
// needed, be it that the files changed or that two processes parsed them.
func (v *View) dropSpentPacks() {
	c, needed := v.outlines, v.outlineKeys()
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, pack := range c.folder.Tables() {
		var keys []uint64
		size := 0
		pack.Each(func(key uint64, value []byte) {
			if needed[key] {
				keys, size = append(keys, key), size+len(value)
			}
		})
		if pack.Size() >= fullPackBytes && 2*size < pack.Size() {
			c.folder.Remove(pack)
			continue
		}
		for _, key := range keys {
			delete(needed, key)
		}
	}
	c.packs = c.folder.Tables()
}

func (c *catalog) outlineKeys() map[uint64]bool {
	keys := make(map[uint64]bool, len(c.files))
	for at, file := range c.files {
		if c.IsSearchable(at) {
			keys[outlineKey(file.Path, c.records[at].content)], keys[treeKey(file.Path, c.records[at].content)] = true, true
		}
	}
	return keys
}
