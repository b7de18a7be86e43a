package lsp

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/config"
	"isolate-ls/internal/finding"
	"isolate-ls/internal/process"
	"isolate-ls/internal/render"
	"isolate-ls/internal/result"
	"isolate-ls/internal/session"
)

// A page is a result that is too long for a message, as plain text.
type page struct {
	Text  string `json:"text"`
	Links []link `json:"links"`
	// Markdown is an answer's text with its formatting.
	Markdown string `json:"markdown,omitempty"`
	// Root is the folder that the paths of a map lead from.
	Root uri.URI `json:"root"`
}

// A link is a path:line in a page's text, and what it opens.
type link struct {
	Label    string            `json:"label"`
	Location protocol.Location `json:"location"`
	// Command, if there is one, is run in place of opening Location.
	Command *protocol.Command `json:"command,omitempty"`
}

// pageOf returns nil for a command that passed, which needs only its one line.
func pageOf(in *session.Folder, question string, res *result.Result) *page {
	if res.Run != nil && res.Run.ExitCode == 0 {
		return nil
	}
	text := render.Page(question, res)
	p := &page{Text: text, Links: linksIn(in, text), Root: uri.File(in.Root)}
	// A finding's place is known, even if its path is too odd to be picked out of a text.
	for _, each := range append([]*result.Result{res}, res.Results...) {
		for _, f := range each.Findings {
			if label := fmt.Sprintf("%s:%d", f.Path, f.StartLine); !slices.ContainsFunc(p.Links, func(known link) bool { return known.Label == label }) {
				at := protocol.Position{Line: uint32(max(0, f.StartLine-1))}
				p.Links = append(p.Links, link{Label: label, Location: protocol.Location{URI: uri.File(in.File(f.Path)), Range: protocol.Range{Start: at, End: at}}})
			}
		}
	}
	if res.Kind == result.Answer || res.Kind == result.Fleet {
		p.Markdown = render.Formatted(question, res)
	}
	if res.Run != nil && res.Run.Log != "" {
		p.Links = append(p.Links, link{Label: res.Run.Log, Location: protocol.Location{URI: uri.File(res.Run.Log)}})
	}
	for _, commit := range res.Commits {
		if show := showCommit(in, res, commit.ID); show != nil && res.Text == "" {
			p.Links = append(p.Links, link{commit.ShortID(), protocol.Location{URI: uri.File(in.File(res.Findings[0].Path))}, show})
		}
	}
	return p
}

// unmarked parts a place from the Markdown or brackets around it.
var unmarked = strings.NewReplacer("`", "\"", "**", "\"", "<", "(", "{", "(")

// linksIn links only to files in the workspace.
func linksIn(in *session.Folder, text string) []link {
	links, folder := []link{}, in.Workspace()
	for _, mention := range process.Mentions(unmarked.Replace(text)) {
		for _, path := range mention.Paths {
			label := fmt.Sprintf("%s:%d", path, mention.Line)
			rel, err := folder.Rel(path)
			if err != nil || slices.ContainsFunc(links, func(known link) bool { return known.Label == label }) {
				continue
			}
			if info, err := os.Stat(folder.Abs(rel)); err == nil && info.Mode().IsRegular() {
				at := protocol.Position{Line: uint32(mention.Line - 1)}
				links = append(links, link{Label: label, Location: protocol.Location{URI: uri.File(folder.Abs(rel)), Range: protocol.Range{Start: at, End: at}}})
				break
			}
		}
	}
	return links
}

// revealPage serves an editor with no plugin, which can only open a file.
func (s *server) revealPage(end ending) {
	summary := render.Clip(end.Result.Answer, render.AnswerLength)
	if end.Page == nil {
		s.show(protocol.MessageTypeInfo, summary)
		return
	}
	path, err := s.writePage(end.Page)
	if err != nil {
		s.show(protocol.MessageTypeWarning, fmt.Sprintf("%s The rest cannot be shown: %v", summary, err))
		return
	}
	to := destination{finding.Place{Path: path, StartLine: 1}, protocol.Location{URI: uri.File(path)}}
	if end.Prompt && s.client.showDocument {
		s.jump(to)
		return
	}
	to.place.Path = filepath.Base(path)
	s.offer(fmt.Sprintf("%s The whole result is in %s", summary, path), []destination{to})
}

// writePage keeps pages as logs are kept: private, and not for long.
func (s *server) writePage(p *page) (string, error) {
	cache, err := config.CacheDir(s.options.Getenv)
	if err != nil {
		return "", err
	}
	file, err := process.NewLog(filepath.Join(cache, "pages"))
	if err != nil {
		return "", err
	}
	_, err = file.WriteString(p.Text)
	return file.Name(), errors.Join(err, file.Close())
}
