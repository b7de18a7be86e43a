package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"isolate-ls/internal/workspace"
)

const (
	fileVersion = 1
	maxFileSize = 64 << 10
)

// readFile returns the assignments of a settings file, which may be missing.
func readFile(path string, by author) ([]assignment, error) {
	raw, err := readRegular(path, by == userFile)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	text, ok := workspace.Decode(raw)
	if !ok {
		return nil, fmt.Errorf("%s is not a text file", path)
	}
	return parseFile(path, text, by)
}

func readRegular(path string, followLink bool) ([]byte, error) {
	stat := os.Lstat
	if followLink {
		stat = os.Stat
	}
	seen, err := stat(path)
	if err != nil {
		return nil, err
	}
	if !seen.Mode().IsRegular() {
		return nil, fmt.Errorf("%s must be a regular file, not a link, folder or device", path)
	}
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	if opened, err := file.Stat(); err != nil || !os.SameFile(seen, opened) {
		return nil, fmt.Errorf("%s was replaced while it was read", path)
	}
	raw, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if len(raw) > maxFileSize {
		return nil, fmt.Errorf("%s is over the limit of %d KiB", path, maxFileSize>>10)
	}
	return raw, err
}

func parseFile(path, text string, by author) ([]assignment, error) {
	var values map[string]any
	decodeErr := toml.Unmarshal([]byte(text), &values)
	keys, repeated := topLevelKeys(text)
	if repeated.line > 0 {
		return nil, fmt.Errorf("%s:%d: %s is set twice", path, repeated.line, quote(repeated.name))
	}
	if decodeErr != nil {
		return nil, syntaxError(path, decodeErr)
	}
	var assignments []assignment
	for _, key := range keys {
		a := assignment{key.name, values[key.name], fmt.Sprintf("%s:%d", path, key.line), by}
		if key.name != "version" {
			assignments = append(assignments, a)
		} else if err := checkVersion(a.value); err != nil {
			return nil, fmt.Errorf("%s: %w", a.origin, err)
		}
	}
	return assignments, nil
}

// syntaxError drops the parser's own words, which may quote a key.
func syntaxError(path string, err error) error {
	if positioned, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := positioned.Position()
		path = fmt.Sprintf("%s:%d:%d", path, line, column)
	}
	return fmt.Errorf(`%s: not valid TOML: write name = "text", with 'single quotes' around text that has backslashes`, path)
}

func checkVersion(raw any) error {
	version, err := parseInteger(raw, 1)
	switch {
	case err != nil:
		return fmt.Errorf("version %w", err)
	case version > fileVersion:
		return fmt.Errorf("version %d is newer than this program reads (%d): upgrade isolate-ls", version, fileVersion)
	}
	return nil
}

type keyLine struct {
	name string
	line int
}

// topLevelKeys lists the names at the top of a document, tables included, as
// far as it parses. It stops at a plain key that is repeated.
func topLevelKeys(text string) (keys []keyLine, repeated keyLine) {
	var parser unstable.Parser
	parser.Reset([]byte(text))
	seen := map[string]bool{}
	for inTable := false; parser.NextExpression(); {
		expression := parser.Expression()
		if expression.Kind != unstable.KeyValue {
			inTable = true
		} else if inTable {
			continue
		}
		parts := expression.Key()
		parts.Next()
		key := keyLine{string(parts.Node().Data), 1 + strings.Count(text[:parts.Node().Raw.Offset], "\n")}
		if !seen[key.name] {
			keys, seen[key.name] = append(keys, key), true
		} else if !inTable && parts.IsLast() {
			return keys, key
		}
	}
	return keys, keyLine{}
}
