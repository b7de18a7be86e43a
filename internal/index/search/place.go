package search

import (
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"isolate-ls/internal/index"
)

// A place is a file that the query points at: a path, a stack frame or a
// dotted module name.
type place struct {
	components []string
	line       int    // 0 if none was given
	function   string // of a stack frame
	isModule   bool   // the components lack the file's extension
	// isWhole is set when the place is all that the query says.
	isWhole bool
}

var (
	pathPattern = regexp.MustCompile(
		`((?:[\pL\pN_.@+-]+[/\\])*[\pL\pN_@+-][\pL\pN_.@+-]*\.[A-Za-z]\w{0,9})\b(?:(?::|"?,? (?:on )?line |: ?line |#L|\()(\d+)(?::\d+)?(?:,? in (\w+)|: in (\w+))?)?`)
	modulePattern = regexp.MustCompile(`\b\w+(?:(?:\.|::)\w+)+`)
)

const maxPlaces = 200

func findPlaces(text string) []place {
	var places []place
	for _, match := range pathPattern.FindAllStringSubmatch(text, maxPlaces) {
		line, _ := strconv.Atoi(match[2]) // none given leaves 0
		places = append(places, place{
			components: strings.FieldsFunc(match[1], func(r rune) bool { return r == '/' || r == '\\' }),
			line:       line, function: match[3] + match[4], isWhole: match[0] == strings.TrimPrefix(text, "/"),
		})
	}
	for _, module := range modulePattern.FindAllString(text, maxPlaces) {
		// The last components may be a class and its method rather than files.
		components := index.NameComponents(module)
		for end := len(components); end >= max(2, len(components)-2); end-- {
			places = append(places, place{components: components[:end], isModule: true})
		}
	}
	return places
}

// oddCharacter is one that a path may hold, but that in a query mostly ends one.
var oddCharacter = regexp.MustCompile(`[^\pL\pN_.@+/-]`)

// plainPath spells a path so that pathPattern takes all of it.
func plainPath(file string) string {
	if !strings.ContainsFunc(file, func(r rune) bool { return r < '+' || r == ',' || r > '9' && r != '_' && !unicode.IsLetter(r) }) {
		return file
	}
	return oddCharacter.ReplaceAllString(file, "_")
}

// findOddPlaces reads the query's places again if it spells the end of a path
// with spaces, brackets or the like. Only the workspace can tell where such a path begins.
func (v searcher) findOddPlaces(q *question, text string) {
	if !strings.Contains(text, ".") {
		return
	}
	if unescaped, err := url.PathUnescape(text); err == nil && strings.Contains(text, "://") {
		text = unescaped
	}
	text = strings.ReplaceAll(strings.TrimSpace(text), `\`, "/")
	var endings []string
	for at := range v.FileCount() {
		file := v.Path(at)
		if plainPath(file) == file || !strings.Contains(text, path.Base(file)) {
			continue
		}
		for !strings.Contains(text, file) {
			_, file, _ = strings.Cut(file, "/")
		}
		if plainPath(file) != file {
			endings = append(endings, file)
		}
	}
	if len(endings) == 0 {
		return
	}
	slices.SortFunc(endings, func(a, b string) int { return len(b) - len(a) })
	for _, ending := range endings {
		text = strings.ReplaceAll(text, ending, plainPath(ending))
	}
	q.places = findPlaces(text)
}

// A pointer is a place matched to a file of the workspace.
type pointer struct {
	place
	// strength is 1 when the place fits no other file as well.
	strength float64
}

// resolvePlaces matches each place to the files that share its longest ending.
func (v searcher) resolvePlaces(places []place, scope index.Scope) map[int][]pointer {
	if len(places) == 0 {
		return nil
	}
	wanted := map[string][]int{}
	for _, p := range places {
		wanted[p.components[len(p.components)-1]] = nil
	}
	for at := range v.FileCount() {
		file := v.Path(at)
		base := plainPath(path.Base(file))
		for _, name := range [...]string{base, fileStem(base)} {
			if files, ok := wanted[name]; ok && v.IsSearchable(at) && scope.Contains(file) {
				wanted[name] = append(files, at)
			}
		}
	}
	pointers := map[int][]pointer{}
	for _, p := range places {
		var best []int
		longest := 1
		if p.isModule {
			longest = 2
		}
		for _, file := range wanted[p.components[len(p.components)-1]] {
			switch shared := p.sharedEnding(plainPath(v.Path(file))); {
			case shared > longest:
				best, longest = []int{file}, shared
			case shared == longest:
				best = append(best, file)
			}
		}
		for _, file := range best {
			pointers[file] = append(pointers[file], pointer{p, 1 / float64(len(best))})
		}
	}
	return pointers
}

// sharedEnding counts the trailing components that file has in common with the
// place. Covering all of file counts one more.
func (p place) sharedEnding(file string) (shared int) {
	if p.isModule {
		file = strings.TrimSuffix(file, path.Ext(file))
	}
	have := strings.Split(file, "/")
	for shared < min(len(have), len(p.components)) && have[len(have)-1-shared] == p.components[len(p.components)-1-shared] {
		shared++
	}
	if shared == len(have) && !p.isModule {
		shared++
	}
	return shared
}
