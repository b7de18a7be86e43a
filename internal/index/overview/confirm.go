package overview

import (
	"context"
	"strings"
	"unicode"

	"isolate-ls/internal/index"
)

// The survey names the files that may use a definition. Where its name could
// mean something else, the call graph strikes out those in which it does.
const (
	// sampledUsers is how many of one definition's users are checked. The rest are taken to be like them.
	sampledUsers = 12
	// The bytes of code that may be resolved for one part of a folder, and for the map of one file.
	partBudget, fileBudget = 96 << 10, 1 << 20
)

// A counter counts the users of one part's definitions, in a fixed order, so that its budget always runs out at the same place.
type counter struct {
	*survey
	ctx    context.Context
	budget int64
	paid   map[*file]bool
}

func (s *survey) counter(ctx context.Context, budget int64) *counter {
	return &counter{s, ctx, budget, map[*file]bool{}}
}

func (c *counter) affords(f *file) bool {
	if !c.paid[f] && f.Size <= c.budget {
		c.paid[f], c.budget = true, c.budget-f.Size
	}
	return c.paid[f]
}

// confirmed scales a count by the share of users that the graph does not rule out.
func (c *counter) confirmed(count int, home *file, d index.Definition, users []*file) int {
	checked, held := 0, 0
	for _, f := range users {
		if checked < sampledUsers && c.affords(home) && c.affords(f) {
			if checked++; c.graph.Mentions(c.ctx, f.Path, d) {
				held++
			}
		}
	}
	if checked == 0 {
		return count
	}
	return (count*held + checked - 1) / checked
}

// topUsage is the survey's count, unless another file declares the name too.
func (c *counter) topUsage(home *file, d index.Definition) int {
	name := keyOf(d.Name)
	count := c.usage(home, name)
	if c.declarers[name] < 2 {
		return count
	}
	var users []*file
	c.users(home, name, func(f *file) { users = append(users, f) })
	return c.confirmed(count, home, d, users)
}

// memberUsage counts the files within reach that use a member.
func (c *counter) memberUsage(home *file, d index.Definition) int {
	if strings.HasPrefix(d.Name, "_") {
		return 0
	}
	exported := home.language.Name != "go" || strings.IndexFunc(d.Name, unicode.IsUpper) == 0
	var users []*file
	for _, f := range c.spelling[qualified(0, keyOf(d.Name))] {
		if f != home && (f.seesBare(home) || exported && f.reaches(home)) {
			users = append(users, f)
		}
	}
	return c.confirmed(len(users), home, d, users)
}

// blockUsage counts the uses of a Terraform block, which spell its type and are mostly in its own file.
func (c *counter) blockUsage(d index.Definition) int {
	return strings.Count(d.Source.Text, d.Qualified) + len(c.spelling[qualified(keyOf(d.Qualified), keyOf(d.Name))])
}
