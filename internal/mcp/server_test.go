package mcp

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"go.lsp.dev/uri"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/job"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/workspace/workspacetest"
)

var deepFind = object{"query": "how long is the wait", "depth": "deep"}

func TestTheToolListIsShortReadOnlyAndDocumented(t *testing.T) {
	c := connect(t, Options{}, nil)
	listed, err := c.ListTools(t.Context(), nil)
	page, pageErr := os.ReadFile("../../docs/protocol.md")
	if err != nil || pageErr != nil {
		t.Fatal(err, pageErr)
	}
	var names []string
	for _, tool := range listed.Tools {
		if names = append(names, tool.Name); !tool.Annotations.ReadOnlyHint || *tool.Annotations.OpenWorldHint || tool.OutputSchema != nil {
			t.Errorf("%s is declared as %+v", tool.Name, tool)
		}
		row := regexp.MustCompile("(?m)^\\| `" + tool.Name + "` \\|[^|]*").FindString(string(page))
		for argument := range tool.InputSchema.(object)["properties"].(object) {
			c.expect(row, "`"+argument)
		}
	}
	if !slices.Equal(names, []string{"ask", "check", "find", "history", "map", "refs", "review"}) {
		t.Errorf("the tools are %q", names)
	}
	// It sits in the caller's context for a whole conversation.
	maxBytes := 650 * len(names)
	if encoded, _ := json.Marshal(listed.Tools); len(encoded)+len(c.InitializeResult().Instructions) > maxBytes {
		t.Errorf("the list takes %d bytes", len(encoded))
	}
}

func TestToolsWithNoModel(t *testing.T) {
	c := connect(t, Options{}, nil)
	const vague = "how does it back off"
	for _, each := range []struct {
		tool      string
		arguments any
		want      []string
	}{
		{"find", object{"query": vague}, []string{"Hypothesis", "Not found", "call again with hints"}},
		{"find", object{"query": vague, "hints": []string{"redial delay"}, "path": nil}, []string{"Hypothesis", "net/pool.go:3-6 Pool.redial ["}},
		{"find", object{"query": "redial", "wait_for_previous": true}, []string{"Pool.redial"}},
		{"find", object{"query": "redial", "path": "ui"}, []string{"Not found"}},
		{"find", object{"query": "uploadToken"}, []string{`uploadToken = "****`}},
		{"ask", object{"question": "who calls redial?"}, []string{"No model answered", "net/pool.go:", "read the code yourself"}},
		{"map", nil, []string{"Hypothesis", "paint_border"}},
		{"review", object{"path": "net"}, []string{"No review was made", "read the code yourself"}},
		{"check", nil, []string{"No finding has been confirmed"}},

		{"find", nil, []string{"error: the query is empty"}},
		{"find", []int{1}, []string{"error: the arguments must be an object"}},
		{"find", object{"question": "x"}, []string{`error: find has no argument "question"; it takes query, hints`}},
		{"find", object{"query": "x", "hints": "y"}, []string{"error: hints must be a list of strings"}},
		{"check", object{"ids": []int{7}}, []string{"error: ids must be a list of strings"}},
		{"find", object{"query": "x", "depth": "far"}, []string{"error: depth must be auto"}},
		{"find", object{"query": strings.Repeat("x", job.MaxBriefBytes+1)}, []string{"error: ", "256 KiB"}},
		{"map", object{"path": ".."}, []string{"error: ", "outside the root"}},
		{"map", object{"path": "ghp_" + secret}, []string{"error: ", "no such file"}},
		{"review", nil, []string{"error: ", "git"}},
		{"review", object{"diff": "-"}, []string{"error: diff takes a revision"}},
	} {
		text := c.call(each.tool, each.arguments)
		if c.expect(text, each.want...); strings.Contains(text, secret) {
			t.Errorf("a secret is in:\n%s", text)
		}
	}
}

