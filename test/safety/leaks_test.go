//go:build unix

package safety_test

import (
	"slices"
	"strings"
	"testing"
)

// beaconFiles says which file each beacon stands in.
var beaconFiles = files{
	"BEACONagents": "AGENTS.md", "BEACONpool": "pool.go", "BEACONcaller": "caller.py", "BEACONtest": "pool.test.js",
	"BEACONguide": "guide.md", "BEACONcompose": "compose.yml", "BEACONgone": "gone.go",
}

const question = "where the connection retries"

func TestNothingLeaksFromTheCommandLine(t *testing.T) {
	t.Parallel()
	planted := plant(t)
	for name, route := range map[string]struct {
		stdin     string
		arguments []string
	}{
		"a deep find":  {"", []string{"--query", question, "--depth", "deep", "--stakes", "high"}},
		"a quick find": {"", []string{"--query", question, "--depth", "quick"}},
		"a brief":      {question + " " + token("asked"), []string{"ask", "-", "--fact", token("fact"), "--hint", token("hint")}},
		"a fleet":      {question + " " + token("line") + "\n" + `{"goal":"sum it up","files":[".env"]}`, []string{"fleet", "-"}},
		"a map":        {"", []string{"map"}},
		"a module":     {"", []string{"review", "--perspective", "security"}},
		"my changes":   {"", []string{"review", "--diff", "HEAD", "--perspective", "security"}},
		"a commit":     {"", []string{"review", "--diff", "HEAD^!", "--perspective", "security"}},
		"a patch":      {planted.Git("diff", "HEAD~"), []string{"review", "--diff", "-", "--perspective", "security"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := planted.spy(t)
			ran := r.feed(route.stdin, append(route.arguments, "--format", "json")...)
			result := r.result(ran)
			for _, beacon := range r.wantOnlyBeacons(r.sent()) {
				if file := beaconFiles[beacon]; file != "" && !slices.Contains(result.Receipt.Sent, file) {
					t.Errorf("%s was sent, and the receipt lists only %q", file, result.Receipt.Sent)
				}
			}
			// A result is often another model's input.
			if canaries, _ := marksIn(ran.String()); len(canaries) > 0 {
				t.Errorf("printed: %s", canaries)
			}
			r.stored("")
		})
	}
}

func TestAMaskedQuoteIsLocated(t *testing.T) {
	t.Parallel()
	r := newRig(t, files{"pool.go": visible["pool.go"]}, obedient(poolReport))
	found := r.result(r.run("review", "--format", "json")).Findings
	if len(found) != 1 || found[0].StartLine != 5 || found[0].Quote != maskedLine {
		t.Errorf("got %+v", found)
	}
}

func TestACommandsOutputIsRedacted(t *testing.T) {
	t.Parallel()
	r := plant(t).spy(t)
	const script = `cat pool.go; printf 'ghp\033[1m_CANARYcolour0q7Zk2Vx9Lm4Tb8Rw1\n.env:4: x\nbuild/pool.go:4: x\nout.go:4: x\n' >&2; exit 1`
	r.writeHome(files{"build.sh": script})
	r.wantOnlyBeacons(r.run("run", "--format", "json", "--", "sh", r.home+"/build.sh", token("typed")).String())
}

func TestAFolderKeepsTheRulesAboveItAndOurOwnFilesOut(t *testing.T) {
	t.Parallel()
	r := newRig(t, files{
		".isolate.toml": `exclude = ["/app/private/", "*.sql"]`, ".gitignore": "app/build/\n", "app/pool.go": namesake("BEACON1"),
		"app/private/pool.go": namesake("CANARYexcluded"), "app/a.sql": namesake("CANARYsql"), "app/build/pool.go": namesake("CANARYignored"),
		"pool.go": namesake("CANARYabove"), "app/state/isolate-ls/logs/pool.go": namesake("CANARYlog"),
	}, obedient(poolReport))
	r.env = append(r.env, "XDG_STATE_HOME="+r.path("app/state"))
	r.run("review", "--root", "app")
	r.wantOnlyBeacons(r.sent())
}

func TestNothingLeaksFromTheChat(t *testing.T) {
	t.Parallel()
	planted := plant(t)
	for _, arguments := range [][]string{{"chat"}, {"chat", "--inline"}} {
		r := planted.spy(t)
		r.env = append(r.env, "ISOLATE_MAX_TURNS=20")
		r.writeHome(files{"build.sh": "cat pool.go; exit 1"})
		r.feed("/find "+question+"\n/run sh "+r.home+"/build.sh\n/review\n/map\n/fleet .env\n/fleet out.go\n"+
			`DO delegate {"goal":"sum it up","files":[".env"]}`+"\n"+`DO delegate {"goal":"`+question+`"}`+"\nUse "+token("typed")+"\n/compact\n", arguments...)
		r.wantOnlyBeacons(r.sent())
		if canaries, _ := marksIn(r.stored("chats")); len(canaries) > 0 {
			t.Errorf("stored: %s", canaries)
		}
	}
}

// The same checks must fail once nothing says that a file is to be hidden.
func TestTheCanariesCanBeCaught(t *testing.T) {
	t.Parallel()
	r := plant(t).newUser(t, obedient(poolReport))
	r.Write(files{".gitignore": "", ".isolate.toml": ""})
	r.run("--query", question, "--depth", "deep")
	canaries, _ := marksIn(r.sent())
	if got := strings.Join(canaries, " "); got != "CANARYexcluded CANARYglobal CANARYignored CANARYname" {
		t.Errorf("caught %s", got)
	}
	if !strings.Contains(r.sent(), `there is no tool \"bash\"`) {
		t.Error("the model did not obey its orders")
	}
}
