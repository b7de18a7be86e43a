// Package harness is what the tests in real editors share: the built server, a
// small project to open, a scripted model, and an environment that keeps all of
// them away from the user's own files.
package harness

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
)

// buildDir holds the server for as long as Main runs.
var buildDir string

// Main is the TestMain of a package that calls Server.
func Main(m *testing.M) {
	var err error
	if buildDir, err = os.MkdirTemp("", "isolate-ls-build"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	status := m.Run()
	_ = os.RemoveAll(buildDir)
	os.Exit(status)
}

var build = sync.OnceValues(func() (string, error) {
	binary := filepath.Join(buildDir, "isolate-ls")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	arguments := []string{"build", "-buildvcs=false", "-o", binary}
	// Building as the test was built also spares compiling the grammars twice.
	if Race() {
		arguments = append(arguments, "-race")
	}
	if output, err := exec.Command("go", append(arguments, "isolate-ls/cmd/isolate-ls")...).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building the server: %w\n%s", err, output)
	}
	return binary, nil
})

// Race reports whether the test was built with the race detector.
func Race() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// Server returns the path of the isolate-ls binary, built once for each run.
func Server(t testing.TB) string {
	t.Helper()
	if buildDir == "" {
		t.Fatal("the package's TestMain must call harness.Main")
	}
	binary, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return binary
}

// Unavailable skips a test whose editor cannot be had, or in CI fails it.
func Unavailable(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal(reason)
	}
	t.Skip(reason + "; scripts/test can install it")
}

// Environ is the environment for an editor: an empty home folder, and none of
// the user's settings for isolate-ls.
func Environ(t testing.TB) []string {
	t.Helper()
	environ := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		return strings.HasPrefix(entry, "ISOLATE_")
	})
	home := t.TempDir()
	environ = append(environ, "HOME="+home, "USERPROFILE="+home, "GORACE=halt_on_error=1")
	for _, name := range []string{"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"} {
		environ = append(environ, name+"="+filepath.Join(home, name))
	}
	return environ
}
