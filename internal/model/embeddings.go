package model

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	openai "github.com/sashabaranov/go-openai"
)

// Embedder is an embeddings endpoint. It is safe for concurrent use.
type Embedder struct{ client *client }

// HasProvider reports whether name starts with a provider's prefix.
func HasProvider(name string) bool {
	prefix, _ := splitName(name)
	return prefix != ""
}

// NewEmbedder is New for an embedding model.
func NewEmbedder(config Config) (*Embedder, error) {
	m, err := New(config)
	if err != nil {
		return nil, err
	}
	c, _ := m.(*client)
	if c.provider.api == apiAnthropic {
		return nil, &Error{Kind: BadConfig, Message: "Anthropic's API has no embeddings", Remedy: "name another embedding_model"}
	}
	return &Embedder{c}, nil
}

// Endpoint returns where the texts go, without any password or query.
func (e *Embedder) Endpoint() string { return Endpoint(e.client) }

// Embed returns one vector a text, all of one length.
func (e *Embedder) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	c := e.client
	key, err := c.keys.get(ctx)
	if err != nil {
		return nil, c.finalError(ctx, err, key, false)
	}
	x := &exchange{client: c, key: key}
	for retries := 0; ; retries++ {
		vectors, err := x.embed(ctx, texts)
		if err == nil {
			return vectors, nil
		}
		fault, isFault := errors.AsType[*Error](err)
		if isFault && fault.Kind == UnknownModel && c.prefix != "ollama" {
			fault.Remedy = "check embedding_model"
		}
		if !isFault || retries >= fault.retries || fault.wait > maxRetryWait || c.sleep(ctx, max(fault.wait, firstBackoff<<retries)) != nil {
			return nil, c.finalError(ctx, err, key, x.connected.Load())
		}
	}
}

func (x *exchange) embed(ctx context.Context, texts []string) ([][]float32, error) {
	if err := x.checkNotRelayed(ctx, x.key); err != nil {
		return nil, err
	}
	answered := false
	api := x.openAIClient(func(path string, header http.Header, fields object) (any, error) {
		var reply plainReply
		body, err := json.Marshal(fields)
		if err == nil {
			err = x.post(ctx, path, header, body, &reply)
		}
		answered = err == nil
		return reply.body, err
	})
	response, err := api.CreateEmbeddings(ctx, openai.EmbeddingRequestStrings{Model: openai.EmbeddingModel(x.id), Input: texts})
	if err != nil && answered {
		return nil, malformedReply(err.Error())
	} else if err != nil {
		return nil, err
	}
	if len(response.Data) != len(texts) {
		return nil, malformedReply(fmt.Sprintf("it has %d vectors for %d texts", len(response.Data), len(texts)))
	}
	vectors := make([][]float32, len(texts))
	for at, each := range response.Data {
		// Some servers leave out every index, and keep the order.
		if response.Data[0].Index != 0 || response.Data[len(texts)-1].Index != 0 {
			at = each.Index
		}
		if at < 0 || at >= len(texts) || vectors[at] != nil || len(each.Embedding) == 0 || len(each.Embedding) != len(response.Data[0].Embedding) {
			return nil, malformedReply("its vectors are empty, of different lengths or wrongly numbered")
		}
		vectors[at] = each.Embedding
	}
	return vectors, nil
}

// plainReply takes a reply that is never streamed.
type plainReply struct{ body json.RawMessage }

func (r *plainReply) document(body []byte) error { r.body = body; return nil }
func (r *plainReply) complete() bool             { return false }

func (r *plainReply) event([]byte) (bool, error) {
	return true, malformedReply("it is an event stream")
}
