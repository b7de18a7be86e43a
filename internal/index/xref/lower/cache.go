package lower

import (
	"container/list"
	"sync"

	"isolate-ls/internal/index/xref/facts"
	"isolate-ls/internal/workspace"
)

// cacheBytes bounds the memory of the facts that outlive a question.
const cacheBytes = 48 << 20

// cache is shared by all workspaces of the process. Facts depend on a file's path and text alone.
var cache = fileCache{limit: cacheBytes, byKey: map[fileKey]*list.Element{}}

type fileKey struct {
	path string
	hash uint64
}

type cached struct {
	key  fileKey
	file *facts.File
}

// A fileCache drops the files that were used longest ago.
type fileCache struct {
	mu          sync.Mutex
	size, limit int
	byKey       map[fileKey]*list.Element
	recent      list.List
}

// weigh estimates a file's memory. Of a Go file only a few parts are ever lowered.
func weigh(file *facts.File) int {
	if file.Rules.Modules == facts.GoPackages {
		return 5 * len(file.Text)
	}
	return 16 * len(file.Text)
}

func (c *fileCache) get(document *workspace.Document) *facts.File {
	c.mu.Lock()
	defer c.mu.Unlock()
	element := c.byKey[fileKey{document.Path, document.Hash}]
	if element == nil {
		return nil
	}
	c.recent.MoveToFront(element)
	return element.Value.(cached).file
}

// add returns the facts to use, which are those that came first.
func (c *fileCache) add(document *workspace.Document, file *facts.File) *facts.File {
	c.mu.Lock()
	defer c.mu.Unlock()
	key := fileKey{document.Path, document.Hash}
	if element := c.byKey[key]; element != nil {
		return element.Value.(cached).file
	}
	c.byKey[key], c.size = c.recent.PushFront(cached{key, file}), c.size+weigh(file)
	for c.size > c.limit {
		oldest := c.recent.Remove(c.recent.Back()).(cached)
		delete(c.byKey, oldest.key)
		c.size -= weigh(oldest.file)
	}
	return file
}
