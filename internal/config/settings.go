// Package config declares every setting once, and loads their values from the
// user's file, the repository's file, the environment and a front end.
package config

import (
	"cmp"
	"strings"
	"time"
)

// Settings are the values in force. Table describes each.
type Settings struct {
	Model           string
	ChatModel       string
	EmbeddingModel  string
	BaseURL         string
	APIKey          string `json:"-"`
	APIKeyCommand   []string
	API             string
	ReasoningEffort string
	LoopbackOnly    bool
	ContextTokens   int
	MaxReplyTokens  int

	Timeout          time.Duration
	MaxTurns         int
	MaxRunTokens     int
	MaxCommandTokens int

	PriceInput       float64
	PriceCachedInput float64
	PriceCacheWrite  float64
	PriceOutput      float64

	Depth    string
	Top      int
	MaxWords int
	Exclude  []string

	ReviewMaxWords    int
	ReviewBriefTokens int

	// Origin maps each setting's name to where its value came from: "default",
	// a file and line, a variable, or a Layer's name.
	Origin map[string]string
}

// A Kind is the type of a setting's value.
type Kind string

// The kinds of value.
const (
	Text     Kind = "text"
	URL      Kind = "URL"
	Boolean  Kind = "boolean"
	Integer  Kind = "integer"
	Number   Kind = "number"
	Duration Kind = "duration"
	Patterns Kind = "patterns" // a list that grows with each layer
	Command  Kind = "command"  // a program and its arguments; only the user's file may set one
)

// A Permission is what a repository's file may do with a setting.
type Permission string

// A repository can only narrow. The zero Permission is none.
const (
	MayLower  Permission = "lower it"
	MayEnable Permission = "turn it on"
	MayAdd    Permission = "add to it"
)

// A Setting declares one setting.
type Setting struct {
	Name       string // in TOML, editor settings and a Layer
	Kind       Kind
	Default    any      // of the field's type; nil for its zero value
	Choices    []string // if any, the only values allowed
	Minimum    int      // of an Integer
	Secret     bool     // its value is never shown
	Repository Permission
	Doc        string

	field func(*Settings) any // a pointer to its field
	// automatic is the least that a zero may stand for, and so what a
	// repository has to stay below.
	automatic int64
}

