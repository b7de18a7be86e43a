package ask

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
	"isolate-ls/internal/job"
	"isolate-ls/internal/redact"
	"isolate-ls/internal/render"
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

type knownAgent struct {
	subagent.Agent
	source string
}

// A Catalog holds agents in order of precedence, so that a repository can never
// replace one that is built in or the user's.
type Catalog struct {
	agents []knownAgent
	// Problems each name a file that was not loaded, and why.
	Problems []string
}

// LoadAgents reads the user's agents and the repository's.
func LoadAgents(w *workspace.Workspace, snapshot *workspace.Snapshot) *Catalog {
	c := builtInAgents()
	for _, folder := range userAgentFolders(w.Getenv) {
		for _, name := range c.markdownIn(folder) {
			c.addUserFile(filepath.Join(folder, filepath.FromSlash(name)))
		}
	}
	for _, folder := range repositoryAgentFolders {
		c.addRepositoryFolder(w, snapshot, folder)
	}
	return c
}

// ListAgents is LoadAgents for a caller that has no snapshot.
func ListAgents(ctx context.Context, w *workspace.Workspace) (agents []AgentInfo, problems []string, err error) {
	snapshot, err := w.Snapshot(ctx, nil)
	if err != nil {
		return nil, nil, err
	}
	c := LoadAgents(w, snapshot)
	return c.List(), append([]string{}, c.Problems...), nil
}

// List describes the agents.
func (c *Catalog) List() (agents []AgentInfo) {
	for _, a := range c.agents {
		agents = append(agents, AgentInfo{
			Name: a.Name, Description: render.Headline(a.Description), Source: a.source, Ignored: a.Ignored,
			Tools: slices.DeleteFunc(tools.Names(), func(name string) bool { return slices.Contains(a.Withheld, name) }),
		})
	}
	return agents
}

func builtInAgents() *Catalog {
	return &Catalog{agents: []knownAgent{{subagent.Asker, builtInSource}, {subagent.Finder, builtInSource}, {subagent.Tracer, builtInSource}}}
}

func userAgentFolders(getenv func(string) string) (folders []string) {
	if dir, err := config.ConfigDir(getenv); err == nil {
		folders = append(folders, filepath.Join(dir, "agents"))
	}
	for _, variable := range []string{"HOME", "USERPROFILE"} {
		if home := getenv(variable); filepath.IsAbs(home) {
			return append(folders, filepath.Join(home, ".claude", "agents"))
		}
	}
	return folders
}

// markdownIn returns the names of the Markdown files below folder, which need not exist.
func (c *Catalog) markdownIn(folder string) (names []string) {
	_ = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error { // faults are noted as they come
		if err == nil && !entry.IsDir() && path.Ext(name) == ".md" {
			names = append(names, name)
		} else if errors.Is(err, fs.ErrPermission) {
			c.problem("%s cannot be listed: %v", folder, err)
		}
		return nil
	})
	return names
}

func (c *Catalog) addUserFile(file string) {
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
		c.problem("%s is not read: %v", file, err)
	case !isText:
		c.problem("%s is not read: it is binary data", file)
	default:
		c.add(filepath.ToSlash(file), redact.Text(text))
	}
}

// addRepositoryFolder reads only through the gate. The disk is asked for names alone,
// so that a file which the gate keeps out is reported.
func (c *Catalog) addRepositoryFolder(w *workspace.Workspace, snapshot *workspace.Snapshot, folder string) {
	if _, err := w.Rel(folder); err != nil {
		c.problem("%s is not read: %v", folder, err)
		return
	}
	for _, name := range c.markdownIn(w.Abs(folder)) {
		file := path.Join(folder, name)
		resolved, err := w.Rel(file)
		var document *workspace.Document
		if err == nil {
			document, err = snapshot.Read(resolved)
		}
		switch {
		case errors.Is(err, fs.ErrNotExist):
			c.problem("%s is not read, as it is ignored or excluded; a private agent belongs in your own agents folder", file)
		case err != nil:
			c.problem("%s is not read: %v", file, err)
		default:
			c.add(file, document.Redacted())
		}
	}
}

func (c *Catalog) add(file, text string) {
	agent, err := subagent.ParseAgent(file, text)
	if err != nil {
		c.problem("%v", err)
	} else if earlier, taken := c.named(agent.Name); taken {
		c.problem("%s is not used: the name %s is taken (%s)", file, agent.Name, earlier.source)
	} else {
		c.agents = append(c.agents, knownAgent{agent.Instructed(), file})
	}
}

func (c *Catalog) problem(format string, values ...any) {
	c.Problems = append(c.Problems, fmt.Sprintf(format, values...))
}

func (c *Catalog) named(name string) (knownAgent, bool) {
	at := slices.IndexFunc(c.agents, func(a knownAgent) bool { return a.Name == subagent.AgentName(name) })
	if at < 0 {
		return knownAgent{}, false
	}
	return c.agents[at], true
}

// choose also gives the problems, as one of them may be why a name is unknown.
func (c *Catalog) choose(name string) (knownAgent, error) {
	if agent, known := c.named(name); known {
		return agent, nil
	}
	// GitHub's own users know an agent by its file.
	for _, agent := range c.agents {
		if agent.source != builtInSource && subagent.AgentNameOfFile(agent.source) == subagent.AgentName(name) {
			return agent, nil
		}
	}
	names := make([]string, len(c.agents))
	for at, a := range c.agents {
		names[at] = a.Name
	}
	message := fmt.Sprintf("there is no agent %q: choose one of %s", render.Headline(name), strings.Join(names, ", "))
	if len(c.Problems) > 0 {
		message += ". Not loaded: " + strings.Join(c.Problems, "; ")
	}
	return knownAgent{}, &job.InputError{Message: message}
}
