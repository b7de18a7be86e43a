package lang

import (
	"iter"
	"regexp"
	"slices"
	"strings"
)

// embedders lists the formats that hold code of another language.
var embedders = []*Language{
	component("vue", ".vue"), component("svelte", ".svelte"), component("html", ".html .htm .xhtml .ejs .hbs .njk .twig .cshtml .jsp .gohtml"),
	{
		Name: "astro", Family: "javascript", Files: list(".astro"), Syntax: Syntax{BlockComments: markupComment}, Embeds: astroScripts,
		Imports: ScriptImports, Namespaced: true, ExplicitSelf: true,
	},
	{
		Name: "notebook", Family: "python", Files: list(".ipynb"), Embeds: notebookCells,
		Imports: PythonImports, LastWins: true, ExplicitSelf: true, Decorators: true,
	},
	{Name: "rmarkdown", Family: "r", Files: list(".rmd .qmd"), Embeds: codeChunks, Imports: PathImports, LastWins: true, ExplicitSelf: true},
}

func component(name, files string) *Language {
	return &Language{
		Name: name, Family: "javascript", Files: list(files), Syntax: Syntax{BlockComments: markupComment}, Embeds: scripts,
		Imports: ScriptImports, Namespaced: true, ExplicitSelf: true, Decorators: true,
	}
}

// Embedded is the code inside a file of another format.
type Embedded struct {
	// Language names the code's language.
	Language string
	// Code is as long as the file, and blank wherever that has no code.
	Code []byte
	// Comments is the stretches outside the code that cannot use its names.
	Comments []Region
	// Authored, if not nil, is the file without what a program put there.
	Authored []byte
}

func noCode(language, text string) Embedded {
	e := Embedded{Language: language, Code: []byte(text)}
	Blank(e.Code)
	return e
}

// Extract returns the language to parse a file as, and the text to parse, in
// which every offset is that of the file. Most files come back as they are.
func (l *Language) Extract(text string) (*Language, string) {
	if l.Embeds == nil {
		return l, text
	}
	e := l.Embeds(text)
	return Named(e.Language), string(e.Code)
}

// Authored returns text with a notebook's outputs and metadata blanked.
func (l *Language) Authored(text string) string {
	if l.Name == "notebook" {
		if authored := l.Embeds(text).Authored; authored != nil {
			return string(authored)
		}
	}
	return text
}

// Scan is Syntax.Scan, which reads embedded code by its own language's syntax.
// A component's template counts as code, since it calls the script's functions.
func (l *Language) Scan(text string) iter.Seq[Region] {
	if l.Embeds == nil {
		return l.Syntax.Scan(text)
	}
	e := l.Embeds(text)
	all := slices.AppendSeq(e.Comments, Named(e.Language).Scan(string(e.Code)))
	slices.SortStableFunc(all, func(a, b Region) int { return a.Start - b.Start })
	return func(yield func(Region) bool) {
		at := 0
		for _, region := range all {
			if region.Start = max(region.Start, at); region.Start < region.End {
				if at = region.End; !yield(region) {
					return
				}
			}
		}
	}
}

var (
	rawTextTag = regexp.MustCompile(`(?i)^<(script|style)((?:\s(?:"[^"]*"|'[^']*'|[^'">])*)?)>`)
	scriptType = regexp.MustCompile(`(?i)\s(?:lang|type) *= *["']?(?:text/|application/)?([\w+-]+)`)
	// scriptLanguages leaves out the types of script that are data or templates.
	scriptLanguages = map[string]string{
		"ts": "typescript", "typescript": "typescript", "tsx": "tsx",
		"js": "", "jsx": "", "javascript": "", "module": "", "babel": "",
	}
)

// scripts finds the script elements of a page or a component.
func scripts(text string) Embedded {
	const maxTagBytes = 1000
	e, markup := noCode("javascript", text), Syntax{BlockComments: markupComment}
	for at := 0; ; at++ {
		skipped := strings.IndexByte(text[at:], '<')
		if skipped < 0 {
			return e
		}
		at += skipped
		if _, _, end := markup.CommentAt(text, at); end > at {
			e.Comments, at = append(e.Comments, Region{at, end, Comment}), end-1
			continue
		}
		tag := rawTextTag.FindStringSubmatch(text[at:min(len(text), at+maxTagBytes)])
		if tag == nil || strings.HasSuffix(tag[2], "/") {
			continue
		}
		start := at + len(tag[0])
		content, _, _ := strings.Cut(text[start:], "</"+tag[1])
		at = start + len(content) - 1
		language, isScript := "", strings.EqualFold(tag[1], "script")
		if written := scriptType.FindStringSubmatch(tag[2]); written != nil && isScript {
			language, isScript = scriptLanguages[strings.ToLower(written[1])]
		}
		if !isScript {
			e.Comments = append(e.Comments, Region{start, start + len(content), Comment})
			continue
		}
		// The line breaks keep one script's last statement apart from the next one's first.
		e.Code[start-1] = '\n'
		if copy(e.Code[start:], content); language != "" {
			e.Language = language
		}
	}
}

func astroScripts(text string) Embedded {
	const fence = "---\n"
	start := len(text) - len(strings.TrimLeft(text, " \n"))
	rest, opens := strings.CutPrefix(text[start:], fence)
	code, _, _ := strings.Cut(rest, "\n---")
	if !opens {
		code = ""
	}
	// A tag in the front matter's strings is no element.
	markup := []byte(text)
	start = len(text) - len(rest)
	Blank(markup[start : start+len(code)])
	e := scripts(string(markup))
	e.Language = "typescript"
	copy(e.Code[start:], code)
	return e
}

var codeChunk = regexp.MustCompile("(?ms)^ *```+ *\\{(r|python|julia)\\b[^\\n]*\\n(.*?)^ *```")

// codeChunks finds the chunks of an R Markdown or Quarto document that are in the first one's language.
func codeChunks(text string) Embedded {
	e, at := noCode("r", text), 0
	for number, chunk := range codeChunk.FindAllStringSubmatchIndex(text, -1) {
		if language := text[chunk[2]:chunk[3]]; number == 0 || language == e.Language {
			e.Language, e.Comments, at = language, append(e.Comments, Region{at, chunk[4], Comment}), chunk[5]
			copy(e.Code[chunk[4]:], text[chunk[4]:chunk[5]])
		}
	}
	e.Comments = append(e.Comments, Region{at, len(text), Comment})
	return e
}
