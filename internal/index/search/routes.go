package search

import (
	"regexp"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/lang"
)

// requestLine matches "POST /loans/7" anywhere, and a path that is all of a query.
var requestLine = regexp.MustCompile(`\b((?i:get|post|put|patch|delete|head|options)) +(/[^\s?,;"'` + "`" + `]*)|^(/[^\s?]+)$`)

// requestIn returns the request that a query spells. Its path seldom stands in
// the code in one piece, as routers add prefixes and parameters have values.
func requestIn(text string) (literal, bool) {
	found := requestLine.FindStringSubmatch(text)
	if found == nil {
		return literal{}, false
	}
	return literal{text: strings.TrimSuffix(found[2]+found[3], "."), isWhole: found[0] == text, isRequest: true, method: found[1]}, true
}

func (request *literal) findEndpoints(source *index.Source) (found []literalMatch) {
	if !source.Lang().IsCode() || source.AsText {
		return nil
	}
	for _, endpoint := range syntax.Endpoints(source.Lang(), source.Text, source.Symbols) {
		if endpoint.Serves(request.method, request.text) {
			found = append(found, literalMatch{request, endpoint.At, lang.String})
		}
	}
	return found
}
