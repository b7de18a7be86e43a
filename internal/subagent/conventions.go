package subagent

import (
	"context"

	"isolate-ls/internal/subagent/tools"
)

// Conventions returns the root's convention file as a brief has it, or an empty page.
func Conventions(ctx context.Context, box *tools.Box) *tools.Page {
	page := box.NewPage()
	writeConventions(ctx, box, nil, page)
	return page
}