// Table declares every setting, in the order of the manual.
var Table = []Setting{
	{
		Name: "model", Kind: Text, field: func(s *Settings) any { return &s.Model },
		Doc: "The model to delegate to. With none, only the index answers and nothing leaves the machine.",
	},
	{
		Name: "chat_model", Kind: Text, field: func(s *Settings) any { return &s.ChatModel },
		Doc: "The model of the chat itself, if not `model`. One of another provider uses that provider's usual endpoint and key variable.",
	},
	{
		Name: "embedding_model", Kind: Text, field: func(s *Settings) any { return &s.EmbeddingModel },
		Doc: "The model for search by meaning: `OWNER/NAME` on the Hugging Face hub, a folder's absolute path, `PROVIDER/NAME` for an endpoint, or `off`. Unset, it is the default model, once you have asked for that.",
	},
	{
		Name: "base_url", Kind: URL, field: func(s *Settings) any { return &s.BaseURL },
		Doc: "The model's endpoint, such as `http://127.0.0.1:8080/v1`.",
	},
	{
		Name: "api_key", Kind: Text, Secret: true, field: func(s *Settings) any { return &s.APIKey },
		Doc: "The key for that endpoint.",
	},
	{
		Name: "api_key_command", Kind: Command, Secret: true, field: func(s *Settings) any { return &s.APIKeyCommand },
		Doc: "A program and its arguments that print the key. Only your own `config.toml` can set it.",
	},
	{
		Name: "api", Kind: Text, Choices: []string{"chat", "responses", "anthropic"}, field: func(s *Settings) any { return &s.API },
		Doc: "The endpoint's protocol. Unset, it is Chat Completions unless the provider is known to need another.",
	},
	{
		Name: "reasoning_effort", Kind: Text, field: func(s *Settings) any { return &s.ReasoningEffort },
		Doc: "How hard a reasoning model thinks, in its provider's terms, such as `low`.",
	},
	{
		Name: "loopback_only", Kind: Boolean, Default: false, Repository: MayEnable, field: func(s *Settings) any { return &s.LoopbackOnly },
		Doc: "Refuse any endpoint that is not on this machine. Once on, no later layer turns it off.",
	},
	{
		Name: "context_tokens", Kind: Integer, Default: 0, field: func(s *Settings) any { return &s.ContextTokens },
		Doc: "The size of the model's context window. 0 asks the server.",
	},
	{
		Name: "max_reply_tokens", Kind: Integer, Default: 0, field: func(s *Settings) any { return &s.MaxReplyTokens },
		Doc: "The most tokens in one reply, thinking included. 0 means 8,192, or for a local model's subagent what is free of its context, up to 32,768.",
	},
	{
		Name: "timeout", Kind: Duration, Default: time.Duration(0), Repository: MayLower, automatic: int64(120 * time.Second),
		field: func(s *Settings) any { return &s.Timeout },
		Doc:   "The time for a whole run, such as `90s`. 0 means 120 s, or longer for a local model.",
	},
	{
		Name: "max_turns", Kind: Integer, Default: 0, Repository: MayLower, automatic: 8, field: func(s *Settings) any { return &s.MaxTurns },
		Doc: "The most turns that a subagent takes. 0 means 8, or 16 for a local model.",
	},
	{
		Name: "max_run_tokens", Kind: Integer, Default: 400_000, Minimum: 1, Repository: MayLower, field: func(s *Settings) any { return &s.MaxRunTokens },
		Doc: "The most tokens that one subagent spends.",
	},
	{
		Name: "max_command_tokens", Kind: Integer, Default: 2_000_000, Minimum: 1, Repository: MayLower, field: func(s *Settings) any { return &s.MaxCommandTokens },
		Doc: "The most tokens that one command spends, over all its subagents.",
	},
	{
		Name: "price_input", Kind: Number, field: func(s *Settings) any { return &s.PriceInput },
		Doc: "The price of a million input tokens.",
	},
	{
		Name: "price_cached_input", Kind: Number, field: func(s *Settings) any { return &s.PriceCachedInput },
		Doc: "The price of a million cached input tokens.",
	},
	{
		Name: "price_cache_write", Kind: Number, field: func(s *Settings) any { return &s.PriceCacheWrite },
		Doc: "The price of a million input tokens written to the cache. Unset, it is 1.25 times `price_input`.",
	},
	{
		Name: "price_output", Kind: Number, field: func(s *Settings) any { return &s.PriceOutput },
		Doc: "The price of a million output tokens.",
	},
	{
		Name: "depth", Kind: Text, Default: "auto", Choices: []string{"auto", "index", "quick", "deep"}, field: func(s *Settings) any { return &s.Depth },
		Doc: "How far a find goes. `index` calls no model; `auto` calls one unless the index is sure.",
	},
	{
		Name: "top", Kind: Integer, Default: 5, Minimum: 1, Repository: MayLower, field: func(s *Settings) any { return &s.Top },
		Doc: "The most findings in a result. Unset, `ask` allows 12 and a trace 15.",
	},
	{
		Name: "max_words", Kind: Integer, Default: 120, Minimum: 1, Repository: MayLower, field: func(s *Settings) any { return &s.MaxWords },
		Doc: "The most words in all the model's prose together. Unset, `ask` allows 250 and a trace 400.",
	},
	{
		Name: "review_max_words", Kind: Integer, Default: 400, Minimum: 1, Repository: MayLower, field: func(s *Settings) any { return &s.ReviewMaxWords },
		Doc: "The same for a review.",
	},
	{
		Name: "review_brief_tokens", Kind: Integer, Default: 300_000, Minimum: 1, Repository: MayLower, field: func(s *Settings) any { return &s.ReviewBriefTokens },
		Doc: "The most tokens in all the briefs of one review. Parts beyond it are named and not reviewed.",
	},
	{
		Name: "exclude", Kind: Patterns, Repository: MayAdd, field: func(s *Settings) any { return &s.Exclude },
		Doc: "Files never to read, in gitignore syntax without `!`. Each layer adds to the list.",
	},
}

// Env returns the name of the setting's environment variable.
func (d Setting) Env() string { return "ISOLATE_" + strings.ToUpper(d.Name) }

// Defaults returns the settings before any layer.
func Defaults() Settings {
	s := Settings{Origin: map[string]string{}}
	for _, d := range Table {
		if d.Default != nil {
			d.set(&s, d.Default)
		}
		s.Origin[d.Name] = defaultOrigin
	}
	return s
}

// IsDefault says whether nothing has set the setting of this name.
func (s Settings) IsDefault(name string) bool { return s.Origin[name] == defaultOrigin }

const defaultOrigin = "default"

// CacheWritePrice is the price of a million tokens written to a provider's cache.
func (s Settings) CacheWritePrice() float64 {
	const usualSurcharge = 1.25 // Anthropic's for five minutes, and OpenAI's
	return cmp.Or(s.PriceCacheWrite, usualSurcharge*s.PriceInput)
}
