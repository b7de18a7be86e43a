package compat_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A step is a command line. Its exit status is noted, and so is the shape of any JSON that it prints.
type step struct {
	// line is split at spaces, except in quotes. $ID is the first finding of the last JSON that had one.
	line, stdin string
	// model names the scripted model.
	model bool
	// Parts of stdout, of what the model was sent, and of a file. With "!" before it, a part must be absent.
	out, sent, file string
	// values are paths into the JSON, whose first values are noted.
	values string
}

var steps = map[string][]step{
	"find": {
		{line: `--query Refund --top 1 --explain --format json`, values: "findings.path findings.start_line findings.end_line findings.symbol findings.signature"},
		{line: `--query - --format vimgrep`, stdin: "Refund", out: "billing/refund.go:4:6:"},
		{line: `--query Refund --format text --root billing`, out: "refund.go:4"},
		{line: `--query Store.persist --format json --depth index`, values: "findings.rivals.relation"},
		{line: `--query persist --top 1 --format vimgrep`, out: "store/store.py:"},
		{line: `--query "persist Refund" --in store --format vimgrep`, out: "store/ !billing/"},
		{line: `--query "what changed about leaking sockets in 2.0.1" --format json`, values: "findings.version"},
		{line: `--query zyzzyva`},
		{line: `--query Refund --save note.md --format json`, file: "note.md billing/refund.go"},
		{line: `--query Cancel --save note.md`},
		{line: `--query Cancel --save note.md --overwrite`, file: "note.md billing/order.go"},
		{line: `--query Refund --depth auto --stakes low`, model: true},
		{line: `--query "persist order" --depth quick`, model: true, sent: "persist"},
		{line: `--query "persist order" --depth deep --hint MARK1 --fact MARK2 --max-words 50 --stakes high --trace trace.log --format json`, model: true, sent: "MARK1 MARK2", file: "trace.log MARK2"},
		{line: `--query "who pays" --depth deep`, model: true, sent: "pays"},
		{line: `--query "who pays" --depth deep --format json`, model: true, sent: "!pays", values: "receipt.cached"},
		{line: `--query "who pays" --depth deep --no-cache`, model: true, sent: "pays"},
		{line: `--query Refund --depth nonsense`},
		{line: `--nonsense`},
		{line: `--version`, out: "isolate-ls"},
	},
	"verdicts": {
		{line: `--query Refund --format json`},
		{line: `check $ID --root . --format json`, values: "findings.callers.path"},
		{line: `check $ID --format vimgrep`, out: "billing/refund.go:4:"},
		{line: `confirm $ID --root . --format json`},
		{line: `check --format text`, out: "billing/refund.go:4"},
		{line: `reject $ID --root . --format json`},
		{line: `check ffffffff`},
	},
	"ask": {
		{line: `ask "Who pays?" --agent privacy --sufficient MARK1 --field amount --file billing/order.go --hint MARK2 --fact MARK3 --in billing --root . --top 1 --max-words 50 --depth deep --stakes high --no-cache --trace trace.log --format json`,
			model: true, sent: "MARK1 MARK2 MARK3 order.go numbers", values: "fields.amount", file: "trace.log MARK1"},
		{line: `ask - --format vimgrep`, stdin: "Who pays?", model: true, out: "billing/refund.go:"},
		{line: `ask "@privacy Who is paid?" --save note.md --overwrite`, model: true, sent: "numbers", file: "note.md paid"},
		{line: `ask zyzzyva`},
		{line: `fleet briefs.txt --parallel 2 --root . --in billing --top 2 --max-words 50 --depth deep --no-cache --trace fleet.log --format json`, model: true, sent: "MARK1 MARK2 MARK3 MARK4 MARK5", file: "fleet.log MARK1"},
		{line: `fleet - --format json`, stdin: "Refund\n{\"top\": \"two\"}\n"},
		{line: `fleet - --format vimgrep`, stdin: "Refund\n", out: "billing/refund.go:4:"},
		{line: `fleet - --save note.md --overwrite`, stdin: "Cancel\n", file: "note.md Cancel"},
		{line: `agents --root . --format json`, out: `"ask" "find" "privacy"`},
	},
	"review": {
		{line: `review billing --root . --top 1 --max-words 50 --no-cache --trace trace.log --format json`, model: true, values: "findings.replacement", file: "trace.log Credit"},
		{line: `review billing/refund.go --lines 4-6 --fail-on high --format text`, model: true, out: "billing/refund.go:"},
		{line: `review --staged --fail-on medium --format vimgrep`, model: true, out: "billing/refund.go:", sent: "!Broken"},
		{line: `review --staged --fail-on low --format github`, model: true, out: "::warning file=billing/refund.go,line="},
		{line: `review --staged --fail-on none --format sarif`, model: true, values: "version"},
		{line: `review --staged --save note.md --overwrite`, model: true, file: "note.md negative"},
		{line: `review --diff HEAD --format json`},
		{line: `review --base main --dry-run --format json`, out: "Broken Credit"},
		{line: `review --diff - --dry-run`, out: "Credit !Broken", stdin: "--- a/billing/refund.go\n+++ b/billing/refund.go\n@@ -5,2 +5,2 @@\n-\treturn nil\n+\treturn card.Credit(cents)\n }\n"},
		{line: `review billing --dry-run --perspective correctness --perspective security --perspective contracts --perspective tests --perspective performance --perspective concurrency --format json`,
			out: `"correctness" "security" "contracts" "tests" "performance" "concurrency"`},
		{line: `review --diff main..main`, model: true},
	},
	"map and run": {
		{line: `map store --root . --budget 200 --depth index --format json`, out: "DiskStore !Refund"},
		{line: `map --no-cache --trace trace.log --save note.md --overwrite`, model: true, sent: "Refund", file: "note.md billing"},
		{line: `map nowhere`},
		{line: `run --root . --format json -- git --version`},
		{line: `run --format json -- sh -c "echo billing/refund.go:5: wrong; exit 3"`, values: "findings.path"},
		{line: `run --format vimgrep -- sh -c "echo billing/refund.go:5: wrong; exit 4"`, out: "billing/refund.go:5:"},
		{line: `run --save note.md --overwrite -- git --version`, file: "note.md version"},
		{line: `run -- no-such-command`},
	},
	"chat": {
		{line: `chat --root . --name work --from CHANGELOG.md MARK1`, model: true, sent: `handshake MARK1 "delegate"`, out: "Heard"},
		{line: `chat --name work -`, stdin: "MARK2", model: true, sent: "MARK1 MARK2"},
		{line: `chat --name work`, model: true, sent: "MARK3 MARK4", file: "note.md billing",
			stdin: "/help\n/find Refund\n/map\n/review --staged\n/run git --version\n/fleet briefs.txt\n@privacy Who pays?\n/save note.md --overwrite\n" +
				"MARK3\n/aside MARK4\n/cache\n/compact\n/new other\nHello.\n/list\n/resume work\n/delete other\n/quit\n"},
		{line: `chat /nonsense`, model: true},
		{line: `chat --name plain --inline Hello.`, model: true, sent: `"grep" !"delegate"`},
		{line: `chat --delete plain`},
		{line: `chat --list`, out: "work !plain"},
		{line: `chat Hello.`},
	},
	"upkeep": {
		{line: `index --root . --format json`},
		{line: `doctor --root . --format json`, out: `"index" "model"`, values: "skipped.reason"},
		{line: `doctor --format text`, model: true},
		{line: `doctor --root nowhere`},
		{line: `mcp --root nowhere`},
		{line: `completion bash`, out: "isolate-ls"},
		{line: `completion zsh`, out: "isolate-ls"},
		{line: `completion fish`, out: "isolate-ls"},
		{line: `completion powershell`, out: "isolate-ls"},
		// Saved completion scripts call this.
		{line: `completion --word=--dep -- ask`, out: "nothing --depth"},
		{line: `--stdio --depth index`},
	},
}

