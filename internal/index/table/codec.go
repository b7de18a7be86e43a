package table

import "encoding/binary"

// Encoder writes the fields of a value.
type Encoder struct{ Bytes []byte }

// Int writes a number; small ones of either sign take one byte.
func (e *Encoder) Int(n int) { e.Bytes = binary.AppendVarint(e.Bytes, int64(n)) }

// Hash writes all 64 bits.
func (e *Encoder) Hash(hash uint64) { e.Bytes = binary.LittleEndian.AppendUint64(e.Bytes, hash) }

// Text writes a string after its length.
func (e *Encoder) Text(text string) {
	e.Int(len(text))
	e.Bytes = append(e.Bytes, text...)
}

// Flags writes up to eight booleans in one byte.
func (e *Encoder) Flags(flags ...bool) {
	var bits byte
	for at, set := range flags {
		if set {
			bits |= 1 << at
		}
	}
	e.Bytes = append(e.Bytes, bits)
}

// Decoder reads what an Encoder wrote. It trusts its input, which a checksum
// and a format version have vouched for.
type Decoder struct{ Bytes []byte }

// Int reads a number.
func (d *Decoder) Int() int {
	n, size := binary.Varint(d.Bytes)
	d.Bytes = d.Bytes[size:]
	return int(n)
}

// Hash reads 64 bits.
func (d *Decoder) Hash() uint64 {
	hash := binary.LittleEndian.Uint64(d.Bytes)
	d.Bytes = d.Bytes[8:]
	return hash
}

// Text reads a copy of a string.
func (d *Decoder) Text() string {
	size := d.Int()
	text := string(d.Bytes[:size])
	d.Bytes = d.Bytes[size:]
	return text
}

// Flags reads booleans in the order written.
func (d *Decoder) Flags(flags ...*bool) {
	bits := d.Bytes[0]
	d.Bytes = d.Bytes[1:]
	for at, flag := range flags {
		*flag = bits&(1<<at) != 0
	}
}
