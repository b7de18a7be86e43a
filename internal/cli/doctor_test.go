package cli

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"isolate-ls/internal/job"
	"isolate-ls/internal/job/doctor"
	"isolate-ls/internal/model/modeltest"
	"isolate-ls/internal/render"
	"isolate-ls/internal/workspace/workspacetest"
)

func TestDoctorWritesTextAndJSON(t *testing.T) {
	files := map[string]string{"main.go": "package main\n"}
	for n := range maxSkippedListed + 2 {
		files[fmt.Sprintf("blob%02d.dat", n)] = "\x00\x01\x02\x00\x00\x00\x03"
	}
	root := workspacetest.Write(t, files)
	env := map[string]string{"XDG_CONFIG_HOME": t.TempDir(), "XDG_CACHE_HOME": t.TempDir(), "XDG_STATE_HOME": t.TempDir(), "GIT_CONFIG_NOSYSTEM": "1"}
	checkup := func(format render.Format, wantStatus int, parts ...string) string {
		t.Helper()
		var out, errs strings.Builder
		terminal := Terminal{Out: &out, Err: &errs, Dir: root, Getenv: func(name string) string { return env[name] }}
		if status := terminal.Doctor(t.Context(), Options{Root: root, Format: format}); status != wantStatus {
			t.Fatalf("status %d: %s%s", status, &out, &errs)
		}
		for _, part := range parts {
			if !strings.Contains(out.String(), part) {
				t.Errorf("%q is missing from:\n%s", part, &out)
			}
		}
		return out.String()
	}
	checkup(render.Text, job.ExitFound, "1 searched", "blob00.dat", "and 2 more", "remedy: set ISOLATE_MODEL",
		filepath.Join(env["XDG_CONFIG_HOME"], "isolate-ls", "config.toml"))

	const key = "doctor-key-0123"
	server := modeltest.NewServer(t, modeltest.Turns(modeltest.Fail(401, "\x1b[2Jbad key "+key)))
	env["ISOLATE_MODEL"], env["ISOLATE_BASE_URL"], env["ISOLATE_API_KEY"] = "scripted", server.URL, key
	if text := checkup(render.Text, job.ExitNotFound, "failed", "ISOLATE_BASE_URL"); strings.Contains(text, key) || strings.Contains(text, "\x1b") {
		t.Errorf("the key or an escape is in %q", text)
	}
	var got doctor.Checkup
	if err := json.Unmarshal([]byte(checkup(render.JSON, job.ExitNotFound)), &got); err != nil || len(got.Skipped) != maxSkippedListed+2 {
		t.Errorf("%v: %+v", err, got)
	}
}
