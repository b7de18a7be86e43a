package index

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"sync"

	"github.com/cespare/xxhash/v2"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/table"
	"isolate-ls/internal/workspace"
)

// maxOutlinePacks is how many files of parses may pile up before a merge.
const maxOutlinePacks = 12

// An outlineCache keeps parses by content, so they outlive a rename or a
// branch switch. Each run adds one pack with the parses that it made.
type outlineCache struct {
	mu     sync.Mutex
	folder *table.Folder
	packs  []*table.Table // nil until first needed
	fresh  map[uint64][]byte
}

func newOutlineCache(dir string) *outlineCache {
	return &outlineCache{folder: table.NewFolder(dir, ".outlines"), fresh: map[uint64][]byte{}}
}

// outlineKey includes the file's name, which chooses the grammar.
func outlineKey(file string, content uint64) uint64 {
	return content ^ xxhash.Sum64String(syntax.LanguageOf(file)+path.Ext(file)) + syntax.Version
}

func (c *outlineCache) get(ctx context.Context, document *workspace.Document) (*syntax.Outline, error) {
	key := outlineKey(document.Path, document.Hash)
	if outline := c.lookup(key); outline != nil {
		return outline, nil
	}
	outline, err := syntax.Parse(ctx, document.Path, document.Text)
	// A parse that ran out of time may succeed on a calmer machine, and prose
	// is quicker to cut up again than to keep.
	if err == nil && !outline.AsText && syntax.IsCode(outline.Language) {
		encoded := encodeOutline(outline)
		c.mu.Lock()
		c.fresh[key] = encoded
		c.mu.Unlock()
	}
	return outline, err
}

func (c *outlineCache) lookup(key uint64) (outline *syntax.Outline) {
	c.mu.Lock()
	if c.packs == nil {
		c.packs = c.folder.Tables()
	}
	packs, encoded := c.packs, c.fresh[key]
	c.mu.Unlock()
	if encoded != nil {
		return decodeOutline(encoded)
	}
	for _, pack := range packs {
		if pack.Visit(key, func(value []byte) { outline = decodeOutline(value) }) {
			break
		}
	}
	return outline
}

// SaveParses keeps the parses made so far for later runs.
func (v *View) SaveParses() error {
	c := v.outlines
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.fresh) == 0 {
		return nil
	}
	entries, merged := c.fresh, c.smallPacks()
	if len(merged) > 0 {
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
	c.packs, c.fresh = c.folder.Tables(), map[uint64][]byte{}
	return err
}

// smallPacks returns the packs to merge now, sparing the largest few.
func (c *outlineCache) smallPacks() []*table.Table {
	packs := c.folder.Tables()
	if len(packs) < maxOutlinePacks {
		return nil
	}
	slices.SortFunc(packs, func(a, b *table.Table) int { return cmp.Compare(b.Size(), a.Size()) })
	return packs[maxOutlinePacks/4:]
}

func (v *View) outlineKeys() map[uint64]bool {
	keys := make(map[uint64]bool, len(v.files))
	for at, file := range v.files {
		if v.isSearchable(at) {
			keys[outlineKey(file.Path, v.records[at].content)] = true
		}
	}
	return keys
}
