package subagent

import (
	"context"
	"path"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/search"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/redact"
	"isolate-ls/internal/subagent/tools"
)

// Brief is all that a subagent is told.
type Brief struct {
	Goal  string
	Facts []string
	// Sufficient says what the caller would take for a whole answer.
	Sufficient string
	// Hints are searches that the caller suggests.
	Hints []string
	// Files are root-relative files that the caller has in mind.
	Files    []string
	Contract Contract
	// Candidates is the index's own answer, to start from.
	Candidates *search.Ranking
	// Material is code to work on. It opens the brief, so that siblings who
	// differ only in their goal share the start of their prompts.
	Material *tools.Page
	// Before is the old side of a change under review, as tools.Box has it.
	Before map[string]*index.Source
}

// conventionFiles tell models how a folder is laid out. The first found counts.
var conventionFiles = []string{"AGENTS.md", "CLAUDE.md", ".github/copilot-instructions.md"}

// Opening writes the one message that a subagent starts from.
func (b Brief) Opening(ctx context.Context, box *tools.Box) (*tools.Page, error) {
	page := box.NewPage()
	if b.Material != nil {
		page.Append(b.Material)
		page.Note("")
	}
	b.writeRequest(page)
	if len(box.Scope) > 0 {
		page.Note("Look only in: %s", strings.Join(box.Scope, ", "))
	}
	if b.Contract.Findings > 0 {
		page.Note("Size of the report: at most %d findings, and %d words in the answer and all whys together.",
			b.Contract.Findings, b.Contract.Words)
	}
	page.Renew()
	writeConventions(ctx, box, slices.Concat(b.Files, box.Scope), page)
	if b.Candidates != nil {
		page.Note("\n%s", layoutOf(box.View.Files(box.Scope), page.Limit()/12))
		room := candidateBytes(page.Limit())
		page.Extend(room)
		page.Note("\nThe index's candidates:")
		page.Ranking(b.Candidates, room*4/5, nil)
	}
	return page, ctx.Err()
}

// MaxCandidates is how many of the index's hits a brief can use.
const MaxCandidates = 16

// candidateBytes is the room for the candidates. A small context gives them
// no more than a tool's page, since a brief is never evicted.
func candidateBytes(pageBytes int) int {
	if pageBytes < tools.DefaultBytes {
		return pageBytes
	}
	return 16_000
}

// writeRequest adds the caller's own words. A pasted log may hold a key too.
func (b Brief) writeRequest(page *tools.Page) {
	page.Note("Goal: %s", redact.Text(b.Goal))
	if b.Sufficient != "" {
		page.Note("Enough is: %s", redact.Text(b.Sufficient))
	}
	for _, list := range []struct {
		title string
		items []string
	}{{"Known already", b.Facts}, {"Suggested searches", b.Hints}, {"Files", b.Files}, {"Fields to report", b.Contract.Fields}} {
		if len(list.items) > 0 {
			page.Note("%s:\n- %s", list.title, redact.Text(strings.Join(list.items, "\n- ")))
		}
	}
}

// writeConventions adds the convention files in scope from the root down to
// each of paths, within a quarter of the page.
func writeConventions(ctx context.Context, box *tools.Box, paths []string, page *tools.Page) {
	folders := []string{"."}
	for _, each := range paths {
		for ; each != "." && each != "" && !slices.Contains(folders, each); each = path.Dir(each) {
			folders = append(folders, each)
		}
	}
	slices.Sort(folders[1:])
	var sources []*index.Source
	for _, folder := range folders {
		for _, name := range conventionFiles {
			source, err := box.View.Source(ctx, path.Join(folder, name))
			if err != nil {
				continue
			}
			// A change does not get to instruct its own reviewer.
			if old, changed := box.Before[source.Path]; changed {
				source = old
			}
			if source != nil && box.Scope.Contains(source.Path) {
				sources = append(sources, source)
				break
			}
		}
	}
	for _, source := range sources {
		shown := syntax.Span{End: len(source.Text)}
		if share := page.Limit() / 4 / len(sources); shown.End > share {
			shown.End, _ = source.LineSpan(source.Line(share))
		}
		page.Note("\nConventions, from %s:", source.Path)
		page.Excerpt(source, shown)
		if shown.End < len(source.Text) {
			page.Note("[cut: read %s from line %d for the rest]", source.Path, source.Line(shown.End))
		}
	}
}
