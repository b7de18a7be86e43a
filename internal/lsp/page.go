package lsp

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"isolate-ls/internal/config"
	"isolate-ls/internal/engine"
	"isolate-ls/internal/finding"
	"isolate-ls/internal/process"
)

// A page is a result that is too long for a message, as plain text.
type page struct {
	Text  string `json:"text"`
	Links []link `json:"links"`
}

// A link is a path:line in a page's text, and what it opens.
type link struct {
	Label    string            `json:"label"`
	Location protocol.Location `json:"location"`
}

// pageOf returns nil for a command that passed, which needs only its one line.
func pageOf(in *scope, question string, result *engine.Result) *page {
	if result.Run != nil && result.Run.ExitCode == 0 {
		return nil
	}
	text := strings.Join(paragraphsOf(question, result), "\n\n") + "\n"
	return &page{Text: text, Links: linksIn(in, text)}
}

func paragraphsOf(question string, result *engine.Result) []string {
	var fields, places []string
	for _, name := range slices.Sorted(maps.Keys(result.Fields)) {
		fields = append(fields, oneLine(name+": "+result.Fields[name]))
	}
	for _, f := range result.Findings {
		places = append(places, oneLine(fmt.Sprintf("%s:%d %s (%s) %s", f.Path, f.StartLine, f.Symbol, f.State, f.Why)))
	}
	verdict := map[engine.Status]string{engine.NotFound: "Not found. ", engine.Partial: "Cut short. "}[result.Status] + result.Answer
	if result.Error != "" {
		return []string{oneLine(question), oneLine("Error: " + result.Error)}
	}
	paragraphs := []string{oneLine(question), oneLine(verdict), strings.Join(fields, "\n"), strings.Join(places, "\n"), manyLines(result.Text)}
	if result.Run != nil {
		paragraphs = append(paragraphs, "Log: "+result.Run.Log)
	}
	paragraphs = append(paragraphs, oneLine("Receipt: "+result.Receipt.String()))
	for _, each := range result.Results {
		paragraphs = append(paragraphs, paragraphsOf(fmt.Sprintf("── Line %d: %s", each.Line, each.Question), each)...)
	}
	return slices.DeleteFunc(paragraphs, func(paragraph string) bool { return paragraph == "" })
}

// linksIn links only to files in the workspace.
func linksIn(in *scope, text string) []link {
	links, folder := []link{}, in.engine.Workspace()
	for _, mention := range process.Mentions(text) {
		for _, path := range mention.Paths {
			label := fmt.Sprintf("%s:%d", path, mention.Line)
			rel, err := folder.Rel(path)
			if err != nil || slices.ContainsFunc(links, func(known link) bool { return known.Label == label }) {
				continue
			}
			if info, err := os.Stat(folder.Abs(rel)); err == nil && info.Mode().IsRegular() {
				at := protocol.Position{Line: uint32(mention.Line - 1)}
				links = append(links, link{label, protocol.Location{URI: uri.File(folder.Abs(rel)), Range: protocol.Range{Start: at, End: at}}})
				break
			}
		}
	}
	return links
}

// revealPage serves an editor with no plugin, which can only open a file.
func (s *server) revealPage(end ending) {
	summary := clip(end.Result.Answer, answerLength)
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
