package cli

import (
	"fmt"
	"io"
	"testing"

	"isolate-ls/internal/chat"
)

// BenchmarkStreamedLine has the same rate in MB/s at each size if time is linear.
func BenchmarkStreamedLine(b *testing.B) {
	const piece = "word "
	for _, pieces := range []int{1 << 12, 1 << 16} {
		b.Run(fmt.Sprint(pieces), func(b *testing.B) {
			b.SetBytes(int64(pieces * len(piece)))
			for b.Loop() {
				s := (&talk{Terminal: Terminal{Out: io.Discard, Getenv: func(string) string { return "" }}}).newScreen()
				for range pieces {
					s.show(chat.Event{Kind: chat.Text, Text: piece})
				}
			}
		})
	}
}
