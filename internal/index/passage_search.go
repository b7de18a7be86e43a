package index

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
)

var (
	// historyQuestion matches the words by which a question asks what a release did.
	historyQuestion = regexp.MustCompile(`(?i)^(?:(?:in|since|with) )?(?:which|what) (?:version|release)\b|^since when\b|` +
		`^what(?:'s| is| was| has)? (?:new|changed|fixed)\b|^when (?:was|were|did)\b|` +
		`^(?:change ?log|release notes)(?::| for\b| of\b| entry\b)|\b(?:in|according to|does|do) the (?:change ?log|release notes)\b`)
	changelogPath = regexp.MustCompile(`(?i)(?:^|/)(?:\d+-)?(?:change-?logs?|changes|history|news|releases|release[-_]?notes|whats[-_]?new)(?:$|[-./])`)
)

// SearchByVersion is Search for a person's question. One about the project's
// history is put to its changelogs first, and one that names a release is not
// answered with another's passage.
func (v *View) SearchByVersion(ctx context.Context, query Query) (*Ranking, error) {
	if changelogs := v.changelogsFor(query); len(changelogs) > 0 {
		narrowed := query
		narrowed.Text, narrowed.Scope, narrowed.Unspread = historyQuestion.ReplaceAllString(query.Text, ""), changelogs, true
		ranking, err := v.searchRelease(ctx, narrowed)
		if err != nil {
			return nil, err
		}
		// An absence is judged by the source, whose words a changelog need not share.
		unheard := slices.ContainsFunc(ranking.Missing, func(word string) bool { return v.filesNaming(words.Fold(word), changelogs).all.None() })
		if ranking.Absent = ranking.Absent && (unheard || len(ranking.Missing) == 0); !ranking.Absent && len(ranking.Hits) > 0 {
			return ranking, nil
		}
	}
	return v.searchRelease(ctx, query)
}

func (v *View) changelogsFor(query Query) (changelogs Scope) {
	if strings.Contains(query.Text, "\n") || !historyQuestion.MatchString(query.Text) {
		return nil
	}
	for _, file := range v.Files(query.Scope) {
		isText := file.Role == RoleDocument || file.Role == RoleData && syntax.IsPlainDocument(file.Path)
		if isText && changelogPath.MatchString(file.Path) {
			changelogs = append(changelogs, file.Path)
		}
	}
	return changelogs
}

// searchRelease leaves out the passages of other releases, if the query names
// one that some candidate belongs to.
func (v *View) searchRelease(ctx context.Context, query Query) (*Ranking, error) {
	asked := syntax.VersionsIn(query.Text)
	if len(asked) == 0 {
		return v.Search(ctx, query)
	}
	excluded, seen := query.Excluded, map[string]bool{}
	var wanted []string
	query.Excluded = func(d Definition) bool {
		version := d.Version()
		seen[version] = seen[version] || d.IsEntry()
		isOther := len(wanted) > 0 && version != "" && !slices.Contains(wanted, version)
		return isOther && !d.spellsAny(asked) || excluded != nil && excluded(d)
	}
	ranking, err := v.Search(ctx, query)
	if wanted = releasesMeant(asked, seen); err != nil || len(wanted) == 0 {
		return ranking, err
	}
	if ranking, err = v.Search(ctx, query); err != nil {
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
func (d Definition) spellsAny(versions []string) bool {
	return d.IsEntry() && slices.ContainsFunc(syntax.VersionsIn(d.Source.Text[d.Range.Start:d.Range.End]), func(version string) bool {
		return slices.Contains(versions, version)
	})
}
