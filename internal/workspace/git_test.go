package workspace_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"isolate-ls/internal/workspace"
	"isolate-ls/internal/workspace/workspacetest"
)

// An oracle is real git, with a home folder that it shares with our gate.
type oracle struct {
	*testing.T
	home string
}

func newOracle(t *testing.T) oracle {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatal(err)
		}
		t.Skip(err)
	}
	return oracle{t, t.TempDir()}
}

func (o oracle) git(dir string, args ...string) string {
	o.Helper()
	identity := []string{"-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "protocol.file.allow=always"}
	cmd := exec.Command("git", append(identity, args...)...)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = dir, &stderr
	cmd.Env = []string{"HOME=" + o.home, "GIT_CONFIG_NOSYSTEM=1", "PATH=" + os.Getenv("PATH")}
	out, err := cmd.Output()
	if err != nil {
		o.Fatalf("git %q: %v\n%s", args, err, &stderr)
	}
	return string(out)
}

func (o oracle) repository(content files, initArgs ...string) string {
	o.Helper()
	root := workspacetest.Write(o, content)
	o.git(root, append([]string{"init", "-q"}, initArgs...)...)
	return root
}

// visible lists what git tracks or would offer to, inside nested repositories too.
func (o oracle) visible(dir string) []string {
	o.Helper()
	var all []string
	for path := range strings.SplitSeq(o.git(dir, "ls-files", "-z", "--cached", "--others", "--exclude-standard"), "\x00") {
		info, err := os.Lstat(filepath.Join(dir, path))
		switch {
		case path == "" || err != nil:
		case info.IsDir():
			for _, nested := range o.visible(filepath.Join(dir, path)) {
				all = append(all, strings.TrimSuffix(path, "/")+"/"+nested)
			}
		case info.Mode().IsRegular():
			all = append(all, path)
		}
	}
	slices.Sort(all)
	return all
}

func (o oracle) snapshot(root string) *workspace.Snapshot {
	o.Helper()
	env := map[string]string{"HOME": o.home, "GIT_CONFIG_NOSYSTEM": "1"}
	w, err := workspace.Open(root, workspace.Options{Getenv: func(name string) string { return env[name] }})
	must(o, err)
	return snapshot(o, w, nil)
}

func (o oracle) agree(root, about string) []string {
	o.Helper()
	ours, gits := paths(o.snapshot(root)), o.visible(root)
	if !slices.Equal(ours, gits) {
		o.Errorf("%s\nonly we see %q\nonly git sees %q", about, without(ours, gits), without(gits, ours))
	}
	return ours
}

func without(all, others []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(path string) bool { return slices.Contains(others, path) })
}

func empty(names ...string) files {
	content := files{}
	for _, name := range names {
		content[name] = ""
	}
	return content
}

