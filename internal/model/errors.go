package model

import (
	"errors"
	"strings"
	"time"
	"unicode"
)

// FaultKind says what went wrong, in terms that a caller can act on.
type FaultKind string

// The kinds of fault.
const (
	BadConfig    FaultKind = "bad_config"    // the settings name no usable model
	Unreachable  FaultKind = "unreachable"   // no connection
	Unavailable  FaultKind = "unavailable"   // the server is failing, overloaded or still loading
	BadKey       FaultKind = "bad_key"       // the key is missing or refused
	Quota        FaultKind = "quota"         // credit or a daily allowance is spent
	RateLimited  FaultKind = "rate_limited"  // too many requests, even after waiting
	Overflow     FaultKind = "overflow"      // the request does not fit the context
	NoTools      FaultKind = "no_tools"      // the model cannot call tools
	UnknownModel FaultKind = "unknown_model" // the server has no such model
	BadReply     FaultKind = "bad_reply"     // the reply is cut, too large or malformed
	Rejected     FaultKind = "rejected"      // the request was refused for another reason
)

// Error is a final failure. Its texts are one line each and never hold the key.
type Error struct {
	Kind    FaultKind
	Message string
	Remedy  string
	// Unsent says that no attempt reached a server, so no part of the request left.
	Unsent bool

	body    string        // what the server sent, in lower case
	retries int           // how many more attempts this fault is worth
	wait    time.Duration // the delay that the provider asked for
}

func (e *Error) Error() string {
	if e.Remedy == "" {
		return e.Message
	}
	return e.Message + "; " + e.Remedy
}

// IsKind says whether err is, or wraps, an *Error of this kind.
func IsKind(err error, kind FaultKind) bool {
	fault, ok := errors.AsType[*Error](err)
	return ok && fault.Kind == kind
}

// WasSent says whether a request that ended with err, or nil, may have left
// this process. It is false only if that is certain.
func WasSent(err error) bool {
	fault, ok := errors.AsType[*Error](err)
	return !ok || !fault.Unsent
}

const (
	maxMessageRunes = 400
	// minSecretBytes spares placeholder keys such as "x", which would match everywhere.
	minSecretBytes = 4
)

// presentable makes a server's words fit to show: one short line, without
// terminal controls or the key.
func presentable(text, key string) string {
	if len(key) >= minSecretBytes {
		text = strings.ReplaceAll(text, key, "[key]")
	}
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) })
	runes := []rune(strings.Join(words, " "))
	if len(runes) > maxMessageRunes {
		return string(runes[:maxMessageRunes]) + "…"
	}
	return strings.TrimRight(string(runes), ".")
}
