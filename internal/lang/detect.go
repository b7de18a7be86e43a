package lang

import (
	"cmp"
	"slices"
	"strings"
)

// All lists every language.
var All = slices.Concat(documents, parsed, outlined, indented, schemas, configs, embedders)

var byName, byFile = func() (byName, byFile map[string]*Language) {
	byName, byFile = map[string]*Language{}, map[string]*Language{}
	for _, l := range All {
		byName[l.Name], l.Family = l, cmp.Or(l.Family, l.Name)
		for _, file := range l.Files {
			byFile[file] = l
		}
		for _, id := range l.EditorIDs {
			byName[id] = l
		}
	}
	return byName, byFile
}()

// Named returns the language with this name or editor's ID, or else plain text.
func Named(name string) *Language { return cmp.Or(byName[name], plainText) }

// Of returns the language of a file by its extension or well-known name, or else plain text.
func Of(path string) *Language {
	base := strings.TrimSuffix(baseName(path), ".in") // a template, as config.h.in is
	if l := byFile[base]; l != nil {
		return l
	}
	if dot := strings.LastIndexByte(base, '.'); dot >= 0 {
		if l := byFile[strings.ToLower(base[dot:])]; l != nil {
			return l
		}
		if strings.HasSuffix(base[:dot], ".html") { // a template, as page.html.erb is
			return byFile[".html"]
		}
		return cmp.Or(byFile[base[:strings.IndexByte(base, '.')]+".*"], plainText)
	}
	return plainText
}

// Detect refines the language of a path by the file's content.
func Detect(path, text string) *Language {
	l := Of(path)
	if l == plainText && strings.HasPrefix(text, "#!") {
		return byShebang(text[len("#!"):lineEnd(text, 0)])
	}
	if l.Refine != nil {
		return Named(l.Refine(path, text))
	}
	return l
}

func baseName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

func byShebang(command string) *Language {
	for word := range strings.FieldsSeq(command) {
		program := strings.TrimRight(baseName(word), "0123456789.")
		if program == "env" || strings.HasPrefix(word, "-") || strings.Contains(word, "=") {
			continue
		}
		for _, l := range All {
			if slices.Contains(l.Interpreters, program) {
				return l
			}
		}
		break
	}
	return plainText
}

var cppLineHeads = []string{"namespace ", "template <", "template<", "class ", "public:", "private:", "protected:", "using ", "virtual "}

// headerLanguage tells the language of a .h file from how its lines start.
func headerLanguage(path, text string) string {
	if strings.HasSuffix(path, ".c") {
		return "c"
	}
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "@interface ") || strings.HasPrefix(line, "@protocol ") {
			return "objective-c"
		}
		line = strings.TrimSpace(line)
		for _, head := range cppLineHeads {
			// The check of the line's end keeps out the prose of comments.
			if strings.HasPrefix(line, head) && (strings.ContainsAny(line[len(line)-1:], "{;:>") || strings.Count(line, " ") == 1) {
				return "cpp"
			}
		}
	}
	return "c"
}
