package lang

import (
	"strings"
	"testing"
)

// marked puts «» around each comment and ‹› around each string.
func marked(l *Language, text string) string {
	var out strings.Builder
	at := 0
	for region := range l.Scan(text) {
		marks := []rune("‹›")
		if region.Kind == Comment {
			marks = []rune("«»")
		}
		out.WriteString(text[at:region.Start] + string(marks[0]) + text[region.Start:region.End] + string(marks[1]))
		at = region.End
	}
	return out.String() + text[at:]
}

var unmark = strings.NewReplacer("«", "", "»", "", "‹", "", "›", "")

func TestScan(t *testing.T) {
	for _, c := range [][2]string{
		{"go", "f(‹\"a // b\"›, ‹'\"'›) «// it's»\n‹`c\n\\`› «/* d\n*/» e"},
		{"c", `1'000'000 + f(‹'a'›, R‹"x(")x"›) «/* open` + "»"},
		{"javascript", "‹`a ${›f({b: ‹`${›c‹}`›})‹} d`› + e"},
		{"javascript", "s.split(‹/[/\"`]/›), a / b / c «// d»"},
		{"tsx", "<p>It's {name}</p>\nf(‹'a'›)"},
		{"python", `f‹"{{a}} {›b(‹'c'›)!r:#x‹} d"› + ‹"{e}"› «# f»`},
		{"python", "‹'''a\n# b'''› // c"},
		{"rust", `fn f<'a>(x: &'a T) { g(‹'"'›, r‹#"a"b"#›, r‹"\"›) } «/* a /* b */ c */» d`},
		{"ruby", "f(<<~SQL, a)‹\n  it's # b\n  SQL›\n‹\"#{›c‹}\"› «# d»\n«=begin\ne\n=end»\nx << MAX"},
		{"swift", `‹"a \(›f(b)‹) c"›`},
		{"csharp", `‹@"a\"› + ‹$"{›b‹}"›`},
		{"php", "#[Route]\n«# a»"},
		{"bash", `echo $# ${#a} ‹"$(›f ‹"b"›‹)"› «# c»`},
		{"lua", "«--[==[ a ]] \n]==]» t[b[1]] = ‹[[c\n]]› «--[ d»"},
	} {
		if got := marked(Named(c[0]), unmark.Replace(c[1])); got != c[1] {
			t.Errorf("%s:\n got %s\nwant %s", c[0], got, c[1])
		}
	}
}

func FuzzScan(f *testing.F) {
	f.Add("f\"{'${`#{<<AB\n/* --[=[ r#\" \\")
	f.Add(strings.Repeat("\"${`${\"#{(/[<<AB", 300)) // would take for ever if each were tried to its end
	f.Fuzz(func(t *testing.T, text string) {
		for _, l := range All {
			at := 0
			for region := range l.Scan(text) {
				if region.Start < at || region.End <= region.Start || region.End > len(text) {
					t.Fatalf("%s: %v after offset %d", l.Name, region, at)
				}
				at = region.End
			}
		}
	})
}
