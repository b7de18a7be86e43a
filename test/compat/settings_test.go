package compat_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
)

// settings has a value for each setting that is not its default, in a form that is both TOML and JSON.
func (u *user) settings() map[string]string {
	return map[string]string{
		"model": `"scripted"`, "chat_model": `"stronger"`, "base_url": fmt.Sprintf("%q", u.model.URL), "api_key": `"KEY"`,
		"api": `"chat"`, "reasoning_effort": `"low"`, "loopback_only": "true", "context_tokens": "32000", "timeout": `"45s"`,
		"max_turns": "3", "max_run_tokens": "90000", "max_command_tokens": "95000",
		"price_input": "1.5", "price_cached_input": "0.5", "price_output": "2.5",
		"depth": `"index"`, "top": "2", "max_words": "60", "review_max_words": "70", "review_brief_tokens": "8000", "exclude": `["store/"]`,
	}
}

func TestSettings(t *testing.T) {
	seen, u := observe(t, "settings"), newUser(t)
	inForce := func(layer string, env []string) {
		checkup := u.json(env, "doctor")
		seen.note(layer, words(checkup, "checks.name")...)
		for _, setting := range pick(checkup, "settings") {
			if first(t, setting, "origin") != "default" {
				seen.note(layer, first(t, setting, "name")+"="+strings.ReplaceAll(first(t, setting, "value"), u.model.URL, "URL"))
			}
		}
	}
	file, env := "version = 1\n", []string(nil)
	for name, value := range u.settings() {
		file += name + " = " + value + "\n"
		env = append(env, "ISOLATE_"+strings.ToUpper(name)+"="+strings.Trim(value, `"`))
	}
	inForce("environment", env)
	config := filepath.Join(u.folder("XDG_CONFIG_HOME"), "config.toml")
	write(t, config, file)
	inForce("config.toml", nil)

	write(t, config, `api_key_command = ["echo", "PRINTED"]`)
	write(t, filepath.Join(u.root, ".isolate.toml"), "top = 1\nmax_words = 9\nloopback_only = true\nexclude = [\"store/\"]\n")
	inForce(".isolate.toml", u.modelEnv())
	requests := u.model.Requests()
	seen.note("api_key_command", requests[len(requests)-1].Header.Get("Authorization"))

	for _, path := range []string{filepath.Join(filepath.Dir(config), "agents", "mine.md"), filepath.Join(u.home, ".claude", "agents", "home.md"), filepath.Join(u.root, ".github", "agents", "ours.agent.md")} {
		write(t, path, "---\ndescription: An agent.\n---\nLook.\n")
	}
	seen.note("agents", words(u.json(nil, "agents"), "agents.name")...)
}

// A post is a request to a model.
type post struct {
	path   string
	header http.Header
	body   string
}

// firstPost runs the program against a server that takes any API's request, and refuses it.
// $URL in env stands for that server.
func (u *user) firstPost(env []string, arguments ...string) post {
	u.t.Helper()
	posts := make(chan post, 1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); r.Method == http.MethodPost && strings.HasPrefix(r.URL.Path, "/v1/") {
			select {
			case posts <- post{r.URL.Path, r.Header, string(body)}:
			default:
			}
		}
		if r.URL.Path == "/api/show" { // loopback_only asks Ollama where the model runs
			_, _ = io.WriteString(w, `{"capabilities":["completion","tools"]}`)
			return
		}
		http.NotFound(w, r)
	}))
	defer server.Close()
	placed := []string{"ISOLATE_LOOPBACK_ONLY=true"}
	for _, entry := range env {
		placed = append(placed, strings.ReplaceAll(entry, "$URL", server.URL))
	}
	_, stderr, _ := u.run(placed, "", arguments...)
	if len(posts) == 0 {
		u.t.Fatalf("with %q, nothing was sent: %s", env, stderr)
	}
	return <-posts
}

func TestProviders(t *testing.T) {
	seen, u := observe(t, "providers"), newUser(t)
	for _, choice := range []string{
		"ISOLATE_MODEL=openai/m OPENAI_API_KEY=KEY",
		"ISOLATE_MODEL=anthropic/m ANTHROPIC_API_KEY=KEY",
		"ISOLATE_MODEL=openrouter/vendor/m OPENROUTER_API_KEY=KEY",
		"ISOLATE_MODEL=gemini/m GEMINI_API_KEY=KEY",
		"ISOLATE_MODEL=gemini/m GEMINI_API_KEY= GOOGLE_API_KEY=KEY",
		"ISOLATE_MODEL=deepseek/m DEEPSEEK_API_KEY=KEY",
		"ISOLATE_MODEL=azure/m AZURE_OPENAI_API_KEY=KEY",
		"ISOLATE_MODEL=custom/openai/m ISOLATE_API_KEY=KEY",
		"ISOLATE_MODEL=m ISOLATE_API=responses",
		"ISOLATE_MODEL=m ISOLATE_API=anthropic",
		"ISOLATE_MODEL=ollama/m ISOLATE_BASE_URL= OLLAMA_HOST=$URL",
	} {
		got := u.firstPost(strings.Fields("ISOLATE_BASE_URL=$URL/v1 "+choice), "--query=who pays", "--depth=deep")
		seen.note(choice, got.path, "model="+first(t, decode(t, got.body), "model"))
		for name := range got.header {
			if strings.HasSuffix(got.header.Get(name), "KEY") {
				seen.note(choice, "key:"+name)
			}
		}
	}
}
