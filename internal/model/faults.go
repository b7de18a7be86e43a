package model

import (
	"cmp"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	maxRetries    = 3
	dialRetries   = 1 // a server that is not running should not keep the user waiting
	maxFaultBytes = 64 << 10
	loadingWait   = 3 * time.Second
)

// faultRule recognises a fault by its status or by a phrase in its body.
type faultRule struct {
	kind     FaultKind
	statuses []int
	phrases  []string // in lower case
	retries  int
}

// faultRules is ordered: a spent quota comes as 429, and an overflow can come as 500.
var faultRules = []faultRule{
	{kind: Quota, statuses: []int{http.StatusPaymentRequired}, phrases: []string{
		"insufficient_quota", "credit_balance_exhausted", "usage_limit_exceeded", "spend_limit_exceeded",
		"credit balance is too low", "perday",
	}},
	{kind: RateLimited, statuses: []int{http.StatusTooManyRequests}, phrases: []string{"rate_limit"}, retries: maxRetries},
	{kind: Overflow, statuses: []int{http.StatusRequestEntityTooLarge}, phrases: []string{
		"context_length_exceeded", "exceed_context_size_error", "prompt is too long", "exceeds the context window",
		"input token count", "maximum context length", "longer than the context length", "context size has been exceeded",
		"greater than the context length", "exceed context limit", "maximum model length", "exceeds the available context size",
	}},
	{kind: BadKey, statuses: []int{http.StatusUnauthorized}, phrases: []string{
		"invalid_api_key", "api_key_invalid", "api key not valid", "pass a valid api key", "authentication_error",
	}},
	{kind: NoTools, phrases: []string{
		"does not support tools", "requires --jinja", "enable-auto-tool-choice", "support tool use",
		"does not support function calling", "tools are not supported",
	}},
	{kind: UnknownModel, statuses: []int{http.StatusNotFound}, phrases: []string{
		"model_not_found", "not a valid model", "model not exist", "deploymentnotfound",
	}},
	{kind: Rejected, phrases: []string{"flagged"}},
	{kind: BadKey, statuses: []int{http.StatusForbidden}},
	{kind: Unavailable, statuses: []int{http.StatusRequestTimeout, http.StatusConflict}, retries: maxRetries, phrases: []string{
		"overloaded", "server_error", `"api_error"`,
	}},
}

// faultBody is the union of the providers' error objects.
type faultBody struct {
	Message  string `json:"message"`
	Detail   any    `json:"detail"`
	Code     any    `json:"code"`
	Metadata struct {
		Raw string `json:"raw"`
	} `json:"metadata"`
	Details []struct {
		RetryDelay string `json:"retryDelay"`
	} `json:"details"`
}

// parseFaultBody reads {"error": {…}}, {"error": "…"}, a bare error object,
// an array of one of those, or plain text.
func parseFaultBody(body []byte) faultBody {
	var list []json.RawMessage
	if json.Unmarshal(body, &list) == nil && len(list) > 0 {
		body = list[0]
	}
	if inner := errorField(body); inner != nil {
		body = inner
	}
	var parsed faultBody
	if json.Unmarshal(body, &parsed.Message) != nil {
		// A field of another type is no reason to lose the rest.
		_ = json.Unmarshal(body, &parsed)
	}
	detail, _ := parsed.Detail.(string)
	parsed.Message = cmp.Or(parsed.Message, detail, string(body))
	if parsed.Metadata.Raw != "" {
		parsed.Message += ": " + parsed.Metadata.Raw
	}
	return parsed
}

// errorField returns a document's "error" member, if that says anything.
func errorField(document []byte) json.RawMessage {
	var envelope struct {
		Error json.RawMessage `json:"error"`
	}
	if json.Unmarshal(document, &envelope) != nil || isBlank(envelope.Error) {
		return nil
	}
	return envelope.Error
}

func isBlank(value json.RawMessage) bool {
	return slices.Contains([]string{"", "null", `""`, "{}", "[]", "false"}, string(value))
}

// serverFault classifies an error that a server sent, under any status.
func serverFault(status int, header http.Header, body []byte) *Error {
	body = body[:min(len(body), maxFaultBytes)]
	parsed := parseFaultBody(body)
	if code, ok := parsed.Code.(float64); ok && status == http.StatusOK && code >= 400 && code < 600 {
		status = int(code)
	}
	fault := &Error{wait: requestedWait(header, parsed), Message: "the server reported an error"}
	if status != http.StatusOK {
		fault.Message = "the server answered " + strconv.Itoa(status)
	}
	if parsed.Message != "" {
		fault.Message += ": " + parsed.Message
	}
	text := strings.ToLower(string(body))
	fault.Kind, fault.retries = classify(status, text)
	fault.body = text
	switch {
	case status == http.StatusPaymentRequired && fault.wait > 0:
		// OpenRouter: the credit is only held by requests in flight.
		fault.Kind, fault.retries = RateLimited, maxRetries
	case fault.Kind == Unavailable && strings.Contains(text, "loading model"):
		fault.wait = max(fault.wait, loadingWait)
	case fault.Kind == Rejected && strings.Contains(text, "/v1/responses"):
		fault.Remedy = remedyUseResponses
	}
	return fault
}

