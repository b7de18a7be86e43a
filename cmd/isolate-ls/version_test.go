package main

import (
	"encoding/json"
	"os"
	"runtime/debug"
	"testing"
)

func TestVersionNamesTheCommit(t *testing.T) {
	commit := debug.BuildSetting{Key: "vcs.revision", Value: "3fa9c21e0b7d"}
	for suffix, settings := range map[string][]debug.BuildSetting{
		"":               nil,
		"+3fa9c21":       {commit, {Key: "vcs.modified", Value: "false"}},
		"+3fa9c21.dirty": {commit, {Key: "vcs.modified", Value: "true"}},
	} {
		if got := versionOf(&debug.BuildInfo{Settings: settings}); got != release+suffix {
			t.Errorf("got %q, want %q", got, release+suffix)
		}
	}
}

func TestTheExtensionHasTheSameVersion(t *testing.T) {
	var manifest struct{ Version string }
	data, err := os.ReadFile("../../editors/vscode/package.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(data, &manifest); err != nil || manifest.Version != release {
		t.Errorf("the extension is %q and the program %q (%v)", manifest.Version, release, err)
	}
}
