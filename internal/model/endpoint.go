package model

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"path"
	"regexp"
	"strings"
	"time"
)

const (
	dialTimeout  = 10 * time.Second
	maxRedirects = 5
)

// resolveBaseURL returns the URL that API paths are appended to.
func resolveBaseURL(config Config, row provider) (*url.URL, error) {
	address := strings.TrimSpace(config.BaseURL)
	if address == "" && row.hostVariable != "" {
		address = withDefaults(strings.TrimSpace(config.Getenv(row.hostVariable)), row.baseURL)
	}
	if address = cmp.Or(address, row.baseURL); address == "" {
		return nil, &Error{
			Kind:    BadConfig,
			Message: fmt.Sprintf("no server is known for the model %q", config.Name),
			Remedy:  "set ISOLATE_BASE_URL, or start the name with one of " + hostedPrefixes(),
		}
	}
	base, err := url.Parse(address)
	if err != nil || (base.Scheme != "http" && base.Scheme != "https") || base.Hostname() == "" {
		// The address is not repeated: it may hold a password.
		return nil, &Error{
			Kind: BadConfig, Message: "the model's base URL is not an http or https URL",
			Remedy: "write it like http://127.0.0.1:8080/v1",
		}
	}
	base.Path = strings.TrimRight(base.Path, "/")
	if row.apiRoot != "" && !isVersionedAzureURL(base, row.api) {
		moveToRoot(base, row.apiRoot)
	}
	for _, operation := range []string{"/chat/completions", "/responses", "/messages"} {
		base.Path = strings.TrimSuffix(base.Path, operation)
	}
	if usual, err := url.Parse(row.baseURL); err == nil && base.Path == "" && usual.Path == "/v1" {
		base.Path = usual.Path
	}
	return base, nil
}

// isVersionedAzureURL recognises the two older forms that work as they are:
// Responses under /openai, and Chat Completions under a deployment.
func isVersionedAzureURL(base *url.URL, api string) bool {
	return base.Query().Has("api-version") &&
		(api == apiResponses && strings.HasSuffix(base.Path, "/openai") || api == apiChat && deploymentIn(base.Path) != "")
}

// moveToRoot turns a bare host, or any URL that Azure's portal shows, into the
// API's root. A gateway's path before it stays, and so does an unknown path.
func moveToRoot(base *url.URL, root string) {
	gateway, rest, found := strings.Cut(base.Path+"/", path.Dir(root)+"/")
	if (found || base.Path == "") && !strings.HasPrefix(rest, path.Base(root)+"/") {
		query := base.Query()
		query.Del("api-version") // the root refuses a dated one
		base.Path, base.RawQuery = strings.TrimSuffix(gateway, "/")+root, query.Encode()
	}
}

var deploymentPath = regexp.MustCompile(`/openai/deployments/([^/?#]+)`)

// deploymentIn returns the Azure deployment that a URL names, if any.
func deploymentIn(address string) string {
	if match := deploymentPath.FindStringSubmatch(address); match != nil {
		return match[1]
	}
	return ""
}

// withDefaults completes a value such as "0.0.0.0" or "box:1234" with the
// scheme and port of the usual URL.
func withDefaults(host, usualURL string) string {
	if host == "" || strings.Contains(host, "://") {
		return host
	}
	name, port, err := net.SplitHostPort(host)
	if err != nil {
		name = strings.Trim(host, "[]")
	}
	if address, err := netip.ParseAddr(name); err == nil && address.IsUnspecified() {
		name = ""
	}
	usual, err := url.Parse(usualURL)
	if err != nil {
		return host
	}
	usual.Host = net.JoinHostPort(cmp.Or(name, usual.Hostname()), cmp.Or(port, usual.Port()))
	return usual.String()
}

// isNearby says whether host is this machine or on a private network.
func isNearby(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsLoopback() || address.IsPrivate() || address.IsUnspecified()
	}
	return !strings.Contains(host, ".") || strings.HasSuffix(host, ".local") || host == "host.docker.internal"
}

func newHTTPClient(loopbackOnly bool) *http.Client {
	dialer := &net.Dialer{Timeout: dialTimeout}
	transport := &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         dialer.DialContext,
		ForceAttemptHTTP2:   true,
		TLSHandshakeTimeout: dialTimeout,
		MaxIdleConnsPerHost: 16,
		IdleConnTimeout:     time.Minute,
	}
	if loopbackOnly {
		transport.Proxy = nil
		dialer.Control = refuseRemote
	}
	return &http.Client{Transport: transport, CheckRedirect: stayOnServer}
}

// stayOnServer keeps both the key and the user's code from any server but the named one.
func stayOnServer(next *http.Request, via []*http.Request) error {
	if first := via[0].URL; next.URL.Scheme != first.Scheme || next.URL.Host != first.Host {
		return &Error{
			Kind:    Rejected,
			Message: fmt.Sprintf("%s redirects to another server, %s://%s", first.Host, next.URL.Scheme, next.URL.Host),
			Remedy:  "if you trust that server, name it in ISOLATE_BASE_URL",
		}
	}
	if len(via) > maxRedirects {
		return errors.New("too many redirects")
	}
	return nil
}
