package redact

import "strings"

// A tokenFormat is a credential that its issuer marks with a prefix.
type tokenFormat struct {
	prefixes string // separated by spaces
	shortest int    // of what follows the prefix
	extra    string // bytes it may hold beside letters and digits
}

// tokenFormats need not list an issuer whose tokens are a word and then 24 or
// more letters and digits in random case: maskGenerated knows those.
var tokenFormats = []tokenFormat{
	{"AKIA ASIA ABIA ACCA LTAI", 16, ""}, // AWS and Alibaba
	{"ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", 20, "_"},
	{"glpat- glrt- gldt- glptt- glcbt- glft- glimt- glagent- gloas- glsoat- glffct- GR1348941", 20, "_-."},
	{"sk- xai- pplx- nvapi- tvly- pcsk_ lsv2_", 20, "_-"}, // model providers
	{"gsk_ hf_ r8_ api_org_", 30, ""},
	{"sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_ whsec_", 16, ""}, // Stripe
	{"xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xoxc- xapp-", 10, "-"},             // Slack
	{"hooks.slack.com/services/ hooks.slack.com/workflows/ hooks.slack.com/triggers/ discord.com/api/webhooks/ discordapp.com/api/webhooks/", 30, "/_-"},
	{"webhook.office.com/webhookb2/", 30, "/@-"},
	{"AIza GOCSPX- ya29. 1//0", 24, "_-"}, // Google
	{"npm_ dop_v1_ doo_v1_ dor_v1_ shpat_ shpss_ shpca_ shppa_ lin_api_ sbp_ dapi rubygems_ pul- sntryu_ sgp_ rdme_ CLOJARS_ bkua_ key- shippo_live_ shippo_test_ AKCp EZAK EZTK", 30, ""},
	{"pypi- hvs. hvb. dckr_pat_ tskey- PMAK- NRAK- xkeysib- glsa_ HRKU- sq0atp- sq0csp- sb_secret_ figd_ fo1_ sha256~ pscale_tkn_ pscale_pw_ pscale_oauth_ atlasv1.", 22, "_-"},
	{"SG. dp.pt. dp.st. dt0c01.", 40, "_-."},
	{"sntrys_ glc_ ops_eyJ ATATT3 ABSK fm2_ EAAA EAAC EAAM", 60, "_-+/="},
	{":AA", 32, "_-"}, // Telegram
	{"AGE-SECRET-KEY-", 40, ""},
	{"$2a$ $2b$ $2y$ $1$ $5$ $6$ $y$ $apr1$ $argon2 $scrypt$ $pbkdf2 pbkdf2_sha256$ {SSHA} {SHA}", 24, "$./+=,-"}, // passwords' hashes
	{webTokenPrefix, 40, "_-."},
}

// webTokenPrefix begins any JSON in base64. Only a JSON Web Token has dots.
const webTokenPrefix = "eyJ"

// mask is the format's rule. It keeps the prefix, which tells a reader what the token was.
func (f tokenFormat) mask(r *redactor, prefix, start int) int {
	if isAlnum(r.text[prefix]) && !startsWord(r.text, prefix) || r.text[prefix] == 'E' && prefix > 0 && isIn(r.text[prefix-1], "+/\n") {
		return start // inside a word, or inside base64
	}
	end := start + spanOf(r.text[start:], func(b byte) bool { return isAlnum(b) || isIn(b, f.extra) })
	body := strings.TrimRight(r.text[start:end], ".")
	if len(body) < f.shortest {
		return start
	}
	if !isProse(body) && (r.text[prefix:start] != webTokenPrefix || strings.Count(body, ".") >= 2) {
		r.mask(start, start+len(body))
	}
	return end
}

// isProse tells a name that happens to start like a token, such as
// sk-toggleable-label-arrow, from the token.
func isProse(text string) bool {
	return isWordy(text) && strings.ContainsAny(text, "_-.") && count(text, isDigit) == 0
}

// startsWord allows for an escape such as \n or %3D just before the word.
func startsWord(text string, at int) bool {
	return at == 0 || !isWordByte(text[at-1]) || at >= 2 && text[at-2] == '\\' || at >= 3 && text[at-3] == '%'
}

// maskGenerated masks a word that has the length and the alphabet of a key, with
// no name to go by. Hexadecimal and base64 with its signs are left, as hashes
// are written so.
func (r *redactor) maskGenerated() {
	const shortest = 24
	text := r.text
	// A long word cannot lie between two offsets that are its length apart.
	for at := shortest - 1; at < len(text); at += shortest {
		if !isAlnum(text[at]) {
			continue
		}
		start, end := at-len(suffixOf(text[:at], isAlnum)), at+spanOf(text[at:], isAlnum)
		if at = end; end-start >= shortest && isByChance(text[start:end]) && r.standsAsKey(start, end) {
			r.mask(start, end)
		}
	}
}

// standsAsKey reports whether a word is a whole value, or follows an issuer's prefix.
func (r *redactor) standsAsKey(start, end int) bool {
	const shortestAlone, longestAlone, longest = 32, 64, 128
	lead, after := r.lineBefore(start), r.text[end:]
	if end-start > longest || hasPrefixIn(after, "+/=-_") || hasPrefixIn(after, ".") && len(after) > 1 && isAlnum(after[1]) {
		return false
	}
	if prefix := suffixOf(lead, func(b byte) bool { return isWordByte(b) || b == '-' }); prefix != "" {
		return isLower(prefix[0]) && isWordy(prefix) && count(prefix, isUpper) == 0 && !strings.HasPrefix(prefix, "sha") &&
			!strings.HasPrefix(prefix, "pk_") && !hasSuffixIn(lead[:len(lead)-len(prefix)], "+/") && hasSuffixIn(prefix, "_")
	}
	isQuoted := hasSuffixIn(lead, quotes) && hasPrefixIn(after, lead[len(lead)-1:])
	return end-start >= shortestAlone && end-start <= longestAlone && (isQuoted || hasSuffixIn(strings.TrimRight(lead, blanks), "=:") && r.format != source)
}

// isByChance reports whether both cases and digits are mixed as by chance, where
// a name in camel case has far more small letters than capitals.
func isByChance(text string) bool {
	changes := 0
	for i := 1; i < len(text); i++ {
		if isDigit(text[i]) != isDigit(text[i-1]) || isUpper(text[i]) != isUpper(text[i-1]) {
			changes++
		}
	}
	return changes*5 >= len(text)*2 && count(text, isLower)*8 < len(text)*5 &&
		strings.ContainsAny(text, "ghijklmnopqrstuvwxyz") && strings.ContainsAny(text, "GHIJKLMNOPQRSTUVWXYZ")
}

// hasRandomNear reports whether a value that looks generated follows a name, on
// its line or the next, or in the record that a quoted name may head.
func (r *redactor) hasRandomNear(n name) bool {
	text := r.ahead(n.end)
	if first := len(r.restOfLine(n.end)); !n.quoted && r.format != data {
		text = text[:min(len(text), first+len("\r\n")+len(r.restOfLine(r.skip(n.end+first, "\r\n"))))]
	}
	for i := 0; i < len(text); i++ {
		length := spanOf(text[i:], isVisible)
		if word := text[i : i+length]; length >= shortestPlain && strings.ContainsAny(word, digits) && (changesIn(word) >= 3 || strings.ContainsAny(word, "!@#$")) ||
			length >= shortestRandom && changesIn(word) >= 3 {
			return true
		}
		i += length
	}
	return false
}
