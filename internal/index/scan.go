package index

import (
	"path"
	"slices"
	"strings"
	"unsafe"

	"github.com/cespare/xxhash/v2"

	"isolate-ls/internal/index/table"
	"isolate-ls/internal/index/words"
	"isolate-ls/internal/lang"
	"isolate-ls/internal/workspace"
)

// A scanner builds segments from the words of files, with no parser. Terms get
// dense numbers, so the inner loop is one look-up a word.
type scanner struct {
	reader    words.Reader
	analyzer  words.Analyzer
	spellings words.Memo[spelling]
	termLists []uint32 // the term numbers of all spellings, end to end
	numbers   words.Memo[uint32]
	terms     []words.Term

	// Of the file in hand: the hashes of its spellings, and its terms.
	written []uint64
	inFile  []Posting // by term number
	touched []uint32

	records []record
	entries []entry
	ends    []int // by record: where its entries end
	grams   []byte
	scratch []words.Term
}

// A spelling is a distinct word as written, and its stretch of termLists.
type spelling struct {
	first  uint32
	inFile Posting
	count  uint16
	// declares is set for a keyword of every language, and mayDeclare for one of any.
	declares, mayDeclare bool
}

type entry struct {
	number  uint32
	posting Posting
}

// maxTermsPerWord keeps a spelling's count within its field.
const maxTermsPerWord = 1<<16 - 1

// reset starts another segment, keeping the memory and the stems.
func (s *scanner) reset() {
	s.spellings.Clear()
	s.numbers.Clear()
	s.termLists, s.terms, s.inFile = s.termLists[:0], s.terms[:0], s.inFile[:0]
	s.records, s.entries, s.ends, s.grams = s.records[:0], s.entries[:0], s.ends[:0], s.grams[:0]
}

func (s *scanner) addSkipped(file workspace.File, reason workspace.Reason) {
	s.records = append(s.records, record{version: versionOf(file), skipped: reason})
	s.ends = append(s.ends, len(s.entries))
}

func (s *scanner) add(file workspace.File, content []byte) {
	text := unsafe.String(unsafe.SliceData(content), len(content)) // nothing keeps it past this call
	r := record{version: versionOf(file), content: xxhash.Sum64(content), role: roleOf(file.Path, content), gramsStart: len(s.grams)}
	if r.lines = strings.Count(text, "\n"); text != "" && !strings.HasSuffix(text, "\n") {
		r.lines++
	}
	s.grams = appendGramFilter(s.grams, content)
	r.gramsSize = len(s.grams) - r.gramsStart
	language := lang.Of(file.Path)
	r.words = s.addText(language, language.Authored(text), !r.role.IsProse())
	folder, name := path.Split(file.Path)
	s.addPath(folder, PostingInFolder)
	s.addPath(strings.TrimSuffix(name, path.Ext(name)), PostingInName)
	s.endFile()
	s.records = append(s.records, r)
}

func (s *scanner) addText(language *lang.Language, text string, isCode bool) (count int) {
	keywordEnd := 0
	for batch := range s.reader.Batches(text) {
		count += len(batch)
		for _, word := range batch {
			if words.IsNoise(text[word.Start:word.End]) {
				continue
			}
			spelt := s.meet(text, word)
			spelt.inFile += postingOnce
			if spelt.declares || spelt.mayDeclare && language.Keywords != nil && language.Declares(text[word.Start:word.End]) {
				keywordEnd = word.End
			} else if isCode && !spelt.inFile.Has(PostingDeclared) && words.LooksDeclared(text, word, keywordEnd) {
				spelt.inFile |= PostingDeclared
			}
		}
	}
	return count
}

func (s *scanner) addPath(text string, flag Posting) {
	for word, ok := words.Next(text, 0); ok; word, ok = words.Next(text, word.End) {
		s.meet(text, word).inFile |= flag
	}
}

// meet returns a word's spelling, whose inFile the caller must then set.
func (s *scanner) meet(text string, word words.Word) *spelling {
	spelt, known := s.spellings.At(word.Hash)
	if !known {
		*spelt = s.analyze(text[word.Start:word.End])
	}
	if spelt.inFile == 0 {
		s.written = append(s.written, word.Hash)
	}
	return spelt
}

func (s *scanner) analyze(written string) spelling {
	s.scratch = s.analyzer.AppendTerms(s.scratch[:0], written)
	terms := s.scratch[:min(len(s.scratch), maxTermsPerWord)]
	spelt := spelling{first: uint32(len(s.termLists)), count: uint16(len(terms))}
	spelt.declares, spelt.mayDeclare = lang.Keyword(written)
	for _, term := range terms {
		number, known := s.numbers.At(uint64(term))
		if !known {
			*number = uint32(len(s.terms))
			s.terms, s.inFile = append(s.terms, term), append(s.inFile, 0)
		}
		s.termLists = append(s.termLists, *number)
	}
	return spelt
}

// endFile turns what is known of the file's spellings into an entry for each term.
func (s *scanner) endFile() {
	for _, hash := range s.written {
		spelt, _ := s.spellings.At(hash)
		flags := spelt.inFile % postingOnce
		for _, number := range s.termLists[spelt.first:][:spelt.count] {
			if s.inFile[number] == 0 {
				s.touched = append(s.touched, number)
			}
			s.inFile[number] = (s.inFile[number] + spelt.inFile - flags) | flags
		}
		spelt.inFile = 0
	}
	for _, number := range s.touched {
		s.entries = append(s.entries, entry{number, s.inFile[number]})
		s.inFile[number] = 0
	}
	s.written, s.touched, s.ends = s.written[:0], s.touched[:0], append(s.ends, len(s.entries))
}

// table ends the segment. It turns the entries, which are in file order, into lists by term.
func (s *scanner) table() *table.Table {
	type placed struct {
		record  uint32
		posting Posting
	}
	starts := make([]int, len(s.terms)+1)
	for _, e := range s.entries {
		starts[e.number+1]++
	}
	for number := range s.terms {
		starts[number+1] += starts[number]
	}
	byTerm := make([]placed, len(s.entries))
	next, from := slices.Clone(starts), 0
	for record, end := range s.ends {
		for _, e := range s.entries[from:end] {
			byTerm[next[e.number]] = placed{uint32(record), e.posting}
			next[e.number]++
		}
		from = end
	}

	const bytesPerPosting = 3 // seldom exceeded on average
	records := encodeRecords(s.records)
	builder := table.NewBuilder(len(s.terms)+2, len(records)+len(s.grams)+bytesPerPosting*len(s.entries))
	builder.Add(recordsKey, records)
	builder.Add(gramsKey, s.grams)
	var list []byte
	slices.Sort(s.terms) // their order is not needed again
	for _, term := range s.terms {
		number, _ := s.numbers.At(uint64(term))
		list = list[:0]
		var previous uint32
		for _, p := range byTerm[starts[*number]:starts[*number+1]] {
			list = appendPosting(list, p.record-previous, p.posting)
			previous = p.record
		}
		builder.Add(uint64(term), list)
	}
	return builder.Table()
}
