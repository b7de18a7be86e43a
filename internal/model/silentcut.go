package model

import (
	"fmt"
	"unicode"
)

// Ollama answers a prompt that is too long as if nothing were wrong, having
// dropped old messages or cut the last one. Once Profile has learnt the size
// that it cuts at, these checks turn the certain cases into an Overflow.

// checkFits refuses a request that cannot fit however it is tokenised.
func (c *client) checkFits(request Request) error {
	limit := int(c.probed.cutsAt.Load())
	if limit == 0 {
		return nil
	}
	fewestTokens := countWords(request.System)
	for _, message := range request.Messages {
		fewestTokens += countWords(message.Text)
	}
	if fewestTokens >= limit {
		return silentCut(limit)
	}
	return nil
}

// checkNotCut refuses a reply to a prompt that filled the whole context.
func (c *client) checkNotCut(usage Usage) error {
	if limit := int(c.probed.cutsAt.Load()); limit > 0 && usage.Input != nil && *usage.Input == limit {
		return silentCut(limit)
	}
	return nil
}

func silentCut(limit int) *Error {
	return &Error{Kind: Overflow, Message: fmt.Sprintf("the prompt does not fit the server's context of %d tokens", limit)}
}

// countWords counts runs of letters, each of which takes at least one token.
func countWords(text string) int {
	words, inWord := 0, false
	for _, r := range text {
		isLetter := unicode.IsLetter(r) || unicode.IsMark(r)
		if isLetter && !inWord {
			words++
		}
		inWord = isLetter
	}
	return words
}
