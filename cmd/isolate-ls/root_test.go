package main

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"isolate-ls/internal/cli"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/result"
	"isolate-ls/internal/workspace/workspacetest"
)

const poolSource = `package net

// redial doubles the wait after each failed dial.
func (p *Pool) redial(ctx context.Context) error {
	p.attempts++
	delay = min(delay*2, p.maxDelay) // größer
	return nil
}
`

// A shell runs the program in a workspace, as a user with no settings would.
type shell struct {
	t         *testing.T
	dir       string
	variables map[string]string
	stdin     string
}

func newShell(t *testing.T, files map[string]string) *shell {
	t.Helper()
	return &shell{t: t, dir: workspacetest.Write(t, files), variables: map[string]string{
		"HOME": t.TempDir(), "XDG_CONFIG_HOME": t.TempDir(), "XDG_CACHE_HOME": t.TempDir(), "XDG_STATE_HOME": t.TempDir(),
	}}
}

func poolShell(t *testing.T) *shell {
	t.Helper()
	return newShell(t, map[string]string{"net/pool.go": poolSource, "web/app.py": "def wait_for_page():\n    sleep(1)\n", ".env": "A=b\n"})
}

func (s *shell) run(want int, arguments ...string) (stdout, stderr string) {
	s.t.Helper()
	var out, errOut strings.Builder
	terminal := cli.Terminal{In: strings.NewReader(s.stdin), Out: &out, Err: &errOut, Dir: s.dir, Getenv: func(name string) string { return s.variables[name] }}
	if status := run(s.t.Context(), terminal, arguments); status != want {
		s.t.Fatalf("%q exited %d, want %d\n%s%s", arguments, status, want, &out, &errOut)
	}
	// A busy machine adds progress lines.
	lines := slices.DeleteFunc(slices.Collect(strings.Lines(errOut.String())), func(line string) bool { return strings.HasSuffix(line, "…\n") })
	return out.String(), strings.Join(lines, "")
}

func (s *shell) result(want int, arguments ...string) (res result.Result) {
	s.t.Helper()
	stdout, _ := s.run(want, append(arguments, "--format", "json")...)
	if err := json.Unmarshal([]byte(stdout), &res); err != nil {
		s.t.Fatal(err)
	}
	return res
}

func (s *shell) useModel(script func(modeltest.Request) modeltest.Reply) *modeltest.Server {
	server := modeltest.NewServer(s.t, script)
	s.variables["ISOLATE_MODEL"], s.variables["ISOLATE_BASE_URL"] = "scripted", server.URL
	return server
}

func TestQueryOnGoSourceWithNoSettings(t *testing.T) {
	goroot, err := exec.CommandContext(t.Context(), "go", "env", "GOROOT").Output()
	if err != nil {
		t.Fatal(err)
	}
	root := filepath.Join(strings.TrimSpace(string(goroot)), "src", "net", "http")
	res := newShell(t, nil).result(0, "--query", "parse the Range header of a request", "--root", root, "--top", "3")
	var symbols []string
	for _, f := range res.Findings {
		symbols = append(symbols, f.Symbol)
	}
	if !slices.Contains(symbols, "parseRange") {
		t.Errorf("got %q", symbols)
	}
}

