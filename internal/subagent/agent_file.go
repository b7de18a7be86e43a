package subagent

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"

	"isolate-ls/internal/subagent/tools"
)

const (
	maxPromptRunes      = 30_000
	maxFrontMatterBytes = 16 << 10
	maxNameBytes        = 48
)

var (
	frontMatter = regexp.MustCompile(`(?s)\A---[ \t]*\n(|.*?\n)---[ \t]*(?:\n|\z)`)
	// looseValue is what other programs accept though YAML does not: prose with
	// a colon in it, and a bare star.
	looseValue = regexp.MustCompile(`(?m)^(?:(?:description|argument-hint):[ \t]+[^\s"'|>].*|tools:[ \t]+\*[ \t]*)$`)
	notInName  = regexp.MustCompile(`[^\pL\pN._#+-]+`)
)

// ignoredKeys would run something, or choose where code is sent.
var ignoredKeys = []string{
	"hooks", "mcpservers", "model", "baseurl", "endpoint", "apikey", "apikeycommand", "permissionmode", "agents", "handoffs", "skills", "memory",
}

// A lineError is a fault at one line of an agent file.
type lineError struct {
	line    int
	message string
}

func (e *lineError) Error() string { return fmt.Sprintf("%d: %s", e.line, e.message) }

// ParseAgent reads an agent file: YAML front matter, then the prompt. The error
// starts with file and the line.
func ParseAgent(file, text string) (Agent, error) {
	agent, err := parseAgent(path.Base(file), text)
	if err != nil {
		return Agent{}, fmt.Errorf("%s:%w", file, err)
	}
	return agent, nil
}

func parseAgent(base, text string) (Agent, error) {
	agent := Agent{Name: AgentNameOfFile(base), Prompt: text}
	promptLine := 1
	switch match := frontMatter.FindStringSubmatch(text); {
	case match != nil:
		if err := agent.configure(match[1]); err != nil {
			return agent, err
		}
		agent.Prompt, promptLine = text[len(match[0]):], 1+strings.Count(match[0], "\n")
	case strings.HasPrefix(text, "---"):
		return agent, &lineError{1, "the front matter is never closed by a line of ---"}
	case !strings.HasSuffix(base, ".agent.md"):
		return agent, &lineError{1, "an agent file starts with front matter between two lines of ---"}
	}
	agent.Name, agent.Prompt = AgentName(agent.Name), strings.TrimLeft(agent.Prompt, "\n")
	switch {
	case agent.Name == "" || len(agent.Name) > maxNameBytes:
		return agent, &lineError{1, fmt.Sprintf("the name must have 1 to %d letters or digits", maxNameBytes)}
	case strings.TrimSpace(agent.Prompt) == "":
		return agent, &lineError{promptLine, "there is no prompt"}
	case utf8.RuneCountInString(agent.Prompt) > maxPromptRunes:
		return agent, &lineError{promptLine, fmt.Sprintf("the prompt is over the limit of %d characters", maxPromptRunes)}
	}
	return agent, nil
}

// AgentName returns the one word by which an agent is chosen: "API Docs" is api-docs.
func AgentName(written string) string {
	return strings.Trim(notInName.ReplaceAllString(strings.ToLower(written), "-"), "-.")
}

// AgentNameOfFile returns the name that a file gives its agent by default.
func AgentNameOfFile(file string) string {
	return AgentName(strings.TrimSuffix(strings.TrimSuffix(path.Base(file), ".md"), ".agent"))
}

func (a *Agent) configure(header string) error {
	if len(header) > maxFrontMatterBytes {
		return &lineError{1, fmt.Sprintf("the front matter is over the limit of %d KiB", maxFrontMatterBytes>>10)}
	}
	entries, err := entriesOf(header)
	if err != nil {
		quoted := looseValue.ReplaceAllStringFunc(header, func(line string) string {
			key, value, _ := strings.Cut(line, ":")
			return key + ": '" + strings.ReplaceAll(strings.TrimSpace(value), "'", "''") + "'"
		})
		if entries, err = entriesOf(quoted); err != nil {
			return err
		}
	}
	for _, entry := range entries {
		key := entry.Key.GetToken()
		if err := a.set(key.Value, entry.Value); err != nil {
			return &lineError{key.Position.Line, key.Value + " " + err.Error()}
		}
	}
	return nil
}

