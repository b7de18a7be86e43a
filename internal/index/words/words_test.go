package words

import (
	"slices"
	"strings"
	"testing"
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
		text, keywordEnd, got := []byte("\n"+line+"\n"), 0, false
		for word, ok := Next(text, 0); ok; word, ok = Next(text, word.End) {
			if written := string(text[word.Start:word.End]); Declares(written) {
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
	for word, relative := range map[string]string{"folder": "dir", "configuration": "cfg", "parse": "parser", "scanner": "scan", "logging": "logger"} {
		if !slices.ContainsFunc(Relatives(Stem(word)), func(r Relative) bool { return r.Stem == Stem(relative) }) {
			t.Errorf("%s does not lead to %s", word, relative)
		}
	}
}

func FuzzWords(f *testing.F) {
	f.Add("func (p *Pool) parseHTTP2(x) {\n解析 \xff\xfeA")
	f.Fuzz(func(t *testing.T, text string) {
		var analyzer Analyzer
		for word, ok := Next(text, 0); ok; word, ok = Next(text, word.End) {
			analyzer.AppendTerms(nil, text[word.Start:word.End])
			LooksDeclared([]byte(text), word, 0)
		}
		if slices.Contains(Split(text), "") {
			t.Errorf("Split(%q) has an empty part", text)
		}
	})
}
