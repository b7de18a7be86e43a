package redact

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// A rule looks at the clue from start to end, and masks what it leads to. It is
// not called again before the offset that it returns.
type rule func(r *redactor, start, end int) int

// A clue is a piece of text, two bytes or more, that calls for a rule.
type clue struct {
	text    string
	anyCase bool
	rule    int // an index of clueTable.rules
}

// A clueTable finds all clues in one pass, by a hash of three bytes.
type clueTable struct {
	rules   []rule
	buckets [][]clue
	byHash  [1 << 15]uint16 // an index of buckets; 0 is empty
}

var clues = sync.OnceValue(func() *clueTable {
	t := &clueTable{buckets: make([][]clue, 1)}
	t.add((*redactor).maskPrivateKey, false, "PRIVATE KEY", "TESTING KEY")
	t.add((*redactor).maskEncodedKey, false, "LS0tLS1CRUdJTi")
	t.add((*redactor).maskWebKeys, false, `"kty"`, "'kty'", "kty:")
	t.add((*redactor).maskURL, false, "://")
	t.add((*redactor).maskSecretData, false, "kind:", `kind"`)
	t.add((*redactor).maskAuthorization, true, "bearer ", "basic ")
	t.add((*redactor).maskIdentifiedBy, true, "identified ")
	t.add((*redactor).maskUserArgument, false, "-u ", "-U ", "--user", "--proxy-user", "--auth ")
	t.add((*redactor).maskReply, false, "send ", "sendline(")
	t.add((*redactor).maskUnnamed, false, `, "`, `, '`, `,"`, `,'`, `("`, `('`)
	t.add((*redactor).maskLiterals, false, "secretGenerator:")
	t.add((*redactor).maskSensitive, false, "sensitive ")
	t.add((*redactor).maskPiped, false, "echo ", "printf ")
	t.add((*redactor).maskAfterUser, false, `"admin"`, `'admin'`, `"root"`, `'root'`, `"sa"`, `'sa'`)
	t.add((*redactor).maskNamed, true, slices.Concat(slices.Sorted(maps.Keys(stems)), slices.Sorted(maps.Keys(loginCalls)))...)
	for _, c := range commands {
		t.add(c.mask, false, strings.Split(c.clues, ",")...)
	}
	for _, f := range tokenFormats {
		t.add(f.mask, false, strings.Fields(f.prefixes)...)
	}
	return t
})

// roll adds a byte to the hash of the last three. A letter's case does not count.
func roll(hash uint, b byte) uint { return (hash<<5 | uint(b&31)) & (1<<15 - 1) }

func (t *clueTable) add(r rule, anyCase bool, texts ...string) {
	for _, text := range texts {
		for third := range byte(32) {
			if len(text) > 2 && text[2]&31 != third {
				continue
			}
			bucket := &t.byHash[roll(roll(roll(0, text[0]), text[1]), third)]
			if *bucket == 0 {
				*bucket, t.buckets = uint16(len(t.buckets)), append(t.buckets, nil)
			}
			t.buckets[*bucket] = append(t.buckets[*bucket], clue{text, anyCase, len(t.rules)})
		}
	}
	t.rules = append(t.rules, r)
}

func (r *redactor) scan() {
	t, text := clues(), r.text
	resume := make([]int, len(t.rules))
	var hash uint
	for i := range len(text) {
		hash = roll(hash, text[i])
		if text[i] == '@' {
			r.maskLoginBefore(i)
		}
		if text[i] == '@' || text[i] == '!' {
			r.maskAroundSign(i)
		}
		if t.byHash[hash] == 0 || i < 2 {
			continue
		}
		start := i - 2
		for _, c := range t.buckets[t.byHash[hash]] {
			found := text[start:min(len(text), start+len(c.text))]
			if start >= resume[c.rule] && (found == c.text || c.anyCase && strings.EqualFold(found, c.text)) && !r.isMasked(start) {
				resume[c.rule] = t.rules[c.rule](r, start, start+len(found))
			}
		}
	}
}
