package index

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
)

const (
	// sameEntry is the share of their words that two entries need in common to be one passage.
	sameEntry = 0.6
	// maxEditions is how many other editions of a document are read.
	maxEditions = 12
)

var changelogPath = regexp.MustCompile(`(?i)(?:^|/)(?:\d+-)?(?:change-?logs?|changes|history|news|releases|release[-_]?notes|whats[-_]?new)(?:$|[-./])`)

// IsChangelog reports whether a path is named like a list of releases.
func IsChangelog(path string) bool { return changelogPath.MatchString(path) }

// IsEntry reports whether the definition is one item in the list of a release.
func (d Definition) IsEntry() bool { return d.Kind == syntax.Window && d.Parent >= 0 }

// Version returns the release that a passage belongs to, by its headings or
// else its path. It is empty for code, and for a passage of no release.
func (d Definition) Version() string {
	if d.Kind != syntax.Section && !d.IsEntry() {
		return ""
	}
	for symbol := d.Symbol; ; symbol = &d.Source.Symbols[symbol.Parent] {
		if version := syntax.HeadingVersion(symbol.Name); version != "" {
			return version
		}
		if symbol.Parent < 0 {
			version, _ := syntax.PathVersion(d.Source.Path)
			return version
		}
	}
}

// topic is the headings between a passage's release and itself.
func (d Definition) topic() (trail string) {
	for symbol := d.Symbol; syntax.HeadingVersion(symbol.Name) == ""; symbol = &d.Source.Symbols[symbol.Parent] {
		if trail += strings.ToLower(symbol.Name) + "\n"; symbol.Parent < 0 {
			break
		}
	}
	return trail
}

// OtherVersions returns a passage as other releases have it, in its own file
// and in the editions beside it: the sections under the same headings, or for
// each release the entry most alike. The only error is ctx's.
func (v *View) OtherVersions(ctx context.Context, passage Definition) ([]Definition, error) {
	version, topic := passage.Version(), passage.topic()
	if version == "" || topic == "" {
		return nil, nil
	}
	wording, isListing := wordsOf(passage), IsChangelog(passage.Source.Path)
	likeness := func(other Definition) float64 {
		switch {
		case other.Kind != passage.Kind:
			return 0
		case passage.IsEntry():
			return overlap(wording, wordsOf(other))
		case other.topic() != topic:
			return 0
		case isListing:
			// Every release has its "Bug fixes", and they are not one passage.
			return overlap(wording, wordsOf(other))
		}
		return 1
	}
	var others []Definition
	best := map[string]float64{}
	for _, source := range v.editionsOf(ctx, passage.Source) {
		for at := range source.Symbols {
			other := source.Definition(at)
			alike := likeness(other)
			if alike < sameEntry {
				continue
			}
			if theirs := other.Version(); theirs != "" && theirs != version && alike > best[theirs] {
				best[theirs] = alike
				others = append(slices.DeleteFunc(others, func(d Definition) bool { return d.Version() == theirs }), other)
			}
		}
	}
	slices.SortStableFunc(others, func(a, b Definition) int { return int(1000 * (best[b.Version()] - best[a.Version()])) })
	return others, ctx.Err()
}

// editionsOf returns source, and the last few files whose paths differ from its own only in a version.
func (v *View) editionsOf(ctx context.Context, source *Source) []*Source {
	editions := []*Source{source}
	version, common := syntax.PathVersion(source.Path)
	for at := len(v.files) - 1; at >= 0 && version != "" && len(editions) <= maxEditions; at-- {
		path := v.files[at].Path
		if _, rest := syntax.PathVersion(path); rest == common && path != source.Path {
			if edition, err := v.Source(ctx, path); err == nil {
				editions = append(editions, edition)
			}
		}
	}
	return editions
}

// wordsOf leaves out links and numbers, which differ between a fix and its backport.
func wordsOf(d Definition) map[string]bool {
	set := map[string]bool{}
	for _, word := range words.Split(syntax.Unmarked(d.Source.Text[d.Range.Start:d.Range.End])) {
		if !words.IsStopWord(word) && (word[0] < '0' || word[0] > '9') {
			set[word] = true
		}
	}
	return set
}

func overlap(a, b map[string]bool) float64 {
	shared := 0
	for word := range a {
		if b[word] {
			shared++
		}
	}
	return float64(shared) / float64(max(1, len(a)+len(b)-shared))
}
