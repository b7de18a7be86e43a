package model

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/sync/semaphore"
)

// keyCommandTimeout leaves time to unlock a password manager.
const keyCommandTimeout = time.Minute

// realKeyBytes is more than the words that local servers take for a key, such
// as "lm-studio", which may well stand in code and in output.
const realKeyBytes = 20

// KeysIn returns key and every provider's key in the environment, as far as
// they are long enough to be real.
func KeysIn(getenv func(string) string, key string) []string {
	keys := []string{key}
	for _, row := range providers {
		for _, variable := range row.keyVariables {
			keys = append(keys, strings.TrimSpace(getenv(variable)))
		}
	}
	return slices.DeleteFunc(keys, func(key string) bool { return len(key) < realKeyBytes })
}

// withoutKey keeps a key that a server echoes out of results, traces and caches.
func withoutKey(message Message, key string) Message {
	if len(key) < realKeyBytes {
		return message
	}
	message.Text = strings.ReplaceAll(message.Text, key, "[key]")
	for at, call := range message.ToolCalls {
		message.ToolCalls[at].Arguments = bytes.ReplaceAll(call.Arguments, []byte(key), []byte("[key]"))
	}
	if bytes.Contains(message.Raw, []byte(key)) {
		message.Raw = nil
	}
	return message
}

// keySource finds the API key on first use.
type keySource struct {
	command  []string
	home     string // where command runs, out of reach of a repository's files
	required bool
	origin   string // where the user sets the key, for remedies

	lock *semaphore.Weighted // guards key, and lets parallel subagents share one run of command
	key  string
}

func newKeySource(config Config, row provider) *keySource {
	source := &keySource{
		key:      strings.TrimSpace(config.APIKey),
		required: len(row.keyVariables) > 0 && config.BaseURL == "",
		origin:   "ISOLATE_API_KEY",
		lock:     semaphore.NewWeighted(1),
	}
	switch {
	case source.key != "":
	case len(config.APIKeyCommand) > 0:
		source.command, source.origin = config.APIKeyCommand, "api_key_command"
		source.home = cmp.Or(config.Getenv("HOME"), config.Getenv("USERPROFILE"), string(filepath.Separator))
	case len(row.keyVariables) > 0:
		source.origin = row.keyVariables[0]
		for _, variable := range row.keyVariables {
			if source.key = strings.TrimSpace(config.Getenv(variable)); source.key != "" {
				source.origin = variable
				break
			}
		}
	}
	return source
}

func (s *keySource) get(ctx context.Context) (string, error) {
	if err := s.lock.Acquire(ctx, 1); err != nil {
		return "", err
	}
	defer s.lock.Release(1)
	if s.key == "" && s.command != nil {
		key, err := runKeyCommand(ctx, s.command, s.home)
		if err != nil {
			return "", err
		}
		s.key = key
	}
	if s.key == "" && s.required {
		return "", &Error{Kind: BadKey, Message: "no API key is set", Remedy: "set " + s.origin}
	}
	if strings.ContainsFunc(s.key, unicode.IsControl) {
		return "", &Error{Kind: BadKey, Message: "the API key holds a control character", Remedy: "check " + s.origin}
	}
	return s.key, nil
}

// expire forgets a refused key that came from the command, so that a
// long-running server picks up a renewed token on its next request.
func (s *keySource) expire(ctx context.Context, key string) {
	if s.command == nil || s.lock.Acquire(ctx, 1) != nil {
		return
	}
	defer s.lock.Release(1)
	if s.key == key {
		s.key = ""
	}
}

// runKeyCommand returns the first line printed. A failure's output is not
// shown, as it may hold the key.
func runKeyCommand(ctx context.Context, command []string, dir string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, keyCommandTimeout)
	defer cancel()
	process := exec.CommandContext(ctx, command[0], command[1:]...)
	process.Dir, process.WaitDelay = dir, time.Second
	output, err := process.Output()
	line, _, _ := bytes.Cut(bytes.TrimSpace(output), []byte("\n"))
	key := string(bytes.TrimSpace(line))
	if exited := process.ProcessState; exited != nil && exited.Success() {
		// An agent that the command left running may hold its output open.
		if key != "" {
			return key, nil
		}
		err = errNothingPrinted
	}
	return "", &Error{
		Kind: BadKey, Message: fmt.Sprintf("the key command %s failed: %v", command[0], err),
		Remedy: "run api_key_command by hand and see that it prints the key",
	}
}

var errNothingPrinted = errors.New("it printed nothing")
