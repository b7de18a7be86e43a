package words

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"

	"isolate-ls/internal/lang"
)

func TestSplit(t *testing.T) {
	for text, want := range map[string]string{
		"parseHTTPRange_v2": "parse http range v2",
		"__init__":          "init",
		"Argon2idHash":      "argon2id hash",
		"sha256Sum":         "sha256 sum",
		"listURLs":          "list urls",
		"userIDsByName":     "user ids by name",
		"MAX_RETRY_COUNT":   "max retry count",
		"größeÄndern":       "größe ändern",
		"解析请求":              "解析 析请 请求",
		"dry-run, “quoted”": "dry run quoted",
	} {
		if got := strings.Join(Split(text), " "); got != want {
			t.Errorf("Split(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestEveryStyleOfANameSharesItsTerms(t *testing.T) {
	var analyzer Analyzer
	want := analyzer.AppendTerms(nil, "calculateEtag")
	for _, style := range []string{"calculate_etag", "CalculateEtag", "CALCULATE_ETAG"} {
		if got := analyzer.AppendTerms(nil, style); !slices.Equal(got, want) {
			t.Errorf("%s has other terms than calculateEtag", style)
		}
	}
	if got := analyzer.AppendTerms(nil, "calculating"); got[0] != want[0] {
		t.Error("calculating does not meet calculate")
	}
}

func TestBlobsAreNotIndexed(t *testing.T) {
	var analyzer Analyzer
	for word, indexed := range map[string]bool{"404": true, "0xdeadbeef": false, "1234567": false, strings.Repeat("aB", 60): false} {
		if got := len(analyzer.AppendTerms(nil, word)) > 0; got != indexed {
			t.Errorf("%.20s indexed: %v", word, got)
		}
	}
}

func TestLooksDeclared(t *testing.T) {
	for line, want := range map[string]bool{
		"func (p *Pool) target(ctx Context) error {": true,
		"    def target(self):":                      true,
		"static int *target(char *s)":                true,
		"  public void target(int a,":                true,
		"  async target(x) {":                        true,
		"const target = () => {":                     true,
		"function M.target(opts)":                    true,
		"int target(void);":                          false,
		"    if target(x) {":                         false,
		"    x = target(y)":                          false,
		"    pool.target(func() {":                   false,
		"// see target(x)":                           false,
	} {
		text, keywordEnd, got := "\n"+line+"\n", 0, false
		for word, ok := Next(text, 0); ok; word, ok = Next(text, word.End) {
			if written := text[word.Start:word.End]; lang.Named("go").Declares(written) {
				keywordEnd = word.End
			} else if written == "target" {
				got = LooksDeclared(text, word, keywordEnd)
			}
		}
		if got != want {
			t.Errorf("%q: declared = %v", line, got)
		}
	}
}

func TestTyposAreOneSlipAway(t *testing.T) {
	typos := Typos("parse")
	for _, want := range []string{"prase", "pase", "parsed", "perse"} {
		if !slices.Contains(typos, want) {
			t.Errorf("%s is missing", want)
		}
	}
	if slices.Contains(typos, "parse") {
		t.Error("the name is its own typo")
	}
}

func TestRelatives(t *testing.T) {
	for word, relative := range map[string]string{"directory": "dir", "configuration": "cfg", "parse": "parser", "scanner": "scan", "logging": "logger"} {
		if !slices.ContainsFunc(Relatives(Stem(word)), func(r Relative) bool { return r.Stem == Stem(relative) }) {
			t.Errorf("%s does not lead to %s", word, relative)
		}
	}
}

// checkShortcuts compares each quick way with the plain one.
func checkShortcuts(t *testing.T, text string) {
	t.Helper()
	var plain, batched []Word
	for word, ok := Next(text, 0); ok; word, ok = Next(text, word.End) {
		plain = append(plain, word)
		if alone, _ := Next(text[word.Start:word.End], 0); alone.Hash != word.Hash {
			t.Fatalf("the hash of %q depends on what follows it", text[word.Start:word.End])
		}
		LooksDeclared(text, word, 0)
	}
	for batch := range new(Reader).Batches(text) {
		batched = append(batched, batch...)
	}
	if !slices.Equal(plain, batched) {
		t.Fatalf("Next gives %v, a Reader %v", plain, batched)
	}
	for number, word := range plain {
		written := text[word.Start:word.End]
		sieves := []*Sieve{NewSieve()}
		sieves[0].AddWord(strings.ToLower(written))
		for _, term := range append(Split(written), Fold(written)) {
			sieve := NewSieve()
			if sieve.AddTerm(Stem(term)); term == Fold(written) {
				sieve.AddTerm(term)
			}
			all, sieved := new(Analyzer).AppendTerms(nil, written), (&Analyzer{Only: sieve}).AppendTerms(nil, written)
			if wanted := TermOf(Stem(term)); slices.Contains(all, wanted) {
				if sieves = append(sieves, sieve); !slices.Contains(sieved, wanted) {
					t.Fatalf("the sieve for %q costs %q that term", term, written)
				}
			}
		}
		for _, sieve := range sieves {
			if maps.Collect(sieve.Words(text[:min(len(text), word.End+3)]))[number+1] != word {
				t.Fatalf("a sieve for %q holds it back, or miscounts", written)
			}
		}
	}
	for _, part := range Split(text) {
		env := snowballstem.NewEnv(part)
		isRussian := strings.ContainsFunc(part, func(r rune) bool { return unicode.Is(unicode.Cyrillic, r) })
		if english.Stem(env); part == "" || len(part) > 3 && !isRussian && Stem(part) != env.Current() {
			t.Fatalf("Stem(%q) = %q, want %q", part, Stem(part), env.Current())
		}
	}
}

func TestShortcutsChangeNothing(t *testing.T) {
	for _, root := range strings.Fields("a e o b d y ab us dy ly ty sk cr say gen gener hop nob abab rel earl inn succ é x_ _ 7 aB ABC") {
		var text strings.Builder
		for _, ending := range strings.Fields("s es ies ied ed eed ing ying y ly ingly ility ization ational ers ness ful ance ic ism ent e ll x 2 _z") {
			text.WriteString(root + ending + " " + strings.Repeat(root, len(ending)*5) + ending + "(get" + strings.ToUpper(root+ending) + "\n")
		}
		checkShortcuts(t, text.String())
	}
	for _, size := range []int{stretchBytes - 1, stretchBytes, stretchBytes + 1, 3 * stretchBytes} {
		checkShortcuts(t, strings.Repeat("w", size))
		checkShortcuts(t, strings.Repeat(" ", size-3)+"a getName")
	}
}

func TestASieveHoldsBackOtherWords(t *testing.T) {
	analyzer := Analyzer{Only: NewSieve()}
	analyzer.Only.AddTerm(Stem("retries"))
	if got := maps.Collect(analyzer.Only.Words("if maxRetryCount > pretry")); len(got) != 1 || got[2].Start != 3 {
		t.Errorf("words are %v", got)
	}
	if got := analyzer.AppendTerms(nil, "maxRetryCount"); !slices.Equal(got, []Term{TermOf(Stem("retry"))}) {
		t.Errorf("terms are %v", got)
	}
}

func TestMemoKeepsItsValuesAsItGrows(t *testing.T) {
	var memo Memo[int]
	for round := range 2 {
		for number := range 5000 {
			word, _ := Next(fmt.Sprint("word", number), 0)
			value, known := memo.At(word.Hash)
			if known != (round == 1) || *value != round*number {
				t.Fatalf("round %d, word %d: %d, %v", round, number, *value, known)
			}
			*value = number
		}
	}
}

func FuzzWords(f *testing.F) {
	f.Add("func (p *Pool) parseHTTP2(x) {\n解析 \xff\xfeA dying стены")
	f.Fuzz(func(t *testing.T, text string) {
		checkShortcuts(t, text)
		new(Analyzer).AppendTerms(nil, text)
	})
}
