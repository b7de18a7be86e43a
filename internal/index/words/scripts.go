package words

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/russian"
	"golang.org/x/text/unicode/norm"
)

// Chinese, Japanese and Thai have no spaces between words, and Korean joins
// endings to its words. As in Lucene, their terms are overlapping pairs of
// characters, which need no dictionary to be loaded before the first answer.

// isUnspaced reports whether r is of a script that is indexed in pairs.
func isUnspaced(r rune) bool {
	return r >= 0xe00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}

// HasUnspaced reports whether text has a character of a script that is indexed in pairs.
func HasUnspaced(text string) bool { return strings.ContainsFunc(text, isUnspaced) }

func isASCII(text string) bool {
	for at := range len(text) {
		if text[at] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// appendSingles adds the characters that can be a word alone: every Chinese
// one, and the first syllable of a Korean word.
func appendSingles(terms []Term, word string) []Term {
	var previous rune
	for at, r := range word {
		if unicode.Is(unicode.Han, r) || unicode.Is(unicode.Hangul, r) && !unicode.Is(unicode.Hangul, previous) {
			terms = append(terms, TermOf(word[at:at+utf8.RuneLen(r)]))
		}
		previous = r
	}
	return terms
}

func isCyrillic[T string | []byte](part T) bool { return part[0] == 0xd0 || part[0] == 0xd1 }

func stemRussian(part string) string {
	env := snowballstem.NewEnv(strings.ReplaceAll(part, "ё", "е"))
	russian.Stem(env)
	return env.Current()
}

var (
	// foreignGrammar is what carries the grammar of a question in Chinese, Japanese or Korean.
	foreignGrammar = regexp.MustCompile(`[是在]*哪[里裡儿兒个個些]?|为什么|為什麼|什[么麼]|怎[么麼]?[样樣]?|如何|是否|请问|請問|[这這那][个個]|[的吗嗎呢]|` +
		`\p{Hiragana}+|何|` +
		`(?:어디|어떻게|어느|어떤|무엇|무슨|언제)\p{Hangul}*|[、。「」『』]`)
	koreanEnding = regexp.MustCompile(`(\p{Hangul})(?:(?:하|되|됩|합|인)(?:나요|는지|는가|는|니까|가요|고|기|나|면|지)|에서|으로|에게|[은는을를])(\P{Hangul}|$)`)
	unspacedRun  = regexp.MustCompile(`\p{Han}+|[\p{Katakana}ー]+|\p{Hiragana}+|\p{Hangul}+|\p{Thai}+`)

	russianStopWords = Set(`а без бы был была были было быть в во вот все всё где да для до его ее её если есть же за зачем здесь и из или их к как
		какая какие каким какое какой ко когда код коде которая которые который кто куда ли мы на над не нет но о об он она они от откуда перед по под после
		почему при происходит реализован реализована реализовано с со так там то у уже чем через что чтобы эта эти это этот`)
)

// Segment writes a question's unspaced scripts as the words that the index has
// for them, with spaces between, and without their grammar.
func Segment(text string) string {
	if isASCII(text) {
		return text
	}
	if text = norm.NFKC.String(text); !HasUnspaced(text) {
		return text
	}
	// A word may be written in hiragana alone, which otherwise hold the grammar.
	if bare := foreignGrammar.ReplaceAllString(koreanEnding.ReplaceAllString(text, "$1$2"), " "); strings.ContainsFunc(bare, unicode.IsLetter) {
		text = bare
	}
	return unspacedRun.ReplaceAllStringFunc(text, func(run string) string { return " " + strings.Join(Split(run), " ") + " " })
}
