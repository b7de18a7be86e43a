package syntax

import (
	"slices"
	"strings"
)

var byName, byFile = indexLanguages()

func indexLanguages() (byName, byFile map[string]*language) {
	byName, byFile = map[string]*language{}, map[string]*language{}
	for _, lang := range languages {
		byName[lang.name] = lang
		for _, file := range lang.files {
			byFile[file] = lang
		}
	}
	return byName, byFile
}

// LanguageOf names the language of a file by its extension or well-known name,
// and is "text" for any other.
func LanguageOf(path string) string { return languageOf(path).name }

// IsCode reports whether language is a programming language that Parse knows.
func IsCode(language string) bool {
	lang := byName[language]
	return lang != nil && lang.prose == nil
}

func languageOf(path string) *language {
	base := strings.TrimSuffix(baseName(path), ".in") // a template, as config.h.in is
	if lang := byFile[base]; lang != nil {
		return lang
	}
	if dot := strings.LastIndexByte(base, '.'); dot >= 0 {
		if lang := byFile[strings.ToLower(base[dot:])]; lang != nil {
			return lang
		}
	}
	return plainText
}

func baseName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

// detect refines the language of a path by the file's content.
func detect(path, text string) *language {
	lang := languageOf(path)
	if lang == plainText && strings.HasPrefix(text, "#!") {
		return byShebang(text[2:lineEnd(text, 0)])
	}
	if lang == plainText && IsPlainDocument(path) {
		return plainProse
	}
	if lang.refine != nil {
		return byName[lang.refine(path, text)]
	}
	return lang
}

func byShebang(command string) *language {
	for word := range strings.FieldsSeq(command) {
		program := strings.TrimRight(baseName(word), "0123456789.")
		if program == "env" || strings.HasPrefix(word, "-") || strings.Contains(word, "=") {
			continue
		}
		for _, lang := range languages {
			if slices.Contains(lang.interpreters, program) {
				return lang
			}
		}
		break
	}
	return plainText
}
