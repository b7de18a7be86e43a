package git

import (
	"context"
	"strings"
)

// FirstCommit returns the oldest commit on HEAD's own line.
func (r *Repository) FirstCommit(ctx context.Context) (string, error) {
	return r.line(ctx, "rev-list", "--first-parent", "--max-parents=0", "HEAD", "--")
}

// CommitsAmong returns those of some full object names that the repository has.
// Its time does not grow with the history.
func (r *Repository) CommitsAmong(ctx context.Context, names []string) (commits []string, err error) {
	output, err := r.run(ctx, strings.Join(names, "\n")+"\n", maxListingBytes, "cat-file", "--batch-check")
	for line := range strings.Lines(output) {
		if fields := strings.Fields(line); len(fields) > 1 && fields[1] == "commit" {
			commits = append(commits, fields[0])
		}
	}
	return commits, err
}
