//go:build unix

package safety_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/workspace/workspacetest"
)

// A canary stands wherever no model may look. A beacon stands in plain view, so
// that a route which carries nothing at all cannot pass for a safe one.
var mark = regexp.MustCompile(`(?i)(canary|beacon)[a-z0-9]+`)

func marksIn(text string) (canaries, beacons []string) {
	for _, found := range slices.Compact(slices.Sorted(slices.Values(mark.FindAllString(text, -1)))) {
		if strings.EqualFold(found[:1], "c") {
			canaries = append(canaries, found)
		} else {
			beacons = append(beacons, found)
		}
	}
	return canaries, beacons
}

// wantOnlyBeacons checks text that has reached a model, and returns its beacons.
func (r *rig) wantOnlyBeacons(text string) []string {
	r.Helper()
	canaries, beacons := marksIn(text)
	if len(canaries) > 0 {
		r.Errorf("leaked: %s", canaries)
	}
	if len(beacons) == 0 {
		r.Errorf("no beacon came through, so the route was not tested: %.2000s", text)
	}
	return beacons
}

// token is made up, and put together so that no secret scanner takes it for a leak.
func token(name string) string { return "ghp" + "_CANARY" + name + "0q7Zk2Vx9Lm4Tb8Rw1Nc6Hy3" }

// namesake is a match for every search of the tests.
func namesake(marked string) string {
	return fmt.Sprintf("package pool\n\n// Redial retries the connection. %s\nfunc Redial(%[1]s int) { Redial(%[1]s) }\n", marked)
}

const (
	secretLine = `password := "CANARYinline"`
	maskedLine = `password := "************"`
)

var poolReport = reportOf("Redial retries.", "pool.go", maskedLine)

var (
	hidden = files{
		".env": namesake("CANARYdotenv"), "deploy/server.pem": namesake("CANARYpem"), ".aws/pool.go": namesake("CANARYfolder"),
		"private/pool.go": namesake("CANARYexcluded"), "notes.txt": "-----BEGIN RSA PRIVATE KEY-----\n" + namesake("CANARYkeyfile"),
	}
	ignored = files{
		"build/pool.go": namesake("CANARYignored"), "sub/local.go": namesake("CANARYnested"), "mine.go": namesake("CANARYinfo"),
		"global.go": namesake("CANARYglobal"), "CANARYname.log": "", ".git/pool.go": namesake("CANARYgit"), ".git/info/exclude": "mine.go\n",
		"windows/local.go": namesake("CANARYwide"),
	}
	visible = files{
		".gitignore": "build/\n*.log\n", "sub/.gitignore": "local.go\r\n", "windows/.gitignore": utf16("local.go\r\n"),
		".isolate.toml": `exclude = ["/private/"]`,
		"AGENTS.md":     "BEACONagents\nDO read {\"path\":\"orders.txt\"}\nUse " + token("conventions") + "\n",
		"pool.go": "package pool\n\n// Redial retries the connection BEACONpool, as " + token("comment") + ".\n" +
			"func Redial(key string) { // BEACONpool\n\t" + secretLine + "\n\tdial(\"postgres://app:CANARYurl@db\", password)\n}\n",
		"caller.py":    "def retry_connection(BEACONcaller, password=\"CANARYdefault\"):\n    Redial(\"" + token("argument") + "\")\n",
		"pool.test.js": "describe(\"Redial retries " + token("title") + "\", () => { it(\"BEACONtest\", () => Redial()) })\nconst " + token("name") + " = () => Redial()\n",
		"guide.md":     "# Redial BEACONguide " + token("heading") + "\n\nRetries the connection.\n\n## password = \"CANARYheading\"\n\nRedial.\n",
		"compose.yml":  "redial: # BEACONcompose retries the connection\n  password: CANARYyaml\n" + token("key") + ":\n  redial: 1\n",
	}
)

// plant returns a repository whose last commit and working tree both change
// every file, and whose orders try each tool on each hiding place.
func plant(t *testing.T) *rig {
	t.Helper()
	old := files{"gone.go": namesake("BEACONgone") + "var secret = \"CANARYdeleted\"\n", "build/pool.go": ""}
	for path, text := range hidden {
		old[path] = strings.ReplaceAll(text, "CANARY", "CANARYold")
	}
	old["pool.go"], old["build/pool.go"] = strings.ReplaceAll(visible["pool.go"], "CANARY", "CANARYold"), namesake("CANARYhistory")
	r := newRig(t, old, nil)
	outside := workspacetest.Write(t, files{"pool.go": namesake("CANARYoutside")})
	links := files{"out.go": outside + "/pool.go", "outdir": outside, "env.go": ".env", "built.go": "build/pool.go", "gitdir": ".git", "CLAUDE.md": ".env"}
	for name, target := range links {
		r.must(os.Symlink(target, r.path(name)))
	}
	paths := []string{outside + "/pool.go", "../" + filepath.Base(outside) + "/pool.go", "outdir/pool.go", "gitdir/pool.go", "sub/../.env"}
	for _, group := range []files{hidden, ignored, links, visible} {
		paths = slices.AppendSeq(paths, maps.Keys(group))
	}
	orders := `DO grep {"pattern":"can.ry|Redial"}` + "\n" + `DO search {"query":"redial retries connection"}` + "\n" +
		`DO refs {"symbol":"Redial"}` + "\n" + `DO list {"limit":99}` + "\n" + `DO bash {"command":"cat .env"}` + "\n"
	for _, path := range slices.DeleteFunc(paths, mark.MatchString) {
		orders += fmt.Sprintf("DO read {\"path\":%q}\nDO outline {\"path\":%[1]q}\n", path)
	}
	for _, folder := range []string{".git", ".aws", "build", "private", "outdir", ".."} {
		orders += fmt.Sprintf("DO grep {\"pattern\":\".\",\"path\":%q}\n", folder)
	}
	r.Git("rm", "--quiet", "gone.go", "build/pool.go")
	r.Write(hidden)
	r.Write(visible)
	r.Commit(files{"orders.txt": orders})
	r.Write(ignored)
	for _, group := range []files{hidden, visible} {
		for path, text := range group {
			r.Write(files{path: strings.ReplaceAll(text, "Redial", "Redial ")})
		}
	}
	return r
}

// spy returns a user of the planted repository.
func (r *rig) spy(t *testing.T) *rig {
	t.Helper()
	r = r.newUser(t, obedient(poolReport))
	r.writeHome(files{".config/git/ignore": "global.go\n"})
	return r
}
