package tools_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"isolate-ls/internal/index"
	"isolate-ls/internal/model"
	"isolate-ls/internal/subagent/tools"
	"isolate-ls/internal/workspace/workspacetest"
)

const key = "ghp_" + "Zq8xK2mN4pR7sT1vW3yA5bC6dE9fG0hJ2kL4"

var project = map[string]string{
	"net/pool.go": `package net

type Dialer interface {
	Dial(address string) error
}

type Pool struct{}

// Dial doubles the wait.
func (p *Pool) Dial(address string) error {
	delay = min(delay*2, limit)
	return nil
}
`,
	"app/main.go":  "package app\n\nfunc run() {\n\t// Dial is slow\n\tpool.Dial(\"db\")\n}\n",
	"app/login.py": "def login(token=\"" + key + "\"):\n    send(token)\n",
	"app/long.txt": strings.Repeat("the same line again\n", 2000),
	"guide.md":     "# Guide\n\n## Key " + key + "\n\ntext\n",
	".env":         "DATABASE_PASSWORD=hunter2hunter2\n",
	".gitignore":   "private/\n",
	"private/a.go": "package private\n\nfunc hunter2hunter2() {}\n",
}

func box(t testing.TB, scope ...string) *tools.Box {
	t.Helper()
	return boxOf(t, project, scope...)
}

func boxOf(t testing.TB, files map[string]string, scope ...string) *tools.Box {
	t.Helper()
	view, err := index.Open("").View(t.Context(), workspacetest.Snapshot(t, files), nil)
	if err != nil {
		t.Fatal(err)
	}
	return &tools.Box{View: view, Scope: scope}
}

