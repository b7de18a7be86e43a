package encoder

import (
	"fmt"
	"io"
	"math"

	"isolate-ls/internal/index/embed/bundle"
	"isolate-ls/internal/index/embed/kernel"
)

// Compile quantizes the weights of a safetensors file into a bundle.
func Compile(config Config, weights io.ReaderAt, size int64, into bundle.Builder) error {
	t, err := readTensors(weights, size)
	if err != nil {
		return err
	}
	c := compiler{config, t, into}
	if c.isModern() {
		c.modernBERT()
	} else {
		c.bert()
	}
	if c.err != nil {
		return c.err
	}
	return into.PutJSON("encoder", config)
}

// A compiler gives the tensors of each family the names that Load reads.
type compiler struct {
	Config
	*tensors
	into bundle.Builder
}

func (c *compiler) modernBERT() {
	c.tokens("embeddings.tok_embeddings.weight")
	c.norm("first", "embeddings.norm")
	for n := 0; n < c.Layers && c.err == nil; n++ {
		ours, theirs := layerName(n), fmt.Sprintf("layers.%d.", n)
		if n > 0 {
			c.norm(ours+"attentionNorm", theirs+"attn_norm")
		}
		c.linear(ours+"qkv", c.Width, 3*c.Width, theirs+"attn.Wqkv")
		c.linear(ours+"mix", c.Width, c.Width, theirs+"attn.Wo")
		c.norm(ours+"feedNorm", theirs+"mlp_norm")
		c.linear(ours+"up", c.Width, 2*c.Inner, theirs+"mlp.Wi")
		c.linear(ours+"down", c.Inner, c.Width, theirs+"mlp.Wo")
	}
	c.norm("last", "final_norm")
}

func (c *compiler) bert() {
	c.tokens("embeddings.word_embeddings.weight")
	positions := c.floats("embeddings.position_embeddings.weight", c.Positions, c.Width)
	types := c.floats("embeddings.token_type_embeddings.weight", max(1, c.TokenTypes), c.Width)
	if c.err != nil {
		return
	}
	positions = positions[c.firstPosition()*c.Width:][:c.MaxTokens()*c.Width]
	for at := range positions {
		positions[at] += types[at%c.Width]
	}
	bundle.Put(c.into, "positions", positions)
	c.norm("first", "embeddings.LayerNorm")
	for n := 0; n < c.Layers && c.err == nil; n++ {
		ours, theirs := layerName(n), fmt.Sprintf("encoder.layer.%d.", n)
		self := theirs + "attention.self."
		c.linear(ours+"qkv", c.Width, c.Width, self+"query", self+"key", self+"value")
		c.linear(ours+"mix", c.Width, c.Width, theirs+"attention.output.dense")
		c.norm(ours+"attentionNorm", theirs+"attention.output.LayerNorm")
		c.linear(ours+"up", c.Width, c.Inner, theirs+"intermediate.dense")
		c.linear(ours+"down", c.Inner, c.Width, theirs+"output.dense")
		c.norm(ours+"feedNorm", theirs+"output.LayerNorm")
	}
}

func layerName(n int) string { return fmt.Sprintf("%d.", n) }

func (c *compiler) tokens(theirs string) {
	values := c.floats(theirs, c.Tokens, c.Width)
	rounded, scales := make([]int8, len(values)), make([]float32, len(values)/c.Width)
	for token := range scales {
		row, peak := values[token*c.Width:][:c.Width], 1e-20
		for _, value := range row {
			peak = max(peak, math.Abs(float64(value)))
		}
		scales[token] = float32(peak / 127)
		for at, value := range row {
			rounded[token*c.Width+at] = int8(math.RoundToEven(float64(value / scales[token])))
		}
	}
	bundle.Put(c.into, "tokens", rounded)
	bundle.Put(c.into, "tokens.scales", scales)
}

func (c *compiler) norm(ours, theirs string) {
	bundle.Put(c.into, ours, c.floats(theirs+".weight", c.Width))
	bundle.Put(c.into, ours+".bias", c.optional(theirs+".bias", c.Width))
}

// linear stacks the layers named, each of the given size, into one.
func (c *compiler) linear(ours string, inputs, outputs int, theirs ...string) {
	var weights, bias []float32
	for _, name := range theirs {
		weights = append(weights, c.floats(name+".weight", outputs, inputs)...)
		bias = append(bias, c.optional(name+".bias", outputs)...)
	}
	if c.err == nil && bias != nil && len(bias) != len(theirs)*outputs {
		c.err = fmt.Errorf("only some of %v have a bias", theirs)
	}
	m := kernel.Pack(weights, inputs)
	bundle.Put(c.into, ours, m.Blocks)
	bundle.Put(c.into, ours+".scales", m.Scales)
	bundle.Put(c.into, ours+".bias", bias)
}
