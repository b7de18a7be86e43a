package search

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/words"
)

// A shape is the kind of text a query is. Each has its own weights.
type shape uint8

const (
	shapeQuestion shape = iota // a sentence, keywords or a message
	shapeName                  // one identifier, perhaps qualified
	shapeReport                // a pasted issue or traceback
)

// repeatWorth is how much saying a word again adds. What a long report dwells
// on is all that sets its subject apart.
func (s shape) repeatWorth() float64 { return 1 + oneIf(s == shapeReport) }

func (s shape) String() string { return [...]string{"question", "name", "report"}[s] }

const (
	// reportWords is the length from which a query is read as a report.
	reportWords = 50
	// sentenceWords is the length from which it is no list of keywords.
	sentenceWords = 12
	// maxConcepts bounds the work that one very long report can cause.
	maxConcepts = 600
	// hintedWeight discounts a question whose hints say it in the code's words.
	hintedWeight = 0.5
	// joinedWeight is the worth of two neighbouring words written as one.
	joinedWeight = 0.5
)

// A question is a query taken apart.
type question struct {
	shape    shape
	concepts []concept
	byKey    map[string]int
	// titleConcepts is how many of the concepts, from the first, are in a report's title.
	titleConcepts int
	// neighbours holds the pairs of concepts that follow each other in the query.
	neighbours map[[2]int]bool
	phrase     phraseQuery
	mentions   []mention
	places     []place
	// asksFor marks the roles that the query names, which are then not demoted.
	asksFor           [index.RoleCount]bool
	wantsImplementers bool
	// wantsDocuments says that the query is put to the documents, and does not just speak of some.
	wantsDocuments bool
	// topics are the query's words that name a sort of configuration file.
	topics   []string
	tools    []tool
	literals []literal
	// isSentence tells a question about one behaviour from keywords or a topic.
	isSentence bool
	// hinted is set once hints are being read.
	hinted bool
	// narrowing is the concepts after "for" or the like, which pick among implementers.
	narrowing []int
}

// A concept is one thing the query speaks of, with the terms that may say it.
type concept struct {
	word   string
	weight float64
	forms  []form
	// joined marks a guess that two of the query's words are one in the code.
	joined             bool
	inQuestion, inHint bool
	// isPhrasing marks a missing word of another language that the question can do without.
	isPhrasing bool
	// idf and sources, the source files that have it, are filled in when files are ranked.
	idf     float64
	sources int
	// files counts all that have it, and naming those where it is in a name.
	files, naming int
	// hasRelatives says that some source file has another form of it, if not the word itself.
	hasRelatives bool
}

// A form is a term that stands for a concept, and how surely, up to 1.
type form struct {
	text       string
	term       words.Term
	similarity float64
}

func newForm(text string, similarity float64) form { return form{text, words.TermOf(text), similarity} }

func (c *concept) tfidf() float64 { return c.weight * c.idf }

var (
	roleWords = map[index.Role]map[string]bool{
		index.RoleTest:     words.Set("test tests tested fixture fixtures"),
		index.RoleExample:  words.Set("example examples sample demo benchmark benchmarks"),
		index.RoleVendored: words.Set("vendor vendored"),
		index.RoleDocument: words.Set("docs documentation documented readme changelog manual guide"),
	}
	implementerWords = words.Set(`implement implements implemented implementation implementations implementers
		extend extends subclass subclasses inherit inherits override overrides overridden conform conforms`)
	// askingForKind is an opening whose noun is what to return, not what to look for.
	askingForKind = regexp.MustCompile(`(?i)^(?:which|what|find the) (?:functions?|methods?|class(?:es)?|types?|files?|modules?) `)
	// asking tells a question, "how is it parsed", from a topic, "how parsing works".
	// "Parse the header" counts as one, and in other scripts every query is taken for a question.
	asking         = regexp.MustCompile(`(?i)^(?:where|what|which|why|when|who|(?:how )?(?:is|are|was|do|does|did|can)|how (?:to|much|many|long|often)|\w+ (?:the|an?))\b|[?？]$|[\p{Han}\p{Hiragana}\p{Hangul}\p{Cyrillic}]`)
	narrowingWords = words.Set("for in by with on using")
	// particles make one word with the verb before them, as in "set up".
	particles = words.Set("up down in out off over on")
	// framingWords ask for code without describing it.
	framingWords = words.Set("implemented implement implements defined happen happens located code")
)

