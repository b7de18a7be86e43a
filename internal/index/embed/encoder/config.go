package encoder

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"isolate-ls/internal/index/embed/kernel"
)

// Config is what matters of a model's config.json.
type Config struct {
	Type      string  `json:"model_type"`
	Width     int     `json:"hidden_size"`
	Inner     int     `json:"intermediate_size"`
	Heads     int     `json:"num_attention_heads"`
	Layers    int     `json:"num_hidden_layers"`
	Tokens    int     `json:"vocab_size"`
	Positions int     `json:"max_position_embeddings"`
	Epsilon   float32 `json:"layer_norm_eps"`

	// BERT's own.
	Activation   string `json:"hidden_act"`
	PositionKind string `json:"position_embedding_type"`
	TokenTypes   int    `json:"type_vocab_size"`
	Padding      int    `json:"pad_token_id"`

	// ModernBERT's own.
	GateActivation string  `json:"hidden_activation"`
	NormEpsilon    float32 `json:"norm_eps"`
	GlobalEvery    int     `json:"global_attn_every_n_layers"`
	LocalTokens    int     `json:"local_attention"`
	GlobalTheta    float64 `json:"global_rope_theta"`
	LocalTheta     float64 `json:"local_rope_theta"`

	// MeanPooling takes the mean of all tokens in place of the first. It comes from another file.
	MeanPooling bool `json:"mean_pooling"`
}

// ParseConfig reads a config.json, and refuses a model that cannot be run.
func ParseConfig(data []byte) (c Config, err error) {
	if err := json.Unmarshal(data, &c); err != nil {
		return c, err
	}
	if c.isModern() {
		c.Activation, c.Epsilon, c.PositionKind = c.GateActivation, cmp.Or(c.NormEpsilon, c.Epsilon), ""
	}
	const largest = 1 << 24
	sizes := []int{c.Width, c.Inner, c.Heads, c.Layers, c.Tokens, c.Positions - c.firstPosition()}
	switch {
	case !slices.Contains([]string{"modernbert", "bert", "roberta", "xlm-roberta"}, c.Type):
		err = fmt.Errorf("its model_type is %q, and only modernbert, bert, roberta and xlm-roberta run here: serve it from an endpoint instead", c.Type)
	case slices.Min(sizes) <= 0 || slices.Max(sizes) > largest || c.firstPosition() < 0:
		err = fmt.Errorf("a size is missing or out of range: %v", sizes)
	case c.Width%kernel.Group != 0 || c.Inner%kernel.Group != 0 || c.Width%(16*c.Heads) != 0:
		err = fmt.Errorf("its hidden and intermediate sizes must be multiples of %d, and a head's of 16", kernel.Group)
	case c.Activation != "gelu" && c.Activation != "silu":
		err = fmt.Errorf("its activation %q is not gelu or silu", c.Activation)
	case cmp.Or(c.PositionKind, "absolute") != "absolute":
		err = fmt.Errorf("its position embedding %q is not absolute", c.PositionKind)
	case c.isModern() && (c.GlobalEvery <= 0 || c.LocalTokens <= 0 || c.GlobalTheta <= 0):
		err = errors.New("it lacks global_attn_every_n_layers, local_attention or global_rope_theta")
	}
	return c, err
}

func (c *Config) isModern() bool { return c.Type == "modernbert" }

// firstPosition is where RoBERTa starts to count.
func (c *Config) firstPosition() int {
	if c.Type == "roberta" || c.Type == "xlm-roberta" {
		return c.Padding + 1
	}
	return 0
}

// MaxTokens is the length of the longest text.
func (c *Config) MaxTokens() int { return min(512, c.Positions-c.firstPosition()) }
