package harness

import (
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
)

// RefusingURL is an endpoint on loopback that refuses every connection. Its
// port is the near end of a connection of the test's own, so no server can take it.
func RefusingURL(t testing.TB) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	held, err := new(net.Dialer).DialContext(t.Context(), "tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = held.Close() })
	return "http://" + held.LocalAddr().String() + "/v1"
}

// StalledHub is a model hub on loopback that never answers.
func StalledHub(t testing.TB) string {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		select {
		case <-request.Context().Done():
		case <-t.Context().Done():
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}
