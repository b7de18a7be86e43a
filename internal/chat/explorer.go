package chat

import (
	"fmt"
	"strings"

	"isolate-ls/internal/cache"
	"isolate-ls/internal/subagent/tools"
)

// An Exploration shows how much of each turn's prompt was reused.
type Exploration struct {
	Name  string `json:"name"`
	Turns []Turn `json:"turns"`
	// ContextTokens is the conversation's size, and WindowTokens the model's limit, or 0 if unknown.
	ContextTokens int `json:"context_tokens"`
	WindowTokens  int `json:"window_tokens"`
}

// A Turn is one bar of the explorer, in tokens.
type Turn struct {
	Number   int    `json:"number"`
	Title    string `json:"title"`
	Requests int    `json:"requests"`
	// Reused is what its first request repeated of the one before, New what the
	// turn added, and KeptOut what subagents read and did not return.
	Reused  int `json:"reused"`
	New     int `json:"new"`
	KeptOut int `json:"kept_out"`
	// Cached is the provider's own figure for Reused; nil if it gave none.
	Cached *int `json:"cached"`
	// Sent names the files whose text reached a model, the chat's or a subagent's.
	Sent []string `json:"sent,omitempty"`
	// Break is nil if the prefix held.
	Break *Break `json:"break"`
}

// A Break is where a request parted from the one before, and why.
type Break = cache.Break

func (c *conversation) explore() *Exploration {
	return &Exploration{Name: c.name, Turns: append([]Turn{}, c.turns...), ContextTokens: c.tokensWith(0), WindowTokens: c.window}
}

const barCells = 24

// String draws the turns as bars, in plain text.
func (x *Exploration) String() string {
	if len(x.Turns) == 0 {
		return "Nothing has been sent in " + x.Name + " yet.\n"
	}
	longest, keptOut, breaks := 1, 0, 0
	for _, t := range x.Turns {
		longest, keptOut = max(longest, t.Reused+t.New+t.KeptOut), keptOut+t.KeptOut
	}
	cells := func(glyph string, tokens int) string {
		if tokens <= 0 {
			return ""
		}
		return strings.Repeat(glyph, max(1, tokens*(barCells-2)/longest))
	}
	var out strings.Builder
	row := func(number, bar, reused, cached, added, keptOut, title any) {
		line := fmt.Sprintf("%4v %-*v %8v %8v %6v %10v  %v", number, barCells, bar, reused, cached, added, keptOut, title)
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	row("turn", "", "█ reused", "provider", "▒ new", "· kept out", "")
	for _, t := range x.Turns {
		cached := "?"
		if t.Cached != nil {
			cached = fmt.Sprint(*t.Cached)
		}
		row(t.Number, cells("█", t.Reused)+cells("▒", t.New)+cells("·", t.KeptOut), t.Reused, cached, t.New, t.KeptOut, tools.Shorten(t.Title, 11))
		if t.Break != nil {
			breaks++
			fmt.Fprintf(&out, "     %s\n", describeBreak(t.Break))
		}
	}
	fmt.Fprintf(&out, "%s holds %d tokens", x.Name, x.ContextTokens)
	if x.WindowTokens > 0 {
		fmt.Fprintf(&out, " of %d", x.WindowTokens)
	}
	fmt.Fprintf(&out, ", and %d were kept out.\n", keptOut)
	if breaks == 0 {
		out.WriteString("The prefix never broke.\n")
	}
	return out.String()
}

func describeBreak(b *Break) string {
	return fmt.Sprintf("The prefix broke at %s: %s.", b.Where, b.Why)
}
