package hub

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// maxFileBytes bounds a file whose size is not known.
const maxFileBytes = 4 << 30

// Download brings the files into dir, in order. A file gets its name only once
// it is whole and verified, and an interrupted one goes on where it stopped.
// progress counts bytes.
func (c Client) Download(ctx context.Context, repo Repo, dir string, progress func(done, total int64)) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	if _, err := lock.TryLockContext(ctx, 200*time.Millisecond); err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }()
	var before, total int64
	for _, file := range repo.Files {
		total += file.Size
	}
	for _, file := range repo.Files {
		path := filepath.Join(dir, file.Name)
		if file.Verify(path) != nil {
			_ = os.Remove(path)
			if err := c.fetch(ctx, repo, file, path, func(done int64) { progress(min(before+done, total), total) }); err != nil {
				return fmt.Errorf("%s: %w", file.Name, err)
			}
		}
		before += file.Size
	}
	return nil
}

// Verify checks the file at path against what is known of f.
func (f File) Verify(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	digest := sha256.New()
	size, err := io.Copy(digest, file)
	switch sum := hex.EncodeToString(digest.Sum(nil)); {
	case err != nil:
		return err
	case f.Size > 0 && size != f.Size:
		return fmt.Errorf("the download is damaged: it has %d bytes, not %d", size, f.Size)
	case f.SHA256 != "" && sum != f.SHA256:
		return fmt.Errorf("the download is damaged: its SHA-256 is %.12s…, not %.12s…", sum, f.SHA256)
	}
	return nil
}

// fetch asks again for as long as each try gets further.
func (c Client) fetch(ctx context.Context, repo Repo, file File, path string, progress func(int64)) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	part := path + "." + repo.Commit + ".part"
	sizeOfPart := func() int64 {
		if info, err := os.Stat(part); err == nil {
			return info.Size()
		}
		return 0
	}
	if file.Size == 0 {
		_ = os.Remove(part) // nothing would show a bad join
	}
	for have := sizeOfPart(); have == 0 || have < file.Size; {
		err := c.fetchFrom(ctx, repo, file, part, have, progress)
		if err == nil {
			break
		}
		if ctx.Err() != nil {
			return ctx.Err()
		} else if sizeOfPart() <= have || file.Size == 0 {
			return err
		}
		have = sizeOfPart()
	}
	if err := file.Verify(part); err != nil {
		return errors.Join(err, os.Remove(part))
	}
	return os.Rename(part, path)
}

func (c Client) fetchFrom(ctx context.Context, repo Repo, file File, part string, have int64, progress func(int64)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(patience, func() { cancel(fmt.Errorf("nothing came for %s", patience)) })
	defer silence.Stop()
	request, err := c.request(ctx, http.MethodGet, repo, file.Name)
	if err != nil {
		return err
	}
	if have > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", have))
	}
	response, err := send(http.DefaultClient, request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	flags := os.O_CREATE | os.O_WRONLY | os.O_APPEND
	if !strings.HasPrefix(response.Header.Get("Content-Range"), fmt.Sprintf("bytes %d-", have)) {
		flags, have = os.O_CREATE|os.O_WRONLY|os.O_TRUNC, 0 // this server sends only whole files
	}
	out, err := os.OpenFile(part, flags, 0o600)
	if err != nil {
		return err
	}
	limit := int64(maxFileBytes)
	if file.Size > 0 {
		limit = file.Size - have + 1
	}
	_, err = io.Copy(io.MultiWriter(out, counter(func(bytes int) {
		silence.Reset(patience)
		have += int64(bytes)
		progress(have)
	})), io.LimitReader(response.Body, limit))
	if err = errors.Join(err, out.Close()); err != nil {
		return fmt.Errorf("the download broke off after %d bytes, and will go on from there: %w", have, err)
	}
	return nil
}

type counter func(bytes int)

func (c counter) Write(data []byte) (int, error) {
	c(len(data))
	return len(data), nil
}
