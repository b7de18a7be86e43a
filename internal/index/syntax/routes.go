package syntax

import (
	"cmp"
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
	routeCall = regexp.MustCompile(`(?i)(?:([\w$]*)(?:\(\w*\))?(?:\.|::|->|:)|^|[^\w.])(?:Map)?(` + httpMethods + `|all|any|route|handle(?:func)?|websocket|ws)(?:<[^()]*>)?(?: ?(\()\s*| )$`)
	routePath = regexp.MustCompile(`^(?:[A-Z]+ )?/`)
	// handlerSign is in the head of a function literal.
	handlerSign = regexp.MustCompile(`=>|\s->|\b(?:function|func|fn|lambda)\b|\|\s*(?:async|\{)|\)\s*(?:async\s*)?\{`)
	// trailingBlock is a handler after the arguments.
	trailingBlock = regexp.MustCompile(`^(?: ?\{|(?:, [^\n]*?)? do\b)`)
	methodCall    = regexp.MustCompile(`\b(` + httpMethods + `)\(`)
	methodKey     = regexp.MustCompile(`\bmethod: *\[?["'](\w+)`)
	handlerKey    = regexp.MustCompile(`\bhandler(?: ?\(|: *(?:async\b|function\b|\(|\w+ =>))`)
	chainedCall   = regexp.MustCompile(`^\s*\.(?:all|Methods|` + httpMethods + `)\(`)
	methodList    = regexp.MustCompile(`\.Methods\([^()]*\)|\bmethods? *= *[\[({]?[\w.,"' ]*`)
	listedMethod  = regexp.MustCompile(`(?i)(?:\b|Method)(` + httpMethods + `)\b`)

	// A router's paths need no leading slash. A client's calls look like routes, and are none.
	routers = words("app router routes Route")
	clients = words("http https $ jQuery axios client request agent cy page")

	blockLayout = compileLayout(&lang.Layout{Rules: []lang.Rule{{Kind: lang.Skip, Pattern: "."}}, Continues: `(?:end|rescue|ensure|else)\b`})
)

// A routeReader reads the routes of one file. Most files have none, and are never masked.
type routeReader struct {
	language *lang.Language
	text     string
	mask     func() *mask
	groups   func() *routeGroups
}

func newRouteReader(l *lang.Language, text string) *routeReader {
	masked := sync.OnceValue(func() *mask { return maskOf(&l.Syntax, text) })
	return &routeReader{l, text, masked, sync.OnceValue(func() *routeGroups { return groupsIn(masked()) })}
}

// A registration is a call that gives a router a path. It may have no handler.
type registration struct {
	start        int
	method, path Span
	// arguments ends with the path if they have no brackets.
	arguments Span
}

// findRoutes adds the handlers that have no name but their method and path.
func findRoutes(l *lang.Language, text string, found *facts) {
	if l.Family == "c" || !slices.ContainsFunc(routeSigns, func(sign string) bool { return strings.Contains(text, sign) }) {
		return
	}
	r := newRouteReader(l, text)
	for path := range r.strings {
		var d definition
		var isRoute bool
		if call, ok := r.registrationOf(path); ok {
			d, isRoute = r.handlerOf(call)
		} else if followsPathKey(text, path) {
			d, isRoute = routeObject(r.mask(), path)
		}
		if isRoute {
			found.definitions = append(found.definitions, d)
		}
	}
}

func (r *routeReader) strings(yield func(Span) bool) {
	for region := range r.language.Scan(r.text) {
		if region.Kind == lang.String && !yield(Span{region.Start, region.End}) {
			return
		}
	}
}

func (r *routeReader) registrationOf(path Span) (registration, bool) {
	text := r.text
	if !followsRouteWord(text, path.Start) {
		return registration{}, false
	}
	from := max(0, path.Start-maxRouteCallBytes)
	found := routeCall.FindStringSubmatchIndex(text[from:path.Start])
	if found == nil || unquote(text, path) == path {
		return registration{}, false
	}
	receiver, written := text[from+max(0, found[2]):from+max(0, found[3])], unquote(text, path).of(text)
	if clients[receiver] || !routers[receiver] && !routePath.MatchString(written) && (written != "" || receiver == "" || r.groups().prefixAt(from+found[4]) == "") {
		return registration{}, false
	}
	call := registration{method: Span{from + found[4], from + found[5]}, path: path, arguments: path}
	if call.start = skipWordBack(text, call.method.Start); found[2] >= 0 {
		call.start = from + found[2]
	}
	if found[6] >= 0 {
		call.arguments.End = max(path.End, r.mask().after(from+found[6]))
	}
	return call, true
}

