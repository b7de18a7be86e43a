package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	firstBackoff = 300 * time.Millisecond
	maxRetryWait = time.Minute
)

// wireFormat makes one attempt at a request and returns the reply as it was sent.
type wireFormat func(context.Context, *exchange) (Reply, error)

var wireFormats = map[string]wireFormat{
	apiChat:      completeChat,
	apiResponses: completeResponse,
	apiAnthropic: completeAnthropic,
}

// client is the one implementation of Model.
type client struct {
	config   Config
	provider provider
	prefix   string
	id       string // the server's name for the model
	base     *url.URL
	http     *http.Client
	keys     *keySource
	probed   profileCache
	sleep    func(context.Context, time.Duration) error

	// What the server has shown by refusing a request.
	wantsCompletionTokens, refusesStreamOptions, refusesEncryptedReasoning, refusesReasoningField, refusesSchemas atomic.Bool
}

// New checks the configuration and returns its model. It contacts nothing, and
// a missing key is reported by Complete. It fails with kind BadConfig.
func New(config Config) (Model, error) {
	if config.Getenv == nil {
		config.Getenv = func(string) string { return "" }
	}
	prefix, id := splitName(config.Name)
	if strings.TrimSpace(id) == "" {
		return nil, &Error{Kind: BadConfig, Message: "no model is named", Remedy: "set ISOLATE_MODEL to PROVIDER/MODEL"}
	}
	row := providers[cmp.Or(prefix, customPrefix)]
	if row.api = cmp.Or(config.API, row.api); wireFormats[row.api] == nil {
		return nil, &Error{
			Kind: BadConfig, Message: fmt.Sprintf("there is no API called %q", config.API),
			Remedy: "set ISOLATE_API to chat, responses or anthropic",
		}
	}
	base, err := resolveBaseURL(config, row)
	switch {
	case err != nil:
		return nil, err
	case config.LoopbackOnly && !isLoopback(base.Hostname()):
		return nil, notLoopback(base.Host)
	case config.LoopbackOnly && hasCloudSuffix(id):
		return nil, notLoopback("Ollama's cloud")
	case row.apiRoot != "" && deploymentIn(base.Path) == "":
		// The URL has lost its deployment, which the root takes as the model's name.
		id = cmp.Or(deploymentIn(config.BaseURL), id)
	}
	return &client{
		config: config, provider: row, prefix: prefix, id: id, base: base,
		http:   newHTTPClient(config.LoopbackOnly),
		keys:   newKeySource(config, row),
		probed: profileCache{lock: semaphore.NewWeighted(1)},
		sleep:  sleep,
	}, nil
}

func (c *client) Name() string { return c.config.Name }

// Endpoint returns where m's requests go, without any password or query. It is
// empty for a model that New did not make.
func Endpoint(m Model) string {
	c, isClient := m.(*client)
	if !isClient {
		return ""
	}
	return (&url.URL{Scheme: c.base.Scheme, Host: c.base.Host, Path: c.base.Path}).String()
}

func (c *client) Complete(ctx context.Context, request Request) (Reply, error) {
	key, err := c.keys.get(ctx)
	if err = cmp.Or(err, c.checkFits(request)); err != nil {
		return Reply{}, c.finalError(ctx, err, key, false)
	}
	if len(request.ReplySchema) > 0 && (len(request.Tools) > 0 || !c.takesSchemas(ctx)) {
		request.ReplySchema = nil
	}
	if deliver := request.OnText; deliver != nil {
		request.OnText = func(text string) { deliver(withoutKey(Message{Text: text}, key).Text) }
	}
	x := &exchange{client: c, request: request, key: key}
	reply, err := x.completeWithRetries(ctx)
	if err = cmp.Or(err, c.checkNotCut(request, reply.Usage), checkNotEmpty(reply)); err != nil {
		return Reply{}, c.finalError(ctx, err, key, x.connected.Load())
	}
	c.probed.serverAnswered.Store(true)
	reply = normalizeReply(reply, request)
	x.live.finish(reply.Message.Text)
	reply.Message, reply.UnknownFinish = withoutKey(reply.Message, key), presentable(reply.UnknownFinish, key)
	return reply, nil
}

func (c *client) takesSchemas(ctx context.Context) bool {
	return !c.refusesSchemas.Load() && (c.provider.schemas || c.serverFacts(ctx).recognised)
}

func (x *exchange) completeWithRetries(ctx context.Context) (Reply, error) {
	hadSchema := len(x.request.ReplySchema) > 0
	for retries := 0; ; {
		reply, err := x.attempt(ctx)
		fault, isFault := errors.AsType[*Error](err)
		if err == nil && hadSchema && len(x.request.ReplySchema) == 0 {
			x.refusesSchemas.Store(true)
		}
		if !isFault || ctx.Err() != nil || x.live.started() {
			return reply, err
		}
		if x.dropRefusedPart(fault) {
			continue
		}
		if retries >= fault.retries {
			return Reply{}, fault
		}
		backoff := firstBackoff << retries
		wait := cmp.Or(fault.wait, backoff+rand.N(backoff/4))
		if deadline, bounded := ctx.Deadline(); wait > maxRetryWait || bounded && wait >= time.Until(deadline) {
			if fault.wait > 0 {
				fault.Remedy = "try again in " + max(wait.Round(time.Second), time.Second).String()
			}
			return Reply{}, fault
		}
		if err := x.sleep(ctx, wait); err != nil {
			return Reply{}, err
		}
		retries++
	}
}

// dropRefusedPart gives up an optional part of the request that the server may have
// objected to, and says whether there was one. Each is given up only once.
func (x *exchange) dropRefusedPart(fault *Error) bool {
	mentions := func(word string) bool { return strings.Contains(fault.body, word) }
	switch {
	case fault.Kind != Rejected && fault.Kind != Unavailable:
		return false
	case !x.completionTokens && mentions("max_completion_tokens"):
		x.wantsCompletionTokens.Store(true)
	case x.streamOptions && mentions("stream_options"):
		x.refusesStreamOptions.Store(true)
	case x.encryptedReasoning && mentions("encrypted content is not supported"):
		x.refusesEncryptedReasoning.Store(true)
	case x.sentReasoningField && fault.Kind == Rejected && reasoningField.MatchString(fault.body):
		x.refusesReasoningField.Store(true)
	case !x.droppedThinking && fault.Kind == Rejected && mentions("signature") && mentions("thinking"):
		x.request.Messages, x.droppedThinking = slices.Clone(x.request.Messages), true
		DropThinking(x.request.Messages)
	case len(x.request.ReplySchema) > 0 &&
		(fault.Kind == Rejected || mentions("grammar") || mentions("schema") || mentions("response_format")):
		x.request.ReplySchema = nil
	default:
		return false
	}
	return true
}

// reasoningField matches the name of that field alone, and not reasoning_effort.
var reasoningField = regexp.MustCompile(`\breasoning\b`)

// finalError is the one way out for failures, so that none shows the key.
func (c *client) finalError(ctx context.Context, err error, key string, sent bool) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	fault, ok := errors.AsType[*Error](err)
	if !ok {
		fault = &Error{Kind: Rejected, Message: "the request cannot be sent: " + err.Error()}
	}
	if fault.Kind == BadKey {
		c.keys.expire(ctx, key)
	}
	return &Error{
		Kind:    fault.Kind,
		Message: presentable(c.config.Name+": "+fault.Message, key),
		Remedy:  presentable(cmp.Or(fault.Remedy, c.remedy(fault.Kind)), ""),
		Unsent:  !sent,
	}
}

func sleep(ctx context.Context, wait time.Duration) error {
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
