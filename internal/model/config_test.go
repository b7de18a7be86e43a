package model

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
)

// The tests of default addresses only read what New worked out; they send nothing.

func environment(variables map[string]string) func(string) string {
	return func(name string) string { return variables[name] }
}

func TestBadConfig(t *testing.T) {
	for phrase, config := range map[string]Config{
		"no model is named":    {Name: "openai/"},
		"ollama/":              {Name: "llama3"},
		"ISOLATE_BASE_URL":     {Name: "azure/deployment"},
		"not an http or https": {Name: "m", BaseURL: "localhost:8080"},
		"chat, responses":      {Name: "openai/m", API: "grpc"},
		"api.openai.com is":    {Name: "openai/m", LoopbackOnly: true},
		"localhost.invalid is": {Name: "m", BaseURL: "http://localhost.invalid/v1", LoopbackOnly: true},
		"Ollama's cloud":       {Name: "ollama/gpt-oss:120b-cloud", LoopbackOnly: true},
	} {
		_, err := New(config)
		expectFault(t, err, BadConfig, phrase)
	}
}

func TestLoopbackOnly(t *testing.T) {
	expectFault(t, refuseRemote("tcp", "192.0.2.1:80", nil), BadConfig, "elsewhere")
	f := serve(t, Config{Name: "m", LoopbackOnly: true}, chatText("Here."))
	expectEqual(t, "text", f.ask(t, question()).Message.Text, "Here.")
}

func TestBaseURL(t *testing.T) {
	for _, test := range []struct{ name, baseURL, ollamaHost, want string }{
		{"ollama/m", "", "", "http://127.0.0.1:11434/v1"},
		{"ollama/m", "", "0.0.0.0", "http://127.0.0.1:11434/v1"},
		{"ollama/m", "", ":9", "http://127.0.0.1:9/v1"},
		{"ollama/m", "", "[::1]", "http://[::1]:11434/v1"},
		{"ollama/m", "", "https://box.invalid", "https://box.invalid/v1"},
		{"ollama/m", "http://localhost:9", "other.invalid", "http://localhost:9/v1"},
		{"m", "http://localhost:9", "", "http://localhost:9"},
		{"m", "http://localhost:9/v1/chat/completions?a=b", "", "http://localhost:9/v1?a=b"},
	} {
		c := mustNew(t, Config{Name: test.name, BaseURL: test.baseURL, Getenv: environment(map[string]string{"OLLAMA_HOST": test.ollamaHost})})
		expectEqual(t, fmt.Sprint(test), c.base.String(), test.want)
	}
}

func TestUsualKeyVariables(t *testing.T) {
	for _, test := range [][2]string{
		{"openai", "OPENAI_API_KEY"}, {"anthropic", "ANTHROPIC_API_KEY"}, {"openrouter", "OPENROUTER_API_KEY"},
		{"gemini", "GEMINI_API_KEY"}, {"gemini", "GOOGLE_API_KEY"}, {"deepseek", "DEEPSEEK_API_KEY"},
	} {
		name, variable := test[0]+"/m", test[1]
		key, _ := mustNew(t, Config{Name: name, Getenv: environment(map[string]string{variable: testKey + "\n"})}).keys.get(t.Context())
		expectEqual(t, variable, key, testKey)
		_, err := mustNew(t, Config{Name: name}).keys.get(t.Context())
		expectFault(t, err, BadKey, "no API key is set")
	}
}

func TestKeyWithALineBreakIsNotSent(t *testing.T) {
	f := serve(t, Config{Name: "m", APIKey: testKey + "\nX-Other: 1"}, chatText("x"))
	_, err := f.Complete(t.Context(), question())
	expectFault(t, err, BadKey, "control character")
	expectEqual(t, "requests", len(f.requests()), 0)
}

// TestMain lets the test binary act as a key command. It adds a byte to the
// named file for each run, and fails if it cannot.
func TestMain(m *testing.M) {
	if len(os.Args) != 3 || os.Args[1] != "print-key" {
		os.Exit(m.Run())
	}
	fmt.Println(testKey + "\nnotes")
	fmt.Fprintln(os.Stderr, testKey)
	runs, _ := os.ReadFile(os.Args[2])
	if os.WriteFile(os.Args[2], append(runs, 'x'), 0o600) != nil {
		os.Exit(1)
	}
}

func TestKeyCommandRunsOnceUntilItsKeyIsRefused(t *testing.T) {
	tally := filepath.Join(t.TempDir(), "runs")
	runs := func() int { content, _ := os.ReadFile(tally); return len(content) }
	reply := chatText("x")
	f := serve(t, Config{Name: "m", APIKeyCommand: []string{os.Args[0], "print-key", tally}}, reply, reply, failure(401, testKey), reply)
	expectEqual(t, "runs before use", runs(), 0)

	var group sync.WaitGroup
	for range 2 {
		group.Go(func() {
			if _, err := f.Complete(t.Context(), question()); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	expectEqual(t, "runs", runs(), 1)
	expectEqual(t, "authorization", f.last().header.Get("Authorization"), "Bearer "+testKey)

	_, err := f.Complete(t.Context(), question())
	expectFault(t, err, BadKey, "api_key_command")
	f.ask(t, question())
	expectEqual(t, "runs after a refusal", runs(), 2)
}

func TestFailingKeyCommand(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "no", "such")
	for _, command := range [][]string{{missing}, {os.Args[0], "print-key", missing}} {
		_, err := serve(t, Config{Name: "m", APIKeyCommand: command}, chatText("x")).Complete(t.Context(), question())
		expectFault(t, err, BadKey, "the key command")
	}
}
