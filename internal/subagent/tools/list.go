package tools

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"isolate-ls/internal/index"
)

const listedFiles = 60

var listOrders = map[string]func(a, b index.File) int{
	"path":  func(a, b index.File) int { return cmp.Compare(a.Path, b.Path) },
	"lines": func(a, b index.File) int { return b.Lines - a.Lines },
	"size":  func(a, b index.File) int { return cmp.Compare(b.Size, a.Size) },
}

func (b *Box) list(ctx context.Context, args arguments, page *Page) error {
	scope, err := b.narrow(ctx, args["path"])
	if err != nil {
		return err
	}
	order, known := listOrders[cmp.Or(args["sort"], "path")]
	if !known {
		return fmt.Errorf("sort must be path, lines or size, not %q", args["sort"])
	}
	folder := ""
	if len(scope) == 1 && scope[0] != "" {
		folder = scope[0] + "/"
	}
	files := b.View.Files(scope)
	if glob := args["glob"]; glob != "" {
		if !doublestar.ValidatePattern(glob) {
			return fmt.Errorf("%q is no glob. Write it like *.go or cmd/**/*.ts", glob)
		}
		files = slices.DeleteFunc(files, func(file index.File) bool {
			return !slices.ContainsFunc([]string{path.Base(file.Path), file.Path, strings.TrimPrefix(file.Path, folder)},
				func(name string) bool { return doublestar.MatchUnvalidated(glob, name) })
		})
	}
	page.Note("Total: %s", totalOf(files))
	if skipped := len(b.View.Skipped(scope)); skipped > 0 {
		page.Note("Not counted, as they cannot be read (secret, binary, too large…): %d", skipped)
	}
	limit := cmp.Or(max(0, args.number("limit")), listedFiles)
	if len(files) > limit && args["sort"] == "" && args["glob"] == "" && args["limit"] == "" {
		page.folders(files, folder)
		return nil
	}
	slices.SortStableFunc(files, order)
	for at, file := range files {
		if at == limit || page.Full() {
			page.Note("Listed: %s\n[cut: %d more; give a path, a glob or a higher limit]", totalOf(files[:at]), len(files)-at)
			break
		}
		page.file(file)
	}
	return nil
}

func (p *Page) file(file index.File) {
	p.Note("%s %d lines, %d bytes", file.Path, file.Lines, file.Size)
}

// folders adds what is directly in folder, each subfolder as one row.
func (p *Page) folders(files []index.File, folder string) {
	for len(files) > 0 {
		if p.Full() {
			p.Note("[cut: %d more files; give a path or a glob]", len(files))
			return
		}
		count := 1
		if child, _, nested := strings.Cut(strings.TrimPrefix(files[0].Path, folder), "/"); nested {
			for count < len(files) && strings.HasPrefix(files[count].Path, folder+child+"/") {
				count++
			}
			p.Note("%s/ %s", folder+child, totalOf(files[:count]))
		} else {
			p.file(files[0])
		}
		files = files[count:]
	}
}

func totalOf(files []index.File) string {
	var lines int
	var size int64
	for _, file := range files {
		lines, size = lines+file.Lines, size+file.Size
	}
	return fmt.Sprintf("%d files, %d lines, %d bytes", len(files), lines, size)
}
