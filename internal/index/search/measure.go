package search

import (
	"path"
	"slices"

	"isolate-ls/internal/index"
	"isolate-ls/internal/index/syntax"
	"isolate-ls/internal/index/words"
)

const (
	// usualBytes is the size of a typical definition, for BM25's length term.
	usualBytes = 900
	// nearWords is how far apart two words may be and still count as together.
	nearWords = 3
	// fullPhraseWords is the length at which a repeated message is beyond doubt.
	fullPhraseWords = 8
)

// A candidate is a definition with its measured signals.
type candidate struct {
	index.Definition
	signals signals
	score   float64
	// covered is the TF-IDF of the question that it has, before any scaling.
	covered float64
	matches []match
	// around holds the concepts in its owner and its path.
	around []sense
	phrase phraseMatch
	// pointedLine is a line of it that the query gives, or 0.
	pointedLine int
	// literals are where it has exact text of the query, and literalAt is the one that counts, or 0.
	literals  []literalMatch
	literalAt int
	// file is its file's number, and meaning is nil if it has no vector.
	file    int
	meaning *meaning
}

// A measurer takes the signals of the definitions in one file after another.
type measurer struct {
	*matcher
	tally        *tally
	mentions     map[string][]*mention
	implementers map[*syntax.Symbol]bool
	meanings     *meanings
}

// fileEvidence is what all definitions of a file share.
type fileEvidence struct {
	shortlisted
	signals    signals
	pathSenses []sense
	matches    []match
	phrases    []phraseMatch
	literals   []literalMatch
	// alone says that the file is reason enough to rank each of its definitions.
	alone bool
}

func (m *measurer) measureFile(source *index.Source, listed shortlisted) []*candidate {
	q := m.question
	file := fileEvidence{shortlisted: listed}
	file.matches, file.phrases = m.scan(source.Lang().Authored(source.Text))
	file.phrases = slices.DeleteFunc(file.phrases, func(p phraseMatch) bool { return !isInString(source, p.Start) })
	file.matches = q.withoutTopics(source, q.withoutKeywords(source, file.matches))
	file.literals = q.findLiterals(source)
	file.pathSenses = m.sensesIn(path.Dir(source.Path) + "/" + fileStem(source.Path) + " " + topicsOf(source.Path))
	file.signals[signalAskedFor] = oneIf(q.asksForFile(source.Path, source.Role))
	file.signals[signalPath] = m.tally.add(file.pathSenses...).presence(q)
	file.signals[signalFileNameFit] = m.fitOf(moduleName(source.Path))
	file.signals[signalFile], file.signals[signalCompanion], file.signals[signalFileUse] = listed.share, listed.companion, listed.use
	for _, p := range listed.pointers {
		file.signals[signalPointedFile] = max(file.signals[signalPointedFile], p.strength)
	}

	var candidates []*candidate
	var mention float64
	file.alone = file.signals[signalPointedFile] > 0 || file.signals[signalFileNameFit] == 1 || q.namesTopicOf(source.Path)
	for u := range chunksOf(source, func(gap syntax.Span) bool { return file.alone || len(matchesWithin(file.matches, gap)) > 0 }) {
		if c := m.measure(u, &file); c != nil {
			candidates, mention = append(candidates, c), max(mention, c.signals[signalMention])
		}
	}
	for _, c := range candidates {
		c.signals[signalFileMention] = mention
	}
	return candidates
}

