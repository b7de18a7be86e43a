package store

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"time"

	"isolate-ls/internal/workspace"
)

// An olderFolder has verdicts that were kept by a workspace's path: by the first
// release, which may still be adding to them, or before `git init`. Its file is
// never changed. Beside it is a copy of what the repository has taken over, so
// that a verdict that was taken back does not return.
type olderFolder struct {
	verdictsFolder
	all, fresh []Record
}

func (o olderFolder) takenPath() string { return filepath.Join(o.dir, "verdicts-taken-over.json") }

// olderVerdicts returns the workspace's own folder if the repository lacks some
// of it, and with siblings also those of its other worktrees and subfolders.
func (s *Store) olderVerdicts(ctx context.Context, siblings bool) (older []olderFolder, err error) {
	folders := []verdictsFolder{{dir: s.dir, prefix: s.workspace.Prefix()}}
	if siblings {
		folders = append(folders, s.siblings()...)
	}
	for _, folder := range folders {
		o := olderFolder{verdictsFolder: folder}
		if o.all, err = folder.read(ctx); err != nil {
			return nil, err
		}
		taken, err := load(o.takenPath())
		if err != nil {
			return nil, err
		}
		o.fresh = slices.DeleteFunc(slices.Clone(o.all), func(r Record) bool {
			return slices.ContainsFunc(taken, func(old Record) bool { return old.ID == r.ID && old.State == r.State && old.Judged.Equal(r.Judged) })
		})
		if len(o.fresh) > 0 {
			older = append(older, o)
		}
	}
	return older, nil
}

// siblings goes by the root that each file names. One that cannot be read is
// reported when its own workspace is opened.
func (s *Store) siblings() (folders []verdictsFolder) {
	entries, _ := os.ReadDir(filepath.Dir(s.dir))
	checkout := s.checkout()
	for _, entry := range entries {
		folder := verdictsFolder{dir: filepath.Join(filepath.Dir(s.dir), entry.Name())}
		data, _ := os.ReadFile(folder.path())
		var content file
		if folder.dir == s.dir || json.Unmarshal(data, &content) != nil || content.Version != version || content.Root == "" {
			continue
		}
		if w, err := workspace.Open(content.Root, workspace.Options{Getenv: s.workspace.Getenv}); err == nil && w.Checkout() == checkout {
			folder.prefix = w.Prefix()
			folders = append(folders, folder)
		}
	}
	return folders
}

// bringTo keeps the later of two verdicts on one finding. If it is interrupted, it can be repeated.
func (o olderFolder) bringTo(ctx context.Context, home verdictsFolder) error {
	err := home.update(ctx, func(records []Record) []Record {
		for _, fresh := range fromTop(o.prefix, o.fresh) {
			switch at := slices.IndexFunc(records, func(r Record) bool { return r.ID == fresh.ID }); {
			case at < 0:
				records = append(records, fresh)
			case !fresh.Judged.Before(records[at].Judged):
				records[at] = fresh
			}
		}
		slices.SortStableFunc(records, func(a, b Record) int { return time.Time.Compare(a.Judged, b.Judged) })
		return records
	})
	if err != nil {
		return err
	}
	return save(o.takenPath(), file{Version: version, Records: o.all})
}
