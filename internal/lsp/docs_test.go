package lsp

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestManualListsEveryCommandAndMethod(t *testing.T) {
	manual, err := os.ReadFile("../../docs/protocol.md")
	if err != nil {
		t.Fatal(err)
	}
	var listed []string
	for _, row := range regexp.MustCompile("(?m)^\\| `(isolate[./]\\w+)`").FindAllSubmatch(manual, -1) {
		listed = append(listed, string(row[1]))
	}
	want := append(commandNames(), methodDidChangeHypotheses, methodDidFinish, methodShowCheck, methodComplete, methodPeer, methodChatEvent)
	for method := range newServer(Options{}).methods {
		if strings.HasPrefix(method, "isolate/") {
			want = append(want, method)
		}
	}
	slices.Sort(listed)
	if slices.Sort(want); !slices.Equal(listed, want) {
		t.Errorf("the manual lists %q, want %q", listed, want)
	}
}
