package config

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"isolate-ls/internal/workspace/workspacetest"
)

type layers struct {
	user, repository string
	env              map[string]string
	editor           map[string]any
}

// load returns messages with the temporary folder cut from their paths.
func (l layers) load(t *testing.T) (s Settings, warnings, failure string) {
	t.Helper()
	dir := workspacetest.Write(t, map[string]string{"isolate-ls/config.toml": l.user, ".isolate.toml": l.repository})
	getenv := func(name string) string {
		if name == "XDG_CONFIG_HOME" {
			return dir
		}
		return l.env[name]
	}
	s, warned, err := Load(dir, getenv, Layer{"editor", l.editor})
	short := strings.NewReplacer(filepath.Join(dir, "isolate-ls", UserFile), UserFile, filepath.Join(dir, RepositoryFile), RepositoryFile)
	for name, origin := range s.Origin {
		s.Origin[name] = short.Replace(origin)
	}
	if err != nil {
		failure = short.Replace(err.Error())
	}
	return s, short.Replace(strings.Join(warned, "\n")), failure
}

func noEnv(string) string { return "" }

func TestDefaultsNeedNoFileOrHome(t *testing.T) {
	s, warnings, err := Load(t.TempDir(), noEnv)
	s.Origin = nil
	want := Settings{MaxRunTokens: 400000, MaxCommandTokens: 2000000, Depth: "auto", Top: 5, MaxWords: 120, ReviewMaxWords: 400, ReviewBriefTokens: 300_000}
	if err != nil || warnings != nil || !reflect.DeepEqual(s, want) {
		t.Errorf("got %+v, %q, %v", s, warnings, err)
	}
}

func TestEachFieldHasItsOwnSetting(t *testing.T) {
	s, warnings, failure := layers{user: `version = 1
model = "m"
chat_model = "c"
base_url = "https://host.test/v1"
api_key = " k "
api_key_command = ["pass", "llm"]
api = "Responses"
reasoning_effort = "low"
loopback_only = true
context_tokens = 1
max_reply_tokens = 11
timeout = 90
max_turns = 2
max_run_tokens = 3_000
max_command_tokens = 4
price_input = 0.5
price_cached_input = 0.25
price_cache_write = 0.75
price_output = 6
depth = "deep"
embedding_model = "e"
top = 7
max_words = 8
review_max_words = 9
review_brief_tokens = 10
exclude = ["a"]`}.load(t)
	want := Settings{"m", "c", "e", "https://host.test/v1", "k", []string{"pass", "llm"}, "responses", "low", true, 1, 11,
		90 * time.Second, 2, 3000, 4, 0.5, 0.25, 0.75, 6, "deep", 7, 8, []string{"a"}, 9, 10, s.Origin}
	if warnings+failure != "" || !reflect.DeepEqual(s, want) {
		t.Errorf("got %+v\n%s%s", s, warnings, failure)
	}
}

func TestLayersApplyWeakestFirst(t *testing.T) {
	s, warnings, failure := layers{
		user:       "model = 'user'\ntop = 9\nmax_words = 90\nmax_turns = 30\nexclude = ['a']",
		repository: "top = 3\nmax_words = 50\nmax_turns = 20\nexclude = ['b', 'a']",
		env:        map[string]string{"ISOLATE_MAX_WORDS": "70", "ISOLATE_TOP": "4", "ISOLATE_EXCLUDE": "c, d e", "OPENAI_API_KEY": "k"},
		editor:     map[string]any{"top": 6.0, "model": "", "depth": nil, "exclude": []any{"f"}, "max_run_tokens": 3e6, "timeout": time.Minute},
	}.load(t)
	if warnings+failure != "" {
		t.Fatal(warnings, failure)
	}
	want := map[string]string{
		"model": `"user" config.toml:1`, "max_turns": "20 .isolate.toml:3", "max_words": "70 ISOLATE_MAX_WORDS",
		"top": "6 editor", "depth": `"auto" default`, "api_key": "unset default", "max_run_tokens": "3000000 editor", "timeout": "1m0s editor",
		"exclude": `["a" "b" "c" "d e" "f"] config.toml:5, .isolate.toml:4, ISOLATE_EXCLUDE, editor`,
	}
	for _, d := range Table {
		if got := d.Show(s) + " " + s.Origin[d.Name]; want[d.Name] != "" && got != want[d.Name] {
			t.Errorf("%s = %s, want %s", d.Name, got, want[d.Name])
		}
	}
}

