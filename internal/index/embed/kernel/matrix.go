package kernel

import (
	"encoding/binary"
	"math"
)

// Group is what a matrix's inputs and outputs must be multiples of.
const Group = 64

// The layout of kernel.h.
const (
	tile        = 6
	panel       = 16
	maxNorm     = 178 // rounding 32 values can add 2.9
	offsetBytes = panel * 2 * 2
	blockBytes  = offsetBytes + Group*panel
	stripBytes  = tile*Group + 8*4
)

// Matrix is a linear layer, quantized.
type Matrix struct {
	Inputs int
	Blocks []byte
	// Scales has one value an output, and so has Bias unless it is nil.
	Scales, Bias []float32
}

// BlockBytes returns the length of Blocks for a matrix of this size.
func BlockBytes(inputs, outputs int) int { return inputs / Group * (outputs / panel) * blockBytes }

// Pack quantizes weights, which have one row an output.
func Pack(weights []float32, inputs int) *Matrix {
	outputs := len(weights) / inputs
	m := &Matrix{Inputs: inputs, Blocks: make([]byte, BlockBytes(inputs, outputs)), Scales: make([]float32, outputs)}
	for output := range outputs {
		row, column := weights[output*inputs:][:inputs], output%panel
		m.Scales[output] = scaleOf(row)
		inverse := 1 / float64(m.Scales[output])
		for group := range inputs / Group {
			block := m.Blocks[(output/panel*(inputs/Group)+group)*blockBytes:]
			var sums [2]int16
			for i, weight := range row[group*Group:][:Group] {
				rounded := int8(math.RoundToEven(float64(weight) * inverse))
				block[offsetBytes+(i/4*panel+column)*4+i%4] = byte(rounded)
				sums[i%4/2] += int16(rounded)
			}
			binary.NativeEndian.PutUint16(block[column*4:], uint16(-sums[0]))
			binary.NativeEndian.PutUint16(block[column*4+2:], uint16(-sums[1]))
		}
	}
	return m
}

// scaleOf returns the finest step at which no sum of the row's products can
// overflow. AVX2 adds neighbours while the inputs are still unsigned, so the
// sum of two neighbours is bounded as a single weight is.
func scaleOf(row []float32) float32 {
	peak, longest := 1e-20, 0.0
	for ; len(row) > 0; row = row[Group:] {
		var squares [2]float64
		for i := 0; i < Group; i += 2 {
			a, b := float64(row[i]), float64(row[i+1])
			peak = max(peak, math.Abs(a), math.Abs(b), math.Abs(a+b))
			squares[i%4/2] += a*a + b*b
		}
		longest = max(longest, squares[0], squares[1])
	}
	return float32(max(peak/127, math.Sqrt(longest)/maxNorm))
}
