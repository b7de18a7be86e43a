package lower

import (
	"regexp"
	"strings"

	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
	"isolate-ls/internal/index/xref/facts"
	"isolate-ls/internal/lang"
)

// forCGrammar blanks what can cost the grammar the declarations around it:
// each #define, whose span it returns, and the macros that only annotate.
func forCGrammar(language *lang.Language, text string) (code string, defines []syntax.Span) {
	shown, bare := []byte(text), []byte(text)
	for region := range language.Scan(text) {
		lang.Blank(bare[region.Start:region.End])
	}
	for at := 0; at < len(text); {
		end := at
		for more := true; more && end < len(text); {
			line, _, _ := strings.Cut(text[end:], "\n")
			end, more = min(end+len(line)+1, len(text)), strings.HasSuffix(line, `\`)
		}
		if line := strings.TrimSpace(string(bare[at:end])); strings.HasPrefix(line, "#") {
			if strings.HasPrefix(strings.TrimSpace(line[1:]), "define") {
				defines = append(defines, syntax.Span{Start: at, End: at + len(strings.TrimRight(text[at:end], " \n"))})
				for each := at; each < end; each++ { // a comment that starts here may go on below
					if bare[each] != ' ' && bare[each] != '\n' || text[each] == '"' || !strings.Contains(text[at:end], "/*") || strings.Contains(text[at:end], "*/") {
						lang.Blank(shown[each : each+1])
					}
				}
			}
			lang.Blank(bare[at:end])
		}
		at = end
	}
	blankAnnotations(string(bare), shown)
	return string(shown), defines
}

func isCapitals(word string) bool {
	return len(word) > 3 && strings.Contains(word, "_") && word == strings.ToUpper(word) && (word[0] == '_' || word[0] >= 'A')
}

var (
	// declarationStart is a type and then a name, or a keyword that starts a declaration.
	declarationStart = regexp.MustCompile(`^\s+(?:[A-Za-z_][\w:]*(?:[\s*&]+[A-Za-z_]|\s*<)|(?:auto|operator|explicit|template|namespace|class|struct|typedef)\b)`)
	// startsMember is what comes before a declaration, perhaps with other macros that stand for some.
	startsMember = regexp.MustCompile(`(?:^|[;}]|\b(?:struct|union|class)\b[\w\s]*\{)(?:\s+[A-Z][A-Z\d]*_[A-Z\d_]+)*$`)
	numbersOnly  = regexp.MustCompile(`^\([\d, ]+\)`)
)

// blankAnnotations finds the likes of API_EXPORT int f(), class API_EXPORT C {, int PRINTF_LIKE(1, 2) f() and f() NO_THROW {.
func blankAnnotations(bare string, shown []byte) {
	const reach = 120
	for word, ok := words.Next(bare, 0); ok; word, ok = words.Next(bare, word.End) {
		if !isCapitals(bare[word.Start:word.End]) {
			continue
		}
		before, after := strings.TrimRight(bare[max(0, word.Start-reach):word.Start], " \t\n"), bare[word.End:min(len(bare), word.End+reach)]
		line := bare[max(0, word.Start-reach):word.Start]
		line = line[strings.LastIndexByte(line, '\n')+1:]
		numbers := numbersOnly.FindString(after)
		next := strings.TrimLeft(after[len(numbers):], " \t\n")
		startsWord := next != "" && words.IsWordByte(next[0])
		isDeclarationLine := line != "" && words.IsWordByte(line[0]) && !strings.Contains(line, "=")
		isAlone := strings.TrimSpace(line) == "" && strings.HasPrefix(after, "\n") && startsMember.MatchString(before) && !strings.HasPrefix(next, "(")
		if isAlone || declarationStart.MatchString(after) || numbers != "" && isDeclarationLine ||
			startsWord && (strings.HasSuffix(before, "class") || strings.HasSuffix(before, "struct")) && strings.ContainsAny(strings.SplitN(next, "\n", 2)[0], "{:") && !strings.Contains(strings.SplitN(next, "\n", 2)[0], "=") ||
			strings.HasSuffix(before, ")") && isDeclarationLine && numbers == "" && strings.ContainsAny(next[:min(1, len(next))], ";{") {
			lang.Blank(shown[word.Start : word.End+len(numbers)])
		}
	}
}

// cMacro parses a macro's text as the statements or the expression that it nearly always is.
func cMacro(b *builder, span syntax.Span) {
	text := b.code[:span.End]
	keyword, _ := words.Next(text, span.Start)
	name, ok := words.Next(text, keyword.End)
	if !ok {
		return
	}
	d := b.declareIn(b.scope, text[name.Start:name.End], name.Start, facts.Variable, span)
	d.Flags = flagIf(b.isSourceFile(), facts.Private)
	b.inFunction(d, func() {
		body := syntax.Span{Start: name.End, End: span.End}
		if list, _, closed := strings.Cut(text[name.End:], ")"); closed && strings.HasPrefix(list, "(") {
			d.Kind, body.Start = facts.Function, name.End+len(list)+1
			for word, ok := words.Next(text[:body.Start], name.End); ok; word, ok = words.Next(text[:body.Start], word.End) {
				param := &node{Span: syntax.Span{Start: word.Start, End: word.End}}
				b.param(param, param, nil).Flags = flagIf(strings.HasPrefix(text[word.End:], "..."), facts.Variadic)
			}
			if strings.Contains(list, "...") {
				b.param(nil, &node{Span: span}, nil).Flags = facts.Variadic
			}
		}
		if code := text[body.Start:]; !strings.ContainsAny(code, "ghijklmnopqrstvwyz") && !strings.Contains(code, "_") { // a number
			return
		}
		root := b.fragment(body, "void f(){", "\n;}")
		b.returned(b.inFragment(func() *expr {
			if statements := root.First().Get("body"); statements != nil && len(root.All()) == 1 {
				return b.children(statements)
			}
			return b.expr(root)
		}))
	})
}

var generator = regexp.MustCompile(`^[A-Z][A-Z0-9_]+\(([a-z]\w+)[,)]`)

// cGenerated takes DEFINE_LIST(name, …) at the margin to define name. No scope lists it, so it is only ever offered as a guess.
func cGenerated(b *builder) {
	at := 0
	for line := range strings.Lines(b.code) {
		if 'A' <= line[0] && line[0] <= 'Z' {
			if match := generator.FindStringSubmatchIndex(line); match != nil && len(b.file.Top.Named(line[match[2]:match[3]])) == 0 {
				scope := &facts.Scope{Kind: facts.ModuleScope, File: b.file}
				b.declareIn(scope, line[match[2]:match[3]], at+match[2], facts.Variable, syntax.Span{Start: at, End: at + len(strings.TrimSpace(line))})
			}
		}
		at += len(line)
	}
}
