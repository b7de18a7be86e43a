package syntax

import (
	"regexp"
	"slices"
	"strings"

	"isolate-ls/internal/lang"
)

// An Endpoint is a path that a file serves, whether or not its handler has a name.
type Endpoint struct {
	// Methods is such as "GET|POST", and empty for any.
	Methods, Path string
	// At is where the file declares it.
	At int
}

// routeAnnotation is how Spring, NestJS, ASP.NET and JAX-RS give a method or a class its part of a path.
var routeAnnotation = regexp.MustCompile(`[@\[](?:Http)?((?i:` + httpMethods + `)|Request|Route|Path|Controller)(?:Mapping)?\b` +
	`(?:\(\s*(?:(?:value|path) *= *)?[{\[]?["']([^"'\n]*)["'])?([^\n]*)`)

// Endpoints lists the paths that text serves, given its symbols.
func Endpoints(l *lang.Language, text string, symbols []Symbol) (all []Endpoint) {
	r := newRouteReader(l, text)
	var annotations []Span
	for _, s := range symbols {
		if s.Kind == Route {
			methods, path, hasMethods := strings.Cut(s.Name, " ")
			if !hasMethods {
				methods, path = "", s.Name
			}
			all = append(all, Endpoint{methods, path, s.NameAt.Start})
		} else if methods, path, ok := annotatedRoute(text, s); ok && s.Kind == Method && s.Parent >= 0 {
			class := symbols[s.Parent]
			_, prefix, _ := annotatedRoute(text, class)
			prefix = strings.ReplaceAll(prefix, "[controller]", strings.TrimSuffix(class.Name, "Controller"))
			all, annotations = append(all, Endpoint{methods, joinPaths(prefix, path), s.NameAt.Start}), append(annotations, Span{s.Range.Start, s.NameAt.Start})
		}
	}
	for path := range r.strings {
		if call, ok := r.registrationOf(path); ok && !slices.ContainsFunc(annotations, func(s Span) bool { return s.contains(path) }) {
			methods, _ := r.methodsOf(call)
			all = append(all, Endpoint{methods, r.pathOf(call), path.Start})
		}
	}
	return all
}

func annotatedRoute(text string, s Symbol) (methods, path string, ok bool) {
	for _, found := range routeAnnotation.FindAllStringSubmatch(text[s.Range.Start:max(s.Range.Start, s.NameAt.Start)], -1) {
		if ok, path = true, joinPaths(path, found[2]); listedMethod.MatchString(found[1]) {
			methods = strings.ToUpper(found[1])
		} else if methods == "" {
			methods = methodsListed(found[0])
		}
	}
	return methods, path, ok
}

// Serves reports whether a request reaches the endpoint. The method may be
// empty, and the path may have a parameter's value or any spelling of its name.
func (e Endpoint) Serves(method, path string) bool {
	if method != "" && e.Methods != "" && e.Methods != "ALL" && e.Methods != "ANY" && !slices.Contains(strings.Split(e.Methods, "|"), strings.ToUpper(method)) {
		return false
	}
	own, asked := strings.Split(strings.Trim(e.Path, "/"), "/"), strings.Split(strings.Trim(path, "/"), "/")
	isParameter := func(part string) bool { return strings.IndexAny(part, ":{<*") == 0 }
	// A path of nothing but parameters would serve whatever is asked.
	spelt := e.Path == path || slices.ContainsFunc(own, func(part string) bool { return !isParameter(part) })
	return spelt && slices.EqualFunc(own, asked, func(own, asked string) bool {
		return strings.EqualFold(own, asked) || isParameter(own) && (isParameter(asked) || strings.ContainsAny(asked, "0123456789"))
	})
}
