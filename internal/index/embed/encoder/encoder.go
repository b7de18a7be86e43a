// Package encoder runs a BERT, RoBERTa or ModernBERT model, from tokens to one vector.
package encoder

import (
	"cmp"
	"runtime"
	"slices"
	"sync"

	"isolate-ls/internal/index/embed/bundle"
	"isolate-ls/internal/index/embed/kernel"
)

// Encoder is safe for concurrent use. A text runs on one core, and its vector
// does not depend on any other text.
type Encoder struct {
	Config
	bundle      *bundle.Bundle
	tokens      []int8
	tokenScales []float32
	positions   []float32
	first, last norm
	layers      []layer
	buffers     sync.Pool
}

type norm struct{ gain, bias []float32 }

type layer struct {
	attentionNorm, feedNorm norm
	qkv, mix, up, down      *kernel.Matrix
	// window is how far a token sees, and angles is nil without rotary positions.
	window int
	angles []float32
}

// Load returns the encoder that Compile put in a bundle.
func Load(from *bundle.Bundle) (*Encoder, error) {
	floats := func(name string) []float32 { return bundle.Get[float32](from, name) }
	normOf := func(name string) norm { return norm{floats(name), floats(name + ".bias")} }
	matrixOf := func(name string, inputs int) *kernel.Matrix {
		return &kernel.Matrix{Inputs: inputs, Blocks: bundle.Get[byte](from, name), Scales: floats(name + ".scales"), Bias: floats(name + ".bias")}
	}
	e := &Encoder{
		bundle: from, tokens: bundle.Get[int8](from, "tokens"), tokenScales: floats("tokens.scales"),
		positions: floats("positions"), first: normOf("first"), last: normOf("last"),
	}
	if err := from.JSON("encoder", &e.Config); err != nil {
		return nil, err
	}
	e.buffers.New = func() any { return new(buffers) }
	var global, local []float32
	if e.isModern() {
		global = kernel.Angles(e.MaxTokens(), e.Width/e.Heads, e.GlobalTheta)
		local = kernel.Angles(e.MaxTokens(), e.Width/e.Heads, cmp.Or(e.LocalTheta, e.GlobalTheta))
	}
	for n := range e.Layers {
		name := layerName(n)
		l := layer{
			attentionNorm: normOf(name + "attentionNorm"), feedNorm: normOf(name + "feedNorm"),
			qkv: matrixOf(name+"qkv", e.Width), mix: matrixOf(name+"mix", e.Width),
			up: matrixOf(name+"up", e.Width), down: matrixOf(name+"down", e.Inner),
			window: e.MaxTokens(), angles: global,
		}
		if e.isModern() && n%e.GlobalEvery != 0 {
			l.window, l.angles = e.LocalTokens/2, local
		}
		e.layers = append(e.layers, l)
	}
	return e, nil
}

type buffers struct {
	kernel.Scratch
	state, normal, attended, wide, inner []float32
}

func resize(buffer *[]float32, length int) []float32 {
	*buffer = slices.Grow((*buffer)[:0], length)[:length]
	return *buffer
}

// Encode returns the vector of between 1 and MaxTokens tokens. Its length is not normalized.
func (e *Encoder) Encode(tokens []int32) []float32 {
	defer runtime.KeepAlive(e.bundle)
	b, _ := e.buffers.Get().(*buffers)
	defer e.buffers.Put(b)

	state := resize(&b.state, len(tokens)*e.Width)
	for at, token := range tokens {
		for i, value := range e.tokens[int(token)*e.Width:][:e.Width] {
			state[at*e.Width+i] = float32(value) * e.tokenScales[token]
		}
	}
	for at := range min(len(state), len(e.positions)) {
		state[at] += e.positions[at]
	}
	e.normalize(state, e.first, state)
	for n := range e.layers {
		kept := state
		if n == len(e.layers)-1 && !e.MeanPooling {
			kept = state[:e.Width] // only the first token is wanted of the last layer
		}
		e.attend(b, &e.layers[n], state, kept)
		e.feedForward(b, &e.layers[n], kept)
		state = kept
	}
	e.normalize(state, e.last, state)

	vector := make([]float32, e.Width)
	for row := range slices.Chunk(state, e.Width) {
		for i, value := range row {
			vector[i] += value
		}
	}
	return vector
}

// normalize returns x itself where the model has no such layer.
func (e *Encoder) normalize(x []float32, n norm, out []float32) []float32 {
	if n.gain == nil {
		return x
	}
	kernel.Normalize(x, n.gain, n.bias, e.Epsilon, out)
	return out
}

// ModernBERT normalizes what goes into a block, and BERT what comes out.
func (e *Encoder) before(b *buffers, n norm, state []float32) []float32 {
	if !e.isModern() {
		return state
	}
	return e.normalize(state, n, resize(&b.normal, len(state)))
}

func (e *Encoder) after(n norm, state []float32) {
	if !e.isModern() {
		e.normalize(state, n, state)
	}
}

// attend updates kept, which is the start of state.
func (e *Encoder) attend(b *buffers, l *layer, state, kept []float32) {
	qkv, attended := resize(&b.wide, 3*len(state)), resize(&b.attended, len(kept))
	b.Linear(e.before(b, l.attentionNorm, state), l.qkv, qkv, false)
	if l.angles != nil {
		kernel.Rotate(qkv, e.Width, e.Width/e.Heads, l.angles)
	}
	b.Attend(qkv, e.Width, e.Width/e.Heads, l.window, attended)
	b.Linear(attended, l.mix, kept, true)
	e.after(l.attentionNorm, kept)
}

func (e *Encoder) feedForward(b *buffers, l *layer, state []float32) {
	rows := len(state) / e.Width
	wide, inner := resize(&b.wide, rows*len(l.up.Scales)), resize(&b.inner, rows*e.Inner)
	b.Linear(e.before(b, l.feedNorm, state), l.up, wide, false)
	kernel.Activate(wide, e.Inner, e.Activation == "silu", inner)
	b.Linear(inner, l.down, state, true)
	e.after(l.feedNorm, state)
}
