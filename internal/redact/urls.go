package redact

import (
	"encoding/base64"
	"regexp"
	"strings"
)

func isURLByte(b byte) bool { return isVisible(b) && !isIn(b, quotes+`<>\`) }

// port matches what follows the colon of a URL that has no password.
var port = regexp.MustCompile(`^(\d{0,5}|\$?\{[^}]*\}|\$\w+|%[sdv])[/?#,;]`)

// maskURL masks the password of scheme://user:password@host, or a token that
// stands alone before the @. People do not escape the signs in a password, so it
// runs to the last @ before the path.
func (r *redactor) maskURL(_, start int) int {
	url := r.text[start:min(len(r.text), start+recordReach)]
	url = url[:spanOf(url, isURLByte)]
	first := strings.IndexByte(url, '@')
	if first < 0 {
		return start + len(url)/2
	}
	host := url[first:]
	if length := strings.IndexAny(host, "/?,"); length >= 0 && strings.ContainsAny(host[:length], ".:") || length >= 0 && !strings.Contains(host[length:], "@") {
		host = host[:length]
	}
	login := url[:first+strings.LastIndexByte(host, '@')]
	user, password, _ := strings.Cut(login, ":")
	if strings.ContainsAny(user, "/?#[") || strings.Contains(password, "://") || port.MatchString(password) && !hasPrefixIn(password, "/") {
		return start
	}
	if isRandom(user) {
		r.mask(start, start+len(user))
	}
	if at := start + len(user) + 1; password != "" && !r.maskValue(at, at+len(password), strong) && !isReference(password) && !isPlaceholder(password) && !isPattern(password) && !isCapitals(password) && password != "pwd" {
		r.mask(at, at+len(password))
	}
	return start
}

var (
	// driverAddress matches what follows the @ for MySQL's Go driver.
	driverAddress = regexp.MustCompile(`^(tcp\(|unix\(|cloudsql\(|/\w)`)
	hostAddress   = regexp.MustCompile(`^[a-zA-Z][\w-]*(\.[a-zA-Z]|:\d+\b)|^\d+\.\d+\.\d+\.\d`)
	oracleLogin   = regexp.MustCompile(`(?:oracle:\w+:|(?:sqlplus|expdp|impdp|sqlldr|rman target|(?i:connect)) (?:-\w+ )*)\w+/(\S+)$`)
)

// maskLoginBefore masks the password of user:password@host with no scheme, and
// of Oracle's user/password@host.
func (r *redactor) maskLoginBefore(at int) {
	if at == 0 || !isURLByte(r.text[at-1]) || r.isMasked(at-1) {
		return
	}
	lead := r.lineBefore(at)
	login := suffixOf(lead, isURLByte)
	if strings.Contains(login, "://") {
		return
	}
	if strings.Contains(login, "/") && (strings.Contains(login, "oracle:") || len(login) < len(lead) && hasSuffixIn(lead[:len(lead)-len(login)], " ")) {
		if match := oracleLogin.FindStringSubmatchIndex(lead); match != nil {
			r.maskValue(at-len(lead)+match[2], at, strong)
			return
		}
	}
	user, password, _ := strings.Cut(login, ":")
	switch host := r.ahead(at + 1); {
	case password == "" || user == "mailto" || user == "sip":
	case driverAddress.MatchString(host):
		r.maskValue(at-len(password), at, strong)
	case hostAddress.MatchString(host) && !strings.HasPrefix(host, "sha"):
		r.maskValue(at-len(password), at, medium)
	}
}

// maskAuthorization masks the credentials after an HTTP authentication scheme.
func (r *redactor) maskAuthorization(_, start int) int {
	const shortestBearer = 12
	end := start + spanOf(r.text[start:], func(b byte) bool { return isBase64(b) || isIn(b, "-_.~%") })
	value := r.text[start:end]
	if len(value) >= shortestBearer && !isWordy(value) || isScrambled(value) || isEncodedLogin(value) {
		r.mask(start, end)
	}
	return end
}

// isEncodedLogin recognises user:password in base64, as Basic authentication sends it.
func isEncodedLogin(text string) bool {
	const shortest = 8
	login, err := base64.StdEncoding.DecodeString(text)
	return err == nil && len(text) >= shortest && strings.Contains(string(login), ":") && text != strings.ToLower(text)
}
