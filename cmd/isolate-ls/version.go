package main

import (
	"fmt"
	"runtime/debug"
)

// release must be the version in the VS Code extension's manifest.
const release = "0.1.0"

// versionOfBuild is a semantic version, such as 0.1.0+3fa9c21.dirty.
func versionOfBuild() string {
	info, _ := debug.ReadBuildInfo()
	return versionOf(info)
}

func versionOf(info *debug.BuildInfo) string {
	var commit, dirty string
	for at := 0; info != nil && at < len(info.Settings); at++ {
		switch setting := info.Settings[at]; {
		case setting.Key == "vcs.revision":
			commit = fmt.Sprintf("+%.7s", setting.Value)
		case setting.Key == "vcs.modified" && setting.Value == "true":
			dirty = ".dirty"
		}
	}
	if commit == "" {
		return release
	}
	return release + commit + dirty
}
