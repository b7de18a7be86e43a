package cli

import (
	"cmp"
	"sync/atomic"

	"isolate-ls/internal/config"
	"isolate-ls/internal/engine"
	"isolate-ls/internal/workspace"
)

func (t Terminal) engineOptions(options Options) (_ engine.Options, err error) {
	root := t.absolute(options.Root)
	if options.Root == "" {
		root, err = workspace.FindRoot(t.Dir)
	}
	return engine.Options{Root: root, Getenv: t.Getenv, Overrides: []config.Layer{{Name: "flags", Values: options.Settings}}}, err
}

func (t Terminal) warnOfSettings(e *engine.Engine) {
	for _, warning := range e.Warnings() {
		t.Warn(warning)
	}
}

func (t Terminal) openEngine(options Options) (*engine.Engine, error) {
	where, err := t.engineOptions(options)
	if err != nil {
		return nil, err
	}
	e, err := engine.New(where)
	if err != nil {
		return nil, err
	}
	t.warnOfSettings(e)
	return e, nil
}

// KeepEngine is for a command that runs long. open gives the engine for each
// job, under the settings as they are then. An empty root is the command line's.
func (t Terminal) KeepEngine(options Options) (open func(root string) (*engine.Engine, error), release func()) {
	where, rootErr := t.engineOptions(options)
	pool := engine.NewPool(where)
	var latest atomic.Pointer[engine.Engine]
	return func(root string) (*engine.Engine, error) {
		if root == "" && rootErr != nil {
			return nil, rootErr
		}
		e, err := pool.Get(cmp.Or(root, where.Root))
		if err == nil && latest.Swap(e) != e {
			t.warnOfSettings(e)
		}
		return e, err
	}, pool.Close
}
