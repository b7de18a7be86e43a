package cli

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressShowsOnlyAfterASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var stderr strings.Builder
		terminal := Terminal{Err: &stderr, Getenv: func(string) string { return "" }}

		quick := terminal.startProgress("Searching")
		quick.tell("read a.go")
		quick.stop()

		slow := terminal.startProgress("Searching")
		slow.tell("grep \x1b[2J")
		time.Sleep(2 * quietFor)
		slow.tell("read b.go")
		slow.stop()
		slow.tell("late")
		if want := "grep \ufffd[2J…\nread b.go…\n"; stderr.String() != want {
			t.Errorf("got %q, want %q", stderr.String(), want)
		}
	})
}
