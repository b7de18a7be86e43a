package git_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"isolate-ls/internal/git"
	"isolate-ls/internal/git/gittest"
	"isolate-ls/internal/workspace"
)

func TestOnlySafeDirectoriesOfTheEnvironmentReachGit(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for another owner is a shell script")
	}
	root, bin := gittest.New(t, map[string]string{"a.go": "package a\n"}).Root, t.TempDir()
	program, err := exec.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	script := "#!/bin/sh\nenv >> '" + bin + "/env'\nGIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec '" + program + "' \"$@\"\n"
	if err := os.WriteFile(filepath.Join(bin, "git"), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	open := func(count string) error {
		env := map[string]string{
			"GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_COUNT": count,
			"GIT_CONFIG_KEY_0": "core.pager", "GIT_CONFIG_VALUE_0": "unwanted", "GIT_CONFIG_KEY_1": "Safe.Directory", "GIT_CONFIG_VALUE_1": "*",
		}
		w, err := workspace.Open(root, workspace.Options{Getenv: func(name string) string { return env[name] }})
		if err != nil {
			t.Fatal(err)
		}
		_, err = git.Open(t.Context(), w)
		return err
	}
	if err := open("1"); err == nil || !strings.Contains(err.Error(), "safe.directory") {
		t.Errorf("another owner's repository gives %v", err)
	}
	if err := open("2"); err != nil {
		t.Error(err)
	}
	if seen, _ := os.ReadFile(filepath.Join(bin, "env")); len(seen) == 0 || strings.Contains(string(seen), "unwanted") {
		t.Errorf("git's environment was %s", seen)
	}
}
