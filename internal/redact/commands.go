package redact

import (
	"iter"
	"regexp"
	"strings"
)

// A command takes a password where no name says so.
type command struct {
	clues string // separated by commas; each begins a word
	// option is followed by the password. With none, any argument may be one.
	option   string
	attached bool // the password follows with no blank
	weight   weight
}

var commands = []command{
	{"mysql,mariadb,7z ,7za ,unrar ,rar ", "-p", true, strong},
	{"sshpass,login ,mongo,security ,useradd,usermod,cqlsh,vncpasswd", "-p", false, strong},
	{"redis-cli,valkey-cli,keydb-cli", "-a", false, strong},
	{"sqlcmd,bcp ,osql,isql,mosquitto_,zip ,unzip ,ipmitool,ssh-keygen,snowsql", "-P", false, strong}, //nolint:misspell // a program's name
	{"ldap,security ", "-w", false, strong},
	{"ssh-keygen", "-N", false, strong},
	{"openssl ", "-k", false, strong},
	{"slappasswd", "-s", false, strong},
	{"snmp", "-c", false, medium},
	{"-u ,-U ,--user", "-p", false, medium},
	{"-u ,-U ,--user", "-P", false, medium},
	{"htpasswd ,rabbitmqctl ,net use,mc alias ,mc config ,wpa_passphrase ,ConvertTo-SecureString ,mysqladmin ,openssl passwd ,sudo -S ,snmp-server community ,rocommunity ,rwcommunity ", "", false, medium},
	{"login ,login: ", "", false, weak},
	{"/u:,/u ,/user:,signtool ", "/p", false, medium},
}

// mask is the command's rule.
func (c command) mask(r *redactor, start, end int) int {
	if start > 0 && isNameByte(r.text[start-1]) {
		return end
	}
	isNext, last := false, end
	for at, argument := range r.arguments(start) {
		value, hasOption := strings.CutPrefix(argument, c.option)
		switch last = at; {
		case at == start:
		case isNext && !hasPrefixIn(argument, "-"), c.option == "" && !hasPrefixIn(argument, "-/("):
			r.maskValue(at, at+len(argument), c.weight)
			isNext = false
		case hasOption && c.option != "" && value != "" && (c.attached || weighValue(strings.Trim(value, quotes+"=:")) >= medium):
			from := r.skip(at+len(c.option), quotes+"=:")
			r.maskValue(from, from+len(strings.Trim(value, quotes+"=:")), c.weight)
		default:
			isNext = argument == c.option && !c.attached
		}
	}
	return max(last, end)
}

// arguments yields the start and text of each word of a command, unquoted. The
// command may be in a shell's form, or a list of strings.
func (r *redactor) arguments(start int) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		text := r.text[:min(len(r.text), start+2*reach)]
		for at := start; at < len(text); {
			rest := text[at:]
			length := spanOf(rest, isVisible)
			word := strings.TrimRight(rest[:length], quotes+",])")
			switch {
			case rest[0] == '\\':
				at = r.skip(at+1, "\r\n")
				continue
			case isIn(rest[0], blanks+",["):
				at++
				continue
			case length == 0 || isIn(rest[0], "|&;#"):
				return
			case isIn(rest[0], quotes):
				inner, _, closed := strings.Cut(r.restOfLine(at+1), rest[:1])
				if !closed {
					return
				}
				at, word, length = at+1, inner, len(inner)+1
			case strings.Contains(word, `","`):
				word, _, _ = strings.Cut(word, `","`)
				length = len(word) + 1
			}
			if !yield(at, strings.TrimSuffix(word, ";")) {
				return
			}
			at += length
		}
	}
}

var userArgument = regexp.MustCompile(`^-[-\w]+[ =]["']?([^\s:%,"']*)[:%,]([^\s"']*)`)

// maskUserArgument masks the password of curl's -u user:password, and Samba's user%password.
func (r *redactor) maskUserArgument(start, end int) int {
	match := userArgument.FindStringSubmatchIndex(r.ahead(start))
	if match == nil || r.text[start+match[3]] == '%' && r.text[start+1] != 'U' { // date -u +%s
		return end
	}
	w := medium
	if lead := r.text[max(0, start-reach):start]; strings.Contains(lead, "curl ") || strings.Contains(lead, "smbclient ") {
		w = strong
	}
	r.maskValue(start+match[2], start+match[3], weak) // a key in place of the user
	r.maskValue(start+match[4], start+match[5], w)
	return end
}

var piped = regexp.MustCompile(`^(?:-\w+ |["']%s(?:\\n)?["'] )?["']?(?:\w+:)?([^\s"'|]+)["']? *\|[^|]*?(passw|sudo -\w*S|login|secret|token|kinit|cryptsetup)`)

// maskPiped masks a password that is echoed to a program which reads one.
func (r *redactor) maskPiped(_, start int) int {
	if line := r.restOfLine(start); strings.Contains(line, "|") {
		if match := piped.FindStringSubmatchIndex(line); match != nil {
			r.maskValue(start+match[2], start+match[3], strong)
		}
	}
	return start
}

// maskReply masks what a script sends when it has been asked for a password.
func (r *redactor) maskReply(start, end int) int {
	at := r.skip(end, " (-b")
	if hasPrefixIn(r.text[at:], quotes) && strings.Contains(r.text[max(0, start-reach/4):start], "assword") {
		if l, closed := r.literalAt(at); closed {
			reply := strings.TrimSuffix(strings.TrimSuffix(r.text[l.start:l.end], `\n`), `\r`)
			r.maskValue(l.start, l.start+len(reply), medium)
		}
	}
	return end
}

var identifiedBy = regexp.MustCompile(`^(?i:(?:with \S+\s+)?(?:by|as)\s+)`)

// maskIdentifiedBy masks the password of SQL's CREATE USER.
func (r *redactor) maskIdentifiedBy(clue, at int) int {
	start := at + len(identifiedBy.FindString(r.ahead(at)))
	w := medium // it may be a sentence
	if isCapitals(r.text[clue:at]) || hasWordIn(r.lineBefore(clue), set("create alter grant")) {
		w = strong
	}
	switch quote := r.skip(start, `\`); {
	case start == at:
	case hasPrefixIn(r.text[quote:], quotes):
		r.maskLiteral(quote, w)
	default:
		r.maskWord(start, r.wordAt(start), w)
	}
	return start
}
