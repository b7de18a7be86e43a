package model

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"syscall"
)

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// refuseRemote checks the resolved address, as "localhost" can be made to mean anything.
func refuseRemote(_, address string, _ syscall.RawConn) error {
	if host, _, err := net.SplitHostPort(address); err != nil || !isLoopback(host) {
		return notLoopback(address)
	}
	return nil
}

func notLoopback(server string) *Error {
	return &Error{
		Kind: BadConfig, Message: "only a model on this machine is allowed, and " + server + " is elsewhere",
		Remedy: "name a local model, or lift that restriction",
	}
}

// hasCloudSuffix says whether a model's name alone makes Ollama pass requests on to its cloud.
func hasCloudSuffix(id string) bool {
	colon := strings.LastIndexByte(id, ':')
	tag := strings.ToLower(strings.TrimSpace(id[colon+1:]))
	return colon >= 0 && (tag == "cloud" || strings.HasSuffix(tag, "-cloud"))
}

// checkNotRelayed enforces LoopbackOnly against Ollama, which passes on the
// requests of any model that has a remote host. It asks before each request,
// because a name can be given to another model at any time, and it fails unless
// the answer is clear.
func (c *client) checkNotRelayed(ctx context.Context, key string) error {
	if !c.config.LoopbackOnly {
		return nil
	}
	p := &prober{client: c, key: key}
	if c.prefix != "ollama" {
		if isOllama, err := p.isOllama(ctx); err != nil || !isOllama {
			return err
		}
	}
	status, body, err := p.fetch(ctx, http.MethodPost, "/api/show", p.ollamaModel())
	if err != nil {
		return err
	}
	var shown object
	switch {
	case status != http.StatusOK:
		return cannotTell(serverFault(status, nil, body))
	case json.Unmarshal(body, &shown) != nil || len(shown) == 0 || !isBlank(shown["error"]):
		return cannotTell(malformedReply("it does not describe a model"))
	case !isBlank(shown["remote_host"]) || !isBlank(shown["remote_model"]):
		return notLoopback("the server that Ollama passes this model's requests to")
	}
	return nil
}

// isOllama takes a server's failure for no answer, and not for a no.
func (p *prober) isOllama(ctx context.Context) (bool, error) {
	status, body, err := p.fetch(ctx, http.MethodGet, "/api/ps", nil)
	if err != nil {
		return false, err
	}
	if status == http.StatusTooManyRequests || status >= http.StatusInternalServerError && status != http.StatusNotImplemented {
		return false, cannotTell(serverFault(status, nil, body))
	}
	var running object
	return json.Unmarshal(body, &running) == nil && running["models"] != nil && running["data"] == nil, nil
}

func (p *prober) fetch(ctx context.Context, method, path string, sent []byte) (status int, body []byte, err error) {
	response, err := p.send(ctx, method, p.beside(path), sent)
	if err != nil {
		return 0, nil, connectionFault(p.base.Host, err)
	}
	defer func() { _ = response.Body.Close() }()
	if body, err = io.ReadAll(io.LimitReader(response.Body, maxProbeBytes)); err != nil {
		return 0, nil, cannotTell(cutReply())
	}
	return response.StatusCode, body, nil
}

func cannotTell(cause *Error) *Error {
	cause.Message = "loopback_only needs to know where the model runs, and " + cause.Message
	return cause
}
