package redact_test

import (
	"hash/crc32"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// A sample is a piece of a file, and that piece as it should be masked.
type sample struct{ path, text, masked string }

// readSamples reads an archive with one sample a line. A line that starts with
// "| " goes on with the sample above. What must be masked stands between « and »,
// or is a slot such as ‹password› or ‹hex32›. Slots are filled at run time, so
// that no secret scanner takes the archive for a leak.
func readSamples(t testing.TB, name string, seed uint64) (samples []sample) {
	t.Helper()
	archive, err := txtar.ParseFile(name)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		for line := range strings.Lines(strings.ReplaceAll(string(file.Data), "\n| ", "⏎")) {
			source := rand.New(rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(line)))))
			line = slot.ReplaceAllStringFunc(strings.ReplaceAll(line, "⏎", "\n"), func(name string) string { return fill(source, name) })
			text, masked := unmark(line)
			samples = append(samples, sample{file.Name, text, masked})
		}
	}
	return samples
}

var slot = regexp.MustCompile(`‹([a-zA-Z]+)(\d*)›`)

const (
	small    = "abcdefghijklmnopqrstuvwxyz"
	capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	numerals = "0123456789"
)

func fill(source *rand.Rand, name string) string {
	draw := func(alphabet string, length int) string {
		drawn := make([]byte, length)
		for at := range drawn {
			drawn[at] = alphabet[source.IntN(len(alphabet))]
		}
		return string(drawn)
	}
	parts := slot.FindStringSubmatch(name)
	length, _ := strconv.Atoi(parts[2])
	var value string
	switch parts[1] {
	case "password": // as a generator makes one, or a person
		word := []string{"Harbor", "violet", "Tr0mbone", "maple", "BlueOtter"}[source.IntN(5)]
		value = []string{
			draw(small+capitals+numerals, 9) + draw(numerals, 1) + draw(small, 2),
			word + draw(numerals, 2+source.IntN(3)),
			word + draw("!@", 1) + draw(numerals, 4),
		}[source.IntN(3)]
	case "hex":
		value = draw(numerals+"abcdef", length)
	case "key":
		value = draw(small+capitals+numerals, length)
	case "caps":
		value = draw(capitals+"234567", length)
	case "base": // ‹base64› is 40 of its characters
		value = draw(small+capitals+numerals+"+/", 40)
	case "noise":
		value = draw(small+capitals+numerals+"!#$%&()*+,-./:;<=>?@[]^_{|}~", 64)
	case "plainhex": // a hash, which must stay
		return draw(numerals+"abcdef", 40)
	default:
		panic("no such slot: " + name)
	}
	return "«" + value + "»"
}

func unmark(marked string) (text, masked string) {
	depth := 0
	for _, r := range marked {
		switch {
		case r == '«':
			depth++
		case r == '»':
			depth--
		case depth > 0:
			text, masked = text+string(r), masked+strings.Repeat("*", len(string(r)))
		default:
			text, masked = text+string(r), masked+string(r)
		}
	}
	return text, masked
}
