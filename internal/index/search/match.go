package search

import (
	"slices"
	"strings"

	"isolate-ls/internal/index/words"
	"isolate-ls/internal/parallel"
)

// A sense is a concept that a word expresses, and how surely.
type sense struct {
	concept    int32
	similarity float32
}

// A match is one occurrence of a concept in a file.
type match struct {
	sense
	offset  int32
	ordinal int32 // which word of the file
}

// A matcher finds a question's concepts in text. It remembers each spelling it
// has met, and is not safe for concurrent use.
type matcher struct {
	question *question
	senses   map[words.Term][]sense
	analyzer words.Analyzer
	// spellings indexes infos, whose first is that of an unrelated word.
	spellings words.Memo[int32]
	infos     []wordInfo
	scratch   []words.Term
	found     []match
}

// A wordInfo is all that one spelling has to do with the question.
type wordInfo struct {
	senses []sense
	// phraseNumber is its number in the question's phrase, or 0.
	phraseNumber int32
}

// matchers keeps their tables from one search to the next.
var matchers parallel.Pool[matcher]

// matcherFor returns a matcher, which should go back to matchers.
func matcherFor(q *question) *matcher {
	m := matchers.Get()
	if m.question == q {
		return m
	}
	m.question, m.senses, m.infos = q, map[words.Term][]sense{}, []wordInfo{{}}
	m.analyzer = words.Analyzer{Only: words.NewSieve()}
	m.spellings.Clear()
	for number, c := range q.concepts {
		for _, f := range c.forms {
			m.senses[f.term] = append(m.senses[f.term], sense{int32(number), float32(f.similarity)})
			m.analyzer.Only.AddTerm(f.text)
		}
	}
	for word := range q.phrase.numbers {
		m.analyzer.Only.AddWord(word)
	}
	return m
}

func (m *matcher) infoOf(text string, word words.Word) *wordInfo {
	number, known := m.spellings.At(word.Hash)
	if !known {
		*number = m.learn(text[word.Start:word.End])
	}
	return &m.infos[*number]
}

func (m *matcher) learn(written string) int32 {
	info := wordInfo{phraseNumber: m.question.phrase.numbers[strings.ToLower(written)]}
	m.scratch = m.analyzer.AppendTerms(m.scratch[:0], written)
	for _, term := range m.scratch {
		info.senses = append(info.senses, m.senses[term]...)
	}
	if info.senses == nil && info.phraseNumber == 0 {
		return 0
	}
	m.infos = append(m.infos, info)
	return int32(len(m.infos) - 1)
}

// scan returns a file's word and phrase matches, each in order.
func (m *matcher) scan(text string) ([]match, []phraseMatch) {
	matches := m.found[:0]
	phrases := phraseMatcher{phrase: &m.question.phrase}
	for ordinal, word := range m.analyzer.Only.Words(text) {
		info := m.infoOf(text, word)
		for _, s := range info.senses {
			matches = append(matches, match{s, int32(word.Start), int32(ordinal)})
		}
		if info.phraseNumber != 0 {
			phrases.feed(word, info.phraseNumber, int32(ordinal))
		}
	}
	phrases.flush()
	m.found = matches
	return slices.Clone(matches), phrases.phrases
}

// sensesIn returns the concepts in a short text, such as a name or a path.
func (m *matcher) sensesIn(text string) []sense {
	var senses []sense
	for word, ok := words.Next(text, 0); ok; word, ok = words.Next(text, word.End) {
		senses = append(senses, m.infoOf(text, word).senses...)
	}
	return senses
}

// fitOf returns the share of a name's parts that the question speaks of.
func (m *matcher) fitOf(name string) float64 {
	var spoken, counted float64
	for _, part := range words.Split(name) {
		var best float32
		for _, s := range m.sensesIn(part) {
			best = max(best, s.similarity)
		}
		if best > 0 || !words.IsStopWord(part) {
			spoken += float64(best)
			counted++
		}
	}
	return spoken / max(1, counted)
}

// A tally adds up senses by concept, and is reused to avoid allocation.
type tally struct {
	counts  []float64
	best    []float64
	touched []int32
}

func newTally(concepts int) *tally {
	return &tally{counts: make([]float64, concepts), best: make([]float64, concepts)}
}

func (t *tally) add(senses ...sense) *tally {
	for _, s := range senses {
		if t.counts[s.concept] == 0 {
			t.touched = append(t.touched, s.concept)
		}
		t.counts[s.concept] += float64(s.similarity)
		t.best[s.concept] = max(t.best[s.concept], float64(s.similarity))
	}
	return t
}

func (t *tally) addMatches(matches []match) *tally {
	for _, m := range matches {
		t.add(m.sense)
	}
	return t
}

// presence returns the TF-IDF of the concepts tallied, and empties the tally.
func (t *tally) presence(q *question) float64 {
	return t.drain(func(c int32) float64 { return q.concepts[c].tfidf() * t.best[c] })
}

// titlePresence is presence for the concepts of a report's title alone.
func (t *tally) titlePresence(q *question) float64 {
	return t.drain(func(c int32) float64 { return q.concepts[c].tfidf() * t.best[c] * oneIf(int(c) < q.titleConcepts) })
}

// relevance is BM25 for a text of the given length, where 1 is the usual one.
// It empties the tally.
func (t *tally) relevance(q *question, length float64) float64 {
	return t.drain(func(c int32) float64 {
		return q.concepts[c].tfidf() * t.best[c] * saturate(t.counts[c]/t.best[c], length, definitionLengthShare)
	})
}

func (t *tally) drain(worth func(concept int32) float64) (sum float64) {
	for _, c := range t.touched {
		sum += worth(c)
		t.counts[c], t.best[c] = 0, 0
	}
	t.touched = t.touched[:0]
	return sum
}

// definitionLengthShare is BM25's b for definitions.
const definitionLengthShare = 0.75

// saturate is BM25's curve, scaled to stay below 1.
func saturate(count, length, b float64) float64 {
	const k1 = 1.2
	return count / (count + k1*(1-b+b*length))
}