// measure returns nil for a definition that has nothing to do with the question.
func (m *measurer) measure(u chunk, file *fileEvidence) *candidate {
	q, matches := m.question, u.matchesIn(file.matches)
	// A name that stands in the chunk's own text would be among its matches.
	var name []sense
	if len(matches) > 0 || !u.spellsItsName() {
		name = m.sensesIn(u.Name)
	}
	meaning := m.meanings.of(file.file, u.Symbol)
	if len(matches) == 0 && len(name) == 0 && !file.alone && !m.implementers[u.Symbol] && !meaning.isNear() {
		return nil
	}
	c := &candidate{Definition: u.Definition, signals: file.signals, matches: matches, file: file.file, meaning: meaning}
	s := &c.signals
	owner := m.sensesIn(u.Qualified[:max(0, len(u.Qualified)-len(u.Name))] + topicsOfKey(u.Definition))
	c.around = slices.Concat(owner, file.pathSenses)
	s[signalText] = m.tally.addMatches(matches).relevance(q, float64(u.size())/usualBytes)
	s[signalCoverage] = m.tally.addMatches(matches).add(c.around...).presence(q)
	c.covered = s[signalCoverage]
	s[signalName] = m.tally.add(name...).presence(q)
	s[signalOwner] = m.tally.add(owner...).presence(q)
	s[signalComment] = m.tally.addMatches(matchesWithin(matches, u.Doc)).presence(q)
	s[signalNearness] = m.nearness(matches)
	if q.titleConcepts > 0 {
		s[signalTitle] = m.tally.add(name...).add(c.around...).titlePresence(q)
	}
	if len(name) > 0 {
		s[signalNameFit] = m.fitOf(u.Name)
		for _, mentioned := range m.mentions[words.Fold(u.Name)] {
			fit := mentioned.fit(u.Source.Path, u.Symbol)
			s[signalMention] = max(s[signalMention], mentioned.weight*fit)
			if q.shape == shapeName && !mentioned.qualifier && !u.Kind.Prose() {
				s[signalExactName] = max(s[signalExactName], fit*fit)
			}
		}
	}
	s[signalImplements] = oneIf(m.implementers[u.Symbol])
	c.notePhrases(u, file.phrases)
	c.noteLiterals(u, file.literals)
	c.notePointers(u, file.pointers)
	c.noteNature(u, q)
	m.noteSettings(c)
	return c
}

func (c *candidate) has(concept int) bool {
	return slices.ContainsFunc(c.matches, func(m match) bool { return int(m.concept) == concept }) ||
		slices.ContainsFunc(c.around, func(s sense) bool { return int(s.concept) == concept })
}

// nearness is the TF-IDF of the question's neighbouring words that stand together here too.
func (m *measurer) nearness(matches []match) (tfidf float64) {
	q := m.question
	var seen [][2]int
	for at, current := range matches {
		for before := at - 1; before >= 0 && current.ordinal-matches[before].ordinal <= nearWords; before-- {
			other := matches[before]
			pair := pairOf(int(current.concept), int(other.concept))
			if current.concept != other.concept && q.neighbours[pair] && !slices.Contains(seen, pair) {
				seen = append(seen, pair)
				tfidf += min(q.concepts[pair[0]].tfidf(), q.concepts[pair[1]].tfidf()) * float64(current.similarity*other.similarity)
			}
		}
	}
	return tfidf
}

func (c *candidate) notePhrases(u chunk, phrases []phraseMatch) {
	for _, e := range phrases {
		if e.words > c.phrase.words && u.holds(e.Start) && !u.Source.Role.IsProse() {
			c.phrase = e
			c.signals[signalMessage] = float64(min(e.words, fullPhraseWords)-minPhraseRun+1) / (fullPhraseWords - minPhraseRun + 1)
		}
	}
}

// notePointers trusts a stack frame's function over its line, which may come
// from another version of the file.
func (c *candidate) notePointers(u chunk, pointers []pointer) {
	for _, p := range pointers {
		onLine := false
		if p.line > 0 && p.line <= u.Source.LineCount() {
			start, end := u.Source.LineSpan(p.line)
			onLine = u.holds((start + end) / 2)
		}
		if p.function != "" && p.function == u.Name || p.function == "" && onLine {
			c.signals[signalPointedLine] = max(c.signals[signalPointedLine], p.strength)
			if onLine {
				c.pointedLine = p.line
			}
		}
	}
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
