package model

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"isolate-ls/internal/parallel"
)

const (
	probeTimeout = 2 * time.Second
	// profileLifetime lets a language server notice a restarted model server.
	profileLifetime = 5 * time.Minute
	// guessLifetime applies when the server was down or still loading.
	guessLifetime = 10 * time.Second
	maxProbeBytes = 8 << 20
)

// serverFacts is what a self-hosted server says of itself.
type serverFacts struct {
	recognised    bool // a known kind of server, all of which take reply schemas
	guessed       bool // contextTokens may change once the model is loaded
	contextTokens int
	slots         int
	lacksTools    bool
	relayed       bool // the server passes requests on to another machine
	cutsSilently  bool // a prompt that is too long is cut, not refused
}

type profileCache struct {
	lock    *semaphore.Weighted // guards facts and expires; a cancelled caller stops waiting
	facts   serverFacts
	expires time.Time
	// serverAnswered is set by each reply: the model is loaded, so a guess can be bettered.
	serverAnswered atomic.Bool
	// cutsAt is the context size of a server that cuts prompts silently, else 0.
	cutsAt atomic.Int64
}

func (c *client) Profile(ctx context.Context) Profile {
	facts := c.serverFacts(ctx)
	profile := Profile{
		Local:          c.provider.selfHosted && isNearby(c.base.Hostname()) && !hasCloudSuffix(c.id) && !facts.relayed,
		MaxReplyTokens: c.config.MaxReplyTokens,
		ContextTokens:  max(facts.contextTokens, 0),
		CallsTools:     !facts.lacksTools,
		Slots:          max(facts.slots, 0),
	}
	if set := c.config.ContextTokens; set > 0 && (facts.guessed || profile.ContextTokens == 0 || set < profile.ContextTokens) {
		profile.ContextTokens = set
	}
	return profile
}

func (c *client) serverFacts(ctx context.Context) serverFacts {
	cache := &c.probed
	if !c.provider.selfHosted || cache.lock.Acquire(ctx, 1) != nil {
		return serverFacts{}
	}
	defer cache.lock.Release(1)
	answered := cache.serverAnswered.Swap(false)
	if time.Now().Before(cache.expires) && (!cache.facts.guessed || !answered) {
		return cache.facts
	}
	key, err := c.keys.get(ctx)
	if err != nil {
		return serverFacts{} // Complete reports it
	}
	facts := (&prober{client: c, key: key}).probe(ctx)
	if ctx.Err() == nil {
		cache.store(facts)
	}
	return facts
}

func (p *profileCache) store(facts serverFacts) {
	lifetime, cutsAt := profileLifetime, 0
	if facts.guessed {
		lifetime = guessLifetime
	} else if facts.cutsSilently {
		cutsAt = max(facts.contextTokens, 0)
	}
	p.facts, p.expires = facts, time.Now().Add(lifetime)
	p.cutsAt.Store(int64(cutsAt))
}

// prober asks a server what it is. It sends only GETs to a server that has
// not shown itself to be Ollama.
type prober struct {
	*client
	key      string
	notUpYet atomic.Bool
}

func (p *prober) probe(ctx context.Context) serverFacts {
	// The most telling come first: all of these servers have a model list too.
	probes := []func(context.Context) serverFacts{p.llamaServer, p.ollama, p.lmStudio, p.modelList}
	if p.prefix == "ollama" {
		probes = probes[1:2]
	}
	answers := make([]serverFacts, len(probes))
	var group parallel.WaitGroup
	for i, probe := range probes {
		group.Go(func() { answers[i] = probe(ctx) })
	}
	group.Wait()
	if i := slices.IndexFunc(answers, func(facts serverFacts) bool { return facts != serverFacts{} }); i >= 0 {
		return answers[i]
	}
	return serverFacts{guessed: p.notUpYet.Load()}
}

// beside returns the URL of a path that lies beside the OpenAI-compatible API.
func (p *prober) beside(path string) *url.URL {
	address := *p.base
	address.Path, address.RawPath = strings.TrimSuffix(address.Path, "/v1")+path, ""
	return &address
}

func (p *prober) get(ctx context.Context, address *url.URL, into any) bool {
	return p.ask(ctx, probeTimeout, http.MethodGet, address, nil, into)
}

// ask says whether the server answered with JSON of the expected shape.
func (p *prober) ask(ctx context.Context, timeout time.Duration, method string, address *url.URL, body []byte, into any) bool {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	response, err := p.send(ctx, method, address, body)
	if err != nil {
		if connectionFault("", err).retries == dialRetries {
			p.notUpYet.Store(true)
		}
		return false
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode == http.StatusServiceUnavailable {
		p.notUpYet.Store(true)
	}
	return response.StatusCode == http.StatusOK &&
		json.NewDecoder(io.LimitReader(response.Body, maxProbeBytes)).Decode(into) == nil
}

func (p *prober) send(ctx context.Context, method string, address *url.URL, body []byte) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, address.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	if p.key != "" {
		request.Header.Set("Authorization", "Bearer "+p.key)
	}
	return p.http.Do(request)
}
