package redact_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"isolate-ls/internal/redact"
)

func BenchmarkFile(b *testing.B) {
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		b.Fatal(err)
	}
	for _, name := range []string{"net/http/server.go", "crypto/tls/common.go", "go/parser/parser.go"} {
		text, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(goroot)), "src", name))
		if err != nil {
			b.Fatal(err)
		}
		b.Run(filepath.Base(name), func(b *testing.B) { measure(b, name, string(text)) })
	}
}

// BenchmarkRepeats shows that time is linear: each clue, repeated, is masked at
// the same speed in a text that is 16 times as long.
func BenchmarkRepeats(b *testing.B) {
	for _, piece := range []string{
		"pw=", "password", `password="`, "password:\n", " password: |\n", "token(", "<password>", "name: password ", "${PASSWORD:-", "key a1",
		"a://", "a://b:c@", "a:b@", "mysql ", "-u ", "echo |", "kind: Secret\ndata:\n", "kind: Secret data: {", "kind: Secret\n---\n", "kind: Secret data: ",
		"BEGIN PRIVATE KEY", "sk-", "eyJ-", "aB3", "Bearer ", `"kty"`, `\"pw\":\"`, `"root",`,
	} {
		for _, size := range []int{64 << 10, 1 << 20} {
			b.Run(fmt.Sprintf("%q/%d", piece, size), func(b *testing.B) { measure(b, "a.yml", strings.Repeat(piece, size/len(piece))) })
		}
	}
}

func measure(b *testing.B, path, text string) {
	b.Helper()
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		redact.File(path, text)
	}
}