func TestRepositoryCannotWiden(t *testing.T) {
	const user = "loopback_only = true\nexclude = ['private/']"
	want, _, _ := layers{user: user}.load(t)
	for line := range strings.Lines(`model = "m"
base_url = "http://host.test"
api_key = "k"
api_key_command = ["sh"]
api = "chat"
depth = "deep"
context_tokens = 5
price_input = 1
loopback_only = false
top = 6
max_turns = 8
timeout = "121s"
max_run_tokens = 400001
exclude = ["!private/"]`) {
		s, warnings, failure := layers{user: user, repository: line}.load(t)
		if failure != "" || !strings.HasPrefix(warnings, ".isolate.toml:1: "+strings.Fields(line)[0]) || !reflect.DeepEqual(s, want) {
			t.Errorf("%s: got %+v\n%s%s", line, s, warnings, failure)
		}
	}
	if s, warnings, _ := (layers{user: "max_turns = 2", repository: "max_turns = 0"}).load(t); s.MaxTurns != 2 || warnings == "" {
		t.Errorf("zero lifted the limit to %d", s.MaxTurns)
	}
}

func TestRepositoryNarrows(t *testing.T) {
	s, warnings, _ := layers{
		repository: "loopback_only = true\nmax_turns = 7\ntimeout = '119s'\ntop = 5",
		env:        map[string]string{"ISOLATE_LOOPBACK_ONLY": "false"},
	}.load(t)
	if !s.LoopbackOnly || s.MaxTurns != 7 || s.Timeout != 119*time.Second ||
		warnings != "ISOLATE_LOOPBACK_ONLY: loopback_only stays on: .isolate.toml:1 turned it on" {
		t.Errorf("got %+v\n%s", s, warnings)
	}
}

func TestOnlyTheUsersFileNamesACommand(t *testing.T) {
	s, warnings, _ := layers{env: map[string]string{"ISOLATE_API_KEY_COMMAND": "sh"}, editor: map[string]any{"api_key_command": []any{"sh"}}}.load(t)
	if s.APIKeyCommand != nil || strings.Count(warnings, "only your own config.toml") != 2 {
		t.Errorf("got %q\n%s", s.APIKeyCommand, warnings)
	}
}

func TestMistypedKeyNamesTheNearest(t *testing.T) {
	for typed, nearest := range map[string]string{
		"mdl": "model", "baseUrl": "base_url", "url": "base_url", "apikey": "api_key", "excludes": "exclude", "max-turns": "max_turns", "TOP": "top",
	} {
		_, warnings, _ := layers{user: "# note\nmodel = '''\nm'''\n" + typed + " = 1"}.load(t)
		if want := fmt.Sprintf("config.toml:4: unknown setting %q is ignored; the nearest is %q", typed, nearest); warnings != want {
			t.Errorf("got  %s\nwant %s", warnings, want)
		}
	}
	if s, warnings, _ := (layers{user: "[isolate]\nmodel = 'm'"}).load(t); s.Model != "" || !strings.Contains(warnings, `:1: table "isolate"`) {
		t.Errorf("got %q, %s", s.Model, warnings)
	}
}

func TestBadValuesNameTheirPlace(t *testing.T) {
	for want, l := range map[string]layers{
		`config.toml:2: top must be a whole number, 1 or more, not "0"`: {user: "\ntop = 0"},
		"config.toml:1: depth must be one of auto, index, quick, deep":  {user: "depth = 'fast'"},
		"config.toml:1: base_url must be an http":                       {user: "base_url = 'localhost:8080'"},
		"config.toml:1: price_input must be a number":                   {user: "price_input = nan"},
		"config.toml:1: model must be one line of text":                 {user: "[model]\nname = 'm'"},
		"config.toml:1: version 2 is newer":                             {user: "version = 2\ntop = 'new form'"},
		`config.toml:2: "top" is set twice`:                             {user: "top = 1\ntop = 2"},
		"config.toml:2:9: not valid TOML":                               {user: "top = 1\nmodel = gpt"},
		"config.toml is not a text file":                                {user: "\x00\x01\x02"},
		".isolate.toml:1: exclude must be a list":                       {repository: "exclude = [1]"},
		".isolate.toml is over the limit of 64 KiB":                     {repository: strings.Repeat("#", maxFileSize+1)},
		"ISOLATE_TIMEOUT: timeout must be a duration":                   {env: map[string]string{"ISOLATE_TIMEOUT": "-1s"}},
		"ISOLATE_TOP: top must be at most":                              {env: map[string]string{"ISOLATE_TOP": "1e30"}},
		"ISOLATE_LOOPBACK_ONLY: loopback_only must be true or false":    {env: map[string]string{"ISOLATE_LOOPBACK_ONLY": "maybe"}},
		"editor: max_words must be a whole number":                      {editor: map[string]any{"max_words": 1.5}},
	} {
		if _, _, failure := l.load(t); !strings.HasPrefix(failure, want) {
			t.Errorf("got  %s\nwant %s", failure, want)
		}
	}
}

