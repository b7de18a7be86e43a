package search

import (
	"path"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/words"
)

// leadingCompanions is how many of the best tests and documents vouch for a file.
const leadingCompanions = 20

var testAffixes = words.Set("test tests spec unittest")

// companionShares credits each source file with the score of a test or manual
// page named after it, as a share of the best such. Those speak in the user's
// words where the code does not.
func (v searcher) companionShares(scores []float64, scope index.Scope) map[int]float64 {
	var leading []int
	for file := range bestFirst(scores) {
		if role := v.Role(file); role == index.RoleTest || role == index.RoleDocument {
			if leading = append(leading, file); len(leading) == leadingCompanions {
				break
			}
		}
	}
	shares := map[int]float64{}
	for _, companion := range leading {
		subjects := v.subjectsOf(v.Path(companion), scope)
		for _, subject := range subjects {
			share := scores[companion] / scores[leading[0]]
			shares[subject] = max(shares[subject], share*share/float64(len(subjects)))
		}
	}
	return shares
}

// subjectsOf returns the source files that a test or a page is named after,
// and of those the ones whose folders are most like its own.
func (v searcher) subjectsOf(companion string, scope index.Scope) (subjects []int) {
	parts := slices.DeleteFunc(words.Split(moduleName(companion)), func(part string) bool { return testAffixes[part] })
	name, folders := strings.Join(parts, ""), strings.Split(path.Dir(companion), "/")
	best := -1
	for _, f := range formsOf(name, words.Stem(name)) {
		v.EachPosting(f.term, func(file int, p index.Posting) {
			if !p.Has(index.PostingInName|index.PostingInFolder) || v.Role(file) != index.RoleSource {
				return
			}
			subject := v.Path(file)
			if !scope.Contains(subject) || words.Fold(moduleName(subject)) != name || slices.Contains(subjects, file) {
				return
			}
			shared := len(slices.DeleteFunc(strings.Split(path.Dir(subject), "/"), func(folder string) bool { return !slices.Contains(folders, folder) }))
			if shared > best {
				best, subjects = shared, nil
			}
			if shared == best {
				subjects = append(subjects, file)
			}
		})
	}
	return subjects
}
