package lsp

import (
	"slices"
	"sync"
)

const keptResults = 16

// results are the last jobs' answers, to be saved or attached to the chat.
type results struct {
	mu   sync.Mutex
	kept []*keptResult // oldest first
}

type keptResult struct {
	*answer
	root string
}

// keep gives an answer its ID.
func (r *results) keep(found *answer, root string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	found.id = 1
	if len(r.kept) > 0 {
		found.id += r.kept[len(r.kept)-1].id
	}
	r.kept = append(slices.Delete(r.kept, 0, max(0, len(r.kept)+1-keptResults)), &keptResult{found, root})
}

// get returns nil for a result that is no longer kept.
func (r *results) get(id int) *keptResult {
	r.mu.Lock()
	defer r.mu.Unlock()
	if at := slices.IndexFunc(r.kept, func(kept *keptResult) bool { return kept.id == id }); at >= 0 {
		return r.kept[at]
	}
	return nil
}

// last returns nil before the first job.
func (r *results) last() *keptResult {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.kept) == 0 {
		return nil
	}
	return r.kept[len(r.kept)-1]
}

// isFrom reports whether all of a result is from one folder. Another's paths
// would mislead, and its settings may keep its code from this folder's model.
func (k *keptResult) isFrom(root string) bool {
	for _, f := range k.allFindings() {
		if k.scopes[f.Document].root != root {
			return false
		}
	}
	return k.root == root || len(k.Findings) > 0
}
