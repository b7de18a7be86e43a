package words

const blockBytes = 64

// A block classifies 64 bytes of text, with a bit for each, so that a scan
// takes a branch for each word and not for each byte.
type block struct {
	inWord uint64
	// beginsPart marks capitals, and endsPart underscores. Bytes beyond ASCII may be either.
	beginsPart, endsPart uint64
}

// Eight bytes are compared at once, and the answer is in each one's top bit.
const (
	everyByte = 0x0101010101010101
	topBits   = 0x80 * everyByte
)

// within needs bytes whose top bits are clear, so that no sum carries into the next.
func within(bytes uint64, first, last byte) uint64 {
	return (bytes + uint64(0x80-first)*everyByte) &^ (bytes + uint64(0x7f-last)*everyByte)
}

// gather packs the eight top bits into the highest byte.
func gather(bytes uint64) uint64 { return bytes & topBits * 0x0002040810204081 & (0xff << 56) }

// blockOf classifies the start of text, as if zeros followed it.
func blockOf(text string) (b block) {
	if len(text) < blockBytes {
		var padded [blockBytes]byte
		copy(padded[:], text)
		text = string(padded[:])
	}
	for at := 0; at < blockBytes; at += 8 {
		bytes := eightBytes(text[at : at+8])
		ascii := bytes &^ topBits
		begins, ends := bytes|within(ascii, 'A', 'Z'), bytes|within(ascii, '_', '_')
		b.inWord = b.inWord>>8 | gather(begins|ends|within(ascii, 'a', 'z')|within(ascii, '0', '9'))
		b.beginsPart, b.endsPart = b.beginsPart>>8|gather(begins), b.endsPart>>8|gather(ends)
	}
	return b
}

// follows marks the bytes that come after a marked one, given the previous block's marks.
func follows(marks, before uint64) uint64 { return marks<<1 | before>>(blockBytes-1) }

// starts returns where words begin, and where a part of one may.
func (b block) starts(before block) (words, parts uint64) {
	words = b.inWord &^ follows(b.inWord, before.inWord)
	return words, words | b.beginsPart | b.inWord&follows(b.endsPart, before.endsPart)
}
