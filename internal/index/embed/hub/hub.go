// Package hub downloads a model's files from the Hugging Face hub, or a mirror of it.
package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"
)

const (
	usualEndpoint = "https://huggingface.co"
	// patience is how long a server may stay silent.
	patience = time.Minute
)

// Repo is some files of a model at one commit.
type Repo struct {
	Name, Commit string
	Files        []File
}

// File is one of those. Size and SHA256 are zero if the hub does not give them.
type File struct {
	Name   string
	Size   int64
	SHA256 string
}

// Client goes through the proxy that the environment names.
type Client struct {
	// Endpoint is HF_ENDPOINT, and Token HF_TOKEN. Both may be empty.
	Endpoint, Token string
}

var errNoSuchFile = errors.New("the hub has no such model or file")

func (c Client) base() (*url.URL, error) {
	base, err := url.Parse(cmp.Or(strings.TrimSpace(c.Endpoint), usualEndpoint))
	if err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Host == "" {
		return &url.URL{}, errors.New("HF_ENDPOINT is not an http or https URL")
	}
	return base, nil
}

// Host returns the hub's host, or "" if Endpoint is malformed.
func (c Client) Host() string {
	base, _ := c.base()
	return base.Host
}

func (c Client) request(ctx context.Context, method string, repo Repo, file string) (*http.Request, error) {
	base, err := c.base()
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, method, base.JoinPath(repo.Name, "resolve", repo.Commit, file).String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", "isolate-ls")
	request.Header.Set("Accept-Encoding", "identity") // so that lengths and ranges count the file's own bytes
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	return request, nil
}

// send words a failure without the address, which may hold a password or a signature.
func send(client *http.Client, request *http.Request) (*http.Response, error) {
	response, err := client.Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return nil, fmt.Errorf("%s cannot be reached: %w", request.URL.Host, failed.Err)
	} else if err != nil || response.StatusCode < http.StatusBadRequest {
		return response, err
	}
	_ = response.Body.Close()
	err = fmt.Errorf("%s answered %d %s", request.URL.Host, response.StatusCode, http.StatusText(response.StatusCode))
	switch response.StatusCode {
	case http.StatusNotFound:
		err = fmt.Errorf("%w: %w", err, errNoSuchFile)
	case http.StatusUnauthorized, http.StatusForbidden:
		err = fmt.Errorf("%w: the model is misnamed, private or blocked", err)
	}
	return nil, err
}

var commitPattern, sha256Pattern = regexp.MustCompile(`^[0-9a-f]{40}$`), regexp.MustCompile(`^[0-9a-f]{64}$`)

// Describe asks for the newest commit of a model, and the checksums of those of the files that it has.
func (c Client) Describe(ctx context.Context, name string, files []string, required func(file string) bool) (Repo, error) {
	// The hub describes a large file in the answer that redirects to its store.
	client := &http.Client{Timeout: patience, CheckRedirect: func(next *http.Request, via []*http.Request) error {
		if next.URL.Host != via[0].URL.Host || len(via) > 5 {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	repo := Repo{Name: name, Commit: "main"}
	for _, file := range files {
		request, err := c.request(ctx, http.MethodHead, repo, file)
		if err != nil {
			return repo, err
		}
		response, err := send(client, request)
		if errors.Is(err, errNoSuchFile) && !required(file) {
			continue
		} else if err != nil {
			return repo, fmt.Errorf("%s: %w", file, err)
		}
		_ = response.Body.Close()
		header, described := response.Header, File{Name: file}
		if commit := header.Get("X-Repo-Commit"); commitPattern.MatchString(commit) {
			repo.Commit = commit
		}
		if tag := strings.Trim(cmp.Or(header.Get("X-Linked-Etag"), header.Get("Etag")), `W/"`); sha256Pattern.MatchString(tag) {
			described.SHA256 = tag
		}
		if described.Size, _ = strconv.ParseInt(header.Get("X-Linked-Size"), 10, 64); described.Size == 0 && response.StatusCode == http.StatusOK {
			described.Size = max(0, response.ContentLength)
		}
		repo.Files = append(repo.Files, described)
	}
	return repo, nil
}