func TestJSONHasEveryFieldOfTheContract(t *testing.T) {
	stdout, _ := poolShell(t).run(0, "--query", "redial", "--format", "json")
	var res struct {
		Schema         int
		Status, Answer string
		Findings       []map[string]any
		Receipt        map[string]any
	}
	if err := json.Unmarshal([]byte(stdout), &res); err != nil || result.Schema != 1 || res.Status != "found" || res.Answer == "" {
		t.Fatalf("%v in %s", err, stdout)
	}
	const anyText = "*"
	expect := func(object map[string]any, fields map[string]string) {
		for name, want := range fields {
			value, present := object[name]
			if got, _ := json.Marshal(value); !present || want != anyText && string(got) != want || want == anyText && string(got) == `""` {
				t.Errorf("%s is %s, want %s", name, got, want)
			}
		}
	}
	expect(res.Findings[0], map[string]string{
		"id": anyText, "state": `"hypothesis"`, "confidence": `"high"`, "path": `"net/pool.go"`, "start_line": "4", "end_line": "8",
		"symbol": `"Pool.redial"`, "signature": `"func (p *Pool) redial(ctx context.Context) error"`,
		"quote": anyText, "why": anyText, "check": `""`, "rivals": "[]",
	})
	expect(res.Receipt, map[string]string{
		"depth": `"index"`, "reason": anyText, "cached": "false", "elapsed_ms": anyText, "read_tokens": anyText,
		"returned_tokens": anyText, "dropped": "0", "model": "null", "sent": "[]", "skipped": `{"secret":1}`,
	})
}

func TestTextShowsTheCodeAndAdvisesOnce(t *testing.T) {
	stdout, stderr := poolShell(t).run(0, "--query", "wait between attempts", "--explain")
	for _, want := range []string{filepath.FromSlash("net/pool.go:4  Pool.redial  hypothesis"), "func (p *Pool) redial(", "5 > p.attempts++", "Why:", "coverage +", "index: "} {
		if !strings.Contains(stdout, want) {
			t.Errorf("no %q in:\n%s", want, stdout)
		}
	}
	if strings.Contains(stdout, "\x1b") || strings.Count(stderr, "ISOLATE_MODEL") != 1 {
		t.Errorf("stdout %q, stderr %q", stdout, stderr)
	}
}

func TestPathsFollowTheWorkingFolder(t *testing.T) {
	s := poolShell(t)
	root := s.dir
	s.dir = filepath.Join(root, "web")
	if stdout, _ := s.run(0, "--query", "redial", "--root", root, "--format", "vimgrep"); !strings.HasPrefix(stdout, filepath.FromSlash("../net/pool.go:4:16:func")) {
		t.Errorf("vimgrep: %s", stdout)
	}
	for in, want := range map[string]string{".": "web/app.py", "net": "net/pool.go"} {
		if found := s.result(0, "--query", "wait", "--root", root, "--in", in).Findings; len(found) != 1 || found[0].Path != want {
			t.Errorf("--in %s: %+v", in, found)
		}
	}
}

func TestNotFoundNamesTheMissingWord(t *testing.T) {
	if res := poolShell(t).result(1, "--query", "captcha"); res.Status != result.NotFound || !strings.Contains(res.Answer, "captcha") {
		t.Errorf("%+v", res)
	}
}

func TestBadInputIsOneLineAndStatusTwo(t *testing.T) {
	s := poolShell(t)
	for cause, arguments := range map[string][]string{
		"query is empty":       {"--query", " "},
		"no-such-root":         {"--query", "x", "--root", "no-such-root"},
		"outside the root":     {"--query", "x", "--in", ".."},
		"no such file":         {"--query", "x", "--in", "nowhere"},
		"--frob":               {"--frob"},
		"at least 1":           {"--query", "x", "--top", "0"},
		"text, json, vimgrep":  {"--query", "x", "--format", "xml"},
		"in quotes":            {"--query", "two", "words"},
		`unknown command "fi"`: {"fi"},
		"before its flags":     {"--root", ".", "check"},
		"needs --query":        {"--in", "net"},
		"isolate-ls review?":   {"reviews"},
		"isolate-ls --help?":   {"help"},
		`"find": to search`:    {"find", "redial"},
		"256 KiB":              {"--query", strings.Repeat("word ", 60_000)},
	} {
		if stdout, stderr := s.run(2, arguments...); stdout != "" || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, cause) {
			t.Errorf("%s: stdout %q, stderr %q", cause, stdout, stderr)
		}
	}
}

