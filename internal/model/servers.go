package model

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	// smallestDefaultContext is what Ollama and LM Studio give a model on a modest machine.
	smallestDefaultContext = 4096
	ollamaLoadTimeout      = 20 * time.Second
)

func (p *prober) llamaServer(ctx context.Context) serverFacts {
	var props struct {
		Settings struct {
			Context int `json:"n_ctx"`
		} `json:"default_generation_settings"`
		Slots    int `json:"total_slots"`
		Template struct {
			Tools *bool `json:"supports_tools"`
		} `json:"chat_template_caps"`
	}
	address := p.beside("/props")
	if !p.get(ctx, address, &props) {
		return serverFacts{}
	}
	if props.Settings.Context == 0 {
		// A router serves several models, and must be told which is meant.
		query := address.Query()
		query.Set("model", p.id)
		address.RawQuery = query.Encode()
		if !p.get(ctx, address, &props) || props.Settings.Context == 0 {
			return serverFacts{}
		}
	}
	return serverFacts{
		recognised: true, contextTokens: props.Settings.Context, slots: props.Slots,
		lacksTools: props.Template.Tools != nil && !*props.Template.Tools,
	}
}

// listedModel is an entry in the model list of vLLM, LM Studio or a gateway.
type listedModel struct {
	ID            string `json:"id"`
	MaxModelLen   int    `json:"max_model_len"`
	ContextLength int    `json:"context_length"`
	ContextWindow int    `json:"context_window"`
	Loaded        int    `json:"loaded_context_length"`
	Trained       int    `json:"max_context_length"`
}

type modelListing struct {
	Data []listedModel `json:"data"`
}

func (l modelListing) find(id string) listedModel {
	if i := slices.IndexFunc(l.Data, func(entry listedModel) bool { return entry.ID == id }); i >= 0 {
		return l.Data[i]
	}
	return listedModel{}
}

func (p *prober) modelList(ctx context.Context) serverFacts {
	var listing modelListing
	if !p.get(ctx, p.base.JoinPath("models"), &listing) {
		return serverFacts{}
	}
	entry := listing.find(p.id)
	return serverFacts{
		recognised:    entry.MaxModelLen > 0,
		contextTokens: cmp.Or(entry.MaxModelLen, entry.ContextLength, entry.ContextWindow, entry.Trained),
	}
}

func (p *prober) lmStudio(ctx context.Context) serverFacts {
	var listing modelListing
	if !p.get(ctx, p.beside("/api/v0/models"), &listing) {
		return serverFacts{}
	}
	switch entry := listing.find(p.id); {
	case entry.Loaded > 0:
		return serverFacts{recognised: true, contextTokens: entry.Loaded}
	case entry.Trained > 0:
		return serverFacts{recognised: true, guessed: true, contextTokens: min(entry.Trained, smallestDefaultContext)}
	}
	return serverFacts{}
}

var modelfileContext = regexp.MustCompile(`(?m)^num_ctx\s+(\d+)`)

// ollama drops old messages without a word, so its context must not be overestimated.
func (p *prober) ollama(ctx context.Context) serverFacts {
	loaded, isOllama := p.ollamaLoadedContext(ctx)
	if !isOllama {
		return serverFacts{}
	}
	var shown struct {
		Parameters   string         `json:"parameters"`
		Capabilities []string       `json:"capabilities"`
		RemoteHost   string         `json:"remote_host"`
		Info         map[string]any `json:"model_info"`
	}
	named := p.ollamaModel()
	exists := p.ask(ctx, probeTimeout, http.MethodPost, p.beside("/api/show"), named, &shown)
	facts := serverFacts{
		recognised: true, cutsSilently: true, contextTokens: loaded,
		lacksTools: len(shown.Capabilities) > 0 && !slices.Contains(shown.Capabilities, "tools"),
	}
	trained, _ := shown.Info[fmt.Sprint(shown.Info["general.architecture"], ".context_length")].(float64)
	switch setting := modelfileContext.FindStringSubmatch(shown.Parameters); {
	case hasCloudSuffix(p.id) || shown.RemoteHost != "":
		facts.contextTokens, facts.relayed = int(trained), true
		return facts
	case setting != nil:
		// It comes before a loaded size: our request would reload the model with it.
		facts.contextTokens, _ = strconv.Atoi(setting[1])
	case loaded == 0 && exists:
		// The default depends on the server's memory and shows only once the model
		// is loaded, which a request without a prompt does.
		p.ask(ctx, ollamaLoadTimeout, http.MethodPost, p.beside("/api/generate"), named, &struct{}{})
		facts.contextTokens, _ = p.ollamaLoadedContext(ctx)
	}
	if facts.contextTokens == 0 {
		facts.contextTokens, facts.guessed = smallestDefaultContext, true
	}
	if trained > 0 {
		facts.contextTokens = min(facts.contextTokens, int(trained))
	}
	return facts
}

// ollamaModel is the body of a request that names the model and holds no prompt.
func (p *prober) ollamaModel() []byte {
	return fmt.Appendf(nil, `{"model":%s,"stream":false}`, quote(p.id))
}

func (p *prober) ollamaLoadedContext(ctx context.Context) (tokens int, isOllama bool) {
	var running struct {
		Models []struct {
			Name    string `json:"name"`
			Context int    `json:"context_length"`
		} `json:"models"`
		// Data marks a server that answers every GET with its OpenAI model list.
		Data any `json:"data"`
	}
	if !p.get(ctx, p.beside("/api/ps"), &running) || running.Models == nil || running.Data != nil {
		return 0, false
	}
	for _, entry := range running.Models {
		if strings.EqualFold(entry.Name, p.id) || strings.EqualFold(entry.Name, p.id+":latest") {
			return entry.Context, true
		}
	}
	return 0, true
}