// use makes a call written as: name {arguments}.
func use(t *testing.T, b *tools.Box, call string) string {
	t.Helper()
	name, arguments, _ := strings.Cut(call, " ")
	page, err := b.Call(t.Context(), model.ToolCall{Name: name, Arguments: json.RawMessage(arguments)})
	if err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func TestOutput(t *testing.T) {
	b := box(t)
	for call, want := range map[string]string{
		`search {"query":"doubling","path":"net"}`: "net/pool.go:10-13 func (p *Pool) Dial(address string) error\n9| // Dial doubles the wait.",
		`grep {"pattern":"DELAY|delay\\*2"}`:       "net/pool.go:10-13 Pool.Dial\n11| delay = min(delay*2, limit)",
		`grep {"pattern":"delay|return","context":1}`: "net/pool.go:10-13 Pool.Dial\n10| func (p *Pool) Dial(address string) error {\n" +
			"11| delay = min(delay*2, limit)\n12| return nil\n13| }",
		`grep {"pattern":"Dial\\(","files_only":true}`: "app/main.go: 1\nnet/pool.go: 2",
		`grep {"pattern":"Delay"}`:                     "No line matches. Try a shorter pattern, or search.",
		`outline {"path":"net/pool.go"}`: "net/pool.go, 13 lines\n3-5 type Dialer interface\n 4-4 Dial(address string) error\n" +
			"7-7 type Pool struct\n10-13 func (p *Pool) Dial(address string) error",
		`read {"path":"net/pool.go","start_line":"11","end_line":11}`: "net/pool.go, 13 lines\n11| \tdelay = min(delay*2, limit)",
		`read {"path":"/repo/net/pool.go","symbol":"Pool.Dial"}`: "net/pool.go:10-13 Pool.Dial\n9| // Dial doubles the wait.\n" +
			"10| func (p *Pool) Dial(address string) error {\n11| \tdelay = min(delay*2, limit)\n12| \treturn nil\n13| }",
		`list {"path":"app","sort":"lines","limit":1}`: fmt.Sprintf("Total: 3 files, 2008 lines, %d bytes\n", 40000+len(project["app/main.go"])+len(project["app/login.py"])) +
			"app/long.txt 2000 lines, 40000 bytes\nListed: 1 files, 2000 lines, 40000 bytes\n[cut: 2 more; give a path, a glob or a higher limit]",
	} {
		if got := use(t, b, call); got != want {
			t.Errorf("%s:\n%s\nwant:\n%s", call, got, want)
		}
	}
}

func TestABadCallIsToldHowToMendIt(t *testing.T) {
	b := box(t)
	for call, want := range map[string]string{
		`write {"path":"a"}`:                                   "You can only read, with search(query, path?)",
		`search {}`:                                            "query is missing. Call it as search(query, path?)",
		`search "broken`:                                       "not a JSON object",
		`read {"path":"net/pool.go","line":3}`:                 `no argument "line"`,
		`read {"path":"net/pool.go","start_line":"x"}`:         "whole number",
		`read {"path":"net/pool.go","start_line":99}`:          "has only 13 lines",
		`read {"path":"net/pool.go","symbol":"nope"}`:          "Use outline",
		`read {"path":"lib/pool.go"}`:                          "Did you mean net/pool.go?",
		`read {"path":"net"}`:                                  "is a folder",
		`read {"path":"../x"}`:                                 "outside the workspace",
		`grep {"pattern":"Dial("}`:                             "Escape special characters",
		`grep {"pattern":"a","tests":"no"}`:                    "true or false",
		`list {"sort":"age"}`:                                  "path, lines or size",
		`read {"path":"guide.md","start_line":3,"end_line":1}`: "before start_line",
	} {
		if got := use(t, b, call); !strings.HasPrefix(got, "Error: ") || !strings.Contains(got, want) {
			t.Errorf("%s: %s", call, got)
		}
	}
}

func TestLongOutputIsCutAndSaysHowToGoOn(t *testing.T) {
	b := box(t)
	b.MaxBytes = 500
	for call, want := range map[string]string{`read {"path":"app/long.txt"}`: "start_line=", `grep {"pattern":"same"}`: "from line"} {
		got := use(t, b, call)
		if last := got[strings.LastIndex(got, "\n")+1:]; len(got) > 700 || !strings.HasPrefix(last, "[cut:") || !strings.Contains(last, want) {
			t.Errorf("%s gave %d bytes, ending %q", call, len(got), last)
		}
	}
}

// Invariant 3, for every tool.
func TestNoToolShowsWhatTheGateHolds(t *testing.T) {
	b := box(t)
	b.ShowsBodies = true
	for _, call := range []string{
		`grep {"pattern":"send|text","context":3}`,
		`search {"query":"login token key database password"}`, `grep {"pattern":"."}`, `grep {"pattern":"hunter|token|key"}`,
		`outline {"path":"app/login.py"}`, `outline {"path":"guide.md"}`, `read {"path":"app/login.py"}`, `read {"path":".env"}`,
		`read {"path":"private/a.go"}`, `outline {"path":"private/a.go"}`, `refs {"symbol":"login"}`, `refs {"symbol":"token"}`, `list {}`,
	} {
		if got := use(t, b, call); strings.Contains(got, key[6:]) || strings.Contains(got, "hunter2") {
			t.Errorf("%s leaked: %s", call, got)
		}
	}
	if got := use(t, b, `grep {"pattern":"`+key[4:12]+`"}`); !strings.HasPrefix(got, "No line matches") {
		t.Errorf("grep confirms a guess at a key: %s", got)
	}
}

func TestScopeConfinesEveryTool(t *testing.T) {
	b := box(t, "app")
	for _, call := range []string{
		`search {"query":"Dial delay"}`, `grep {"pattern":"delay","path":"."}`, `grep {"pattern":"delay","path":"net"}`,
		`read {"path":"net/pool.go"}`, `read {"path":"pool.go"}`, `outline {"path":"net/pool.go"}`, `refs {"symbol":"Dial"}`, `list {}`,
	} {
		if got := use(t, b, call); strings.Contains(got, "delay*2") || strings.Contains(got, "address string") || strings.Contains(got, "13 lines") {
			t.Errorf("%s left the scope: %s", call, got)
		}
	}
}

func TestDeclarationsAreValidSchemas(t *testing.T) {
	var names []string
	for _, tool := range tools.Declarations() {
		var schema struct {
			Properties map[string]struct{ Type string }
		}
		if err := json.Unmarshal(tool.Schema, &schema); err != nil || len(schema.Properties) == 0 {
			t.Errorf("%s: %v in %s", tool.Name, err, tool.Schema)
		}
		names = append(names, tool.Name)
	}
	if got := strings.Join(names, " "); got != "search grep list outline read refs history" {
		t.Errorf("tools: %s", got)
	}
}

func TestGrepLeavesOutTestsAndGeneratedFiles(t *testing.T) {
	b := boxOf(t, map[string]string{
		"src/lib.rs":    "fn retry() {}\n\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn works() { retry() }\n}\n",
		"tests/it.rs":   "fn again() { retry() }\n",
		"Cargo.lock":    "name = \"retry\"\n",
		"docs/guide.md": "# retry\n",
	})
	b.Counts = true
	want := "Total: 3 matching lines in 3 files\nsrc/lib.rs: 1\ndocs/guide.md: 1\n" +
		"[not listed: 1 generated or lock files, such as Cargo.lock; give one as the path to see it]"
	if got := use(t, b, `grep {"pattern":"retry","tests":false,"files_only":"true"}`); got != want {
		t.Errorf("got:\n%s", got)
	}
	for call, want := range map[string]string{`grep {"pattern":"retry"}`: "fn again", `grep {"pattern":"retry","path":"Cargo.lock"}`: "1| name"} {
		if got := use(t, b, call); !strings.Contains(got, want) {
			t.Errorf("%s:\n%s", call, got)
		}
	}
}
