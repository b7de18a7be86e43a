package redact

import (
	"slices"
	"strings"
)

// A weight is how strongly a name, or a value, suggests a credential.
type weight int

const (
	none   weight = iota
	weak          // the name "key"; the value "swordfish"
	medium        // the name "token"; the value "hunter2"
	strong        // the name "password"; a value that looks generated
)

// enough is what a name and its value must weigh together to be masked.
const enough = strong + weak

// stems end the word that makes a name telling, as in PGPASSWORD and apiKey.
var stems = map[string]weight{
	"password": strong, "passwd": strong, "passphrase": strong, "passcode": strong, "secret": strong, "pswd": strong,
	"passwort": strong, "kennwort": strong, "contrasena": strong, "senha": strong, "wachtwoord": strong, "motdepasse": strong,
	"pass": medium, "pwd": medium, "pw": medium, "psk": strong, "psw": medium, "hmac": medium, "token": medium, "auth": medium, "authorization": medium,
	"credential": medium, "cred": medium, "mnemonic": medium, "pepper": medium,
	"key": weak, "salt": weak, "cookie": weak, "session": weak, "sessid": weak, "bearer": weak, "login": weak, "jwt": weak,
	"sig": weak, "signature": weak, "license": weak, "webhook": weak, "pat": weak, "pin": weak,
}

// owners are the words before a stem that leave no doubt of its sense.
var owners = map[string]map[string]bool{
	"pass":  accounts,
	"pwd":   accounts,
	"pw":    accounts,
	"key":   set("api secret access"),
	"token": set("api auth access secret bot refresh bearer admin"),
	"auth":  set("master"),
	"pin":   set("admin user sim card hsm token security"),
}

var accounts = set(`db database sql mysql pg postgres redis mongo smtp mail email imap ftp ssh ldap bind wifi mqtt vpn
	root admin user login auth require store keystore key cert app`)

var (
	// keyKinds make a key more than a map's.
	keyKinds = set(`private priv signing sign encryption encrypt decryption crypto cipher aes hmac jwt master license licence
		app application auth client consumer account shared preshared subscription deploy admin service security webhook`)
	// publicKinds are the words before a stem that say it is no credential.
	publicKinds = set("public pub publishable site cache idempotency existing pull tls host")
	// states before a stem make the name a message's, a route's or a flag's.
	states = set(`forgot forgotten reset change update show hide toggle enter invalid wrong incorrect missing bad weak empty
		no is has use need needs requires enable allow err error msg label`)
	// variants after a stem leave it the same credential, as in SECRET_KEY_PROD.
	variants = set(`prod production live dev development staging stage test testing qa uat local ci default old new current
		previous next primary secondary backup admin root value val str string text plain plaintext raw bytes data
		base b hex enc encoded phrase confirm confirmation v`)
	// aspects after a stem make it something about a credential, as in PASSWORD_FILE.
	aspects = set(`name names id ids ref file filename path dir url uri endpoint host port user username email type kind
		field input label title prompt hint help message msg error description placeholder header prefix suffix param
		length len size min max count limit ttl timeout expiry expires expiration lifetime at pattern regex regexp
		policy format encoding encoder algorithm alg method mode scheme provider class version env var arn
		chars characters charset alphabet fingerprint digest checksum md stdin command cmd`)
	// loginCalls end the names of functions that take a credential among their arguments.
	loginCalls = set("login logon signin authenticate connect connection bind mysqli pdo sign encrypt decrypt fernet bcrypt aes cipher jwt store")
)

// weighName weighs a name by its last telling word, and the words around that.
func weighName(name string) weight {
	all := words(name)
	for at, word := range slices.Backward(all) {
		w := weighWord(word, all[:at])
		if w == none {
			continue
		}
		after := all[at+1:]
		switch {
		case len(after) > 0 && aspects[after[len(after)-1]]:
			return none
		case slices.ContainsFunc(after, func(word string) bool { return !variants[word] }):
			return w - 1
		case w == medium && at > 0 && len(word) <= len("pass") && word[0] == 'p' && isCapitals(name):
			return strong // GRAFANA_PASS, where render_pass is no password
		}
		return w
	}
	return none
}

func weighWord(word string, before []string) weight {
	singular := word
	if !strings.HasSuffix(word, "ss") {
		singular = strings.TrimSuffix(word, "s")
	}
	owner, stem := splitStem(singular)
	isJoined := owner != ""
	if !isJoined && len(before) > 0 {
		owner = before[len(before)-1]
	}
	w := stems[stem]
	switch {
	case w == none, publicKinds[owner] && (stem == "key" || stem == "secret"):
		return none
	case owners[stem][owner]:
		w = strong
	case (stem == "key" || stem == "salt") && keyKinds[owner]:
		w = medium
	case isJoined && (w == weak || stem == "cred" || owner == "by" || owner == "com"): // monkey, sacred, bypass
		return none
	}
	if singular != word || slices.ContainsFunc(before, func(word string) bool { return states[word] }) {
		return min(w, medium)
	}
	return w
}

// splitStem returns the longest stem that ends a word, and what comes before it.
func splitStem(word string) (owner, stem string) {
	const longest = len("authorization")
	for at := max(0, len(word)-longest); at+2 <= len(word); at++ {
		if stems[word[at:]] != none {
			return word[:at], word[at:]
		}
	}
	return "", ""
}

func isLoginCall(name string) bool {
	all := words(name)
	return len(all) > 0 && loginCalls[all[len(all)-1]] || len(all) > 1 && loginCalls[all[len(all)-2]+all[len(all)-1]]
}

func isCapitals(name string) bool { return count(name, isLower) == 0 }
