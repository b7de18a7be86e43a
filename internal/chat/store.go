package chat

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"isolate-ls/internal/engine"
	"isolate-ls/internal/job"
)

// The files of a conversation: its records, its writer's lock, and the note that it started from.
const (
	journalSuffix = ".jsonl"
	lockSuffix    = ".lock"
	noteSuffix    = ".md"
)

// validName takes milliseconds to compile, which no other command should wait for.
var validName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\pL\pN_][\pL\pM\pN._-]{0,79}$`) })

// stemOf returns the path of a conversation's files, without a suffix.
func stemOf(e *engine.Engine, name string) (string, error) {
	if !validName().MatchString(name) || !filepath.IsLocal(name) {
		return "", job.BadInput("%q cannot name a conversation: use up to 80 letters, digits, dots, dashes and underscores", titleOf(name))
	}
	folder, err := Folder(e)
	return filepath.Join(folder, name), err
}

// Folder returns where a workspace's conversations are kept. It may not exist.
func Folder(e *engine.Engine) (string, error) {
	folder, err := e.StateFolder("chats", e.FolderName())
	if err != nil {
		return "", fmt.Errorf("there is no folder to keep conversations in: %w", err)
	}
	return folder, nil
}

// load reads a conversation without keeping its writer out.
func load(e *engine.Engine, name string) (*conversation, error) {
	stem, err := stemOf(e, name)
	if err != nil {
		return nil, err
	}
	c := &conversation{name: name, journal: &journal{path: stem + journalSuffix}}
	if err := c.journal.read(c); err != nil {
		return nil, fmt.Errorf("the conversation %s cannot be read: %w", name, err)
	}
	return c, nil
}

// A claim keeps other writers out. The system ends it with its process, so a kill leaves none behind.
type claim struct {
	stem string
	lock *flock.Flock
}

func claimOn(e *engine.Engine, name string) (*claim, error) {
	stem, err := stemOf(e, name)
	if err != nil {
		return nil, err
	}
	lock, isOurs := flock.New(stem+lockSuffix), false
	if err = os.MkdirAll(filepath.Dir(stem), 0o700); err == nil {
		isOurs, err = lock.TryLock()
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("conversations cannot be stored: %w", err)
	case !isOurs:
		return nil, job.BadInput("the conversation %s is open in another terminal or editor: close it there first, or use another name", name)
	}
	return &claim{stem, lock}, nil
}

func (c *claim) release() error {
	err := c.lock.Unlock()
	if !isStored(c.stem) {
		_ = os.Remove(c.lock.Path()) // an empty file that is left does no harm
	}
	return err
}

func isStored(stem string) bool {
	_, err := os.Lstat(stem + journalSuffix)
	return !errors.Is(err, fs.ErrNotExist)
}

func noSuchConversation(name string) error {
	return job.BadInput("this workspace has no conversation %s", name)
}

// Delete removes a conversation that no session holds.
func Delete(e *engine.Engine, name string) error {
	claim, err := claimOn(e, name)
	if err != nil {
		return err
	}
	if err = os.Remove(claim.stem + journalSuffix); errors.Is(err, fs.ErrNotExist) {
		err = noSuchConversation(name)
	} else if err == nil {
		err = os.RemoveAll(claim.stem + noteSuffix)
	}
	return errors.Join(err, claim.release())
}

// History returns a conversation as events, to show on resuming it. One that
// is not stored yet has none. It may be called during a turn.
func History(e *engine.Engine, name string) ([]Event, error) {
	c, err := load(e, name)
	if err != nil {
		return nil, err
	}
	return c.history, nil
}

// Explore returns the cache explorer's data, as History does the events.
func Explore(e *engine.Engine, name string) (*Exploration, error) {
	c, err := load(e, name)
	if err != nil {
		return nil, err
	}
	return c.explore(), nil
}

// A Summary describes a stored conversation.
type Summary struct {
	Name    string    `json:"name"`
	Title   string    `json:"title"`
	Turns   int       `json:"turns"`
	Updated time.Time `json:"updated"`
	// Problem says why it cannot be resumed, if so.
	Problem string `json:"problem,omitempty"`
}

// List returns the workspace's conversations, the latest first.
func List(e *engine.Engine) ([]Summary, error) {
	all, err := stored(e)
	for at := range all {
		s := &all[at]
		c, err := load(e, s.Name)
		if err != nil {
			s.Problem = err.Error()
			continue
		}
		if s.Turns = len(c.turns); len(c.history) > 0 {
			s.Title = titleOf(c.history[0].Text)
		} else if len(c.held) > 0 {
			s.Title = "(a note, waiting for its first message)"
		}
	}
	return all, err
}

// stored lists names and times alone, the latest first.
func stored(e *engine.Engine) ([]Summary, error) {
	folder, err := Folder(e)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	all := []Summary{}
	for _, entry := range entries {
		name, isJournal := strings.CutSuffix(entry.Name(), journalSuffix)
		if info, err := entry.Info(); isJournal && err == nil {
			all = append(all, Summary{Name: name, Updated: info.ModTime()})
		}
	}
	slices.SortStableFunc(all, func(a, b Summary) int { return b.Updated.Compare(a.Updated) })
	return all, nil
}

// Table lists conversations in plain text.
func Table(all []Summary) string {
	if len(all) == 0 {
		return "This workspace has no conversations.\n"
	}
	var out strings.Builder
	width := len(slices.MaxFunc(all, func(a, b Summary) int { return len(a.Name) - len(b.Name) }).Name)
	for _, s := range all {
		turns := "turns"
		if s.Turns == 1 {
			turns = "turn "
		}
		fmt.Fprintf(&out, "%-*s  %s  %3d %s  %s\n", width, s.Name, s.Updated.Format("2006-01-02 15:04"), s.Turns, turns, cmp.Or(s.Problem, s.Title))
	}
	return out.String()
}

// Recent returns what was typed in the latest conversations, oldest first, for
// a line editor. So deleting a conversation deletes its lines too.
func Recent(e *engine.Engine) (lines []string) {
	const conversations = 10
	all, _ := stored(e) // whatever cannot be read is reported when it is opened
	for _, s := range slices.Backward(all[:min(len(all), conversations)]) {
		events, _ := History(e, s.Name)
		for _, event := range events {
			if event.Kind == Typed {
				lines = append(lines, event.Text)
			}
		}
	}
	return lines
}
