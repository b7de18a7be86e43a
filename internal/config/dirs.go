package config

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"isolate-ls/internal/workspace"
)

const program = "isolate-ls"

// A place says where each platform keeps one kind of file.
type place struct {
	xdgVariable     string
	unix, darwin    string // under the home folder
	windowsVariable string
	windows         string // under that variable's folder
}

var (
	configPlace = place{"XDG_CONFIG_HOME", ".config", "Library/Application Support", "APPDATA", ""}
	cachePlace  = place{"XDG_CACHE_HOME", ".cache", "Library/Caches", "LOCALAPPDATA", "cache"}
	statePlace  = place{"XDG_STATE_HOME", ".local/state", "Library/Application Support", "LOCALAPPDATA", "state"}
)

// ConfigDir returns the folder of the user's settings. It may not exist.
func ConfigDir(getenv func(string) string) (string, error) {
	return configPlace.dir(runtime.GOOS, getenv)
}

// CacheDir returns the folder for what can be rebuilt. It may not exist.
func CacheDir(getenv func(string) string) (string, error) {
	return cachePlace.dir(runtime.GOOS, getenv)
}

// StateDir returns the folder for verdicts and conversations. It may not exist.
func StateDir(getenv func(string) string) (string, error) {
	return statePlace.dir(runtime.GOOS, getenv)
}

// dir passes over a relative path, as the XDG specification asks: it would
// point into whichever repository is the current folder.
func (p place) dir(goos string, getenv func(string) string) (string, error) {
	if base := getenv(p.xdgVariable); filepath.IsAbs(base) {
		return filepath.Join(base, program), nil
	}
	variable, below := "HOME", p.unix
	switch goos {
	case "darwin":
		below = p.darwin
	case "windows":
		variable, below = p.windowsVariable, p.windows
	}
	if base := getenv(variable); filepath.IsAbs(base) {
		return filepath.Join(base, below, program), nil
	}
	return "", fmt.Errorf("neither %s nor %s is set to an absolute path", p.xdgVariable, variable)
}

var globEscaper = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`)

// excludeOwnFolders keeps the program's folders out of a root that holds them:
// they have the logs and conversations of other workspaces.
func excludeOwnFolders(root string, getenv func(string) string) assignment {
	var patterns []string
	w, err := workspace.Open(root, workspace.Options{Getenv: getenv})
	for _, p := range []place{cachePlace, statePlace} {
		if dir, unset := p.dir(runtime.GOOS, getenv); root != "" && err == nil && unset == nil {
			if inside, outside := w.Rel(dir); outside == nil && inside != "" {
				patterns = append(patterns, "/"+globEscaper.Replace(inside)+"/")
			}
		}
	}
	return assignment{"exclude", slices.Compact(patterns), "the program's own folders", caller}
}
