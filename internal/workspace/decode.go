package workspace

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// sniffLength is how much of a file decides whether it is text, as in git.
const sniffLength = 8000

const byteOrderMark = "\uFEFF"

// Decode returns text as people save it (UTF-8, UTF-16 or UTF-32, with or
// without a BOM, or Latin-1) in the form of Document.Text. It reports false
// for binary data.
func Decode(raw []byte) (string, bool) {
	text, ok := decode(bytes.Clone(raw))
	return string(text), ok
}

// decode works in place, and allocates only for text that is not UTF-8.
func decode(raw []byte) ([]byte, bool) {
	if wide := wideEncoding(raw); wide != nil {
		var err error
		if raw, err = wide.NewDecoder().Bytes(raw); err != nil || isMostlyControls(raw) {
			return nil, false
		}
	}
	if bytes.IndexByte(head(raw), 0) >= 0 {
		return nil, false
	}
	if !utf8.Valid(raw) {
		if isMostlyControls(raw) {
			return nil, false
		}
		raw = mendUTF8(raw)
	}
	return normalize(raw), true
}

func head(raw []byte) []byte { return raw[:min(len(raw), sniffLength)] }

// wideEncoding returns the UTF-16 or UTF-32 encoding of raw, or nil.
func wideEncoding(raw []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(raw, []byte("\xff\xfe\x00\x00")):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case bytes.HasPrefix(raw, []byte("\x00\x00\xfe\xff")):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case bytes.HasPrefix(raw, []byte("\xff\xfe")), isBareUTF16(raw, 0):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(raw, []byte("\xfe\xff")), isBareUTF16(raw, 1):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// isBareUTF16 recognises UTF-16 with no BOM by its being mostly ASCII. Low is
// the index of each unit's low byte.
func isBareUTF16(raw []byte, low int) bool {
	sample := raw[:min(len(raw), 512)]
	if len(raw) < 4 || len(raw)%2 != 0 || bytes.IndexByte(sample, 0) < 0 {
		return false
	}
	ascii := 0
	for i := 0; i < len(sample); i += 2 {
		if b := sample[i+low]; sample[i+1-low] == 0 && b < utf8.RuneSelf && !isControl(b) {
			ascii++
		}
	}
	return ascii*3 >= len(sample) // two units in three
}

func isControl(b byte) bool { return b < ' ' && (b < '\t' || b > '\r') && b != '\x1b' }

// isMostlyControls tells binary data that happens to have no NUL from Latin-1:
// a tenth of random bytes are control characters, and next to none of a text's.
func isMostlyControls(raw []byte) bool {
	controls := 0
	for _, b := range head(raw) {
		if isControl(b) {
			controls++
		}
	}
	return controls > 1 && controls*32 > len(head(raw))
}

// mendUTF8 reads each byte that is not valid UTF-8 as Windows-1252, Latin-1's
// superset. Valid sequences stay, since old files often mix the two.
func mendUTF8(raw []byte) []byte {
	text := make([]byte, 0, len(raw)+len(raw)/8)
	for len(raw) > 0 {
		r, size := utf8.DecodeRune(raw)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(raw[0])
		}
		text, raw = utf8.AppendRune(text, r), raw[size:]
	}
	return text
}

// normalize drops the BOM and makes every line end \n, in place.
func normalize(text []byte) []byte {
	for bytes.HasPrefix(text, []byte(byteOrderMark)) {
		text = text[len(byteOrderMark):]
	}
	if bytes.IndexByte(text, '\r') < 0 {
		return text
	}
	out := text[:0]
	for {
		line, rest, found := bytes.Cut(text, []byte("\r"))
		if out = append(out, line...); !found {
			return out
		}
		text = bytes.TrimPrefix(rest, []byte("\n"))
		out = append(out, '\n')
	}
}
