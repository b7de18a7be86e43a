// Package engine does the jobs that every front end offers. It sizes a job,
// gives it to the index or to subagents, and accounts for it in a receipt.
package engine

import (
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

// ModelAdvice is for a result whose WantsModel is set.
const ModelAdvice = "Only the index answered. To have a model search further, name one: ISOLATE_MODEL=ollama/qwen3, or openai/…, anthropic/… and others."

// Options say where an engine works and with what settings.
type Options struct {
	Root      string
	Getenv    func(string) string
	Overrides []config.Layer
	// Model, if set, is used in place of the one that the settings name.
	Model model.Model
	// resident is set by a Keeper.
	resident bool
}

// Engine serves one workspace. It is safe for concurrent use.
type Engine struct {
	workspace *workspace.Workspace
	settings  config.Settings
	warnings  []string
	// settingsWarnings is how many of the warnings, from the first, are the settings' own.
	settingsWarnings int
	index            *index.Store
	upkeep           *upkeep
	// cacheDir is for what can be rebuilt, and holds indexDir. Both are empty if there is no such folder.
	cacheDir, indexDir string
	// model is nil if none is named, or if modelError says why it cannot be used.
	model      model.Model
	modelError error
	// store is nil if storeError says why there is none.
	store      *store.Store
	storeError error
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
	e := &Engine{settings: settings, warnings: warnings, settingsWarnings: len(warnings)}
	if e.workspace, err = workspace.Open(options.Root, workspace.Options{Exclude: settings.Exclude, Getenv: getenv, Watch: options.resident}); err != nil {
		return nil, err
	}
	if e.cacheDir, err = config.CacheDir(getenv); err != nil {
		e.warnings = append(e.warnings, fmt.Sprintf("the index is not kept between runs: %v", err))
	} else {
		e.indexDir = filepath.Join(e.cacheDir, "index", e.folderName())
	}
	e.index = index.Open(e.indexDir)
	if stateDir, err := config.StateDir(getenv); err != nil {
		e.storeError = fmt.Errorf("there is no folder to keep findings in: %w", err)
	} else {
		e.store = store.Open(filepath.Join(stateDir, "findings", e.folderName()), e.workspace.Root())
	}
	switch {
	case options.Model != nil && settings.LoopbackOnly:
		e.modelError = fmt.Errorf("loopback_only refuses the editor's model %s, which may run elsewhere", options.Model.Name())
	case options.Model != nil:
		e.model = options.Model
	case settings.Model != "":
		e.model, e.modelError = model.New(model.Config{
			Name: settings.Model, BaseURL: settings.BaseURL, APIKey: settings.APIKey, APIKeyCommand: settings.APIKeyCommand,
			API: settings.API, ReasoningEffort: settings.ReasoningEffort, LoopbackOnly: settings.LoopbackOnly,
			ContextTokens: settings.ContextTokens, MaxReplyTokens: settings.MaxReplyTokens, Getenv: getenv,
		})
	}
	if options.resident {
		e.index.SpareACore()
		e.startUpkeep()
	}
	return e, nil
}

// folderName names the workspace among others in the cache and the state,
// however its root was reached.
func (e *Engine) folderName() string {
	root := e.workspace.Root()
	if resolved, err := filepath.EvalSymlinks(root); err == nil {
		root = resolved
	}
	return fmt.Sprintf("%016x", xxhash.Sum64String(root))
}

// Warnings returns what was ignored in the settings.
func (e *Engine) Warnings() []string { return slices.Clone(e.warnings) }

// Workspace returns the folder that the engine serves.
func (e *Engine) Workspace() *workspace.Workspace { return e.workspace }
