// Package engine wires up one workspace for its jobs: the settings, the files,
// the index, the model and the stored findings.
package engine

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/cespare/xxhash/v2"

	"isolate-ls/internal/config"
	"isolate-ls/internal/finding/store"
	"isolate-ls/internal/index"
	"isolate-ls/internal/model"
	"isolate-ls/internal/workspace"
)

// Options say where an engine works and with what settings.
type Options struct {
	Root      string
	Getenv    func(string) string
	Overrides []config.Layer
	// Model, if set, is used in place of the one that the settings name.
	Model model.Model
	// watch is set by a Pool.
	watch bool
}

// Engine serves one workspace. It is safe for concurrent use.
type Engine struct {
	Settings config.Settings
	Index    *index.Store
	// CacheDir is for what can be rebuilt, and holds indexDir. Both are empty if cacheError says why there is none.
	CacheDir, indexDir string
	cacheError         error
	// Model is nil if none is named, or if ModelError says why it cannot be used.
	Model      model.Model
	ModelError error
	// Store is nil if StoreError says why there is none.
	Store      *store.Store
	StoreError error

	workspace *workspace.Workspace
	// warnings are the settings' own.
	warnings   []string
	background *background
	embedding  embedding
}

// New reads the settings and checks the root. It indexes and contacts nothing.
func New(options Options) (*Engine, error) {
	getenv := options.Getenv
	if getenv == nil {
		getenv = os.Getenv
	}
	// The root is checked first, so that a bad one is not reported as bad settings.
	if _, err := workspace.Open(options.Root, workspace.Options{Getenv: getenv}); err != nil {
		return nil, err
	}
	settings, warnings, err := config.Load(options.Root, getenv, options.Overrides...)
	if err != nil {
		return nil, err
	}
	e := &Engine{Settings: settings, warnings: warnings}
	if e.workspace, err = workspace.Open(options.Root, workspace.Options{Exclude: settings.Exclude, Getenv: getenv, Watch: options.watch}); err != nil {
		return nil, err
	}
	if e.CacheDir, e.cacheError = config.CacheDir(getenv); e.cacheError == nil {
		e.indexDir = filepath.Join(e.CacheDir, "index", e.FolderName())
	}
	e.Index = index.Open(e.indexDir)
	e.locateEmbedding()
	if stateDir, err := config.StateDir(getenv); err != nil {
		e.StoreError = fmt.Errorf("there is no folder to keep findings in: %w", err)
	} else {
		e.Store = store.OpenFor(filepath.Join(stateDir, "findings", e.FolderName()), e.workspace)
	}
	switch {
	case options.Model != nil && settings.LoopbackOnly:
		e.ModelError = fmt.Errorf("loopback_only refuses the editor's model %s, which may run elsewhere", options.Model.Name())
	case options.Model != nil:
		e.Model = options.Model
	case settings.Model != "":
		e.Model, e.ModelError = model.New(model.Config{
			Name: settings.Model, BaseURL: settings.BaseURL, APIKey: settings.APIKey, APIKeyCommand: settings.APIKeyCommand,
			API: settings.API, ReasoningEffort: settings.ReasoningEffort, LoopbackOnly: settings.LoopbackOnly,
			ContextTokens: settings.ContextTokens, MaxReplyTokens: settings.MaxReplyTokens, Getenv: getenv,
		})
	}
	if options.watch {
		e.Index.SpareACore()
		e.startBackground()
	}
	return e, nil
}

// FolderName names the workspace among others in the cache and the state,
// however its root was reached.
func (e *Engine) FolderName() string {
	root := e.workspace.Root()
	if resolved, err := filepath.EvalSymlinks(root); err == nil {
		root = resolved
	}
	return fmt.Sprintf("%016x", xxhash.Sum64String(root))
}

// Warnings returns what was ignored in the settings.
func (e *Engine) Warnings() []string {
	warnings := slices.Clone(e.warnings)
	if e.cacheError != nil {
		warnings = append(warnings, fmt.Sprintf("the index is not kept between runs: %v", e.cacheError))
	}
	return warnings
}

// Workspace returns the folder that the engine serves.
func (e *Engine) Workspace() *workspace.Workspace { return e.workspace }

// NamedModel returns the name of the model that jobs would ask, which is empty
// if none is named, or why that model cannot be used. It contacts nothing.
func (e *Engine) NamedModel() (string, error) {
	if e.ModelError != nil || e.Model == nil {
		return e.Settings.Model, e.ModelError
	}
	return e.Model.Name(), nil
}

// VerdictsFile changes whenever any process records a verdict. It may not exist
// yet, and is empty if there is no folder for state.
func (e *Engine) VerdictsFile() string {
	if e.StoreError != nil {
		return ""
	}
	return e.Store.VerdictsFile()
}

// Verdicts returns all that were given in the workspace.
func (e *Engine) Verdicts(ctx context.Context) ([]store.Record, error) {
	if e.StoreError != nil {
		return nil, e.StoreError
	}
	return e.Store.Verdicts(ctx)
}

// StateFolder returns a folder for what must last. It refuses one in the
// workspace, where its files would be searched and sent.
func (e *Engine) StateFolder(name ...string) (string, error) {
	state, err := config.StateDir(e.workspace.Getenv)
	if err != nil {
		return "", err
	}
	folder := filepath.Join(state, filepath.Join(name...))
	if _, err := e.workspace.Rel(folder); err == nil {
		return "", fmt.Errorf("%s is inside the workspace, and would be searched; set XDG_STATE_HOME to a folder outside it", folder)
	}
	return folder, nil
}