var shellWord = regexp.MustCompile(`"([^"]*)"|(\S+)`)

func TestCommandLine(t *testing.T) {
	seen := observe(t, "cli")
	for name, steps := range steps {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u, id := newUser(t), ""
			for _, step := range steps {
				if ids := words(step.take(u, seen, id), "findings.id"); len(ids) > 0 {
					id = ids[0]
				}
			}
		})
	}
}

// take runs the step, and returns its JSON if it prints any.
func (s step) take(u *user, seen *surface, id string) (result any) {
	var arguments, env []string
	for _, word := range shellWord.FindAllStringSubmatch(strings.ReplaceAll(s.line, "$ID", id), -1) {
		arguments = append(arguments, word[1]+word[2])
	}
	if s.model {
		env = append(u.modelEnv(), "ISOLATE_PRICE_INPUT=1", "ISOLATE_PRICE_OUTPUT=2")
	}
	stdout, stderr, status := u.run(env, s.stdin, arguments...)
	u.t.Logf("isolate-ls %s exited %d. %s", s.line, status, stderr)
	seen.note("$ "+s.line, fmt.Sprint("exit=", status))
	expect(u.t, "the output of "+s.line, stdout, strings.Fields(s.out)...)
	expect(u.t, "what the model got from "+s.line, u.sent(), strings.Fields(s.sent)...)
	if file := strings.Fields(s.file); len(file) > 0 {
		expect(u.t, file[0], read(u.t, filepath.Join(u.root, file[0])), file[1:]...)
	}
	if !slices.Contains(arguments, "json") && !slices.Contains(arguments, "sarif") {
		return nil
	}
	result = decode(u.t, stdout)
	seen.shape(arguments[0]+" ", result)
	for path := range strings.FieldsSeq(s.values) {
		seen.note("$ "+s.line, path+"="+first(u.t, result, path))
	}
	return result
}

var (
	commandInHelp = regexp.MustCompile(`(?m)^  (?:isolate-ls )?([a-z]+) `)
	flagInHelp    = regexp.MustCompile(`(?m)^\s+(?:-\w, )?(--[a-z-]+)`)
)

// A release can be recorded only if the steps use all its flags.
func TestTheStepsUseEveryFlag(t *testing.T) {
	if *record == "" {
		t.Skip("only for -record")
	}
	used := map[string][]string{}
	for _, steps := range steps {
		for _, step := range steps {
			line := strings.FieldsFunc(step.line, func(r rune) bool { return r == ' ' || r == '=' })
			if strings.HasPrefix(line[0], "-") {
				line = append([]string{"--help"}, line...)
			}
			used[line[0]] = append(used[line[0]], line...)
		}
	}
	u := newUser(t)
	overview, _, _ := u.run(nil, "", "--help")
	for _, command := range append(commandInHelp.FindAllStringSubmatch(overview, -1), []string{"", "--help"}) {
		help, _, _ := u.run(nil, "", command[1], "--help")
		for _, flag := range flagInHelp.FindAllStringSubmatch(help, -1) {
			if !slices.Contains(used[command[1]], flag[1]) {
				t.Errorf("no step uses %s %s", command[1], flag[1])
			}
		}
	}
}
