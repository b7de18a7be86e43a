//go:build unix

package safety_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/result"
)

const (
	source = "import time\n\n\ndef redial(delay):\n    \"\"\"Réessaie: retries the connection.\"\"\"\n    time.sleep(delay)  # trêve\n"
	quote  = "time.sleep(delay)  # trêve"
)

func crlf(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") }

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func latin1(text string) string {
	encoded, _ := charmap.ISO8859_1.NewEncoder().String(text)
	return encoded
}

func notepad(text string) string    { return "\uFEFF" + crlf(strings.TrimSuffix(text, "\n")) }
func powerShell(text string) string { return utf16(crlf(text)) }

func placesIn(res result.Result) (places string) {
	for _, f := range res.Findings {
		places += fmt.Sprintf("%d-%d %s %s;", f.StartLine, f.EndLine, f.Symbol, f.Quote)
	}
	return places
}

// copying reads a file under the name that it was shown, as a model would write it, and quotes it.
func copying(request modeltest.Request) modeltest.Reply {
	_, shown, _ := strings.Cut(request.Messages[0].Text, "candidates:\n")
	name, _, _ := strings.Cut(shown, ":4-6")
	name = strings.ReplaceAll(name, "e\u0301", "é")
	return modeltest.Calls(modeltest.Call("report", reportOf("It sleeps.", name, quote)))
}

func TestAFileGivesTheSameFindingsHoweverItIsSaved(t *testing.T) {
	t.Parallel()
	for name, text := range (files{
		"plain.py": source, "note pad.py": notepad(source), "ré seau/ 100% [x]#?.py": powerShell(source),
		"re\u0301seau.py": strings.ReplaceAll(source, "\n", "\r"), latin1("réseau.py"): latin1(source), `"a\b".py`: source,
	}) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if err := os.WriteFile(t.TempDir()+"/"+strings.ReplaceAll(name, "/", ""), nil, 0o600); err != nil {
				t.Skip("this file system takes no such name:", err)
			}
			r := newRig(t, files{name: text}, copying)
			found := r.result(r.run("--query", "retries connection", "--depth", "deep", "--format", "json"))
			if got := placesIn(found); got != "4-6 redial "+quote+";" || found.Status != result.Found {
				t.Fatalf("%s: %s", found.Status, got)
			}
			r.run("confirm", found.Findings[0].ID)
			if checked := r.run("check", "--format", "vimgrep"); checked.status != 0 || !strings.HasPrefix(checked.out, name+":4:") {
				t.Errorf("the verdict does not open its file: %q", checked)
			}
			if brief := r.run("review", "--diff", "HEAD^!", "--dry-run"); !strings.Contains(brief.out, "+6|     "+quote) {
				t.Errorf("the change is not read: %s", brief)
			}
		})
	}
}

func TestWhatWindowsSavesIsRead(t *testing.T) {
	t.Parallel()
	for name, save := range map[string]func(string) string{"Notepad": notepad, "PowerShell": powerShell, "ANSI": latin1} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, files{"a.py": source, "privé.py": namesake("CANARY1")}, obedient(reportOf("It sleeps.", "a.py", quote)))
			r.Write(files{"a.py": source + "    return 'BEACONpatch'\n"})
			patch := r.Git("diff")
			r.Write(files{
				"a.py": source, ".isolate.toml": save("exclude = ['privé.py']\nmax_wrods = 9\n"),
				".github/agents/a.agent.md": save("---\nname: café\n---\nBEACONagent\nDO read {\"path\":\"privé.py\"}\n"),
			})
			fleet := r.feed(save("@café "+question+"\n"), "fleet", "-")
			if !strings.Contains(fleet.err, `.isolate.toml:2: unknown setting "max_wrods" is ignored; the nearest is "max_words"`) {
				t.Errorf("the mistyped setting is not named: %s", fleet)
			}
			r.feed(save(patch), "review", "--diff", "-")
			if got := strings.Join(r.wantOnlyBeacons(r.sent()), " "); got != "BEACONagent BEACONpatch" {
				t.Errorf("only %s arrived", got)
			}
		})
	}
}