func parseQuestion(text string, hints []string) *question {
	text = strings.TrimSpace(text)
	q := &question{byKey: map[string]int{}, neighbours: map[[2]int]bool{}, shape: shapeOf(text), phrase: phraseQueryOf(text)}
	weight := 1.0
	if len(hints) > 0 {
		weight = hintedWeight
	}
	if q.shape == shapeReport {
		q.addReport(text, weight)
	} else {
		subject := askingDocuments.ReplaceAllString(text, " ")
		if q.wantsDocuments = subject != text && q.shape == shapeQuestion; !q.wantsDocuments {
			subject = text
		}
		q.addText(askingForKind.ReplaceAllString(subject, ""), weight)
		q.noteRequests(text)
	}
	for _, hint := range hints {
		q.hinted = true
		q.addText(hint, 1)
	}
	for at := range q.concepts {
		// Saying a word again adds less each time.
		c := &q.concepts[at]
		if c.weight > 1 {
			c.weight = 1 + q.shape.repeatWorth()*math.Log(c.weight)
		}
		if q.shape == shapeQuestion || at < q.titleConcepts {
			c.addRelatives()
		}
	}
	q.mentions = findMentions(append([]string{text}, hints...), q.shape)
	q.places = findPlaces(text)
	q.literals = q.literalsIn(text)
	return q
}

func (q *question) family() family {
	switch {
	case q.shape == shapeReport:
		return familyReport
	case q.hinted && q.shape == shapeQuestion:
		return familyHinted
	case q.isSentence:
		return familySentence
	}
	return familyKeywords
}

func shapeOf(text string) shape {
	switch {
	case wholeName.MatchString(text) && !words.HasUnspaced(text):
		return shapeName
	case len(strings.Fields(text)) >= reportWords || strings.Count(text, "\n") >= 3:
		return shapeReport
	}
	return shapeQuestion
}

func (q *question) noteRequests(text string) {
	narrows := false
	for _, word := range words.Split(text) {
		if isTopic(word) && q.shape == shapeQuestion {
			q.topics = append(q.topics, word)
		}
		if number, known := q.byKey[words.Stem(word)]; known && narrows && !words.IsEveryday(word) {
			q.narrowing = append(q.narrowing, number)
		}
		narrows = narrows || q.wantsImplementers && narrowingWords[word]
		for role, naming := range roleWords {
			q.asksFor[role] = q.asksFor[role] || naming[word]
		}
		q.wantsImplementers = q.wantsImplementers || implementerWords[word]
	}
	q.isSentence = q.shape != shapeReport && (asking.MatchString(text) || q.phrase.fields >= sentenceWords)
}

func (q *question) addText(text string, weight float64) {
	before := len(q.concepts)
	q.addWords(text, weight, q.shape == shapeName)
	if len(q.concepts) == before && before == 0 {
		// A query of stop words alone, such as "do until", still means something.
		q.addWords(text, weight, true)
	}
}

func (q *question) addWords(text string, weight float64, keepStopWords bool) {
	text = words.Segment(text)
	previous, previousWord := -1, ""
	for word, ok := words.Next(text, 0); ok; word, ok = words.Next(text, word.End) {
		written := text[word.Start:word.End]
		parts := words.Split(written)
		if words.IsNoise(written) || len(parts) == 0 {
			continue
		}
		if len(parts) > 1 {
			q.addConcept(strings.Join(parts, ""), weight, false)
		} else if previousWord != "" && q.titleConcepts == 0 && (!words.IsStopWord(parts[0]) || particles[parts[0]]) {
			q.addConcept(previousWord+parts[0], weight*joinedWeight, true)
		}
		previousWord = ""
		for _, part := range parts {
			if !keepStopWords && (words.IsStopWord(part) || len(parts) == 1 && framingWords[part]) {
				continue
			}
			current := q.addConcept(part, weight, false)
			if previous >= 0 && current >= 0 && previous != current {
				q.neighbours[pairOf(previous, current)] = true
			}
			previous = current
			if len(parts) == 1 {
				previousWord = part
			}
		}
	}
}

func pairOf(a, b int) [2]int { return [2]int{min(a, b), max(a, b)} }

// addConcept returns the number of word's concept, or -1 if there are too many.
func (q *question) addConcept(word string, weight float64, joined bool) int {
	stem := words.Stem(word)
	at, known := q.byKey[stem]
	if !known {
		if len(q.concepts) == maxConcepts {
			return -1
		}
		at = len(q.concepts)
		q.byKey[stem] = at
		q.concepts = append(q.concepts, concept{word: word, forms: formsOf(word, stem), joined: joined})
	}
	c := &q.concepts[at]
	c.weight += weight
	c.inQuestion, c.inHint = c.inQuestion || !q.hinted, q.hinted
	c.joined = c.joined && joined
	return at
}

func (c *concept) addRelatives() {
	for _, relative := range words.Relatives(words.Stem(c.word)) {
		if at := slices.IndexFunc(c.forms, func(f form) bool { return f.text == relative.Stem }); at >= 0 {
			c.forms[at].similarity = max(c.forms[at].similarity, relative.Likeness)
		} else {
			c.forms = append(c.forms, newForm(relative.Stem, relative.Likeness))
		}
	}
}

// formsOf gives the stem, and the word itself, since a folded identifier is
// indexed unstemmed.
func formsOf(word, stem string) []form {
	forms := []form{newForm(stem, 1)}
	if word != stem {
		forms = append(forms, newForm(word, 1))
	}
	return forms
}
