package kernel

import (
	"math"
	"math/rand/v2"
	"testing"
)

func atEachLevel(t *testing.T, test func(t *testing.T)) {
	defer func(chosen Level) { level = chosen }(level)
	for _, level = range levels() {
		t.Run(level.String(), test)
	}
}

func noise(count int) []float32 {
	random, values := rand.New(rand.NewPCG(1, uint64(count))), make([]float32, count)
	for at := range values {
		values[at] = float32(random.NormFloat64())
	}
	return values
}

// wantClose compares the length of the difference with that of want.
func wantClose(t *testing.T, got []float32, want []float64, tolerance float64) {
	t.Helper()
	var difference, length float64
	for at := range want {
		difference += math.Pow(float64(got[at])-want[at], 2)
		length += want[at] * want[at]
	}
	if off := math.Sqrt(difference / length); off > tolerance || math.IsNaN(off) {
		t.Errorf("off by %.5f of the whole, want at most %g", off, tolerance)
	}
}

func TestLinear(t *testing.T) {
	const inputs, outputs, rows = 192, 64, 13
	repeated := func(count int, pattern ...float32) (values []float32) {
		for at := range count {
			values = append(values, pattern[at%len(pattern)])
		}
		return values
	}
	spike := append([]float32{9, 9}, make([]float32, Group-2)...)
	for name, c := range map[string]struct{ x, weights []float32 }{
		"noise": {noise(rows * inputs), noise(outputs * inputs)},
		// Parallel vectors give the largest sums that there are.
		"parallel": {repeated(rows*inputs, 3), repeated(outputs*inputs, 2)},
		"opposed":  {repeated(rows*inputs, 3, -3), repeated(outputs*inputs, -2, 2)},
		"spikes":   {repeated(rows*inputs, spike...), repeated(outputs*inputs, spike...)},
		"zeros":    {repeated(rows*inputs, 0), repeated(outputs*inputs, 0)},
	} {
		m := Pack(c.weights, inputs)
		m.Bias = noise(outputs)
		want := make([]float64, rows*outputs)
		for at := range want {
			want[at] = 1 + float64(m.Bias[at%outputs])
			for i := range inputs {
				want[at] += float64(c.x[at/outputs*inputs+i] * c.weights[at%outputs*inputs+i])
			}
		}
		t.Run(name, func(t *testing.T) {
			atEachLevel(t, func(t *testing.T) {
				got := repeated(rows*outputs, 1)
				new(Scratch).Linear(c.x, m, got, true)
				wantClose(t, got, want, 0.035)
			})
		})
	}
}

func TestAttend(t *testing.T) {
	const width, head = 64, 32
	for _, c := range []struct{ rows, window int }{{1, 99}, {16, 99}, {37, 99}, {53, 5}} {
		qkv, want := noise(c.rows*3*width), make([]float64, c.rows*width)
		for at := range want {
			row, first, divisor := at/width, at%width/head*head, 0.0
			for key := max(0, row-c.window); key < min(c.rows, row+c.window+1); key++ {
				var score float64
				for i := first; i < first+head; i++ {
					score += float64(qkv[row*3*width+i] * qkv[key*3*width+width+i])
				}
				weight := math.Exp(score / math.Sqrt(head))
				want[at], divisor = want[at]+weight*float64(qkv[key*3*width+2*width+at%width]), divisor+weight
			}
			want[at] /= divisor
		}
		atEachLevel(t, func(t *testing.T) {
			got := make([]float32, len(want))
			new(Scratch).Attend(qkv, width, head, c.window, got)
			wantClose(t, got, want, 1e-4)
		})
	}
}

func TestActivate(t *testing.T) {
	atEachLevel(t, func(t *testing.T) {
		x := append(noise(120), -1e4, -90, -12, -6, 6, 12, 90, 1e4)
		gelu, silu := make([]float32, len(x)), make([]float32, len(x))
		Activate(x, Group, false, gelu)
		Activate(x, Group, true, silu)
		for at := range x {
			v := float64(x[at])
			if math.Abs(float64(gelu[at])-v*(1+math.Erf(v/math.Sqrt2))/2) > 1e-4 || math.Abs(float64(silu[at])-v/(1+math.Exp(-v))) > 1e-4 {
				t.Errorf("at %g: GELU %g, SiLU %g", v, gelu[at], silu[at])
			}
		}
	})
}

func TestDots(t *testing.T) {
	atEachLevel(t, func(t *testing.T) {
		got := make([]int32, 2)
		Dots([]int16{1000, -2, 3}, []byte{1, 2, 3, 99, 0xff, 0, 127}, 4, got)
		if got[0] != 1005 || got[1] != -619 {
			t.Errorf("got %v", got)
		}
	})
}

func BenchmarkLinear(b *testing.B) {
	const inputs, outputs, rows = 384, 3072, 126
	m, x, out := Pack(noise(inputs*outputs), inputs), noise(rows*inputs), make([]float32, rows*outputs)
	var s Scratch
	for b.Loop() {
		s.Linear(x, m, out, false)
	}
	b.ReportMetric(float64(b.N)*inputs*outputs*rows/float64(b.Elapsed().Nanoseconds()), "products/ns")
}
