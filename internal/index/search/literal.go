package search

import (
	"regexp"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/words"
	"isolate-ls/internal/lang"
)

// A literal is text of the query that may stand in the code just as it is
// written: a variable of the environment, a flag, a header, a key, a URL's path.
type literal struct {
	text string
	// isWhole says that it is all of the query, and not a name in a sentence.
	isWhole bool
	// name is the one that a definition would have, if it is that which is meant.
	name string
	// isRequest says that it is a path which a route may serve, for a method if that is given.
	isRequest bool
	method    string
}

type literalMatch struct {
	*literal
	offset int
	region lang.RegionKind
}

// What a literal is worth in a sentence, and in a comment, where the whole query in code is worth 1.
const partialLiteral, commentLiteral = 0.3, 0.4

const (
	minLiteralBytes, maxLiteralBytes = 4, 200
	maxLiterals, maxLiteralMatches   = 4, 64
)

var plainWords = regexp.MustCompile(`^\pL[\p{Ll}\p{Lo}]*$|^[\pL\pN]+(?: +[\pL\pN]+)+$`)

var versionOf = regexp.MustCompile(`(?i)\bversions? of ([^\s?]+)`)

func isQuoted(field string) bool {
	return len(field) > 2 && field[0] == field[len(field)-1] && strings.ContainsAny(field[:1], "`'\"")
}

func (q *question) literalsIn(text string) (literals []literal) {
	add := func(text string, isWhole bool) {
		text = strings.TrimSuffix(strings.Trim(text, "`'\""), "()")
		// Plain words in a row are a phrase, and one plain word is everywhere.
		isPlain := plainWords.MatchString(text)
		if len(text) < minLiteralBytes || len(text) > maxLiteralBytes || isPlain || len(literals) == maxLiterals {
			return
		}
		each := literal{text: text, isWhole: isWhole}
		if components := index.NameComponents(text); len(components) > 0 && wholeName.MatchString(text) {
			each.name = components[len(components)-1]
		}
		literals = append(literals, each)
	}
	if q.shape == shapeReport {
		return nil
	}
	if request, ok := requestIn(text); ok {
		literals = append(literals, request)
	}
	if found := versionOf.FindStringSubmatch(text); found != nil && askingRequirement.MatchString(text) {
		literals = append(literals, literal{text: found[1]}) // a dependency's name, however plain
	}
	add(text, true)
	if fields := strings.Fields(text); len(fields) > 1 {
		for _, field := range fields {
			field = strings.Trim(field, ",;:?!.")
			if strings.HasPrefix(field, "--") || strings.Contains(field, "_") && strings.ToUpper(field) == field || isQuoted(field) {
				add(field, false)
			}
		}
	}
	return literals
}

// filesWithLiteral returns the files that have all the words of a literal, if they are few.
func (v searcher) filesWithLiteral(q *question, scope index.Scope) (files []int) {
	const few = 12
	for _, each := range q.literals {
		if !each.isWhole || q.isSentence {
			continue
		}
		var names []string
		for word, ok := words.Next(each.text, 0); ok; word, ok = words.Next(each.text, word.End) {
			names = append(names, each.text[word.Start:word.End])
		}
		if holding := v.FilesWithAll(names); len(holding) <= few {
			for _, file := range holding {
				if number, ok := v.FileNumber(file.Path); ok && scope.Contains(file.Path) {
					files = append(files, number)
				}
			}
		}
	}
	return files
}

func (q *question) findLiterals(source *index.Source) (found []literalMatch) {
	if len(q.literals) == 0 {
		return nil
	}
	text := source.Lang().Authored(source.Text)
	for number := range q.literals {
		each := &q.literals[number]
		if each.isRequest {
			found = append(found, each.findEndpoints(source)...)
			continue
		}
		for from, count := 0, 0; count < maxLiteralMatches; count++ {
			at := strings.Index(text[from:], each.text)
			if at < 0 {
				break
			}
			start := from + at
			from = start + len(each.text)
			joins := func(at int) bool {
				return at > 0 && at < len(text) && words.IsWordByte(text[at-1]) && words.IsWordByte(text[at])
			}
			if !joins(start) && !joins(from) {
				found = append(found, literalMatch{each, start, source.RegionAt(start)})
			}
		}
	}
	return found
}

func (c *candidate) noteLiterals(u chunk, found []literalMatch) {
	for _, m := range found {
		if u.holds(m.offset) {
			c.literals = append(c.literals, m)
		}
	}
}

// settleLiterals credits the places where a literal stands, unless something is
// defined by just that name: then the definition is meant, and not its uses.
func (q *question) settleLiterals(candidates []*candidate) {
	for number := range q.literals {
		each := &q.literals[number]
		isDefined := each.name != "" && slices.ContainsFunc(candidates, func(c *candidate) bool {
			return c.Name == each.name && !c.Kind.Prose() && (!c.IsTest() || each.name == each.text)
		})
		if isDefined && each.name == each.text {
			for _, c := range candidates {
				// A constant counts for less than a function, but MAX_SIZE does not mean maxSize.
				if c.Name == each.text && each.text == strings.ToUpper(each.text) && !c.Kind.Prose() {
					c.signals[signalLiteral], c.literalAt = partialLiteral, c.NameAt.Start
				}
			}
			continue
		}
		for _, c := range candidates {
			for _, m := range c.literals {
				// A dotted name in a string is a key, even if something has its last part for a name.
				if m.literal != each || isDefined && (m.region != lang.String || c.IsTest()) {
					continue
				}
				worth := 1.0
				if !each.isWhole {
					worth = partialLiteral * (1 + oneIf(each.isRequest))
				}
				if m.region == lang.Comment || m.region == lang.Docstring || c.Source.Role == index.RoleDocument || c.IsTest() {
					worth *= commentLiteral
				}
				if worth > c.signals[signalLiteral] {
					c.signals[signalLiteral], c.literalAt = worth, m.offset
				}
			}
		}
	}
}

func isOnlyLiteral(candidates []*candidate) bool {
	best := candidates[0]
	return best.signals[signalLiteral] == 1 && !slices.ContainsFunc(candidates[1:], func(other *candidate) bool {
		return other.signals[signalLiteral] == 1 && !other.repeats(best)
	})
}

// isAnsweredByText reports whether the best by words has the query itself, as a name, a literal or a message.
func (q *question) isAnsweredByText(best *candidate) bool {
	return best.signals[signalExactName] > 0 || best.signals[signalLiteral] == 1 || q.shape == shapeQuestion && q.isMessageOf(best)
}