const remedyUseResponses = "set ISOLATE_API=responses"

func classify(status int, text string) (kind FaultKind, retries int) {
	mentioned := func(phrase string) bool { return strings.Contains(text, phrase) }
	for _, rule := range faultRules {
		if slices.Contains(rule.statuses, status) || slices.ContainsFunc(rule.phrases, mentioned) {
			return rule.kind, rule.retries
		}
	}
	if status >= http.StatusInternalServerError || status == http.StatusOK {
		return Unavailable, maxRetries
	}
	return Rejected, 0
}

// delayInMessage matches "try again in 1m12.5s" and "retry after 35 seconds". An
// error within a stream has no headers to say it in.
var delayInMessage = regexp.MustCompile(
	`(?:try again|retry) (?:in|after) +(?:((?:[\d.]+(?:ms|h|m|s))+)\b|([\d.]+) ?(millisecond|second|minute|hour))`)

var delayUnits = map[string]string{"millisecond": "ms", "second": "s", "minute": "m", "hour": "h"}

func requestedWait(header http.Header, body faultBody) time.Duration {
	durations := []string{header.Get("Retry-After-Ms") + "ms", header.Get("Retry-After") + "s"}
	for _, detail := range body.Details {
		durations = append(durations, detail.RetryDelay)
	}
	if match := delayInMessage.FindStringSubmatch(strings.ToLower(body.Message)); match != nil {
		durations = append(durations, match[1], match[2]+delayUnits[match[3]])
	}
	for _, text := range durations {
		if wait, err := time.ParseDuration(text); err == nil && wait >= 0 {
			return max(wait, time.Millisecond)
		}
	}
	if date, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return max(time.Until(date), time.Millisecond)
	}
	return 0
}

// connectionFault classifies a request that got no response.
func connectionFault(host string, err error) *Error {
	if fault, ok := errors.AsType[*Error](err); ok {
		return fault
	}
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err // the URL may hold a secret
	}
	fault := &Error{Kind: Unreachable, Message: fmt.Sprintf("cannot reach %s: %v", host, err), retries: maxRetries}
	if operation, ok := errors.AsType[*net.OpError](err); ok && operation.Op == "dial" {
		fault.retries = dialRetries
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		fault.retries, fault.Remedy = 0, "add the server's certificate authority to the system's trust store"
	}
	return fault
}

func cutReply() *Error {
	return &Error{Kind: BadReply, Message: "the reply was cut off before its end", Remedy: "try again", retries: maxRetries}
}

func malformedReply(cause string) *Error {
	return &Error{Kind: BadReply, Message: "the reply is not in the expected format: " + cause}
}

func declined(reason string) *Error {
	return &Error{Kind: Rejected, Message: "the model declined to answer: " + reason, Remedy: "reword the request or name another model"}
}

var remedies = map[FaultKind]string{
	Unreachable:  "check that the server is running and that ISOLATE_BASE_URL and the network are right",
	Unavailable:  "try again later, or see the server's log",
	Quota:        "add credit or raise the limit with the provider, or name another model",
	RateLimited:  "try again later, or run fewer subagents at once",
	Overflow:     "ask for less at once, or give the model a larger context",
	NoTools:      "use --depth quick, or name a model that can call tools",
	UnknownModel: "check ISOLATE_MODEL, and that ISOLATE_BASE_URL, if set, ends in the API's path, usually /v1",
	BadReply:     "check that ISOLATE_BASE_URL names the server's API, which usually ends in /v1",
	Rejected:     "check the model's settings with isolate-ls doctor",
}

// remedy says what the user of this client can do about a kind of fault.
func (c *client) remedy(kind FaultKind) string {
	switch {
	case kind == BadKey:
		return "check " + c.keys.origin + " and that the key may use this model"
	case c.prefix == "ollama" && kind == Unreachable:
		return "start Ollama with: ollama serve"
	case c.prefix == "ollama" && kind == UnknownModel:
		return "fetch the model with: ollama pull " + c.id
	case c.prefix == "ollama" && kind == Overflow:
		return "restart Ollama with a larger OLLAMA_CONTEXT_LENGTH"
	case c.prefix == "azure" && kind == UnknownModel:
		return "check that " + c.id + " is the name of a deployment on the resource in ISOLATE_BASE_URL"
	case kind == UnknownModel && c.config.BaseURL != "" && c.prefix != "" && c.prefix != customPrefix:
		return fmt.Sprintf("check ISOLATE_MODEL; if the server's own name for it is %s, write %s/%[1]s", c.config.Name, customPrefix)
	}
	return remedies[kind]
}
