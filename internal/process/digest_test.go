package process

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func failureOf(t *testing.T, output string) string {
	t.Helper()
	text, err := Log{io.NewSectionReader(strings.NewReader(output), 0, int64(len(output)))}.Failure(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestOutputBecomesPlainText(t *testing.T) {
	got := failureOf(t, "\x1b]0;title\a\x1b[31mred\x1b[0m\r\n10%\r100%\n\tbell\a \xff \u202e\n")
	if want := "red\n100%\n\tbell\ufffd \ufffd \ufffd\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLongOutputKeepsTheFailuresAndTheTail(t *testing.T) {
	noise := strings.Repeat("--- PASS: TestErrorHandling (0.00s)\n", 5000)
	for name, test := range map[string]struct {
		output string
		want   []string
	}{
		"a failure":  {noise + "why\n--- FAIL: TestOne\nmore\n" + noise + "end", []string{"why\n--- FAIL: TestOne\nmore\n", "at line 4996]", "end\n"}},
		"no failure": {"start\n" + noise + "end\n", []string{"start\n", "left out", "end\n"}},
		"one line":   {"error: " + strings.Repeat("é", 1<<20) + "end", []string{"error: é", "left out", "éend\n"}},
		"all fail":   {"error: first\n" + strings.Repeat("error: more\n", 1<<16) + "end\n", []string{"error: first\n", "end\n"}},
	} {
		got := failureOf(t, test.output)
		for _, part := range test.want {
			if !strings.Contains(got, part) || len(got) > FullBytes {
				t.Errorf("%s: want %q in at most %d bytes, got %d:\n%.300s", name, part, FullBytes, len(got), got)
			}
		}
	}
}

func TestAFailureIsKeptWhole(t *testing.T) {
	noise := strings.Repeat("=== RUN   TestOther\n    other_test.go:1: chatter\n--- PASS: TestOther (0.00s)\n", 2000)
	message := "    a_test.go:7: first\n" + strings.Repeat("        a line of the diff\n", 80) + "        last\n"
	for name, failure := range map[string]string{
		"go test":    "--- FAIL: TestOne (0.00s)\n" + message,
		"go test -v": "=== RUN   TestOne\n" + message + "--- FAIL: TestOne (0.00s)\n",
		"a panic":    "panic: boom\n\ngoroutine 1:\n" + strings.Repeat("main.f()\n\t/p/a.go:7\n", 40),
		"pytest":     "_____ test_one _____\n\n" + message + ">       assert a\nE       assert 0\n\na.py:7: AssertionError\n",
		"dotnet":     "  Failed One [1 ms]\n  Error Message:\n" + strings.Repeat("Expected: 1\n", 40) + "  Stack Trace:\n     at One() in A.cs:line 7\n",
		"vitest":     " × one 3ms\n" + message,
		"jest":       "  ● one\n\n" + message + "\n" + message,
	} {
		got := failureOf(t, noise+failure+noise)
		if kept, _, _ := strings.Cut(got[strings.Index(got, "\n")+1:], "[…"); !strings.Contains(kept, failure) || len(kept) > len(failure)+1000 {
			t.Errorf("%s: %d bytes were kept of a failure of %d", name, len(kept), len(failure))
		}
	}
	if got := failureOf(t, noise+strings.Repeat(message, 100)+"--- FAIL: TestOne\n"+strings.Repeat(message, 100)); len(got) > FullBytes {
		t.Errorf("%d bytes", len(got))
	}
}

func TestASecretIsMaskedThoughCutOrColoured(t *testing.T) {
	const body = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7x9Zq3Lm8Kp2W\n"
	key := "-----BEGIN " + "PRIVATE KEY-----\n" + strings.Repeat(body, 200) + "-----END PRIVATE KEY-----\n"
	got := failureOf(t, strings.Repeat("noise\n", 10_000)+key+"https://me:\x1b[1mhunter2x9\x1b[0m@example.com\n")
	if strings.Contains(got, "BEGIN") || strings.Contains(got, "MIIE") || !strings.Contains(got, "https://me:*********@") {
		t.Errorf("the tail is\n%s", got[len(got)-400:])
	}
}

func TestMentions(t *testing.T) {
	for output, want := range map[string][2]string{
		"./a.go:7:2: undefined: x":                          {"./a.go", "undefined: x"},
		"src/a.ts(7,2): error TS2304: no x":                 {"src/a.ts", "error TS2304: no x"},
		"[ERROR] /p/A.java:[7,2] no symbol":                 {"/p/A.java", "[ERROR] /p/A.java:[7,2] no symbol"},
		`  File "my app/a.py", line 7, in f`:                {"my app/a.py", `File "my app/a.py", line 7, in f`},
		"error[E0425]: no x\n --> src/a.rs:7:2":             {"src/a.rs", "error[E0425]: no x"},
		"make: *** [Makefile:7: test] Error 1":              {"Makefile", "make: *** [Makefile:7: test] Error 1"},
		"at f (file:///p/a.js:7:2)":                         {"/p/a.js", "at f (file:///p/a.js:7:2)"},
		"   at A.B() in /p/A.cs:line 7":                     {"/p/A.cs", "at A.B() in /p/A.cs:line 7"},
		"PHP Warning: no x in a.php on line 7":              {"a.php", "PHP Warning: no x in a.php on line 7"},
		"died at lib/A.pm line 7.":                          {"lib/A.pm", "died at lib/A.pm line 7."},
		"ci/a.sh: line 7: x: not found":                     {"ci/a.sh", "x: not found"},
		"ci/a.sh: 7: x: not found":                          {"ci/a.sh", "x: not found"},
		"In a.sh line 7:\necho $x":                          {"a.sh", "echo $x"},
		"  on infra/a.tf line 7, in locals":                 {"infra/a.tf", "on infra/a.tf line 7, in locals"},
		`File "a.ml", lines 7-9`:                            {"a.ml", `File "a.ml", lines 7-9`},
		"e: /p/A.kt: (7, 2): no x":                          {"/p/A.kt", "no x"},
		"A.hs:(7,1)-(9,2): error":                           {"A.hs", "A.hs:(7,1)-(9,2): error"},
		"package:shop/src/a.dart 7:2  main":                 {"lib/src/a.dart", "package:shop/src/a.dart 7:2  main"},
		`[{file,"src/a.erl"},{line,7}]`:                     {"src/a.erl", `[{file,"src/a.erl"},{line,7}]`},
		"psql:db/a.sql:7: ERROR: no x":                      {"db/a.sql", "ERROR: no x"},
		"at f (file:///My%20App/a.js:7:2)":                  {"/My App/a.js", "at f (file:///My%20App/a.js:7:2)"},
		"app/(a b)/[c]/$d.ts:7:2: no x":                     {"app/(a b)/[c]/$d.ts", "no x"},
		"/p/my a.js\n  7:2  error  no x  rule\n\n  8  done": {"/p/my a.js", "error no x rule"},
		"FILE: /p/a.php\n-----\n 7 | ERROR | no x":          {"/p/a.php", "ERROR | no x"},
		"  Line   src/a.php\n ------\n  7      no x":        {"src/a.php", "no x"},
		"12:30:01 panicked at src/a.rs:7:2:\nboom":          {"src/a.rs", "boom"},
	} {
		got := Mentions(output)
		if len(got) != 1 || got[0].Line != 7 || !slices.Contains(got[0].Paths, want[0]) || got[0].Message != want[1] {
			t.Errorf("%q gives %+v", output, got)
		}
	}
}

func TestOldLogsArePruned(t *testing.T) {
	folder := t.TempDir()
	ages := map[string]time.Duration{"0-expired.log": logExpiry + time.Hour, "1-surplus.log": 2 * logInUse, "2-in-use.log": 0, "other.txt": 2 * logExpiry}
	for count := range keptLogs - 1 {
		ages["3-"+strings.Repeat("x", count)+".log"] = 2 * logInUse
	}
	for name, age := range ages {
		path, then := filepath.Join(folder, name), time.Now().Add(-age)
		if os.WriteFile(path, nil, 0o600) != nil || os.Chtimes(path, then, then) != nil {
			t.Fatal("cannot write", path)
		}
	}
	prune(folder)
	for name := range ages {
		if _, err := os.Stat(filepath.Join(folder, name)); (err != nil) != (name < "2") {
			t.Errorf("%s: %v", name, err)
		}
	}
}
