package tokenizer

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/dlclark/regexp2/v2"
	"golang.org/x/text/unicode/norm"
)

func (s step) normalizer() (func(string) string, error) {
	switch s.Type {
	case "NFC":
		return norm.NFC.String, nil
	case "NFKC":
		return norm.NFKC.String, nil
	case "Lowercase":
		return strings.ToLower, nil
	case "Precompiled":
		// SentencePiece's table is NFKC, with control characters dropped.
		return func(text string) string { return norm.NFKC.String(strings.Map(cleanForSentencePiece, text)) }, nil
	case "BertNormalizer":
		return s.normalizeForBERT, nil
	case "Replace":
		pattern, err := regexp.Compile(cmp.Or(s.Pattern.Regex, regexp.QuoteMeta(s.Pattern.String)))
		return func(text string) string { return pattern.ReplaceAllLiteralString(text, s.Content) }, err
	}
	return nil, fmt.Errorf("its normalizer %q is not supported", s.Type)
}

func cleanForSentencePiece(r rune) rune {
	switch {
	case unicode.IsSpace(r) || r >= 0x200b && r <= 0x200f || r == 0xfeff || r == 0xfffd:
		return ' '
	case unicode.IsControl(r):
		return -1
	}
	return r
}

func (s step) normalizeForBERT(text string) string {
	stripAccents := *cmp.Or(s.StripAccents, &s.Lowercase)
	if stripAccents {
		text = norm.NFD.String(text)
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case unicode.IsSpace(r):
			out.WriteByte(' ')
		case s.CleanText && (r == 0xfffd || unicode.Is(unicode.C, r)), stripAccents && unicode.Is(unicode.Mn, r):
		case s.HandleChineseChars && r >= 0x3400 && unicode.Is(unicode.Han, r):
			out.WriteString(" " + string(r) + " ")
		case s.Lowercase:
			out.WriteRune(unicode.ToLower(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// The patterns that tokenizer.json takes for granted.
const (
	byteLevelWords = `'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+`
	bertWords      = "[\\p{P}$+<=>^`|~]|[^\\s\\p{P}$+<=>^`|~]+"
)

func (s step) splitter() (func(string) []string, error) {
	switch {
	case s.Type == "WhitespaceSplit":
		return strings.Fields, nil
	case s.Type == "BertPreTokenizer":
		return matchesOf(bertWords, false)
	case s.Type == "Split" && s.Behavior == "Isolated" && !s.Invert && s.Pattern.Regex != "":
		return matchesOf(s.Pattern.Regex, true)
	case s.Type == "Metaspace":
		return s.splitAtMarks, nil
	case s.Type == "ByteLevel":
		split, err := matchesOf(byteLevelWords, true)
		return func(text string) []string {
			if s.AddPrefixSpace != nil && *s.AddPrefixSpace && text[0] != ' ' {
				text = " " + text
			}
			words := []string{text}
			if s.UseRegex == nil || *s.UseRegex {
				words = split(text)
			}
			for at, word := range words {
				words[at] = spellBytes(word)
			}
			return words
		}, err
	}
	return nil, fmt.Errorf("its pre-tokenizer %q is not supported", s.Type)
}

// matchesOf needs regexp2, as these patterns look ahead.
func matchesOf(pattern string, keepGaps bool) (func(string) []string, error) {
	compiled, err := regexp2.Compile(pattern)
	return func(text string) (words []string) {
		// Only a time limit can fail a match, and none is set.
		matches, _ := compiled.FindAllStringIndex(text, -1)
		end := 0
		for _, match := range matches {
			if keepGaps && match[0] > end {
				words = append(words, text[end:match[0]])
			}
			words, end = append(words, text[match[0]:match[1]]), match[1]
		}
		if keepGaps && end < len(text) {
			words = append(words, text[end:])
		}
		return words
	}, err
}

// splitAtMarks starts each word with the mark that stands for a space.
func (s step) splitAtMarks(text string) (words []string) {
	marksFirst := s.PrependScheme != "never" && (s.AddPrefixSpace == nil || *s.AddPrefixSpace)
	for at, word := range strings.Split(strings.ReplaceAll(text, " ", s.Replacement), s.Replacement) {
		if at > 0 || word != "" && marksFirst {
			word = s.Replacement + word
		}
		words = append(words, word)
	}
	return words
}

// byteLetters gives each byte the printable character by which a byte-level vocabulary spells it.
var byteLetters = func() (letters [256]rune) {
	spare := rune(256)
	for b := range rune(256) {
		if letters[b] = b; b <= ' ' || b >= 0x7f && b <= 0xa0 || b == 0xad {
			letters[b] = spare
			spare++
		}
	}
	return letters
}()

func spellBytes(word string) string {
	letters := make([]rune, len(word))
	for at := range len(word) {
		letters[at] = byteLetters[word[at]]
	}
	return string(letters)
}