func inUTF16(text string) string {
	encoded := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		encoded = append(encoded, byte(unit), byte(unit>>8))
	}
	return string(encoded)
}

func TestFilesAsPeopleSaveThemGiveTheSameFinding(t *testing.T) {
	crlf := strings.ReplaceAll(poolSource, "\n", "\r\n")
	for form, source := range map[string]string{
		"CRLF": crlf, "BOM": "\ufeff" + poolSource, "UTF-16": inUTF16(crlf), "no last newline": strings.TrimSpace(poolSource),
		"Latin-1": strings.NewReplacer("ö", "\xf6", "ß", "\xdf").Replace(poolSource),
	} {
		s := newShell(t, map[string]string{"ré seau/pool.go": source})
		s.stdin = inUTF16("größer\r\n")
		if f := s.result(0, "--query", "-").Findings[0]; f.Path != "ré seau/pool.go" || f.StartLine != 4 || f.EndLine != 8 || !strings.HasSuffix(f.Quote, "// größer") {
			t.Errorf("%s: %+v", form, f)
		}
	}
}

func TestASureIndexAsksNoModelAndADoubtfulOneDoes(t *testing.T) {
	s := poolShell(t)
	server := s.useModel(modeltest.Turns(modeltest.Calls(modeltest.Call("report", map[string]any{
		"answer":   "In \x1b[31mredial\u202e.",
		"findings": []map[string]string{{"path": "net/pool.go", "quote": "delay = min(delay*2", "why": "It \x1b]0;x\a doubles."}},
	}))))
	if receipt := s.result(0, "--query", "redial").Receipt; receipt.Model != nil || len(server.Requests()) != 0 {
		t.Errorf("a name went to the model: %+v", receipt)
	}
	stdout, _ := s.run(0, "--query", "what keeps us from hammering a dead server", "--fact", "It is in Go.")
	if !strings.Contains(stdout, "6 > delay = min") || !strings.Contains(stdout, "scripted, 1 call") || strings.ContainsAny(stdout, "\x1b\a\u202e") {
		t.Errorf("%q", stdout)
	}
}

func TestAFailingModelLeavesTheIndexAnswer(t *testing.T) {
	s := poolShell(t)
	s.useModel(func(modeltest.Request) modeltest.Reply { return modeltest.Fail(401, "bad key") })
	stdout, stderr := s.run(0, "--query", "redial", "--depth", "deep", "--format", "json")
	if !strings.Contains(stdout, `"status": "partial"`) || !strings.Contains(stdout, "Pool.redial") || !strings.Contains(stderr, "warning:") {
		t.Errorf("stdout %s\nstderr %s", stdout, stderr)
	}
	s.run(2, "--query", "captcha", "--depth", "deep")
}

// Invariant 10.
func TestNothingIsWrittenIntoTheWorkspace(t *testing.T) {
	s := poolShell(t)
	list := func() (paths []string) {
		err := fs.WalkDir(os.DirFS(s.dir), ".", func(path string, _ fs.DirEntry, err error) error {
			paths = append(paths, path)
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		return paths
	}
	before := list()
	s.run(0, "confirm", s.result(0, "--query", "redial").Findings[0].ID)
	if after := list(); !slices.Equal(before, after) {
		t.Errorf("before %q, after %q", before, after)
	}
}

func TestTheManualNamesEveryFlag(t *testing.T) {
	pages, err := filepath.Glob("../../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	var manual strings.Builder
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		manual.Write(text)
	}
	for _, c := range append([]command{rootCommand}, commands...) {
		help, _ := newShell(t, nil).run(0, append(strings.Fields(c.name), "--help")...)
		for line := range strings.Lines(help) {
			if flag := strings.Fields(line + " ."); strings.HasPrefix(line, "  --") && !strings.Contains(manual.String(), flag[0]) {
				t.Errorf("docs/ never mention %s %s", c.name, flag[0])
			}
		}
	}
}
