package lsp

import (
	"os"
	"path/filepath"
	"sync"

	"isolate-ls/internal/config"
	"isolate-ls/internal/engine"
	"isolate-ls/internal/model"
)

// engines keeps one engine for each root, made when first needed and again when
// its settings change. A running job goes on with the engine that it has.
type engines struct {
	getenv func(string) string

	mu     sync.Mutex
	layers []config.Layer
	model  model.Model // the editor's own; may be nil
	byRoot map[string]keptEngine
}

type keptEngine struct {
	engine *engine.Engine
	files  [2]fileStamp
}

// A fileStamp is zero for a file that does not exist.
type fileStamp struct{ size, modified int64 }

func (e *engines) get(root string) (*engine.Engine, error) {
	files := e.settingsFiles(root)
	e.mu.Lock()
	defer e.mu.Unlock()
	if kept, ok := e.byRoot[root]; ok && kept.files == files {
		return kept.engine, nil
	}
	made, err := engine.New(engine.Options{Root: root, Getenv: e.getenv, Overrides: e.layers, Model: e.model})
	if err == nil {
		e.byRoot[root] = keptEngine{engine: made, files: files}
	}
	return made, err
}

// settingsFiles stamps the repository's and the user's settings, so that a new
// exclude holds from the next job on, not from the next restart.
func (e *engines) settingsFiles(root string) [2]fileStamp {
	files := [2]fileStamp{stampOf(filepath.Join(root, config.RepositoryFile))}
	if dir, err := config.ConfigDir(e.getenv); err == nil {
		files[1] = stampOf(filepath.Join(dir, config.UserFile))
	}
	return files
}

func stampOf(path string) fileStamp {
	info, err := os.Stat(path)
	if err != nil {
		return fileStamp{}
	}
	return fileStamp{size: info.Size(), modified: info.ModTime().UnixNano()}
}

// configure has later jobs run with these settings.
func (e *engines) configure(layers []config.Layer, editors model.Model) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.layers, e.model = layers, editors
	clear(e.byRoot)
}

func (e *engines) forget(root string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	delete(e.byRoot, root)
}
