package lang

import (
	"bytes"
	"cmp"
	"encoding/json"
	"iter"
	"regexp"
	"strings"
)

// A jsonValue is a value as it is written, and where.
type jsonValue struct {
	at   int
	text string
}

// members yields the values of an object with their keys, or those of an array.
// It stops at the first syntax error.
func (v jsonValue) members() iter.Seq2[string, jsonValue] {
	return func(yield func(string, jsonValue) bool) {
		decoder := json.NewDecoder(strings.NewReader(v.text))
		opener, err := decoder.Token()
		if _, isCollection := opener.(json.Delim); err != nil || !isCollection {
			return
		}
		for decoder.More() {
			var key string
			if opener == json.Delim('{') {
				token, _ := decoder.Token() // an error here is Decode's too
				key, _ = token.(string)
			}
			var raw json.RawMessage
			if decoder.Decode(&raw) != nil {
				return
			}
			end := int(decoder.InputOffset())
			if !yield(key, jsonValue{v.at + end - len(raw), v.text[end-len(raw) : end]}) {
				return
			}
		}
	}
}

func (v jsonValue) member(wanted string) jsonValue {
	for key, value := range v.members() {
		if key == wanted {
			return value
		}
	}
	return jsonValue{}
}

// strings returns the value if it is a string, or else the strings in it.
func (v jsonValue) strings() (all []jsonValue) {
	if strings.HasPrefix(v.text, `"`) {
		return []jsonValue{v}
	}
	for _, value := range v.members() {
		if value.text[0] == '"' {
			all = append(all, value)
		}
	}
	return all
}

// notebookCells finds the code cells of a Jupyter notebook. Each line of code
// stays where it stands in the JSON, so a finding opens at its place.
func notebookCells(text string) Embedded {
	e := Embedded{Language: "python", Code: bytes.Repeat([]byte(" "), len(text))}
	at := 0 // the end of the last line of code
	for key, value := range (jsonValue{text: text}).members() {
		if key == "metadata" {
			kernel := strings.ToLower(cmp.Or(value.member("kernelspec").member("language").text, value.member("language_info").member("name").text))
			if kernel == `"r"` || kernel == `"julia"` {
				e.Language = strings.Trim(kernel, `"`)
			}
		}
		if key != "cells" {
			continue
		}
		e.Authored = noCode("", text).Code
		for _, cell := range value.members() {
			lines := cell.member("source").strings()
			isCode := cell.member("cell_type").text == `"code"` && len(lines) > 0 && !isForeignCell(lines[0].text)
			for _, line := range lines {
				copy(e.Authored[line.at:], blankEscapes.Replace(line.text))
				if isCode {
					e.Comments, at = append(e.Comments, Region{at, line.at + 1, Comment}), line.at+len(line.text)-1
					unescapeInPlace(e.Code[line.at:at], line.text)
				}
			}
		}
	}
	e.Comments = append(e.Comments, Region{at, len(text), Comment})
	blankMagics(e.Code)
	return e
}

var blankEscapes = strings.NewReplacer(`\\`, `\\`, `\n`, "  ", `\t`, "  ", `\r`, "  ")

// isForeignCell reports whether a magic such as %%bash hands the cell to another language.
func isForeignCell(quoted string) bool {
	magic, found := strings.CutPrefix(quoted, `"%%`)
	return found && !strings.HasPrefix(magic, "time") && !strings.HasPrefix(magic, "capture")
}

// unescapeInPlace writes a JSON string's text to code so that every word keeps
// its offset. A line break takes the place of the opening quote.
func unescapeInPlace(code []byte, quoted string) {
	code[0] = '\n'
	for at := 1; at < len(code); {
		if quoted[at] != '\\' {
			code[at] = quoted[at]
			at++
			continue
		}
		// Neighbouring escapes close up, so that \"\"\" still opens a docstring.
		for to := at; at < len(code) && quoted[at] == '\\'; at += 2 {
			switch escaped := quoted[at+1]; escaped {
			case 'n':
				if to = at + 2; to < len(code) {
					code[at+1] = '\n'
				}
			case '"', '\\', '/':
				code[to] = escaped
				to++
			case 'u':
				copy(code[to:], "__")
				to += 2
			}
		}
	}
}

// blankMagics hides the lines that IPython takes for itself, and joins those that a backslash continues.
func blankMagics(code []byte) {
	at := 0
	for line := range bytes.Lines(bytes.Clone(code)) {
		switch content := bytes.TrimSpace(line); {
		case bytes.HasPrefix(line, []byte("%time ")): // the rest is a statement, which must not be indented
			copy(code[at:], "_time;")
		case len(content) > 1 && (content[0] == '%' || content[0] == '!') && content[1] != '=' && content[1] != ' ':
			Blank(code[at : at+len(line)])
		case bytes.HasSuffix(content, []byte(`\`)):
			code[at+bytes.LastIndexByte(line, '\\')], code[at+len(line)-1] = ' ', ' '
		}
		at += len(line)
	}
}

var lineJoint = regexp.MustCompile(`\\n(?:",\s*")?`)

// Readable returns a stretch of a file's code as its author sees it, which in a notebook is without JSON's escapes.
func (l *Language) Readable(code string) string {
	if l.Name != "notebook" {
		return code
	}
	return strings.NewReplacer(`\"`, `"`, `\\`, `\`).Replace(lineJoint.ReplaceAllString(code, "\n"))
}
