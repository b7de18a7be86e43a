package index

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/cespare/xxhash/v2"

	"isolate-ls/internal/index/table"
	"isolate-ls/internal/index/words"
	"isolate-ls/internal/workspace"
)

// A scanner builds one segment from the words of files, with no parser. Terms
// get dense numbers, so the inner loop is one map look-up a word.
type scanner struct {
	analyzer  words.Analyzer
	spellings map[uint64]spelling
	termLists []uint32 // the term numbers of all spellings, end to end
	numbers   map[words.Term]uint32
	terms     []words.Term

	inFile  []posting // by term number, for the file in hand
	touched []uint32

	records []record
	entries []entry
	ends    []int // by record: where its entries end
	scratch []words.Term
}

// A spelling is a distinct word as written, and its stretch of termLists.
type spelling struct {
	first    uint32
	count    uint16
	declares bool
}

type entry struct {
	number  uint32
	posting posting
}

// maxTermsPerWord keeps a spelling's count within its field.
const maxTermsPerWord = 1<<16 - 1

func newScanner() *scanner {
	return &scanner{spellings: map[uint64]spelling{}, numbers: map[words.Term]uint32{}}
}

func (s *scanner) addSkipped(file workspace.File, reason workspace.Reason) {
	s.records = append(s.records, record{version: versionOf(file), skipped: reason})
	s.ends = append(s.ends, len(s.entries))
}

func (s *scanner) add(file workspace.File, text []byte) {
	r := record{version: versionOf(file), content: xxhash.Sum64(text), role: roleOf(file.Path, text)}
	r.lines = bytes.Count(text, []byte("\n"))
	if len(text) > 0 && text[len(text)-1] != '\n' {
		r.lines++
	}
	r.words = s.addText(text, r.role != RoleDocument && r.role != RoleData)
	folder, name := path.Split(file.Path)
	s.addPath([]byte(folder), postingInFolder)
	s.addPath([]byte(strings.TrimSuffix(name, path.Ext(name))), postingInName)

	for _, number := range s.touched {
		s.entries = append(s.entries, entry{number, s.inFile[number]})
		s.inFile[number] = 0
	}
	s.touched = s.touched[:0]
	s.records = append(s.records, r)
	s.ends = append(s.ends, len(s.entries))
}

func (s *scanner) addText(text []byte, isCode bool) (count int) {
	keywordEnd := 0
	for word, ok := words.Next(text, 0); ok; word, ok = words.Next(text, word.End) {
		count++
		if words.IsNoise(text[word.Start:word.End]) {
			continue
		}
		spelt := s.spellingOf(text, word)
		var flags posting
		if spelt.declares {
			keywordEnd = word.End
		} else if isCode && words.LooksDeclared(text, word, keywordEnd) {
			flags = postingDeclared
		}
		s.note(spelt, postingOnce, flags)
	}
	return count
}

func (s *scanner) addPath(text []byte, flag posting) {
	for word, ok := words.Next(text, 0); ok; word, ok = words.Next(text, word.End) {
		s.note(s.spellingOf(text, word), 0, flag)
	}
}

func (s *scanner) note(spelt spelling, count, flags posting) {
	for _, number := range s.termLists[spelt.first:][:spelt.count] {
		if s.inFile[number] == 0 {
			s.touched = append(s.touched, number)
		}
		s.inFile[number] = (s.inFile[number] + count) | flags
	}
}

func (s *scanner) spellingOf(text []byte, word words.Word) spelling {
	if spelt, known := s.spellings[word.Hash]; known {
		return spelt
	}
	written := string(text[word.Start:word.End])
	s.scratch = s.analyzer.AppendTerms(s.scratch[:0], written)
	terms := s.scratch[:min(len(s.scratch), maxTermsPerWord)]
	spelt := spelling{first: uint32(len(s.termLists)), count: uint16(len(terms)), declares: words.Declares(written)}
	for _, term := range terms {
		number, known := s.numbers[term]
		if !known {
			number = uint32(len(s.terms))
			s.numbers[term] = number
			s.terms = append(s.terms, term)
			s.inFile = append(s.inFile, 0)
		}
		s.termLists = append(s.termLists, number)
	}
	s.spellings[word.Hash] = spelt
	return spelt
}

// table turns the entries, which are in file order, into lists by term.
func (s *scanner) table() *table.Table {
	type placed struct {
		record  uint32
		posting posting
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

	order := make([]int, len(s.terms))
	for number := range order {
		order[number] = number
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(s.terms[a], s.terms[b]) })
	var builder table.Builder
	builder.Add(recordsKey, encodeRecords(s.records))
	var list []byte
	for _, number := range order {
		list = list[:0]
		var previous uint32
		for _, p := range byTerm[starts[number]:starts[number+1]] {
			list = appendPosting(list, p.record-previous, p.posting)
			previous = p.record
		}
		builder.Add(uint64(s.terms[number]), list)
	}
	return builder.Table()
}
