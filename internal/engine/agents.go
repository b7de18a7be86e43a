package engine

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"isolate-ls/internal/config"
	"isolate-ls/internal/subagent"
	"isolate-ls/internal/subagent/tools"
	"isolate-ls/internal/workspace"
)

const (
	builtInSource     = "built in"
	maxAgentFileBytes = 256 << 10
)

var repositoryAgentFolders = []string{".github/agents", ".claude/agents"}

// AgentInfo describes an agent that can be chosen.
type AgentInfo struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	// Source is "built in", a root-relative file, or an absolute one of the user's.
	Source string   `json:"source"`
	Tools  []string `json:"tools"`
	// Ignored names what its file asks for and never gets.
	Ignored []string `json:"ignored,omitempty"`
}

// Agents lists the agents that Ask can run. Each problem names a file that was
// not loaded, and why.
func (e *Engine) Agents(ctx context.Context) (agents []AgentInfo, problems []string, err error) {
	snapshot, err := e.workspace.Snapshot(ctx, nil)
	if err != nil {
		return nil, nil, err
	}
	r := e.loadAgents(snapshot)
	for _, a := range r.agents {
		agents = append(agents, AgentInfo{
			Name: a.Name, Description: oneLine(a.Description), Source: a.source, Ignored: a.Ignored,
			Tools: slices.DeleteFunc(tools.Names(), func(name string) bool { return slices.Contains(a.Withheld, name) }),
		})
	}
	return agents, r.problems, nil
}

type knownAgent struct {
	subagent.Agent
	source string
}

// A roster holds agents in order of precedence, so that a repository can never
// replace one that is built in or the user's.
type roster struct {
	agents   []knownAgent
	problems []string
}

func builtInAgents() *roster {
	return &roster{agents: []knownAgent{{subagent.Asker, builtInSource}, {subagent.Finder, builtInSource}}}
}

func (e *Engine) loadAgents(snapshot *workspace.Snapshot) *roster {
	r := builtInAgents()
	for _, folder := range e.userAgentFolders() {
		for _, name := range r.markdownIn(folder) {
			r.addUserFile(filepath.Join(folder, filepath.FromSlash(name)))
		}
	}
	for _, folder := range repositoryAgentFolders {
		r.addRepositoryFolder(e.workspace, snapshot, folder)
	}
	return r
}

func (e *Engine) userAgentFolders() (folders []string) {
	if dir, err := config.ConfigDir(e.workspace.Getenv); err == nil {
		folders = append(folders, filepath.Join(dir, "agents"))
	}
	for _, variable := range []string{"HOME", "USERPROFILE"} {
		if home := e.workspace.Getenv(variable); filepath.IsAbs(home) {
			return append(folders, filepath.Join(home, ".claude", "agents"))
		}
	}
	return folders
}

// markdownIn returns the names of the Markdown files below folder, which need not exist.
func (r *roster) markdownIn(folder string) (names []string) {
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error { // faults are noted as they come
		if err == nil && !entry.IsDir() && path.Ext(name) == ".md" {
			names = append(names, name)
		} else if errors.Is(err, fs.ErrPermission) {
			r.problem("%s cannot be listed: %v", folder, err)
		}
		return nil
	})
	return names
}

func (r *roster) addUserFile(file string) {
	info, err := os.Stat(file)
	if err == nil && (!info.Mode().IsRegular() || info.Size() > maxAgentFileBytes) {
		err = fmt.Errorf("it is not a plain file of at most %d KiB", maxAgentFileBytes>>10)
	}
	var raw []byte
	if err == nil {
		raw, err = os.ReadFile(file)
	}
	switch text, isText := workspace.Decode(raw); {
	case err != nil:
		r.problem("%s is not read: %v", file, err)
	case !isText:
		r.problem("%s is not read: it is binary data", file)
	default:
		r.add(filepath.ToSlash(file), workspace.Redact(text))
	}
}

// addRepositoryFolder reads only through the gate. The disk is asked for names alone,
// so that a file which the gate keeps out is reported.
func (r *roster) addRepositoryFolder(w *workspace.Workspace, snapshot *workspace.Snapshot, folder string) {
	if _, err := w.Rel(folder); err != nil {
		r.problem("%s is not read: %v", folder, err)
		return
	}
	for _, name := range r.markdownIn(w.Abs(folder)) {
		file := path.Join(folder, name)
		resolved, err := w.Rel(file)
		var document *workspace.Document
		if err == nil {
			document, err = snapshot.Read(resolved)
		}
		switch {
		case errors.Is(err, fs.ErrNotExist):
			r.problem("%s is not read, as it is ignored or excluded; a private agent belongs in your own agents folder", file)
		case err != nil:
			r.problem("%s is not read: %v", file, err)
		default:
			r.add(file, document.Redacted())
		}
	}
}

func (r *roster) add(file, text string) {
	agent, err := subagent.ParseAgent(file, text)
	if err != nil {
		r.problem("%v", err)
	} else if earlier, taken := r.named(agent.Name); taken {
		r.problem("%s is not used: the name %s is taken (%s)", file, agent.Name, earlier.source)
	} else {
		r.agents = append(r.agents, knownAgent{agent.Instructed(), file})
	}
}

func (r *roster) problem(format string, values ...any) {
	r.problems = append(r.problems, fmt.Sprintf(format, values...))
}

func (r *roster) named(name string) (knownAgent, bool) {
	at := slices.IndexFunc(r.agents, func(a knownAgent) bool { return a.Name == subagent.AgentName(name) })
	if at < 0 {
		return knownAgent{}, false
	}
	return r.agents[at], true
}

// choose also gives the problems, as one of them may be why a name is unknown.
func (r *roster) choose(name string) (knownAgent, error) {
	if agent, known := r.named(name); known {
		return agent, nil
	}
	// GitHub's own users know an agent by its file.
	for _, agent := range r.agents {
		if agent.source != builtInSource && subagent.AgentNameOfFile(agent.source) == subagent.AgentName(name) {
			return agent, nil
		}
	}
	names := make([]string, len(r.agents))
	for at, a := range r.agents {
		names[at] = a.Name
	}
	message := fmt.Sprintf("there is no agent %q: choose one of %s", oneLine(name), strings.Join(names, ", "))
	if len(r.problems) > 0 {
		message += ". Not loaded: " + strings.Join(r.problems, "; ")
	}
	return knownAgent{}, &InputError{message}
}