func TestAwkwardPatternsAgreeWithGit(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs a file system that takes any name")
	}
	o := newOracle(t)
	root := o.repository(empty("a/b/c/x.go", "a/b/x.log", "a/x.log", "a/keep", "a-b", "a.b", "b/a/b/x", "d/a", "d/e/f", "x.log", "X.LOG",
		"1", "A", "z", "-", "]", "[", "^", "!", "#h", "!n", "s ", "s", " s", `b\`, "*", "é", "\xe9", "t\t", ":", "[a"))
	for _, ignoreCase := range []string{"false", "true"} {
		o.git(root, "config", "core.ignoreCase", ignoreCase)
		for _, rules := range []string{
			"a/**\n!a/keep", "a/\n!a/keep", "a/*\n!a/b", "*\n!*/\n!*.go", "/*\n!/a\n/a/*\n!/a/b", "d/*\n!d/e", "a/b", "/a/b", "**/a/b", "a/**/x.log",
			"a/**/", "**", "**/", "/**", "***/x.log", "a/**b", "**x", "*/", "*/*", "*/*/", "a/", "a//", "a//b", "//a", "/", "!", `a\/b`, `a/**\/x.log`,
			"?", "??", "a?b", "[!a]", "[^a-z]", "[[:digit:]]", "[[:upper:]]", "[[:lower:][:punct:]]", "[[:nope:]]", "[[:a]", "[[:]", "[]]", "[!]]", "[]", "[a",
			"[a-]", "[-a]", "[z-a]", "[A-Z]", "[A]", `\A`, "[a-c-z]", `[\]]`, `[Z-\]]`, "a[/]b", "[z/]", "[[:digit:]-z]", "t[[:space:]]",
			"#h", `\#h`, `\!n`, "s ", `s\ `, `s\  `, " s", `b\`, `b\\`, `b\\ `, `\*`, "t\t", "é", "\xe9", "[é]",
			"*.log\r\n!a/x.log\r\n", "\uFEFF*.log", "*.LOG", "A/B", "x.log\r", "z\x00y", "./z", "a/../z",
		} {
			workspacetest.WriteTo(t, root, files{".gitignore": rules})
			o.agree(root, fmt.Sprintf("%q, ignoreCase=%s", rules, ignoreCase))
		}
	}
}

func TestRandomRulesAgreeWithGit(t *testing.T) {
	o := newOracle(t)
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(words string) string { all := strings.Fields(words); return all[random.IntN(len(all))] }
	rules := func() (text string) {
		for range random.IntN(5) {
			var segments []string
			for range 1 + random.IntN(3)*random.IntN(2) {
				segments = append(segments, pick("a b ab Cd cd * * ** ** ? a* *b *.x a.x ?.? [ab] [!a]* [a-c]? *a*"))
			}
			text += strings.ReplaceAll(pick("_ _ _ / ! ! !/")+strings.Join(segments, "/")+pick("_ _ _ /"), "_", "") + "\n"
		}
		return text
	}
	tree := empty("a/b/a.x")
	for range 80 {
		path := ""
		for range random.IntN(4) {
			path += pick("a b ab Cd") + "/"
		}
		tree[path+pick("a.x b.x ba c bb E")] = ""
	}
	root := o.repository(tree)
	o.git(root, "add", "a/b/a.x", "*ba")
	outcomes := map[string]bool{}
	const rounds = 300
	for round := range rounds {
		content := files{".gitignore": rules(), "a/.gitignore": rules(), "a/b/.gitignore": rules(), ".git/info/exclude": rules()}
		workspacetest.WriteTo(t, root, content)
		global := rules()
		workspacetest.WriteTo(t, o.home, files{".config/git/ignore": global})
		if round == rounds/2 {
			o.git(root, "config", "core.ignoreCase", "true")
		}
		outcomes[fmt.Sprint(o.agree(root, fmt.Sprintf("round %d: %q, global %q", round, content, global)))] = true
	}
	if len(outcomes) < rounds/2 {
		t.Errorf("only %d different outcomes: the rules test too little", len(outcomes))
	}
}

func TestTrackedFilesAreNotIgnored(t *testing.T) {
	for name, prepare := range map[string][]string{
		"version 2": {"status"}, "version 3": {"add", "-fN", "out/new"}, "version 4": {"update-index", "--index-version=4"},
		"split": {"update-index", "--split-index"}, "sha256": {"status"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o := newOracle(t)
			long := "out/" + strings.Repeat("n", 140)
			content := empty("kept.log", "new.log", "dropped.log", "out/kept", "out/new", "out/deep/kept", "out/other/new", "out.d/new", long)
			for i := range 200 {
				content[fmt.Sprintf("many/%03d.log", i)] = ""
			}
			content[".gitignore"], content["out/.gitignore"] = "*.log\nout*/", "!new"
			format := "--object-format=sha1"
			if name == "sha256" {
				format = "--object-format=sha256"
			}
			root := o.repository(content, format)
			o.git(root, "config", "splitIndex.maxPercentChange", "100")
			o.git(root, "add", "-f", "kept.log", "dropped.log", "out/kept", "many", long)
			o.git(root, prepare...)
			o.git(root, "rm", "-q", "--cached", "dropped.log", "many/0*", "many/1[0-4]*", "many/177.log")
			o.git(root, "add", "-f", "out/deep/kept")
			if seen := o.agree(root, name); !slices.Contains(seen, "out/deep/kept") {
				t.Errorf("files are %q", seen)
			}
		})
	}
}

