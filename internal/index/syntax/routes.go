package syntax

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"isolate-ls/internal/lang"
)

// Web frameworks of every language register a handler in one way: a method, a
// path, and a function or a block. So routes are read from the text, and no
// query needs a pattern for them.

const httpMethods = `get|post|put|patch|delete|head|options`

var (
	// routeSigns spares nearly every file the search.
	routeSigns = []string{`("/`, `('/`, "(`/", ` "/`, ` '/`, `HandleFunc(`, `Handle(`, `Route::`, `app.`, `routes.`, `router.`}
	// routeCall matches up to a route's path. Its groups are the receiver, the method and the bracket.
	routeCall = regexp.MustCompile(`(?i)(?:([\w$]*)(?:\(\w*\))?(?:\.|::|->|:)|^|[^\w.])(?:Map)?(` + httpMethods + `|all|any|route|handle(?:func)?|websocket|ws)(?: ?(\()\s*| )$`)
	routePath = regexp.MustCompile(`^(?:[A-Z]+ )?/`)
	// handlerSign is in the head of a function literal.
	handlerSign = regexp.MustCompile(`=>|\s->|\b(?:function|func|fn|lambda)\b|\|\s*(?:async|\{)|\)\s*(?:async\s*)?\{`)
	// trailingBlock is a handler after the arguments.
	trailingBlock = regexp.MustCompile(`^(?: ?\{|(?:, [^\n]*?)? do\b)`)
	methodCall    = regexp.MustCompile(`\b(` + httpMethods + `)\(`)
	methodKey     = regexp.MustCompile(`\bmethod: *\[?["'](\w+)`)
	handlerKey    = regexp.MustCompile(`\bhandler(?: ?\(|: *(?:async\b|function\b|\(|\w+ =>))`)
	chainedCall   = regexp.MustCompile(`^\s*\.(?:all|` + httpMethods + `)\(`)

	// A router's paths need no leading slash. A client's calls look like routes, and are none.
	routers = words("app router routes Route")
	clients = words("http https $ jQuery axios client request agent cy page")

	blockLayout = compileLayout(&lang.Layout{Rules: []lang.Rule{{Kind: lang.Skip, Pattern: "."}}, Continues: `(?:end|rescue|ensure|else)\b`})
)

// findRoutes adds the handlers that have no name but their method and path.
func findRoutes(l *lang.Language, text string, found *facts) {
	if l.Family == "c" || !slices.ContainsFunc(routeSigns, func(sign string) bool { return strings.Contains(text, sign) }) {
		return
	}
	masked := sync.OnceValue(func() *mask { return maskOf(&l.Syntax, text) })
	for region := range l.Scan(text) {
		path := Span{region.Start, region.End}
		if region.Kind == lang.String && followsPathKey(text, path) {
			if d, ok := routeObject(masked(), path); ok {
				found.definitions = append(found.definitions, d)
			}
		}
		if region.Kind != lang.String || !followsRouteWord(text, path.Start) {
			continue
		}
		from := max(0, path.Start-maxRouteCallBytes)
		call := routeCall.FindStringSubmatchIndex(text[from:path.Start])
		if call == nil || unquote(text, path) == path {
			continue
		}
		receiver := text[from+max(0, call[2]) : from+max(0, call[3])]
		if clients[receiver] || !routers[receiver] && !routePath.MatchString(unquote(text, path).of(text)) {
			continue
		}
		method := Span{from + call[4], from + call[5]}
		start := skipWordBack(text, method.Start)
		if call[2] >= 0 {
			start = from + call[2]
		}
		if d, ok := routeAt(masked(), start, method, path, call[6] >= 0); ok {
			found.definitions = append(found.definitions, d)
		}
	}
}

const maxRouteCallBytes = 80

// followsRouteWord is a quick test of the word before a string, as the pattern is slow.
func followsRouteWord(text string, at int) bool {
	end := skipSpaceBack(text, at)
	if end > 0 && text[end-1] == '(' {
		end = skipSpaceBack(text, end-1)
	}
	return routeWords[strings.TrimPrefix(strings.ToLower(text[skipWordBack(text, end):end]), "map")]
}

var routeWords = words(strings.ReplaceAll(httpMethods, "|", " ") + " all any route handle handlefunc websocket ws")

func routeAt(m *mask, start int, method, path Span, bracketed bool) (definition, bool) {
	d := definition{kind: Route, name: path, titled: true, prefix: strings.ToUpper(method.of(m.code)) + " "}
	end := path.End
	if bracketed {
		end = max(end, m.after(method.End+strings.IndexByte(m.bare[method.End:], '(')))
	}
	if d.prefix == "ROUTE " || strings.HasPrefix(d.prefix, "HANDLE") {
		// The methods are chained behind the path, or wrap the handlers.
		for next := chainedCall.FindString(m.bare[end:]); next != ""; next = chainedCall.FindString(m.bare[end:]) {
			end = m.after(end + len(next) - 1)
		}
		d.prefix = methodsCalled(m, Span{path.End, end})
	}
	block := trailingBlock.FindString(m.bare[end:lineEnd(m.bare, end)])
	switch sign := handlerSign.FindStringIndex(m.bare[path.End:end]); {
	case block != "" && startsLine(m.bare, start):
		d.body.Start = end + len(block) - 1
		if end = m.after(d.body.Start); m.bare[d.body.Start] != '{' {
			d.body.Start--
			end = (&outliner{layout: blockLayout, mask: m}).statement(&blockLayout.rules[0], Span{start, start}, len(m.bare)).End
		}
	case sign != nil:
		// The signature takes in the handler's parameters, up to a brace or the line's end.
		d.body.Start = path.End + sign[0]
		d.body.Start += strings.IndexAny(m.bare[d.body.Start:end-1]+"\n", "{\n")
	default:
		return d, false
	}
	if strings.HasPrefix(m.bare[end:], ";") {
		end++
	}
	d.span, d.body.End = Span{start, end}, end
	return d, true
}

func followsPathKey(text string, path Span) bool {
	before := text[:skipSpaceBack(text, path.Start)]
	return (strings.HasSuffix(before, "url:") || strings.HasSuffix(before, "path:")) && strings.HasPrefix(unquote(text, path).of(text), "/")
}

// routeObject reads a route that is written as {method: "GET", url: "/a", handler: …}.
func routeObject(m *mask, path Span) (definition, bool) {
	const maxSiblings = 100
	after, _ := slices.BinarySearchFunc(m.brackets, path.Start, func(pair Span, at int) int { return pair.Start - at })
	for _, object := range slices.Backward(m.brackets[max(0, after-maxSiblings):after]) {
		if !object.contains(path) {
			continue
		}
		method, handler := methodKey.FindStringSubmatch(object.of(m.code)), handlerKey.FindStringIndex(object.of(m.bare))
		if method == nil || handler == nil || m.bare[object.Start] != '{' {
			break
		}
		return definition{kind: Route, span: object, name: path, titled: true, bodiless: true, prefix: strings.ToUpper(method[1]) + " "}, true
	}
	return definition{}, false
}

// methodsCalled returns a prefix such as "GET|POST " for the calls that are outside all brackets in span.
func methodsCalled(m *mask, span Span) (prefix string) {
	for at := span.Start; at < span.End; {
		call := methodCall.FindStringSubmatchIndex(m.bare[at:span.End])
		if call == nil || handlerSign.MatchString(m.bare[at:at+call[0]]) {
			break
		}
		prefix = strings.Replace(prefix, " ", "|", 1) + strings.ToUpper(m.bare[at+call[2]:at+call[3]]) + " "
		at = m.after(at + call[1] - 1)
	}
	return prefix
}
