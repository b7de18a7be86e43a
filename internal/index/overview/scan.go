package overview

import (
	"bytes"
	"path"
	"regexp"
	"strings"

	"isolate-ls/internal/index/words"
	"isolate-ls/internal/lang"
)

const (
	// maxStatementBytes bounds an import that runs over several lines.
	maxStatementBytes = 2000
	// maxDeclared bounds the work on a file of tables.
	maxDeclared = 1000
)

var (
	mainFunction = regexp.MustCompile(`^(func main\(\)|(pub )?(async )?fn main\(|(int |fun )?main ?\(.*[^;]$|if __name__ ==|(public )?static .*\b[mM]ain\()`)
	buildTag     = regexp.MustCompile(`(?m)^//go:build [^!\n]*$`)
	typeKeywords = words.Set("class struct type interface trait protocol enum record object defmodule contract message data TABLE table")
	importStarts = words.Set("import from use using include require require_relative alias mod pub export")
	quotedModule = regexp.MustCompile(`(?:\bfrom|\bimport|\brequire(?:_relative)?|\binclude)[ (]*["'<]([^"'>\s]+)["'>]`)
	pythonImport = regexp.MustCompile(`^(?:from ([\w.]+) import \(?([\w, ]*)|import ([\w.]+))`)
	dottedImport = regexp.MustCompile(`^(?:import|using|use|alias) (?:static |qualified )?((?:[\w.\\]|::)+)`)
	rustUse      = regexp.MustCompile(`^(?:pub(?:\(\w+\))? )?(?:use ([^;]+);|mod (\w+);)`)
	namingImport = regexp.MustCompile(`^(import |from \S+ import |(pub(\(\w+\))? )?use |export (type )?\{|(const|var|let) [\w{}, ]+ = require\()`)
	rustToken    = regexp.MustCompile(`\w+|[{},]`)
)

// scratch is the memory that scanning one file after another can share.
type scratch struct {
	text, code []byte
	seen       map[uint64]struct{}
}

// scan notes a source file's names, imports and main function, line by line.
func (f *file) scan(text []byte, own *scratch) {
	family, topLevelIndent := f.language.Family, 0
	if f.language.Namespaced {
		topLevelIndent = 4
	}
	if clear(own.seen); own.seen == nil {
		own.seen = map[uint64]struct{}{}
	}
	isScript := family == "go" && buildTag.Match(text[:max(0, bytes.Index(text, []byte("\npackage ")))])
	language := f.language
	if language.Embeds != nil && family != "javascript" { // a component's template uses names, where a notebook's prose does not
		var code string
		language, code = language.Extract(string(text))
		text = []byte(code)
	}
	// Imports are read from text, which keeps its strings, and names from own.code, which does not.
	own.code = append(own.code[:0], text...)
	for region := range language.Scan(string(text)) {
		if lang.Blank(own.code[region.Start:region.End]); region.Kind != lang.String {
			lang.Blank(text[region.Start:region.End])
		}
	}
	// Only some files can be a program, whatever their strings and tests hold.
	canRun := f.language.Embeds == nil && family != "go" && family != "bash" && (family != "rust" || stem(f.Path) == "main" || path.Base(f.folder) == "bin")
	at, number, conditions, inImport := 0, 0, 0, false
	for line := range bytes.Lines(text) {
		code := bytes.TrimLeft(line, " \t")
		indent, rest := len(line)-len(code), text[at+len(line)-len(code):]
		code = bytes.TrimSpace(code)
		bare := own.code[at+indent:][:len(code)]
		if at, number = at+len(line), number+1; len(code) == 0 {
			continue
		}
		importedBefore := len(f.importedNames)
		switch {
		case family == "go":
			inImport = f.noteGoImport(code, inImport)
			canRun = canRun || !isScript && string(code) == "package main"
		case len(code) < maxStatementBytes:
			f.noteImport(code, rest[:min(len(rest), maxStatementBytes)])
			inImport = f.noteImportedNames(code, inImport)
		}
		if bytes.HasPrefix(code, []byte("#if")) {
			conditions++
		} else if bytes.HasPrefix(code, []byte("#endif")) {
			conditions--
		}
		if f.mainLine == 0 && canRun && conditions == 0 && (indent == 0 || topLevelIndent > 0) && bytes.Contains(code, []byte("ain")) && mainFunction.Match(bare) {
			f.mainLine = number
		}
		f.noteNames(bare, len(code) < maxStatementBytes && indent <= topLevelIndent && len(f.importedNames) == importedBefore, own.seen)
	}
}

func (f *file) noteNames(code []byte, topLevel bool, seen map[uint64]struct{}) {
	note := func(key uint64) {
		if _, known := seen[key]; !known {
			seen[key], f.mentions = struct{}{}, append(f.mentions, key)
		}
	}
	var previous words.Word
	keywordEnd := 0
	for word, ok := words.Next(code, 0); ok; word, ok = words.Next(code, word.End) {
		if gap := code[previous.End:word.Start]; bytes.HasSuffix(gap, []byte(".")) || bytes.HasSuffix(gap, []byte("->")) {
			note(qualified(previous.Hash, word.Hash))
			note(qualified(0, word.Hash))
		} else {
			note(word.Hash)
		}
		if topLevel && len(f.declared) < maxDeclared {
			if f.language.Declares(string(code[word.Start:word.End])) {
				keywordEnd = word.End
			} else if f.declares(code, word, keywordEnd) {
				f.declared = append(f.declared, word.Hash)
				if previous.End == keywordEnd && typeKeywords[string(code[previous.Start:previous.End])] || bytes.HasSuffix(code, []byte("= struct {")) || bytes.HasSuffix(code, []byte(") type {")) {
					f.types = append(f.types, word.Hash)
				}
			}
		}
		previous = word
	}
}

