// Package doctor reports on a workspace's settings, index and model.
package doctor

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"isolate-ls/internal/config"
	"isolate-ls/internal/job"
	"isolate-ls/internal/result"
)

// Health grades one check.
type Health string

// The grades. Only Failed keeps something from working.
const (
	Healthy Health = "ok"
	Warned  Health = "warning"
	Failed  Health = "failed"
)

// Checkup is the state of a workspace's settings, index and model.
type Checkup struct {
	Schema   int            `json:"schema"`
	Root     string         `json:"root"`
	Settings []SettingInUse `json:"settings"`
	// Files and Bytes count what is searched.
	Files   int           `json:"files"`
	Bytes   int64         `json:"bytes"`
	Skipped []SkippedFile `json:"skipped"`
	Checks  []HealthCheck `json:"checks"`
}

// SettingInUse is a value in force, as it may be shown, and where it came from.
type SettingInUse struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Origin string `json:"origin"`
}

// SkippedFile is a file or folder that is not searched.
type SkippedFile struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// HealthCheck is one thing that was tried, with a remedy unless it is healthy.
type HealthCheck struct {
	Name   string `json:"name"`
	Health Health `json:"status"`
	Detail string `json:"detail"`
	Remedy string `json:"remedy,omitempty"`
}

// HasFailed reports whether any check failed.
func (c *Checkup) HasFailed() bool {
	return slices.ContainsFunc(c.Checks, func(check HealthCheck) bool { return check.Health == Failed })
}

// Run brings the index up to date, and tries the model if one is named. It
// sends the model nothing of the workspace.
func Run(ctx context.Context, env job.Env) (*Checkup, error) {
	j, err := job.Start(ctx, env)
	if err != nil {
		return nil, err
	}
	c := &Checkup{Schema: result.Schema, Root: env.Workspace().Root(), Skipped: []SkippedFile{}}
	for _, setting := range config.Table {
		c.Settings = append(c.Settings, SettingInUse{setting.Name, setting.Show(env.Settings), env.Settings.Origin[setting.Name]})
	}
	for _, warning := range env.Warnings() {
		c.Checks = append(c.Checks, HealthCheck{"settings", Warned, warning, "correct or remove it"})
	}
	for _, file := range j.View.Files(nil) {
		c.Files, c.Bytes = c.Files+1, c.Bytes+file.Size
	}
	for _, skip := range j.View.Skipped(nil) {
		c.Skipped = append(c.Skipped, SkippedFile{skip.Path, string(skip.Reason)})
	}
	c.Checks = slices.Concat(c.Checks, []HealthCheck{checkIndex(j, c.Files)}, checkModel(ctx, j), []HealthCheck{checkEmbedding(ctx, j)})
	return c, ctx.Err()
}

func checkIndex(j *job.Job, files int) HealthCheck {
	const remedy = "set XDG_CACHE_HOME to a folder that you can write"
	switch err := cmp.Or(j.View.SaveError, j.View.SaveParses()); {
	case files == 0:
		return HealthCheck{"index", Warned, "no file is searched", "check --root, the ignore files and the exclude setting"}
	case err != nil:
		return HealthCheck{"index", Warned, fmt.Sprintf("it cannot be saved: %v", err), remedy}
	case j.CacheDir == "":
		return HealthCheck{"index", Warned, "it is not kept between runs", remedy}
	}
	return HealthCheck{"index", Healthy, "up to date, and kept under " + j.CacheDir, ""}
}
