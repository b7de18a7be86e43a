// Package kernel does a transformer encoder's arithmetic with the processor's
// vector instructions. Matrices are row-major.
//
// Weights and inputs are multiplied as 8-bit integers, in groups of 64. Each
// half of a group is scaled to a length of at most 181, so that by the
// Cauchy-Schwarz inequality the dot product of two halves fits 16 bits. That
// spares AVX2 the widening after every multiplication, which is half its work.
package kernel

// #cgo CFLAGS: -O3 -Wno-psabi
// #cgo linux LDFLAGS: -lm
// #include "kernel.h"
import "C"

import (
	"math"
	"runtime"
	"slices"
	"unsafe"

	"golang.org/x/sys/cpu"
)

// A Level is a set of instructions.
type Level int

// The levels, in the order of kernel.h.
const (
	portable Level = iota
	avx2
	avxVNNI
	avx512VNNI
	neon
	neonDot
)

func (l Level) String() string {
	return [...]string{"portable", "AVX2", "AVX-VNNI", "AVX-512 VNNI", "NEON", "NEON dot product"}[l]
}

// levels returns those that this program has and this processor runs, the fastest last.
func levels() (usable []Level) {
	hasAVX2 := cpu.X86.HasAVX2 && cpu.X86.HasFMA
	for level, runs := range []bool{
		portable: true, avx2: hasAVX2, avxVNNI: hasAVX2 && cpu.X86.HasAVXVNNI, avx512VNNI: hasAVX2 && cpu.X86.HasAVX512VNNI && cpu.X86.HasAVX512VL,
		neon: true, neonDot: cpu.ARM64.HasASIMDDP || runtime.GOOS == "darwin",
	} {
		if runs && C.kernel_built(C.int(level)) != 0 {
			usable = append(usable, Level(level))
		}
	}
	return usable
}

var level = slices.Max(levels())

// Instructions returns the level in use.
func Instructions() Level { return level }

// Scratch is one goroutine's working memory.
type Scratch struct {
	strips []byte
	floats []float32
}

// Linear sets out to x times m, or with add adds that to it.
func (s *Scratch) Linear(x []float32, m *Matrix, out []float32, add bool) {
	rows, columns := len(x)/m.Inputs, len(m.Scales)
	_ = out[rows*columns-1]
	s.strips = slices.Grow(s.strips[:0], (rows+tile-1)/tile*(m.Inputs/Group)*stripBytes)
	C.kernel_linear(C.int(level), floats(x), C.int(rows), C.int(m.Inputs), unsafe.Pointer(unsafe.SliceData(s.strips)),
		unsafe.Pointer(&m.Blocks[0]), floats(m.Scales), floats(m.Bias), C.int(columns), floats(out), flag(add))
}

// Attend is self-attention. A row of qkv has a token's queries, keys and
// values, each of the given width. A token sees those up to window away. Only
// as many tokens are answered as out has rows. head is a multiple of 16.
func (s *Scratch) Attend(qkv []float32, width, head, window int, out []float32) {
	rows := len(qkv) / (3 * width)
	s.floats = slices.Grow(s.floats[:0], (rows+16)*(2*head+4))
	C.kernel_attend(C.int(level), floats(qkv), C.int(rows), C.int(min(rows, len(out)/width)), C.int(width), C.int(head),
		C.int(min(window, rows)), floats(s.floats), floats(out))
}

// Normalize is layer normalization. bias may be nil, and out may be x.
func Normalize(x, gain, bias []float32, epsilon float32, out []float32) {
	_ = out[len(x)-1]
	C.kernel_normalize(C.int(level), floats(x), C.int(len(x)/len(gain)), C.int(len(gain)), floats(gain), floats(bias), C.float(epsilon), floats(out))
}

// Activate applies GELU or SiLU to rows of x. If x is twice as long as out,
// each row's first half is activated and multiplied by its second.
func Activate(x []float32, width int, silu bool, out []float32) {
	_ = x[len(out)-1]
	C.kernel_activate(C.int(level), floats(x), C.int(len(out)/width), C.int(width), flag(len(x) == 2*len(out)), flag(silu), floats(out))
}

// Angles returns what Rotate needs for so many tokens: for each, the cosines and then the sines.
func Angles(tokens, head int, theta float64) []float32 {
	angles := make([]float32, tokens*head)
	for i := range head / 2 {
		frequency := math.Pow(theta, -2*float64(i)/float64(head))
		for token := range tokens {
			sine, cosine := math.Sincos(float64(token) * frequency)
			angles[token*head+i], angles[token*head+head/2+i] = float32(cosine), float32(sine)
		}
	}
	return angles
}

// Rotate gives queries and keys their rotary position embedding.
func Rotate(qkv []float32, width, head int, angles []float32) {
	rows := len(qkv) / (3 * width)
	_ = angles[rows*head-1]
	C.kernel_rotate(C.int(level), floats(qkv), C.int(rows), C.int(width), C.int(head), floats(angles))
}

// Dots sets out to the dot products of query with vectors of signed bytes, which start stride apart.
func Dots(query []int16, vectors []byte, stride int, out []int32) {
	if len(out) == 0 {
		return
	}
	_ = vectors[(len(out)-1)*stride+len(query)-1]
	C.kernel_similarities(C.int(level), (*C.int16_t)(&query[0]), C.int(len(query)), (*C.int8_t)(unsafe.Pointer(&vectors[0])),
		C.int(stride), C.int(len(out)), (*C.int32_t)(&out[0]))
}

func floats(values []float32) *C.float { return (*C.float)(unsafe.SliceData(values)) }

func flag(set bool) C.int {
	if set {
		return 1
	}
	return 0
}