func TestGlobalRulesAgreeWithGit(t *testing.T) {
	for _, c := range []struct{ config, ignored string }{
		{"", "by-default"},
		{"[core]\nexcludesFile = ~/one", "by-one"},
		{"\uFEFF[CORE] ExcludesFile = \"~/t wo\" ; note\r\n[core \"x\"]\r\nexcludesFile = ~/one\r\n", "by-two"},
		{"[alias]\nx = \"a\\\n[core] excludesFile = ~/one\"", "by-default"},
		{"[core]\nexcludesFile = ~/o\\\nne # note\nignoreCase", "by-one"},
		{"[include]\npath = more", "by-one"},
		{"[includeIf \"gitdir:**/.git\"]\npath = ~/more", "by-one"},
		{"[includeIf \"gitdir/i:testglobal*/\"]\npath = more", "by-one"},
		{"[includeIf \"gitdir:~/elsewhere/\"]\npath = more", "by-default"},
		{"[includeIf \"onbranch:tr*\"]\npath = more", "by-one"},
		{"[core]\nexcludesFile =", ""},
	} {
		o := newOracle(t)
		all := []string{"by-default", "by-one", "by-two"}
		root := o.repository(empty(all...), "--initial-branch=trunk")
		workspacetest.WriteTo(t, o.home, files{
			".gitconfig": c.config, ".config/git/ignore": "by-default", "one": "by-one", "t wo": "by-two", "more": "[core]\nexcludesfile=~/one",
		})
		if got := strings.Join(without(all, o.agree(root, c.config)), " "); got != c.ignored {
			t.Errorf("%q ignores %q, want %q", c.config, got, c.ignored)
		}
	}
}

func TestWorktreesSubmodulesAndNestedRepositories(t *testing.T) {
	o := newOracle(t)
	library := o.repository(files{".gitignore": "*.tmp", "lib.log": "", "kept.tmp": ""})
	o.git(library, "add", "-f", ".")
	o.git(library, "commit", "-qm.")
	root := o.repository(files{".gitignore": "*.log\nthird/\nclone/", "src/.gitignore": "/gen", "src/kept.log": "", "src/in/a": ""})
	o.git(root, "add", "-f", ".")
	o.git(root, "commit", "-qm.")
	worktree := filepath.Join(t.TempDir(), "worktree")
	o.git(root, "worktree", "add", "-q", worktree)
	o.git(root, "submodule", "add", "-q", "-f", library, "third/lib")
	o.git(root, "clone", "-q", library, "nested")
	o.git(root, "clone", "-q", library, "clone")
	untracked := empty("a.mine", "src/new.log", "src/gen", "src/in/gen", "src/in/a.mine", "third/a", "third/lib/new.log", "third/lib/new.tmp",
		"third/lib/a.theirs", "nested/new.log", "nested/new.tmp", "nested/a.mine", "stray/.git/x", "stray/a.log", "stray/b")
	workspacetest.WriteTo(t, root, untracked)
	workspacetest.WriteTo(t, worktree, untracked)
	workspacetest.WriteTo(t, root, files{".git/info/exclude": "*.mine", ".git/modules/third/lib/info/exclude": "*.theirs"})
	for _, dir := range []string{root, worktree, root + "/src", root + "/src/in", worktree + "/src", root + "/third/lib", root + "/nested"} {
		if len(o.agree(dir, dir)) == 0 {
			t.Errorf("%s has no files", dir)
		}
	}
}

func TestLinkedIgnoreFileIsPassedOver(t *testing.T) {
	o := newOracle(t)
	root := o.repository(files{"rules": "a", "a": ""})
	link(t, "rules", root, ".gitignore")
	wantFiles(t, o.snapshot(root), o.visible(root)...)
}

func TestIgnoredRootIsSearchedWhenNamed(t *testing.T) {
	o := newOracle(t)
	for _, rules := range []string{"out/", "*", "/out/**", "/*", "gen"} {
		root := o.repository(files{".gitignore": rules + "\n*.log", "out/gen/a/b": "", "out/gen/a.log": "", "out/gen/node_modules/c": ""})
		wantFiles(t, o.snapshot(filepath.Join(root, "out", "gen")), "a/b")
	}
}

func TestBrokenGitFilesOnlyNarrow(t *testing.T) {
	wantFiles(t, workspacetest.Snapshot(t, files{
		".git/index": "DIRC\x00\x00\x00\x02\xff\xff\xff\xff", ".git/config": "[include]\npath=config\npath=config\n[core \"",
		".gitignore": "*.log", "a.log": "", "sub/.git": "gitdir: gone", "sub/b.log": "", "sub/b": "",
	}), ".gitignore", "sub/b")
}
