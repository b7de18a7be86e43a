package engine

import (
	"reflect"
	"slices"
	"sync"

	"isolate-ls/internal/config"
)

// A Keeper holds one workspace's engine for a program that runs long. That
// engine watches the files, and indexes ahead while no job runs.
type Keeper struct {
	options Options

	mu     sync.Mutex
	engine *Engine
}

// NewKeeper does nothing until it is asked for the engine.
func NewKeeper(options Options) *Keeper {
	options.resident = true
	return &Keeper{options: options}
}

// Engine returns a new engine if the settings have changed, so that a new
// exclude holds from the next job on. A running job goes on with the one it has.
func (k *Keeper) Engine() (*Engine, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if old := k.engine; old != nil {
		settings, warnings, err := config.Load(k.options.Root, old.workspace.Getenv, k.options.Overrides...)
		if err == nil && reflect.DeepEqual(settings, old.settings) && slices.Equal(warnings, old.warnings[:old.settingsWarnings]) {
			return old, nil
		}
		k.release()
	}
	var err error
	k.engine, err = New(k.options)
	return k.engine, err
}

// Close ends the watching and the work in the background. Engines go on
// working without them.
func (k *Keeper) Close() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.options.resident = false
	k.release()
}

func (k *Keeper) release() {
	if k.engine != nil {
		k.engine.upkeep.stop()
		k.engine.workspace.Close()
	}
	k.engine = nil
}