func TestKeyIsNeverShown(t *testing.T) {
	const key = "90817263"
	for _, form := range []string{
		"api_key = %s", "api_key = %sx", "api_key = '%s", "api_key = ['%s']", `api_key = "a\n%s"`, "apikey = '%s'",
		"api_key_command = 'echo %s'", "base_url = 'ftp://me:%s@host'", "base_url = 'http://me:%[1]s@host?key=%[1]s'", "api_key = '%s'",
	} {
		text := fmt.Sprintf(form, key)
		for _, l := range []layers{{user: text}, {repository: text}} {
			s, warnings, failure := l.load(t)
			shown := warnings + failure
			for _, d := range Table {
				shown += d.Show(s)
			}
			if strings.Contains(shown, key) {
				t.Errorf("%s: %s", text, shown)
			}
		}
	}
}

func TestFilesSavedByWindows(t *testing.T) {
	const text = "# réglages\r\nmodel = \"modèle\"\r\ntpo = 1"
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{text, "\uFEFF" + text, wide, strings.NewReplacer("é", "\xe9", "è", "\xe8").Replace(text)} {
		s, warnings, failure := layers{user: saved}.load(t)
		if s.Model != "modèle" || !strings.HasPrefix(warnings, "config.toml:3:") {
			t.Errorf("%q: got %q, %s%s", saved, s.Model, warnings, failure)
		}
	}
}

func TestOnlyTheUsersFileMayBeALink(t *testing.T) {
	dir := workspacetest.Write(t, map[string]string{"real.toml": "top = 2", "isolate-ls/other": ""})
	for _, link := range []string{RepositoryFile, "isolate-ls/config.toml"} {
		if err := os.Symlink(filepath.Join(dir, "real.toml"), filepath.Join(dir, link)); err != nil {
			t.Skip("no links here:", err)
		}
	}
	if _, _, err := Load(dir, noEnv); err == nil || !strings.Contains(err.Error(), "must be a regular file") {
		t.Errorf("the repository's link gave %v", err)
	}
	s, _, err := Load("", func(name string) string { return map[string]string{"XDG_CONFIG_HOME": dir}[name] })
	if err != nil || s.Top != 2 {
		t.Errorf("the user's link gave %d, %v", s.Top, err)
	}
}

func TestFolders(t *testing.T) {
	base := t.TempDir()
	env := map[string]string{"HOME": base, "LOCALAPPDATA": base, "XDG_CONFIG_HOME": filepath.Join(base, "xdg"), "XDG_CACHE_HOME": "relative"}
	for _, c := range []struct {
		place      place
		goos, want string
	}{
		{configPlace, "windows", "xdg"}, {configPlace, "darwin", "xdg"}, {cachePlace, "linux", ".cache"},
		{cachePlace, "darwin", "Library/Caches"}, {statePlace, "linux", ".local/state"}, {statePlace, "windows", "state"},
	} {
		got, err := c.place.dir(c.goos, func(name string) string { return env[name] })
		if want := filepath.Join(base, c.want, "isolate-ls"); err != nil || got != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
	for variable, dir := range map[string]func(func(string) string) (string, error){
		"XDG_CONFIG_HOME": ConfigDir, "XDG_CACHE_HOME": CacheDir, "XDG_STATE_HOME": StateDir,
	} {
		if _, err := dir(noEnv); err == nil || !strings.Contains(err.Error(), variable) {
			t.Errorf("%s: got %v", variable, err)
		}
	}
}

func FuzzRepositoryFile(f *testing.F) {
	for _, seed := range []string{"top = 2\nexclude = ['a']", "[a.b]\n[[c]]\nmodel = 'm'", "a.b = 1\na.c = 2\n'' = 3", "timeout = '1s'\nmax_turns = 99"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		assignments, _ := parseFile("f", text, repositoryFile)
		l := loader{settings: Defaults()}
		for _, a := range assignments {
			_ = l.apply(a)
		}
		if s := l.settings; s.Model+s.BaseURL+s.APIKey != "" || s.APIKeyCommand != nil || s.Top > 5 || s.MaxTurns >= 8 {
			t.Errorf("%q widened the settings to %+v", text, s)
		}
	})
}
