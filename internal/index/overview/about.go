package overview

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/lang"
)

const (
	maxAboutBytes = 100
	// headBytes is how far into a text its description is looked for.
	headBytes = 8 << 10
	// maxPackageDocFiles is how many files of a Go package are searched for its comment.
	maxPackageDocFiles = 40
)

var (
	manifestDescription = regexp.MustCompile(`(?m)^ {0,4}"?description"?\s*[:=]\s*"(?:""\s*)?([^"]+)"`)
	packageComment      = regexp.MustCompile(`(?m)^(?:// |/\*\s*)((?:Package|Command) \w+ .*(?:\n(?:// )?[^/*\n].*)*)`)
	leadingComment      = regexp.MustCompile(`^(?:#!.*\n)?\s*(?:(?s:/\*.*?\*/)|(?s:""".*?""")|(?:(?://|--|# ).*\n)+)`)
	commentMarks        = regexp.MustCompile(`(?m)^[ \t]*(?:/\*[*!]?|\*/|\*|//[/!]?|#+ |--+|r?""")[ \t]?|(?:\*/|""")\s*$`)
	boilerplate         = regexp.MustCompile(`(?i)copyright|licen[sc]e|SPDX|redistribution|^(go:build|eslint|@|<reference|-\*-)`)
	sentenceEnd         = regexp.MustCompile(`[a-z0-9)"\x60]{2}\.\s`)
)

// aboutFolder returns what a folder says of itself, in a manifest, its front file or a README.
func aboutFolder(view *index.View, folder string, files []*file) string {
	for _, manifest := range []string{"Cargo.toml", "package.json", "pyproject.toml"} {
		if found := manifestDescription.FindStringSubmatch(textOf(view, path.Join(folder, manifest))); found != nil {
			return firstSentence(found[1])
		}
	}
	direct := slices.DeleteFunc(slices.Clone(files), func(f *file) bool { return f.folder != folder || f.language.Name != "go" && !isFacade(f.Path) })
	// The package's comment is likeliest in doc.go or the file named after it.
	unlikely := func(f *file) int { return -slices.Index([]string{path.Base(folder), "doc"}, stem(f.Path)) }
	slices.SortStableFunc(direct, func(a, b *file) int { return unlikely(a) - unlikely(b) })
	var buffer []byte
	for _, f := range direct[:min(len(direct), maxPackageDocFiles)] {
		// Only a file that has a description is worth redacting.
		if text, err := view.Snapshot().Scan(f.File.File, &buffer); err == nil && aboutCode(f.language, string(text[:min(len(text), headBytes)])) != "" {
			return aboutCode(f.language, textOf(view, f.Path))
		}
	}
	return firstSentence(cmp.Or(textOf(view, path.Join(folder, "README.md")), textOf(view, path.Join(folder, "README.rst"))))
}

func aboutSource(source *index.Source) string {
	if source.Lang().IsCode() {
		return aboutCode(source.Lang(), source.Redacted())
	}
	if source.Role == index.RoleData {
		return ""
	}
	preface := source.Redacted()
	if sections := unwrap(sectionsOf(source, -1)); len(sections) > 1 {
		preface = preface[:sections[0].Range.Start]
	}
	return firstSentence(preface)
}

func aboutCode(language *lang.Language, text string) string {
	text = text[:min(len(text), headBytes)]
	if language.Name != "go" {
		comment := leadingComment.FindString(text)
		if language.Family == "javascript" && !strings.HasPrefix(text[len(comment):], "\n\n") {
			return "" // it is about the first definition
		}
		return commentSentence(comment)
	}
	head, _, _ := strings.Cut(text, "\npackage ")
	if found := packageComment.FindStringSubmatch(head); found != nil {
		return commentSentence(found[1])
	}
	return ""
}

func commentSentence(comment string) string {
	return firstSentence(commentMarks.ReplaceAllString(comment[:min(len(comment), headBytes)], ""))
}

// firstSentence returns the start of a text's first paragraph of prose,
// or "" if that is a licence or comes only after other matter.
func firstSentence(text string) string {
	const paragraphsTried, leastWords = 6, 3
	text = strings.ToValidUTF8(text[:min(len(text), headBytes)], "")
	paragraphs := strings.SplitN(strings.TrimSpace(text), "\n\n", paragraphsTried+1)
	for at, paragraph := range paragraphs[:min(len(paragraphs), paragraphsTried)] {
		isIndented := strings.HasPrefix(paragraph, "  ")
		paragraph = strings.TrimSpace(paragraph)
		isHeading := strings.HasPrefix(paragraph, "#") || strings.Contains(paragraph, "\n==") || strings.Contains(paragraph, "\n--") || strings.Contains(paragraph, "\n~~")
		if boilerplate.MatchString(paragraph) || isHeading && at > 1 {
			break
		}
		if paragraph == "" || isHeading || isIndented || strings.ContainsRune("<[!.|-=~*`:>", rune(paragraph[0])) {
			continue
		}
		sentence := syntax.Unmarked(paragraph)
		if end := sentenceEnd.FindStringIndex(sentence); end != nil {
			sentence = sentence[:end[1]-1]
		}
		if strings.Count(sentence, " ") >= leastWords-1 {
			return clip(sentence, maxAboutBytes)
		}
	}
	return ""
}

// clip cuts text to at most limit bytes, between words if it can, and marks the cut.
func clip(text string, limit int) string {
	const mark = "…"
	if len(text) <= limit {
		return text
	}
	text = strings.ToValidUTF8(text[:limit-len(mark)], "")
	if space := strings.LastIndexByte(text, ' '); space > limit/2 {
		text = text[:space]
	}
	return text + mark
}
