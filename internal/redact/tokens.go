package redact

import "strings"

// A tokenFormat is a credential that its issuer marks with a prefix.
type tokenFormat struct {
	prefixes string // separated by spaces
	shortest int    // of what follows the prefix
	extra    string // bytes it may hold beside letters and digits
}

var tokenFormats = []tokenFormat{
	{"AKIA ASIA", 16, ""}, // AWS
	{"ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", 20, "_"},
	{"glpat- glrt- gldt- glptt-", 20, "_-"},
	{"sk- xai- pplx- nvapi-", 20, "_-"}, // model providers
	{"gsk_ hf_ r8_", 30, ""},
	{"sk_live_ sk_test_ rk_live_ rk_test_ whsec_", 16, ""}, // Stripe
	{"xoxb- xoxp- xoxa- xoxr- xoxs- xapp-", 10, "-"},       // Slack
	{"hooks.slack.com/services/ discord.com/api/webhooks/", 30, "/_-"},
	{"AIza GOCSPX- ya29.", 24, "_-"}, // Google
	{"npm_ dop_v1_ shpat_ shpss_ lin_api_ sbp_ dapi", 30, ""},
	{"pypi- hvs. dckr_pat_ tskey- sntrys_", 24, "_-"},
	{"SG.", 40, "_-."}, // SendGrid
	{"AGE-SECRET-KEY-", 40, ""},
	{webTokenPrefix, 40, "_-."},
}

// webTokenPrefix begins any JSON in base64. Only a JSON Web Token has dots.
const webTokenPrefix = "eyJ"

type tokenPrefix struct {
	text   string
	format *tokenFormat
}

// tokenPrefixes is indexed by first byte, and tokenPairs by first two, so that
// nearly every word is dismissed by one look-up.
var tokenPrefixes, tokenPairs = func() (prefixes [256][]tokenPrefix, pairs [256][256]bool) {
	for i := range tokenFormats {
		for text := range strings.FieldsSeq(tokenFormats[i].prefixes) {
			prefixes[text[0]] = append(prefixes[text[0]], tokenPrefix{text, &tokenFormats[i]})
			pairs[text[0]][text[1]] = true
		}
	}
	return prefixes, pairs
}()

// maskKnownTokens keeps each token's prefix, which tells a reader what it was.
func (r *redactor) maskKnownTokens() {
	text := r.text
	for at := 0; at+1 < len(text); at++ {
		if tokenPairs[text[at]][text[at+1]] && startsWord(text, at) {
			at = r.maskTokenAt(at)
		}
	}
}

// maskTokenAt returns the offset of the last byte that it dealt with.
func (r *redactor) maskTokenAt(at int) int {
	for _, prefix := range tokenPrefixes[r.text[at]] {
		if !strings.HasPrefix(r.text[at:], prefix.text) {
			continue
		}
		start := at + len(prefix.text)
		member := func(b byte) bool { return isAlnum(b) || strings.IndexByte(prefix.format.extra, b) >= 0 }
		end := start + spanOf(r.text[start:], member)
		body := r.text[start:end]
		if len(body) < prefix.format.shortest {
			continue
		}
		if !isProse(body) && (prefix.text != webTokenPrefix || strings.Count(body, ".") >= 2) {
			r.mask(start, end)
		}
		return end - 1
	}
	return at
}

// isProse tells a name that happens to start like a token, such as
// sk-toggleable-label-arrow, from the token.
func isProse(text string) bool {
	return isWordy(text) && strings.ContainsAny(text, "_-.") && !strings.ContainsAny(text, "0123456789")
}

// startsWord allows for an escape such as \n or %3D just before the word.
func startsWord(text string, at int) bool {
	return at == 0 || !isAlnum(text[at-1]) && text[at-1] != '_' ||
		at >= 2 && text[at-2] == '\\' || at >= 3 && text[at-3] == '%'
}
