package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/workspace/workspacetest"
)

// The manual marks a fenced block with a comment on the line before it:
//
//	<!-- example -->                 commands after "$ ", each with its output; … stands for any text
//	<!-- example: model, exit 1 -->  the same with the scripted model, or another exit status
//	<!-- file: PATH -->              a file that the later examples have
//
// Each page's examples run in order, in a fresh copy of testdata/examples/shop.txtar.
var (
	markedBlock = regexp.MustCompile("(?ms)^<!-- (example|file):? ?([^\n]*?) ?-->\n+```\\w*\n(.*?)^```$")
	shellWord   = regexp.MustCompile(`"([^"]*)"|'([^']*)'|(\S+)`)
	exitOption  = regexp.MustCompile(`exit (\d+)`)
)

// scriptFile, in an archive, is the model: the first conversation whose When
// is in the opening message gives the replies.
const scriptFile = "model.json"

type conversation struct {
	When  string
	Turns []struct {
		Text, Tool string
		Arguments  json.RawMessage
	}
}

func TestTheManualsExamples(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	marked := 0
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		blocks := markedBlock.FindAllStringSubmatch(string(text), -1)
		if marks := strings.Count(string(text), "\n<!-- example") + strings.Count(string(text), "\n<!-- file"); marks != len(blocks) {
			t.Errorf("%s has %d marks, but %d marked blocks", page, marks, len(blocks))
		}
		if marked += len(blocks); len(blocks) > 0 {
			name := strings.TrimSuffix(filepath.Base(page), ".md")
			t.Run(name, func(t *testing.T) { runExamples(t, blocks) })
		}
	}
	if marked == 0 {
		t.Error("no page has an example")
	}
}

func runExamples(t *testing.T, blocks [][]string) {
	files, script := exampleFixture(t)
	s := newShell(t, files)
	for _, block := range blocks {
		kind, options, body := block[1], block[2], block[3]
		if kind == "file" {
			workspacetest.WriteTo(t, s.dir, map[string]string{options: body})
			continue
		}
		s.variables["ISOLATE_MODEL"], s.variables["ISOLATE_BASE_URL"] = "", ""
		if strings.Contains(options, "model") {
			s.useModel(script)
		}
		status := 0
		if match := exitOption.FindStringSubmatch(options); match != nil {
			status, _ = strconv.Atoi(match[1])
		}
		if !strings.HasPrefix(body, "$ isolate-ls ") {
			t.Fatalf("an example must start with $ isolate-ls:\n%s", body)
		}
		for _, step := range strings.Split("\n"+body, "\n$ isolate-ls ")[1:] {
			line, want, _ := strings.Cut(step, "\n")
			var arguments []string
			for _, word := range shellWord.FindAllStringSubmatch(line, -1) {
				arguments = append(arguments, word[1]+word[2]+word[3])
			}
			stdout, stderr := s.run(status, arguments...)
			pattern := "(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(strings.TrimSpace(want)), "…", ".*") + "$"
			if !regexp.MustCompile(pattern).MatchString(filepath.ToSlash(strings.TrimSpace(stdout + stderr))) {
				t.Errorf("isolate-ls %s printed\n%s%s\nbut the manual has\n%s", line, stdout, stderr, want)
			}
		}
	}
}

func exampleFixture(t *testing.T) (map[string]string, func(modeltest.Request) modeltest.Reply) {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/examples/shop.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	var conversations []conversation
	for _, file := range archive.Files {
		if file.Name != scriptFile {
			files[file.Name] = string(file.Data)
		} else if err := json.Unmarshal(file.Data, &conversations); err != nil {
			t.Fatal(err)
		}
	}
	return files, func(request modeltest.Request) modeltest.Reply {
		for _, c := range conversations {
			if strings.Contains(request.Messages[0].Text, c.When) && request.Turn < len(c.Turns) {
				turn := c.Turns[request.Turn]
				if turn.Tool == "" {
					return modeltest.Say(turn.Text)
				}
				return modeltest.Calls(modeltest.Call(turn.Tool, turn.Arguments))
			}
		}
		return modeltest.Fail(400, "the script has no reply to this")
	}
}