// entriesOf only parses. What is never decoded, such as a hook or a pile of
// aliases, costs nothing.
func entriesOf(header string) ([]*ast.MappingValueNode, error) {
	// The empty line stands for the opening ---, so that lines count as in the file.
	file, err := parser.ParseBytes([]byte("\n"+header), 0)
	if fault := yaml.Error(nil); errors.As(err, &fault) && fault.GetToken() != nil {
		return nil, &lineError{fault.GetToken().Position.Line, "the front matter is not YAML: " + fault.GetMessage()}
	} else if err != nil {
		return nil, &lineError{2, "the front matter is not YAML: " + err.Error()}
	}
	if len(file.Docs) == 0 || file.Docs[0].Body == nil {
		return nil, nil
	}
	if mapping, isMapping := file.Docs[0].Body.(*ast.MappingNode); isMapping && len(file.Docs) == 1 {
		return mapping.Values, nil
	}
	return nil, &lineError{2, "the front matter must be lines of key: value"}
}

// set passes over keys that only matter to another program's display.
func (a *Agent) set(key string, value ast.Node) (err error) {
	if value.Type() == ast.NullType {
		return nil
	}
	switch plain := strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(key)); plain {
	case "name":
		a.Name, err = textOf(value)
	case "description":
		a.Description, err = textOf(value)
	case "tools", "disallowedtools":
		err = a.narrow(value, plain == "tools")
	case "maxturns":
		a.MaxTurns, err = countOf(value)
	case "maxwords":
		a.MaxWords, err = countOf(value)
	case "top":
		a.Top, err = countOf(value)
	default:
		if text, _ := textOf(value); slices.Contains(ignoredKeys, plain) && text != "inherit" {
			a.Ignored = append(a.Ignored, key)
		}
	}
	return err
}

func textOf(value ast.Node) (string, error) {
	switch value := value.(type) {
	case *ast.LiteralNode:
		return value.Value.Value, nil
	case *ast.StringNode, *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode:
		return value.GetToken().Value, nil
	}
	return "", errors.New("must be text")
}

func countOf(value ast.Node) (int, error) {
	text, _ := textOf(value)
	if n, err := strconv.Atoi(text); err == nil && n >= 1 {
		return n, nil
	}
	return 0, errors.New("must be a whole number, at least 1")
}

// toolAliases maps the names in agent files, in lower case, to our tools.
var toolAliases = map[string][]string{
	"*":    tools.Names(),
	"read": {"read", "outline"}, "readfile": {"read", "outline"}, "view": {"read", "outline"}, "outline": {"outline"},
	"search": {"search", "grep", "list", "refs"}, "codebase": {"search"},
	"grep": {"grep"}, "textsearch": {"grep"},
	"list": {"list"}, "glob": {"list"}, "ls": {"list"}, "filesearch": {"list"}, "listdirectory": {"list"},
	"refs": {"refs"}, "usages": {"refs"},
	"history": {"history"}, "changes": {"history"},
	"report": {},
}

// narrow withholds the tools that value leaves out if it allows, else those that it names.
func (a *Agent) narrow(value ast.Node, allows bool) error {
	items := []ast.Node{value}
	if list, isList := value.(*ast.SequenceNode); isList {
		items = list.Values
	}
	var named []string
	for _, item := range items {
		text, err := textOf(item)
		if err != nil {
			return errors.New("must be a list of names, or names with commas between")
		}
		for name := range strings.SplitSeq(text, ",") {
			name = strings.TrimSpace(name)
			// VS Code puts a tool's set before it, as in search/usages.
			ours, known := toolAliases[strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(name), "search/"), "read/")]
			if allows && strings.EqualFold(name, "search") {
				// Until VS Code 1.107 that set held readFile, and files written then rely on it.
				ours = slices.Concat(ours, toolAliases["read"])
			}
			if named = append(named, ours...); !known && allows && name != "" {
				a.Ignored = append(a.Ignored, "tool "+name)
			}
		}
	}
	for _, name := range tools.Names() {
		if slices.Contains(named, name) != allows && !slices.Contains(a.Withheld, name) {
			a.Withheld = append(a.Withheld, name)
		}
	}
	return nil
}