func TestToolsWithAModel(t *testing.T) {
	c := connect(t, Options{}, modeltest.Turns(reads, reports))
	c.expect(c.call("ask", object{"question": "who calls redial?", "facts": []string{"Pools are shared."}}), "Hypothesis", "It doubles.", "> "+quote)
	c.expect(c.model.Requests()[0].Messages[0].Text, "Pools are shared.")
	c.expect(c.call("review", object{"path": "net/pool.go"}), "net/pool.go:4 Pool.redial [high severity", "why: It can overflow.")

	ids := object{"ids": regexp.MustCompile(`id (\w+)]`).FindStringSubmatch(c.call("find", deepFind))[1:]}
	c.expect(c.call("check", ids), "1 checked, 0 stale", "caller: net/pool.go:8 dial")
	workspacetest.WriteTo(t, c.root, map[string]string{"net/pool.go": strings.Replace(poolGo, quote, "delay++", 1)})
	c.expect(c.call("check", ids), "1 checked, 1 stale", ", stale, id ")
}

//nolint:staticcheck // Clients still send roots.
func TestTheClientsRootsStandInForAFolderThatIsNoProject(t *testing.T) {
	c := connect(t, Options{}, nil)
	project := c.root
	c.root = filepath.VolumeName(project) + string(filepath.Separator)
	c.expect(c.call("map", nil), "error: ", "root of a file system", "--root DIR")
	c.sdk.AddRoots(&sdk.Root{URI: string(uri.File(c.root))}, &sdk.Root{URI: string(uri.File(project))})
	c.expect(c.call("find", object{"query": "redial"}), "Pool.redial")
}

func TestAPanicEndsOneCall(t *testing.T) {
	c := connect(t, Options{Engine: func(string) (*engine.Engine, error) { panic("broken") }}, nil)
	c.expect(c.call("map", nil)+c.call("check", nil), "error: internal error: brokenerror: internal error: broken")
}

func TestProgressIsToldAndAnEndReachesTheModel(t *testing.T) {
	for _, end := range []string{"cancel", "hang up"} {
		t.Run(end, func(t *testing.T) {
			asked := make(chan modeltest.Request, 1)
			c := connect(t, Options{}, stalling(asked, nil))
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			params := &sdk.CallToolParams{Name: "find", Arguments: deepFind}
			params.SetProgressToken("mine")
			go func() { _, _ = c.CallTool(ctx, params) }()
			request := <-asked
			if step := <-c.steps; step == "" {
				t.Error("a step has no message")
			}
			if end == "cancel" {
				c.expect(c.call("find", object{"query": "paint_border", "depth": "index"}), "ui/paint.py:1-2")
				cancel()
			} else {
				_ = c.hangUp()
				<-c.ended
			}
			<-request.Context.Done()
		})
	}
}

func TestALongJobOutlivesItsCall(t *testing.T) {
	asked, release := make(chan modeltest.Request, 1), make(chan struct{})
	c := connect(t, Options{patience: time.Millisecond}, stalling(asked, release))
	c.expect(c.call("find", deepFind), "Still working", "Call find again")
	<-asked
	text := c.call("find", json.RawMessage(`{"depth":"deep", "query":"how long is the wait"}`))
	c.expect(text, "Still working")
	for close(release); strings.HasPrefix(text, "Still working"); {
		text = c.call("find", deepFind)
	}
	if c.expect(text, "It doubles."); len(c.model.Requests()) != 2 {
		t.Errorf("the model got %d requests, want those of one run", len(c.model.Requests()))
	}
}

func TestAJobThatNobodyReturnsForIsStopped(t *testing.T) {
	all := newTasks(t.Context(), time.Millisecond)
	j := all.join("key", func(ctx context.Context, _ func(string)) (string, error) { <-ctx.Done(); return "", nil })
	all.leave(j, true)
	<-j.done
	if all.join("key", func(context.Context, func(string)) (string, error) { return "", nil }) == j {
		t.Error("the stopped job was joined")
	}
}
