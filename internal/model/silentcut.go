package model

import (
	"fmt"
	"unicode"
)

// Ollama answers a prompt that is too long as if nothing were wrong, having
// dropped old messages or cut the last one. Once Profile has learnt the size
// that it cuts at, these checks turn the clear cases into an Overflow.

// checkFits refuses a request that cannot fit however it is tokenised.
func (c *client) checkFits(request Request) error {
	if limit := int(c.probed.cutsAt.Load()); limit > 0 && fewestTokens(request) >= limit {
		return silentCut(limit)
	}
	return nil
}

// maxKeptTokens bounds num_keep, the start of a prompt that Ollama never cuts.
const maxKeptTokens = 32

// checkNotCut refuses a reply whose count of input shows a cut. Older versions
// cut a prompt to the whole context. Newer ones cut it to half, or drop old
// messages, which leaves fewer tokens than the request has words.
func (c *client) checkNotCut(request Request, usage Usage) error {
	limit := int(c.probed.cutsAt.Load())
	if limit == 0 || usage.Input == nil || *usage.Input <= 0 {
		return nil
	}
	counted := *usage.Input
	halved := counted >= limit/2 && counted <= (limit+maxKeptTokens)/2
	mayOverflow := 5*denseTokens(request) >= 4*limit
	if counted == limit || mayOverflow && (halved || counted < fewestTokens(request)) {
		return silentCut(limit)
	}
	return nil
}

func fewestTokens(request Request) int {
	tokens := countWords(request.System)
	for _, message := range request.Messages {
		tokens += countWords(message.Text)
	}
	return tokens
}

// denseTokens is a high estimate: a token for each four letters, and one for
// each digit, sign, line break and ideograph.
func denseTokens(request Request) int {
	texts := []string{request.System}
	for _, tool := range request.Tools {
		texts = append(texts, tool.Description, string(tool.Schema))
	}
	for _, message := range request.Messages {
		texts = append(texts, message.Text)
	}
	quarters := 0
	for _, text := range texts {
		for _, r := range text {
			if r == ' ' || unicode.In(r, unicode.Latin, unicode.Cyrillic, unicode.Greek) {
				quarters++
			} else {
				quarters += 4
			}
		}
	}
	return quarters / 4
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
