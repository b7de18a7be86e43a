package search

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
)

var (
	// historyQuestion matches the words by which a question asks what a release did.
	historyQuestion = regexp.MustCompile(`(?i)^(?:(?:in|since|with) )?(?:which|what) (?:version|release)\b|^since when\b|` +
		`^what(?:'s| is| was| has)? (?:new|changed|fixed)\b|^when (?:was|were|did)\b|` +
		`^(?:change ?log|release notes)(?::| for\b| of\b| entry\b)|\b(?:in|according to|does|do) the (?:change ?log|release notes)\b`)
)

func (v searcher) changelogsFor(query Query) (changelogs index.Scope) {
	if strings.Contains(query.Text, "\n") || !historyQuestion.MatchString(query.Text) || askingRequirement.MatchString(query.Text) {
		return nil
	}
	for _, file := range v.Files(query.Scope) {
		isText := file.Role == index.RoleDocument || file.Role == index.RoleData && syntax.IsPlainDocument(file.Path)
		if isText && index.IsChangelog(file.Path) {
			changelogs = append(changelogs, file.Path)
		}
	}
	return changelogs
}

// rankRelease leaves out the passages of other releases, if the query names
// one that some candidate belongs to.
func (v searcher) rankRelease(ctx context.Context, query Query) (*Ranking, error) {
	asked := syntax.VersionsIn(query.Text)
	if len(asked) == 0 {
		return v.rank(ctx, query)
	}
	excluded, seen := query.Excluded, map[string]bool{}
	var wanted []string
	query.Excluded = func(d index.Definition) bool {
		version := d.Version()
		seen[version] = seen[version] || d.IsEntry()
		isOther := len(wanted) > 0 && version != "" && !slices.Contains(wanted, version)
		return isOther && !spellsAny(d, asked) || excluded != nil && excluded(d)
	}
	ranking, err := v.rank(ctx, query)
	if wanted = releasesMeant(asked, seen); err != nil || len(wanted) == 0 {
		return ranking, err
	}
	if ranking, err = v.rank(ctx, query); err != nil {
		return nil, err
	}
	// A release's own heading is the answer only if nothing more was asked.
	hasWords := func(hit Hit) bool { return slices.ContainsFunc(hit.Matched, isWord) }
	if slices.ContainsFunc(ranking.Hits, func(hit Hit) bool { return hasWords(hit) && hit.Version() != "" }) {
		ranking.Hits = slices.DeleteFunc(ranking.Hits, func(hit Hit) bool { return !hasWords(hit) && hit.Version() != "" })
	}
	return ranking, nil
}

func isWord(matched string) bool { return strings.Trim(matched, "v0123456789.") != "" }

// releasesMeant takes "2.3" for 2.3.0 and 2.3.1, unless 2.3 has entries of
// its own. known holds the releases, and says which have.
func releasesMeant(asked []string, known map[string]bool) (meant []string) {
	for _, each := range asked {
		for version := range known {
			if version == each || !known[each] && strings.HasPrefix(version, strings.TrimSuffix(each, ".x")+".") {
				meant = append(meant, version)
			}
		}
	}
	return meant
}

// spellsAny is for a number that is something else's, as in "Drop Python 3.9".
func spellsAny(d index.Definition, versions []string) bool {
	return d.IsEntry() && slices.ContainsFunc(syntax.VersionsIn(d.Source.Text[d.Range.Start:d.Range.End]), func(version string) bool {
		return slices.Contains(versions, version)
	})
}
