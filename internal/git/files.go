package git

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"os/exec"
	"strconv"
	"strings"
	"sync"

	"isolate-ls/internal/workspace"
)

// The modes of entries that are not plain files.
const (
	LinkMode      = "120000"
	SubmoduleMode = "160000"
)

// Files lists a tree or the index. They can be read until ctx ends or the
// repository is closed.
func (r *Repository) Files(ctx context.Context, side Side) ([]workspace.StoredFile, error) {
	arguments, nameField := []string{"ls-tree", "-r", "-z", string(side)}, 2
	if side == Index {
		arguments, nameField = []string{"ls-files", "--stage", "-z"}, 1
	}
	records, err := r.records(ctx, arguments...)
	if err != nil {
		return nil, err
	}
	var files []workspace.StoredFile
	for _, record := range records {
		head, path, _ := strings.Cut(record, "\t")
		switch fields := strings.Fields(head); {
		case len(fields) != 3:
			return nil, fmt.Errorf("git %s gave a line that is not understood: %q", arguments[0], record)
		case side == Index && fields[2] != "0":
			return nil, fmt.Errorf("%s has a conflict: resolve it before reviewing what is staged", path)
		case fields[0] != SubmoduleMode:
			name := fields[nameField]
			files = append(files, workspace.StoredFile{
				Path: path, ID: name, Link: fields[0] == LinkMode,
				Read: func() ([]byte, error) { return r.readBlob(ctx, name) },
			})
		}
	}
	return files, r.fillSizes(ctx, files)
}

// fillSizes leaves 0 for an object that is missing, whose Read will fail.
func (r *Repository) fillSizes(ctx context.Context, files []workspace.StoredFile) error {
	var names strings.Builder
	for _, file := range files {
		names.WriteString(file.ID + "\n")
	}
	output, err := r.run(ctx, names.String(), maxListingBytes, "cat-file", "--buffer", "--batch-check=%(objectsize)")
	for at := range files {
		var size string
		size, output, _ = strings.Cut(output, "\n")
		files[at].Size, _ = strconv.ParseInt(size, 10, 64)
	}
	return err
}

// A blobReader is one `git cat-file`, started on first use, for all the files read.
type blobReader struct {
	mu       sync.Mutex
	process  *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
}

func (b *blobReader) start(process *exec.Cmd) error {
	requests, err := process.StdinPipe()
	if err != nil {
		return err
	}
	replies, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	b.process, b.requests, b.replies = process, requests, bufio.NewReader(replies)
	return nil
}

func (r *Repository) readBlob(ctx context.Context, name string) ([]byte, error) {
	content, found, err := r.readObject(ctx, name, math.MaxInt)
	if err == nil && !found {
		return nil, fmt.Errorf("git has no object %s", name)
	}
	return content, err
}

// FileAt returns a file as a commit has it, and whether it has one there. A
// file over the workspace's limit is ErrTooLarge.
func (r *Repository) FileAt(ctx context.Context, commit Side, path string) (content []byte, found bool, err error) {
	if strings.ContainsAny(path, "\r\n") {
		return nil, false, fmt.Errorf("git cannot be asked for %q", path)
	}
	content, found, err = r.readObject(ctx, string(commit)+":./"+path, workspace.MaxFileSize)
	if err != nil || found {
		return content, found, err
	}
	listed, err := r.records(ctx, "ls-tree", "-z", string(commit), "--", ":(literal)"+path)
	if len(listed) > 0 && strings.Contains(listed[0], " blob ") {
		err = ErrMissing
	}
	return nil, false, err
}

// readObject finds only blobs.
func (r *Repository) readObject(ctx context.Context, name string, limit int) (content []byte, found bool, err error) {
	b := &r.blobs
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.process == nil {
		if err := b.start(r.command(ctx, "cat-file", "--batch=%(objectsize) %(objecttype)")); err != nil {
			return nil, false, err
		}
	}
	if _, err := io.WriteString(b.requests, name+"\n"); err != nil {
		return nil, false, err
	}
	header, err := b.replies.ReadString('\n')
	if err != nil {
		return nil, false, cmp.Or(ctx.Err(), ErrMissing) // git ends if it may not fetch
	}
	sizeText, kind, _ := strings.Cut(strings.TrimSpace(header), " ")
	size, notFound := strconv.Atoi(sizeText)
	if notFound != nil {
		return nil, false, nil //nolint:nilerr // git answers with the name and "missing"
	}
	if size > limit {
		_, err = b.replies.Discard(size + len("\n"))
		return nil, true, cmp.Or(err, ErrTooLarge)
	}
	content = make([]byte, size+len("\n"))
	_, err = io.ReadFull(b.replies, content)
	return content[:size], kind == "blob", err
}

// Close ends the process that reads files.
func (r *Repository) Close() {
	b := &r.blobs
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.process != nil {
		_ = b.requests.Close()
		_ = b.process.Wait()
	}
}
