package syntax

import (
	"strings"

	"isolate-ls/internal/lang"
)

var (
	luaClosers = map[string]string{
		"function": "end", "if": "end", "do": "end", "repeat": "until", "(": ")", "{": "}", "[": "]",
	}
	luaOperators = words(`= == ~= <= >= < > + - * / % ^ & | ~ . : , and or`)
)

// scanLua finds Lua's definitions from its tokens. Every block closes with a
// keyword, so pairing those gives exact ranges.
func scanLua(text string, _ []byte, found *facts) {
	ts := lexLua(text, found)
	pairLua(ts, found)
	nestedUntil := 0   // the end of the outermost open function or bracket
	assignedUntil := 0 // the offset at which the last variable ended
	for i, t := range ts {
		switch {
		case t.text == "function" && t.partner > 0:
			if d, ok := luaFunction(ts, i); ok {
				found.definitions = append(found.definitions, d)
			}
		case t.text == "=" && i > nestedUntil && t.Start > assignedUntil && ts.at(i+1).text != "function":
			if d, ok := luaVariable(ts, i); ok {
				found.definitions, assignedUntil = append(found.definitions, d), d.span.End
			}
		}
		if t.text != "if" && t.text != "do" {
			nestedUntil = max(nestedUntil, t.partner)
		}
	}
}

func lexLua(text string, found *facts) tokens {
	var ts tokens
	lua := lang.Named("lua")
	for at := skipSpace(text, 0); at < len(text); {
		end, c := at+1, text[at]
		_, _, commentEnd := lua.CommentAt(text, at)
		if at == 0 && c == '#' {
			commentEnd = lineEnd(text, at)
		}
		comment := commentEnd > at
		switch {
		case comment:
			end = commentEnd
		case isWordByte(c):
			end = skipWord(text, at)
		case c == '"' || c == '\'' || c == '[':
			stringEnd, _ := lua.StringAt(text, at)
			end = max(end, stringEnd)
		case strings.IndexByte("=~<>", c) >= 0 && strings.HasPrefix(text[end:], "="):
			end++
		}
		if comment {
			found.comments = append(found.comments, Span{at, end})
		} else {
			ts = append(ts, token{Span: Span{at, end}, text: text[at:end], first: startsLine(text, at)})
		}
		at = skipSpace(text, end)
	}
	return ts
}

// pairLua gives each opener its partner. What is left open closes with the file.
func pairLua(ts tokens, found *facts) {
	var open []int
	for i, t := range ts {
		switch t.text {
		case "end", "until", ")", "}", "]":
			if len(open) == 0 || luaClosers[ts[open[len(open)-1]].text] != t.text {
				found.errors = append(found.errors, t.Start)
			}
			if len(open) > 0 {
				ts[open[len(open)-1]].partner, open = i, open[:len(open)-1]
			}
		default:
			if luaClosers[t.text] != "" {
				open = append(open, i)
			}
		}
	}
	for _, i := range open {
		ts[i].partner = len(ts) - 1
		found.errors = append(found.errors, ts[i].Start)
	}
}

// luaFunction reads the function whose keyword is token i, if it has a name.
func luaFunction(ts tokens, i int) (definition, bool) {
	parameters := i + 1
	for ts.at(parameters).isWord() && ts.at(parameters).text != "function" || isLuaDot(ts.at(parameters)) {
		parameters++
	}
	if ts.at(parameters).text != "(" {
		return definition{}, false
	}
	end := ts[ts[i].partner].End
	d := definition{kind: Function, body: Span{min(ts[ts[parameters].partner].End, ts[ts[i].partner].Start), end}}
	start := i
	switch before := ts.at(i - 1).text; {
	case parameters > i+1:
		d.name = Span{ts[i+1].Start, ts[parameters-1].End}
	case before == "=" && ts.at(i-2).text == "]" && ts.at(i-3).isString():
		start, d.name = i-4, ts[i-3].Span
		if ts.at(start-1).isWord() && !ts.at(start).first {
			start, d.owner = luaTarget(ts, start)
		}
	case before == "=":
		start, d.name = luaTarget(ts, i-1)
	case before == "," && ts.at(i-2).isString() && ts.at(i-3).text == "(" && ts.at(i-4).text == "it":
		start, d.name, d.titled, d.test = i-4, ts[i-2].Span, true, true
		end = max(end, ts[ts[i-3].partner].End)
	}
	if ts.at(start-1).text == "local" {
		start--
	}
	d.span = Span{ts.at(start).Start, end}
	return d, !d.name.empty()
}

func isLuaDot(t token) bool { return t.text == "." || t.text == ":" }

// luaTarget reads backwards the dotted name that ends before token i.
func luaTarget(ts tokens, i int) (start int, name Span) {
	last := i - 1
	if ts.at(last).text == ">" { // <const>
		last -= 3
	}
	if !ts.at(last).isWord() {
		return i, Span{}
	}
	start = last
	for ts.at(start-1).text == "." && ts.at(start-2).isWord() {
		start -= 2
	}
	return start, Span{ts[start].Start, ts[last].End}
}

// luaVariable reads the top-level assignment whose = is token i. Imports do not count.
func luaVariable(ts tokens, i int) (definition, bool) {
	start, name := luaTarget(ts, i)
	if ts.at(start-1).text == "local" {
		start--
	}
	if name.empty() || !ts[start].first || ts.at(i+1).text == "require" {
		return definition{}, false
	}
	end := i + 1
	for end < len(ts) && (!ts[end].first || luaOperators[ts[end].text] || luaOperators[ts[end-1].text]) {
		end = ts.after(end)
	}
	return definition{kind: Variable, name: name, span: Span{ts[start].Start, ts[end-1].End}}, true
}
