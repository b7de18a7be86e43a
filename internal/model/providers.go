package model

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// The wire formats, as Config.API names them.
const (
	apiChat      = "chat"
	apiResponses = "responses"
	apiAnthropic = "anthropic"
)

// provider is one row of quirks.
type provider struct {
	api          string
	baseURL      string   // empty if the user must give one
	hostVariable string   // overrides baseURL's host
	apiRoot      string   // the path that the API has on any of the provider's hosts
	keyVariables []string // the first that is set holds the key

	selfHosted       bool // may be local, and is asked for its limits
	schemas          bool // takes a JSON schema for the reply
	cacheKey         bool // takes prompt_cache_key
	completionTokens bool // wants max_completion_tokens in place of max_tokens

	// cacheControlFor is the prefix of the models that cache only when asked to.
	cacheControlFor string
	// resent are message fields to send back, beyond alwaysResent.
	resent []string
	// requiredField is a field that every assistant message must have, if only empty.
	requiredField string
	// unsignedCall is the extra_content of a call that another model made.
	unsignedCall string
}

// customPrefix lets a server's own model name start like a provider's, as
// openai/gpt-oss-20b does.
const customPrefix = "custom"

var providers = map[string]provider{
	customPrefix: {api: apiChat, selfHosted: true, resent: []string{"reasoning"}},
	"ollama": {
		api: apiChat, baseURL: "http://127.0.0.1:11434/v1", hostVariable: "OLLAMA_HOST",
		selfHosted: true, schemas: true, resent: []string{"reasoning"},
	},
	"openai": {
		api: apiResponses, baseURL: "https://api.openai.com/v1", keyVariables: []string{"OPENAI_API_KEY"},
		schemas: true, cacheKey: true, completionTokens: true,
	},
	"azure": {
		api: apiResponses, apiRoot: "/openai/v1", keyVariables: []string{"AZURE_OPENAI_API_KEY"},
		schemas: true, cacheKey: true, completionTokens: true,
	},
	"anthropic": {
		api: apiAnthropic, baseURL: "https://api.anthropic.com/v1", keyVariables: []string{"ANTHROPIC_API_KEY"},
		schemas: true,
	},
	"openrouter": {
		api: apiChat, baseURL: "https://openrouter.ai/api/v1", keyVariables: []string{"OPENROUTER_API_KEY"},
		schemas: true, cacheControlFor: "anthropic/",
	},
	"gemini": {
		api: apiChat, baseURL: "https://generativelanguage.googleapis.com/v1beta/openai",
		keyVariables: []string{"GEMINI_API_KEY", "GOOGLE_API_KEY"},
		schemas:      true, unsignedCall: `{"google":{"thought_signature":"skip_thought_signature_validator"}}`,
	},
	"deepseek": {
		api: apiChat, baseURL: "https://api.deepseek.com/v1", keyVariables: []string{"DEEPSEEK_API_KEY"},
		requiredField: "reasoning_content",
	},
}

// alwaysResent go back to any Chat Completions server that sent them, so that
// a provider behind a gateway works too.
var alwaysResent = []string{"reasoning_content", "reasoning_details", "extra_content"}

// splitName returns a name's provider prefix, empty if it has none, and the
// name that the server knows the model by.
func splitName(name string) (prefix, id string) {
	prefix, id, found := strings.Cut(name, "/")
	if _, known := providers[prefix]; found && known {
		return prefix, id
	}
	return "", name
}

// SameProvider says whether two models' names lead to the same server.
func SameProvider(a, b string) bool {
	first, _ := splitName(a)
	second, _ := splitName(b)
	return cmp.Or(first, customPrefix) == cmp.Or(second, customPrefix)
}

// hostedPrefixes lists the prefixes that need no base URL.
func hostedPrefixes() string {
	var prefixes []string
	for _, prefix := range slices.Sorted(maps.Keys(providers)) {
		if providers[prefix].baseURL != "" {
			prefixes = append(prefixes, prefix+"/")
		}
	}
	return strings.Join(prefixes, ", ")
}
