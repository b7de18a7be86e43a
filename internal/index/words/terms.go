package words

import (
	"strings"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/cespare/xxhash/v2"
	"golang.org/x/text/unicode/norm"
)

// Term is the hash of a stem or a folded identifier. The index holds no
// strings, so anything fuzzy is done by looking up variants of the query.
type Term uint64

// TermOf hashes text that is already stemmed or folded.
func TermOf(text string) Term { return Term(xxhash.Sum64String(text)) }

// mayHaveSuffix spares the stemmer the words that it would leave as they are.
func mayHaveSuffix[T string | []byte](part T) bool {
	return len(part) > 3 && (strings.IndexByte("cdegilmnrsty", part[len(part)-1]) >= 0 || isCyrillic(part))
}

// Stem returns the English or Russian stem of a lower-case part.
func Stem(part string) string {
	if !mayHaveSuffix(part) {
		return part
	}
	if isCyrillic(part) {
		return stemRussian(part)
	}
	env := snowballstem.NewEnv(part)
	english.Stem(env)
	return env.Current()
}

// Analyzer gives the terms of words, remembering the stems it has met. It is
// not safe for concurrent use.
type Analyzer struct {
	// Only, if not nil, lets the analyzer leave out terms that are not in it.
	Only *Sieve

	stems  Memo[Term]
	folded []byte
	ends   []int
}

// AppendTerms adds the terms under which word is indexed: the stem of each
// part, a part's letters without its trailing digits, and the folded whole.
func (a *Analyzer) AppendTerms(terms []Term, word string) []Term {
	if word == "" || IsNoise(word) {
		return terms
	}
	if !isASCII(word) {
		word = norm.NFKC.String(word)
		terms = appendSingles(terms, word)
	}
	a.folded, a.ends = appendParts(a.folded[:0], a.ends[:0], word)
	start := 0
	for _, end := range a.ends {
		part := a.folded[start:end]
		if start = end; !a.Only.passes(part) {
			continue
		}
		terms = append(terms, a.stemTerm(part))
		letters := len(part)
		for letters > 0 && '0' <= part[letters-1] && part[letters-1] <= '9' {
			letters--
		}
		if letters > 2 && letters < len(part) {
			terms = append(terms, a.stemTerm(part[:letters]))
		}
	}
	if len(a.ends) > 1 && a.Only.passes(a.folded) {
		terms = append(terms, Term(xxhash.Sum64(a.folded)))
	}
	return terms
}

func (a *Analyzer) stemTerm(part []byte) Term {
	hash := xxhash.Sum64(part)
	if !mayHaveSuffix(part) {
		return Term(hash)
	}
	term, known := a.stems.At(hash | 1)
	if !known {
		*term = TermOf(Stem(string(part)))
	}
	return *term
}