// methodsOf returns such as "GET|POST", or nothing for any method, and where the calls end that give them.
func (r *routeReader) methodsOf(call registration) (methods string, end int) {
	m := r.mask()
	methods, end = strings.ToUpper(call.method.of(m.code)), call.arguments.End
	if methods != "ROUTE" && !strings.HasPrefix(methods, "HANDLE") {
		return methods, end
	}
	// The methods are chained behind the path, wrap the handlers, or are listed.
	for next := chainedCall.FindString(m.bare[end:]); next != ""; next = chainedCall.FindString(m.bare[end:]) {
		end = m.after(end + len(next) - 1)
	}
	if method, _, isSpelt := strings.Cut(unquote(m.code, call.path).of(m.code), " /"); isSpelt {
		return method, end
	}
	return cmp.Or(methodsCalled(m, Span{call.path.End, end}), methodsListed(m.code[call.path.End:end])), end
}

// pathOf returns the whole path, as far as the file shows it.
func (r *routeReader) pathOf(call registration) string {
	path := unquote(r.text, call.path).of(r.text)
	if head := routePath.FindString(path); head != "" {
		path = path[len(head)-1:]
	}
	return joinPaths(r.groups().prefixAt(call.method.Start), path)
}

const maxRouteCallBytes = 120

// followsRouteWord is a quick test of the word before a string, as the pattern is slow.
func followsRouteWord(text string, at int) bool {
	end := skipSpaceBack(text, at)
	if end > 0 && text[end-1] == '(' {
		end = skipSpaceBack(text, end-1)
		if end > 0 && text[end-1] == '>' {
			return true // type arguments
		}
	}
	return routeWords[strings.TrimPrefix(strings.ToLower(text[skipWordBack(text, end):end]), "map")]
}

var routeWords = words(strings.ReplaceAll(httpMethods, "|", " ") + " all any route handle handlefunc websocket ws")

func (r *routeReader) handlerOf(call registration) (definition, bool) {
	m, start, path := r.mask(), call.start, call.path
	d := definition{kind: Route, name: path, titled: true}
	methods, end := r.methodsOf(call)
	block := trailingBlock.FindString(m.bare[end:lineEnd(m.bare, end)])
	switch sign := handlerSign.FindStringIndex(m.bare[path.End:end]); {
	case block != "" && startsLine(m.bare, start):
		d.body = blockAt(m, start, end+len(block)-1)
		end = d.body.End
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
	d.span, d.body.End, d.label = Span{start, end}, end, strings.TrimSpace(methods+" "+r.pathOf(call))
	return d, true
}

// blockAt returns the block of the statement at start, whose brace or "do" ends at last.
func blockAt(m *mask, start, last int) Span {
	if m.bare[last] == '{' {
		return Span{last, m.after(last)}
	}
	return Span{last - 1, (&outliner{layout: blockLayout, mask: m}).statement(&blockLayout.rules[0], Span{start, start}, len(m.bare)).End}
}

func followsPathKey(text string, path Span) bool {
	before := text[:skipSpaceBack(text, path.Start)]
	return (strings.HasSuffix(before, "url:") || strings.HasSuffix(before, "path:")) && strings.HasPrefix(unquote(text, path).of(text), "/")
}

// routeObject reads a route that is written as {method: "GET", url: "/a", handler: …}.
func routeObject(m *mask, path Span) (definition, bool) {
	object, ok := m.around(path.Start, '{')
	if !ok {
		return definition{}, false
	}
	method := methodKey.FindStringSubmatch(object.of(m.code))
	if method == nil || !handlerKey.MatchString(object.of(m.bare)) {
		return definition{}, false
	}
	label := strings.ToUpper(method[1]) + " " + unquote(m.code, path).of(m.code)
	return definition{kind: Route, span: object, name: path, titled: true, bodiless: true, label: label}, true
}

// methodsListed reads such as methods=["GET", "PUT"] and .Methods(http.MethodGet).
func methodsListed(code string) string {
	var methods []string
	for _, found := range listedMethod.FindAllStringSubmatch(methodList.FindString(code), -1) {
		methods = append(methods, strings.ToUpper(found[1]))
	}
	return strings.Join(methods, "|")
}

// methodsCalled returns such as "GET|POST" for the calls that are outside all brackets in span.
func methodsCalled(m *mask, span Span) string {
	var methods []string
	for at := span.Start; at < span.End; {
		call := methodCall.FindStringSubmatchIndex(m.bare[at:span.End])
		if call == nil || handlerSign.MatchString(m.bare[at:at+call[0]]) {
			break
		}
		methods = append(methods, strings.ToUpper(m.bare[at+call[2]:at+call[3]]))
		at = m.after(at + call[1] - 1)
	}
	return strings.Join(methods, "|")
}