// noteImportedNames notes the names in an import, which may run over several lines.
func (f *file) noteImportedNames(code []byte, inImport bool) (stillInImport bool) {
	if !inImport && !namingImport.Match(code) {
		return false
	}
	for word, ok := words.Next(code, 0); ok; word, ok = words.Next(code, word.End) {
		f.importedNames = append(f.importedNames, imported(word.Hash))
	}
	return bytes.ContainsAny(code[len(code)-1:], "({,") || inImport && !bytes.ContainsAny(code, ")};")
}

// declares leaves out Go's methods and C's prototypes, which define no top-level name.
func (f *file) declares(code []byte, word words.Word, keywordEnd int) bool {
	if f.language.Family == "c" && bytes.HasSuffix(code, []byte(");")) || bytes.HasPrefix(code, []byte("func (")) || bytes.HasPrefix(code, []byte("impl")) {
		return false
	}
	if f.language.Name == "zig" && bytes.HasSuffix(code, []byte(";")) && bytes.Contains(code[word.End:], append([]byte("."), code[word.Start:word.End]...)) {
		return false // const Pool = lib.Pool; is an import
	}
	// In C, "struct pool" is how the type is used too.
	if rest := bytes.TrimSpace(code[word.End:]); f.language.Family == "c" && bytes.HasSuffix(code[:word.Start], []byte("struct ")) && len(rest) > 0 && rest[0] != '{' && rest[0] != ':' {
		return false
	}
	return bytes.IndexByte(code[:word.Start], '(') < 0 && words.LooksDeclared(string(code), word, keywordEnd)
}

func (f *file) noteGoImport(code []byte, inBlock bool) (stillInBlock bool) {
	if !inBlock && !bytes.HasPrefix(code, []byte("import ")) {
		return false
	}
	if fields := bytes.Split(code, []byte(`"`)); len(fields) > 2 {
		f.specifiers = append(f.specifiers, string(fields[1]))
	}
	return inBlock && code[0] != ')' || bytes.HasSuffix(code, []byte("("))
}

// noteImport adds what a line imports, with slashes. rest is the text from that line on.
func (f *file) noteImport(code, rest []byte) {
	first, _ := words.Next(code, 0)
	if !importStarts[string(code[first.Start:first.End])] && !bytes.Contains(code, []byte("require")) && !bytes.Contains(code, []byte("@import")) &&
		!bytes.HasPrefix(code, []byte("} from")) {
		return
	}
	switch f.language.Imports {
	case lang.PythonImports:
		if found := pythonImport.FindSubmatch(code); found != nil {
			f.specifiers = append(f.specifiers, pythonModules(string(found[1])+string(found[3]), string(found[2]))...)
		}
	case lang.RustImports:
		if found := rustUse.FindSubmatch(rest); found != nil && found[2] != nil {
			f.specifiers = append(f.specifiers, "self/"+string(found[2]))
		} else if found != nil {
			f.specifiers = append(f.specifiers, rustPaths(string(found[1]))...)
		}
	case lang.ScriptImports, lang.PathImports, lang.LuaImports:
		if found := quotedModule.FindSubmatch(code); found != nil && f.language.Imports == lang.LuaImports {
			f.specifiers = append(f.specifiers, strings.ReplaceAll(string(found[1]), ".", "/"))
		} else if found != nil {
			f.specifiers = append(f.specifiers, string(found[1]))
		}
	default:
		if found := dottedImport.FindSubmatch(code); found != nil {
			f.specifiers = append(f.specifiers, strings.NewReplacer(".", "/", `\`, "/", "::", "/").Replace(string(found[1])))
		}
	}
}

// pythonModules gives a path for each imported name, as any may be a module.
func pythonModules(module, names string) (paths []string) {
	bare := strings.TrimLeft(module, ".")
	base := strings.ReplaceAll(bare, ".", "/")
	if dots := len(module) - len(bare); dots > 0 {
		base = "./" + strings.Repeat("../", dots-1) + base
	}
	for name := range strings.SplitSeq(names, ",") {
		name, _, _ = strings.Cut(strings.TrimSpace(name), " ")
		paths = append(paths, base+"/"+name)
	}
	return paths
}

// rustPaths spells out a tree such as a::{b, c::d}.
func rustPaths(tree string) (paths []string) {
	var components []string
	open := []int{0}
	for _, token := range append(rustToken.FindAllString(tree, -1), ",") {
		switch depth := open[len(open)-1]; token {
		case "{":
			open = append(open, len(components))
		case ",", "}":
			if len(components) > depth {
				paths = append(paths, strings.Join(components, "/"))
			}
			if token == "}" && len(open) > 1 {
				open = open[:len(open)-1]
			}
			components = components[:open[len(open)-1]]
		default:
			components = append(components, token)
		}
	}
	return paths
}
